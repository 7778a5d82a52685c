package soundness

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/result"
)

// survey is one search for problems, on one space and with one effort.
type survey struct {
	space.Pass
	describer
	analysis *analysis.Analysis

	reach    []symbolic.Bounds // its lower bounds grow as runs are found
	within   space.Region      // an invariant, if reach isn't exact
	finishes []symbolic.Bounds

	problems  []result.Problem
	undecided bool   // a question is open
	fires     []bool // by transition: it is known to fire
}

// maxProblems is the most problems of a kind that get a run.
const maxProblems = 25

const onlyTheFirst = "only the first %d problems of kind %s are listed"

func newSurvey(a *analysis.Analysis, s *space.Space, effort int) *survey {
	return &survey{Pass: space.Pass{Space: s, Effort: effort}, describer: describer{a.System, a.Printer}, analysis: a}
}

func (v *survey) mostProblems() int {
	if v.analysis.Options.AllProblems {
		return len(v.Markings)
	}
	if v.Kind == space.Reduced {
		return maxCauses
	}
	return maxProblems
}

// forwardSteps is how much work the forward search may take for each round of effort, beyond that for each arc.
// It relates variables that the backward search keeps apart, and then its diagrams can explode.
const (
	forwardSteps      = 10_000
	forwardStepsByArc = 10
)

// findReach bounds the values with which each node is reached.
func (v *survey) findReach() {
	v.analysis.Phase("reachability")
	steps := forwardSteps
	for _, arcs := range v.Arcs {
		steps += forwardStepsByArc * len(arcs)
	}
	v.Limited(v.Effort*steps, func() {
		forward := v.Reach(nil, analysis.ForwardShare*v.Effort)
		v.reach = forward.Sets
		v.Grows(forward.Growing)
		if !space.Exact(v.reach) {
			v.Grows(&symbolic.Growth{})
			v.within = space.Region(v.reach).Widest()
		}
	})
	v.analysis.Phase("problems")
}

func (v *survey) findProblems() {
	v.findReach()
	v.fires = make([]bool, len(v.Model.Transitions))
	v.mark(v.fires, func(n int, arc space.Arc) bool { return v.reached(n, v.Needs(arc.Transition)) })
	v.findUnbounded()
	v.findDeadlocks()
	v.findLivelocks()
	v.findImproperCompletions()
	if v.Open == nil && (v.Kind != space.Reduced || v.problems == nil && !v.undecided) {
		v.findDeadTransitions()
	}
}

// canFinish returns the values from which a final state can be reached.
func (v *survey) canFinish() []symbolic.Bounds {
	if v.finishes == nil {
		v.finishes = v.Fixpoint(v.Graph(v.Where(v.Model.IsFinal), nil)).Sets
	}
	return v.finishes
}

// reached reports whether some of f is known to be reachable at node n.
func (v *survey) reached(n int, f *dd.Node) bool {
	return f != dd.False && !v.Empty(v.And(v.reach[n].Lower, f))
}

// mayReach reports whether some of f may be reachable at node n.
func (v *survey) mayReach(n int, f *dd.Node) bool {
	return f != dd.False && !v.Empty(v.And(v.reach[n].Upper, f))
}

// confirm returns the nodes at which some of a bad set is reached.
func (v *survey) confirm(bad []symbolic.Bounds) (nodes []int) {
	unconfirmed := func(n int) symbolic.Bounds {
		if v.reached(n, bad[n].Lower) {
			return symbolic.Nothing
		}
		return bad[n]
	}
	for asked := 0; v.ask(v.Map(unconfirmed)); asked++ {
		if asked > v.mostProblems() {
			v.undecided = true
			break
		}
	}
	for n := range bad {
		if v.reached(n, bad[n].Lower) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// ask looks for a run into targets, of which none is known to be reached, and adds its end to what is.
// It reports whether it found one. If it can't rule one out either, the survey is undecided.
func (v *survey) ask(targets []symbolic.Bounds) bool {
	open := false
	for n, target := range targets {
		open = open || v.mayReach(n, target.Upper)
	}
	if !open {
		return false
	}
	g := v.Graph(targets, v.within)
	fixpoint, start := v.Fixpoint(g), v.Model.Initial.Env()
	if v.Holds(fixpoint.Sets[v.Start].Lower, start) {
		if stretches, ok := fixpoint.Run(v.Start, v.Model.Initial); ok {
			n, end := v.Start, runs.FromStart(v.Model, stretches).End()
			if len(stretches) > 0 {
				moves := stretches[len(stretches)-1].Moves
				n = moves[len(moves)-1].Edge.To
			}
			v.reach[n].Lower = v.Or(v.reach[n].Lower, v.Point(v.Model.Vars, end.Values))
			return true
		}
	}
	if v.Holds(fixpoint.Sets[v.Start].Upper, start) && (v.Open != nil || !v.Unreachable(g, v.Start, v.Initial(), analysis.SpacerShare*v.Effort)) {
		v.undecided = true
	}
	return false
}

// runTo returns a run into f at node n, of which some must be reached.
func (v *survey) runTo(n int, f *dd.Node) (run runs.Run, shortest, ok bool) {
	targets := slices.Repeat([]symbolic.Bounds{symbolic.Nothing}, len(v.Markings))
	targets[n] = symbolic.Exactly(f)
	g := v.Graph(targets, nil)
	stretches, ok := v.Shortest(g, v.Start, v.Model.Initial)
	shortest = ok && v.Kind != space.Reduced
	for _, within := range []space.Region{nil, v.reach} {
		if ok {
			break
		}
		if fixpoint := v.Solve(v.Graph(targets, within), analysis.ForwardShare*v.Effort); v.Holds(fixpoint.Sets[v.Start].Lower, v.Model.Initial.Env()) {
			stretches, ok = fixpoint.Run(v.Start, v.Model.Initial)
		}
	}
	run = runs.FromStart(v.Model, stretches)
	if end := run.End(); ok && (end.Marking != v.Markings[n] || !v.Holds(f, end.Values.Env())) {
		v.Fail(errors.New("internal fault: the run doesn't lead to the problem"))
	}
	return run, shortest, ok
}

// report adds a problem at node n for the values of bad that are reached there. It lets explain add to it,
// given a run into it. The problem stands even if time runs out before that.
func (v *survey) report(p result.Problem, n int, bad *dd.Node, explain func(*result.Problem, runs.Run)) {
	if count(v.problems, p.Kind) == v.mostProblems() {
		v.analysis.Note(onlyTheFirst, v.mostProblems(), p.Kind)
		return
	}
	locate(&p, v.Model, v.Markings[n])
	v.problems = append(v.problems, p)
	v.analysis.WithGracePeriod(func() {
		p := &v.problems[len(v.problems)-1]
		p.When = v.analysis.Printer.ConditionBetween(v.And(bad, v.reach[n].Upper), bad)
		if run, shortest, ok := v.runTo(n, bad); ok {
			p.Run = v.steps(run)
			p.Shortest = shortest && p.Run != nil
			if explain != nil {
				explain(p, run)
			}
		}
	})
}

func count(problems []result.Problem, kind string) (n int) {
	for _, p := range problems {
		if p.Kind == kind {
			n++
		}
	}
	return n
}
