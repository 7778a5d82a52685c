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

// lacksDead reports whether d is an unsound net with no guards, whose list of problems may lack dead transitions.
func (d *diagnosis) lacksDead() bool {
	return d.Result.Verdict == verdict.Violated && !d.Result.Complete && !d.Model.HasGuards() && slices.Contains(d.fires, false)
}

// onEquation asks the state equation about the transitions that neither the searches nor random runs saw fire.
func (d *diagnosis) onEquation(s *equation.System) {
	if !d.lacksDead() {
		return
	}
	for _, arcs := range d.RandomRuns(stepsOfRuns).Arcs {
		for _, arc := range arcs {
			d.fires[arc.Index] = true
		}
	}
	d.dead = make([]bool, len(d.fires))
	s.Cover(expr.True, d.fires, d.dead)
}

// addDead adds the dead transitions that the state equation shows, where the markings were not all found.
func (d *diagnosis) addDead() {
	if d.dead == nil && d.lacksDead() {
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
