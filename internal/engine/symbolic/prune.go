package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// Prune returns the same set as f, if it can with a smaller diagram: without the edges that no values take.
// A diagram may have exponentially many paths, so the effort is capped, and an empty set may not become False.
func (e *Engine) Prune(f *dd.Node) *dd.Node {
	if f.Canonical() {
		return f
	}
	g, ok := e.pruned[f]
	if !ok {
		var plain bool
		g, plain = e.Periodic(f)
		if !plain {
			g = smallest(g, f)
			p := &pruner{Engine: e, done: map[[2]*dd.Node]*dd.Node{}, checks: 200 + 20*g.Size()}
			g = e.Coarsest(p.prune(g, nil))
			if e.solving && e.Late() {
				e.Fail(errCut)
			}
		}
		if !plain && !g.Canonical() || g.Size() > 2*f.Size() && !(plain && g.Size() <= 8*smallSet) {
			g = smallest(g, f)
		}
		e.pruned[f], e.pruned[g] = g, g
	}
	return g
}

// pruneSteps is the most that the test of one edge may cost.
const pruneSteps = 20_000

type pruner struct {
	*Engine
	done   map[[2]*dd.Node]*dd.Node
	checks int // left
}

// prune simplifies f for the values that pass the tests of path.
func (p *pruner) prune(f *dd.Node, path []*dd.Node) *dd.Node {
	if f.Axis == nil || p.checks <= 0 {
		return f
	}
	path = linked(path, f)
	context := p.All(path...)
	if f.Canonical() && context.Canonical() {
		return f
	}
	if g, ok := p.done[[2]*dd.Node{f, context}]; ok {
		return g
	}
	kids := make([]*dd.Node, len(f.Kids))
	for i, kid := range f.Kids {
		test := p.Within(f.Interval(i))
		if f.Axis.Type() == expr.StringType && i%2 == 0 { // the gaps between strings are one case
			test = p.Toward(f, kid)
			if i > 0 {
				kids[i] = kids[0]
				continue
			}
		}
		if p.passable(test, path) {
			kids[i] = p.prune(p.pin(kid, f.Interval(i)), append(slices.Clip(path), test))
		}
	}
	g := p.Branch(f.Axis, f.Cuts, fill(kids, f.Axis.Type() == expr.StringType))
	p.done[[2]*dd.Node{f, context}] = g
	return g
}

func (p *pruner) passable(test *dd.Node, path []*dd.Node) bool {
	others := linked(path, test)
	if len(others) == 0 && !slices.ContainsFunc(test.Axis.Vars, test.Axis.Encloses) {
		return true
	}
	p.checks--
	passable := true
	p.Limited(pruneSteps, func() { p.WithinBudget(func() { passable = !p.Empty(p.And(p.All(others...), test)) }) })
	return passable
}

// maxPinned is the most values of an integer that are tried one by one.
const maxPinned = 4

// pin substitutes the few values that an interval leaves a variable, if that rids f of every test of several.
func (p *pruner) pin(f *dd.Node, in dd.Interval) *dd.Node {
	values := in.Values(maxPinned)
	if values == nil || !in.Axis.Single() || f.Canonical() {
		return f
	}
	union := dd.False
	for _, x := range values {
		g := p.Substitute(f, map[*expr.Var]expr.Term{in.Axis.Vars[0]: expr.Constant(x)})
		if !g.Canonical() {
			return f
		}
		if len(values) > 1 {
			g = p.And(g, p.Compare(in.Axis.Term, expr.Eq, expr.Constant(x)))
		}
		union = p.Or(union, g)
	}
	return union
}

// linked returns the tests of path that may bear on f, directly or through each other.
func linked(path []*dd.Node, f *dd.Node) []*dd.Node {
	found, rest := []*dd.Node{f}, slices.Clone(path)
	for i := 0; i < len(found); i++ {
		rest = slices.DeleteFunc(rest, func(test *dd.Node) bool {
			shares := test.MayShare(found[i])
			if shares {
				found = append(found, test)
			}
			return shares
		})
	}
	return found[1:]
}

// fill gives each edge that no values take the kid of a neighbour, so that the two merge.
// Between strings it takes the first kid for all, which keeps the gaps alike.
func fill(kids []*dd.Node, isString bool) []*dd.Node {
	neighbour := dd.False
	if i := slices.IndexFunc(kids, func(kid *dd.Node) bool { return kid != nil }); i >= 0 {
		neighbour = kids[i]
	}
	for i, kid := range kids {
		if kid == nil {
			kids[i] = neighbour
		} else if !isString {
			neighbour = kid
		}
	}
	return kids
}
