package space

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
)

// Kind says which markings a Space is to hold.
type Kind uint8

// The kinds of space.
const (
	Full      Kind = iota // every state of a DDSA, or the markings reachable when guards are ignored
	Reachable             // those reachable with the data; what is computed on it holds for reachable configurations
	Reduced               // those that stubborn sets lead to
)

// Space is a graph of control states, the nodes.
type Space struct {
	*System
	Kind     Kind
	Start    int
	Markings []model.Marking
	Arcs     [][]Arc // out of each node
	// Open marks the nodes that may have more arcs than are listed. It is nil if the search ended.
	Open []bool
	// Pumps are growing runs that the search came across. Whether the data lets them repeat is not known.
	Pumps []Pump

	deadlocks []symbolic.Bounds
}

// Arc is a transition, and the node to which it leads.
type Arc struct {
	*model.Transition
	To int
}

// IsOpen reports whether node n may have more arcs than are listed.
func (s *Space) IsOpen(n int) bool { return s.Open != nil && s.Open[n] }

// Where returns, for each node, everything if its marking passes a test, and else nothing.
func (s *Space) Where(test func(model.Marking) bool) []symbolic.Bounds {
	sets := make([]symbolic.Bounds, len(s.Markings))
	for n, k := range s.Markings {
		sets[n] = symbolic.Exactly(dd.Bool(test(k)))
	}
	return sets
}

// Map returns the result of change for each node.
func (s *Space) Map(change func(n int) symbolic.Bounds) []symbolic.Bounds {
	sets := make([]symbolic.Bounds, len(s.Markings))
	for n := range sets {
		sets[n] = change(n)
	}
	return sets
}

// Deadlocks returns, for each node, the values with which it is not final and has no step.
func (s *Space) Deadlocks() []symbolic.Bounds {
	if s.deadlocks == nil {
		s.deadlocks = s.Map(func(n int) symbolic.Bounds {
			if s.Model.IsFinal(s.Markings[n]) {
				return symbolic.Nothing
			}
			return symbolic.Exactly(s.Not(s.anyFires(s.Model.Enabled(s.Markings[n]))))
		})
	}
	return s.deadlocks
}

// Stops returns, for each node, the values with which it is final or a deadlock.
func (s *Space) Stops() []symbolic.Bounds {
	deadlocks := s.Deadlocks()
	return s.Map(func(n int) symbolic.Bounds {
		if s.Model.IsFinal(s.Markings[n]) {
			return symbolic.Everything
		}
		return deadlocks[n]
	})
}

// Region confines a search to some values at each node, or to all if it is nil. If its upper bounds are closed
// under steps, what the search finds is true within them.
type Region []symbolic.Bounds

// At returns the region at node n.
func (r Region) At(n int) symbolic.Bounds {
	if r == nil {
		return symbolic.Everything
	}
	return r[n]
}

// Widest returns the region of r's upper bounds.
func (r Region) Widest() Region {
	widest := make(Region, len(r))
	for n, b := range r {
		widest[n] = symbolic.Exactly(b.Upper)
	}
	return widest
}

// Graph returns the space with targets to be reached. Beyond an open node anything may be.
func (s *Space) Graph(targets []symbolic.Bounds, within Region) *symbolic.Graph {
	g := &symbolic.Graph{Vars: s.Model.Vars, Edges: make([][]symbolic.Edge, len(s.Arcs)), Targets: slices.Clone(targets)}
	for n, arcs := range s.Arcs {
		if s.IsOpen(n) {
			g.Targets[n].Upper = dd.True
		}
		g.Targets[n] = s.Both(g.Targets[n], within.At(n))
		g.Edges[n] = make([]symbolic.Edge, len(arcs))
		for i, arc := range arcs {
			g.Edges[n][i] = s.Edge(arc.Transition, arc.To, within.At(n))
		}
	}
	return g
}

// Exact reports whether the bounds meet at every node.
func Exact(sets []symbolic.Bounds) bool {
	return !slices.ContainsFunc(sets, func(b symbolic.Bounds) bool { return !b.Exact() })
}

// Components returns the strongly connected components of the arcs that keep passes, each after those it leads to.
func (s *Space) Components(keep func(from int, arc Arc) bool) [][]int {
	return symbolic.Components(len(s.Arcs), func(n, i int) int {
		switch {
		case i == len(s.Arcs[n]):
			return -1
		case keep == nil || keep(n, s.Arcs[n][i]):
			return s.Arcs[n][i].To
		}
		return n
	})
}

// Cyclic reports whether the arcs have a cycle.
func (s *Space) Cyclic() bool {
	return slices.ContainsFunc(s.Components(nil), func(nodes []int) bool {
		return len(nodes) > 1 || slices.ContainsFunc(s.Arcs[nodes[0]], func(arc Arc) bool { return arc.To == nodes[0] })
	})
}
