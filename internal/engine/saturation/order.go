package saturation

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Order lists the axes of a net, first to last: a place by its index, and a variable by its own plus the number of places.
type Order []int

// OrderOf returns an order of m's axes. Attempts count from 0, which is quick. Which is best shows only in the work.
func OrderOf(m *model.Model, observed []*expr.Formula, attempt int) Order {
	return withVariables(m, observed, placeOrder(m, attempt))
}

// maxTogether is the most variables of a cluster that are kept side by side. Those of a larger one
// each go beside their own places, since the tokens of many branches can't all be remembered up to one block.
const maxTogether = 6

// withVariables puts each variable after the place that is most its own, in an order of places.
func withVariables(m *model.Model, observed []*expr.Formula, places []int) Order {
	position := make([]int, len(m.Places))
	for i, p := range places {
		position[p] = i
	}
	anchors := anchorsOf(m, position)
	for _, cluster := range clusters(m, observed) {
		for _, v := range cluster {
			if len(cluster) <= maxTogether {
				anchors[v.Index] = anchors[cluster[0].Index]
			}
		}
	}
	order := make(Order, 0, len(places)+len(m.Vars))
	order = append(order, places...)
	for _, v := range m.Vars {
		order = append(order, len(places)+v.Index)
	}
	key := func(item int) anchor {
		if item < len(places) {
			return anchor{after: position[item], transition: -1}
		}
		return anchors[item-len(places)]
	}
	slices.SortStableFunc(order, func(a, b int) int { return key(a).cmp(key(b)) })
	return order
}

// anchor is where a variable goes: after a place's position, in the order in which a transition's guard names it.
type anchor struct{ after, transition, occurrence int }

func (a anchor) cmp(b anchor) int {
	return cmp.Or(a.after-b.after, a.transition-b.transition, a.occurrence-b.occurrence)
}

// anchorsOf ties each variable to the transition with the fewest variables that has it, a writer if possible.
// If even that has many, the size of guards matters more, and it takes the one with the most.
func anchorsOf(m *model.Model, position []int) []anchor {
	anchors, costs := make([]anchor, len(m.Vars)), make([]int, len(m.Vars))
	for i := range anchors {
		anchors[i], costs[i] = anchor{after: len(position), occurrence: i}, unlimited
	}
	for _, t := range m.Transitions {
		vars := space.VarsAsWritten(t.Guard)
		for _, v := range t.Writes {
			if !slices.Contains(vars, v) {
				vars = append(vars, v)
			}
		}
		after := 0
		if arcs := slices.Concat(t.In, t.Out); len(arcs) > 0 {
			after = position[arcs[0].Place]
		}
		for i, v := range vars {
			cost := 2*len(vars) + 1
			switch {
			case len(vars) > maxTogether:
				cost = unlimited - len(vars)
			case slices.Contains(t.Writes, v):
				cost = len(vars)
			}
			if cost < costs[v.Index] {
				anchors[v.Index], costs[v.Index] = anchor{after, t.Index, i}, cost
			}
		}
	}
	return anchors
}
