package space

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// WithGuards returns the same graph for the model with other guards. The transitions that keep theirs
// keep their relations, and with them every pre-image that is known.
func (s *Space) WithGuards(guards map[int]*expr.Formula) *Space {
	system := NewSystem(s.Engine, s.Model.WithGuards(guards))
	for i, t := range s.Model.Transitions {
		if guards[i] == nil {
			system.relations[i] = s.Relation(t)
		}
	}
	for key, relation := range s.forgetting {
		if guards[key.transition] == nil {
			system.forgetting[key] = relation
		}
	}
	variant := &Space{System: system, Kind: s.Kind, Start: s.Start, Markings: s.Markings, Open: s.Open, Pumps: s.Pumps}
	for _, arcs := range s.Arcs {
		arcs = slices.Clone(arcs)
		for i, arc := range arcs {
			arcs[i].Transition = system.Model.Transitions[arc.Index]
		}
		variant.Arcs = append(variant.Arcs, arcs)
	}
	return variant
}

// Unroll returns the first markings of a net with its guards ignored, breadth first and past any growing run.
func (s *System) Unroll(limit int) *Space {
	x := s.newSearch(Full)
	for n := 0; n < len(x.Markings) && len(x.Markings) <= limit; n++ {
		x.expand(n, s.Model.Enabled(x.Markings[n]))
	}
	return x.finish()
}
