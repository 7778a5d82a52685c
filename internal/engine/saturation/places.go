package saturation

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/model"
)

// firstMoves is how many moves the annealing of the first retry gets. Each retry gets twice the last, up to mostWork,
// which counts the places of each transition for each move.
const (
	firstMoves = 8000
	mostWork   = 300_000_000
)

// placeOrder returns an order of m's places. Later attempts take longer, and tend to be better.
//
// Places early in the flow come last, so that saturation gathers all their tokens before it moves any on.
// The third attempt and every other after it try the opposite.
func placeOrder(m *model.Model, attempt int) []int {
	if m.BPMN != nil && attempt == 0 { // its places follow the flows, and its many inhibitor arcs would mislead the search
		return reversed(slices.Sorted(slices.Values(depthFirst(m))))
	}
	edges, order := touched(m), depthFirst(m)
	if len(edges) == 0 {
		return order
	}
	flow, w := order, newWidths(edges, len(order))
	if forced := force(edges, order); w.cost(forced) < w.cost(order) {
		order = forced
	}
	if attempt > 0 {
		work := len(order) + len(slices.Concat(edges...))
		order = anneal(edges, order, min(firstMoves<<min(attempt-1, 16), mostWork/work), uint64(attempt))
	}
	if agree(order, flow) != (attempt > 2 && attempt%2 == 1) {
		return reversed(order)
	}
	return order
}

func reversed(places []int) []int {
	places = slices.Clone(places)
	slices.Reverse(places)
	return places
}

// agree reports whether the positions of places in two orders rise together.
func agree(order, other []int) bool {
	position, covariance := make([]int, len(order)), 0
	for i, p := range order {
		position[p] = i
	}
	for i, p := range other {
		covariance += (2*i - len(order) + 1) * position[p]
	}
	return covariance >= 0
}

// touched returns the places of each transition, unless another has them all.
func touched(m *model.Model) (widest [][]int) {
	var all [][]int
	for _, t := range m.Transitions {
		places := slices.Concat(t.Inhibitors, t.Resets)
		for _, arc := range slices.Concat(t.In, t.Out) {
			places = append(places, arc.Place)
		}
		slices.Sort(places)
		all = append(all, slices.Compact(places))
	}
	slices.SortStableFunc(all, func(a, b []int) int { return len(b) - len(a) })
	with := make([][][]int, len(m.Places))
	for _, places := range all {
		covers := func(wider []int) bool {
			return !slices.ContainsFunc(places, func(p int) bool { _, found := slices.BinarySearch(wider, p); return !found })
		}
		if len(places) < 2 || slices.ContainsFunc(with[places[0]], covers) {
			continue
		}
		widest = append(widest, places)
		for _, p := range places {
			with[p] = append(with[p], places)
		}
	}
	return widest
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
