package bisimulation

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

// related is the greatest fixpoint of the definition, over all pairs.
func related(arcs [][]Arc, colours []int32) func(a, b int32) bool {
	apart := map[[2]int32]bool{}
	same := func(a, b int32) bool { return colours[a] == colours[b] && !apart[[2]int32{a, b}] }
	follows := func(a, b int32) bool {
		return !slices.ContainsFunc(arcs[a], func(x Arc) bool {
			return !slices.ContainsFunc(arcs[b], func(y Arc) bool { return x.Label == y.Label && same(x.To, y.To) })
		})
	}
	for changed := true; changed; {
		changed = false
		for a := range int32(len(arcs)) {
			for b := range int32(len(arcs)) {
				if same(a, b) && (!follows(a, b) || !follows(b, a)) {
					apart[[2]int32{a, b}], changed = true, true
				}
			}
		}
	}
	return same
}

func TestClassesAreThoseOfTheDefinition(t *testing.T) {
	seeded.Check(t, 500, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		arcs := make([][]Arc, 1+d.Roll(14))
		colours := make([]int32, len(arcs))
		for n := range arcs {
			colours[n] = int32(d.Roll(6) / 5)
			for range 1 + d.Roll(5)/3 {
				arcs[n] = append(arcs[n], Arc{int32(d.Roll(6) / 5), int32(d.Roll(len(arcs)))})
			}
		}
		class, _ := Classes(arcs, colours, func(int) error { return nil })
		same := related(arcs, colours)
		for a := range class {
			for b := range class {
				if (class[a] == class[b]) != same(int32(a), int32(b)) {
					t.Fatalf("%v with the colours %v has the classes %v, which is wrong for %d and %d", arcs, colours, class, a, b)
				}
			}
		}
	})
}
