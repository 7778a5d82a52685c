package soundness

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// findDeadTransitions asks about all that aren't known to fire at once, until no run to one of them is left.
// If that stays open, it still reports those that the invariant rules out.
func (v *survey) findDeadTransitions() {
	fires := make([]bool, len(v.Model.Transitions))
	unfired := func(n int) symbolic.Bounds {
		needs := dd.False
		for _, arc := range v.Arcs[n] {
			if !fires[arc.Index] {
				needs = v.Or(needs, v.Needs(arc.Transition))
			}
		}
		return symbolic.Exactly(needs)
	}
	earlier := v.undecided
	v.undecided = false
	for more := true; more; more = v.ask(v.Map(unfired)) {
		v.mark(fires, v.reached)
	}
	if v.undecided {
		v.mark(fires, v.mayReach)
	}
	v.undecided = v.undecided || earlier
	for _, t := range v.Model.Transitions {
		if !fires[t.Index] {
			v.problems = append(v.problems, result.Problem{Kind: result.DeadTransition, Transition: t.ID, Name: t.Name, Line: t.Line})
			v.analysis.WithGracePeriod(func() { v.explainDead(&v.problems[len(v.problems)-1], t) })
		}
	}
}

// mark sets fires for each transition whose needs pass a test at a node where it has its tokens.
func (v *survey) mark(fires []bool, test func(n int, needs *dd.Node) bool) {
	for n, arcs := range v.Arcs {
		for _, arc := range arcs {
			fires[arc.Index] = fires[arc.Index] || test(n, v.Needs(arc.Transition))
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
	v.locate(p, first)
	p.Waiting = []result.Waiting{v.waiting(t, v.Markings[first])}
	p.When = v.analysis.Printer.Condition(v.Minus(v.Prune(possible), v.overlap(possible, needs)))
}

// overlap is what a bound on the possible values wrongly has of needs.
func (v *survey) overlap(possible, needs *dd.Node) *dd.Node {
	if v.Empty(v.And(possible, needs)) {
		return dd.False
	}
	return needs
}
