package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// checkCost is about how many steps of the store it takes Z3 to check f.
func checkCost(f *dd.Node) int {
	cost := 200 + 20*f.Size()
	for _, axis := range f.Axes() {
		if slices.ContainsFunc(axis.Vars, axis.Encloses) {
			cost += 100 * f.Size()
		} else if axis.Whole && !axis.Single() {
			cost += 5 * f.Size()
		}
		for _, part := range axis.Term.Parts {
			cost += part.Coef.Bits() / 8 * f.Size()
		}
	}
	return cost
}

// smallSet is the size up to which substitution answers sooner than Z3.
const smallSet = 24

// Empty reports whether f has no member.
func (e *Engine) Empty(f *dd.Node) bool {
	if f.Canonical() && !e.z3Only {
		return f == dd.False
	}
	empty, known := e.empty[f]
	if !known {
		empty = e.decideEmpty(f)
		e.empty[f] = empty
	}
	return empty
}

func (e *Engine) decideEmpty(f *dd.Node) bool {
	if !e.z3Only {
		if plainlyInhabited(f) {
			return false
		}
		if g, plain := e.Periodic(f); plain {
			return g == dd.False
		}
		if f.Size() <= smallSet {
			vars := f.Vars()
			slices.Reverse(vars)
			g, hard := f, vars
			e.Limited(e.patience(), func() { e.WithinBudget(func() { g, hard = e.substituteAway(f, vars) }) })
			if len(hard) == 0 {
				return g == dd.False
			}
		}
	}
	e.Tick(checkCost(f))
	return !e.Satisfiable(e.Formula(f))
}

// patience is how many steps substitution gets before Z3 is asked, which is slow to start.
func (e *Engine) patience() int {
	if e.asked {
		return 1000
	}
	return 10_000
}

// Satisfiable puts a formula to Z3 as it is.
func (e *Engine) Satisfiable(f *expr.Formula) bool {
	sat, err := e.z3().Sat(e.ask(), f)
	e.must(err)
	return sat
}

// Solution puts a formula to Z3 as it is, with an effort of about a millisecond each, and returns values that satisfy it.
func (e *Engine) Solution(f *expr.Formula, effort int) (values map[*expr.Var]expr.Value, sat bool) {
	ctx := e.ask()
	e.z3().Limit(effort)
	values, sat, err := e.z3().Solve(ctx, f)
	e.must(err)
	return values, sat
}

// plainlyInhabited reports whether f has a path to True that tests single variables only.
func plainlyInhabited(f *dd.Node) bool {
	found := false
	f.Walk(func(g *dd.Node) bool {
		found = found || g.Axis.Single() && slices.ContainsFunc(g.Kids, func(kid *dd.Node) bool { return kid != dd.False && kid.Canonical() })
		return !found && g.Axis.Single()
	})
	return found
}

// Implies reports whether every member of f is in g.
func (e *Engine) Implies(f, g *dd.Node) bool { return e.Empty(e.Minus(f, g)) }
