package symbolic

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/buchi"
)

// search looks for traces of all flows of s that satisfy body. If it is settled, nil means that there are none.
func (t *turn) search(s *scene, body *buchi.Node) (found finding, settled bool) {
	var g *net
	if a := t.formulas.Automaton(body); !t.try(func() { g = t.newProduct(s.together(), a, a.Predicates).net() }) {
		return nil, false
	}
	return g.search()
}

// searching is the state of a search: what is known so far helps the ways that follow.
type searching struct {
	*net
	within  region            // it holds all that can be reached
	tails   []*tail           // the last that were computed
	targets []symbolic.Bounds // the values from which there is an accepting run that stays in a tail, or is full
	steady  bool              // see net.tails
	found   finding
	settled bool
}

// search tries one way after another.
func (g *net) search() (found finding, settled bool) {
	s := &searching{net: g, within: everywhere(len(g.edges))}
	limited := func(name string, work func()) way { return way{name, func() { g.try(work) }} }
	g.inOrder(&s.settled,
		limited("a fixpoint backwards", s.backward),
		limited("comparing the traces' variables", func() { s.within = g.compared() }),
		limited("a fixpoint within what holds between them", func() { g.waiting = true; s.backward() }),
		limited("a bounded search for a lasso", s.bounded),
		limited("guessing invariants", func() { s.within = g.guessed() }),
		limited("a fixpoint within those", s.backward),
		limited("a fixpoint forwards", s.forward),
		limited("a fixpoint within what can be reached", func() { g.waiting = false; s.backward() }),
		limited("an invariant from Spacer", s.refute),
	)
	return s.found, s.settled
}

func (s *searching) goal() *symbolic.Graph {
	g := s.graph(s.edges, s.within)
	copy(g.Targets, s.targets)
	return g
}

func (s *searching) backward() {
	tails, targets := s.net.tails(s.within, s.steady), make([]symbolic.Bounds, len(s.edges))
	for n := range targets {
		targets[n] = symbolic.Nothing
		if n != s.root && s.nodes[n].full {
			targets[n] = symbolic.Exactly(s.within[n])
		}
	}
	for _, part := range tails {
		for i, n := range part.nodes {
			targets[n] = part.fair[i]
		}
	}
	s.tails, s.targets = tails, targets
	s.settled = !slices.ContainsFunc(targets, func(b symbolic.Bounds) bool { return b.Upper != dd.False })
	if s.settled {
		return
	}
	f := s.solve(s.goal())
	possible := false
	for _, e := range s.edges[s.root] { // a fixpoint that is cut short doesn't get as far as the root
		if start := s.And(s.guard(e.step), f.Sets[e.to].Lower); !s.Empty(start) {
			s.settled, s.found = true, func() *path {
				p := s.newPath(e.to, s.Member(start, len(s.vars)))
				run, ok := f.Run(e.to, p.last.values)
				if !ok {
					return nil
				}
				p.take(run, nil)
				return s.complete(p, tails, s.steady)
			}
			return
		}
		possible = possible || !s.Empty(s.And(s.guard(e.step), f.Sets[e.to].Upper))
	}
	s.settled = !possible
}

func (s *searching) bounded() {
	for depth := 2; depth <= s.effort && !s.settled; depth *= 2 {
		if p := s.unroll(s.root, nil, depth); p != nil {
			s.settled, s.found = true, func() *path { return s.complete(s.shortened(p, depth/2+1), nil, true) }
		}
	}
	s.cut = true
}

// shortened returns a path of the least depth that has one, from the given depth up to that of p.
func (s *searching) shortened(p *path, depth int) *path {
	var shorter *path
	for ; shorter == nil && depth <= len(p.points); depth++ {
		s.UnlessSolverFails(func() { shorter = s.unroll(s.root, nil, depth) })
	}
	return cmp.Or(shorter, p)
}

// forward narrows the region, and settles the search if it comes to a target.
func (s *searching) forward() {
	reach := s.reach(s.within)
	for n := range s.root {
		s.within[n] = s.And(s.within[n], reach.Sets[n].Upper)
	}
	for n, target := range s.targets {
		if met := s.And(reach.Sets[n].Lower, target.Lower); !s.Empty(met) {
			tails := s.tails
			s.settled, s.found = true, func() *path { return s.complete(s.retrace(reach, n, s.Member(met, len(s.vars))), tails, s.steady) }
			return
		}
	}
}

// reach bounds the values that each node can have. It is the fixpoint of the net turned round.
func (g *net) reach(within region) *symbolic.Fixpoint {
	turned := make([][]edge, len(g.edges))
	for from, edges := range g.edges {
		for _, e := range edges {
			turned[e.to] = append(turned[e.to], edge{to: from, step: g.reverse(e.step)})
		}
	}
	graph := g.graph(turned, within)
	graph.Targets[g.root] = symbolic.Everything
	return g.solve(graph)
}

func (s *searching) refute() {
	s.cut, s.waiting = true, false
	s.settled = s.targets != nil && s.Unreachable(s.goal(), s.root, dd.True, s.budget/stepsAnEffort)
}
