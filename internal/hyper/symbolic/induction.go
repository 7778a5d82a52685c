package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// inductionDepth is how many steps are unrolled from an invariant.
const inductionDepth = 4

// unrollFromInvariant looks for a bad prefix that is too long to unroll, in the manner of k-induction.
// It starts from any outer configuration, with every inner one that an invariant allows beside it. If none of those
// can follow some further steps, it remains to show that the outer components can get there, and that search can accelerate.
func (a *alternation) unrollFromInvariant() {
	var within region
	if a.game == nil || partial(a.components[:a.outer]) || !a.try(func() { within = a.game.graph().houdiniRelational() }) {
		return
	}
	var roots []*prefix
	for n, node := range a.game.nodes {
		if within[n] == dd.False {
			continue
		} else if node.full { // the invariant doesn't follow the inner components beyond it
			return
		}
		i := slices.IndexFunc(roots, func(p *prefix) bool { return slices.Equal(p.taken.to, node.at[:a.outer]) })
		if i < 0 {
			i, roots = len(roots), append(roots, &prefix{taken: jointMove{node.at[:a.outer], a.test(dd.True)}, feasible: dd.True, inner: knowledge{}})
		}
		roots[i].inner[n] = within[n]
	}
	x := a.newPrefixes()
	x.deepest = inductionDepth
	x.game = gameOn(x.product, x.coBuchi) // what has been won would only make the sets larger
	a.try(func() { a.found = x.unroll(roots, false, x.examineFromInvariant) })
	a.settled = a.found != nil
}

// hasOuterClock reports whether an outer component counts by 1. It may then take very long to get somewhere.
func (p *product) hasOuterClock() bool {
	return slices.ContainsFunc(p.nodes, func(n *node) bool {
		return slices.ContainsFunc(n.outer, func(m jointMove) bool { return len(clocksOf(m.step)) > 0 })
	})
}

// maxCubes is how many convex parts of a large set of bad values are tried.
const maxCubes = 6

// examineFromInvariant returns a counterexample if p is bad for some values that the outer components can come to.
func (x *prefixes) examineFromInvariant(p *prefix) lazyPath {
	bad, root := x.without(p.feasible, p.inner), p
	for root.before != nil {
		root = root.before
	}
	first := map[*expr.Var]*expr.Var{} // the outer variables, by the names of their values at the root
	for _, v := range x.outerVars() {
		first[x.name(v, root, p)] = v
	}
	for range maxCubes {
		part := x.underapproximate(bad)
		if part == dd.False {
			return nil
		}
		from := x.Exists(part, slices.DeleteFunc(part.Vars(), func(v *expr.Var) bool { return first[v] != nil })...)
		target := x.renamed(from, from.Vars(), func(v *expr.Var) *expr.Var { return first[v] })
		if stem := x.reachTarget(x.outerOnly(), root.taken.to, target); stem != nil {
			return func() *path { return x.afterStem(stem(), root, p, part) }
		}
		bad = x.Minus(bad, from)
	}
	return nil
}

// underapproximate returns f if it is small, and else one path of it, from which variables are cheap to eliminate.
// It returns False just if f is empty.
func (t *task) underapproximate(f *dd.Node) *dd.Node {
	if f.Size() <= smallStep && t.Empty(f) {
		return dd.False
	}
	if f.Size() <= smallStep {
		return f
	}
	values, ok := t.model(t.Formula(f), f.Size())
	cube := dd.Bool(ok)
	for ok && f.Axis != nil {
		kid := f.Kids[t.Choose(f, func(v *expr.Var) expr.Value { return values[v] })]
		cube, f = t.And(cube, t.Toward(f, kid)), kid
	}
	return cube
}

// afterStem returns a path to the root of p followed by p, with values of bad.
func (x *prefixes) afterStem(stem *path, root, p *prefix, bad *dd.Node) *path {
	if stem == nil || stem.omits.Sign() > 0 {
		return stem
	}
	for _, v := range x.outerVars() {
		bad = x.And(bad, x.From(expr.Is(x.name(v, root, p), stem.last.values[v.Index])))
	}
	return x.extendToLasso(x.outerOnly(), stem.followedBy(x.sample(p, bad)))
}

// reachTarget returns a path of the components of s that ends at the given locations with values of set, or nil if it finds none.
func (t *task) reachTarget(s *composition, at []int32, set *dd.Node) lazyPath {
	watched := &composition{outer: len(s.components), vars: s.vars}
	goal := make([]*buchi.Node, len(s.components))
	for i, f := range s.components {
		watched.components, watched.of = append(watched.components, targetComponent{f, t, at[i], set}), append(watched.of, i)
		goal[i] = t.formulas.Convert(ltl.Leaf(&term.Expr{Op: term.Var, Type: expr.BoolType, Trace: i, Int: -1}))
	}
	found, _ := t.search(watched, t.eventually(t.formulas.Make(ltl.And, goal...)))
	if found == nil {
		return nil
	}
	return func() *path {
		p := found()
		if p == nil {
			return nil
		}
		if i := slices.IndexFunc(p.points, func(q point) bool { return slices.Equal(q.at, at) && t.Holds(set, q.values.Env()) }); i >= 0 {
			return &path{points: p.points[:i+1], last: p.points[i], loop: system.NoLoop}
		}
		return p
	}
}

// targetComponent shows only whether a component is at a location while the values of its composition are in a set.
type targetComponent struct {
	component
	t   *task
	at  int32
	set *dd.Node
}

func (f targetComponent) value(at int32, _ int) symbolicValue {
	return f.t.truth(f.t.And(dd.Bool(at == f.at), f.set))
}
