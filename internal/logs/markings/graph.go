package markings

import (
	"slices"

	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/model"
)

// graph numbers markings, and finds their arcs when they are first needed.
type graph struct {
	model    *model.Model
	markings []model.Marking
	numbers  map[model.Marking]int
	expanded bitset

	out, in         [][]arc // by marking
	silent, visible [][]int32
	enabled         []bitset // by transition
	isSilent        []bool
	isVisible       []bool
}

// arc is a transition, and the marking at its other end.
type arc struct{ transition, marking int32 }

func newGraph(m *model.Model, groups Groups) *graph {
	n := len(m.Transitions)
	g := &graph{model: m, numbers: map[model.Marking]int{}, enabled: make([]bitset, n), isSilent: make([]bool, n), isVisible: make([]bool, n)}
	for _, t := range groups.Silent {
		g.isSilent[t.Index] = true
	}
	for _, t := range groups.Visible {
		g.isVisible[t.Index] = true
	}
	return g
}

// wholeGraph numbers all the markings of a model as s does. Nothing changes it afterwards, so stores can share it.
func wholeGraph(s *space.Space, groups Groups) *graph {
	g, n := newGraph(s.Model, groups), len(s.Markings)
	g.markings, g.numbers = s.Markings, make(map[model.Marking]int, n)
	outgoing, incoming := make([]int, n), make([]int, n)
	for from, arcs := range s.Arcs {
		outgoing[from] = len(arcs)
		for _, a := range arcs {
			incoming[a.To]++
		}
	}
	g.out, g.in = withRoom[arc](outgoing), withRoom[arc](incoming)
	g.silent, g.visible = withRoom[int32](outgoing), withRoom[int32](outgoing)
	for from, arcs := range s.Arcs {
		g.numbers[s.Markings[from]] = from
		g.expanded.add(from)
		for _, a := range arcs {
			g.link(from, a.Index, a.To)
		}
	}
	return g
}

// withRoom returns empty lists with some capacities, all in one allocation.
func withRoom[T any](capacities []int) [][]T {
	total := 0
	for _, n := range capacities {
		total += n
	}
	lists, room := make([][]T, len(capacities)), make([]T, total)
	for i, n := range capacities {
		lists[i], room = room[:0:n], room[n:]
	}
	return lists
}

func (g *graph) number(k model.Marking) int {
	n, known := g.numbers[k]
	if !known {
		n = len(g.markings)
		g.numbers[k], g.markings = n, append(g.markings, k)
		g.out, g.in = append(g.out, nil), append(g.in, nil)
		g.silent, g.visible = append(g.silent, nil), append(g.visible, nil)
	}
	return n
}

func (g *graph) link(from, transition, to int) {
	g.out[from] = append(g.out[from], arc{int32(transition), int32(to)})
	g.in[to] = append(g.in[to], arc{int32(transition), int32(from)})
	g.enabled[transition].add(from)
	if g.isSilent[transition] {
		g.silent[from] = append(g.silent[from], int32(to))
	}
	if g.isVisible[transition] {
		g.visible[from] = append(g.visible[from], int32(to))
	}
}

func (g *graph) expand(n int) {
	if g.expanded.has(n) {
		return
	}
	g.expanded.add(n)
	for _, t := range g.model.Enabled(g.markings[n]) {
		g.link(n, t.Index, g.number(t.Fire(g.markings[n])))
	}
}

func (g *graph) expandAll(set bitset) {
	for i, word := range set {
		if word&^g.expanded.word(i) == 0 {
			continue
		}
		for n := range (bitset{word}).all() {
			g.expand(64*i + n)
		}
	}
}

// after returns the marking to which a transition leads from one that enables it.
func (g *graph) after(n, transition int) int {
	i := slices.IndexFunc(g.out[n], func(a arc) bool { return int(a.transition) == transition })
	return int(g.out[n][i].marking)
}
