// Package soundness checks soundness, and says of each problem where it is, for which data, and how to get there.
//
// A problem is a set of bad configurations that meets the reachable ones. The bad sets come from fixpoints that
// go backwards, and the reachable ones from one that goes forward. Where that doesn't end, each question
// that it leaves open gets a backward search of its own.
package soundness

import (
	"context"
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
		d := &diagnosis{Analysis: a}
		d.run()
		a.ShowMap(d.space, d.sets)
		return nil
	})
}

// diagnosis is the work on one model.
type diagnosis struct {
	*analysis.Analysis
	space     *space.Space
	sets      []symbolic.Bounds // the best map of A G E F final so far
	unbounded bool
}

func (d *diagnosis) settled() bool { return d.Result.Verdict != verdict.Unknown }

// run searches the full graph if it is small or the map is wanted, and else tries a reduced one first.
func (d *diagnosis) run() {
	mayReduce := true
	for s := range d.Spaces() {
		if s.Open != nil && s.Kind == space.Full && mayReduce && d.Options.Map != analysis.MapAlways {
			mayReduce = false
			if d.reduce() {
				return
			}
			d.Use(s)
		}
		d.examine(s)
		if d.unbounded || d.settled() && s.Kind == space.Reachable && !d.WantsMoreThan(s) {
			return
		}
		if d.settled() && len(s.Markings) >= maxListing && !d.WantsMoreThan(s) {
			return
		}
	}
	if !d.settled() && mayReduce && d.space.Kind == space.Full && d.space.Open != nil {
		d.reduce()
	}
}

// maxListing is how many markings are searched for further problems once one is known.
const maxListing = 100_000

// reduce reports whether reduced graphs settle the verdict. Where the reduction may hide a problem,
// its graph still is a part of the full one that goes deep, and what it shows is true.
func (d *diagnosis) reduce() bool {
	most := d.Options.MaxStates
	for limit := analysis.MaxMapped; !d.Late(); limit *= 8 {
		d.Phase("states")
		s := d.Reduce(min(limit, most))
		last := s.Open == nil || s.Pumps != nil || limit >= most
		if s.Pumps != nil || !d.Reducible() {
			s.OpenWhereReduced()
		}
		d.Use(s)
		d.examine(s)
		if d.settled() || last {
			break
		}
	}
	if d.Result.Verdict == verdict.Violated {
		d.Note("only a reduced graph of markings was searched, so there may be further problems, and shorter runs")
	}
	return d.settled()
}

// examine surveys one space with growing efforts.
func (d *diagnosis) examine(s *space.Space) {
	d.space, d.sets = s, nil
	d.WithGracePeriod(func() {
		for effort := range d.Efforts() {
			v := &survey{Pass: space.Pass{Space: s, Effort: effort}, analysis: d.Analysis}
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
	r := d.Result
	defer func() { // also if time runs out midway
		if len(v.problems) > 0 && (len(v.problems) >= len(r.Problems) || !v.undecided && !d.Late()) {
			r.Verdict, r.Problems = verdict.Violated, v.problems
			d.unbounded = slices.ContainsFunc(v.problems, func(p result.Problem) bool { return p.Kind == result.Unbounded })
		}
	}()
	v.findProblems()
	if v.undecided || v.Open != nil || v.Kind == space.Reduced && (v.problems != nil || !d.bounded(v.Space)) {
		return
	}
	r.Complete = !v.cut
	if v.problems == nil {
		r.Verdict = verdict.Holds
	}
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
