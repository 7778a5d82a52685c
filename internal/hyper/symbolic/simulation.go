package symbolic

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// backwardSimulation relates two configurations of a game that share their outer part, if along any outer prefix
// on which the inner components and the automaton can come to the first, they can also come to the second
// (Lynch and Vaandrager, "Forward and backward simulations", 1995, who show that this is what prophecies can prove).
// It ignores the prefixes that can come to a node that is won, since whatever follows them has an answer.
type backwardSimulation struct {
	*game
	revision
	copies     []*expr.Var // of the revisable variables, for the second configuration
	eliminated map[*dd.Node]*dd.Node
	accepts    bool               // the run to the second accepts at each step at which the run to the first does
	related    []map[int]*dd.Node // by the first node, and then the second
}

// revision says in what two related configurations may differ.
type revision struct {
	revisable []*expr.Var
	anyNode   bool
}

// newBackwardSimulation returns the greatest one, or nil if the fixpoint doesn't end.
func (g *game) newBackwardSimulation(r revision, accepts bool) *backwardSimulation {
	b := &backwardSimulation{game: g, revision: r, accepts: accepts, eliminated: map[*dd.Node]*dd.Node{}}
	for _, v := range r.revisable {
		b.copies = append(b.copies, expr.NewVar(v.Name, v.Type, -1))
	}
	b.relateAll()
	b.matchStarts()
	stale := slices.Repeat([]bool{true}, len(g.nodes))
	for range g.effort {
		for n := range g.nodes {
			if stale[n] {
				stale[n] = false
				b.matchSteps(n, func(shrunk int) { stale[shrunk] = true })
			}
		}
		if !slices.Contains(stale, true) {
			return b
		}
	}
	g.cut = true
	return nil
}

// relateAll pairs the nodes that have edges and the same outer locations.
func (b *backwardSimulation) relateAll() {
	b.related = make([]map[int]*dd.Node, len(b.nodes))
	for n, first := range b.nodes {
		b.related[n] = map[int]*dd.Node{}
		b.Tick(1 + len(b.nodes)/8)
		for m, second := range b.nodes {
			alike := m == n || b.anyNode && slices.Equal(first.at[:b.outer], second.at[:b.outer])
			if alike && b.won[n] != dd.True && first.options != nil && second.options != nil {
				b.related[n][m] = dd.True
			}
		}
	}
}

// targets returns the second nodes for a first one.
func (b *backwardSimulation) targets(n int) []int { return slices.Sorted(maps.Keys(b.related[n])) }

// remove takes pairs out of the relation, and reports whether it had any of them.
func (b *backwardSimulation) remove(n, m int, pairs *dd.Node) bool {
	if b.Empty(b.And(b.related[n][m], pairs)) {
		return false
	}
	b.related[n][m] = b.Prune(b.Minus(b.related[n][m], pairs))
	if b.Empty(b.related[n][m]) {
		delete(b.related[n], m)
	}
	return true
}

// second returns what f says of a configuration or a step, said of the second one.
func (b *backwardSimulation) second(f *dd.Node) *dd.Node {
	return b.renamed(f, slices.Concat(b.revisable, nexts(b.revisable)), func(v *expr.Var) *expr.Var {
		own := b.copies[slices.Index(b.revisable, v.Now())]
		if v.Primed {
			return own.Next()
		}
		return own
	})
}

// matchStarts removes the pairs whose first configuration is initial, and whose second is not.
func (b *backwardSimulation) matchStarts() {
	for o, outer := range b.outerStarts {
		for i, inner := range b.innerStarts {
			n, initial := b.first[o][i], b.And(b.guard(outer.step), b.guard(inner.step))
			for _, m := range b.targets(n) {
				matched := dd.False
				for j, other := range b.innerStarts {
					if b.first[o][j] == m {
						matched = b.Or(matched, b.second(b.guard(other.step)))
					}
				}
				b.remove(n, m, b.Minus(initial, matched))
			}
		}
	}
}

// matchSteps removes the pairs to whose first configuration a step from n leads, while none leads to the second from
// a related one.
func (b *backwardSimulation) matchSteps(n int, shrunk func(node int)) {
	if b.won[n] == dd.True {
		return
	}
	from, inner := b.nodes[n], b.innerVars()
	for i, outer := range from.outer {
		for _, o := range from.options {
			matches := b.matchingSteps(n, i, b.accepts && o.Accepting)
			for j, move := range from.inner {
				to, taken := o.next[i][j], b.And(o.test, b.framed(move.step, inner))
				for _, m := range b.targets(to) {
					unmatched := b.Exists(b.Minus(taken, cmp.Or(matches[m], dd.False)), inner...)
					unmatched = b.renamed(unmatched, nexts(slices.Concat(inner, b.copies)), (*expr.Var).Now)
					if b.remove(to, m, b.Image(b.relation(outer.step), b.Prune(unmatched))) {
						shrunk(to)
					}
				}
			}
		}
	}
}

// matchingSteps returns, by node, the primed second configurations to which an inner step beside the outer move i leads
// from one that is related to the first at n.
func (b *backwardSimulation) matchingSteps(n, i int, accepting bool) map[int]*dd.Node {
	matches := map[int]*dd.Node{}
	for _, m := range b.targets(n) {
		for _, o := range b.nodes[m].options {
			if accepting && !o.Accepting {
				continue
			}
			for j, move := range b.nodes[m].inner {
				b.Tick(1)
				to, taken := o.next[i][j], b.And(b.related[n][m], b.second(b.And(o.test, b.framed(move.step, b.innerVars()))))
				reached := memo(b.eliminated, taken, func() *dd.Node { return b.Prune(b.Exists(taken, b.copies...)) })
				matches[to] = b.Or(cmp.Or(matches[to], dd.False), reached)
			}
		}
	}
	return matches
}

// framed returns the guard of s, in which those of vars that it doesn't write keep their values.
func (t *task) framed(s *step, vars []*expr.Var) *dd.Node {
	guard := t.guard(s)
	for _, v := range vars {
		if !slices.Contains(s.writes, v) {
			guard = t.And(guard, t.From(expr.Same(v.Next(), v)))
		}
	}
	return guard
}
