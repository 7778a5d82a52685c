package dd

import (
	"cmp"
	"math"
	"sort"

	"github.com/ada/ada/internal/logic/expr"
)

// Axis is what a node splits: a term with no constant, whose coefficients are coprime integers, the first positive.
//
// A Boolean counts as 0 or 1. A string counts as the code of a literal, or as any other rational; two strings
// meet in the axis s - t. As strings are only tested for equality, all gaps between points have the same kid.
type Axis struct {
	Term  expr.Term
	Vars  []*expr.Var // in order
	Whole bool        // it takes integer values only

	limit   expr.Num // if not 0, it takes only values from 0 to below limit
	counter bool
	last    int64
	mask    uint64
	hash    uint64
}

// Single reports whether the axis is one variable.
func (a *Axis) Single() bool { return len(a.Term.Parts) == 1 && a.Term.Parts[0].Var != nil }

// Type is the type of the axis's first variable.
func (a *Axis) Type() expr.Type { return a.Vars[0].Type }

// Encloses reports whether v occurs under a floor or a % of the axis.
func (a *Axis) Encloses(v *expr.Var) bool {
	found := false
	for _, p := range a.Term.Parts {
		if p.Var == nil {
			p.Inner.EachVar(func(w *expr.Var) { found = found || w == v })
		}
	}
	return found
}

// cmp orders axes by their last variable, so that a test of several follows the tests of each.
func (a *Axis) cmp(b *Axis) int {
	if a == b || a.last != b.last {
		return cmp.Compare(a.last, b.last)
	}
	return cmp.Or(len(a.Vars)-len(b.Vars), len(a.Term.Parts)-len(b.Term.Parts), a.Term.Cmp(b.Term))
}

func (a *Axis) before(b *Axis) bool { return a.last < b.last || a.last == b.last && a.cmp(b) < 0 }

// Cut lies just below At, or just above it. On a Whole axis it lies just below an integer.
type Cut struct {
	At    expr.Num
	Above bool
}

func (c Cut) equal(d Cut) bool { return c.Above == d.Above && c.At.Equal(d.At) }

func (c Cut) cmp(d Cut) int {
	if order := c.At.Cmp(d.At); order != 0 || c.Above == d.Above {
		return order
	}
	if c.Above {
		return 1
	}
	return -1
}

// interval returns the number of cuts below x.
func interval(cuts []Cut, x expr.Num) int {
	return sort.Search(len(cuts), func(i int) bool { return cuts[i].cmp(Cut{At: x}) > 0 })
}

func (s *Store) axis(t expr.Term) *Axis {
	hash := t.Hash()
	for _, a := range s.axes[hash] {
		if a.Term.Cmp(t) == 0 {
			return a
		}
	}
	a := &Axis{Term: t, Whole: t.Whole(), hash: hash}
	t.EachVar(func(v *expr.Var) {
		a.Vars = append(a.Vars, v)
		a.mask |= bit(v)
	})
	a.Vars = expr.SortVars(a.Vars)
	a.last = s.Level(a.Vars[0])
	for _, v := range a.Vars[1:] {
		a.last = max(a.last, s.Level(v))
	}
	switch {
	case a.Type() == expr.BoolType:
		a.Whole, a.limit = true, expr.Int(2)
	case a.Single() && s.counters[a.Vars[0]]:
		a.counter, a.limit = true, expr.Int(math.MaxInt64)
	case len(t.Parts) == 1:
		a.limit = t.Parts[0].Modulus
	}
	s.axes[hash] = append(s.axes[hash], a)
	return a
}

// code is the number that stands for a value of v.
func (s *Store) code(v *expr.Var, x expr.Value) expr.Num {
	switch {
	case v.Type == expr.StringType:
		return s.literal(x.Str)
	case x.Bool:
		return expr.One
	}
	return x.Num
}

func (s *Store) literal(text string) expr.Num {
	code, ok := s.codes[text]
	if !ok {
		code = int64(len(s.literals))
		s.codes[text], s.literals = code, append(s.literals, text)
	}
	return expr.Int(code)
}
