package spot

import (
	"context"
	"math/big"

	"github.com/ada/ada/internal/hyper/bisimulation"
	"github.com/ada/ada/internal/spot"
)

// maxRefining bounds the arcs that one quotient looks at.
const maxRefining = 1 << 25

// bisimilar refines classes of nodes until each is stable. If that takes too long, each node gets its own.
func bisimilar(ctx context.Context, arcs [][]arc, class []int32) []int32 {
	spent := 0
	stable, err := bisimulation.Classes(arcs, class, func(work int) error {
		spent += work
		if spent > maxRefining {
			return errTooLarge
		}
		return ctx.Err()
	})
	if err == nil {
		return stable
	}
	for n := range class {
		class[n] = int32(n)
	}
	return class
}

// quotient merges the bisimilar states of an automaton, taking each label as a whole.
func quotient(ctx context.Context, a *spot.Automaton) *spot.Automaton {
	var labels []*big.Int
	numbers := map[*big.Int]int32{}
	arcs, class := make([][]arc, len(a.Edges)), make([]int32, len(a.Edges))
	for q, edges := range a.Edges {
		if a.Accepting[q] {
			class[q] = 1
		}
		for _, edge := range edges {
			if _, known := numbers[edge.Label]; !known {
				numbers[edge.Label], labels = int32(len(labels)), append(labels, edge.Label)
			}
			arcs[q] = append(arcs[q], arc{Label: numbers[edge.Label], To: int32(edge.To)})
		}
	}
	class = bisimilar(ctx, arcs, class)
	b := &spot.Automaton{Letters: a.Letters, Start: int(class[a.Start])}
	for _, out := range bisimulation.Between(arcs, class) {
		q := b.AddState(false)
		for _, edge := range out {
			b.Edges[q] = append(b.Edges[q], spot.Edge{To: int(edge.To), Label: labels[edge.Label]})
		}
		joinParallel(b, q)
	}
	for q, accepting := range a.Accepting {
		b.Accepting[class[q]] = accepting
	}
	return b
}
