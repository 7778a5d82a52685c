package symbolic

import (
	"maps"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/term"
)

// product is a scene with an automaton: a graph whose nodes are a location of each flow and a state.
// In one step the automaton reads the present values, and every flow moves.
type product struct {
	*turn
	*scene
	automaton  automaton
	predicates []*term.Expr

	nodes   []*node
	numbers intern.Lists[int32]
	// The starts of the outer flows and of the inner ones, as tests, and the node for each pair of them.
	outerStarts, innerStarts []joint
	first                    [][]int
}

type node struct {
	at           []int32
	q            int32
	full         bool // the automaton accepts whatever follows, so the node has no options
	options      []option
	outer, inner []joint
}

// option is an edge of the automaton, with the node that it leads to for each outer and inner move.
type option struct {
	buchi.Edge
	test *dd.Node
	next [][]int
}

// joint is a move of each of several flows.
type joint struct {
	to   []int32
	step *step
}

// newProduct lists all nodes that can be reached if guards are ignored.
func (t *turn) newProduct(s *scene, a automaton, predicates []*term.Expr) *product {
	p := &product{turn: t, scene: s, automaton: a, predicates: predicates}
	starts := func(flows []flow) []joint {
		return t.joints(len(flows), func(i int) (moves []move) {
			for _, s := range flows[i].starts() {
				moves = append(moves, move{s.at, t.test(s.values)})
			}
			return moves
		})
	}
	p.outerStarts, p.innerStarts = starts(s.flows[:s.outer]), starts(s.flows[s.outer:])
	p.explore()
	return p
}

func (p *product) explore() {
	p.first = p.pairs(p.outerStarts, p.innerStarts, 0)
	for i := 0; i < len(p.nodes); i++ {
		n := p.nodes[i]
		if n.full {
			continue
		} else if n.options = p.options(n); n.options == nil {
			continue
		}
		n.outer = p.joints(p.outer, func(i int) []move { return p.flows[i].moves(n.at[i]) })
		n.inner = p.joints(len(p.flows)-p.outer, func(i int) []move { return p.flows[p.outer+i].moves(n.at[p.outer+i]) })
		for j := range n.options {
			n.options[j].next = p.pairs(n.outer, n.inner, n.options[j].To)
		}
	}
}

// joints returns every combination of the moves of n flows.
func (t *turn) joints(n int, moves func(flow int) []move) []joint {
	all := []joint{{nil, t.test(dd.True)}}
	for i := range n {
		var longer []joint
		own := moves(i)
		for _, j := range all {
			for _, m := range own {
				t.Tick(1)
				longer = append(longer, joint{append(slices.Clip(j.to), m.to), t.join(j.step, m.step)})
			}
		}
		all = longer
	}
	return all
}

func (p *product) pairs(outer, inner []joint, q int32) [][]int {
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
func (p *product) options(n *node) (options []option) {
	atoms := lowering{turn: p.turn, read: func(v *term.Expr) outcome {
		i := p.of[v.Trace]
		return p.flows[i].value(n.at[i], int(v.Int))
	}}
	type letter struct {
		answers map[int]bool
		where   *dd.Node
	}
	truths := map[int]*dd.Node{}
	for letters := []letter{{map[int]bool{}, dd.True}}; len(letters) > 0; letters = letters[1:] {
		l := letters[0]
		edges, err := p.automaton.Step(n.q, func(predicate int) bool {
			return memo(l.answers, predicate, func() bool {
				holds := memo(truths, predicate, func() *dd.Node { return atoms.of(p.predicates[predicate]).can(1) })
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
			if i := slices.IndexFunc(options, func(o option) bool { return o.Edge == edge }); i >= 0 {
				options[i].test = p.Or(options[i].test, l.where)
			} else {
				options = append(options, option{Edge: edge, test: l.where})
			}
		}
	}
	return options
}

// edge is a step of the whole product, with the automaton's test in its guard.
type edge struct {
	to        int
	accepting bool
	step      *step
}

// net is a product in which it doesn't matter who moves. Its last node is a root, whose edges are the starts.
type net struct {
	*product
	edges   [][]edge
	root    int
	waiting bool // its graphs have waits
}

func (p *product) net() *net {
	g := &net{product: p, edges: make([][]edge, len(p.nodes)+1), root: len(p.nodes)}
	add := func(from int, o option, outer, inner []joint) {
		for i, next := range o.next {
			for j, to := range next {
				p.Tick(1)
				if step := p.only(p.join(outer[i].step, inner[j].step), o.test); !step.blocked() {
					g.edges[from] = append(g.edges[from], edge{to, o.Accepting, step})
				}
			}
		}
	}
	for from, n := range p.nodes {
		for _, o := range n.options {
			add(from, o, n.outer, n.inner)
		}
	}
	add(g.root, option{test: dd.True, next: p.first}, p.outerStarts, p.innerStarts)
	return g
}

// region has a set of values for each node.
type region []*dd.Node

func everywhere(nodes int) region { return slices.Repeat(region{dd.True}, nodes) }

// graph returns edges within a region, with no target yet.
func (g *net) graph(edges [][]edge, within region) *symbolic.Graph {
	graph := &symbolic.Graph{Vars: g.vars}
	for n, out := range edges {
		graph.AddNode(symbolic.Nothing)
		test := symbolic.Exactly(within[n])
		for _, e := range out {
			if within[n] == dd.False || within[e.to] == dd.False {
				continue
			}
			if e.to == n && g.waiting {
				for _, wait := range g.waits(g.only(e.step, within[n])) {
					graph.Edges[n] = append(graph.Edges[n], symbolic.Edge{To: n, Test: symbolic.Everything, Step: wait, Label: waitLabel})
				}
			}
			graph.Edges[n] = append(graph.Edges[n], symbolic.Edge{To: e.to, Test: test, Step: g.relation(e.step)})
		}
	}
	return graph
}

// components returns the strongly connected components of edges, each after those that it leads to.
func components(edges [][]edge) [][]int {
	return symbolic.Components(len(edges), func(n, i int) int {
		if i < len(edges[n]) {
			return edges[n][i].to
		}
		return -1
	})
}
