package symbolic

import (
	"math/big"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// A rank is taken to be bounded if it stays above rankBound, and to fall for good if it falls by minDecrease.
// Any other two numbers would be as sound.
var (
	rankBound   = expr.Constant(expr.FromRat(new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(-1), 100))))
	minDecrease = expr.Constant(expr.Ratio(1, 1<<30))
)

// removeDecreasing looks for a term that no step of an SCC raises, and that can't fall forever. It returns the SCC without the
// steps that lower it, or nil. So a counter costs one test where the fixpoint would take a round for each of its values.
// Ranks found one after the other make a lexicographic one (Bradley, Manna and Sipma, "Linear ranking with reachability").
func (t *task) removeDecreasing(whole *scc) *scc {
	for _, rank := range ranks(whole) {
		decrease := func(e edge) expr.Term {
			return rank.Sub(rank.Substitute(func(v *expr.Var) (expr.Term, bool) {
				return expr.Variable(v.Next()), slices.Contains(e.step.writes, v)
			}))
		}
		somewhere := func(set func(decrease expr.Term) *dd.Node) bool {
			return slices.ContainsFunc(slices.Concat(whole.edges...), func(e edge) bool { return t.possible(t.only(e.step, set(decrease(e)))) })
		}
		if somewhere(func(decrease expr.Term) *dd.Node {
			return t.And(t.Compare(decrease, expr.Less, minDecrease), t.Compare(decrease, expr.NotEq, expr.Term{}))
		}) || !somewhere(func(decrease expr.Term) *dd.Node { return t.Compare(decrease, expr.Greater, expr.Term{}) }) {
			continue
		}
		if t.restricted(whole, func(int, edge) *dd.Node { return t.Compare(rank, expr.Less, rankBound) }).split() == nil {
			return t.restricted(whole, func(_ int, e edge) *dd.Node { return t.Compare(decrease(e), expr.Eq, expr.Term{}) })
		}
	}
	return nil
}

// maxRanks caps the terms that are tried on one SCC.
const maxRanks = 32

// ranks returns the counters of an SCC and the sums in which its guards test them, each with both signs.
func ranks(whole *scc) (terms []expr.Term) {
	try := func(term expr.Term) {
		if len(terms) < maxRanks && !slices.ContainsFunc(terms, func(known expr.Term) bool { return known.Cmp(term) == 0 }) {
			terms = append(terms, term, term.Neg())
		}
	}
	edges := slices.Concat(whole.edges...)
	counting := counters(edges)
	for _, v := range counting {
		try(expr.Variable(v))
	}
	for _, e := range edges {
		for _, axis := range e.step.axes() {
			if !slices.ContainsFunc(axis.Vars, primed) && slices.ContainsFunc(axis.Vars, func(v *expr.Var) bool { return slices.Contains(counting, v) }) {
				try(axis.Term)
			}
		}
	}
	return terms
}

func primed(v *expr.Var) bool { return v.Primed }

// counters returns the numbers whose new value some edge compares with their old one.
func counters(edges []edge) (vars []*expr.Var) {
	for _, e := range edges {
		for _, axis := range e.step.axes() {
			for _, v := range axis.Vars {
				if v.Primed && v.Type.Numeric() && slices.Contains(axis.Vars, v.Now()) {
					vars = append(vars, v.Now())
				}
			}
		}
	}
	return expr.SortVars(vars)
}
