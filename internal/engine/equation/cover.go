package equation

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Cover marks each transition as on a run that meets a goal, or as off all of them, as far as it can tell.
// It skips those that are marked already.
func (s *System) Cover(goal *expr.Formula, on, off []bool) {
	s.cover(goal, s.Model.Transitions, on, off)
}

// cover asks about some transitions at once, and halves them where that stays open.
func (s *System) cover(goal *expr.Formula, asked []*model.Transition, on, off []bool) {
	for {
		asked = slices.DeleteFunc(slices.Clone(asked), func(t *model.Transition) bool { return on[t.Index] || off[t.Index] })
		if len(asked) == 0 {
			return
		}
		run, none := s.Find(expr.And(goal, s.Takes(asked)))
		switch {
		case none:
			for _, t := range asked {
				off[t.Index] = true
			}
		case run != nil:
			for _, stretch := range run.Stretches {
				on[stretch.Moves[0].Edge.Label] = true
			}
		case len(asked) > 1:
			s.cover(goal, asked[:len(asked)/2], on, off)
			s.cover(goal, asked[len(asked)/2:], on, off)
			return
		default:
			return
		}
	}
}
