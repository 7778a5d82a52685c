package process

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/smt"
)

// Slice is a process without the variables on which neither the observed ones nor any firing depend.
// Whatever their values are, they can follow each step of the others, so the traces stay the same.
type Slice struct {
	*Process
	Kept []*expr.Var // in order

	e          *symbolic.Engine
	steps      []*symbolic.Relation // by transition
	activities []int                // the observed variables that IsActivity
}

// Slice returns as much of p as observed depends on, on the engine e.
func (p *Process) Slice(e *symbolic.Engine, observed []int) *Slice {
	m := p.Model
	s := &Slice{Process: p, e: e, steps: make([]*symbolic.Relation, len(m.Transitions))}
	kept := make([]bool, len(m.Vars))
	for _, v := range observed {
		if v < len(kept) {
			kept[v] = true
		} else if p.IsActivity(v) {
			s.activities = append(s.activities, v)
		}
	}
	for grown := true; grown; {
		grown = false
		for i, t := range m.Transitions {
			var writes, dropped []*expr.Var
			for _, v := range t.Writes {
				if kept[v.Index] {
					writes = append(writes, v)
				} else {
					dropped = append(dropped, v.Next())
				}
			}
			if s.steps[i] == nil || len(s.steps[i].Writes) < len(writes) {
				s.steps[i] = symbolic.NewRelation(e.Exists(e.From(t.Relation()), dropped...), writes)
			}
			for _, v := range s.steps[i].Guard.Vars() {
				grown, kept[v.Index] = grown || !kept[v.Index], true
			}
		}
	}
	s.Kept = slices.DeleteFunc(slices.Clone(m.Vars), func(v *expr.Var) bool { return !kept[v.Index] })
	return s
}

// Step returns what t does to the kept variables.
func (s *Slice) Step(t *model.Transition) *symbolic.Relation { return s.steps[t.Index] }

// from returns the new values that t can write in a configuration.
func (s *Slice) from(t *model.Transition, values expr.Values) *dd.Node {
	return s.e.Fix(s.Step(t).Guard, func(v *expr.Var) (expr.Value, bool) { return values[v.Index], !v.Primed })
}

func (s *Slice) deadlocked(k model.Marking, values expr.Values) bool {
	return !s.Model.IsFinal(k) && !slices.ContainsFunc(s.Model.Enabled(k), func(t *model.Transition) bool { return !s.e.Empty(s.from(t, values)) })
}

// RunShowing returns configurations, and what each step shows, as a run.
// The values are indexed like the model's, and need have only the kept ones.
func (s *Slice) RunShowing(markings []model.Marking, values []expr.Values, shown []string, loop int) *system.Run {
	run := &system.Run{Known: make([]bool, len(s.vars)), Loop: loop}
	run.Known[s.marking()] = true
	for _, v := range s.Kept {
		run.Known[v.Index] = true
	}
	for _, v := range s.activities {
		run.Known[v] = true
	}
	for i, k := range markings {
		step := make(expr.Values, len(s.vars))
		for _, v := range s.Kept {
			step[v.Index] = values[i][v.Index]
		}
		for _, v := range s.activities {
			step[v] = s.ActivityValue(v, shown[i])
		}
		step[s.marking()].Str = string(k)
		run.Steps = append(run.Steps, step)
	}
	return run
}

// undecided lets another engine try where Z3 gives up.
func undecided(err error) error {
	if errors.Is(err, smt.ErrGaveUp) {
		return system.Undecidedf("%v", err)
	}
	return err
}
