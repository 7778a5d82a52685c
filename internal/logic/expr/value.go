// Package expr is linear arithmetic over integers, rationals, Booleans and strings:
// exact numbers, variables, terms and formulas, and how they print and evaluate.
package expr

import (
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/ada/ada/internal/source"
)

// Type is the type of a variable or value.
type Type uint8

// The types.
const (
	IntType Type = iota
	RatType
	BoolType
	StringType
)

func (t Type) String() string { return [...]string{"int", "rat", "bool", "string"}[t] }

// Numeric reports whether t is int or rat.
func (t Type) Numeric() bool { return t <= RatType }

// Var is a variable. Two variables are the same only if they are the same pointer.
type Var struct {
	Name     string
	Type     Type
	Min, Max *Num     // inclusive; nil if there is none
	Domain   []string // the values of a string; nil if it may be any
	Date     bool     // an integer that counts milliseconds since 1970
	Implicit bool     // no file declares it: a guard that was mined from a log names it
	Index    int      // its place in Values; its twin shares it
	Primed   bool     // it stands for the value after a step
	twin     *Var
	serial   int64
}

var serials atomic.Int64

// NewVar returns a variable that comes after all earlier ones, and makes its primed twin.
func NewVar(name string, t Type, index int) *Var {
	v := &Var{Name: name, Type: t, Index: index, serial: serials.Add(2)}
	v.twin = &Var{Name: name, Type: t, Index: index, serial: v.serial + 1, Primed: true, twin: v}
	return v
}

// Copy returns another variable like v, which must not be primed.
func (v *Var) Copy() *Var {
	w := NewVar(v.Name, v.Type, v.Index)
	twin, serial := w.twin, w.serial
	*w = *v
	w.twin, w.serial = twin, serial
	return w
}

// Next returns v', or v if it is primed.
func (v *Var) Next() *Var {
	if v.Primed {
		return v
	}
	return v.twin
}

// Now returns v without its prime. Only that variable has Min, Max, Domain, Date and Implicit.
func (v *Var) Now() *Var {
	if v.Primed {
		return v.twin
	}
	return v
}

// Serial orders variables by creation, with v' right after v.
func (v *Var) Serial() int64 { return v.serial }

// Bounded reports whether v has bounds. The Domain of a string counts as such.
func (v *Var) Bounded() bool {
	v = v.Now()
	return v.Min != nil || v.Max != nil || v.Domain != nil
}

// Admits reports whether x lies within v's bounds.
func (v *Var) Admits(x Value) bool {
	v = v.Now()
	if v.Domain != nil {
		return slices.Contains(v.Domain, x.Str)
	}
	return (v.Min == nil || v.Min.Cmp(x.Num) <= 0) && (v.Max == nil || x.Num.Cmp(*v.Max) <= 0)
}

// Bounds returns the formula which says that v, primed or not, lies within its bounds.
func (v *Var) Bounds() *Formula {
	var limits []*Formula
	if domain := v.Now().Domain; domain != nil {
		for _, value := range domain {
			limits = append(limits, Is(v, Value{Str: value}))
		}
		return Or(limits...)
	}
	if least := v.Now().Min; least != nil {
		limits = append(limits, Compare(Variable(v), GreaterEq, Constant(*least)))
	}
	if most := v.Now().Max; most != nil {
		limits = append(limits, Compare(Variable(v), LessEq, Constant(*most)))
	}
	return And(limits...)
}

// Value is a value of some variable, whose type says which field counts. The others are zero.
// The zero Value is 0, false and "".
type Value struct {
	Num  Num
	Str  string
	Bool bool
}

// Equal reports whether two values of one type are the same.
func (x Value) Equal(y Value) bool { return x.Num.Equal(y.Num) && x.Str == y.Str && x.Bool == y.Bool }

// Format spells x as ParseValue reads it. A string has no quotes.
func (x Value) Format(t Type) string {
	switch t {
	case BoolType:
		return strconv.FormatBool(x.Bool)
	case StringType:
		return x.Str
	default:
		return x.Num.String()
	}
}

// Values has a value for each variable of a model, by Index.
type Values []Value

// Env gives variables their values.
type Env func(*Var) Value

// Env reads a variable and its twin alike.
func (vs Values) Env() Env { return func(v *Var) Value { return vs[v.Index] } }

// Step reads primed variables from after and the others from before.
func Step(before, after Values) Env {
	return func(v *Var) Value {
		if v.Primed {
			return after[v.Index]
		}
		return before[v.Index]
	}
}

// ParseValue reads a value of type t. An int may be spelt 5.0, and true and false may be in any letter case.
func ParseValue(t Type, text string) (Value, error) {
	if t == StringType {
		return Value{Str: text}, nil
	}
	text = strings.TrimSpace(text)
	if t == BoolType {
		if !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
			return Value{}, fmt.Errorf("%.40q is not true or false", text)
		}
		return Value{Bool: strings.EqualFold(text, "true")}, nil
	}
	n, err := ParseNum(text)
	if err == nil && t == IntType && !n.IsInt() {
		err = fmt.Errorf("%.40s is a fraction, not an integer", text)
	}
	return Value{Num: n}, err
}

// ErrLongNumber refuses a number past the limit on digits.
var ErrLongNumber = errors.New("a number is longer than the limit of 1,000 digits, its exponent included")

// ParseNum reads 7, -19.95, 1.0E7 or 3/2 exactly.
func ParseNum(text string) (Num, error) {
	if n, ok := parseShort(text); ok {
		return n, nil
	}
	top, bottom, isFraction := strings.Cut(text, "/")
	n, err := parseDecimal(top)
	if err == nil && isFraction {
		var d Num
		d, err = parseDecimal(bottom)
		if err == nil && d.Sign() == 0 {
			return Num{}, fmt.Errorf("%.40q divides by zero", text)
		} else if err == nil {
			n = n.Div(d)
		}
	}
	if errors.Is(err, strconv.ErrSyntax) {
		return Num{}, fmt.Errorf("%.40q is not a number", text)
	}
	return n, err
}

// parseShort reads a plain decimal of up to 18 digits with no allocation, as logs need.
func parseShort(text string) (Num, bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if digits == "" || digits == "." || len(digits) > 20 {
		return Num{}, false
	}
	n, d, point := int64(0), int64(1), false
	for _, c := range []byte(digits) {
		switch {
		case c == '.' && !point:
			point = true
		case c < '0' || c > '9' || n >= 1e17 || d >= 1e18:
			return Num{}, false
		case point:
			n, d = n*10+int64(c-'0'), d*10
		default:
			n = n*10 + int64(c-'0')
		}
	}
	twos := bits.TrailingZeros64(uint64(n | d)) // a power of ten has no other factors than these two
	for n, d = n>>twos, d>>twos; d%5 == 0 && n%5 == 0; {
		n, d = n/5, d/5
	}
	if negative {
		n = -n
	}
	return Num{n: n, dm1: d - 1}, true
}

func parseDecimal(text string) (Num, error) {
	if strings.Trim(text, "0123456789+-.eE") != "" {
		return Num{}, strconv.ErrSyntax
	}
	mantissa, exponent, hasExponent := strings.Cut(strings.ToLower(text), "e")
	length := int64(len(strings.TrimLeft(mantissa, "+-")) - strings.Count(mantissa, "."))
	if hasExponent {
		e, err := strconv.ParseInt(exponent, 10, 32)
		if errors.Is(err, strconv.ErrSyntax) {
			return Num{}, strconv.ErrSyntax
		}
		length += abs(e)
	}
	if length > source.MaxDigits {
		return Num{}, ErrLongNumber
	}
	r, ok := new(big.Rat).SetString(text)
	if !ok {
		return Num{}, strconv.ErrSyntax
	}
	return FromRat(r), nil
}
