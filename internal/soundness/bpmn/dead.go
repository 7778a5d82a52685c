package bpmn

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// findOverlaps takes the ids of the dead transitions.
func (d *diagnosis) findOverlaps(dead map[string]bool) {
	for _, t := range d.model.Transitions {
		origin := d.Steps[t.ID]
		if origin.Role != model.Overlap || dead[t.ID] || d.lists(result.Overlap, origin.Node.ID) {
			continue
		}
		flows := origin.Node.Out[slices.Index(origin.Node.Out, origin.Flow):]
		p := about(result.Overlap, origin.Node)
		p.When, p.Flows = d.simplified(expr.And(origin.Flow.Condition, anyTrue(flows[1:]))), conditional(flows)
		p.Detail = "Engines differ in which of the flows they take."
		d.add(p, true)
	}
}

// leaders returns the nodes that lead to n. There are none if only its process does.
func leaders(n *model.Node) []*model.Node {
	all := slices.Clone(n.Leaders)
	for _, f := range n.In {
		all = append(all, f.Source)
	}
	return all
}

// findDeadNodes lists the dead nodes that something live leads to, and one of each dead cycle that nothing leads to.
// All the others are dead because of those.
func (d *diagnosis) findDeadNodes(dead map[string]bool) {
	live := map[*model.Node]bool{}
	for _, t := range d.model.Transitions {
		for n := d.Steps[t.ID].Node; n != nil && !dead[t.ID] && d.Steps[t.ID].Role != model.Internal && !live[n]; n = n.Scope {
			live[n] = true
		}
	}
	followers := map[*model.Node][]*model.Node{}
	for _, n := range d.Nodes {
		for _, leader := range leaders(n) {
			followers[leader] = append(followers[leader], n)
		}
	}
	explained := map[*model.Node]bool{}
	var explain func(*model.Node)
	explain = func(n *model.Node) {
		if !explained[n] && !live[n] {
			explained[n] = true
			for _, follower := range followers[n] {
				explain(follower)
			}
		}
	}
	for _, n := range d.Nodes {
		if before := leaders(n); !live[n] && (before == nil || slices.ContainsFunc(before, func(leader *model.Node) bool { return live[leader] })) {
			d.add(deadNode(n, live))
			explain(n)
		}
	}
	// Of the nodes from which a search starts afresh, the last lies on a cycle that nothing leads to, and so on backwards.
	var roots []*model.Node
	before := maps.Clone(explained)
	for _, n := range d.Nodes {
		if !live[n] && !explained[n] {
			roots = append(roots, n)
			explain(n)
		}
	}
	explained = before
	for _, n := range slices.Backward(roots) {
		if !explained[n] {
			p := about(result.DeadTransition, n)
			p.Detail = "It is on a cycle that nothing leads to."
			d.add(p, false)
			explain(n)
		}
	}
}

// deadNode says why a node is dead, and whether that may well be meant.
func deadNode(n *model.Node, live map[*model.Node]bool) (p result.Problem, meant bool) {
	p = about(result.DeadTransition, n)
	fromLive := slices.DeleteFunc(slices.Clone(n.In), func(f *model.Flow) bool { return !live[f.Source] })
	for _, f := range fromLive {
		source := quote(f.Source.Label())
		switch {
		case f.Default:
			p.Detail, meant = fmt.Sprintf("The default flow of %s is never taken.", source), true
		case f.Condition == expr.False:
			p.Detail, meant = fmt.Sprintf("The flow from %s has the condition false.", source), true
		case f.Source.Escalates:
			p.Detail, meant = fmt.Sprintf("The escalation %s always interrupts its scope.", source), true
		}
	}
	if meant || slices.ContainsFunc(n.Leaders, func(leader *model.Node) bool { return leader.Escalates && live[leader] }) {
		return p, true
	}
	switch senders := awaited(n); {
	case n.Kind == "parallelGateway" && len(n.In) > 1:
		p.Detail = "Its incoming flows never all have a token at once."
	case conditional(fromLive) != nil:
		p.Detail, p.Flows = "No token leaves with data for which the flow to it is true.", conditional(fromLive)
	case senders != nil:
		p.Detail = fmt.Sprintf("The message from %s never comes while it waits.", quote(senders[0].Label()))
	case n.In == nil && n.Kind != "boundaryEvent" && n.Kind != "startEvent":
		p.Detail = "No flow leads to it."
	}
	return p, false
}
