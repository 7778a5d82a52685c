package soundness

import (
	"slices"

	"github.com/ada/ada/internal/engine/equation"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// stepsOfRuns is how many random steps are taken to see transitions fire.
const stepsOfRuns = 4000

// isUnsoundAndPlain reports whether d is of an unsound net with no guards, whose list of problems may lack some.
func (d *diagnosis) isUnsoundAndPlain() bool {
	return d.Result.Verdict == verdict.Violated && !d.Result.Complete && !d.Model.HasGuards()
}

// onEquation asks the state equation about the transitions that neither the searches nor random runs saw fire.
// Those runs may also show that the net is unbounded, which ends the search for its markings.
func (d *diagnosis) onEquation(s *equation.System) {
	if !d.isUnsoundAndPlain() {
		return
	}
	runs := d.RandomRuns(stepsOfRuns)
	for _, arcs := range runs.Arcs {
		for _, arc := range arcs {
			d.fires[arc.Index] = true
		}
	}
	if runs.Pumps != nil && !d.unbounded {
		d.examinePart(runs)
	}
	d.dead = make([]bool, len(d.fires))
	s.Cover(expr.True, d.fires, d.dead)
}

// addDead adds the dead transitions that the state equation shows, where the markings were not all found.
func (d *diagnosis) addDead() {
	if d.dead == nil && d.isUnsoundAndPlain() && slices.Contains(d.fires, false) {
		d.UseEquation(d.onEquation)
	}
	for i, dead := range d.dead {
		t := d.Model.Transitions[i]
		listed := func(p result.Problem) bool { return p.Kind == result.DeadTransition && p.Transition == t.ID }
		if dead && !slices.ContainsFunc(d.Result.Problems, listed) {
			d.Result.Problems = append(d.Result.Problems, problemOf(result.DeadTransition, d.Model, t))
		}
	}
}
