package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// Graph is a system with data whose control is a number: its nodes.
type Graph struct {
	Vars    []*expr.Var // each at its Index
	Edges   [][]Edge    // out of each node
	Targets []Bounds    // at each node
}

// Edge leads to a node: from values that pass Test, by Step.
type Edge struct {
	To    int
	Test  Bounds
	Step  *Relation
	Label int // the caller's

	loop *loop // set if the edge stands for many rounds of a cycle
}

// AddNode adds a node with no edge, and returns its number.
func (g *Graph) AddNode(target Bounds) int {
	g.Edges, g.Targets = append(g.Edges, nil), append(g.Targets, target)
	return len(g.Edges) - 1
}

func (g *Graph) exact() bool {
	for n, edges := range g.Edges {
		if !g.Targets[n].Exact() || slices.ContainsFunc(edges, func(edge Edge) bool { return !edge.Test.Exact() }) {
			return false
		}
	}
	return true
}

// arrow is an edge with its source.
type arrow struct {
	from int
	*Edge
}

// incoming lists the edges into each node.
func (g *Graph) incoming() [][]arrow {
	counts, total := make([]int, len(g.Edges)), 0
	for _, edges := range g.Edges {
		for _, edge := range edges {
			counts[edge.To]++
		}
		total += len(edges)
	}
	in, room := make([][]arrow, len(g.Edges)), make([]arrow, total)
	for n, count := range counts {
		in[n], room = room[:0:count], room[count:]
	}
	for n, edges := range g.Edges {
		for i, edge := range edges {
			in[edge.To] = append(in[edge.To], arrow{n, &edges[i]})
		}
	}
	return in
}

// Components returns the strongly connected components of the graph on n nodes, each after those that it leads to
// (Tarjan). successor gives a node's i-th successor, or -1 past the last.
func Components(n int, successor func(node, i int) int) [][]int {
	const unseen, placed = 0, -1
	type frame struct{ node, next, low int }
	var components [][]int
	var frames []frame
	var stack []int
	order, room := make([]int, n), make([]int, 0, n) // order is the height on the stack
	enter := func(node int) {
		stack = append(stack, node)
		order[node] = len(stack)
		frames = append(frames, frame{node, 0, len(stack)})
	}
	for root := range n {
		if order[root] == unseen {
			enter(root)
		}
		for len(frames) > 0 {
			top := &frames[len(frames)-1]
			if to := successor(top.node, top.next); to >= 0 {
				top.next++
				if order[to] == unseen {
					enter(to)
				} else if order[to] != placed {
					top.low = min(top.low, order[to])
				}
				continue
			}
			frames = frames[:len(frames)-1]
			if top.low < order[top.node] {
				frames[len(frames)-1].low = min(frames[len(frames)-1].low, top.low)
				continue
			}
			from := len(room)
			room, stack = append(room, stack[top.low-1:]...), stack[:top.low-1]
			slices.Reverse(room[from:])
			for _, node := range room[from:] {
				order[node] = placed
			}
			components = append(components, room[from:len(room):len(room)])
		}
	}
	return components
}

func (g *Graph) components() [][]int {
	return Components(len(g.Edges), func(node, i int) int {
		if i < len(g.Edges[node]) {
			return g.Edges[node][i].To
		}
		return -1
	})
}

// OrderOnly reports whether f only compares a variable with a constant, or two rationals or strings with each other.
// Finitely many such sets exist over given constants, and their pre-images under such guards are again such.
func OrderOnly(f *dd.Node) bool {
	ok := true
	f.Walk(func(g *dd.Node) bool {
		if parts := g.Axis.Term.Parts; !g.Axis.Single() {
			ok = ok && len(parts) == 2 && !parts[0].Whole() && !parts[1].Whole() && parts[0].Coef.Add(parts[1].Coef).Sign() == 0 &&
				!slices.ContainsFunc(g.Cuts, func(cut dd.Cut) bool { return cut.At.Sign() != 0 })
		}
		return ok && !g.Canonical()
	})
	return ok
}
