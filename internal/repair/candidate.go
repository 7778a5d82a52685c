package repair

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// candidate is the model with some changes, and the problems that it is sure to have left.
type candidate struct {
	proposal
	*space.Space
	reach    []symbolic.Bounds
	finishes []*dd.Node // at each node, at most these values can reach a final state; see finishing
	problems []problem  // dead transitions last
}

// problem is a dead transition, or the reachable values that are stuck at some nodes for one cause.
type problem struct {
	kind       string
	transition int
	cause      string
	nodes      []int
	stuck      []*dd.Node
}

const (
	effort = 32
	// evaluationSteps bounds the work on one candidate, with stepsAnArc more for each arc.
	evaluationSteps = 400_000
	stepsAnArc      = 200
	// maxObserved is the most variables that are followed even where nothing reads them, so that a new guard may.
	maxObserved = 3
)

// evaluate finds the problems of a changed model. It returns nil if that is too hard.
func (s *search) evaluate(graph *space.Space, p proposal) *candidate {
	s.tried++
	c := &candidate{proposal: p, Space: graph}
	var observed []*expr.Var
	if len(graph.Model.Vars) <= maxObserved && graph.Pumps != nil {
		observed = graph.Model.Vars
	}
	finished := s.bounded(func() {
		c.reach = graph.Reach(observed, effort).Sets
		c.findStuck()
		if c.problems == nil {
			c.findLivelock()
		}
		c.findDead()
	})
	if !finished {
		return nil
	}
	c.fit = s.fitOf(graph.Model)
	return c
}

// fitOf sets a model against the log, if there is one.
func (s *search) fitOf(m *model.Model) result.Fit {
	if s.options.Fit == nil {
		return result.Fit{}
	}
	fit, err := s.options.Fit(s.ctx, m)
	if err != nil {
		s.Fail(err)
	}
	return fit
}

// bounded runs the work on one candidate, and reports whether it finished.
func (s *search) bounded(work func()) (finished bool) {
	s.Limited(evaluationSteps+stepsAnArc*len(s.Model.Transitions), func() { finished = s.WithinBudget(work) })
	return finished
}

// improper reports whether node n covers a final marking without being one.
func improper(graph *space.Space, n int) bool {
	return graph.Model.CoveredFinal(graph.Markings[n]) >= 0
}

// findStuck finds deadlocks, improper completions, and runs that leave the part of a growing net that is listed.
func (c *candidate) findStuck() {
	byCause := map[string]int{}
	for n, k := range c.Markings {
		p, stuck := problem{kind: result.Deadlock}, c.reach[n].Lower
		switch {
		case stuck == dd.False:
			continue
		case improper(c.Space, n):
			p.kind = result.ImproperCompletion
		case c.IsOpen(n):
			p.kind = result.Unbounded
		default:
			stuck = c.And(stuck, c.Deadlocks()[n].Lower)
			for _, t := range c.Model.Enabled(k) {
				p.cause += fmt.Sprint(t.Index, " ")
			}
		}
		if c.Empty(stuck) {
			continue
		}
		at, known := byCause[p.kind+p.cause]
		if !known {
			at, byCause[p.kind+p.cause] = len(c.problems), len(c.problems)
			c.problems = append(c.problems, p)
		}
		c.problems[at].add(n, stuck)
	}
}

func (p *problem) add(n int, stuck *dd.Node) {
	p.nodes, p.stuck = append(p.nodes, n), append(p.stuck, stuck)
}

// findLivelock finds the last component in which some values can't finish. With no deadlock, they go round in it.
func (c *candidate) findLivelock() {
	for _, component := range c.Components(nil) {
		p := problem{kind: result.Livelock, cause: fmt.Sprint(slices.Min(component))}
		cyclic := len(component) > 1 || slices.ContainsFunc(c.Arcs[component[0]], func(arc space.Arc) bool { return arc.To == component[0] })
		for _, n := range slices.Sorted(slices.Values(component)) {
			if cyclic && !c.Empty(c.doomed(n)) {
				p.add(n, c.doomed(n))
			}
		}
		if p.nodes != nil {
			c.problems = append(c.problems, p)
			return
		}
	}
}

// findDead lists the dead transitions that get their tokens before those that don't.
func (c *candidate) findDead() {
	fires, hasTokens := make([]bool, len(c.Model.Transitions)), make([]bool, len(c.Model.Transitions))
	for n, arcs := range c.Arcs {
		for _, arc := range arcs {
			if reach := c.reach[n].Upper; !fires[arc.Index] && !c.Empty(reach) {
				hasTokens[arc.Index] = true
				fires[arc.Index] = !c.Empty(c.And(reach, c.Needs(arc.Transition)))
			}
		}
	}
	for _, wanted := range []bool{true, false} {
		for t := range fires {
			if !fires[t] && hasTokens[t] == wanted {
				c.problems = append(c.problems, problem{kind: result.DeadTransition, transition: t})
			}
		}
	}
}

// finishing returns the values at node n from which a final state can be reached, past no improper completion
// and within the listed markings.
func (c *candidate) finishing(n int) *dd.Node {
	if c.finishes == nil {
		g := c.Graph(c.Where(c.Model.IsFinal), nil)
		for n := range g.Edges {
			if c.IsOpen(n) || improper(c.Space, n) {
				g.Edges[n], g.Targets[n] = nil, symbolic.Nothing
			}
		}
		for _, bounds := range c.Solve(g, effort).Sets {
			c.finishes = append(c.finishes, bounds.Upper)
		}
	}
	return c.finishes[n]
}

func (c *candidate) canFinish() bool { return c.Holds(c.finishing(c.Start), c.Model.Initial.Env()) }

// doomed returns the reachable values at node n that can't finish.
func (c *candidate) doomed(n int) *dd.Node {
	if c.reach[n].Lower == dd.False {
		return dd.False
	}
	return c.Minus(c.reach[n].Lower, c.finishing(n))
}

// before returns what may be reached at the nodes where the transition with index t has its tokens.
func (c *candidate) before(t int) *dd.Node {
	var sets []*dd.Node
	for n, arcs := range c.Arcs {
		if slices.ContainsFunc(arcs, func(arc space.Arc) bool { return arc.Index == t }) {
			sets = append(sets, c.reach[n].Upper)
		}
	}
	return c.Any(sets...)
}

func (c *candidate) has(p problem) bool {
	return slices.ContainsFunc(c.problems, func(q problem) bool {
		return p.kind == q.kind && p.transition == q.transition && p.cause == q.cause
	})
}

// toChange estimates how many guards a repair that goes on from c will have changed.
func (c *candidate) toChange() int { return len(c.changes) + len(c.problems) }
