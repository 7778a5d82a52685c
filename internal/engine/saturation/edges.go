package saturation

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ada/ada/internal/model"
)

// edge is some places that a transition ties together, and that should therefore be near each other.
type edge struct {
	places []int // sorted; two or more
	// weight is how much there is to remember of the transition. One that fires once at most takes a bit.
	weight int
	// flow says that normal arcs lead to all the places.
	flow bool
}

const weightOfBit = 4

func (e edge) span(position []int) (first, last int) {
	first = unlimited
	for _, p := range e.places {
		first, last = min(first, position[p]), max(last, position[p])
	}
	return first, last
}

// covers reports whether e makes another edge needless. The places that a transition resets may be a whole region,
// which says nothing of their order.
func (e edge) covers(other edge) bool {
	outside := func(p int) bool {
		_, found := slices.BinarySearch(e.places, p)
		return !found
	}
	return (e.flow || !other.flow) && !slices.ContainsFunc(other.places, outside)
}

// edgesOf returns an edge for each transition, given how often each fires, unless another covers it.
func edgesOf(m *model.Model, firings []int) (edges []edge) {
	var all []edge
	for _, t := range m.Transitions {
		places := slices.Concat(t.Inhibitors, t.Resets)
		flow := len(places) == 0
		for _, arc := range slices.Concat(t.In, t.Out) {
			places = append(places, arc.Place)
		}
		slices.Sort(places)
		bits := math.Log2(float64(1 + max(1, firings[t.Index])))
		all = append(all, edge{slices.Compact(places), int(math.Round(weightOfBit * bits)), flow})
	}
	slices.SortStableFunc(all, func(a, b edge) int { return len(b.places) - len(a.places) })
	edgesAt := make([][]int, len(m.Places))
	for _, e := range all {
		if len(e.places) < 2 {
			break
		}
		near := edgesAt[e.places[0]]
		if i := slices.IndexFunc(near, func(i int) bool { return edges[i].covers(e) }); i >= 0 {
			edges[near[i]].weight = max(edges[near[i]].weight, e.weight)
			continue
		}
		for _, p := range e.places {
			edgesAt[p] = append(edgesAt[p], len(edges))
		}
		edges = append(edges, e)
	}
	return edges
}

// The firings are counted on so many runs, each of up to so many steps.
const (
	countedRuns  = 12
	countedSteps = 1000
)

// firingsOf estimates how many tokens pass each transition, from random runs. A token that goes round a loop
// leaves no more to remember for that, so a count is limited by how many tokens the runs pile up on a place.
func firingsOf(m *model.Model) []int {
	most, pile, random := make([]int, len(m.Transitions)), 1, rand.New(rand.NewPCG(0, 0))
	for range countedRuns {
		k, counts := m.Start, make([]int, len(most))
		for range min(2*len(most), countedSteps) {
			enabled := m.Enabled(k)
			if len(enabled) == 0 {
				break
			}
			t := enabled[random.IntN(len(enabled))]
			k = t.Fire(k)
			counts[t.Index]++
			most[t.Index] = max(most[t.Index], counts[t.Index])
			for _, tokens := range k.All() {
				pile = max(pile, tokens)
			}
		}
	}
	for i := range most {
		most[i] = min(most[i], pile*pile)
	}
	return most
}
