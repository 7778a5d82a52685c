package replay

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/testing/oracle"
)

// plain replays and aligns cases on a list of all configurations, which it knows by their numbers.
type plain struct {
	*oracle.Space
	numbers map[string]int
}

// plainEvent has the values that a row of the log gives.
type plainEvent struct {
	name  string
	given map[*expr.Var]expr.Value
}

func newPlain(space *oracle.Space) *plain {
	p := &plain{space, map[string]int{}}
	for n, c := range space.Configs {
		p.numbers[fmt.Sprint(c)] = n
	}
	return p
}

func isWritten(m *model.Model, v *expr.Var) bool {
	return slices.ContainsFunc(m.Transitions, func(t *model.Transition) bool { return slices.Contains(t.Writes, v) })
}

// arrive gives the variables that nothing writes the values of the event at a position, if there is one.
func (p *plain) arrive(n int, events []plainEvent, position int) int {
	if position == len(events) {
		return n
	}
	c := oracle.Config{Marking: p.Configs[n].Marking, Values: slices.Clone(p.Configs[n].Values)}
	for v, value := range events[position].given {
		if !isWritten(p.Case.Model, v) {
			c.Values[v.Index] = value
		}
	}
	n, listed := p.numbers[fmt.Sprint(c)]
	if !listed {
		panic("the list lacks a configuration")
	}
	return n
}

// differences counts the values that an edge writes and an event gives otherwise.
func (p *plain) differences(edge oracle.Edge, e plainEvent) (n int) {
	for _, v := range edge.Transition.Writes {
		if value, given := e.given[v]; given && !value.Equal(p.Configs[edge.To].Values[v.Index]) {
			n++
		}
	}
	return n
}

func (p *plain) closure(from []int) []int {
	reached := slices.Clone(from)
	for i := 0; i < len(reached); i++ {
		for _, edge := range p.Out[reached[i]] {
			if edge.Transition.Invisible && !slices.Contains(reached, edge.To) {
				reached = append(reached, edge.To)
			}
		}
	}
	return reached
}

// follow returns where a case is after each of its events, up to the first that doesn't fit.
func (p *plain) follow(events []plainEvent) (sets [][]int) {
	at := []int{0}
	for position, e := range events {
		var arrived []int
		for _, n := range at {
			arrived = append(arrived, p.arrive(n, events, position))
		}
		next := map[int]bool{}
		for _, n := range p.closure(arrived) {
			for _, edge := range p.Out[n] {
				if t := edge.Transition; !t.Invisible && t.Name == e.name && p.differences(edge, e) == 0 {
					next[edge.To] = true
				}
			}
		}
		if len(next) == 0 {
			break
		}
		at = slices.Sorted(maps.Keys(next))
		sets = append(sets, at)
	}
	return sets
}

// align returns the least cost of a case and the ends of all its alignments with that cost, by Dijkstra's algorithm.
// It returns no ends if there is no alignment.
func (p *plain) align(events []plainEvent, closed bool) (cost int, ends []int) {
	type node struct {
		position, config int
		settled          bool // the run is empty, or ends with an event
	}
	byCost := map[int][]node{0: {{0, p.arrive(0, events, 0), true}}}
	seen := map[node]bool{}
	for ; len(byCost) > 0; cost++ {
		for i := 0; i < len(byCost[cost]); i++ {
			at := byCost[cost][i]
			if seen[at] {
				continue
			}
			seen[at] = true
			move := func(extra int, to node) { byCost[cost+extra] = append(byCost[cost+extra], to) }
			if at.position < len(events) {
				move(1, node{at.position + 1, p.arrive(at.config, events, at.position+1), at.settled})
			} else if closed && p.Final(at.config) || !closed && at.settled {
				ends = append(ends, at.config)
			}
			for _, edge := range p.Out[at.config] {
				if edge.Transition.Invisible {
					move(0, node{at.position, edge.To, false})
					continue
				}
				move(1, node{at.position, edge.To, false})
				if at.position < len(events) && edge.Transition.Name == events[at.position].name {
					move(p.differences(edge, events[at.position]), node{at.position + 1, p.arrive(edge.To, events, at.position+1), true})
				}
			}
		}
		if ends != nil {
			break
		}
		delete(byCost, cost)
	}
	return cost, ends
}
