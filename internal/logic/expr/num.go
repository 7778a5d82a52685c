package expr

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// Num is an exact rational. It lives in two int64s until it overflows them. The zero Num is 0.
// Compare with Cmp or Equal, not ==.
type Num struct {
	n    int64    // never math.MinInt64
	dm1  int64    // the denominator minus 1, in lowest terms
	wide *big.Rat // set only if the number doesn't fit; never changed
}

// One is the number 1.
var One = Num{n: 1}

// Int returns n as a Num.
func Int(n int64) Num {
	if n == math.MinInt64 {
		return Num{wide: new(big.Rat).SetInt64(n)}
	}
	return Num{n: n}
}

// Ratio returns n/d. d must not be 0.
func Ratio(n, d int64) Num { return Int(n).Div(Int(d)) }

// FromRat returns r as a Num, and keeps r.
func FromRat(r *big.Rat) Num {
	if r.Num().IsInt64() && r.Denom().IsInt64() && r.Num().Int64() != math.MinInt64 {
		return Num{n: r.Num().Int64(), dm1: r.Denom().Int64() - 1}
	}
	return Num{wide: r}
}

// Rat returns a as a big.Rat, which the caller must not change.
func (a Num) Rat() *big.Rat {
	if a.wide != nil {
		return a.wide
	}
	return big.NewRat(a.n, a.dm1+1)
}

func abs(n int64) int64 { return max(n, -n) }

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func reduced(n, d int64) Num {
	if d == 1 {
		return Num{n: n}
	}
	g := gcd(abs(n), d)
	return Num{n: n / g, dm1: d/g - 1}
}

func times(a, b int64) (product int64, fits bool) {
	high, low := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	return a * b, high == 0 && low <= math.MaxInt64
}

func plus(a, b int64) (sum int64, fits bool) {
	sum = a + b
	return sum, (sum > a) == (b > 0) && sum != math.MinInt64
}

// Add returns a+b.
func (a Num) Add(b Num) Num {
	if a == (Num{}) {
		return b
	}
	if a.wide == nil && b.wide == nil {
		if a.dm1 == b.dm1 {
			if n, fits := plus(a.n, b.n); fits {
				return reduced(n, a.dm1+1)
			}
		}
		// Only what the denominators share can cancel (Knuth, TAOCP 4.5.1).
		shared := gcd(a.dm1+1, b.dm1+1)
		x, ok1 := times(a.n, (b.dm1+1)/shared)
		y, ok2 := times(b.n, (a.dm1+1)/shared)
		d, ok3 := times((a.dm1+1)/shared, b.dm1+1)
		if n, fits := plus(x, y); fits && ok1 && ok2 && ok3 {
			g := gcd(abs(n), shared)
			return Num{n: n / g, dm1: d/g - 1}
		}
	}
	return FromRat(new(big.Rat).Add(a.Rat(), b.Rat()))
}

// Sub returns a-b.
func (a Num) Sub(b Num) Num { return a.Add(b.Neg()) }

// Neg returns -a.
func (a Num) Neg() Num {
	if a.wide != nil {
		return Num{wide: new(big.Rat).Neg(a.wide)}
	}
	return Num{n: -a.n, dm1: a.dm1}
}

// Abs returns a without its sign.
func (a Num) Abs() Num {
	if a.Sign() < 0 {
		return a.Neg()
	}
	return a
}

// Mul returns a*b.
func (a Num) Mul(b Num) Num {
	if a.wide == nil && b.wide == nil {
		n, ok1 := times(a.n, b.n)
		d, ok2 := times(a.dm1+1, b.dm1+1)
		if ok1 && ok2 {
			return reduced(n, d)
		}
	}
	return FromRat(new(big.Rat).Mul(a.Rat(), b.Rat()))
}

// Div returns a/b. b must not be 0.
func (a Num) Div(b Num) Num {
	if b.wide != nil || b.n == 0 {
		return FromRat(new(big.Rat).Quo(a.Rat(), b.Rat()))
	}
	return a.Mul(Num{n: int64(b.Sign()) * (b.dm1 + 1), dm1: abs(b.n) - 1})
}

// Floor returns the largest integer that is not above a.
func (a Num) Floor() Num {
	if a.wide != nil {
		return FromRat(new(big.Rat).SetInt(new(big.Int).Div(a.wide.Num(), a.wide.Denom())))
	}
	q := a.n / (a.dm1 + 1)
	if a.dm1 != 0 && a.n < 0 {
		q--
	}
	return Num{n: q}
}

// Ceil returns the smallest integer that is not below a.
func (a Num) Ceil() Num { return a.Neg().Floor().Neg() }

// Mod returns the remainder of a by a positive k: at least 0 and below k.
func (a Num) Mod(k Num) Num { return a.Sub(a.Div(k).Floor().Mul(k)) }

// GCD returns the largest number of which a and b are both whole multiples.
func (a Num) GCD(b Num) Num {
	a, b = a.Abs(), b.Abs()
	for b.Sign() != 0 {
		a, b = b, a.Mod(b)
	}
	return a
}

// Denominator returns that of a in lowest terms.
func (a Num) Denominator() Num {
	if a.wide != nil {
		return FromRat(new(big.Rat).SetInt(a.wide.Denom()))
	}
	return Num{n: a.dm1 + 1}
}

// Sign returns -1, 0 or 1.
func (a Num) Sign() int {
	if a.wide != nil {
		return a.wide.Sign()
	}
	return cmp.Compare(a.n, 0)
}

// Cmp returns the sign of a-b.
func (a Num) Cmp(b Num) int {
	if a.wide == nil && b.wide == nil {
		if a.dm1 == b.dm1 {
			return cmp.Compare(a.n, b.n)
		}
		if signs := cmp.Compare(a.Sign(), b.Sign()); signs != 0 {
			return signs
		}
		xHigh, xLow := bits.Mul64(uint64(abs(a.n)), uint64(b.dm1+1))
		yHigh, yLow := bits.Mul64(uint64(abs(b.n)), uint64(a.dm1+1))
		return a.Sign() * cmp.Or(cmp.Compare(xHigh, yHigh), cmp.Compare(xLow, yLow))
	}
	switch { // as against the bounds of a Java double, which nets give their variables
	case a.wide == nil && b.huge():
		return -b.Sign()
	case b.wide == nil && a.huge():
		return a.Sign()
	}
	return a.Rat().Cmp(b.Rat())
}

// huge reports whether a lies well beyond every int64.
func (a Num) huge() bool { return a.wide != nil && a.wide.IsInt() && a.wide.Num().BitLen() > 64 }

// Equal reports whether a and b are the same number.
func (a Num) Equal(b Num) bool { return a == b || a.wide != nil && b.wide != nil && a.Cmp(b) == 0 }

// IsInt reports whether a is a whole number.
func (a Num) IsInt() bool {
	if a.wide != nil {
		return a.wide.IsInt()
	}
	return a.dm1 == 0
}

// Int64 returns a, if it is a whole number that fits.
func (a Num) Int64() (n int64, ok bool) { return a.n, a.wide == nil && a.dm1 == 0 }

// Bits is the length in binary of the longer of a's numerator and denominator.
func (a Num) Bits() int {
	if a.wide != nil {
		return max(a.wide.Num().BitLen(), a.wide.Denom().BitLen())
	}
	return bits.Len64(uint64(max(abs(a.n), a.dm1+1)))
}

// Hash is the same for equal numbers.
func (a Num) Hash() uint64 {
	if a.wide != nil {
		return uint64(a.wide.Num().Bits()[0])*31 + uint64(a.wide.Denom().Bits()[0]) + uint64(a.Bits())<<40
	}
	return uint64(a.n)*0x9e3779b97f4a7c15 + uint64(a.dm1)
}

// String spells a as an integer, else as a decimal of up to 20 places, else as a fraction.
func (a Num) String() string {
	if n, ok := a.Int64(); ok {
		return strconv.FormatInt(n, 10)
	}
	r := a.Rat()
	if places, exact := r.FloatPrec(); exact && places <= 20 {
		return r.FloatString(places)
	}
	return r.RatString()
}
