// Package runs holds the runs that results show, and replays them in exact arithmetic.
// Replay uses no diagram and no solver, so it doesn't share the faults of what found the run.
package runs

import (
	"encoding/json"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// Configuration is a control state with values.
type Configuration struct {
	Marking model.Marking
	Values  expr.Values
}

// Run is a run of a model. The label of each edge in it is the index of a transition.
type Run struct {
	Model     *model.Model
	From      Configuration
	Stretches []symbolic.Stretch
	// WithGuards makes Steps give the guard of each single step.
	WithGuards bool
}

// FromStart returns a run from m's initial configuration.
func FromStart(m *model.Model, stretches []symbolic.Stretch) Run {
	return Run{Model: m, From: Configuration{m.Start, m.Initial}, Stretches: stretches}
}

func (r Run) transition(move symbolic.Move) *model.Transition {
	return r.Model.Transitions[move.Edge.Label]
}

// End returns the last configuration.
func (r Run) End() Configuration {
	end := r.From
	for _, s := range r.Stretches {
		for _, move := range s.Moves {
			end.Marking = r.transition(move).Fire(end.Marking)
		}
		end.Values = s.End()
	}
	return end
}

// Steps spells the run, starting with its first configuration.
func (r Run) Steps() []result.Step {
	m, at := r.Model, r.From.Marking
	here := func(values expr.Values) result.Step {
		return result.Step{State: m.StateName(at), Marking: m.TokensByID(at), Values: result.ValuesOf(m.Vars, values)}
	}
	steps := []result.Step{here(r.From.Values)}
	for _, l := range r.legs() {
		var actions []string
		var written []*expr.Var
		for _, t := range l.transitions {
			at, actions, written = t.Fire(at), append(actions, t.Name), append(written, t.Writes...)
		}
		step := here(l.values)
		if !m.Net || !l.plain() {
			for _, t := range l.transitions {
				step.Positions = append(step.Positions, t.Index)
			}
		}
		for _, v := range expr.SortVars(written) {
			step.Written = append(step.Written, v.Name)
		}
		if !l.plain() {
			step.Repeat, step.Actions = json.Number(l.rounds.String()), actions
			steps = append(steps, step)
			continue
		}
		t := l.transitions[0]
		step.Action = t.Name
		if m.Net {
			step.Transition, step.Element = t.ID, t.Element
		}
		if r.WithGuards && t.Guard != expr.True {
			step.Guard = t.Guard.String()
		}
		steps = append(steps, step)
	}
	return steps
}
