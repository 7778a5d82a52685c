package syntax_test

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/seeded"
)

func guard(text string) (*expr.Formula, []*expr.Var, error) {
	return syntax.ParseGuard(&source.Text{Body: text}, syntax.ScopeOf(vars))
}

// point has i = -7, j = 2, x = 5/2, p and s = "a"; each primed number is one more. All else is zero.
func point(v *expr.Var) expr.Value {
	x := map[string]expr.Value{
		"i": {Num: expr.Int(-7)}, "j": {Num: expr.Int(2)}, "x": {Num: expr.Ratio(5, 2)}, "p": {Bool: true}, "s": {Str: "a"},
	}[v.Name]
	if v.Primed && v.Type.Numeric() {
		x.Num = x.Num.Add(expr.One)
	}
	return x
}

func TestGuardsThatHoldAtAPoint(t *testing.T) {
	for _, text := range []string{
		``, " \n\t", `True && !false`, `j = 2`, `j' == j + 1`, `i<-6`, `F == 0`, "`net price`' == 1",
		`1 + 2 * 3 == 7`, `10 - 3 - 2 == 5`, `12 / 2 / 3 == 2`, `12 / 2 * 3 == 18`, `- - j == +2`, `j * (3 - 1) == 4`,
		`7 / 2 == 3.5`, `i / 2 == -3.5`, `0.1 + 0.2 == 0.3`, `1 / 3 * 3 == 1`, `.5 == 5e-1`, `1.0E7 == 10000000`, `010 == 10`,
		`9223372036854775807 + j > 9223372036854775808`, `1e999 > 1e998`,
		`i % 3 == 2`, `-j % 3 == 1`, `-(j % 3) == -2`, `2 * i % 5 == 1`, `1 + i % 2 == 2`, `i % 5 % 2 == 1`, `floor(x) % 2.0 == 0`,
		`floor(x) == 2`, `floor(-x) == -3`, `floor(i / 2) == -4`, `j < x && x < j'`,
		`p`, `!q`, `p != q`, `p == !q`, `p == true`, `(j > 0) == p`, `p || q && r`, `!(p || q -> r)`, `q -> r -> q`, `q <-> r`,
		`s == "a"`, `"A" != s`, `s != t`, `t == ""`, "j\u00a0>\r\n1",
	} {
		f, _, err := guard(text)
		if err != nil || !f.Eval(point) {
			t.Errorf("%s is read as %v (%v)", text, f, err)
		}
	}
}

func TestAGuardWritesWhatItPrimes(t *testing.T) {
	for text, want := range map[string]string{`i > 0`: `[]`, `x' > i' && x' < j`: `[i x]`, `i' - i' == 0`: `[i]`, `true || p' || s' == t`: `[p s]`} {
		if _, writes, err := guard(text); err != nil || fmt.Sprint(writes) != want {
			t.Errorf("%s writes %v, want %s (%v)", text, writes, want, err)
		}
	}
}

func TestRefusedGuards(t *testing.T) {
	for _, c := range [][3]string{
		{`amout' <= 5000`, `amout`, `unknown variable "amout"; did you mean "amount"?`},
		{`i * j > 0`, `i * j`, `non-linear`},
		{`1 / x > 0`, `1 / x`, `non-linear`},
		{`i % j == 0`, `i % j`, `non-linear`},
		{`i ^ 2 > 0`, `^`, `powers are non-linear`},
		{`i / (2 - 2) > 0`, ``, `division by zero`},
		{`i % 0 == 0`, `0`, `a whole number above 0`},
		{`i % -2 == 0`, `-2`, `a whole number above 0`},
		{`i % 1.5 == 0`, `1.5`, `a whole number above 0`},
		{`x % 2 == 0`, `x`, `needs an integer on its left`},
		{`i / 2 % 2 == 0`, `i / 2`, `needs an integer on its left`},
		{`s < "b"`, `s < "b"`, `can't order a string`},
		{`p >= q`, `p >= q`, `can't order a bool`},
		{`s == 3`, `3`, `a number, but a string is needed`},
		{`p == 1`, `1`, `a number, but a Boolean is needed`},
		{`i + p > 0`, `p`, `a Boolean, but a number is needed`},
		{`i`, `i`, `a Boolean is needed`},
		{`x > "2024-01-31"`, `"2024-01-31"`, `milliseconds`},
		{`0 < i < 5`, `<`, `don't chain`},
		{`sin(i) > 0`, `sin`, `there are floor, abs, min and max`},
		{`s != null`, `null`, `null is not supported`},
		{`s == 'a'`, `'`, `a string takes double quotes`},
		{`s == "a`, `"a`, `the closing " is missing`},
		{`s == “a”`, `“`, `straight quotes`},
		{`i'' > 0`, `'`, `a prime follows its variable`},
		{`x > 1,5`, `,`, `a decimal takes a point`},
		{`x > 1.2.3`, `1.2.3`, `not a number`},
		{`2i > 0`, `i`, `expected an operator`},
		{`p & q`, `&`, `write &&`},
		{`i <> 0`, `<>`, `write !=`},
		{`i =< 0`, `=<`, `write <=`},
		{`i >`, ``, `the text ends`},
	} {
		_, _, err := guard(c[0])
		refused(t, c[0], err, c[1], c[2])
	}
}

func TestAnErrorNamesItsLine(t *testing.T) {
	text := &source.Text{File: "m.pnml", Line: 40, Subject: `transition "Approve"`, Label: "guard", Body: "i > 0 &&\r\namout' <= 5000"}
	const want = "m.pnml:41: transition \"Approve\": unknown variable \"amout\"; did you mean \"amount\"?\n    guard: amout' <= 5000\n           ^^^^^"
	if _, _, err := syntax.ParseGuard(text, syntax.ScopeOf(vars)); err == nil || err.Error() != want {
		t.Error(err)
	}
}

func TestLimits(t *testing.T) {
	const deep = source.MaxDepth
	for _, text := range []string{
		strings.Repeat("(", deep) + "p" + strings.Repeat(")", deep), strings.Repeat("!", deep) + "p",
		strings.Repeat("p && ", 10*deep) + "p", strings.Repeat("i + ", 10*deep) + "i < 0", strings.Repeat("9", source.MaxDigits) + " > i",
	} {
		if f, _, err := guard(text); err != nil || !f.Eval(point) {
			t.Errorf("%.40s: %v", text, err)
		}
	}
	var harmonic strings.Builder
	for n := range 100_000 {
		fmt.Fprintf(&harmonic, "1/%d + ", n+1)
	}
	for text, limit := range map[string]string{
		strings.Repeat("(", deep+1) + "p" + strings.Repeat(")", deep+1): "10,000",
		strings.Repeat("-", deep+1) + "i > 0":                           "10,000",
		strings.Repeat("p -> ", deep+1) + "p":                           "10,000",
		strings.Repeat("p <-> ", deep+1) + "p":                          "10,000",
		strings.Repeat("1 * ", deep+1) + "i > 0":                        "10,000",
		strings.Repeat("9", source.MaxDigits+1) + " > i":                "1,000 digits",
		"i > 1e999999999999999999999":                                   "1,000 digits",
		"i > 1e-1000":                                                   "1,000 digits",
		strings.Repeat("1e999 * ", 100) + "i > 0":                       "1,000 digits",
		harmonic.String() + "i > 0":                                     "1,000 digits",
	} {
		_, _, err := guard(text)
		refused(t, text, err, "", limit)
	}
}

// drawTerm returns a term with no more brackets than the grammar needs, and its value at point by math/big.
// Its level is 0 for a sum, 1 for a product and 2 for an operand.
func drawTerm(t *rapid.T, depth, level int) (string, *big.Rat) {
	form := rapid.IntRange(0, min(3*depth, 7)).Draw(t, "form")
	if form == 0 {
		leaf := rapid.SampledFrom([][2]string{{"i", "-7"}, {"j'", "3"}, {"x", "5/2"}, {"4", "4"}, {"0.25", "1/4"}, {"1e19", "1e19"}}).Draw(t, "leaf")
		value, _ := new(big.Rat).SetString(leaf[1])
		return leaf[0], value
	}
	floor := func(r *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(r.Num(), r.Denom())) }
	own := [...]int{0, 0, 0, 1, 1, 1, 2, 2}[form]
	text, value := drawTerm(t, depth-1, own)
	k := big.NewRat(rapid.Int64Range(1, 6).Draw(t, "k"), 1)
	switch form {
	case 1, 2:
		right, other := drawTerm(t, depth-1, 1)
		text += []string{" + ", " - "}[form-1] + right
		if form == 2 {
			other.Neg(other)
		}
		value.Add(value, other)
	case 3:
		text, value = text+" * "+k.RatString(), value.Mul(value, k)
	case 4:
		text, value = text+" / "+k.RatString(), value.Quo(value, k)
	case 5:
		value = floor(value)
		quotient := floor(new(big.Rat).Quo(value, k))
		text, value = "floor("+text+") % "+k.RatString(), value.Sub(value, quotient.Mul(quotient, k))
	case 6:
		text, value = "-"+text, value.Neg(value)
	case 7:
		text, value = "floor("+text+")", floor(value)
	}
	if own < level {
		text = "(" + text + ")"
	}
	return text, value
}

func TestTermsAgainstBigArithmetic(t *testing.T) {
	seeded.Check(t, 3000, func(t *rapid.T) {
		text, value := drawTerm(t, 6, 0)
		text += " == " + value.RatString()
		if f, _, err := guard(text); err != nil || !f.Eval(point) {
			t.Fatalf("%s is read as %v (%v)", text, f, err)
		}
	})
}

func FuzzGuard(f *testing.F) {
	for _, seed := range []string{
		`amount' > 0 && (x <= 1.5e3 || !p) -> s' != "a\"b"`, "-(2 * i + j) % 4 == floor(`net price` / 3 - 0.5) <-> q == (t = s)", `(i % 6 * 2) % 4 > -(j % 2)`,
		`i % 2 % 8 % 2 > 0`, `(i % 2 + (i % 2 + j) % 8) % 4 > 0`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read, writes, err := guard(text)
		if err != nil {
			refused(t, text, err, "", "")
			return
		}
		for _, v := range read.Vars() {
			if v.Primed && !slices.Contains(writes, v.Now()) {
				t.Fatalf("%q primes %s, and writes %v", text, v, writes)
			}
		}
		if len(read.String()) > source.MaxDigits {
			return // a product of numbers may be past the limit for one
		}
		again, _, err := guard(read.String())
		if err != nil || again.Eval(point) != read.Eval(point) || again.SMTLIB() != read.SMTLIB() {
			t.Fatalf("%q prints as %q, which is read as %v (%v)", text, read, again, err)
		}
	})
}
