package equation

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// ends gives the places from which a transition needs tokens, and those on which it leaves some.
type ends func(*model.Transition) (from, to []model.Arc)

func forwards(t *model.Transition) (from, to []model.Arc) { return t.In, t.Out }

func backwards(t *model.Transition) (from, to []model.Arc) { return t.Out, t.In }

// refine adds what every run satisfies and a solution doesn't, and reports whether there is any such thing.
//
// The transitions of a run can all be enabled from the places that are marked at first. Without reset arcs
// the same holds backwards, from those that are marked in the end.
func (s *System) refine(counts []int, marked []bool) bool {
	known := len(s.constraints)
	initial := make([]bool, len(marked))
	for p := range s.Model.Start.All() {
		initial[p] = true
	}
	s.cutOff(counts, initial, forwards, func(int) *expr.Formula { return expr.False })
	if !slices.ContainsFunc(s.Model.Transitions, func(t *model.Transition) bool { return len(t.Resets) > 0 }) {
		s.cutOff(counts, marked, backwards, func(p int) *expr.Formula { return s.AtLeast(p, 1) })
	}
	return len(s.constraints) > known
}

// stranded returns the transitions with a count that never get a token on each place they need, if tokens are copied
// and not used up. It marks the places that get one.
func (s *System) stranded(counts []int, marked []bool, direction ends) []*model.Transition {
	left := slices.DeleteFunc(slices.Clone(s.Model.Transitions), func(t *model.Transition) bool { return counts[t.Index] == 0 })
	for before := len(left) + 1; len(left) < before; {
		before = len(left)
		left = slices.DeleteFunc(left, func(t *model.Transition) bool {
			from, to := direction(t)
			if slices.ContainsFunc(from, func(arc model.Arc) bool { return !marked[arc.Place] }) {
				return false
			}
			for _, arc := range to {
				marked[arc.Place] = true
			}
			return true
		})
	}
	return left
}

// cutOff takes the empty places on which the stranded transitions wait. If a run takes a token from those, then one
// of them had it at first, or it came from a transition that needs none of them.
func (s *System) cutOff(counts []int, marked []bool, direction ends, hadToken func(place int) *expr.Formula) {
	marked = slices.Clone(marked)
	waitedOn := map[int]bool{}
	var excuses []*expr.Formula
	for _, t := range s.stranded(counts, marked, direction) {
		from, _ := direction(t)
		for _, arc := range from {
			if !marked[arc.Place] && !waitedOn[arc.Place] {
				waitedOn[arc.Place] = true
				excuses = append(excuses, hadToken(arc.Place))
			}
		}
	}
	if len(waitedOn) == 0 {
		return
	}
	among := func(arc model.Arc) bool { return waitedOn[arc.Place] }
	var takers, feeders []*model.Transition
	for _, t := range s.Model.Transitions {
		from, to := direction(t)
		if slices.ContainsFunc(from, among) {
			takers = append(takers, t)
		} else if slices.ContainsFunc(to, among) {
			feeders = append(feeders, t)
		}
	}
	s.constraints = append(s.constraints, expr.Implies(s.Takes(takers), expr.Or(append(excuses, s.Takes(feeders))...)))
}
