package bpmn

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/model"
)

// findExcusable marks the groups in which a token may lie while its join fires. In most diagrams there is none.
//
// It takes each join to wait for all unmarked groups, and marks those whose tokens can then be there together with
// what excuses them, until that marks no more. No run can be the first to fire a join beside a token of another group.
func (x *translation) findExcusable(joins []*join, start place) {
	others := x.goingOn(x.steps)
	for again := true; again; {
		var steps []step
		for _, j := range joins {
			steps = append(steps, combined(combined(j.byFirstFlow(), []step{j.sending()}), j.exits)...)
		}
		concurrent := findConcurrency(x.model.BPMN.Places, start.index(), slices.Concat(others, x.goingOn(steps)))
		again = false
		for _, j := range joins {
			for _, group := range j.groups {
				if !group.excusable && group.mayBeExcused(concurrent) {
					group.excusable, again = true, true
				}
			}
		}
	}
}

func (u *upstream) mayBeExcused(concurrent concurrency) bool {
	return slices.ContainsFunc(u.places, func(p place) bool {
		mayBeFull := slices.DeleteFunc(slices.Clone(u.awaited), func(flow place) bool { return !concurrent[p.index()].has(flow.index()) })
		return !u.holdsBack(mayBeFull)
	})
}

// awaiting is j's wait for the groups that always hold it back.
func (j *join) awaiting() (wait step) {
	for _, group := range j.groups {
		if !group.excusable {
			wait.absent = append(wait.absent, group.places...)
		}
	}
	return wait
}

// byFirstFlow returns a way to fire for each flow that may be the first full one. They ignore the excusable groups.
func (j *join) byFirstFlow() (ways []step) {
	flows, wait := placesOf(j.in), j.awaiting()
	for i := range flows {
		ways = append(ways, wait.and(step{absent: flows[:i], takes: flows[i : i+1], clears: flows[i+1:]}))
	}
	return ways
}

// groupByGroup adds steps that see to one excusable group after the other that it doesn't hold j back, and returns
// the way to fire after them. A token that enters a group makes them start again, so what they have seen stays true.
func (x *translation) groupByGroup(j *join) step {
	groups := slices.DeleteFunc(slices.Clone(j.groups), func(u *upstream) bool { return !u.excusable })
	checks := make([]place, len(groups)+1)
	for i := range checks {
		checks[i] = x.record(fmt.Sprintf("%s joining %d", j.ID, i+1), fmt.Sprintf("%s joining %d", j.Label(), i+1), "")
	}
	j.scope.records = append(j.scope.records, checks...)
	for _, fl := range j.in {
		x.add(step{reads: []place{fl.place}, absent: checks, gives: checks[:1]}.as(model.Internal, j.node))
	}
	groupOf := map[place]*upstream{}
	for i, group := range groups {
		ways := []step{{absent: group.places}}
		for _, p := range group.excusing {
			ways = append(ways, reading(p))
		}
		if group.excusing == nil {
			ways = append(ways, reading(group.awaited...))
		}
		x.addAll(model.Internal, j.node, combined(ways, []step{taking(checks[i]).and(giving(checks[i+1]))}))
		for _, p := range group.places {
			groupOf[p] = group
		}
	}
	x.amendments = append(x.amendments, func(other *step) {
		enters := func(to place) bool {
			return groupOf[to] != nil && !slices.ContainsFunc(other.takes, func(from place) bool { return groupOf[from] == groupOf[to] })
		}
		if slices.ContainsFunc(other.gives, enters) {
			other.clears = slices.Concat(other.clears, checks)
		}
	})
	return step{takes: checks[len(groups):], clears: placesOf(j.in)}
}
