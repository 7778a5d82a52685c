package saturation

import (
	"math"
	"math/rand/v2"
	"slices"
)

// widths rates orders of places by how many transitions cross each gap between two neighbours. The nodes of
// a diagram at a gap must remember what those transitions did, so their number grows exponentially with that.
type widths struct {
	edges    [][]int
	position []int
	opened   []int     // at each position, the edges that start there less those that end there
	nodes    []float64 // by width
}

const (
	growthByWidth = 1.4   // of the nodes at a gap, with each transition that crosses it
	firstHeat     = 0.015 // about how much worse a move may make the order at first, as a share of its cost
)

func newWidths(edges [][]int, places int) *widths {
	w := &widths{edges: edges, position: make([]int, places), opened: make([]int, places)}
	for width := range len(edges) + 1 {
		w.nodes = append(w.nodes, math.Pow(growthByWidth, float64(min(width, 1000))))
	}
	return w
}

// cost estimates the nodes of a diagram in an order.
func (w *widths) cost(order []int) (total float64) {
	for i, p := range order {
		w.position[p] = i
	}
	clear(w.opened)
	for _, places := range w.edges {
		first, last := unlimited, 0
		for _, p := range places {
			first, last = min(first, w.position[p]), max(last, w.position[p])
		}
		w.opened[first]++
		w.opened[last]--
	}
	width := 0
	for _, opened := range w.opened {
		width += opened
		total += w.nodes[width]
	}
	return total
}

// anneal improves an order by simulated annealing. A move shifts a stretch of places, and may reverse it.
func anneal(edges [][]int, order []int, moves int, seed uint64) []int {
	w, random := newWidths(edges, len(order)), rand.New(rand.NewPCG(seed, 0))
	order, tried, best := slices.Clone(order), slices.Clone(order), slices.Clone(order)
	cost := w.cost(order)
	least := cost
	for move := range moves {
		copy(tried, order)
		shift(tried, edges[random.IntN(len(edges))], random)
		heat := firstHeat * float64(moves-move) / float64(moves)
		triedCost := w.cost(tried)
		if triedCost > cost*(1+heat*random.ExpFloat64()) {
			continue
		}
		order, tried, cost = tried, order, triedCost
		if cost < least {
			least = cost
			copy(best, order)
		}
	}
	return best
}

// shift moves a stretch that ends at one place of an edge next to another.
func shift(order, edge []int, random *rand.Rand) {
	a, b := slices.Index(order, edge[random.IntN(len(edge))]), slices.Index(order, edge[random.IntN(len(edge))])
	if a == b {
		b = random.IntN(len(order))
	}
	length := 1 + int(4*random.ExpFloat64())
	from := max(0, a-random.IntN(2)*(length-1))
	to := min(len(order), from+length)
	target := b + random.IntN(2)
	if random.IntN(2) == 0 {
		slices.Reverse(order[from:to])
	}
	switch {
	case target < from:
		rotate(order[target:to], from-target)
	case target > to:
		rotate(order[from:target], to-from)
	}
}

// rotate moves the first n items to the end.
func rotate(items []int, n int) {
	slices.Reverse(items[:n])
	slices.Reverse(items[n:])
	slices.Reverse(items)
}
