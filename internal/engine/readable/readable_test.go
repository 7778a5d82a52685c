package readable

import (
	"math/rand/v2"
	"testing"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/testing/sketch"
	"github.com/ada/ada/smt"
)

func TestSpelling(t *testing.T) {
	solver := smt.New()
	defer solver.Close()
	vars, _ := sketch.Vars(t, "n m x:rat y:rat s:string a:bool b:bool c:bool")
	for written, want := range map[string]string{
		"x < 5000 || x > 5000":                         "x != 5000",
		"n > 4 && n < 6":                               "n == 5",
		"!(n <= 100)":                                  "n > 100",
		"x < y && y < 3 && x < 3":                      "y < 3 && x < y",
		"a && b || a && c":                             "a && (b || c)",
		`!(s == "p" || s == "q")`:                      `s != "p" && s != "q"`,
		"n % 6 == 1 || n % 6 == 3 || n % 6 == 5":       "n % 2 == 1",
		"n % 2 == 0 && n % 3 == 0 && n <= 603":         "n <= 600 && n % 6 == 0",
		"n % 250 > 0":                                  "n % 250 != 0",
		"floor(-4 * x) == -4 * x":                      "floor(4 * x) == 4 * x",
		"n == 0 && m == 9 || n > 0 && n + m == 9":      "n >= 0 && n + m == 9",
		"(x < 1 || y < 1) && (a || b) && (n < 3 || c)": "(n < 3 || c) && (x < 1 || y < 1) && (a || b)",
	} {
		e := symbolic.New(t.Context(), solver, false)
		if got := New(e).Formula(e.Prune(e.Written(sketch.Formula(t, vars, written)))).String(); got != want {
			t.Errorf("%s\n got %s\nwant %s", written, got, want)
		}
		e.Close()
	}
}

// randomTree returns a decision tree over vars, whose leaves are true or false.
func randomTree(random *rand.Rand, vars []*expr.Var, depth int) *expr.Formula {
	if depth == 0 {
		return expr.Bool(random.IntN(2) == 0)
	}
	test := expr.Compare(expr.Variable(vars[random.IntN(len(vars))]), expr.Less, expr.Constant(expr.Int(random.Int64N(1000))))
	return expr.Or(expr.And(test, randomTree(random, vars, depth-1)), expr.And(expr.Not(test), randomTree(random, vars, depth-1)))
}

func TestADecisionTreeIsSpeltAboutAsShortAsItWasWritten(t *testing.T) {
	vars, _ := sketch.Vars(t, "a b c d e f g h")
	for seed := range uint64(3) {
		e, tree := symbolic.New(t.Context(), nil, false), randomTree(rand.New(rand.NewPCG(seed, 0)), vars, 8)
		set := e.From(tree)
		spelt := New(e).Formula(set)
		if e.From(spelt) != set || literals(spelt) > 4*literals(tree) {
			t.Errorf("seed %d: %d literals for %d; the same set: %v", seed, literals(spelt), literals(tree), e.From(spelt) == set)
		}
		e.Close()
	}
}
