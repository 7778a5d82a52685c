package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
)

// scc is a strongly connected part of a graph, with an accepting edge. Every accepting run that never comes to a full
// node ends in some SCC, and takes only its edges from then on.
type scc struct {
	nodes []int    // of the graph
	edges [][]edge // by the places in nodes, which they also lead to
	// fair bounds the values from which a run can stay in the SCC and accept.
	fair []symbolic.Bounds
	// toAccept leads from those values to an accepting edge into them. It is nil if all edges accept.
	toAccept *symbolic.Fixpoint
}

// split returns the SCCs within one.
func (whole *scc) split() (sccs []*scc) {
	for _, component := range sccOrder(whole.edges) {
		if len(component) == 1 && !slices.ContainsFunc(whole.edges[component[0]], func(e edge) bool { return e.to == component[0] }) {
			continue
		}
		part, accepts, places := &scc{edges: make([][]edge, len(component))}, false, map[int]int{}
		for i, n := range component {
			part.nodes, places[n] = append(part.nodes, whole.nodes[n]), i
		}
		for i, n := range component {
			for _, e := range whole.edges[n] {
				if to, inside := places[e.to]; inside {
					part.edges[i], accepts = append(part.edges[i], edge{to, e.accepting, e.step}), accepts || e.accepting
				}
			}
		}
		if accepts {
			sccs = append(sccs, part)
		}
	}
	return sccs
}

// restricted returns the SCC with only those steps of each edge that keep gives.
func (t *task) restricted(whole *scc, keep func(from int, e edge) *dd.Node) *scc {
	part := &scc{nodes: whole.nodes, edges: make([][]edge, len(whole.edges))}
	for n, edges := range whole.edges {
		for _, e := range edges {
			e.step = t.only(e.step, keep(n, e))
			if t.possible(e.step) {
				part.edges[n] = append(part.edges[n], e)
			}
		}
	}
	return part
}

// plainRounds is what the fixpoint of an SCC gets before a rank is looked for.
const plainRounds = 4

// sccs returns the SCCs of the graph within a region. With rankStable set, they have no step that lowers a rank,
// so their fair values are fewer, but nearer to a loop.
func (g *graph) sccs(within region, rankStable bool) (sccs []*scc) {
	whole := &scc{edges: g.edges}
	for n := range g.edges {
		whole.nodes = append(whole.nodes, n)
	}
	var pending []*scc
	for _, part := range whole.split() {
		pending = append(pending, g.restricted(part, func(from int, _ edge) *dd.Node { return within[part.nodes[from]] }).split()...)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		part := pending[0]
		if rankStable || !g.settle(part, plainRounds) {
			if removeDecreasing := g.removeDecreasing(part); removeDecreasing != nil {
				pending = append(pending, removeDecreasing.split()...)
				continue
			}
			g.cut = !g.settle(part, g.effort) || g.cut
		}
		sccs = append(sccs, part)
	}
	return sccs
}

// settle bounds the fair values of an SCC by the greatest fixpoint of Emerson and Lei.
// Each round gives an upper bound. There is a lower one only once a round loses nothing.
func (g *graph) settle(part *scc, rounds int) (converged bool) {
	sets := everywhere(len(part.nodes))
	g.Limited(g.budget/4, func() {
		g.WithinBudget(func() {
			for round, shrunk := 0, true; round < rounds && shrunk && !converged; round++ {
				stable := true
				shrunk = false
				for n, extendToLasso := range g.reachAccepting(part, sets) {
					if g.Implies(sets[n], extendToLasso.Lower) {
						continue
					}
					stable = false
					if extendToLasso.Exact() || !g.Implies(sets[n], extendToLasso.Upper) {
						sets[n], shrunk = g.Prune(g.And(sets[n], extendToLasso.Upper)), true
					}
				}
				converged = stable
			}
		})
	})
	part.fair = nil
	for _, set := range sets {
		if converged {
			part.fair = append(part.fair, symbolic.Exactly(set))
		} else {
			part.fair = append(part.fair, symbolic.Bounds{Lower: dd.False, Upper: set})
		}
	}
	return converged
}

// reachAccepting bounds the values from which a run within an SCC can take an accepting edge into sets.
func (g *graph) reachAccepting(part *scc, sets region) []symbolic.Bounds {
	fixpointGraph, allAccept := g.fixpointGraph(part.edges, everywhere(len(sets))), true
	for n, edges := range part.edges {
		before := dd.False
		for _, e := range edges {
			allAccept = allAccept && e.accepting
			if e.accepting && before != dd.True {
				before = g.Or(before, g.Preimage(g.relation(e.step), sets[e.to]))
			}
		}
		fixpointGraph.Targets[n] = symbolic.Exactly(before)
	}
	if allAccept {
		return fixpointGraph.Targets
	}
	g.Limited(g.budget/8, func() { part.toAccept = g.solve(fixpointGraph) })
	return part.toAccept.Sets
}
