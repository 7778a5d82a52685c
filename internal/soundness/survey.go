package soundness

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// survey is one search for problems, on one space and with one effort.
type survey struct {
	space.Pass
	analysis *analysis.Analysis

	reach    []symbolic.Bounds // its lower bounds grow as runs are found
	within   space.Region      // an invariant, if reach isn't exact
	finishes []symbolic.Bounds

	problems  []result.Problem
	undecided bool // a question is open
	cut       bool // there are more problems of a kind than maxProblems
}

// maxProblems is the most problems of a kind that get a run.
const maxProblems = 25

// forwardSteps is how much work the forward search may take for each round of effort, beyond that for each arc.
// It relates variables that the backward search keeps apart, and then its diagrams can explode.
const (
	forwardSteps      = 10_000
	forwardStepsByArc = 10
)

func (v *survey) findProblems() {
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
		if asked > maxProblems {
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

// runTo returns a shortest run into f at node n, of which some must be reached.
func (v *survey) runTo(n int, f *dd.Node) (runs.Run, bool) {
	targets := slices.Repeat([]symbolic.Bounds{symbolic.Nothing}, len(v.Markings))
	targets[n] = symbolic.Exactly(f)
	g := v.Graph(targets, nil)
	stretches, ok := v.Shortest(g, v.Start, v.Model.Initial)
	for _, within := range []space.Region{nil, v.reach} {
		if ok {
			break
		}
		if fixpoint := v.Solve(v.Graph(targets, within), analysis.ForwardShare*v.Effort); v.Holds(fixpoint.Sets[v.Start].Lower, v.Model.Initial.Env()) {
			stretches, ok = fixpoint.Run(v.Start, v.Model.Initial)
		}
	}
	run := runs.FromStart(v.Model, stretches)
	if end := run.End(); ok && (end.Marking != v.Markings[n] || !v.Holds(f, end.Values.Env())) {
		v.Fail(errors.New("internal fault: the run doesn't lead to the problem"))
	}
	return run, ok
}

// steps replays a run and spells it. It returns nil if the run is too long for that.
func (v *survey) steps(run runs.Run) []result.Step {
	if err := run.Replay(runs.Observer{}); errors.Is(err, runs.ErrTooLong) {
		return nil
	} else if err != nil {
		v.Fail(err)
	}
	return run.Steps()
}

// report adds a problem at node n for the values of bad that are reached there. It lets explain add to it,
// given a run into it. The problem stands even if time runs out before that.
func (v *survey) report(p result.Problem, n int, bad *dd.Node, explain func(*result.Problem, runs.Run)) {
	if p.Kind != result.DeadTransition && v.count(p.Kind) == maxProblems {
		v.analysis.Note("only the first %d problems of kind %s are listed", maxProblems, p.Kind)
		v.cut = true
		return
	}
	v.locate(&p, n)
	v.problems = append(v.problems, p)
	v.analysis.WithGracePeriod(func() {
		p := &v.problems[len(v.problems)-1]
		p.When = v.analysis.Printer.ConditionBetween(v.And(bad, v.reach[n].Upper), bad)
		if run, ok := v.runTo(n, bad); ok {
			p.Run = v.steps(run)
			if explain != nil {
				explain(p, run)
			}
		}
	})
}

func (v *survey) locate(p *result.Problem, n int) {
	p.State, p.Marking = v.Model.StateName(v.Markings[n]), v.Model.TokensByID(v.Markings[n])
}

func (v *survey) count(kind string) (n int) {
	for _, p := range v.problems {
		if p.Kind == kind {
			n++
		}
	}
	return n
}

// waiting says what keeps t from firing in a marking.
func (v *survey) waiting(t *model.Transition, k model.Marking) result.Waiting {
	w := result.Waiting{Transition: t.ID, Name: t.Name, Line: t.Line}
	if needs := v.Needs(t); needs != dd.True {
		w.Needs = v.analysis.Printer.Condition(needs)
	}
	for _, arc := range t.In {
		if k.Tokens(arc.Place) < arc.Weight {
			w.Lacks = append(w.Lacks, v.Model.PlaceLabel(arc.Place))
		}
	}
	for _, p := range t.Inhibitors {
		if k.Tokens(p) > 0 {
			w.Blocks = append(w.Blocks, v.Model.PlaceLabel(p))
		}
	}
	return w
}
