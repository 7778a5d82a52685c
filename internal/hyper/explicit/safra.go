package explicit

import (
	"math"
	"slices"

	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/intern"
)

// safra complements any Büchi automaton. It determinises it into a parity automaton, with Safra's trees and nodes
// named by age (Piterman, "From nondeterministic Büchi and Streett automata to deterministic parity automata", 2006).
// The inner automaton rejects if the least priority that comes again and again is odd, so this one guesses it.
// It can have n! states for n inner ones, where subsets has 3^n.
type safra struct {
	*check
	inner automaton
	// A tree is the count of its nodes, the parent of each (the root's is itself), and then, in order,
	// each inner state with the deepest node that holds it.
	trees  intern.Lists[int32]
	states intern.Pairs // a tree, and the priority guessed or 0
	letters
	moves   intern.Pairs // a tree and a letter
	results []treeStep   // by move
	edges   []edge
}

type treeStep struct{ tree, priority int32 }

const (
	neutral = math.MaxInt32 // the priority of a step in which nothing happens; it is odd
	noTree  = -2            // after the inner automaton got to full
)

func (c *check) newSafra(inner automaton, free uint64) *safra {
	a := &safra{check: c, inner: inner, letters: c.lettersOf(free)}
	a.trees.Add([]int32{1, 0, initial, 0})
	a.states.Add(0, 0)
	return a
}

func (*safra) class() buchi.Class     { return 0 }
func (*safra) covers(q, r int32) bool { return false }

func (a *safra) step(q int32) []edge {
	tree, guess := a.states.Get(q)
	id, fresh := a.moves.Add(tree, a.present())
	if fresh {
		a.results = append(a.results, a.advance(a.trees.Get(tree)))
	}
	next := a.results[id]
	if next.tree == full {
		return toFull
	} else if next.tree == noTree || next.priority < guess {
		return nil
	}
	a.edges = a.edges[:0]
	if guess == 0 && next.priority%2 == 1 {
		a.edges = append(a.edges, edge{To: a.states.ID(next.tree, next.priority), Accepting: true})
	}
	a.edges = append(a.edges, edge{To: numbered(a.states.ID(next.tree, guess)), Accepting: next.priority == guess})
	return a.edges
}

// advance moves every inner state on. Each node v gets a youngest child n+v, for what comes by an accepting edge,
// and a state that could be in several nodes stays in the oldest branch, as deep as it can.
func (a *safra) advance(tree []int32) treeStep {
	n := tree[0]
	parents := slices.Clone(tree[1 : 1+n])
	for v := range n {
		parents = append(parents, v)
	}
	order := postorder(parents)
	var held [][2]int32
	for rest := tree[1+n:]; len(rest) > 0; rest = rest[2:] {
		edges := a.inner.step(rest[0])
		if reachesFull(edges) {
			return treeStep{tree: noTree}
		}
		a.spend(2 + len(edges))
		for _, e := range edges {
			if e.Accepting {
				held = append(held, [2]int32{e.To, n + rest[1]})
			} else {
				held = append(held, [2]int32{e.To, rest[1]})
			}
		}
	}
	if held == nil {
		return treeStep{tree: full}
	}
	slices.SortFunc(held, func(x, y [2]int32) int {
		if x[0] != y[0] {
			return int(x[0] - y[0])
		}
		return int(order[x[1]] - order[y[1]])
	})
	return a.prune(parents, slices.CompactFunc(held, func(x, y [2]int32) bool { return x[0] == y[0] }))
}

// postorder ranks the nodes with older siblings before younger ones, and children before parents.
func postorder(parents []int32) []int32 {
	sizes, ranks := make([]int32, len(parents)), make([]int32, len(parents))
	for v := len(parents) - 1; v > 0; v-- {
		sizes[parents[v]] += sizes[v] + 1
	}
	free := make([]int32, len(parents)) // the first rank that a node's children haven't taken
	ranks[0] = sizes[0]
	for v := 1; v < len(parents); v++ {
		free[v] = free[parents[v]]
		ranks[v] = free[v] + sizes[v]
		free[parents[v]] = ranks[v] + 1
	}
	return ranks
}

// prune drops the nodes that hold nothing, which gives an odd priority, and folds the descendants of a node
// into it if they hold all that it does, which gives an even one. The oldest such node sets the priority.
func (a *safra) prune(parents []int32, held [][2]int32) treeStep {
	owns, alive := make([]bool, len(parents)), make([]bool, len(parents))
	for _, h := range held {
		owns[h[1]] = true
		for v := h[1]; !alive[v]; v = parents[v] {
			alive[v] = true
		}
	}
	priority, tree := int32(neutral), []int32{0}
	names, folded := make([]int32, len(parents)), make([]bool, len(parents))
	for v, parent := range parents {
		switch {
		case !alive[v]:
			if 2*v < len(parents) {
				priority = min(priority, int32(2*v+1))
			}
		case folded[parent]:
			names[v], folded[v] = names[parent], true
		default:
			names[v], tree = tree[0], append(tree, names[parent])
			tree[0]++
			if !owns[v] {
				folded[v], priority = true, min(priority, int32(2*v+2))
			}
		}
	}
	for _, h := range held {
		tree = append(tree, h[0], names[h[1]])
	}
	id, _ := a.trees.Add(tree)
	return treeStep{id, priority}
}
