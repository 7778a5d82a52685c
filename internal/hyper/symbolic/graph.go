package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
)

// edge is a step of the whole product, with the automaton's test in its guard.
type edge struct {
	to        int
	accepting bool
	step      *step
}

// graph is a product in which it doesn't matter who moves. Its last node is a root, whose edges are the starts.
type graph struct {
	*product
	edges        [][]edge
	root         int
	accelerating bool // its graphs have accelerations
}

func (p *product) graph() *graph {
	g := &graph{product: p, edges: make([][]edge, len(p.nodes)+1), root: len(p.nodes)}
	add := func(from int, o automatonEdge, outer, inner []jointMove) {
		for i, next := range o.next {
			for j, to := range next {
				p.Tick(1)
				if step := p.only(p.join(outer[i].step, inner[j].step), o.test); !step.blocked() {
					g.edges[from] = append(g.edges[from], edge{to, o.Accepting, step})
				}
			}
		}
	}
	for from, n := range p.nodes {
		for _, o := range n.options {
			add(from, o, n.outer, n.inner)
		}
	}
	add(g.root, automatonEdge{test: dd.True, next: p.first}, p.outerStarts, p.innerStarts)
	return g
}

// region has a set of values for each node.
type region []*dd.Node

func everywhere(nodes int) region { return slices.Repeat(region{dd.True}, nodes) }

// fixpointGraph returns edges within a region, with no target yet.
func (g *graph) fixpointGraph(edges [][]edge, within region) *symbolic.Graph {
	fixpointGraph := &symbolic.Graph{Vars: g.vars}
	for n, out := range edges {
		fixpointGraph.AddNode(symbolic.Nothing)
		test := symbolic.Exactly(within[n])
		for _, e := range out {
			if within[n] == dd.False || within[e.to] == dd.False {
				continue
			}
			if e.to == n && g.accelerating {
				for _, acceleration := range g.accelerations(g.only(e.step, within[n])) {
					fixpointGraph.Edges[n] = append(fixpointGraph.Edges[n], symbolic.Edge{To: n, Test: symbolic.Everything, Step: acceleration, Label: acceleratedLabel})
				}
			}
			fixpointGraph.Edges[n] = append(fixpointGraph.Edges[n], symbolic.Edge{To: e.to, Test: test, Step: g.relation(e.step)})
		}
	}
	return fixpointGraph
}

// sccOrder returns the strongly connected components of edges, each after those that it leads to.
func sccOrder(edges [][]edge) [][]int {
	return symbolic.Components(len(edges), func(n, i int) int {
		if i < len(edges[n]) {
			return edges[n][i].to
		}
		return -1
	})
}
