// Package space finds a model's control states, and the values with which each can be reached.
package space

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// System is a model whose transitions are relations of one engine.
type System struct {
	*symbolic.Engine
	Model *model.Model
	// Progress, if set, hears now and then how many markings a search has found.
	Progress func(markings int)

	relations  []*symbolic.Relation
	reads      [][]*expr.Var
	forgetting map[forgetKey]*symbolic.Relation
	tabled     []*expr.Var // see Tabulated
}

// NewSystem returns m on the engine e.
func NewSystem(e *symbolic.Engine, m *model.Model) *System {
	s := &System{
		Engine: e, Model: m, forgetting: map[forgetKey]*symbolic.Relation{},
		relations: make([]*symbolic.Relation, len(m.Transitions)), reads: make([][]*expr.Var, len(m.Transitions)),
	}
	for i, t := range m.Transitions {
		for _, v := range t.Guard.Vars() {
			if !v.Primed {
				s.reads[i] = append(s.reads[i], v)
			}
		}
	}
	return s
}

// Relation returns what t does to the data.
func (s *System) Relation(t *model.Transition) *symbolic.Relation {
	if s.relations[t.Index] == nil {
		s.relations[t.Index] = symbolic.NewRelation(s.Set(t.Relation()), t.Writes)
	}
	return s.relations[t.Index]
}

// Needs returns the values that let t fire.
func (s *System) Needs(t *model.Transition) *dd.Node { return s.Preimage(s.Relation(t), dd.True) }

// anyFires returns the values that let one of transitions fire.
func (s *System) anyFires(transitions []*model.Transition) *dd.Node {
	needs := make([]*dd.Node, len(transitions))
	for i, t := range transitions {
		needs[i] = s.Needs(t)
		if needs[i] == dd.True {
			return dd.True
		}
	}
	return s.Prune(s.Any(needs...))
}

// Edge returns t as an edge to a node of a graph. Its label is t's index.
func (s *System) Edge(t *model.Transition, to int, test symbolic.Bounds) symbolic.Edge {
	return symbolic.Edge{To: to, Test: test, Step: s.Relation(t), Label: t.Index}
}

// Initial returns the set of the model's initial values.
func (s *System) Initial() *dd.Node { return s.Point(s.Model.Vars, s.Model.Initial) }

// Possible returns the transitions that can fire in a configuration.
func (s *System) Possible(k model.Marking, values expr.Values) []*model.Transition {
	return slices.DeleteFunc(s.Model.Enabled(k), func(t *model.Transition) bool { return !s.Holds(s.Needs(t), values.Env()) })
}

// IsStuck reports whether no transition can fire in a configuration.
func (s *System) IsStuck(k model.Marking, values expr.Values) bool {
	return len(s.Possible(k, values)) == 0
}
