package model_test

import (
	"maps"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/testing/seeded"
)

// Places and tokens lie on both sides of 128, where a varint takes a second byte.
var (
	places = rapid.SampledFrom([]int{0, 1, 2, 127, 128, 200})
	counts = rapid.SampledFrom([]int{1, 2, 127, 128, 20_000})
)

func arcs(weights map[int]int) (all []model.Arc) {
	for _, p := range slices.Backward(slices.Sorted(maps.Keys(weights))) {
		all = append(all, model.Arc{Place: p, Weight: weights[p]})
	}
	return all
}

func TestPackedMarkingsAgainstMaps(t *testing.T) {
	seeded.Check(t, 3000, func(t *rapid.T) {
		tokens := rapid.MapOf(places, counts).Draw(t, "tokens")
		k := model.NewMarking(tokens)
		m := &model.Model{Net: true, Places: make([]model.Place, 201)}
		var enabled []*model.Transition
		after := map[*model.Transition]map[int]int{}
		for range 4 {
			in, out := rapid.MapOfN(places, counts, 0, 2).Draw(t, "in"), rapid.MapOfN(places, counts, 0, 3).Draw(t, "out")
			some := rapid.SliceOfN(places, 0, 1)
			step := &model.Transition{In: arcs(in), Out: arcs(out), Inhibitors: some.Draw(t, "inhibitors"), Resets: some.Draw(t, "resets")}
			m.Transitions = append(m.Transitions, step)
			next, covered := maps.Clone(tokens), true
			for p, n := range in {
				next[p] -= n
				covered = covered && next[p] >= 0
			}
			if k.Covers(model.NewMarking(in)) != covered {
				t.Fatalf("%v covers %v: want %v", tokens, in, covered)
			}
			for _, p := range step.Resets {
				next[p] = 0
			}
			for p, n := range out {
				next[p] += n
			}
			if covered && !slices.ContainsFunc(step.Inhibitors, func(p int) bool { return tokens[p] > 0 }) {
				enabled, after[step] = append(enabled, step), next
			}
		}
		m.Link()
		if p := places.Draw(t, "place"); !maps.Equal(maps.Collect(k.All()), tokens) || k.Tokens(p) != tokens[p] {
			t.Fatalf("it unpacks as %v", maps.Collect(k.All()))
		}
		if got := m.Enabled(k); !slices.Equal(got, enabled) {
			t.Fatalf("%d transitions are enabled, want %d", len(got), len(enabled))
		}
		for _, step := range enabled {
			if got := step.Fire(k); got != model.NewMarking(after[step]) {
				t.Fatalf("transition %d leads to %v, want %v", step.Index, maps.Collect(got.All()), after[step])
			}
		}
	})
}

func TestAStepKeepsWhatItDoesNotWrite(t *testing.T) {
	x, y, most := expr.NewVar("x", expr.IntType, 0), expr.NewVar("y", expr.RatType, 1), expr.Int(3)
	x.Max = &most
	step := &model.Transition{Guard: expr.Compare(expr.Variable(x.Next()), expr.Greater, expr.Variable(y)), Writes: []*expr.Var{x, x}}
	(&model.Model{Transitions: []*model.Transition{step}}).Link()
	halves := func(x, y int64) expr.Values { return expr.Values{{Num: expr.Ratio(x, 2)}, {Num: expr.Ratio(y, 2)}} }
	for after, want := range map[[2]int64]bool{{6, 1}: true, {0, 1}: false, {8, 1}: false, {3, 1}: false, {6, 2}: false} {
		if step.Allows(halves(0, 1), halves(after[0], after[1])) != want {
			t.Errorf("to %v halves: want %v", after, want)
		}
	}
	if got := step.Relation().String(); got != "x' > y && x' <= 3" {
		t.Error(got)
	}
}

func TestNamesComeBeforeIds(t *testing.T) {
	m := &model.Model{
		Net:         true,
		Places:      []model.Place{{ID: "p0", Name: "wait"}, {ID: "p1", Name: "wait"}, {ID: "p2", Name: "p0"}, {ID: "p3", Name: `say "hi"`}, {ID: "p4", Name: "end"}},
		Transitions: []*model.Transition{{ID: "t0", Name: "go"}, {ID: "t1", Name: "go"}, {ID: "go", Name: "stop"}},
	}
	m.Link()
	for name, want := range map[string][]int{"wait": {0, 1}, "p1": {1}, "p0": {2}, "p4": {4}, "none": nil} {
		if got := m.PlacesNamed(name); !slices.Equal(got, want) {
			t.Errorf("%s names %v, want %v", name, got, want)
		}
	}
	if !slices.Equal(m.TransitionsNamed("go"), m.Transitions[:2]) || !slices.Equal(m.TransitionsNamed("t1"), m.Transitions[1:2]) {
		t.Error("an id hides a name, or names nothing")
	}
	k := model.NewMarking(map[int]int{0: 1, 2: 1, 3: 2, 4: 1})
	if got := m.StateName(k); got != `[p0, p2, 2*"say \"hi\"", end]` || m.TokensByID(k)["p3"] != 2 || k.Total() != 5 {
		t.Error(got, m.TokensByID(k))
	}
	m.Net = false
	if m.StateName(model.State(3)) != `say "hi"` || m.TokensByID(model.State(3)) != nil {
		t.Error(m.StateName(model.State(3)))
	}
}

func TestNoTwoPlacesAreSpeltAlike(t *testing.T) {
	seeded.Check(t, 1000, func(t *rapid.T) {
		m := &model.Model{Net: true}
		for i, name := range rapid.SliceOfN(rapid.IntRange(0, 7), 1, 6).Draw(t, "names") {
			m.Places = append(m.Places, model.Place{ID: strconv.Itoa(i), Name: strconv.Itoa(name)})
		}
		m.Link()
		labels := map[string]bool{}
		for p := range m.Places {
			labels[m.PlaceLabel(p)] = true
		}
		if len(labels) != len(m.Places) {
			t.Fatalf("%v are spelt %v", m.Places, labels)
		}
	})
}
