package smt

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// This file rewrites a formula so that Z3 works within one theory at a time, where its procedures are complete.

func reads(t expr.Term, wanted func(*expr.Var) bool) (found bool) {
	t.EachVar(func(v *expr.Var) { found = found || wanted(v) })
	return found
}

// linearize names each floor and % over a wanted variable with a new integer. Exactly one value of the new
// integers satisfies their definitions, so f is the same as: some values of them satisfy the result.
func linearize(f *expr.Formula, wanted func(*expr.Var) bool) (*expr.Formula, []*expr.Var) {
	var added []*expr.Var
	var definitions []*expr.Formula
	named := factorTable[expr.Term]{}
	var rewrite func(expr.Term) expr.Term
	floor := func(t expr.Term) expr.Term {
		return named.get(expr.Part{Inner: &t}, func(expr.Term) expr.Term {
			added = append(added, expr.NewVar("floor", expr.IntType, -1))
			k, inner := expr.Variable(added[len(added)-1]), rewrite(t)
			definitions = append(definitions, expr.Compare(k, expr.LessEq, inner), expr.Compare(inner, expr.Less, k.Plus(expr.One)))
			return k
		})
	}
	rewrite = func(t expr.Term) expr.Term {
		summands := []expr.Term{expr.Constant(t.Const)}
		for _, p := range t.Parts {
			switch {
			case p.Var != nil || !reads(*p.Inner, wanted):
				summands = append(summands, p.Term())
			case p.Modulus.Sign() == 0:
				summands = append(summands, floor(*p.Inner).Scale(p.Coef))
			default:
				quotient := floor(p.Inner.Scale(expr.One.Div(p.Modulus)))
				summands = append(summands, rewrite(*p.Inner).Sub(quotient.Scale(p.Modulus)).Scale(p.Coef))
			}
		}
		return expr.Sum(summands...)
	}
	f = f.MapAtoms(func(atom *expr.Formula) *expr.Formula {
		if atom.Op != expr.OpCompare {
			return atom
		}
		return expr.Compare(rewrite(atom.Left.Sub(atom.Right)), atom.Rel, expr.Term{})
	})
	return expr.And(append(definitions, f)...), added
}

// boundFractions writes each rational under a floor as period*n + fraction, so that only the bounded fraction stays there.
// Else Z3 branches for ever on floor(x) % 3 == 2 && floor(x + 0.5) % 3 == 1. The result has f's solutions.
func boundFractions(f *expr.Formula) *expr.Formula {
	var rationals []*expr.Var
	f.EachAtom(func(atom *expr.Formula) {
		for _, p := range slices.Concat(atom.Left.Parts, atom.Right.Parts) {
			if p.Var == nil {
				p.Inner.EachVar(func(v *expr.Var) {
					if v.Type == expr.RatType {
						rationals = append(rationals, v)
					}
				})
			}
		}
	})
	for _, v := range expr.SortVars(rationals) {
		period, enclosed := periodIn(f, v)
		if !enclosed {
			continue
		}
		fraction := expr.Variable(expr.NewVar("fraction", expr.RatType, -1))
		sum := expr.Variable(expr.NewVar("periods", expr.IntType, -1)).Scale(period).Add(fraction)
		by := func(w *expr.Var) (expr.Term, bool) { return sum, w == v }
		f = expr.And(f.MapAtoms(func(atom *expr.Formula) *expr.Formula {
			if atom.Op != expr.OpCompare {
				return atom
			}
			return expr.Compare(atom.Left.Substitute(by), atom.Rel, atom.Right.Substitute(by))
		}), expr.Compare(expr.Variable(v), expr.Eq, sum),
			expr.Compare(fraction, expr.GreaterEq, expr.Term{}), expr.Compare(fraction, expr.Less, expr.Constant(period)))
	}
	return f
}

// roundRationals puts the rationals of each atom that has a wanted variable under a floor. None of them is wanted.
// It reports whether there was such an atom.
func roundRationals(f *expr.Formula, wanted func(*expr.Var) bool) (rounded *expr.Formula, mixed bool) {
	rounded = f.MapAtoms(func(atom *expr.Formula) *expr.Formula {
		t := atom.Left.Sub(atom.Right)
		if !reads(t, wanted) || !slices.ContainsFunc(t.Parts, func(p expr.Part) bool { return !p.Whole() }) {
			return atom
		}
		mixed = true
		n, r := expr.Term{}, expr.Constant(t.Const.Neg())
		for _, p := range t.Parts {
			if p.Whole() {
				n = n.Add(p.Term())
			} else {
				r = r.Sub(p.Term())
			}
		}
		k := commonDenominator(n)
		n, r = n.Scale(k), r.Scale(k)
		atMost, atLeast := expr.Compare(n, expr.LessEq, expr.Floor(r)), expr.Compare(n, expr.GreaterEq, expr.Floor(r.Neg()).Neg())
		equal := expr.And(atMost, atLeast)
		return [...]*expr.Formula{
			expr.Eq: equal, expr.NotEq: expr.Not(equal),
			expr.LessEq: atMost, expr.Greater: expr.Not(atMost),
			expr.GreaterEq: atLeast, expr.Less: expr.Not(atLeast),
		}[atom.Rel]
	})
	return rounded, mixed
}

// eliminateString tries for v each string that it is compared with, and one that is unlike them all.
func eliminateString(f *expr.Formula, v *expr.Var) *expr.Formula {
	// with replaces each comparison of v by what equals says of its other side.
	with := func(equals func(other expr.Str) *expr.Formula) *expr.Formula {
		return f.MapAtoms(func(atom *expr.Formula) *expr.Formula {
			i := slices.Index(atom.Strings[:], expr.Str{Var: v})
			if i < 0 {
				return atom
			}
			same := expr.True
			if other := atom.Strings[1-i]; other.Var != v {
				same = equals(other)
			}
			return expr.Iff(same, expr.Bool(atom.Rel == expr.Eq))
		})
	}
	var others []expr.Str
	cases := []*expr.Formula{with(func(other expr.Str) *expr.Formula {
		if !slices.Contains(others, other) {
			others = append(others, other)
		}
		return expr.False
	})}
	for _, value := range others {
		cases = append(cases, with(func(other expr.Str) *expr.Formula {
			if other == value {
				return expr.True
			}
			return expr.CompareStrings(value, expr.Eq, other)
		}))
	}
	return expr.Or(cases...)
}
