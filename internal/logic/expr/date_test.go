package expr_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/seeded"
)

func dateVars() []*expr.Var {
	vars := []*expr.Var{expr.NewVar("due", expr.IntType, 0), expr.NewVar("sent", expr.IntType, 1), expr.NewVar("n", expr.IntType, 2)}
	vars[0].Date, vars[1].Date = true, true
	return vars
}

func TestDatesPrintAsDates(t *testing.T) {
	scope := syntax.ScopeOf(dateVars())
	for guard, want := range map[string]string{
		"due < 1717200000000":       "due < 2024-06-01",
		"due <= 1717199999999":      "due < 2024-06-01",
		"1717200000001 <= due'":     "2024-06-01 < due'",
		"due == 1717199999999":      "due == 2024-05-31T23:59:59.999Z",
		"due > 1717203601000":       "due > 2024-06-01T01:00:01Z",
		"due - sent <= 2591999999":  "due - sent < 30d",
		"due - sent > -5400000":     "due - sent > -90min",
		"due' == sent + 7200000":    "due' == sent + 2h",
		"sent - 1500 != due":        "sent - 1500ms != due",
		"due < sent":                "due < sent",
		"due + sent < 86400000":     "due + sent < 86400000",
		"due < n + 86400000":        "due < n + 86400000",
		"due > 9223372036854775807": "due > 9223372036854775807",
		"n < 86400000":              "n < 86400000",
	} {
		f, _, err := syntax.ParseGuard(&source.Text{Body: guard}, scope)
		if err != nil || f.String() != want {
			t.Errorf("%s: got %v, %v; want %s", guard, f, err, want)
		}
	}
}

func TestPrintedDatesMeanTheSame(t *testing.T) {
	vars := dateVars()
	seeded.Check(t, 2000, func(t *rapid.T) {
		near := func(label string) expr.Num {
			return expr.Int(rapid.SampledFrom([]int64{0, 0, 1000, -86400000, 1717200000000}).Draw(t, label) + rapid.Int64Range(-2, 2).Draw(t, "off"))
		}
		side := func() expr.Term {
			term := expr.Constant(near("constant").Div(expr.Int(rapid.SampledFrom([]int64{1, 1, 1, 2}).Draw(t, "divisor"))))
			for _, v := range vars[:2] {
				term = term.Add(expr.Variable(v).Scale(expr.Int(rapid.SampledFrom([]int64{0, 0, 1, -1}).Draw(t, "coefficient"))))
			}
			return term
		}
		f := expr.Compare(side(), expr.Rel(rapid.IntRange(0, 5).Draw(t, "relation")), side())
		again, _, err := syntax.ParseGuard(&source.Text{Body: f.String()}, syntax.ScopeOf(vars))
		if err != nil {
			t.Fatal(err)
		}
		for range 10 {
			values := expr.Values{{Num: near("due")}, {Num: near("sent")}}
			if f.Eval(values.Env()) != again.Eval(values.Env()) {
				t.Fatalf("%s is not %s at %v", f, f.SMTLIB(), values)
			}
		}
	})
}
