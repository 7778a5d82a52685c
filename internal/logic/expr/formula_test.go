package expr_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
)

var vars = oracle.Variables(expr.IntType, expr.IntType, expr.RatType, expr.RatType, expr.BoolType, expr.StringType, expr.StringType)

func TestTheThreeFormsMeanTheFormula(t *testing.T) {
	seeded.Check(t, 2000, func(t *rapid.T) {
		f, point := oracle.Formulas(vars, 3).Draw(t, "formula"), oracle.Points(vars).Draw(t, "point")
		read, _, err := syntax.ParseGuard(&source.Text{Body: f.String()}, syntax.ScopeOf(vars))
		if err != nil {
			t.Fatal(err)
		}
		got := [3]bool{read.Eval(point.Env()), oracle.EvalSMTLIB(f.SMTLIB(), vars, point), oracle.EvalTree(f.Tree(), vars, point)}
		if want := f.Eval(point.Env()); got != [3]bool{want, want, want} {
			t.Fatalf("%s is %v, and its text, SMT-LIB and tree are %v", f, want, got)
		}
	})
}

func TestRewritingAgainstEvaluation(t *testing.T) {
	seeded.Check(t, 2000, func(t *rapid.T) {
		f, point := oracle.Formulas(vars, 3).Draw(t, "formula"), oracle.Points(vars).Draw(t, "point")
		want := f.Eval(point.Env())
		if expr.Not(f).Eval(point.Env()) == want {
			t.Fatalf("the negation of %s is %s", f, expr.Not(f))
		}
		if primed := f.Rename((*expr.Var).Next); primed.Eval(expr.Step(make(expr.Values, len(vars)), point)) != want {
			t.Fatalf("%s with primes is %s", f, primed)
		}
		only := make(expr.Values, len(vars))
		for _, v := range f.Vars() {
			only[v.Index] = point[v.Index]
		}
		if f.Eval(only.Env()) != want {
			t.Fatalf("%s reads more than %v", f, f.Vars())
		}

		// Floor and Mod simplify as they are rebuilt.
		k := expr.Int(rapid.Int64Range(-6, 6).Draw(t, "k"))
		by := expr.Sum(expr.Mod(expr.Variable(vars[1]), expr.Int(6)).Scale(k), expr.Floor(expr.Variable(vars[2])), expr.Variable(vars[0]).Scale(k)).Plus(k)
		moved := slices.Clone(point)
		moved[0].Num = by.Eval(point.Env())
		f.EachAtom(func(atom *expr.Formula) {
			after := atom.Left.Substitute(func(v *expr.Var) (expr.Term, bool) { return by, v == vars[0] })
			if !after.Eval(point.Env()).Equal(atom.Left.Eval(moved.Env())) {
				t.Fatalf("%s with %s for %s is %s", atom.Left, by, vars[0], after)
			}
		})
	})
}

func TestOddNamesAndStrings(t *testing.T) {
	for _, c := range [][3]string{
		{"amount", "amount", "amount"}, {"case:x.y", "case:x.y", "|case:x.y|"}, {"größe", "größe", "|größe|"}, {"mod", "mod", "|mod|"},
		{"net price", "`net price`", "|net price|"}, {"True", "`True`", "True"}, {"1st", "`1st`", "|1st|"}, {"a`|b", "`a\\`|b`", "|a`%7Cb|"},
	} {
		v := expr.NewVar(c[0], expr.StringType, 0)
		value := expr.Value{Str: "\"é\\\n"}
		f := expr.Is(v, value)
		if f.String() != c[1]+` == "\"é\\`+"\n\"" || f.SMTLIB() != `(= `+c[2]+` """\u{e9}\u{5c}\u{a}")` {
			t.Errorf("%s: %s, %s", c[0], f, f.SMTLIB())
		}
		read, _, err := syntax.ParseGuard(&source.Text{Body: f.String()}, syntax.ScopeOf([]*expr.Var{v}))
		if point := (expr.Values{value}); err != nil || !read.Eval(point.Env()) || !oracle.EvalTree(f.Tree(), []*expr.Var{v}, point) {
			t.Errorf("%s is read as %v (%v)", f, read, err)
		}
	}
}

func TestWalksVisitWhatIsSharedOnce(t *testing.T) {
	atom := expr.Flag(vars[4])
	f := atom
	for range 200 {
		f = expr.Iff(f, expr.Or(f, atom))
	}
	visits := 0
	f.MapAtoms(func(atom *expr.Formula) *expr.Formula { visits++; return atom }).EachAtom(func(*expr.Formula) { visits++ })
	if visits != 2 {
		t.Errorf("%d visits", visits)
	}
}

func TestBoundsAreInclusiveAndBindTheTwin(t *testing.T) {
	v, least, most := expr.NewVar("x", expr.RatType, 0), expr.Int(-1), expr.Ratio(1, 2)
	v.Min, v.Max = &least, &most
	for halves, want := range map[int64]bool{-3: false, -2: true, 1: true, 2: false} {
		point := expr.Values{{Num: expr.Ratio(halves, 2)}}
		if v.Next().Admits(point[0]) != want || v.Next().Bounds().Eval(expr.Step(nil, point)) != want {
			t.Errorf("%d/2 within %s: want %v", halves, v.Bounds(), want)
		}
	}
}
