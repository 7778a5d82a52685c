package smt

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// maxSubstituted is how many atoms one elimination by substitution may write.
const maxSubstituted = 20_000

// substitution eliminates integers by trying terms for them, as in Cooper, "Theorem proving in arithmetic without
// multiplication" (1972), but with floor in place of divisibility. It needs no search, so it ends where Z3 doesn't;
// but its answer grows with every modulus and every variable, and holds cases that can't occur.
type substitution struct{ written int }

// substituteIntegers eliminates vars, or fails if the answer would be too large.
func substituteIntegers(f *expr.Formula, vars []*expr.Var) (*expr.Formula, bool) {
	s := &substitution{}
	for _, v := range vars {
		f = s.exists(f, v)
	}
	return f, s.written <= maxSubstituted
}

// mapTerms replaces each comparison that reads v, taken as a term against 0.
func (s *substitution) mapTerms(f *expr.Formula, v *expr.Var, replace func(expr.Term, expr.Rel) *expr.Formula) *expr.Formula {
	if s.written > maxSubstituted {
		return expr.False
	}
	return f.MapAtoms(func(atom *expr.Formula) *expr.Formula {
		s.written++
		if is := func(w *expr.Var) bool { return w == v }; reads(atom.Left, is) || reads(atom.Right, is) {
			return replace(atom.Left.Sub(atom.Right), atom.Rel)
		}
		return atom
	})
}

func (s *substitution) at(f *expr.Formula, v *expr.Var, value expr.Term) *expr.Formula {
	return s.mapTerms(f, v, func(t expr.Term, rel expr.Rel) *expr.Formula {
		return expr.Compare(t.Substitute(func(w *expr.Var) (expr.Term, bool) { return value, w == v }), rel, expr.Term{})
	})
}

func (s *substitution) exists(f *expr.Formula, v *expr.Var) *expr.Formula {
	var cases []*expr.Formula
	if period, enclosed := periodIn(f, v); enclosed {
		for rest := expr.Int(0); rest.Cmp(period) < 0 && s.written <= maxSubstituted; rest = rest.Add(expr.One) {
			cases = append(cases, s.exists(s.at(f, v, expr.Variable(v).Scale(period).Plus(rest)), v))
		}
		return expr.Or(cases...)
	}
	// If some v satisfies f, then so does every very small one, or one at which an atom has just changed.
	var points []expr.Term
	cases = append(cases, s.mapTerms(f, v, func(t expr.Term, rel expr.Rel) *expr.Formula {
		slope := t.Coef(v)
		if slope.Sign() == 0 {
			return expr.Compare(t, rel, expr.Term{})
		}
		root := expr.Variable(v).Sub(t.Scale(expr.One.Div(slope)))
		if rel.Holds(0) != rel.Holds(-slope.Sign()) {
			points = append(points, expr.Floor(root.Neg()).Neg())
		}
		if rel.Holds(0) != rel.Holds(slope.Sign()) {
			points = append(points, expr.Floor(root).Plus(expr.One))
		}
		return expr.Bool(rel.Holds(-slope.Sign()))
	}))
	slices.SortFunc(points, expr.Term.Cmp)
	for _, point := range slices.CompactFunc(points, func(a, b expr.Term) bool { return a.Cmp(b) == 0 }) {
		cases = append(cases, s.at(f, v, point))
	}
	return expr.Or(cases...)
}

// periodIn finds an innermost floor or % over v, and returns a number whose multiples move out of it.
func periodIn(f *expr.Formula, v *expr.Var) (period expr.Num, enclosed bool) {
	var search func(expr.Term)
	search = func(t expr.Term) {
		for _, p := range t.Parts {
			if p.Var != nil || enclosed {
				continue
			}
			search(*p.Inner)
			if !enclosed && p.Inner.Coef(v).Sign() != 0 {
				period, enclosed = p.Inner.Coef(v), true
				if p.Modulus.Sign() != 0 {
					period = period.Div(p.Modulus)
				}
				period = period.Denominator()
			}
		}
	}
	f.EachAtom(func(atom *expr.Formula) {
		search(atom.Left)
		search(atom.Right)
	})
	return period, enclosed
}
