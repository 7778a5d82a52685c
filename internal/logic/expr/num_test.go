package expr_test

import (
	"errors"
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/testing/seeded"
)

// rationals favours the edges at which a Num leaves its two int64s.
var rationals = rapid.Custom(func(t *rapid.T) *big.Rat {
	whole := func() *big.Int {
		edge := rapid.SampledFrom([]int64{0, 1 << 31, 3037000500, 1 << 62, math.MaxInt64, math.MinInt64}).Draw(t, "edge")
		n := new(big.Int).Add(big.NewInt(edge), big.NewInt(rapid.Int64Range(-6, 6).Draw(t, "offset")))
		return n.Mul(n, big.NewInt(rapid.SampledFrom([]int64{1, -1, 1, 10}).Draw(t, "factor")))
	}
	top, bottom := whole(), whole()
	if bottom.Sign() == 0 || rapid.Bool().Draw(t, "whole") {
		bottom.SetInt64(1)
	}
	return new(big.Rat).SetFrac(top, bottom)
})

func TestNumAgainstBigRat(t *testing.T) {
	seeded.Check(t, 10_000, func(t *rapid.T) {
		x, y := rationals.Draw(t, "x"), rationals.Draw(t, "y")
		a, b := expr.FromRat(x), expr.FromRat(y)
		// A number must have one form however it was reached, or tables would hold it twice.
		same := func(what string, got expr.Num, want *big.Rat) {
			w := expr.FromRat(want)
			if got.Rat().Cmp(want) != 0 || !got.Equal(w) || got.Hash() != w.Hash() || got.IsInt() != want.IsInt() || got.Sign() != want.Sign() {
				t.Fatalf("%s is %v, want %v", what, got, want)
			}
		}
		floor := func(r *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(r.Num(), r.Denom())) }
		same("the sum", a.Add(b), new(big.Rat).Add(x, y))
		same("the difference", a.Sub(b), new(big.Rat).Sub(x, y))
		same("the product", a.Mul(b), new(big.Rat).Mul(x, y))
		same("the absolute value", a.Abs(), new(big.Rat).Abs(x))
		same("the floor", a.Floor(), floor(x))
		same("the ceiling", a.Ceil().Neg(), floor(new(big.Rat).Neg(x)))
		same("the denominator", a.Denominator(), new(big.Rat).SetInt(x.Denom()))
		if y.Sign() != 0 {
			same("the quotient", a.Div(b), new(big.Rat).Quo(x, y))
		}
		if x.IsInt() && y.IsInt() && y.Sign() > 0 {
			same("the remainder", a.Mod(b), new(big.Rat).SetInt(new(big.Int).Mod(x.Num(), y.Num())))
			same("the common divisor", a.GCD(b), new(big.Rat).SetInt(new(big.Int).GCD(nil, nil, x.Num(), y.Num())))
		}
		if a.Cmp(b) != x.Cmp(y) || a.Equal(b) != (x.Cmp(y) == 0) {
			t.Fatalf("they compare as %d", a.Cmp(b))
		}
		read, err := expr.ParseNum(a.String())
		if err != nil {
			t.Fatal(err)
		}
		same("its text", read, x)
		unpacked, rest := expr.Unpack(string(expr.Value{Num: a}.Pack(nil, expr.RatType))+"rest", expr.RatType)
		same("its bytes", unpacked.Num, x)
		if rest != "rest" {
			t.Fatalf("unpacking leaves %q", rest)
		}
	})
}

func TestSpellingsOfNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"7": "7", "+7": "7", "-0": "0", "007": "7", "5.": "5", "-.5": "-0.5", "19.950": "19.95", "1.0E7": "10000000", "25e-2": "0.25",
		"6/4": "1.5", "-2/6": "-1/3", "1.5/0.5": "3", "0000000000000000000010": "10", "-9223372036854775808": "-9223372036854775808",
		"1e-21": "1/1000000000000000000000",
	} {
		if n, err := expr.ParseNum(text); err != nil || n.String() != want {
			t.Errorf("%s is read as %v, want %s (%v)", text, n, want, err)
		}
	}
	for _, text := range []string{"", "-", ".", "1,5", "1 000", "1_000", "0x10", "1p3", "1e", "e5", "1e1.5", "--1", "1/", "1/0", "1/2/3", "NaN", "Inf", "١"} {
		if n, err := expr.ParseNum(text); err == nil || errors.Is(err, expr.ErrLongNumber) {
			t.Errorf("%q is read as %v (%v)", text, n, err)
		}
	}
	for _, text := range []string{"1e1000", "1e-999999999", "1e99999999999999999999", "1/1e1000", "0." + strings.Repeat("1", 1000)} {
		if _, err := expr.ParseNum(text); !errors.Is(err, expr.ErrLongNumber) {
			t.Errorf("%.30s: %v", text, err)
		}
	}
}

func TestValuesOfEachType(t *testing.T) {
	for _, c := range []struct {
		of         expr.Type
		text, want string
	}{
		{expr.IntType, " 5.0 ", "5"}, {expr.IntType, "5.5", ""}, {expr.RatType, "1/4", "0.25"},
		{expr.BoolType, "TRUE", "true"}, {expr.BoolType, "False ", "false"}, {expr.BoolType, "1", ""}, {expr.StringType, " 5.0\x00", " 5.0\x00"},
	} {
		x, err := expr.ParseValue(c.of, c.text)
		if (err != nil) != (c.want == "") || err == nil && x.Format(c.of) != c.want {
			t.Errorf("the %s %q is read as %q (%v)", c.of, c.text, x.Format(c.of), err)
		}
		if unpacked, rest := expr.Unpack(string(x.Pack(nil, c.of)), c.of); !unpacked.Equal(x) || rest != "" {
			t.Errorf("%v is unpacked as %v and %q", x, unpacked, rest)
		}
	}
}

func FuzzNum(f *testing.F) {
	for _, seed := range []string{"7", "-19.95", "1.0E7", "3/2", "999999999999999999", "-.1e-3/+4."} {
		f.Add(seed)
	}
	const decimal = `[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`
	number := regexp.MustCompile(`^` + decimal + `(/` + decimal + `)?$`)
	f.Fuzz(func(t *testing.T, text string) {
		n, err := expr.ParseNum(text)
		if errors.Is(err, expr.ErrLongNumber) || err != nil && strings.Contains(err.Error(), "divides by zero") {
			return
		}
		if number.MatchString(text) != (err == nil) {
			t.Fatalf("%q is read as %v (%v)", text, n, err)
		}
		if err == nil {
			top, bottom, _ := strings.Cut(text+"/1/", "/")
			bottom, _, _ = strings.Cut(bottom, "/")
			want, _ := new(big.Rat).SetString(top)
			divisor, _ := new(big.Rat).SetString(bottom)
			if n.Rat().Cmp(want.Quo(want, divisor)) != 0 {
				t.Fatalf("%q is read as %v", text, n)
			}
		}
	})
}
