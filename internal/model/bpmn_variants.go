package model

import (
	"maps"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// withOwnTransitions returns a copy of m whose transitions may be changed. It needs Link after that.
func (m *Model) withOwnTransitions() *Model {
	changed := *m
	changed.Transitions = make([]*Transition, len(m.Transitions))
	for i, t := range m.Transitions {
		own := *t
		own.In, own.Out, own.Writes = slices.Clone(t.In), slices.Clone(t.Out), slices.Clone(t.Writes)
		changed.Transitions[i] = &own
	}
	return &changed
}

// KeepingInitial returns a model in which some variables keep their initial values past the first step of a diagram,
// which gives the others any value.
func (m *Model) KeepingInitial(keeps func(*expr.Var) bool) *Model {
	if m.BPMN == nil {
		return m
	}
	changed := m.withOwnTransitions()
	changed.Transitions[0].Writes = slices.DeleteFunc(changed.Transitions[0].Writes, keeps)
	changed.Link()
	return changed
}

// ForLogs returns a model in which every named node of a diagram may show in a log, as a task must.
// Engines record events, gateways and subprocesses too, and mined logs don't.
func (m *Model) ForLogs() *Model {
	if m.BPMN == nil {
		return m
	}
	changed, diagram := m.withOwnTransitions(), *m.BPMN
	diagram.Steps, diagram.logged = maps.Clone(diagram.Steps), map[int]int{}
	changed.BPMN = &diagram
	for _, t := range changed.Transitions {
		if origin := diagram.Steps[t.ID]; t.Invisible && origin.Node != nil && t.Name == origin.Node.Name && origin.Role != Overlap {
			visible := *t
			visible.ID, visible.Invisible = t.ID+" logged", false
			diagram.Steps[visible.ID], diagram.logged[t.Index] = origin, len(changed.Transitions)
			changed.Transitions = append(changed.Transitions, &visible)
		}
	}
	changed.Link()
	return changed
}
