package spot

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/spot"
)

// maxRefining bounds the arcs that one quotient looks at. A long chain needs a round for each of its nodes.
const maxRefining = 1 << 25

// bisimilar refines classes of nodes until each is stable, by signatures (Blom and Orzan, 2003).
// Classes are numbered in the order of their first nodes. If that takes too long, each node gets its own.
func bisimilar(ctx context.Context, arcs [][]arc, class []int32) []int32 {
	var signature []int64
	for count, work := 0, 0; work < maxRefining && ctx.Err() == nil; {
		var signatures intern.Lists[int64]
		finer := make([]int32, len(class))
		for n, out := range arcs {
			signature = signature[:0]
			for _, a := range out {
				signature = append(signature, int64(a.view)<<32|int64(class[a.to]))
			}
			slices.Sort(signature)
			finer[n], _ = signatures.Add(append(slices.Compact(signature), int64(class[n])))
			work += 1 + len(out)
		}
		if signatures.Len() == count {
			return finer
		}
		class, count = finer, signatures.Len()
	}
	for n := range class {
		class[n] = int32(n)
	}
	return class
}

// between returns the arcs between classes, as bisimilar numbers them.
func between(arcs [][]arc, class []int32) (merged [][]arc) {
	for n, out := range arcs {
		if int(class[n]) < len(merged) {
			continue
		}
		out = slices.Clone(out)
		for i := range out {
			out[i].to = class[out[i].to]
		}
		slices.SortFunc(out, func(a, b arc) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.view, b.view)) })
		merged = append(merged, slices.Compact(out))
	}
	return merged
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
			arcs[q] = append(arcs[q], arc{numbers[edge.Label], int32(edge.To)})
		}
	}
	class = bisimilar(ctx, arcs, class)
	b := &spot.Automaton{Letters: a.Letters, Start: int(class[a.Start])}
	for _, out := range between(arcs, class) {
		q := b.AddState(false)
		for _, edge := range out {
			b.Edges[q] = append(b.Edges[q], spot.Edge{To: int(edge.to), Label: labels[edge.view]})
		}
		joinParallel(b, q)
	}
	for q, accepting := range a.Accepting {
		b.Accepting[class[q]] = accepting
	}
	return b
}
