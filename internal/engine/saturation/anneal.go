package saturation

import (
	"math"
	"math/rand/v2"
	"slices"
)

// rated is an order of places, rated by the edges that cross each gap between two neighbours. The nodes of
// a diagram at a gap must remember what those transitions did, so their number grows exponentially with the width,
// which is the sum of their weights.
type rated struct {
	edges   []edge
	edgesAt [][]int   // by place
	nodes   []float64 // estimated, by width

	order, position []int
	widths          []int // of the gap after each position
	cost            float64

	tried   []int // the widths after the move at work
	counted []int // the last move in which each edge was counted
	moves   int
}

const (
	growthByBit = 1.4   // of the nodes at a gap, with each bit that crosses it
	firstHeat   = 0.006 // about how much worse a move may make the order at first, as a share of its cost
)

func rate(edges []edge, order []int) *rated {
	n := len(order)
	r := &rated{
		edges: edges, edgesAt: make([][]int, n), nodes: []float64{1}, counted: make([]int, len(edges)),
		order: slices.Clone(order), position: make([]int, n), widths: make([]int, n), tried: make([]int, n),
	}
	for i, e := range edges {
		for _, p := range e.places {
			r.edgesAt[p] = append(r.edgesAt[p], i)
		}
		for range e.weight {
			r.nodes = append(r.nodes, math.Pow(growthByBit, min(float64(len(r.nodes))/weightOfBit, 1000)))
		}
	}
	r.try(0, n)
	r.accept(0, n)
	return r
}

// try returns by how much the cost rises with the places between two positions in a new order.
// Gaps elsewhere keep their width, so that takes time by the stretch and not by the net.
func (r *rated) try(from, to int) (rise float64) {
	r.moves++
	r.locate(from, to)
	clear(r.tried[from:to])
	for _, p := range r.order[from:to] {
		for _, i := range r.edgesAt[p] {
			if r.counted[i] == r.moves {
				continue
			}
			r.counted[i] = r.moves
			first, last := r.edges[i].span(r.position)
			if first >= from {
				r.tried[first] += r.edges[i].weight
			}
			if last < to {
				r.tried[last] -= r.edges[i].weight
			}
		}
	}
	width := 0
	if from > 0 {
		width = r.widths[from-1]
	}
	for i := from; i < to; i++ {
		width += r.tried[i]
		r.tried[i] = width
		rise += r.nodes[width] - r.nodes[r.widths[i]]
	}
	return rise
}

func (r *rated) locate(from, to int) {
	for i := from; i < to; i++ {
		r.position[r.order[i]] = i
	}
}

// accept keeps what was last tried. It adds the cost up anew, since the terms differ too much in size to be taken off.
func (r *rated) accept(from, to int) {
	if r.cost > 0 && slices.Equal(r.widths[from:to], r.tried[from:to]) {
		return
	}
	copy(r.widths[from:to], r.tried[from:to])
	r.cost = 0
	for _, width := range r.widths {
		r.cost += r.nodes[width]
	}
}

// anneal improves an order by simulated annealing.
func (r *rated) anneal(moves int, seed uint64) []int {
	random := rand.New(rand.NewPCG(seed, 0))
	kept, best, least := slices.Clone(r.order), slices.Clone(r.order), r.cost
	for move := range moves {
		from, to := r.shift(random)
		heat := firstHeat * float64(moves-move) / float64(moves)
		if r.try(from, to) > r.cost*heat*random.ExpFloat64() {
			copy(r.order[from:to], kept[from:to])
			r.locate(from, to)
			continue
		}
		r.accept(from, to)
		copy(kept[from:to], r.order[from:to])
		if r.cost < least {
			least = r.cost
			copy(best, r.order)
		}
	}
	return best
}

// shift moves a stretch that ends at one place of an edge next to another, and may reverse it.
// It returns the positions between which the order changed.
func (r *rated) shift(random *rand.Rand) (first, end int) {
	places := r.edges[random.IntN(len(r.edges))].places
	a := random.IntN(len(places))
	b := (a + 1 + random.IntN(len(places)-1)) % len(places)
	at, target := r.position[places[a]], r.position[places[b]]+random.IntN(2)
	length := 1 + int(4*random.ExpFloat64())
	from := max(0, at-random.IntN(2)*(length-1))
	to := min(len(r.order), from+length)
	if random.IntN(2) == 0 {
		slices.Reverse(r.order[from:to])
	}
	switch {
	case target < from:
		rotate(r.order[target:to], from-target)
	case target > to:
		rotate(r.order[from:target], to-from)
	}
	return min(from, target), max(to, target)
}

// rotate moves the first n items to the end.
func rotate(items []int, n int) {
	slices.Reverse(items[:n])
	slices.Reverse(items[n:])
	slices.Reverse(items)
}
