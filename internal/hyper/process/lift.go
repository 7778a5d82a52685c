package process

import (
	"context"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// maxLifted is how many steps Lift may add to a lasso so that it closes in the net too.
const maxLifted = 100_000

// Lift returns a run of the Original that shows the formula the same as one of the reduction.
func (r *Reduction) Lift(ctx context.Context, run *system.Run) (lifted *system.Run, err error) {
	err = solving(ctx, func(e *symbolic.Engine) {
		s, rest := r.Slice(e, r.known(run)), r.restsFrom(run)
		lifted = &system.Run{Known: slices.Clone(run.Known), Loop: system.NoLoop}
		for v, l := range r.locals {
			lifted.Known[v] = lifted.Known[v] || l != nil
		}
		k, own := r.Original.Model.Start, r.Model.Initial
		rounds := map[string]int{} // the steps that have started the loop, by their configurations
		for step := 0; step < len(run.Steps) || run.Loop != system.NoLoop; step++ {
			e.Tick(1)
			if step > 0 && (step <= rest || rest == len(run.Steps) || !s.mayEnd(r.markingIn(run.At(step-1)), run.At(step-1))) {
				k, own = r.fire(s, k, own, run, step)
			}
			values := slices.Clone(run.At(step))
			values[r.marking()].Str = string(k)
			key := values[r.marking()].Pack(nil, expr.StringType)
			for v, l := range r.locals {
				if l != nil {
					values[v], key = own[v], own[v].Pack(key, l.v.Type)
				}
			}
			if run.Loop != system.NoLoop && step >= run.Loop && (step-run.Loop)%(len(run.Steps)-run.Loop) == 0 {
				if loop, closes := rounds[string(key)]; closes {
					lifted.Loop = loop
					return
				} else if step > len(run.Steps)+maxLifted {
					e.Fail(system.Undecidedf("its loop is too long in %s", r.Name()))
				}
				rounds[string(key)] = step
			}
			lifted.Steps = append(lifted.Steps, values)
		}
	})
	return lifted, err
}

// fire takes a step of run in the net, from a marking and values of the local variables. It returns those after it.
func (r *Reduction) fire(s *Slice, k model.Marking, own expr.Values, run *system.Run, step int) (model.Marking, expr.Values) {
	net, before, after := r.Original.Model, run.At(step-1), run.At(step)
	samples := r.Model.Transitions[len(r.Model.Transitions)-len(r.samples):]
	for _, t := range net.Enabled(k) {
		sample := samples[int(r.kinds[t.Index])-len(net.Transitions)]
		if !r.mayShow(run, step, sample.Name) || !s.allows(sample, before[:r.Final()], after[:r.Final()]) {
			continue
		}
		to := t.Fire(k)
		if next, found := r.choose(t, slices.Clone(own), 0, func(next expr.Values) bool {
			return model.State(int(r.stateOf(to, next))) == r.markingIn(after)
		}); found {
			return to, next
		}
	}
	s.e.Fail(fmt.Errorf("internal fault: no transition of %s takes a step of its reduction", r.Name()))
	return "", nil
}

// choose looks for values that t can give the local variables from v on, and that are wanted.
func (r *Reduction) choose(t *model.Transition, own expr.Values, v int, wanted func(expr.Values) bool) (expr.Values, bool) {
	for v < len(r.locals) && (r.locals[v] == nil || r.locals[v].guards[t] == nil) {
		v++
	}
	if v == len(r.locals) {
		return own, wanted(own)
	}
	l, was := r.locals[v], own[v]
	for _, next := range l.after(l.state("", own), t) {
		own[v] = l.values[next]
		if _, found := r.choose(t, own, v+1, wanted); found {
			return own, true
		}
	}
	own[v] = was
	return nil, false
}
