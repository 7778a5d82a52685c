package syntax_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/seeded"
)

var vars = func() (all []*expr.Var) {
	for t, names := range [][]string{
		expr.IntType: {"i", "j", "amount", "F", "shared"}, expr.RatType: {"x", "y", "net price"},
		expr.BoolType: {"p", "q", "r", "both", "final"}, expr.StringType: {"s", "t"},
	} {
		for _, name := range names {
			all = append(all, expr.NewVar(name, expr.Type(t), len(all)))
		}
	}
	return all
}()

func modelScope() syntax.Scope {
	places, actions := []string{"done", "both", "shared", "final", "G", "in review"}, []string{"a", "b", "pay out", "F", "7"}
	scope := syntax.ScopeOf(vars)
	scope.IsPlace = func(name string) bool { return slices.Contains(places, name) }
	scope.IsAction = func(name string) bool { return slices.Contains(actions, name) }
	scope.Places, scope.Actions = func() []string { return places }, func() []string { return actions }
	return scope
}

func property(text string) (*syntax.Formula, string, error) {
	return syntax.ParseProperty(&source.Text{Body: text}, modelScope())
}

var words = map[ltl.Op]string{
	ltl.True: "true", ltl.False: "false", ltl.Not: "!", ltl.And: "&&", ltl.Or: "||", ltl.Implies: "->", ltl.Iff: "<->",
	ltl.Exists: "E", ltl.Forall: "A", ltl.Next: "X", ltl.Diamond: "<>", ltl.Box: "[]", ltl.Eventually: "F", ltl.Always: "G",
	ltl.Until: "U", ltl.Release: "R", ltl.WeakUntil: "W", ltl.Yesterday: "Y", ltl.Once: "O", ltl.Historically: "H", ltl.Since: "S",
}

// shape spells a formula in prefix form, with no help from the package's own printer.
func shape(f *syntax.Formula) string {
	if f.Op == ltl.Atom {
		if f.Atom.Kind == syntax.DataAtom {
			return f.Atom.Data.String()
		}
		return [...]string{syntax.PlaceAtom: "@" + f.Atom.Place, syntax.FinalAtom: "FINAL", syntax.DeadlockAtom: "DEADLOCK"}[f.Atom.Kind]
	}
	text := words[f.Op] + f.Action
	if f.Bound != ltl.Unbounded {
		text += fmt.Sprint(f.Bound)
	}
	var args []string
	for _, arg := range f.Args {
		args = append(args, shape(arg))
	}
	if args == nil {
		return text
	}
	return text + "(" + strings.Join(args, ", ") + ")"
}

func TestHowPropertiesAreRead(t *testing.T) {
	for rule, cases := range map[string][][2]string{
		"atoms": {
			{`amount >= 5000`, `amount >= 5000`}, {`p`, `p`}, {`done`, `@done`}, {`final`, `FINAL`}, {`deadlock`, `DEADLOCK`},
			{`true || FALSE`, `||(true, false)`}, {`i = 3`, `i == 3`},
		},
		"an atom binds tightest": {
			{`!i > 3`, `!(i > 3)`}, {`E F i + 1 < j`, `E(F(i + 1 < j))`}, {`E X (i + 1) * 2 < j`, `E(X(2 * i + 2 < j))`},
			{`E <a> i < j`, `E(<>a(i < j))`}, {`E (i<-1 U i>=-1)`, `E(U(i < -1, i >= -1))`},
		},
		"then the prefixes": {
			{`E (!p U q)`, `E(U(!(p), q))`}, {`E (X p U F q)`, `E(U(X(p), F(q)))`}, {`A (G p R <a> q)`, `A(R(G(p), <>a(q)))`},
			{`A [a] [b] !p`, `A([]a([]b(!(p))))`}, {`E<a><b>!p`, `E(<>a(<>b(!(p))))`}, {`!E F p && q`, `&&(!(E(F(p))), q)`},
		},
		"U, R and W group to the right": {
			{`E (p U q U r)`, `E(U(p, U(q, r)))`}, {`E (p R q W r U p)`, `E(R(p, W(q, U(r, p))))`}, {`E ((p U q) U r)`, `E(U(U(p, q), r))`},
		},
		"then &&, ||, -> to the right, and <->": {
			{`E (p && q U r)`, `E(&&(p, U(q, r)))`}, {`p || q && r`, `||(p, &&(q, r))`}, {`p && q || r`, `||(&&(p, q), r)`},
			{`p || q -> r`, `->(||(p, q), r)`}, {`p -> q -> r`, `->(p, ->(q, r))`}, {`p -> q <-> r -> p`, `<->(->(p, q), ->(r, p))`},
			{`p<->q->r`, `<->(p, ->(q, r))`},
		},
		"a quantifier takes a chain": {
			{`A G E p U q`, `A(G(E(U(p, q))))`}, {`E p U q R r`, `E(U(p, R(q, r)))`}, {`A G p U q`, `A(U(G(p), q))`},
			{`E p U q && r`, `&&(E(U(p, q)), r)`}, {`A ((E X p) U q)`, `A(U(E(X(p)), q))`}, {`E p U A q U r`, `E(U(p, A(U(q, r))))`},
		},
		"a quantifier at the start takes the rest, if an operator needs it": {
			{`E F p && G q`, `E(&&(F(p), G(q)))`}, {`E F p && q || G r`, `E(||(&&(F(p), q), G(r)))`}, {`E p && X q`, `E(&&(p, X(q)))`},
			{`r -> (A F p || G q)`, `->(r, A(||(F(p), G(q))))`}, {`!(E F p && G q) && r`, `&&(!(E(&&(F(p), G(q)))), r)`},
			{`E F p && (A G q || F r)`, `&&(E(F(p)), A(||(G(q), F(r))))`}, {`E F p && G q -> r`, `->(E(&&(F(p), G(q))), r)`},
			{`E F p && G q && (A G q || F r)`, `E(&&(F(p), G(q), A(||(G(q), F(r)))))`},
		},
		"and only then": {
			{`E F p && q`, `&&(E(F(p)), q)`}, {`E F p || A G q`, `||(E(F(p)), A(G(q)))`}, {`A G p -> E F q`, `->(A(G(p)), E(F(q)))`},
			{`A (E F p && G q)`, `A(&&(E(F(p)), G(q)))`}, {`A G (E F p || X q)`, `A(G(||(E(F(p)), X(q))))`},
		},
		"a bare name is a keyword, else a variable, else a place": {
			{`both`, `both`}, {`"both"`, `@both`}, {"`both`", `both`}, {`"final"`, `@final`}, {"`final`", `final`},
			{"E F `F` > 0", `E(F(F > 0))`}, {`A G "G"`, `A(G(@G))`}, {`"in review"`, `@in review`}, {"`net price` > 0", "`net price` > 0"},
		},
		"quotes beside == and != make a string": {
			{`s == "done"`, `s == "done"`}, {`"done" != s && "done"`, `&&("done" != s, @done)`}, {`s = "a \"b\" \\ \n"`, `s == "a \"b\" \\ \\n"`},
		},
		"actions": {{`E <"pay out"> p`, `E(<>pay out(p))`}, {`E <F> [7] p`, `E(<>F([]7(p)))`}, {`E F [a] p`, `E(F([]a(p)))`}},
		"bounds": {
			{`E F[<=3] p`, `E(F3(p))`}, {`A G [ <= 0 ] p`, `A(G0(p))`}, {`E p U[<=1] q R[<=2] r W[<=30] p`, `E(U1(p, R2(q, W30(r, p))))`},
			{`E F[<=2] [a] p`, `E(F2([]a(p)))`}, {`E p U [a] q`, `E(U(p, []a(q)))`}, {`E F[<=2147483647] p`, `E(F2147483647(p))`},
		},
		"Copilot's spellings": {
			{`E next p`, `E(X(p))`}, {`E eventually 3 p`, `E(F3(p))`}, {`A always 0 i > 2`, `A(G0(i > 2))`},
			{`E until 2 p q`, `E(U2(p, q))`}, {`E release 2 p q`, `E(R2(p, q))`}, {`E until 2 p <a> q`, `E(U2(p, <>a(q)))`},
			{`E until 1 (always 2 p) (next F q)`, `E(U1(G2(p), X(F(q))))`}, {`E until 1 until 2 p q r`, `E(U1(U2(p, q), r))`},
			{`E until 4 i < 3 j > 2`, `E(U4(i < 3, j > 2))`}, {`E until 2 p q && r`, `&&(E(U2(p, q)), r)`},
		},
	} {
		for _, c := range cases {
			f, asRead, err := property(c[0])
			if err != nil {
				t.Errorf("%s: %v", rule, err)
				continue
			}
			if shape(f) != c[1] {
				t.Errorf("%s: %s is read as %s, want %s", rule, c[0], shape(f), c[1])
			}
			if again, _, err := property(asRead); err != nil || shape(again) != c[1] {
				t.Errorf("%s: %s is shown as %s, which means something else (%v)", rule, c[0], asRead, err)
			}
		}
	}
}

func TestTheResultShowsTheGrouping(t *testing.T) {
	for text, want := range map[string]string{
		`A G E p U q`: `A G E (p U q)`, `E F p && G q`: `E (F p && G q)`, `p||q&&r`: `p || (q && r)`,
		`E until 2 p (next q)`: `E (p U[<=2] X q)`, `!i>1`: `!(i > 1)`,
	} {
		if _, asRead, err := property(text); err != nil || asRead != want {
			t.Errorf("%s is shown as %s, want %s (%v)", text, asRead, want, err)
		}
	}
}

// refused demands an input error with some words in it, and with carets under a part of the text.
func refused(t *testing.T, text string, err error, marked, message string) {
	t.Helper()
	fault, ok := errors.AsType[*source.Error](err)
	if !ok {
		t.Errorf("%.80s: %v, want a refusal", text, err)
		return
	}
	under := []rune(fault.Excerpt + " ")[strings.Index(fault.Marker, "^"):len(fault.Marker)]
	if !strings.Contains(fault.Message, message) || marked != "" && string(under) != marked {
		t.Errorf("%v\nwant %q, at %q", err, message, marked)
	}
}

func TestRefusedProperties(t *testing.T) {
	for _, c := range [][3]string{
		{`F p`, `F p`, `start it with E (on some run) or A (on every run), as in A F p`},
		{`p U q`, `p U q`, `as in A (p U q)`},
		{`<a> p`, `a`, `outside every E and A`},
		{`A G p -> F q`, `F q`, `did you mean A G (p -> F q)?`},
		{`E F p <-> G q`, `G q`, `did you mean E (F p <-> G q)?`},
		{`(E F p) && G q`, `G q`, `outside every E and A`},
		{`(E F p && G q) && G r`, `G r`, `outside every E and A`},
		{`r && E F p && G q`, `G q`, `outside every E and A`},
		{`!E F p && G q`, `G q`, `outside every E and A`},
		{`E F dnoe`, `dnoe`, `unknown state, place or variable "dnoe"; did you mean "done"?`},
		{`E F amout > 3`, `amout`, `unknown variable "amout"; did you mean "amount"?`},
		{`E F "p"`, `"p"`, `unknown state or place "p"`},
		{"E F `done`", "`done`", `unknown variable "done"`},
		{`E F a`, `a`, `write <a> true`},
		{`E <"pay  out"> p`, `"pay  out"`, `did you mean "pay out"?`},
		{`E F amount`, `amount`, `amount is a number, but a Boolean is needed`},
		{`E F shared`, `shared`, `the state or place of that name is written "shared"`},
		{`E F i' > i`, `i'`, `only a guard can speak of the next value`},
		{`p == (E F q)`, `F q`, `can't be compared`},
		{`E F F > 3`, `F`, "a variable of that name is written `F`"},
		{`A G`, `G`, `needs an operand`},
		{`AG p`, `p`, `operators stand apart, as in A G p`},
		{`AG(EF(final))`, `(`, `operators stand apart, as in A G p`},
		{`E F in review`, `review`, `needs double quotes`},
		{`E F (p and q)`, `and`, `write &&`},
		{`A G (p => q)`, `=>`, `write -> for implies, or >=`},
		{`A G (p <=> q)`, `<=>`, `write <->`},
		{`E F (p && q`, `(`, `never closed`},
		{`E F p)`, `)`, `expected an operator`},
		{`E F[<3] p`, `<`, `expected "<="`},
		{`E F[<=-1] p`, `-`, `a whole number of steps`},
		{`E F[<=1.5] p`, `1.5`, `a whole number of steps`},
		{`E F[<=2147483648] p`, `2147483648`, `up to 2147483647`},
		{`E X[<=1] p`, `<=`, `the name of an action`},
		{`A always p`, `p`, `a bound`},
		{`E until 2 p`, ``, `the text ends`},
		{`E p until q`, `until`, `expected an operator`},
		{`E Y p`, `p`, `expected an operator`},
		{``, ``, `the text ends`},
	} {
		_, _, err := property(c[0])
		refused(t, c[0], err, c[1], c[2])
	}
}

func streamFormula(text string) (*syntax.Formula, error) {
	body := &source.Text{Body: text}
	tree, err := syntax.Parse(body, syntax.Streams)
	if err != nil {
		return nil, err
	}
	return syntax.Resolve(body, tree, syntax.ScopeOf(vars))
}

func TestStreamFormulas(t *testing.T) {
	for text, want := range map[string]string{
		`p -> Y O[<=3] q`: `->(p, Y(O3(q)))`, `H p S[<=2] q U r`: `S2(H(p), U(q, r))`, `G p && F q`: `&&(G(p), F(q))`,
	} {
		if f, err := streamFormula(text); err != nil || shape(f) != want {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
	for text, marked := range map[string]string{`F <a> p`: `a`, `F final`: `final`, `G !deadlock`: `deadlock`, `F "Pay"`: `"Pay"`} {
		_, err := streamFormula(text)
		refused(t, text, err, marked, `concept:name == "a"`)
	}
}

// drawProperty returns a formula with every operand in brackets, and its shape.
func drawProperty(t *rapid.T, depth int) (text, want string) {
	if depth == 0 {
		atom := rapid.SampledFrom([][2]string{{"p", "p"}, {"i < j", "i < j"}, {`"G"`, "@G"}, {"final", "FINAL"}, {"-i > 1", "-i > 1"}}).Draw(t, "atom")
		return atom[0], atom[1]
	}
	operators := [][2]string{
		{"!", "!"}, {"E", "E"}, {"A", "A"}, {"X", "X"}, {"F", "F"}, {"G[<=2]", "G2"}, {"<a>", "<>a"}, {"[b]", "[]b"},
		{"U", "U"}, {"R[<=1]", "R1"}, {"W", "W"}, {"&&", "&&"}, {"||", "||"}, {"->", "->"}, {"<->", "<->"},
	}
	i := rapid.IntRange(0, len(operators)-1).Draw(t, "operator")
	left, leftShape := drawProperty(t, depth-1)
	if i < 8 {
		return operators[i][0] + " (" + left + ")", operators[i][1] + "(" + leftShape + ")"
	}
	right, rightShape := drawProperty(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
	return "(" + left + ") " + operators[i][0] + " (" + right + ")", operators[i][1] + "(" + leftShape + ", " + rightShape + ")"
}

func TestPropertiesAsShownMeanTheSame(t *testing.T) {
	seeded.Check(t, 3000, func(t *rapid.T) {
		text, want := drawProperty(t, rapid.IntRange(0, 5).Draw(t, "depth"))
		text, want = "A ("+text+")", "A("+want+")"
		for range 2 {
			f, asRead, err := property(text)
			if err != nil || shape(f) != want {
				t.Fatalf("%s: %v, want %s", text, err, want)
			}
			text = asRead
		}
	})
}

func FuzzProperty(f *testing.F) {
	for _, seed := range []string{
		`A G E F final`, `E F p && G q || (A X r && F "done")`, `A G (p -> <"pay out"> [a] i % 3 == 1 U[<=2] deadlock)`,
		"E until 2 (`net price` >= floor(x / 3)) !both <-> s != \"a\\\"\"", `A G p -> F q`, `E (E p) W release 1 p next q`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, asRead, err := property(text)
		if err != nil {
			refused(t, text, err, "", "")
			return
		}
		if len(text) > source.MaxDepth/4 {
			return // the brackets that show the grouping might nest too deep
		}
		if again, _, err := property(asRead); err != nil || shape(again) != shape(read) {
			t.Fatalf("%q is shown as %q, which means something else (%v)", text, asRead, err)
		}
	})
}

func FuzzStreamFormula(f *testing.F) {
	f.Add(`G (p -> O[<=3] (s == "a" S !q)) && Y H i > -j`)
	f.Fuzz(func(t *testing.T, text string) {
		read, err := streamFormula(text)
		if err != nil {
			refused(t, text, err, "", "")
			return
		}
		tree, _ := syntax.Parse(&source.Text{Body: text}, syntax.Streams)
		if again, err := streamFormula(tree.String()); len(text) < source.MaxDepth/4 && (err != nil || shape(again) != shape(read)) {
			t.Fatalf("%q is shown as %q, which means something else (%v)", text, tree, err)
		}
	})
}
