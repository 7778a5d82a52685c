package saturation

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/readable"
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
	d := b.Diagram(branch(states), branch(lower), branch(upper))
	if lower == upper && lower.Size() <= maxSpelt {
		d.Text = n.spell(lower, states)
	}
	return d
}

// A map has a text if its diagram has up to maxSpelt nodes, and the text up to maxLiterals.
const (
	maxSpelt    = 100
	maxLiterals = 60
	stepsOfText = 50_000
)

// spell returns a formula of a property that is true for a set among some markings, or "" if it finds no short one.
func (n *Net) spell(set, markings *dd.Node) string {
	printer, best, least := readable.New(n.Engine), "", maxLiterals+1
	try := func(f *expr.Formula) {
		if literals := literalsUpTo(least, f); literals < least {
			best, least = f.String(), literals
		}
	}
	n.Bounded(stepsOfText, func() { try(printer.Formula(set)) })
	n.Bounded(stepsOfText, func() { try(printer.Between(n.And(set, markings), n.Or(set, n.Not(markings)))) })
	var names []string
	for p, most := range n.MostTokens(markings) {
		v := n.Tokens[p]
		place := expr.Quote(n.Model.PlaceLabel(p), `"`)
		if most == 1 {
			names = append(names, v.String()+" == 1", place, v.String()+" != 1", "!"+place)
		}
		names = append(names, v.String()+" != 0", place, v.String()+" == 0", "!"+place, v.String(), "tokens("+place+")")
	}
	return strings.NewReplacer(names...).Replace(best)
}

// literalsUpTo counts the atoms of f as a tree, and stops at a limit.
func literalsUpTo(limit int, f *expr.Formula) (count int) {
	for _, arg := range f.Args {
		if count < limit {
			count += literalsUpTo(limit-count, arg)
		}
	}
	return max(count, 1)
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
