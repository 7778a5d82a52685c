package soundness

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

func (v *survey) findDeadTransitions() {
	may := v.taken(v.fires, func(arc space.Arc) symbolic.Bounds { return symbolic.Exactly(v.Needs(arc.Transition)) })
	for _, t := range v.Model.Transitions {
		if may[t.Index] {
			continue
		}
		v.problems = append(v.problems, problemOf(result.DeadTransition, v.Model, t))
		if !v.analysis.Options.BareDead {
			v.analysis.WithGracePeriod(func() { v.explainDead(&v.problems[len(v.problems)-1], t) })
		}
	}
}

// taken marks in sure each transition with an arc that is reached with the values that it needs. It asks about all
// the others at once, until no run to one of them is left. It returns those of which that may be true, if the space
// is closed: where a question stays open, it still leaves out those that the invariant rules out.
func (v *survey) taken(sure []bool, needs func(space.Arc) symbolic.Bounds) (may []bool) {
	untaken := func(n int) symbolic.Bounds {
		some := symbolic.Nothing
		for _, arc := range v.Arcs[n] {
			if !sure[arc.Index] {
				some = v.Either(some, needs(arc))
			}
		}
		return some
	}
	earlier := v.undecided
	v.undecided = false
	for more := true; more; more = v.ask(v.Map(untaken)) {
		v.mark(sure, func(n int, arc space.Arc) bool { return v.reached(n, needs(arc).Lower) })
	}
	may = slices.Clone(sure)
	if v.undecided {
		v.mark(may, func(n int, arc space.Arc) bool { return v.mayReach(n, needs(arc).Upper) })
	}
	v.undecided = v.undecided || earlier
	return may
}

// mark marks each transition that has an arc which passes a test.
func (v *survey) mark(marked []bool, test func(n int, arc space.Arc) bool) {
	for n, arcs := range v.Arcs {
		for _, arc := range arcs {
			marked[arc.Index] = marked[arc.Index] || test(n, arc)
		}
	}
}

// explainDead sets what t needs against what can hold where it has its tokens, or says which tokens it lacks.
func (v *survey) explainDead(p *result.Problem, t *model.Transition) {
	needs, possible, first := v.Needs(t), dd.False, -1
	var nearest *result.Waiting
	read := needs.Vars()
	for n, k := range v.Markings {
		switch reach := v.reach[n].Upper; {
		case v.Empty(reach):
		case !t.HasTokens(k):
			if w := v.waiting(t, k); nearest == nil || len(w.Lacks)+len(w.Blocks) < len(nearest.Lacks)+len(nearest.Blocks) {
				nearest = &w
			}
		default:
			unread := slices.DeleteFunc(reach.Vars(), func(x *expr.Var) bool { return slices.Contains(read, x) })
			possible = v.Or(possible, v.Exists(reach, unread...))
			if first < 0 {
				first = n
			} else {
				p.Others++
			}
		}
	}
	if first < 0 {
		p.Waiting = []result.Waiting{*nearest}
		return
	}
	locate(p, v.Model, v.Markings[first])
	p.Waiting = []result.Waiting{v.waiting(t, v.Markings[first])}
	p.When = v.instead(possible, needs)
}
