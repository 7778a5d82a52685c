package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/ltl"
)

// comparison is a largest part of a formula that speaks of one step, and compares inner values with outer ones.
type comparison struct {
	when   *buchi.Node  // its conjuncts that read only outer traces
	values []*term.Expr // its largest terms that do
}

// comparisons lists those of n. With recurring set, it lists only those under an Until and a Release, in either order.
func (a *alternation) comparisons(n *buchi.Node, recurring bool) (found []comparison) {
	inner := a.innerTraces()
	type place struct {
		n              *buchi.Node
		until, release bool
	}
	seen := map[place]bool{}
	var visit func(c place)
	visit = func(c place) {
		if seen[c] || c.n.Traces&inner == 0 {
			return
		}
		seen[c] = true
		if c.n.Temporal {
			for _, arg := range c.n.Args {
				visit(place{arg, c.until || c.n.Op == ltl.Until, c.release || c.n.Op == ltl.Release})
			}
		} else if values := outerTerms(c.n.Expr(), inner); values != nil && (!recurring || c.until && c.release) {
			found = append(found, comparison{a.outerConjuncts(c.n), values})
		}
	}
	visit(place{n: n})
	return found
}

func (a *alternation) outerConjuncts(n *buchi.Node) *buchi.Node {
	if n.Op != ltl.And {
		return a.formulas.True
	}
	return a.formulas.Make(ltl.And, slices.DeleteFunc(slices.Clone(n.Args), func(arg *buchi.Node) bool { return arg.Traces&a.innerTraces() != 0 })...)
}

// outerTerms returns the largest parts of e that read outer traces alone, and stand in a comparison with an inner one.
func outerTerms(e *term.Expr, inner uint64) (terms []*term.Expr) {
	for _, arg := range e.Args {
		traces := arg.Traces()
		switch {
		case slices.ContainsFunc(traces, func(trace int) bool { return inner&(1<<trace) != 0 }):
			terms = append(terms, outerTerms(arg, inner)...)
		case len(traces) > 0 && e.Op != term.And && e.Op != term.Or:
			terms = append(terms, arg)
		}
	}
	return terms
}

// numbersOf returns the numbers that some comparisons read of the outer traces, each once.
func (t *task) numbersOf(comparisons []comparison) (numbers []*term.Expr) {
	seen := map[*buchi.Node]bool{}
	for _, c := range comparisons {
		for _, e := range c.values {
			if e.Type.Numeric() && !seen[t.compare(term.Eq, e, term.Int(0))] {
				seen[t.compare(term.Eq, e, term.Int(0))] = true
				numbers = append(numbers, e)
			}
		}
	}
	return numbers
}
