package kleene

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// If no variable occurs twice, Kleene's logic decides just where all values for the missing ones agree.
func TestAgainstAllCompletions(t *testing.T) {
	seeded.Check(t, 500, func(t *rapid.T) {
		var vars []*expr.Var
		var draw func(depth int) *expr.Formula
		draw = func(depth int) *expr.Formula {
			switch rapid.IntRange(0, min(depth, 1)*4).Draw(t, "operator") {
			case 1:
				return expr.Not(draw(depth - 1))
			case 2:
				return expr.And(draw(depth-1), draw(depth-1))
			case 3:
				return expr.Or(draw(depth-1), draw(depth-1))
			case 4:
				return expr.Iff(draw(depth-1), draw(depth-1))
			default:
				vars = append(vars, expr.NewVar("b", expr.BoolType, len(vars)))
				return expr.Flag(vars[len(vars)-1])
			}
		}
		f := draw(3)
		row := NewRow(len(vars))
		for _, v := range vars {
			row.Set(v, expr.Value{Bool: rapid.Bool().Draw(t, "value")}, rapid.Bool().Draw(t, "known"))
		}
		seen := map[bool]bool{}
		for bits := range 1 << len(vars) {
			seen[f.Eval(func(v *expr.Var) expr.Value {
				if value, known := row.Value(v); known {
					return value
				}
				return expr.Value{Bool: bits>>v.Index&1 == 1}
			})] = true
		}
		want := verdict.Of(seen[true])
		if len(seen) == 2 {
			want = verdict.Unknown
		}
		if got := New(f).Judge(row); got != want {
			t.Fatalf("%s is %v, not %v, at %v", f, got, want, row)
		}
	})
}
