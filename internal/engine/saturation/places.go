package saturation

import (
	"cmp"
	"math"
	"slices"

	"github.com/ada/ada/internal/model"
)

// The annealing of the first retry gets firstMoves. Each retry gets three times the last,
// up to mostWork, which counts the places for each move.
const (
	firstMoves = 20_000
	mostWork   = 200_000_000
)

// placeOrder returns an order of m's places. Later attempts take longer, and tend to be better.
//
// Places early in the flow come last, so that saturation gathers all their tokens before it moves any on.
// The fifth attempt and every other after it try the opposite.
func placeOrder(m *model.Model, attempt int) []int {
	if m.BPMN != nil && attempt == 0 { // its places follow the flows, and its many inhibitor arcs would mislead the search
		return reversed(slices.Sorted(slices.Values(depthFirst(m))))
	}
	firings := make([]int, len(m.Transitions))
	if attempt > 0 {
		firings = firingsOf(m)
	}
	edges, flow := edgesOf(m, firings), depthFirst(m)
	if len(edges) == 0 {
		return flow
	}
	best := rate(edges, flow)
	if forced := rate(edges, force(edges, flow)); forced.cost < best.cost {
		best = forced
	}
	order := best.order
	if attempt > 0 {
		moves := firstMoves * math.Pow(3, float64(attempt-1))
		order = best.anneal(int(min(moves, mostWork/float64(len(order)))), uint64(attempt))
	}
	if agree(order, flow) != (attempt > 3 && attempt%2 == 0) {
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

// flowOf returns, for each transition, the position of its last input place in the order of depthFirst.
func flowOf(m *model.Model) []int {
	position, flow := make([]int, len(m.Places)), make([]int, len(m.Transitions))
	for i, p := range depthFirst(m) {
		position[p] = i
	}
	for i, t := range m.Transitions {
		for _, arc := range t.In {
			flow[i] = max(flow[i], position[arc.Place])
		}
	}
	return flow
}

// force moves each place to the centre of its transitions, again and again, and returns the order with the
// least total span (Aloul, Markov and Sakallah, "FORCE", 2003).
func force(edges []edge, order []int) []int {
	order = slices.Clone(order)
	best, least := order, unlimited
	position, pull, weight := make([]int, len(order)), make([]float64, len(order)), make([]float64, len(order))
	for stale := 0; stale < 8; stale++ {
		for i, p := range order {
			position[p], pull[p], weight[p] = i, float64(i)/1000, 1.0/1000
		}
		span := 0
		for _, e := range edges {
			first, last := e.span(position)
			span += last - first
			sum := 0
			for _, p := range e.places {
				sum += position[p]
			}
			for _, p := range e.places {
				pull[p] += float64(sum) / float64(len(e.places))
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
