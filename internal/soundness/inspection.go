package soundness

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/readable"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// onDiagrams looks for problems and the map on a space whose markings are diagrams.
func (d *diagnosis) onDiagrams(s *saturation.Space, steps int) {
	if !d.Result.Complete {
		d.inspect(newInspection(d.Analysis, s, steps))
	}
	if d.WantsMapOn(s) {
		s.Bounded(steps, func() {
			doomed := s.Complement(s.Reaching(symbolic.Exactly(s.Final())))
			d.KeepMap(s, s.Complement(s.Reaching(doomed)))
		})
	}
}

func (d *diagnosis) inspect(x *inspection) {
	fires, complete := slices.Clone(d.fires), false
	defer func() { // also if time runs out midway
		if d.keep(x.problems, fires, complete) {
			d.fromReduced, d.notes = false, x.notes
		}
	}()
	for _, search := range []func(){x.findDeadlocks, x.findLivelocks, x.findImproperCompletions, func() { x.findDeadTransitions(fires) }} {
		since := x.Mark()
		search()
		x.Tidy(d.TidyAbove(), since)
	}
	complete = !x.undecided && x.Closed() && x.Count(x.Within) != nil
}

// inspection is one search for problems on a space of diagrams. Each problem that it reports is one marking,
// which stands for all with the same cause.
type inspection struct {
	*saturation.Space
	describer
	analysis *analysis.Analysis
	budget   int // steps for each fixpoint

	problems  []result.Problem
	notes     []string // on what that list lacks
	undecided bool     // a question is open
}

func newInspection(a *analysis.Analysis, s *saturation.Space, budget int) *inspection {
	return &inspection{Space: s, describer: describer{s.System, readable.New(s.Engine)}, analysis: a, budget: budget}
}

// try runs work within the budget, and reports whether it finished.
func (x *inspection) try(work func()) bool {
	worthwhile := x.Exact() || !suffice(x.problems, x.analysis.Options)
	finished := worthwhile && x.Bounded(x.budget, work)
	x.undecided = x.undecided || !finished
	return finished
}

// find returns some reachable configurations of a set, or False.
func (x *inspection) find(bad symbolic.Bounds) *dd.Node {
	found, none := dd.False, false
	x.try(func() { found, none = x.Find(bad) })
	x.undecided = x.undecided || found == dd.False && !none
	return found
}

// furtherShare multiplies the budget of findFurther, since no later turn is taken for its sake.
const furtherShare = 8

// findFurther is find for a kind of problem that is known already, so that it leaves no question open.
func (x *inspection) findFurther(kind string, bad symbolic.Bounds) *dd.Node {
	found, none := dd.False, false
	x.Bounded(furtherShare*x.budget, func() { found, none = x.Find(bad) })
	switch {
	case found == dd.False && !none:
		x.notes = append(x.notes, fmt.Sprintf("the search for further problems of kind %s was cut short, so there may be more", kind))
	case found != dd.False && count(x.problems, kind) >= maxCauses:
		x.notes = append(x.notes, fmt.Sprintf(onlyTheFirst, maxCauses, kind))
		return dd.False
	}
	return found
}

// maxCauses is the most problems of a kind that are listed for a net of many markings.
const maxCauses = 10

// eachCause lets explain report a problem among the reachable part of a bad set, until none is left.
// It returns what that problem leaves to be explained, which may be more than the bad set.
func (x *inspection) eachCause(kind string, bad symbolic.Bounds, explain func(found *dd.Node) (unexplained *dd.Node)) {
	for {
		var found *dd.Node
		if count(x.problems, kind) == 0 || x.analysis.Options.AllProblems {
			found = x.find(bad)
		} else {
			found = x.findFurther(kind, bad)
		}
		if found == dd.False {
			return
		}
		bad = x.Both(bad, symbolic.Exactly(explain(found)))
	}
}

// report adds a problem that shows in the markings of alike, and has explain fill it in, given a walk into found.
// The problem stands even if time runs out before that.
func (x *inspection) report(p result.Problem, found, alike *dd.Node, explain func(*result.Problem, *saturation.Walk)) {
	x.problems = append(x.problems, p)
	x.analysis.WithGracePeriod(func() {
		p, w := &x.problems[len(x.problems)-1], x.RunTo(found)
		explain(p, w)
		p.Run = x.steps(w.Run())
		p.Others = others(x.Count(alike))
	})
}

// others is one less than a number of markings, or 0 if a reader of JSON could not hold that.
func others(markings *big.Int) int {
	if markings == nil || markings.BitLen() > 53 {
		return 0
	}
	return max(0, int(markings.Int64())-1)
}

// when spells bad, a set of values, as far as it can be reached in a marking.
func (x *inspection) when(k model.Marking, bad *dd.Node) *result.Condition {
	reached := x.Values(x.At(x.Within, k), bad.Vars())
	return x.printer.ConditionBetween(x.And(bad, reached), bad)
}

// anyOf returns the markings with a token on one of the places that pass a test.
func (x *inspection) anyOf(test func(place int) bool) *dd.Node {
	var each []*dd.Node
	for p := range x.Model.Places {
		if test(p) {
			each = append(each, x.AtLeast(p, 1))
		}
	}
	return x.Some(each)
}

// findDeadTransitions marks the transitions that fire, and reports those that never do.
func (x *inspection) findDeadTransitions(fires []bool) {
	dead := make([]bool, len(fires))
	x.try(func() { x.Cover(symbolic.Everything, fires, dead) })
	for _, t := range x.Model.Transitions {
		x.undecided = x.undecided || !fires[t.Index] && !dead[t.Index]
		if !dead[t.Index] {
			continue
		}
		x.problems = append(x.problems, problemOf(result.DeadTransition, x.Model, t))
		if !x.analysis.Options.BareDead {
			x.analysis.WithGracePeriod(func() { x.explainDead(&x.problems[len(x.problems)-1], t) })
		}
	}
}

// explainDead sets what t needs against what can hold where it has its tokens, or says which tokens it lacks
// in a marking that has as many of them as any.
func (x *inspection) explainDead(p *result.Problem, t *model.Transition) {
	if ready := x.And(x.Within, x.HasTokens(t)); !x.Empty(ready) {
		k, needs := x.Smallest(ready), x.Needs(t)
		locate(p, x.Model, k)
		p.Others, p.Waiting = others(x.Count(ready)), []result.Waiting{x.waiting(t, k)}
		p.When = x.instead(x.Values(ready, needs.Vars()), needs)
		return
	}
	nearest := x.Within
	for _, arc := range t.In {
		if nearer := x.And(nearest, x.AtLeast(arc.Place, arc.Weight)); !x.Empty(nearer) {
			nearest = nearer
		}
	}
	p.Waiting = []result.Waiting{x.waiting(t, x.Smallest(nearest))}
}
