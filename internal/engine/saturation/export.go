package saturation

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// Diagram returns a map in the form of a result, given the markings that are its control states.
func (n *Net) Diagram(states *dd.Node, holds symbolic.Bounds) *result.Diagram {
	b := result.NewDiagramBuilder(n.Model, n.Tokens)
	branch := memoized(func(f *dd.Node, branch func(*dd.Node) result.Branch) result.Branch {
		switch {
		case f == dd.True:
			return result.True
		case f == dd.False:
			return result.False
		case f.Axis.IsCounter():
			tree := branch(f.Kids[0])
			for i, cut := range f.Cuts {
				tree = b.If(expr.Compare(f.Axis.Term, expr.GreaterEq, expr.Constant(cut.At)), branch(f.Kids[i+1]), tree)
			}
			return tree
		}
		kids := f.DistinctKids()
		tree := branch(kids[0])
		for _, kid := range slices.Backward(kids[1:]) {
			tree = b.If(n.Literal(n.Toward(f, kid)), branch(kid), tree)
		}
		return tree
	})
	lower, upper := n.restrict(holds.Lower, states), n.restrict(holds.Upper, states)
	return b.Diagram(branch(states), branch(lower), branch(upper))
}

// restrict returns a set that is f on some markings, and elsewhere whatever makes it small (Coudert and Madre, 1990).
func (n *Net) restrict(f, markings *dd.Node) *dd.Node {
	var done dd.Cache
	var restrict func(f, care *dd.Node) *dd.Node
	restrict = func(f, care *dd.Node) *dd.Node {
		switch {
		case care == dd.False:
			return nil
		case f == care:
			return dd.True
		case !f.Counting() || care == dd.True:
			return f
		}
		if known := done.Get(f, care); known != nil {
			return known
		}
		var cuts []dd.Cut
		var kids []*dd.Node
		dd.EachPair(f, care, func(f, care *dd.Node, above *dd.Cut) bool {
			kid := restrict(f, care)
			switch { // an interval that doesn't matter joins a neighbour
			case kid != nil:
				kids = append(kids, kid)
			case len(kids) > 0:
				cuts = cuts[:len(kids)-1]
			}
			if above != nil && len(kids) > 0 {
				cuts = append(cuts, *above)
			}
			return true
		})
		small := n.Branch(dd.FirstAxis(f, care), cuts, kids)
		done.Put(f, care, small)
		return small
	}
	return restrict(f, markings)
}
