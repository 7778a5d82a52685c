package smt_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/smt"
	"pgregory.net/rapid"
)

var vars = oracle.Variables(expr.IntType, expr.IntType, expr.IntType, expr.RatType, expr.RatType, expr.BoolType, expr.StringType, expr.StringType)

func newSolver(t testing.TB) *smt.Solver {
	s := smt.New()
	t.Cleanup(s.Close)
	return s
}

func parse(t testing.TB, text string) *expr.Formula {
	f, _, err := syntax.ParseGuard(&source.Text{Body: text}, syntax.ScopeOf(vars))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// patience is how long a random question may take before it counts as a hang.
const patience = 10 * time.Second

// solve returns values that it has checked against f, or nil. Where f has no variable, they are those of base.
func solve(t *rapid.T, s *smt.Solver, f *expr.Formula, base expr.Values) expr.Values {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	found, sat, err := s.Solve(ctx, f)
	if err != nil {
		t.Fatalf("solving %s: %v", f, err)
	}
	if !sat {
		return nil
	}
	values := slices.Clone(base)
	for v, x := range found {
		values[v.Index] = x
		if v.Type == expr.IntType && !x.Num.IsInt() {
			t.Fatalf("%s is %s", v, x.Num)
		}
	}
	if !f.Eval(values.Env()) {
		t.Fatalf("%v is no solution of %s", found, f)
	}
	return values
}

func TestSolveAgainstEnumeration(t *testing.T) {
	s := newSolver(t)
	seeded.Check(t, 300, func(t *rapid.T) {
		f := expr.And(rapid.SliceOfN(oracle.Formulas(vars, 2), 1, 8).Draw(t, "conjuncts")...)
		if solve(t, s, f, make(expr.Values, len(vars))) != nil {
			return
		}
		for _, point := range rapid.SliceOfN(oracle.Points(vars), 300, 300).Draw(t, "points") {
			if f.Eval(point.Env()) {
				t.Fatalf("no solution of %s was found, but %v is one", f, point)
			}
		}
	})
}

// pigeons is unsatisfiable, and takes Z3 hours.
func pigeons() (*expr.Formula, []*expr.Var) {
	birds := oracle.Variables(slices.Repeat([]expr.Type{expr.IntType}, 16)...)
	var parts []*expr.Formula
	for i, v := range birds {
		v.Min, v.Max = new(expr.Int(1)), new(expr.Int(15))
		parts = append(parts, v.Bounds())
		for _, w := range birds[:i] {
			parts = append(parts, expr.Not(expr.Same(v, w)))
		}
	}
	return expr.And(parts...), birds
}

func TestADeadlineInterruptsAndTheSolverGoesOn(t *testing.T) {
	s := newSolver(t)
	hard, birds := pigeons()
	for _, wait := range []time.Duration{0, 50 * time.Microsecond, time.Millisecond, 60 * time.Millisecond} {
		for name, ask := range map[string]func(context.Context) error{
			"Sat":       func(ctx context.Context) error { _, err := s.Sat(ctx, hard); return err },
			"Eliminate": func(ctx context.Context) error { _, err := s.Eliminate(ctx, birds, hard); return err },
		} {
			ctx, cancel := context.WithTimeout(t.Context(), wait)
			if err := ask(ctx); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s with %v: got %v", name, wait, err)
			}
			cancel()
			if sat, err := s.Sat(t.Context(), birds[0].Bounds()); !sat || err != nil {
				t.Errorf("after %s with %v: got %v, %v", name, wait, sat, err)
			}
		}
	}
}

func TestSeveralFloorsOfOneRational(t *testing.T) {
	s := newSolver(t)
	for text, want := range map[string]bool{
		"r3 < 7 && floor(r3) % 3 == 2 && floor(r3 + 0.5) % 3 == 1":                             false,
		"r3 < 7 && floor(r3) % 3 == 2 && floor(r3 + 0.5) % 3 == 0":                             true,
		"r3 < 7 && floor(r3 / 2) % 5 == 2 && floor(r3 / 2 + 0.5) % 5 == 1":                     false,
		"r3 < 2 && r3 + floor(-r3) > -0.5 && r3 + floor(-r3) < 0 && r3 + floor(-r3 + 0.5) > 0": false,
		"r3 < -7 && floor(r3 / 2) % 5 == 2 && floor(r3) % 2 == 1":                              true,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		f := parse(t, text)
		values, sat, err := s.Solve(ctx, f)
		cancel()
		if err != nil || sat != want || sat && !f.Eval(func(v *expr.Var) expr.Value { return values[v] }) {
			t.Errorf("%s: %v, %v, %v", text, values, sat, err)
		}
	}
}

func TestHugeNumbersAndOddStringsComeBackWhole(t *testing.T) {
	f := parse(t, `3 * r3 == 1e60 + 1/7 && i0 == -floor(r3) && s6 != "other1" && s7 != s6 && s7 != "other2" && s6 != "\\u{0}|"`)
	values, sat, err := newSolver(t).Solve(t.Context(), f)
	if err != nil || !sat || !f.Eval(func(v *expr.Var) expr.Value { return values[v] }) {
		t.Errorf("got %v, %v, %v", values, sat, err)
	}
}

func TestAConstantNeedsNoZ3(t *testing.T) {
	s := newSolver(t)
	sat, err := s.Sat(t.Context(), expr.False)
	f, err2 := s.Eliminate(t.Context(), vars, parse(t, `s6 != s7 && s6 == "a"`))
	if checks, eliminations := s.Calls(); sat || f != expr.True || errors.Join(err, err2) != nil || checks+eliminations > 0 {
		t.Errorf("got %v and %s after %d checks and %d eliminations, with %v", sat, f, checks, eliminations, errors.Join(err, err2))
	}
}

func TestSolversWorkSideBySideAndAgree(t *testing.T) {
	f := parse(t, "i1 < i0 && i0 < i2 && i0 % 3 == 1 && r3 < r4 && (r4 < 2 || b5)")
	answers := make([]string, 4)
	var group sync.WaitGroup
	for i := range answers {
		group.Go(func() {
			s := smt.New()
			defer s.Close()
			for range 5 {
				g, err := s.Eliminate(t.Context(), []*expr.Var{vars[0], vars[4]}, f)
				values, _, err2 := s.Solve(t.Context(), f)
				if err := errors.Join(err, err2); err != nil {
					t.Error(err)
					return
				}
				answers[i] += fmt.Sprintln(g, values[vars[0]], values[vars[3]])
			}
		})
	}
	group.Wait()
	if len(slices.Compact(answers)) > 1 {
		t.Errorf("the answers differ: %q", answers)
	}
}

func BenchmarkSat(b *testing.B) {
	s, f := newSolver(b), parse(b, "i0 < i1 && i1 < i2 && (i2 < i0 + 5 || r3 > r4)")
	for b.Loop() {
		if _, err := s.Sat(b.Context(), f); err != nil {
			b.Fatal(err)
		}
	}
}
