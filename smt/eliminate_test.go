package smt_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/smt"
	"pgregory.net/rapid"
)

// checkElimination tests g against f at many points, and at some of them asks for a witness, which it checks.
func checkElimination(t *rapid.T, s *smt.Solver, bound []*expr.Var, f, g *expr.Formula) {
	if slices.ContainsFunc(g.Vars(), func(v *expr.Var) bool { return slices.Contains(bound, v) || !slices.Contains(vars, v) }) {
		t.Fatalf("eliminating %v from %s leaves %s", bound, f, g)
	}
	for i, point := range rapid.SliceOfN(oracle.Points(vars), 60, 60).Draw(t, "points") {
		holds := g.Eval(point.Env())
		if !holds && f.Eval(point.Env()) {
			t.Fatalf("eliminating %v from %s gives %s, which lacks %v", bound, f, g, point)
		}
		if i >= 12 {
			continue
		}
		fixed := []*expr.Formula{f}
		for _, v := range vars {
			if !slices.Contains(bound, v) {
				fixed = append(fixed, expr.Is(v, point[v.Index]))
			}
		}
		if witness := solve(t, s, expr.And(fixed...), point); holds != (witness != nil) {
			t.Fatalf("eliminating %v from %s gives %s, which is %v at %v; the witness is %v", bound, f, g, holds, point, witness)
		}
	}
}

func TestEliminateAgainstEnumeration(t *testing.T) {
	for name, vars := range map[string][]*expr.Var{"all types": vars, "integers": vars[:3], "numbers": vars[2:5]} {
		t.Run(name, func(t *testing.T) {
			s := newSolver(t)
			var all, open int
			seeded.Check(t, 40, func(t *rapid.T) {
				f := expr.And(oracle.Formulas(vars, 2).Draw(t, "f"), oracle.Formulas(vars, 2).Draw(t, "g"))
				bound := rapid.SliceOfN(rapid.SampledFrom(vars), 1, 3).Draw(t, "bound")
				ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
				defer cancel()
				all++
				if g, err := s.Eliminate(ctx, bound, f); errors.Is(err, context.DeadlineExceeded) {
					open++
				} else if err != nil {
					t.Fatalf("eliminating %v from %s: %v", bound, f, err)
				} else {
					checkElimination(t, s, bound, f, g)
				}
			})
			t.Logf("%d of %d eliminations did not end", open, all)
			if open > 2+all/50 {
				t.Fail()
			}
		})
	}
}

// On each of these, qe2 runs on for minutes in Z3 4.8.12 or 5.1.
func TestEliminationsThatZ3DoesNotFinish(t *testing.T) {
	s := newSolver(t)
	for _, text := range []string{
		"-r4 == 2 * i0 + 0.5 * i1 - 3 && (-3 * i0 <= -i0 - 3 || (0.5 * i1 > -3 && i0 % 3 >= 0.5 * r4 + 3))",
		"(-r4 == 2 * i0 + 2 * floor(0.5 * i0 + 0.5) - 2) == (i2 != 0) && !(b5 && 0.5 * i1 > -3 * i0 - 3 * r3) && i0 == r4 + 1",
	} {
		f := parse(t, text)
		g, err := s.Eliminate(t.Context(), vars[:1], f)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		seeded.Check(t, 3, func(t *rapid.T) { checkElimination(t, s, vars[:1], f, g) })
	}
}

func BenchmarkEliminate(b *testing.B) {
	s, f := newSolver(b), parse(b, "i1 == i2 + 3 * i0 && i0 >= 0 && i1 <= 999999")
	for b.Loop() {
		if _, err := s.Eliminate(b.Context(), vars[:1], f); err != nil {
			b.Fatal(err)
		}
	}
}
