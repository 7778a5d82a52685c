package symbolic

import (
	"maps"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/term"
)

// product is a composition with an automaton: a graph whose nodes are a location of each component and a state.
// In one step the automaton reads the present values, and every component moves.
type product struct {
	*task
	*composition
	automaton  automaton
	predicates []*term.Expr

	nodes   []*node
	numbers intern.Lists[int32]
	// The starts of the outer components and of the inner ones, as tests, and the node for each pair of them.
	outerStarts, innerStarts []jointMove
	first                    [][]int
}

type node struct {
	at           []int32
	q            int32
	full         bool // the automaton accepts whatever follows, so the node has no options
	options      []automatonEdge
	outer, inner []jointMove
}

// rejects reports whether an edge from n doesn't accept.
func (n *node) rejects() bool {
	return slices.ContainsFunc(n.options, func(o automatonEdge) bool { return !o.Accepting })
}

// automatonEdge is an edge of the automaton, with the node that it leads to for each outer and inner move.
type automatonEdge struct {
	buchi.Edge
	test *dd.Node
	next [][]int
}

// jointMove is a move of each of several components.
type jointMove struct {
	to   []int32
	step *step
}

// newProduct lists all nodes that can be reached if guards are ignored.
func (t *task) newProduct(s *composition, a automaton, predicates []*term.Expr) *product {
	if partial(s.components) {
		a = neverFull{a}
	}
	p := &product{task: t, composition: s, automaton: a, predicates: predicates}
	starts := func(components []component) []jointMove {
		return t.jointMoves(len(components), func(i int) (moves []move) {
			for _, s := range components[i].starts() {
				moves = append(moves, move{s.at, t.test(s.values)})
			}
			return moves
		})
	}
	p.outerStarts, p.innerStarts = starts(s.components[:s.outer]), starts(s.components[s.outer:])
	p.explore()
	return p
}

func (p *product) explore() {
	p.first = p.pairs(p.outerStarts, p.innerStarts, 0)
	for i := 0; i < len(p.nodes); i++ {
		n := p.nodes[i]
		if n.full {
			continue
		}
		n.options = p.options(n)
		if n.options == nil {
			continue
		}
		n.outer = p.jointMoves(p.outer, func(i int) []move { return p.components[i].moves(n.at[i]) })
		if p.assumed != nil {
			n.outer = p.assumedMoves(p.composition, n.at, n.outer)
		}
		n.inner = p.jointMoves(len(p.components)-p.outer, func(i int) []move { return p.components[p.outer+i].moves(n.at[p.outer+i]) })
		for j := range n.options {
			n.options[j].next = p.pairs(n.outer, n.inner, n.options[j].To)
		}
	}
}

// jointMoves returns every combination of the moves of n components.
func (t *task) jointMoves(n int, moves func(component int) []move) []jointMove {
	all := []jointMove{{nil, t.test(dd.True)}}
	for i := range n {
		var longer []jointMove
		own := moves(i)
		for _, j := range all {
			for _, m := range own {
				t.Tick(1)
				longer = append(longer, jointMove{append(slices.Clip(j.to), m.to), t.join(j.step, m.step)})
			}
		}
		all = longer
	}
	return all
}

func (p *product) pairs(outer, inner []jointMove, q int32) [][]int {
	next := make([][]int, len(outer))
	for o := range outer {
		for i := range inner {
			p.Tick(1)
			key := slices.Concat(outer[o].to, inner[i].to, []int32{q})
			n, fresh := p.numbers.Add(key)
			next[o] = append(next[o], int(n))
			if fresh {
				p.nodes = append(p.nodes, &node{at: key[:len(key)-1], q: q, full: p.automaton.Full(q)})
			}
		}
	}
	return next
}

// options returns the automaton's edges at n. It splits the values by each predicate that the automaton asks for.
func (p *product) options(n *node) (options []automatonEdge) {
	type letter struct {
		answers map[int]bool
		where   *dd.Node
	}
	truths := map[int]*dd.Node{}
	for letters := []letter{{map[int]bool{}, dd.True}}; len(letters) > 0; letters = letters[1:] {
		l := letters[0]
		edges, err := p.automaton.Step(n.q, func(predicate int) bool {
			return memo(l.answers, predicate, func() bool {
				holds := memo(truths, predicate, func() *dd.Node { return p.where(p.composition, n.at, p.predicates[predicate]) })
				p.Tick(2)
				if p.And(l.where, holds) == dd.False {
					return false
				}
				if other := (letter{maps.Clone(l.answers), p.Minus(l.where, holds)}); other.where != dd.False {
					other.answers[predicate], letters = false, append(letters, other)
				}
				l.where = p.And(l.where, holds)
				return true
			})
		})
		if err != nil {
			p.Fail(err)
		}
		for _, edge := range edges {
			if i := slices.IndexFunc(options, func(o automatonEdge) bool { return o.Edge == edge }); i >= 0 {
				options[i].test = p.Or(options[i].test, l.where)
			} else {
				options = append(options, automatonEdge{Edge: edge, test: l.where})
			}
		}
	}
	return options
}
