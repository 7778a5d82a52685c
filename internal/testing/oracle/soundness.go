package oracle

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Problems is all that keeps a bounded model from being sound. The numbers are those of reachable configurations.
type Problems struct {
	Deadlocks, Livelocks, ImproperCompletions []int
	DeadTransitions                           []*model.Transition
}

// Sound reports whether there is no problem.
func (p Problems) Sound() bool {
	return len(p.Deadlocks)+len(p.Livelocks)+len(p.ImproperCompletions)+len(p.DeadTransitions) == 0
}

// Problems diagnoses a closed space. Being finite, it has no unbounded place.
func (s *Space) Problems() Problems {
	p := Problems{DeadTransitions: slices.Clone(s.Case.Model.Transitions)}
	for n, trapped := range s.Livelocks()[:s.Reachable] {
		if s.Deadlock(n) {
			p.Deadlocks = append(p.Deadlocks, n)
		}
		if trapped {
			p.Livelocks = append(p.Livelocks, n)
		}
		covers := func(final model.Marking) bool { return final != "" && s.Configs[n].Marking.Covers(final) }
		if !s.Final(n) && slices.ContainsFunc(s.Case.Model.Finals, covers) {
			p.ImproperCompletions = append(p.ImproperCompletions, n)
		}
		for _, edge := range s.Out[n] {
			p.DeadTransitions = slices.DeleteFunc(p.DeadTransitions, func(t *model.Transition) bool { return t == edge.Transition })
		}
	}
	return p
}

// OffRunsTo returns the transitions that are on no run from the initial configuration to one that passes a test.
func (s *Space) OffRunsTo(goal func(n int) bool) []*model.Transition {
	off, leads := slices.Clone(s.Case.Model.Transitions), s.Reaching(goal)
	for _, edges := range s.Out[:s.Reachable] {
		for _, edge := range edges {
			off = slices.DeleteFunc(off, func(t *model.Transition) bool { return t == edge.Transition && leads[edge.To] })
		}
	}
	return off
}

// Pumped returns places that are surely unbounded: a run that the search took adds to them, restores the data,
// and is neither inhibited by nor resets a place that grew. There may be others.
func (s *Space) Pumped() []int {
	var pumped []int
	for n, to := range s.Configs[:s.Reachable] {
		var touched []int
		for at := n; at != 0; {
			edge := s.In[at][0]
			at, touched = edge.From, slices.Concat(touched, edge.Transition.Inhibitors, edge.Transition.Resets)
			from := s.Configs[at]
			grew := func(place int) bool { return to.Marking.Tokens(place) > from.Marking.Tokens(place) }
			if to.Marking.Covers(from.Marking) && slices.EqualFunc(from.Values, to.Values, expr.Value.Equal) && !slices.ContainsFunc(touched, grew) {
				for place := range to.Marking.All() {
					if grew(place) && !slices.Contains(pumped, place) {
						pumped = append(pumped, place)
					}
				}
			}
		}
	}
	return pumped
}
