package soundness

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// findDeadlocks takes the cause of a deadlock to be the transitions that only the data holds back.
// If there are none, it is the places that hold tokens.
func (v *survey) findDeadlocks() {
	m, deadlocks := v.Model, v.Deadlocks()
	parts := func(n int) (parts []int) {
		for _, t := range m.Enabled(v.Markings[n]) {
			parts = append(parts, t.Index)
		}
		if parts == nil {
			parts = []int{-1}
			for p := range v.Markings[n].All() {
				parts = append(parts, len(m.Transitions)+p)
			}
		}
		return parts
	}
	for _, c := range causes(v.confirm(deadlocks), parts) {
		n := c.nodes[0]
		p := result.Problem{Kind: result.Deadlock, Others: len(c.nodes) - 1}
		for _, t := range v.heldBack(v.Markings[n]) {
			p.Waiting = append(p.Waiting, v.waiting(t, v.Markings[n]))
		}
		v.report(p, n, deadlocks[n].Lower, func(_ *result.Problem, run runs.Run) {
			if _, _, moves := v.anyStep(n, run.End().Values, nil); moves {
				v.Fail(errors.New("internal fault: the run doesn't end in a deadlock"))
			}
		})
	}
}

// heldBack returns the transitions that have their tokens in k, and then those that have some of them.
// Where the data holds some back, a transition that waits elsewhere is only a consequence, and is left out.
func (v *survey) heldBack(k model.Marking) []*model.Transition {
	enabled, stuck := v.Model.Enabled(k), map[int]bool{}
	for _, t := range enabled {
		for _, arc := range t.In {
			stuck[arc.Place] = true
		}
	}
	waits := func(arc model.Arc) bool { return k.Tokens(arc.Place) > 0 && (enabled == nil || stuck[arc.Place]) }
	return append(enabled, slices.DeleteFunc(slices.Clone(v.Model.Transitions), func(t *model.Transition) bool {
		return t.HasTokens(k) || !slices.ContainsFunc(t.In, waits)
	})...)
}
