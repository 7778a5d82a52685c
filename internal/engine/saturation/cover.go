package saturation

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
)

// Cover marks each transition as on a run that enters a set by it, or as off all of them, as far as s tells.
// It skips those that are marked already.
func (s *Space) Cover(into symbolic.Bounds, on, off []bool) {
	open := func() []*model.Transition {
		return slices.DeleteFunc(slices.Clone(s.Model.Transitions), func(t *model.Transition) bool { return on[t.Index] || off[t.Index] })
	}
	if s.Closed() {
		may := s.Forward(open()).Taken(s.Within, into.Upper)
		for _, t := range open() {
			off[t.Index] = !may[t.Index]
			on[t.Index] = may[t.Index] && s.Exact() && into.Exact()
		}
	}
	if !s.Exact() {
		s.coverByPaths(into.Lower, open, on)
	}
	for found := s.Reached; found != dd.False && len(open()) > 0; {
		for i, taken := range s.Forward(open()).Taken(found, into.Lower) {
			on[i] = on[i] || taken
		}
		if s.Within == s.Reached || len(open()) == 0 {
			return
		}
		before, none := s.Backward(open()), false
		found, none = s.Find(symbolic.Bounds{Lower: before.Step(into.Lower), Upper: before.Step(into.Upper)})
		for _, t := range open() {
			off[t.Index] = none
		}
	}
}

// StepInto returns a transition that leads into goal, if need be out of s, and the reached configurations from which
// it does. It returns False if there is none.
func (s *Space) StepInto(goal *dd.Node) (from *dd.Node, by *model.Transition) {
	i := slices.Index(s.Forward(s.Model.Transitions).Taken(s.Reached, goal), true)
	if i < 0 {
		return dd.False, nil
	}
	by = s.Model.Transitions[i]
	return s.And(s.Reached, s.Preimage(by, goal)), by
}
