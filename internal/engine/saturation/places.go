package saturation

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/model"
)

// placeOrders returns orders of m's places.
func placeOrders(m *model.Model) [][]int {
	flow := depthFirst(m)
	forced := force(touched(m), flow)
	return [][]int{flow, forced, reversed(flow), reversed(forced)}
}

func reversed(places []int) []int {
	places = slices.Clone(places)
	slices.Reverse(places)
	return places
}

// touched returns the places of each transition.
func touched(m *model.Model) (all [][]int) {
	for _, t := range m.Transitions {
		places := slices.Concat(t.Inhibitors, t.Resets)
		for _, arc := range slices.Concat(t.In, t.Out) {
			places = append(places, arc.Place)
		}
		slices.Sort(places)
		if places = slices.Compact(places); len(places) > 1 {
			all = append(all, places)
		}
	}
	return all
}

// depthFirst returns the places in reverse postorder from the initial ones. In a net of nested blocks
// that keeps each branch together, between its split and its join.
func depthFirst(m *model.Model) (order []int) {
	takers := make([][]*model.Transition, len(m.Places))
	for _, t := range m.Transitions {
		for _, arc := range t.In {
			takers[arc.Place] = append(takers[arc.Place], t)
		}
	}
	seen := make([]bool, len(m.Places))
	var visit func(p int)
	visit = func(p int) {
		if seen[p] {
			return
		}
		seen[p] = true
		for _, t := range slices.Backward(takers[p]) {
			for _, arc := range slices.Backward(t.Out) {
				visit(arc.Place)
			}
		}
		order = append(order, p)
	}
	for p := range m.Start.All() {
		visit(p)
	}
	for p := range m.Places {
		visit(p)
	}
	return reversed(order)
}

// force moves each place to the centre of its transitions, again and again, and returns the order with the
// least total span (Aloul, Markov and Sakallah, "FORCE", 2003).
func force(edges [][]int, order []int) []int {
	order = slices.Clone(order)
	best, least := order, unlimited
	position, pull, weight := make([]int, len(order)), make([]float64, len(order)), make([]float64, len(order))
	for stale := 0; stale < 8; stale++ {
		for i, p := range order {
			position[p], pull[p], weight[p] = i, float64(i)/1000, 1.0/1000
		}
		span := 0
		for _, places := range edges {
			first, last, sum := unlimited, 0, 0
			for _, p := range places {
				first, last, sum = min(first, position[p]), max(last, position[p]), sum+position[p]
			}
			span += last - first
			for _, p := range places {
				pull[p] += float64(sum) / float64(len(places))
				weight[p]++
			}
		}
		if span < least {
			best, least, stale = slices.Clone(order), span, 0
		}
		slices.SortStableFunc(order, func(p, q int) int { return cmp.Compare(pull[p]/weight[p], pull[q]/weight[q]) })
	}
	return best
}
