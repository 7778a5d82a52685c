package symbolic

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/buchi"
)

// search looks for traces of all components of s that satisfy body. If it is settled, nil means that there are none.
func (t *task) search(s *composition, body *buchi.Node) (found lazyPath, settled bool) {
	var g *graph
	if a := t.formulas.Automaton(body); !t.try(func() { g = t.newProduct(s.allOuter(), a, a.Predicates).graph() }) {
		return nil, false
	}
	return g.search()
}

// emptiness is the state of a search: what is known so far helps the methods that follow.
type emptiness struct {
	*graph
	within     region            // it holds all that can be reached
	sccs       []*scc            // the last that were computed
	targets    []symbolic.Bounds // the values from which there is an accepting run that stays in an SCC, or is full
	rankStable bool              // see graph.SCCs
	found      lazyPath
	settled    bool
}

// search tries one method after another.
func (g *graph) search() (found lazyPath, settled bool) {
	s := &emptiness{graph: g, within: everywhere(len(g.edges))}
	limited := func(name string, work func()) method { return method{name, func() { g.try(work) }} }
	g.inOrder(&s.settled,
		limited("a fixpoint backwards", s.backward),
		limited("comparing the traces' variables", func() { s.within = g.houdiniRelational() }),
		limited("a fixpoint within what holds between them", func() { g.accelerating = true; s.backward() }),
		limited("a bounded search for a lasso", s.bounded),
		limited("invariants by Houdini", func() { s.within = g.houdiniAll() }),
		limited("a fixpoint within those", s.backward),
		limited("a fixpoint forwards", s.forward),
		limited("a fixpoint within what can be reached", func() { g.accelerating = false; s.backward() }),
		limited("an invariant from Spacer", s.spacer),
	)
	return s.found, s.settled
}

func (s *emptiness) goal() *symbolic.Graph {
	g := s.fixpointGraph(s.edges, s.within)
	copy(g.Targets, s.targets)
	return g
}

// findTargets bounds the values from which a run accepts without leaving an SCC, or at once.
func (s *emptiness) findTargets() {
	sccs, targets := s.graph.sccs(s.within, s.rankStable), make([]symbolic.Bounds, len(s.edges))
	for n := range targets {
		targets[n] = symbolic.Nothing
		if n != s.root && s.nodes[n].full {
			targets[n] = symbolic.Exactly(s.within[n])
		}
	}
	for _, part := range sccs {
		for i, n := range part.nodes {
			targets[n] = part.fair[i]
		}
	}
	s.sccs, s.targets = sccs, targets
}

func (s *emptiness) backward() {
	s.findTargets()
	sccs := s.sccs
	s.settled = !slices.ContainsFunc(s.targets, func(b symbolic.Bounds) bool { return b.Upper != dd.False })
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
				return s.complete(p, sccs, s.rankStable)
			}
			return
		}
		possible = possible || !s.Empty(s.And(s.guard(e.step), f.Sets[e.to].Upper))
	}
	s.settled = !possible
}

func (s *emptiness) bounded() {
	for depth := 2; depth <= s.effort && !s.settled; depth *= 2 {
		if p := s.unroll(s.root, nil, depth); p != nil {
			s.settled, s.found = true, func() *path { return s.complete(s.shortened(p, depth/2+1), nil, true) }
		}
	}
	s.cut = true
}

// shortened returns a path of the least depth that has one, from the given depth up to that of p.
func (s *emptiness) shortened(p *path, depth int) *path {
	var shorter *path
	for ; shorter == nil && depth <= len(p.points); depth++ {
		s.UnlessSolverFails(func() { shorter = s.unroll(s.root, nil, depth) })
	}
	return cmp.Or(shorter, p)
}

// forward narrows the region, and settles the search if it comes to a target.
func (s *emptiness) forward() {
	reach := s.reach(s.within)
	for n := range s.root {
		s.within[n] = s.And(s.within[n], reach.Sets[n].Upper)
	}
	for n, target := range s.targets {
		if met := s.And(reach.Sets[n].Lower, target.Lower); !s.Empty(met) {
			sccs := s.sccs
			s.settled, s.found = true, func() *path { return s.complete(s.retrace(reach, n, s.Member(met, len(s.vars))), sccs, s.rankStable) }
			return
		}
	}
}

// reach bounds the values that each node can have. It is the fixpoint of the graph turned round.
func (g *graph) reach(within region) *symbolic.Fixpoint {
	reversed := make([][]edge, len(g.edges))
	for from, edges := range g.edges {
		for _, e := range edges {
			reversed[e.to] = append(reversed[e.to], edge{to: from, step: g.reverse(e.step)})
		}
	}
	fixpointGraph := g.fixpointGraph(reversed, within)
	fixpointGraph.Targets[g.root] = symbolic.Everything
	return g.solve(fixpointGraph)
}

func (s *emptiness) spacer() {
	s.cut, s.accelerating = true, false
	s.settled = s.targets != nil && s.Unreachable(s.goal(), s.root, dd.True, s.budget/stepsPerEffort)
}
