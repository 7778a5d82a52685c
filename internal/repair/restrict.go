package repair

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// restriction forbids just the steps that leave a region. With the values that can finish as the region, a DDSA loses
// no run that finishes. A guard can't see the marking: in a net, a step that is bad in one marking goes in all.
func (s *search) restriction(c *candidate, region func(n int) *dd.Node) (changes []change) {
	if !s.Holds(region(c.Start), c.Model.Initial.Env()) {
		return nil
	}
	good, bad := map[int][]*dd.Node{}, map[int][]*dd.Node{}
	leadsTo := map[int]int{}
	for n, arcs := range c.Arcs {
		safe := s.And(c.reach[n].Upper, region(n))
		for _, arc := range arcs {
			steps, after := s.And(safe, c.Relation(arc.Transition).Guard), s.asWritten(arc.Transition, region(arc.To))
			good[arc.Index] = append(good[arc.Index], s.And(steps, after))
			if lost := s.Minus(steps, after); !s.Empty(lost) {
				bad[arc.Index], leadsTo[arc.Index] = append(bad[arc.Index], lost), arc.To
			}
		}
	}
	for i, t := range c.Model.Transitions {
		if bad[i] == nil {
			continue
		}
		most := s.Minus(s.From(t.Guard), s.Any(bad[i]...))
		least := s.And(s.Any(good[i]...), most)
		tighter := []change{{transition: i, kind: result.Restrict, guard: expr.False, text: expr.False.String()}}
		if !s.Empty(least) {
			tighter = s.synthesise(c.proposal, t, expr.OpAnd, least, most)
		}
		if len(tighter) == 0 {
			return nil
		}
		tighter[0].cures = s.inWords(c, c.problemAfter(leadsTo[i]))
		changes = append(changes, tighter[0])
	}
	return changes
}

// safeOnceWritten returns the region that only the writers of a problem's variables can leave. Restricting those
// loses more runs than need be, but often takes one change in place of one at each choice that follows.
func (s *search) safeOnceWritten(c *candidate, p problem) func(n int) *dd.Node {
	var vars []*expr.Var
	for _, n := range p.nodes {
		for _, t := range c.Model.Enabled(c.Markings[n]) {
			vars = append(vars, c.Needs(t).Vars()...)
		}
	}
	g := c.Graph(c.Map(func(n int) symbolic.Bounds { return symbolic.Exactly(s.Not(c.finishing(n))) }), nil)
	for n := range g.Edges {
		g.Edges[n] = slices.DeleteFunc(g.Edges[n], func(e symbolic.Edge) bool {
			return slices.ContainsFunc(e.Step.Writes, func(v *expr.Var) bool { return slices.Contains(vars, v) })
		})
	}
	atRisk := s.Solve(g, effort).Sets
	return func(n int) *dd.Node { return s.Not(atRisk[n].Upper) }
}

// asWritten turns a set of values after t into a condition on the step.
func (s *search) asWritten(t *model.Transition, after *dd.Node) *dd.Node {
	primes := map[*expr.Var]expr.Term{}
	for _, v := range t.Writes {
		primes[v] = expr.Variable(v.Next())
	}
	return s.Substitute(after, primes)
}

// problemAfter returns the problem that is nearest to node n along doomed values.
func (c *candidate) problemAfter(n int) problem {
	seen := map[int]bool{n: true}
	for queue := []int{n}; len(queue) > 0; queue = queue[1:] {
		if i := slices.IndexFunc(c.problems, func(p problem) bool { return slices.Contains(p.nodes, queue[0]) }); i >= 0 {
			return c.problems[i]
		}
		for _, arc := range c.Arcs[queue[0]] {
			if !seen[arc.To] && c.doomed(arc.To) != dd.False {
				seen[arc.To] = true
				queue = append(queue, arc.To)
			}
		}
	}
	return c.problems[0]
}
