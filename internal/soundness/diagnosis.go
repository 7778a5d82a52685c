// Package soundness checks soundness, and says of each problem where it is, for which data, and how to get there.
//
// A problem is a set of bad configurations that meets the reachable ones. The bad sets come from fixpoints that
// go backwards, and the reachable ones from one that goes forward. Where that doesn't end, each question
// that it leaves open gets a backward search of its own.
package soundness

import (
	"context"
	"math"
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// Check says whether m is sound. When ctx's deadline passes, the result has what is known by then.
func Check(ctx context.Context, m *model.Model, o analysis.Options) (*result.Result, error) {
	if len(m.Finals) == 0 {
		return nil, analysis.NeedsFinal(m, "soundness")
	}
	o.FinalRuns = false
	return analysis.Run(ctx, m, result.Sound, o, func(a *analysis.Analysis) error {
		d := &diagnosis{Analysis: a, fires: make([]bool, len(m.Transitions))}
		d.run()
		a.ShowMap(d.space, d.sets)
		return nil
	})
}

// diagnosis is the work on one model.
type diagnosis struct {
	*analysis.Analysis
	space       *space.Space
	sets        []symbolic.Bounds // the best map of A G E F final so far
	unbounded   bool
	fires       []bool   // by transition: it is known to fire
	dead        []bool   // by transition: the state equation shows that it is dead; nil before that is asked
	fromReduced bool     // the problems are those of a reduced graph
	notes       []string // on what the problems lack, if diagrams found them
}

func (d *diagnosis) settled() bool { return d.Result.Verdict != verdict.Unknown }

func (d *diagnosis) run() {
	d.Answer(analysis.Question{
		Listed: d.onList, Deep: d.onReduced, Diagrams: d.onDiagrams, Equation: d.onEquation, Settled: d.settled, Finished: d.finished,
	})
	d.addDead()
	for _, note := range d.notes {
		d.Note("%s", note)
	}
	if d.fromReduced && d.Result.Verdict == verdict.Violated {
		d.Note("only a reduced graph of markings was searched, so there may be further problems, and shorter runs")
	}
}

// finished reports whether there is nothing left to find.
func (d *diagnosis) finished() bool {
	listed := d.Result.Complete || suffice(d.Result.Problems, d.Options)
	return d.unbounded || listed && (!d.LacksMap() || d.sets != nil)
}

// suffice reports whether some problems spare the search for all.
func suffice(problems []result.Problem, o analysis.Options) bool {
	return o.Enough != nil && slices.ContainsFunc(problems, o.Enough)
}

func (d *diagnosis) onList(s *space.Space) (enough bool) {
	if s.Open != nil && s.Kind == space.Full && d.Result.Complete {
		d.space, d.sets = s, nil
		return !d.WantsMoreThan(s)
	}
	d.examine(s)
	if s.Open == nil {
		return d.Result.Complete && d.HasMapOf(s, d.sets)
	}
	if d.unbounded || d.settled() && s.Kind == space.Reachable && !d.WantsMoreThan(s) {
		return true
	}
	return d.settled() && !d.WantsMoreThan(s) && (len(s.Markings) >= maxListing || d.fromReduced && !d.Options.AllProblems)
}

// maxListing is how many markings are searched for further problems once one is known.
const maxListing = 100_000

// onReduced searches a reduced graph. Where the reduction may hide a problem,
// its graph still is a part of the full one that goes deep, and what it shows is true.
func (d *diagnosis) onReduced(limit int) (enough bool) {
	s := d.Reduce(limit)
	enough = s.Open == nil || s.Pumps != nil
	if s.Pumps != nil || !d.Reducible() {
		s.OpenWhereReduced()
	}
	d.examinePart(s)
	return enough
}

// examinePart is examine for a space that has no map to give.
func (d *diagnosis) examinePart(s *space.Space) {
	listed, sets := d.space, d.sets
	d.examine(s)
	if d.settled() {
		d.Use(s)
	}
	d.space, d.sets = listed, sets
}

// examine surveys one space with growing efforts.
func (d *diagnosis) examine(s *space.Space) {
	d.space, d.sets = s, nil
	d.WithGracePeriod(func() {
		for effort := range d.Efforts() {
			v := newSurvey(d.Analysis, s, effort)
			if !d.Result.Complete {
				d.take(v)
			}
			mapped := !d.WantsMapOf(s) || d.mapWith(v)
			if v.Growing != nil {
				d.Growing = v.Growing
			}
			more := v.undecided && (!d.settled() || d.RetriesWhenSettled(effort)) || !mapped && (!d.settled() || d.WantsMoreEffort(s, effort))
			if !more || d.unbounded || v.Growing == nil || s.Open != nil && effort*effort >= len(s.Markings) {
				return
			}
		}
	})
}

// take puts what a survey finds into the result.
func (d *diagnosis) take(v *survey) {
	complete := false
	defer func() { // also if time runs out midway
		if d.keep(v.problems, v.fires, complete) {
			d.fromReduced, d.notes = v.Kind == space.Reduced, nil
		}
	}()
	v.findProblems()
	complete = !v.undecided && v.Open == nil && (v.Kind != space.Reduced || v.problems == nil && d.bounded(v.Space))
}

// keep takes the findings of one search, and reports whether its problems replace those so far.
// They do if they are complete, or show no fewer kinds and dead transitions.
func (d *diagnosis) keep(problems []result.Problem, fires []bool, complete bool) bool {
	r := d.Result
	for i, fired := range fires {
		d.fires[i] = d.fires[i] || fired
	}
	if !complete && (len(problems) == 0 || breadth(problems) < breadth(r.Problems)) {
		return false
	}
	r.Verdict, r.Complete = verdict.Of(len(problems) == 0), complete
	r.Problems = append([]result.Problem{}, problems...)
	d.unbounded = count(problems, result.Unbounded) > 0
	return true
}

// breadth counts the kinds of problems, and the dead transitions. An unbounded place outweighs them all.
func breadth(problems []result.Problem) int {
	if count(problems, result.Unbounded) > 0 {
		return math.MaxInt
	}
	kinds := map[string]bool{}
	for _, p := range problems {
		kinds[p.Kind] = true
	}
	return len(kinds) + count(problems, result.DeadTransition)
}

// mapWith improves the map of A G E F final, and reports whether it is exact.
func (d *diagnosis) mapWith(v *survey) bool {
	d.Phase("fixpoints")
	finishes := v.canFinish()
	doomed := v.Map(func(n int) symbolic.Bounds { return v.Complement(finishes[n]) })
	atRisk := v.Fixpoint(v.Graph(doomed, nil)).Sets
	sets := v.Map(func(n int) symbolic.Bounds { return v.Complement(atRisk[n]) })
	if d.sets == nil || !d.Late() {
		d.sets = analysis.BetterMap(d.sets, sets)
	}
	return space.Exact(sets)
}
