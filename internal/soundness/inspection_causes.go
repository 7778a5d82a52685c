package soundness

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// findDeadlocks takes the cause of a deadlock to be the transitions that only the data holds back. Of those in which
// every transition lacks tokens, it shows enough that each place on which a token can be stuck is in one.
func (x *inspection) findDeadlocks() {
	var all, plain *dd.Node
	finished := x.try(func() {
		all = x.Deadlocks()
		plain = x.WithoutData().Forward(x.Model.Transitions).Stuck(all)
	})
	if !finished {
		return
	}
	x.eachCause(result.Deadlock, symbolic.Exactly(x.Minus(all, plain)), func(found *dd.Node) *dd.Node {
		k := x.leastHeldBack(found)
		enabled := x.Model.Enabled(k)
		var tokens, needs []*dd.Node
		for _, t := range enabled {
			tokens, needs = append(tokens, x.HasTokens(t)), append(needs, x.Needs(t))
		}
		alike := x.Every(tokens)
		x.problems = slices.DeleteFunc(x.problems, func(p result.Problem) bool { return holdsBack(p, enabled) })
		x.reportDeadlock(k, found, alike, x.Not(x.Prune(x.Any(needs...))))
		return x.Not(alike)
	})
	shown := x.finalPlaces()
	x.eachCause(result.Deadlock, symbolic.Exactly(plain), func(found *dd.Node) *dd.Node {
		k := x.Smallest(found)
		x.reportDeadlock(k, found, x.Covering(k), dd.True)
		for p := range k.All() {
			shown[p] = true
		}
		return x.anyOf(func(p int) bool { return !shown[p] })
	})
}

// holdsBack reports whether some transitions all have their tokens in a deadlock. One that was found by a single run
// may have several causes at once, and then gives way to each of them.
func holdsBack(p result.Problem, transitions []*model.Transition) bool {
	return !slices.ContainsFunc(transitions, func(t *model.Transition) bool {
		return !slices.ContainsFunc(p.Waiting, func(w result.Waiting) bool { return w.Transition == t.ID && w.Lacks == nil && w.Blocks == nil })
	})
}

// finalPlaces marks the places of the final markings.
func (x *inspection) finalPlaces() []bool {
	marked := make([]bool, len(x.Model.Places))
	for _, final := range x.Model.Finals {
		for p := range final.All() {
			marked[p] = true
		}
	}
	return marked
}

// leastHeldBack returns a marking of some deadlocks, such that no other has tokens for only some of its transitions.
func (x *inspection) leastHeldBack(deadlocks *dd.Node) model.Marking {
	markings, needed := x.MarkingsOf(deadlocks), map[*model.Transition]bool{}
	for {
		k := x.Smallest(markings)
		enabled := x.Model.Enabled(k)
		i := slices.IndexFunc(enabled, func(t *model.Transition) bool { return !needed[t] })
		if i < 0 {
			return k
		}
		if without := x.Minus(markings, x.HasTokens(enabled[i])); without != dd.False {
			markings = without
		} else {
			needed[enabled[i]] = true
		}
	}
}

func (x *inspection) reportDeadlock(k model.Marking, found, alike, values *dd.Node) {
	p := problemAt(result.Deadlock, x.Model, k)
	x.report(p, x.And(found, x.Marking(k)), x.And(found, alike), func(p *result.Problem, w *saturation.Walk) {
		x.confirmDeadlock(w.Run())
		p.When = x.when(k, values)
		for _, t := range heldBack(x.Model, k) {
			p.Waiting = append(p.Waiting, x.waiting(t, k))
		}
	})
	suggestValues(x.analysis, x.unlistedString(values))
}

// wanderShare is how many random steps for each transition are taken from a livelock, to get to where it ends up.
const wanderShare = 4

// findLivelocks takes the cause of a livelock to be the markings in which it ends up.
// A configuration that can get there has the same cause.
func (x *inspection) findLivelocks() {
	var locked symbolic.Bounds
	finished := x.try(func() {
		canStop := x.CanStop()
		locked = symbolic.Bounds{Lower: x.Minus(x.Within, canStop.Upper), Upper: x.Minus(x.Within, canStop.Lower)}
	})
	if !finished {
		return
	}
	x.eachCause(result.Livelock, locked, func(found *dd.Node) *dd.Node {
		w := x.RunTo(found)
		w.Wander(wanderShare * len(x.Model.Transitions))
		forward := x.Forward(x.Model.Transitions).With(saturation.Limits{Rounds: x.Rounds})
		trap, unexplained := x.Configuration(w.At.Marking, w.At.Values), dd.False
		x.Bounded(x.budget, func() {
			trap = forward.Close(trap, x.Within)
			unexplained = x.Not(x.Reaching(symbolic.Exactly(x.And(locked.Lower, x.MarkingsOf(trap)))).Lower)
		})
		x.reportLivelock(w, trap, locked.Lower)
		return unexplained
	})
}

// reportLivelock reports the livelock in which a walk has ended, and from which it can only get into trap.
func (x *inspection) reportLivelock(w *saturation.Walk, trap, locked *dd.Node) {
	x.problems = append(x.problems, problemAt(result.Livelock, x.Model, w.At.Marking))
	x.analysis.WithGracePeriod(func() {
		p := &x.problems[len(x.problems)-1]
		if x.Meets(trap, x.Reached) {
			w = x.RunTo(x.And(trap, x.Reached))
		}
		cycle := w.Circle()
		locate(p, x.Model, w.At.Marking)
		p.Run, p.Others = x.steps(w.Run()), others(x.Count(trap))
		p.When = x.lockedWhen(w.At.Marking, locked)
		if cycle != nil {
			run := cycle.Run()
			run.WithGuards = true
			p.Cycle = x.steps(run)[1:]
		}
		p.Waiting = x.closedExits(trap)
	})
}

// lockedWhen spells the data with which a marking is in a livelock, as far as it can be reached.
func (x *inspection) lockedWhen(k model.Marking, locked *dd.Node) *result.Condition {
	bad := x.At(locked, k)
	return x.printer.ConditionBetween(bad, x.Or(bad, x.Not(x.At(x.Within, k))))
}

// closedExits describes the transitions that have their tokens somewhere in a trap, and never fire there.
func (x *inspection) closedExits(trap *dd.Node) (exits []result.Waiting) {
	if !x.HasData() {
		return nil
	}
	fires := x.Forward(x.Model.Transitions).Taken(trap, dd.True)
	markings := x.MarkingsOf(trap)
	for i, ready := range x.WithoutData().Forward(x.Model.Transitions).Taken(markings, dd.True) {
		if t := x.Model.Transitions[i]; ready && !fires[i] {
			exits = append(exits, x.waiting(t, x.Smallest(x.And(markings, x.HasTokens(t)))))
		}
	}
	return exits
}

// findImproperCompletions takes the cause to be the places with tokens left over.
// A token that is on its way to one of those, or has moved on from there, has the same cause.
func (x *inspection) findImproperCompletions() {
	m, covering := x.Model, dd.False
	for _, final := range m.Finals {
		if final != "" {
			covering = x.Or(covering, x.Covering(final))
		}
	}
	shown := x.finalPlaces()
	x.eachCause(result.ImproperCompletion, symbolic.Exactly(x.Minus(covering, x.Final())), func(found *dd.Node) *dd.Node {
		k := x.Smallest(found)
		p := problemAt(result.ImproperCompletion, m, k)
		p.Places = labels(m, leftOver(m, k))
		x.report(p, x.And(found, x.Marking(k)), x.And(found, x.Covering(k)), func(p *result.Problem, _ *saturation.Walk) {
			p.When = x.printer.Condition(dd.True)
		})
		for place, onPath := range pathsThrough(m, leftOver(m, k)) {
			shown[place] = shown[place] || onPath
		}
		return x.anyOf(func(p int) bool { return !shown[p] })
	})
}

// pathsThrough marks some places, those from which arcs lead to them, and those to which arcs lead from them.
func pathsThrough(m *model.Model, places []int) []bool {
	before, after := make([]bool, len(m.Places)), make([]bool, len(m.Places))
	for _, p := range places {
		before[p], after[p] = true, true
	}
	spread := func(marked []bool, from, to []model.Arc) (grew bool) {
		if slices.ContainsFunc(from, func(arc model.Arc) bool { return marked[arc.Place] }) {
			for _, arc := range to {
				grew = grew || !marked[arc.Place]
				marked[arc.Place] = true
			}
		}
		return grew
	}
	for grew := true; grew; {
		grew = false
		for _, t := range m.Transitions {
			back, on := spread(before, t.Out, t.In), spread(after, t.In, t.Out)
			grew = grew || back || on
		}
	}
	for p := range before {
		before[p] = before[p] || after[p]
	}
	return before
}
