package soundness

import (
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// findLivelocks takes the cause of a livelock to be the transitions of the cycles that some data can't leave.
// A configuration that is only bound to get there has the same cause.
func (v *survey) findLivelocks() {
	locked := v.livelocks()
	nodes := v.confirm(locked)
	if nodes == nil {
		return
	}
	component, trapped, cycles := v.traps(locked)
	parts := func(n int) []int { return cycles[component[n]] }
	traps := slices.DeleteFunc(slices.Clone(nodes), func(n int) bool { return parts(n) == nil || !v.reached(n, trapped[n]) })
	if len(traps) == 0 { // the bounds are too loose to tell where it ends
		v.report(result.Problem{Kind: result.Livelock, Others: len(nodes) - 1}, nodes[0], locked[nodes[0]].Lower, v.circle(nodes[0], locked))
		return
	}
	for _, c := range v.causes(traps, parts) {
		n := c.nodes[0]
		p := result.Problem{Kind: result.Livelock, Others: len(c.nodes) - 1}
		for _, at := range c.nodes {
			for _, t := range v.Model.Enabled(v.Markings[at]) {
				listed := slices.ContainsFunc(p.Waiting, func(w result.Waiting) bool { return w.Transition == t.ID })
				if component[at] == component[n] && !listed && !slices.Contains(c.parts, t.Index) && v.Kind != space.Reduced {
					p.Waiting = append(p.Waiting, v.waiting(t, v.Markings[at]))
				}
			}
		}
		v.report(p, n, trapped[n], v.circle(n, locked))
	}
}

// livelocks returns the values from which neither a final state nor a deadlock can be reached.
// It is right for those that are reachable.
func (v *survey) livelocks() []symbolic.Bounds {
	canStop, stuck := v.canFinish(), false
	for n, b := range canStop {
		stuck = stuck || v.mayReach(n, v.Not(b.Lower))
	}
	if !stuck {
		return v.Map(func(int) symbolic.Bounds { return symbolic.Nothing })
	}
	canStop = v.Fixpoint(v.Graph(v.Stops(), v.within)).Sets
	valid := v.within
	if !space.Exact(canStop) && v.Open == nil {
		valid = v.reach
		closer := v.Solve(v.Graph(v.Stops(), v.reach), analysis.ForwardShare*v.Effort).Sets
		for n, b := range closer {
			canStop[n] = symbolic.Bounds{Lower: v.Or(canStop[n].Lower, b.Lower), Upper: v.And(canStop[n].Upper, b.Upper)}
		}
	}
	return v.Map(func(n int) symbolic.Bounds {
		return v.Both(symbolic.Exactly(valid.At(n).Upper), v.Complement(canStop[n]))
	})
}

// traps returns the strongly connected component of each node under the steps of livelocks, the values that
// can't leave it, and the transitions within each component.
func (v *survey) traps(locked []symbolic.Bounds) (component []int, trapped []*dd.Node, cycles [][]int) {
	taken := func(n int, arc space.Arc) bool { return v.mayReach(n, v.And(locked[n].Upper, v.Needs(arc.Transition))) }
	components := v.Components(taken)
	component, cycles = make([]int, len(v.Markings)), make([][]int, len(components))
	for i, nodes := range components {
		for _, n := range nodes {
			component[n] = i
		}
	}
	g := &symbolic.Graph{Vars: v.Model.Vars}
	for n, arcs := range v.Arcs {
		g.AddNode(symbolic.Nothing)
		for _, arc := range arcs {
			switch i := component[n]; {
			case !taken(n, arc):
			case component[arc.To] != i:
				g.Targets[n] = v.Either(g.Targets[n], symbolic.Exactly(v.Needs(arc.Transition)))
			default:
				g.Edges[n] = append(g.Edges[n], v.Edge(arc.Transition, arc.To, symbolic.Everything))
				if at, listed := slices.BinarySearch(cycles[i], arc.Index); !listed {
					cycles[i] = slices.Insert(cycles[i], at, arc.Index)
				}
			}
		}
	}
	for n, leaves := range v.Solve(g, v.Effort).Sets {
		trapped = append(trapped, v.Minus(locked[n].Lower, leaves.Upper))
	}
	return component, trapped, cycles
}

// circle returns what goes on from a run into a livelock at node n, until a marking comes again.
func (v *survey) circle(n int, locked []symbolic.Bounds) func(*result.Problem, runs.Run) {
	return func(p *result.Problem, run runs.Run) {
		var walk []symbolic.Stretch
		seen, at, values := map[int]int{}, n, run.End().Values
		for {
			if _, again := seen[at]; again {
				break
			}
			seen[at] = len(walk)
			arc, after, ok := v.anyStep(at, values, func(arc space.Arc) bool { _, back := seen[arc.To]; return back })
			if !ok {
				return
			}
			edge := v.Edge(arc.Transition, arc.To, symbolic.Everything)
			walk = append(walk, symbolic.Stretch{Moves: []symbolic.Move{{Edge: &edge, Values: after}}, Rounds: expr.One})
			at, values = arc.To, after
		}
		if at != n {
			run.Stretches = slices.Concat(run.Stretches, walk[:seen[at]])
			locate(p, v.Model, v.Markings[at])
			bad := locked[at].Lower
			p.Shortest = false
			p.Run, p.When = v.steps(run), v.analysis.Printer.ConditionBetween(v.And(bad, v.reach[at].Upper), bad)
		}
		p.Cycle = v.steps(runs.Run{Model: v.Model, From: run.End(), Stretches: walk[seen[at]:], WithGuards: true})[1:]
	}
}

// anyStep returns a step from values at node n, along a preferred arc if one can be taken.
func (v *survey) anyStep(n int, values expr.Values, preferred func(space.Arc) bool) (arc space.Arc, after expr.Values, ok bool) {
	possible := slices.DeleteFunc(slices.Clone(v.Arcs[n]), func(arc space.Arc) bool { return !v.Holds(v.Needs(arc.Transition), values.Env()) })
	if len(possible) == 0 {
		return arc, nil, false
	}
	arc = possible[0]
	if preferred != nil {
		arc = possible[max(0, slices.IndexFunc(possible, preferred))]
	}
	return arc, v.Step(v.Relation(arc.Transition), values, dd.True), true
}
