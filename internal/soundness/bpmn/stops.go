package bpmn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// marked returns the places of a problem's marking, without those that the others imply.
func (d *diagnosis) marked(p result.Problem) (places []model.PlaceOrigin) {
	tokens := map[int]int{}
	for id, n := range p.Marking {
		tokens[d.places[id]] = n
	}
	for place := range d.Shown(model.NewMarking(tokens)).All() {
		if d.Places[place].Node != nil {
			places = append(places, d.Places[place])
		}
	}
	return places
}

// isSecondToken reports whether a problem of the net is a lack of synchronisation.
func (d *diagnosis) isSecondToken(p result.Problem) bool {
	return p.Kind == result.Deadlock && slices.ContainsFunc(d.marked(p), func(at model.PlaceOrigin) bool { return at.Fault == model.SecondToken })
}

// located gives a problem the state and the run of one of the net.
func (d *diagnosis) located(p, found result.Problem) result.Problem {
	p.State, p.Marking, p.Run, p.Cycle = found.State, found.Marking, found.Run, found.Cycle
	p.Shortest = found.Shortest
	for i, step := range p.Run {
		if origin := d.Steps[step.Transition]; origin.Node != nil && origin.Role != model.Starts && origin.Role != model.Internal {
			p.Run[i].Read = variablesOf(origin.Node.Out)
		}
	}
	return p
}

// stop retells a deadlock of the net.
func (d *diagnosis) stop(found result.Problem) {
	places := d.marked(found)
	switch at := places[0]; at.Fault {
	case model.Gap:
		d.add(d.located(d.gap(result.Gap, at.Node), found), false)
	case model.PossibleGap:
		d.add(d.located(d.gap(result.PossibleGap, at.Node), found), true)
	case model.SecondToken:
		d.unsynchronised = true
		p := result.Problem{Kind: result.LackOfSynchronisation, Element: at.Flow.ID, Name: flowName(at.Flow), Line: at.Flow.Line}
		p.Detail = fmt.Sprintf("It leads from %s to %s, so all after it can happen twice.", quote(at.Flow.Source.Label()), quote(at.Flow.Target.Label()))
		d.add(d.located(p, found), false)
	default:
		d.add(d.located(deadlock(places), found), false)
	}
}

func (d *diagnosis) gap(kind string, n *model.Node) result.Problem {
	p := about(kind, n)
	p.When, p.Flows = d.simplified(expr.Not(anyTrue(n.Out))), conditional(n.Out)
	return p
}

// deadlock blames a stuck node that waits for no other stuck one, if there is such a node.
func deadlock(tokens []model.PlaceOrigin) result.Problem {
	stuck, full := map[*model.Node]bool{}, map[*model.Flow]bool{}
	for _, token := range tokens {
		stuck[token.Node], full[token.Flow] = true, true
	}
	first := slices.IndexFunc(tokens, func(token model.PlaceOrigin) bool { return !waitsForOther(token.Node, stuck) })
	n := tokens[max(first, 0)].Node
	p := about(result.Deadlock, n)
	var senders []string
	switch n.Kind {
	case "parallelGateway":
		for _, f := range n.In {
			if !full[f] {
				p.Flows = append(p.Flows, result.Flow{ID: f.ID, Name: flowName(f), Line: f.Line})
				senders = append(senders, quote(f.Source.Label()))
			}
		}
		p.Detail = "It waits for a token from " + strings.Join(senders, " and one from ") + ", which never comes."
	case "inclusiveGateway":
		p.Detail = "It waits for a token that could still come, but is stuck too."
	default:
		for _, sender := range awaited(n) {
			senders = append(senders, quote(sender.Label()))
		}
		if senders != nil {
			p.Detail = "It waits for a message from " + strings.Join(senders, " or ") + ", which never comes."
		}
	}
	return p
}

// awaited returns the nodes for whose messages n waits.
func awaited(n *model.Node) []*model.Node {
	senders := n.Awaits
	if n.Kind == "eventBasedGateway" {
		for _, f := range n.Out {
			senders = slices.Concat(senders, f.Target.Awaits)
		}
	}
	return senders
}

// waitsForOther reports whether flows and messages lead to n from another stuck node.
func waitsForOther(n *model.Node, stuck map[*model.Node]bool) bool {
	seen := map[*model.Node]bool{n: true}
	for queue := []*model.Node{n}; len(queue) > 0; queue = queue[1:] {
		for _, before := range slices.Concat(leaders(queue[0]), awaited(queue[0])) {
			if stuck[before] && before != n {
				return true
			}
			if !seen[before] {
				seen[before], queue = true, append(queue, before)
			}
		}
	}
	return false
}

// livelock blames a node of the loop: one with a way out that the data closes, if there is one.
func (d *diagnosis) livelock(found result.Problem) result.Problem {
	var loop []*model.Node
	for _, step := range found.Cycle {
		if n := d.Steps[step.Transition].Node; n != nil {
			loop = append(loop, n)
		}
	}
	for _, token := range d.marked(found) {
		if len(found.Cycle) == 0 || loop == nil {
			loop = append(loop, token.Node)
		}
	}
	for _, n := range loop {
		exits := slices.DeleteFunc(slices.Clone(n.Out), func(f *model.Flow) bool { return slices.Contains(loop, f.Target) })
		if closed := conditional(exits); closed != nil {
			p := d.located(about(result.Livelock, n), found)
			p.When, p.Flows = found.When, closed
			return p
		}
	}
	if loop == nil { // processes start each other again and again
		loop = d.Nodes
	}
	p := d.located(about(result.Livelock, loop[0]), found)
	p.When = found.When
	return p
}
