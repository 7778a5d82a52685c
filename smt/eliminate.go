package smt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ada/ada/internal/logic/expr"
)

// Eliminate returns a formula without vars that holds where some values of vars satisfy f.
// Strings go first, in Go; then rationals; then Booleans and integers.
func (s *Solver) Eliminate(ctx context.Context, vars []*expr.Var, f *expr.Formula) (_ *expr.Formula, err error) {
	left := func(t expr.Type) []*expr.Var {
		return slices.DeleteFunc(f.Vars(), func(v *expr.Var) bool { return v.Type != t || !slices.Contains(vars, v) })
	}
	for _, v := range left(expr.StringType) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f = eliminateString(f, v)
	}
	if rationals := left(expr.RatType); len(rationals)+len(left(expr.BoolType)) > 0 {
		var floors []*expr.Var
		f, floors = linearize(f, among(rationals))
		vars = slices.Concat(vars, floors)
		f, err = s.project(ctx, rationalsOnly, append(rationals, left(expr.BoolType)...), f, firstDeadline, lastDeadline)
		if err != nil {
			return nil, err
		}
	}
	if integers := left(expr.IntType); len(integers) > 0 {
		return s.eliminateIntegers(ctx, integers, f)
	}
	return f, nil
}

// eliminateIntegers asks Z3, whose answers are the shorter, unless rationals meet the integers in an atom:
// there its tactics often don't end. Substitution is also what follows a first failure.
func (s *Solver) eliminateIntegers(ctx context.Context, vars []*expr.Var, f *expr.Formula) (*expr.Formula, error) {
	linear, floors := linearize(f, among(vars))
	all := slices.Concat(vars, floors)
	whole, mixed := roundRationals(linear, among(all))
	if !mixed {
		if g, err := s.project(ctx, integersOnly, all, whole, firstDeadline); !errors.Is(err, ErrGaveUp) {
			return g, err
		}
	}
	if g, ok := substituteIntegers(f, vars); ok {
		return g, nil
	}
	return s.project(ctx, integersOnly, all, whole, 4*firstDeadline, lastDeadline)
}

func among(vars []*expr.Var) func(*expr.Var) bool {
	return func(v *expr.Var) bool { return slices.Contains(vars, v) }
}

// An elimination that ends takes a few milliseconds as a rule.
const (
	firstDeadline = 500 * time.Millisecond
	lastDeadline  = 20 * time.Second
)

// project eliminates vars within one theory. It tries each tactic under each deadline in turn.
// The tactic qe is not among them: it gives wrong answers (Z3Prover/z3#5939 and #6946).
func (s *Solver) project(ctx context.Context, t theory, vars []*expr.Var, f *expr.Formula, deadlines ...time.Duration) (result *expr.Formula, err error) {
	if !slices.ContainsFunc(f.Vars(), among(vars)) {
		return f, nil // the tactics are right only on a goal that has a quantifier
	}
	s.eliminations++
	for _, deadline := range deadlines {
		for _, tactic := range []string{"qe2", "qe_rec"} {
			limited, cancel := context.WithTimeout(ctx, deadline)
			err = s.run(limited, func(z *z3) {
				e := newEncoder(z, t)
				result = e.apply(tactic, z.quantify(mkExistsConst, e.each(vars), e.formula(f)))
			})
			cancel()
			switch {
			case err == nil:
				return result, nil
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case errors.Is(err, context.DeadlineExceeded):
				err = fmt.Errorf("%w: eliminating a variable took more than %v", ErrGaveUp, deadline)
			case !errors.Is(err, ErrGaveUp):
				return nil, err
			}
		}
	}
	return nil, err
}

// apply returns what a tactic makes of a formula.
func (e *encoder) apply(name string, formula ast) *expr.Formula {
	goal := e.hold(e.call(mkGoal, 0, 0, 0), goalIncRef, goalDecRef)
	e.call(goalAssert, goal, formula)
	tactic := e.hold(e.call(mkTactic, uintptr(cString(name))), tacticIncRef, tacticDecRef)
	outcome := e.hold(e.call(tacticApply, tactic, goal), applyResultIncRef, applyResultDecRef)
	cases := make([]*expr.Formula, e.number(applyResultGetNumSubgoals, outcome))
	for i := range cases {
		subgoal := e.hold(e.call(applyResultGetSubgoal, outcome, uintptr(i)), goalIncRef, goalDecRef)
		if e.number(goalPrecision, subgoal) != goalPrecise {
			giveUp("its answer is only an approximation")
		}
		conjuncts := make([]*expr.Formula, e.number(goalSize, subgoal))
		for j := range conjuncts {
			conjuncts[j] = e.decode(e.make(goalFormula, subgoal, uintptr(j)))
		}
		cases[i] = expr.And(conjuncts...)
	}
	return expr.Or(cases...)
}
