package soundness

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// bounded reports whether a net is sure to be bounded, given its whole reduced graph, which alone doesn't show it.
func (d *diagnosis) bounded(s *space.Space) bool {
	plain := !slices.ContainsFunc(d.Model.Transitions, func(t *model.Transition) bool { return len(t.Inhibitors)+len(t.Resets) > 0 })
	return plain && alwaysFinishes(s) || d.hasWeights()
}

// alwaysFinishes reports whether the net can always finish with its guards ignored. Without inhibitor and
// reset arcs it then has no growing run, whose extra tokens would be left over in the end.
func alwaysFinishes(s *space.Space) bool {
	finishes := make([]bool, len(s.Markings))
	for _, component := range s.Components(nil) {
		if !slices.ContainsFunc(component, func(n int) bool {
			return s.Model.IsFinal(s.Markings[n]) || slices.ContainsFunc(s.Arcs[n], func(arc space.Arc) bool { return finishes[arc.To] })
		}) {
			return false
		}
		for _, n := range component {
			finishes[n] = true
		}
	}
	return true
}

// hasWeights reports whether the places have positive weights whose sum no transition raises.
func (d *diagnosis) hasWeights() bool {
	weights := make([]expr.Term, len(d.Model.Places))
	var conditions []*expr.Formula
	for p, place := range d.Model.Places {
		weights[p] = expr.Variable(expr.NewVar(place.ID, expr.RatType, -1))
		conditions = append(conditions, expr.Compare(weights[p], expr.GreaterEq, expr.Constant(expr.One)))
	}
	weigh := func(arcs []model.Arc) expr.Term {
		terms := make([]expr.Term, len(arcs))
		for i, arc := range arcs {
			terms[i] = weights[arc.Place].Scale(expr.Int(int64(arc.Weight)))
		}
		return expr.Sum(terms...)
	}
	for _, t := range d.Model.Transitions {
		if d.Needs(t) != dd.False {
			conditions = append(conditions, expr.Compare(weigh(t.Out), expr.LessEq, weigh(t.In)))
		}
	}
	return d.Satisfiable(expr.And(conditions...))
}
