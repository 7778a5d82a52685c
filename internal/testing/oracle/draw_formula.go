package oracle

import (
	"slices"
	"strconv"

	"github.com/ada/ada/internal/logic/expr"
	"pgregory.net/rapid"
)

// literals are the strings that drawn formulas name.
var literals = []string{"", "a"}

func other(i int) string { return "other" + strconv.Itoa(i) }

// Variables returns a variable of each given type, with no bounds, named by its type and its place.
func Variables(types ...expr.Type) []*expr.Var {
	vars := make([]*expr.Var, len(types))
	for i, t := range types {
		vars[i] = expr.NewVar(t.String()[:1]+strconv.Itoa(i), t, i)
	}
	return vars
}

// Formulas draws from the whole language over vars: sums of integers and rationals, floor, %, strings and Booleans.
// A formula has up to 2^depth atoms.
func Formulas(vars []*expr.Var, depth int) *rapid.Generator[*expr.Formula] {
	return generator(func(d dice) *expr.Formula { return language{d, vars, false}.formula(depth) })
}

// Points draws a small value for each of vars, which are at their Index.
func Points(vars []*expr.Var) *rapid.Generator[expr.Values] {
	return generator(func(d dice) expr.Values {
		values := make(expr.Values, len(vars))
		for i, v := range vars {
			switch v.Type {
			case expr.BoolType:
				values[i].Bool = d.oneIn(2)
			case expr.StringType:
				values[i].Str = pick(d, append([]string{other(0), other(1)}, literals...)...)
			case expr.IntType:
				values[i].Num = d.small(6)
			case expr.RatType:
				values[i].Num = d.small(8).Div(expr.Int(pick[int64](d, 1, 2, 2, 3, 6)))
			}
		}
		return values
	})
}

// small returns a whole number within size of 0.
func (d dice) small(size int) expr.Num {
	n := int64(d.below(2*size + 1))
	return expr.Int((n + 1) / 2 * (n%2*2 - 1))
}

func (d dice) relation() expr.Rel { return expr.Rel(d.below(6)) }

// language draws formulas over some variables. If it is ordered, they fit a Case that is.
type language struct {
	dice
	vars    []*expr.Var
	ordered bool
}

func (l language) where(keep func(*expr.Var) bool) []*expr.Var {
	return slices.DeleteFunc(slices.Clone(l.vars), func(v *expr.Var) bool { return !keep(v) })
}

func (l language) formula(depth int) *expr.Formula {
	if len(l.vars) == 0 {
		return expr.Bool(!l.oneIn(8))
	}
	if depth == 0 || l.below(4) == 0 {
		return l.atom(pick(l.dice, l.vars...))
	}
	f, g := l.formula(depth-1), l.formula(depth-1)
	return pick(l.dice, expr.And(f, g), expr.Or(f, g), expr.And(f, g), expr.Or(f, g), expr.Not(expr.And(f, g)), expr.Iff(f, g))
}

// atom returns a test that reads v.
func (l language) atom(v *expr.Var) *expr.Formula {
	switch {
	case v.Type == expr.BoolType:
		return expr.Iff(expr.Flag(v), expr.Bool(!l.oneIn(2)))
	case v.Type == expr.StringType:
		return expr.CompareStrings(expr.Str{Var: v}, expr.Rel(l.below(2)), l.text())
	case v.Type == expr.RatType && l.ordered:
		return expr.Compare(expr.Variable(v), l.relation(), l.comparable())
	case l.below(3) == 0:
		return expr.Compare(expr.Variable(v), l.relation(), expr.Constant(l.small(3)))
	}
	return expr.Compare(l.part(v, 2), l.relation(), l.term(1))
}

func (l language) text() expr.Str {
	if l.oneIn(2) {
		return expr.Str{Var: pick(l.dice, l.where(func(v *expr.Var) bool { return v.Type == expr.StringType })...)}
	}
	return expr.Str{Literal: pick(l.dice, literals...)}
}

// comparable returns what a rational of an Ordered case may be compared with. Its integers lie among the landmarks.
func (l language) comparable() expr.Term {
	if l.oneIn(2) {
		return expr.Variable(pick(l.dice, l.where(func(v *expr.Var) bool { return v.Type.Numeric() })...))
	}
	return expr.Constant(pick(l.dice, landmarks...))
}

func (l language) term(depth int) expr.Term {
	sum := expr.Constant(l.small(3))
	if l.oneIn(8) {
		sum = sum.Scale(expr.Ratio(1, 2))
	}
	numeric := l.where(func(v *expr.Var) bool { return v.Type == expr.IntType || v.Type == expr.RatType && !l.ordered })
	for range pick(l.dice, 0, 1, 1, 2) {
		sum = sum.Add(l.part(pick(l.dice, numeric...), depth))
	}
	return sum
}

// part returns a multiple of v, or of a floor or remainder that reads it.
func (l language) part(v *expr.Var, depth int) expr.Term {
	t := expr.Variable(v)
	if depth > 0 && l.oneIn(6) {
		if l.oneIn(2) {
			t = l.part(v, depth-1).Add(l.term(0))
		}
		if k := expr.Int(int64(l.between(2, 3))); t.Whole() && !l.oneIn(3) {
			t = expr.Mod(t, k)
		} else {
			t = expr.Floor(t.Scale(pick(l.dice, expr.One, expr.One.Div(k))))
		}
	}
	return t.Scale(pick(l.dice, expr.One, expr.One, expr.One, expr.One, expr.Int(-1), expr.Int(2), expr.Int(-3), expr.Ratio(1, 2)))
}
