package readable

import (
	"testing"

	"github.com/ada/ada/internal/engine/symbolic"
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
