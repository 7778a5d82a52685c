// Package smt is ada's one door to Z3, which it loads when first needed and calls through the C API.
// Formulas go in and come out as Go values: no Z3 term outlives a call.
package smt

import (
	"context"
	"errors"
	"math"
	"strconv"

	"github.com/ada/ada/internal/logic/expr"
)

// ErrGaveUp is the cause of an error that leaves a question open: Z3 found no answer, or none that can be used.
var ErrGaveUp = errors.New("the solver gave up")

// Solver answers questions about formulas. It serves one goroutine at a time, and stays usable after any error.
// The same calls on a new Solver give the same answers. A call whose context is done returns that context's error.
// The bounds of variables are never implied.
type Solver struct {
	z                    *z3
	checks, eliminations int
	effort               uint32
}

// New returns a solver. It costs nothing until its first question.
func New() *Solver { return &Solver{} }

// Close frees the solver's memory. A later question starts afresh.
func (s *Solver) Close() {
	if s.z != nil {
		s.z.close()
		s.z = nil
	}
}

// Calls counts the questions that went to Z3.
func (s *Solver) Calls() (checks, eliminations int) { return s.checks, s.eliminations }

func (s *Solver) run(ctx context.Context, work func(*z3)) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	if s.z == nil {
		s.z, err = newContext()
		if err != nil {
			return err
		}
	}
	defer func() {
		if s.z.spoilt {
			s.Close()
		}
	}()
	return s.z.run(ctx, func() { work(s.z) })
}

// Sat reports whether some values satisfy f.
func (s *Solver) Sat(ctx context.Context, f *expr.Formula) (bool, error) {
	_, sat, err := s.solve(ctx, f, nil)
	return sat, err
}

// Limit makes Sat and Solve give up after an effort, counted as for Invariant. 0 lifts the limit.
func (s *Solver) Limit(effort int) { s.effort = uint32(min(effort, math.MaxUint32/workPerEffort)) }

// Solve returns a value for each variable of f, such that f holds, if there are any.
func (s *Solver) Solve(ctx context.Context, f *expr.Formula) (map[*expr.Var]expr.Value, bool, error) {
	return s.solve(ctx, f, f.Vars())
}

func (s *Solver) solve(ctx context.Context, f *expr.Formula, wanted []*expr.Var) (values map[*expr.Var]expr.Value, sat bool, err error) {
	if f == expr.True || f == expr.False {
		return map[*expr.Var]expr.Value{}, f == expr.True, nil
	}
	s.checks++
	err = s.run(ctx, func(z *z3) {
		e := newEncoder(z, asTyped)
		if z.effort != s.effort {
			z.limit(z.solver, s.effort*workPerEffort)
			z.effort = s.effort
		}
		z.call(solverPush, z.solver)
		z.call(solverAssert, z.solver, e.formula(boundFractions(f)))
		sat = z.check(z.solver)
		if sat && len(wanted) > 0 {
			values = e.values(z.model(z.solver, 1), wanted)
		}
		z.call(solverPop, z.solver, 1)
	})
	if err != nil {
		return nil, false, err
	}
	return values, sat, nil
}

// values reads vars from a model. A string that is no literal of the formula gets a made-up text.
func (e *encoder) values(model func(ast) ast, vars []*expr.Var) map[*expr.Var]expr.Value {
	texts := map[string]string{}
	for literal, code := range e.literals {
		texts[strconv.Itoa(code)] = literal
	}
	values := make(map[*expr.Var]expr.Value, len(vars))
	madeUp := 0
	for _, v := range vars {
		switch value := model(e.variable(v)); v.Type {
		case expr.BoolType:
			truth := e.number(getBoolValue, value)
			if truth != lTrue && truth != lFalse {
				giveUp("its model leaves a Boolean open")
			}
			values[v] = expr.Value{Bool: truth == lTrue}
		case expr.StringType:
			code := e.numeralOf(value).String()
			for _, known := texts[code]; !known; {
				madeUp++
				texts[code] = "other" + strconv.Itoa(madeUp)
				_, taken := e.literals[texts[code]]
				known = !taken
			}
			values[v] = expr.Value{Str: texts[code]}
		default:
			values[v] = expr.Value{Num: e.numeralOf(value)}
		}
	}
	return values
}
