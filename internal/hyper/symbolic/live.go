package symbolic

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
)

// A machine with constraints may have states on no infinite path. Its component is cut down to the others, which are
// live, so that every method may take a prefix to extend. Where that fixpoint doesn't end, the component stays partial:
// a product with it has no full node, and no bad prefix of it counts.

// partial reports whether one of components may reach a configuration with no move.
func partial(components []component) bool {
	return slices.ContainsFunc(components, func(c component) bool {
		m, ok := c.(*machineComponent)
		return ok && len(m.m.Trans) > 0 && m.live == nil
	})
}

// removeDeadEnds leaves each machine of s only its live states, if it finds them.
func (t *task) removeDeadEnds(s *composition) {
	for _, c := range s.components {
		if !partial([]component{c}) {
			continue
		}
		var g *graph
		alone := &composition{components: []component{c}, outer: 1, vars: s.vars}
		if !t.try(func() { g = t.newProduct(alone, universal{}, nil).graph() }) {
			continue
		}
		m := c.(*machineComponent)
		t.try(func() { m.live = g.liveStates(m, everywhere(len(g.edges))) })
		if m.live == nil {
			g.accelerating = true
			t.try(func() { m.live = g.liveStates(m, g.houdiniAll()) })
		}
		clear(m.listed)
	}
}

// liveStates returns the live values at each location of a graph of m alone, or nil if it finds only bounds.
// They are exact within a region that holds all that can be reached.
func (g *graph) liveStates(m *machineComponent, within region) map[int32]*dd.Node {
	s := &emptiness{graph: g, within: within}
	s.findTargets()
	live := map[int32]*dd.Node{}
	for n, bounds := range g.solve(s.goal()).Sets[:g.root] {
		at := g.nodes[n].at[0]
		switch {
		case g.Implies(g.And(m.wellTyped(), within[n]), bounds.Lower):
			live[at] = dd.True
		case g.Implies(g.And(bounds.Upper, within[n]), bounds.Lower):
			live[at] = bounds.Lower
		default:
			return nil
		}
	}
	return live
}

// liveAt returns the values to which the component is cut down at a location.
func (f *machineComponent) liveAt(at int32) *dd.Node { return cmp.Or(f.live[at], dd.True) }

// neverFull is an automaton that accepts only by an infinite run.
type neverFull struct{ automaton }

func (neverFull) Full(int32) bool { return false }
