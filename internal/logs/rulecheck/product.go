package rulecheck

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/model"
)

// product returns the model with the testers. Its runs are the model's, after one step from a new place that makes
// the first guesses. What is new comes last, so the model's places, transitions and variables keep their numbers.
func (t *testers) product() *model.Model {
	m := t.model
	p := &model.Model{
		File: m.File, Name: m.Name, Net: m.Net, Finals: m.Finals,
		Vars: slices.Concat(m.Vars, t.variables), Initial: slices.Concat(m.Initial, t.initial),
	}
	const name = "before the rule's first guesses"
	start := len(m.Places)
	p.Places, p.Start = append(slices.Clone(m.Places), model.Place{ID: name, Name: name}), model.State(start)
	if m.BPMN != nil {
		diagram := *m.BPMN
		diagram.Places = append(slices.Clone(diagram.Places), model.PlaceOrigin{Within: -1})
		p.BPMN = &diagram
	}
	step := expr.And(t.step...)
	for _, original := range m.Transitions {
		copied := *original
		copied.In, copied.Out, copied.Writes = slices.Clone(copied.In), slices.Clone(copied.Out), slices.Clone(copied.Writes)
		if len(copied.In) == 0 {
			copied.Inhibitors = append(slices.Clone(copied.Inhibitors), start)
		}
		if !copied.Invisible {
			t.follow(&copied, step)
		}
		p.Transitions = append(p.Transitions, &copied)
	}
	guess := &model.Transition{ID: name, Name: name, Invisible: true, Guard: expr.True, Writes: slices.Clone(t.guessed)}
	guess.In = []model.Arc{{Place: start, Weight: 1}}
	for place, tokens := range m.Start.All() {
		guess.Out = append(guess.Out, model.Arc{Place: place, Weight: tokens})
	}
	p.Transitions = append(p.Transitions, guess)
	p.Link()
	return p
}

// follow makes a visible transition a step of the testers.
func (t *testers) follow(transition *model.Transition, step *expr.Formula) {
	guard := []*expr.Formula{transition.Guard}
	writes := slices.Concat(transition.Writes, t.stepped)
	after := map[*expr.Var]*expr.Var{} // for a variable of the program, the model's, straight after the transition
	activity := map[*expr.Var]bool{}
	for _, v := range t.program.Variables {
		x := t.model.Var(v.Column)
		written := slices.Contains(transition.Writes, x)
		switch sum := t.tallies[v.Var]; {
		case v.Origin == rules.Count:
		case v.Origin == rules.Sum && written:
			guard = append(guard, equals(sum.Next(), expr.Variable(sum).Add(expr.Variable(x.Next()))))
			writes = append(writes, sum)
		case v.Origin == rules.Sum:
			after[sum.Next()] = sum
		case written:
			after[v.Var] = x.Next()
		case x != nil:
			after[v.Var] = x
		default:
			activity[v.Var] = true
		}
	}
	step = step.Rename(func(v *expr.Var) *expr.Var {
		if x := after[v]; x != nil {
			return x
		}
		return v
	})
	step = step.MapAtoms(func(atom *expr.Formula) *expr.Formula {
		if atom.Op != expr.OpStrings {
			return atom
		}
		sides := atom.Strings
		for i, side := range sides {
			if activity[side.Var] {
				sides[i] = expr.Str{Literal: transition.Name}
			}
		}
		return expr.CompareStrings(sides[0], atom.Rel, sides[1])
	})
	transition.Guard, transition.Writes = expr.And(append(guard, step)...), writes
}
