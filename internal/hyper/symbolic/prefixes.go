package symbolic

import (
	"maps"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// prefixes unrolls the outer components of a game along paths of locations, with their values at each step left as
// variables, and follows all inner traces at once. It looks for values that leave the inner components no run, and
// proposes lassos. It drops the values with which some inner trace has come to where the game is won.
type prefixes struct {
	*game
	deepest int // of the prefixes
	past    map[pastKey]*expr.Var
	// refutes reports whether a lasso of the outer components is shown to have no inner traces.
	refutes func(*path) bool
}

type pastKey struct {
	v     *expr.Var
	depth int
}

// prefix is a path of the outer components. In its sets, an outer variable has its last value,
// and a variable of the past has one that a move overwrote.
type prefix struct {
	before   *prefix
	depth    int
	move     int // among the outer moves of the nodes before
	taken    jointMove
	feasible *dd.Node
	inner    knowledge
}

// knowledge is the values that the inner components can have at each node, given those of the outer components.
type knowledge map[int]*dd.Node

func (k knowledge) nodes() []int { return slices.Sorted(maps.Keys(k)) }

// maxDepth bounds the length of a prefix.
const maxDepth = 128

// explore returns a counterexample or nil.
func (x *prefixes) explore(deepFirst bool) lazyPath {
	var pending []*prefix
	for o, start := range x.outerStarts {
		p := &prefix{taken: start, feasible: x.guard(start.step), inner: knowledge{}}
		for i, inner := range x.innerStarts {
			x.learn(p.inner, x.first[o][i], x.guard(inner.step))
		}
		pending = append(pending, p)
	}
	return x.unroll(pending, deepFirst, x.examine)
}

// unroll lengthens prefixes until examine has a counterexample for one.
func (x *prefixes) unroll(pending []*prefix, deepFirst bool, examine func(*prefix) lazyPath) lazyPath {
	for len(pending) > 0 {
		var p *prefix
		if last := len(pending) - 1; deepFirst {
			p, pending = pending[last], pending[:last]
		} else {
			p, pending = pending[0], pending[1:]
		}
		if p.before != nil {
			x.step(p)
		}
		if !x.narrow(p) {
			continue
		}
		if found := examine(p); found != nil {
			return found
		}
		if len(p.inner) == 0 { // it is bad, but the outer components were not shown to get to its root
			continue
		}
		if p.depth >= min(x.effort, x.deepest) {
			x.cut = x.cut || p.depth < x.deepest
			continue
		}
		for i, j := range x.nodes[p.inner.nodes()[0]].outer {
			x.Tick(1) // on systems without data, no set would count a step
			pending = append(pending, &prefix{before: p, depth: p.depth + 1, move: i, taken: j})
		}
	}
	return nil
}

func (x *prefixes) learn(k knowledge, n int, values *dd.Node) {
	if known, ok := k[n]; ok {
		k[n] = x.Or(known, values)
	} else if values != dd.False {
		k[n] = values
	}
}

func (x *prefixes) overwritten(v *expr.Var, depth int) *expr.Var {
	return memo(x.past, pastKey{v, depth}, func() *expr.Var { return expr.NewVar(v.Name, v.Type, -1) })
}

// shifted renames the variables that p's last move writes.
func (x *prefixes) shifted(p *prefix, f *dd.Node) *dd.Node {
	writes := p.taken.step.writes
	return x.renamed(f, slices.Concat(writes, nexts(writes)), func(v *expr.Var) *expr.Var {
		if v.Primed {
			return v.Now()
		}
		return x.overwritten(v, p.depth)
	})
}

// name returns the variable that, in the sets of p, has v's value at the end of an earlier prefix.
func (x *prefixes) name(v *expr.Var, earlier, p *prefix) *expr.Var {
	name := v
	for ; p != earlier; p = p.before {
		if slices.Contains(p.taken.step.writes, v) {
			name = x.overwritten(v, p.depth)
		}
	}
	return name
}

func (x *prefixes) step(p *prefix) {
	p.feasible = x.shifted(p, x.And(p.before.feasible, x.guard(p.taken.step)))
	if !x.unsatisfiable(p.feasible) {
		p.inner = x.advance(knowledge{}, p.before.inner, p, false)
	}
}

// advance adds to after what follows from before by p's last move, perhaps by accepting edges only.
func (x *prefixes) advance(after, before knowledge, p *prefix, accepting bool) knowledge {
	for _, n := range before.nodes() {
		for _, o := range x.nodes[n].options {
			for i, inner := range x.nodes[n].inner {
				x.Tick(1)
				if o.Accepting || !accepting {
					x.learn(after, o.next[p.move][i], x.shifted(p, x.Image(x.relation(inner.step), x.And(before[n], o.test))))
				}
			}
		}
	}
	return after
}

// narrow drops the values that can't lead to a counterexample, and the nodes that are then out of reach or have no way on.
// It reports whether any values are left.
func (x *prefixes) narrow(p *prefix) bool {
	for _, n := range p.inner.nodes() {
		p.feasible = x.Minus(p.feasible, x.Exists(x.And(p.inner[n], x.won[n]), x.innerVars()...))
	}
	if x.unsatisfiable(p.feasible) {
		return false
	}
	for _, n := range p.inner.nodes() {
		passes := dd.False
		for _, o := range x.nodes[n].options {
			passes = x.Or(passes, o.test)
		}
		p.inner[n] = x.Prune(x.And(p.inner[n], passes))
		if x.unsatisfiable(x.And(p.feasible, p.inner[n])) {
			delete(p.inner, n)
		}
	}
	return true
}

// without returns the values of set with which k has no member.
func (x *prefixes) without(set *dd.Node, k knowledge) *dd.Node {
	for _, n := range k.nodes() {
		set = x.Minus(set, x.Exists(k[n], x.innerVars()...))
	}
	return set
}

// examine returns a counterexample if p is a bad prefix for some values, or closes to a lasso that refutes.
func (x *prefixes) examine(p *prefix) lazyPath {
	if bad := x.without(p.feasible, p.inner); !x.unsatisfiable(bad) {
		return func() *path { return x.extendToLasso(x.outerOnly(), x.sample(p, bad)) }
	}
	for loop := p.before; loop != nil; loop = loop.before {
		if !slices.Equal(loop.taken.to, p.taken.to) {
			continue
		}
		closed := p.feasible
		for _, v := range x.outerVars() {
			if then := x.name(v, loop, p); then != v {
				closed = x.And(closed, x.From(expr.Same(then, v)))
			}
		}
		if x.unsatisfiable(closed) {
			continue
		} else if withoutProgress := x.without(closed, x.progress(loop, p)); !x.unsatisfiable(withoutProgress) {
			closed = withoutProgress
		}
		lasso := x.sample(p, closed)
		lasso.points, lasso.loop = lasso.points[:p.depth], loop.depth
		if x.refutes(lasso) {
			return func() *path { return lasso }
		}
	}
	return nil
}

// progress returns what the inner components can come to between two prefixes by a stretch that would accept if it
// were repeated. A loop that leaves them none is the likeliest to refute.
func (x *prefixes) progress(from, to *prefix) knowledge {
	switch {
	case from == to && x.coBuchi:
		return from.inner
	case from == to:
		return nil
	case x.coBuchi:
		return x.advance(knowledge{}, x.progress(from, to.before), to, true)
	default:
		return x.advance(x.advance(knowledge{}, x.progress(from, to.before), to, false), to.before.inner, to, true)
	}
}

// sample returns p with some values of set.
func (x *prefixes) sample(p *prefix, set *dd.Node) *path {
	chosen, outerVars := x.Sample(set), x.outerVars()
	sampled := &path{points: make([]point, p.depth+1), loop: system.NoLoop}
	for at := p; at != nil; at = at.before {
		values := make(expr.Values, len(x.vars))
		for _, v := range outerVars {
			values[v.Index] = chosen[x.name(v, at, p)]
		}
		sampled.points[at.depth] = point{at: at.taken.to, values: values}
	}
	return sampled
}
