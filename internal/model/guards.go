package model

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// WithGuards returns m with other guards for the transitions of some indexes. Each writes what it wrote. m stays as it is.
func (m *Model) WithGuards(guards map[int]*expr.Formula) *Model {
	changed := *m
	changed.Transitions = make([]*Transition, len(m.Transitions))
	for i, t := range m.Transitions {
		own := *t
		if guard := guards[i]; guard != nil {
			own.Guard = guard
		}
		changed.Transitions[i] = &own
	}
	changed.Link()
	return &changed
}

// HasGuards reports whether some transition has a guard.
func (m *Model) HasGuards() bool {
	return slices.ContainsFunc(m.Transitions, func(t *Transition) bool { return t.Guard != expr.True })
}
