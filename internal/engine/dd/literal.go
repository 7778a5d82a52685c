package dd

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// Literal spells a set that tests one axis: as a union of intervals, or as bounds with holes, whichever is shorter.
func (s *Store) Literal(f *Node) *expr.Formula {
	if f.Axis == nil {
		return expr.Bool(f == True)
	}
	var pieces, holes []*expr.Formula
	balance := 0
	for i, kid := range f.Kids {
		tests := s.tests(f.Interval(i), kid == True)
		if kid == True {
			pieces = append(pieces, expr.And(tests...))
			balance += len(tests)
			continue
		}
		for j, test := range tests {
			tests[j] = expr.Not(test)
		}
		holes = append(holes, expr.Or(tests...))
		balance -= len(tests)
	}
	if f.Axis.Type() == expr.StringType {
		balance = slices.Index(f.Kids, False)*2 - 1 // the gaps can't be spelt
	}
	if _, isPoint := f.Interval(slices.Index(f.Kids, True)).Point(); balance == 0 && !isPoint && f.Axis.limit.Sign() != 0 {
		balance = 1 // x % 3 != 0 reads better than x % 3 > 0
	}
	if balance < 0 || balance == 0 && len(pieces) <= len(holes) {
		return expr.Or(pieces...)
	}
	return expr.And(holes...)
}

// tests returns the comparisons that bound an interval, which is a member of a set or a hole in it. A gap between strings has none.
func (s *Store) tests(in Interval, member bool) []*expr.Formula {
	if x, ok := in.Point(); ok {
		return []*expr.Formula{s.atom(in.Axis, expr.Eq, x)}
	}
	if in.Axis.Type() == expr.StringType {
		return nil
	}
	var tests []*expr.Formula
	if in.From != nil {
		tests = append(tests, s.beyond(in.Axis, *in.From, member))
	}
	if in.To != nil {
		tests = append(tests, expr.Not(s.beyond(in.Axis, *in.To, !member)))
	}
	return tests
}

// beyond says that an axis lies above a cut. Of n >= 101 and n > 100 it takes the one whose number the user wrote,
// else the rounder, else the one that names a member of the set, which lies above the cut or below it.
func (s *Store) beyond(a *Axis, cut Cut, memberAbove bool) *expr.Formula {
	rank := func(x expr.Num, member bool) (rank int) {
		for _, good := range []bool{s.mentioned[x.Abs().Hash()], x.Mod(expr.Int(5)).Sign() == 0, member} {
			rank *= 2
			if good {
				rank++
			}
		}
		return rank
	}
	below := cut.At.Sub(expr.One)
	switch {
	case cut.Above:
		return s.atom(a, expr.Greater, cut.At)
	case a.Whole && rank(below, !memberAbove) > rank(cut.At, memberAbove):
		return s.atom(a, expr.Greater, below)
	}
	return s.atom(a, expr.GreaterEq, cut.At)
}

// Written is From for a formula that the user wrote. Literal prefers its constants to their neighbours.
func (s *Store) Written(f *expr.Formula) *Node {
	f.EachAtom(func(atom *expr.Formula) {
		if atom.Op == expr.OpCompare && (atom.Left.IsConstant() || atom.Right.IsConstant()) {
			s.mentioned[atom.Left.Const.Sub(atom.Right.Const).Abs().Hash()] = true
		}
	})
	return s.From(f)
}

// atom returns a rel x, with negative parts moved to the right.
func (s *Store) atom(a *Axis, rel expr.Rel, x expr.Num) *expr.Formula {
	switch v := a.Vars[0]; {
	case v.Type == expr.BoolType:
		return expr.Is(v, expr.Value{Bool: x.Sign() != 0})
	case v.Type == expr.StringType && a.Single():
		code, _ := x.Int64()
		return expr.Is(v, expr.Value{Str: s.literals[code]})
	case v.Type == expr.StringType:
		return expr.Same(v, a.Vars[1])
	}
	if r, ok := fraction(a.Term); ok && x.Sign() == 0 && rel != expr.Greater {
		return expr.Compare(expr.Floor(r), expr.Eq, r)
	}
	left, right := expr.Term{}, expr.Constant(x)
	for _, p := range a.Term.Parts {
		if p.Coef.Sign() > 0 {
			left.Parts = append(left.Parts, p)
		} else {
			p.Coef = p.Coef.Neg()
			right.Parts = append(right.Parts, p)
		}
	}
	if len(right.Parts) > 0 && (x.Sign() < 0 || x.Sign() == 0 && len(right.Parts) < len(left.Parts)) {
		return expr.Compare(expr.Term{Parts: right.Parts}, rel.Mirror(), left.Plus(x.Neg()))
	}
	return expr.Compare(left, rel, right)
}

// fraction returns r if t is r + floor(-r), which is 0 where r is whole, and else negative.
func fraction(t expr.Term) (r expr.Term, ok bool) {
	last := t.Parts[len(t.Parts)-1]
	if last.Var != nil || last.Modulus.Sign() != 0 || last.Coef.Sign() < 0 {
		return r, false
	}
	r = last.Inner.Neg()
	return r, t.Sub(last.Term()).Cmp(r.Scale(last.Coef)) == 0
}
