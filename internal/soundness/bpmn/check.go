// Package bpmn checks the soundness of a BPMN diagram, and tells its problems in the diagram's own words.
//
// The diagnosis of the diagram's net has all the answers. A run that ends in a gap or with a second token is a deadlock
// at a place that says so, a node is dead if all its transitions are, and conditions overlap if a transition
// that needs two of them is not dead.
package bpmn

import (
	"cmp"
	"context"
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/soundness"
	"github.com/ada/ada/internal/verdict"
)

// Check diagnoses any model, and one that is a diagram in its words. Problems of the allowed kinds are warnings.
func Check(ctx context.Context, m *model.Model, allowed []string, o analysis.Options) (*result.Result, error) {
	if m.BPMN == nil {
		r, err := soundness.Check(ctx, m, o)
		if err == nil {
			r.Allow(allowed)
		}
		return r, err
	}
	d := &diagnosis{BPMN: m.BPMN, model: m, places: map[string]int{}}
	for i, p := range m.Places {
		d.places[p.ID] = i
	}
	o.AllProblems, o.BareDead = true, true
	if !slices.Contains(allowed, result.LackOfSynchronisation) {
		o.Enough = d.isSecondToken
	}
	r, err := soundness.Check(ctx, m, o)
	if err != nil {
		return nil, err
	}
	found := r.Problems
	r.Problems, r.Warnings = []result.Problem{}, []result.Problem{}
	d.result = r
	d.retell(found)
	if err := d.spell(ctx, o); err != nil {
		return nil, err
	}
	d.conclude(ctx, allowed)
	return r, nil
}

// diagnosis is the work of retelling.
type diagnosis struct {
	*model.BPMN
	model      *model.Model
	result     *result.Result
	places     map[string]int // by id
	conditions []condition    // that wait to be spelt

	unsynchronised bool // a flow can get a second token
}

// retell takes the problems of the net.
func (d *diagnosis) retell(found []result.Problem) {
	dead := map[string]bool{}
	for _, p := range found {
		switch p.Kind {
		case result.DeadTransition:
			dead[p.Transition] = true
		case result.Deadlock:
			d.stop(p)
		case result.Livelock:
			d.add(d.livelock(p), false)
		}
	}
	d.result.Warnings = slices.DeleteFunc(d.result.Warnings, func(w result.Problem) bool { return d.lists(result.Gap, w.Element) })
	if !d.result.Complete { // a transition that isn't listed may still be dead
		return
	}
	d.findOverlaps(dead)
	if !d.unsynchronised {
		d.findDeadNodes(dead)
	}
}

func (d *diagnosis) lists(kind, element string) bool {
	same := func(p result.Problem) bool { return p.Kind == kind && p.Element == element }
	return slices.ContainsFunc(d.result.Problems, same) || slices.ContainsFunc(d.result.Warnings, same)
}

// add lists a problem, unless its element has one of that kind.
func (d *diagnosis) add(p result.Problem, warning bool) {
	switch {
	case d.lists(p.Kind, p.Element):
	case warning:
		d.result.Warnings = append(d.result.Warnings, p)
	default:
		d.result.Problems = append(d.result.Problems, p)
	}
}

// order puts causes before what may follow from them.
var order = []string{result.Gap, result.LackOfSynchronisation, result.Deadlock, result.Livelock, result.PossibleGap, result.Overlap, result.DeadTransition}

func (d *diagnosis) conclude(ctx context.Context, allowed []string) {
	r := d.result
	switch {
	case len(r.Problems) > 0:
		r.Verdict = verdict.Violated
	case r.Complete:
		r.Verdict = verdict.Holds
	case ctx.Err() != nil:
		r.Verdict, r.Reason = verdict.Unknown, cmp.Or(r.Reason, "the time limit was reached")
	default:
		r.Verdict, r.Reason = verdict.Unknown, cmp.Or(r.Reason, "the search for problems did not come to an end")
	}
	r.Allow(allowed)
	r.Complete = r.Complete && !d.unsynchronised
	for _, list := range [][]result.Problem{r.Problems, r.Warnings} {
		slices.SortStableFunc(list, func(p, q result.Problem) int {
			return cmp.Or(slices.Index(order, p.Kind)-slices.Index(order, q.Kind), p.Line-q.Line)
		})
	}
}
