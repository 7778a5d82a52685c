package expr

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/testing/seeded"
)

// Parsing, addition and comparison agree with math/big around the edge of an int64, and leave lowest terms.
func TestNumAgainstBig(t *testing.T) {
	texts := rapid.OneOf(
		rapid.StringMatching(`-?[0-9]{1,3}\.[0-9]{13,20}`), rapid.StringMatching(`-?[0-9]{1,21}(/[1-9][0-9]{0,19})?`),
		rapid.StringMatching(`-?[0-9]\.[025]{1,4}(e30)?`), rapid.StringMatching(`-?922337203685477580[0-9]`), rapid.StringMatching(`-?[0-9]/(6|10|15)`),
	).Filter(func(text string) bool {
		_, ok := new(big.Rat).SetString(text)
		return ok && text[0] != '0' && text[:min(2, len(text))] != "-0"
	})
	seeded.Check(t, 3000, func(t *rapid.T) {
		draw := func() (Num, *big.Rat) {
			text := rapid.OneOf(texts, rapid.StringMatching(`-?0\.[0-9]{1,19}`)).Draw(t, "number")
			n, err := ParseNum(text)
			r, _ := new(big.Rat).SetString(text)
			if err != nil || !n.Equal(FromRat(r)) {
				t.Fatalf("%s reads as %#v, %v", text, n, err)
			}
			return n, r
		}
		a, x := draw()
		b, y := draw()
		if sum := a.Add(b); !sum.Equal(FromRat(new(big.Rat).Add(x, y))) || a.Cmp(b) != x.Cmp(y) || sum.Sub(b).Cmp(a) != 0 {
			t.Fatalf("%s and %s: the sum is %#v, and Cmp says %d", a, b, sum, a.Cmp(b))
		}
	})
}
