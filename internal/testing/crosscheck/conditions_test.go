package crosscheck

import (
	"slices"
	"testing"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/testing/oracle"
	"pgregory.net/rapid"
)

// shortened returns f without one of its literals, for each in turn.
func shortened(f *expr.Formula) (all []*expr.Formula) {
	if f == expr.True || f == expr.False {
		return nil
	}
	if f.Op != expr.OpAnd && f.Op != expr.OpOr {
		return []*expr.Formula{expr.True, expr.False}
	}
	for i, arg := range f.Args {
		for _, shorter := range shortened(arg) {
			args := slices.Clone(f.Args)
			args[i] = shorter
			if f.Op == expr.OpAnd {
				all = append(all, expr.And(args...))
			} else {
				all = append(all, expr.Or(args...))
			}
		}
	}
	return all
}

const maxMinimal = 100 // literals

func TestConditionsAgreeInEveryFormAndHaveNoLiteralToSpare(t *testing.T) {
	each(t, 60, 0.3, []family{ddsas, counters}, func(x *trial, c *oracle.Case) {
		f, m := x.property(c), x.unbind(c)
		r := x.check(m, f, lawOptions)
		if !r.Exact {
			return
		}
		points := rapid.SliceOfN(oracle.Points(m.Vars), 20, 20).Draw(x.T, "points")
		for _, entry := range r.Map {
			text := x.condition(m, &entry.Condition)
			for _, point := range points {
				if holds := text.Eval(point.Env()); holds != oracle.EvalTree(entry.Tree, m.Vars, point) || holds != oracle.EvalSMTLIB(entry.SMTLIB, m.Vars, point) {
					x.Fatalf("%s, %s and %s differ at %v", entry.Text, entry.Tree, entry.SMTLIB, point)
				}
			}
			all := shortened(text)
			for i := 0; i < len(all) && len(all) <= 2*maxMinimal && !x.open; i++ {
				if differs, known := x.satisfiable(m, expr.Not(expr.Iff(text, all[i]))); known && !differs {
					x.Fatalf("in %s, %s could be %s", entry.State, text, all[i])
				}
			}
		}
	})
}
