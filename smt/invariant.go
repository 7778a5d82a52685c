package smt

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/horn"
)

// workPerEffort is about how much of Z3's count of work Spacer uses in a millisecond.
const workPerEffort = 2000

// Invariant returns a formula for each location that holds Start, is closed under Rules and misses Bad,
// or nil if Bad can be reached. It asks Z3's Spacer (Komuravelli, Gurfinkel and Chaki, "SMT-based model checking for
// recursive programs"), and gives up after effort: about a millisecond each, but the same on every machine.
func (s *Solver) Invariant(ctx context.Context, system *horn.System, effort int) ([]*expr.Formula, error) {
	s.checks++
	codes := newStringCodes(system)
	invariant := make([]*expr.Formula, system.Locations)
	alone := New() // what Spacer leaves in a context would change the answers to later questions
	defer alone.Close()
	err := alone.run(ctx, func(z *z3) {
		c := newClauses(z, system, codes)
		z.limit(c.spacer, uint32(min(max(effort, 1), math.MaxUint32/workPerEffort))*workPerEffort)
		if !z.check(c.spacer) {
			invariant = nil
			return
		}
		model := z.model(c.spacer, 0)
		for n := range invariant {
			invariant[n] = expr.False // for a predicate that no clause mentions
			if value := model(c.at(n, nil)); value != c.at(n, nil) {
				invariant[n] = codes.decode(c.decode(value))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if invariant == nil && codes.coarse {
		return nil, fmt.Errorf("%w: the answer may depend on strings that no literal names", ErrGaveUp)
	}
	return invariant, nil
}

// clauses is a system as Spacer reads it, with a predicate for each location.
type clauses struct {
	*encoder
	codes      *stringCodes
	vars       []*expr.Var
	predicates []ast
	spacer     uintptr
}

func newClauses(z *z3, system *horn.System, codes *stringCodes) *clauses {
	c := &clauses{encoder: newEncoder(z, asTyped), codes: codes, vars: system.Vars}
	// These rewritings remove predicates, and define them afterwards with quantifiers.
	c.spacer = z.newSolver(z.call(mkSolverForLogic, z.symbol("HORN")), "xform.inline_linear", "xform.inline_eager", "xform.slice")
	sorts := make([]ast, len(c.vars))
	for i, v := range c.vars {
		sorts[i] = z.make(getSort, c.variable(codes.variable(v)))
	}
	for range system.Locations {
		c.predicates = append(c.predicates, z.make(mkFuncDecl, c.freshSymbol(), uintptr(len(sorts)), uintptr(array(sorts)), z.boolSort))
	}
	for n, start := range system.Start {
		c.add(z.make(mkTrue), start, nil, c.at(n, nil))
	}
	for _, rule := range system.Rules {
		c.add(c.at(rule.From, nil), rule.Guard, rule.Writes, c.at(rule.To, rule.Writes))
	}
	for n, bad := range system.Bad {
		c.add(c.at(n, nil), bad, nil, z.make(mkFalse))
	}
	return c
}

// at applies a location's predicate to the variables, primed where they are written.
func (c *clauses) at(location int, writes []*expr.Var) ast {
	args := make([]ast, len(c.vars))
	for i, v := range c.vars {
		if slices.Contains(writes, v) {
			v = v.Next()
		}
		args[i] = c.variable(c.codes.variable(v))
	}
	return c.make(mkApp, c.predicates[location], uintptr(len(args)), uintptr(array(args)))
}

// add asserts that from and guard imply to, for all values.
func (c *clauses) add(from ast, guard *expr.Formula, writes []*expr.Var, to ast) {
	if guard == nil || guard == expr.False {
		return
	}
	guard = guard.Rename(func(v *expr.Var) *expr.Var {
		if slices.Contains(writes, v.Now()) {
			return v
		}
		return v.Now()
	})
	guard, _ = linearize(c.codes.encode(guard), func(*expr.Var) bool { return true })
	all := guard.Vars()
	for _, v := range c.vars {
		all = append(all, c.codes.variable(v))
		if slices.Contains(writes, v) {
			all = append(all, c.codes.variable(v.Next()))
		}
	}
	clause := c.make(mkImplies, c.join(mkAnd, from, c.formula(guard)), to)
	c.call(solverAssert, c.spacer, c.quantify(mkForallConst, c.each(expr.SortVars(all)), clause))
}
