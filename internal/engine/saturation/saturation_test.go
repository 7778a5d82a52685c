package saturation

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/testing/sketch"
)

// Package crosscheck tests whole questions, with data. These tests are of the sets of markings.

var anyNet = rapid.OneOf(oracle.Nets(), oracle.Workflows())

// leadingTo lists the markings from which some steps lead to one.
func leadingTo(m *model.Model, markings []model.Marking, goal model.Marking) []model.Marking {
	leads := map[model.Marking]bool{goal: true}
	for known := 0; known < len(leads); {
		known = len(leads)
		for _, k := range markings {
			if slices.ContainsFunc(m.Enabled(k), func(t *model.Transition) bool { return leads[t.Fire(k)] }) {
				leads[k] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(leads))
}

func TestClosuresAgainstAListInAnyOrder(t *testing.T) {
	ctx := t.Context()
	seeded.Check(t, 400, func(t *rapid.T) {
		m := anyNet.Draw(t, "net").Model
		markings := oracle.Markings(m, 300)
		if markings == nil {
			return
		}
		order := rapid.Permutation(OrderOf(m, nil, 0)).Draw(t, "order")
		n := newLayout(symbolic.New(ctx, nil, false), m, order).withoutData()
		defer n.Close()
		since := n.Mark()
		reached := n.ControlStates().Within
		n.Collect(since, reached)
		got := slices.Sorted(n.Markings(reached))
		if !slices.Equal(got, slices.Sorted(slices.Values(markings))) || n.Count(reached).Int64() != int64(len(markings)) {
			t.Fatalf("%d markings, counted as %v, where there are %d", len(got), n.Count(reached), len(markings))
		}
		if n.Forward(m.Transitions).Close(n.Start(), dd.True) != reached {
			t.Fatal("a set that was kept is made as another node after a collection")
		}
		goal := rapid.SampledFrom(markings).Draw(t, "goal")
		before := n.Backward(m.Transitions).Close(n.Marking(goal), reached)
		if got, want := slices.Sorted(n.Markings(before)), leadingTo(m, markings, goal); !slices.Equal(got, want) {
			t.Fatalf("%d markings lead to %s, not %d", len(want), m.StateName(goal), len(got))
		}
	})
}

func TestAnnealingKeepsItsWidthsTrue(t *testing.T) {
	seeded.Check(t, 100, func(t *rapid.T) {
		m := anyNet.Draw(t, "net").Model
		edges := edgesOf(m, firingsOf(m))
		if edges == nil {
			return
		}
		r := rate(edges, depthFirst(m))
		first := r.cost
		best := r.anneal(200, rapid.Uint64().Draw(t, "seed"))
		if anew := rate(edges, r.order); !slices.Equal(anew.widths, r.widths) || rate(edges, best).cost > first {
			t.Fatalf("the widths of %v are %v, not %v", r.order, anew.widths, r.widths)
		}
	})
}

func TestShuffledBranchesGetASmallDiagram(t *testing.T) {
	const branches = 30
	split, join, lines := "start >", "", []string{}
	for i := range branches {
		split, join = fmt.Sprint(split, " a", i), fmt.Sprint(join, " c", i)
		lines = append(lines, fmt.Sprintf("a%d > b%[1]d", i), fmt.Sprintf("b%d > c%[1]d", i), fmt.Sprintf("b%d > a%[1]d", i))
	}
	lines = append(lines, split, join+" > end")
	rand.New(rand.NewPCG(1, 0)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	for attempt := range 3 {
		n := MarkingsIn(t.Context(), sketch.Net(t, "", lines...), attempt)
		states := n.ControlStates().Within
		if count := n.Count(states).String(); count != "205891132094651" || states.Size() > 20*branches { // 3^30 + 2
			t.Errorf("attempt %d: %s markings in %d nodes", attempt, count, states.Size())
		}
		n.Close()
	}
}
