package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/buchi"
)

// game is a product on which the inner components answer the outer ones step by step, and choose the automaton's edges
// (Coenen, Finkbeiner, Sánchez and Tentrup, "Verifying hyperliveness", CAV 2019). If they can make it accept,
// all outer traces have inner ones that satisfy its formula. If they can't, that proves nothing.
type game struct {
	*product
	coBuchi bool     // a run accepts if its edges do from some point on; else if they do again and again
	fair    []region // the inner components also win a play that leaves one of these for good
	jumps   *jumps   // or nil
	won     region   // some of the values from which the inner components win
	open    bool     // the last play was cut short, so they may win from more
}

func (t *task) newGame(s *composition, body *buchi.Node) *game {
	a := t.formulas.Automaton(body)
	var g *game
	if a.Class.Is(buchi.Weak) {
		g = gameOn(t.newProduct(s, newBreakpoints(a), a.Predicates), true)
	} else {
		g = gameOn(t.newProduct(s, a, a.Predicates), false)
	}
	if s.assumed != nil {
		g.winFalseProphecies()
	}
	return g
}

func gameOn(p *product, coBuchi bool) *game {
	g := &game{product: p, coBuchi: coBuchi, open: true}
	for _, n := range p.nodes {
		g.won = append(g.won, dd.Bool(n.full))
	}
	if p.assumed == nil {
		return g
	}
	for _, condition := range p.assumed.fairness {
		fair := make(region, len(p.nodes))
		for i, n := range p.nodes {
			fair[i] = p.where(p.composition, n.at, condition)
		}
		g.fair = append(g.fair, fair)
	}
	return g
}

// winFalseProphecies adds to won the outer configurations from which no trace meets the assumptions.
// The inner components win there even if they have no move, or the automaton has no edge.
func (g *game) winFalseProphecies() {
	alone := gameOn(g.newProduct(g.outerOnly(), rejecting{}, nil), true)
	alone.solveWithin(everywhere(len(alone.nodes)))
	for i, n := range g.nodes {
		same, _ := alone.numbers.Add(append(slices.Clone(n.at[:g.outer]), 0))
		g.won[i] = g.Or(g.won[i], alone.won[same])
	}
}

// play adds to won the values from which the inner components win without leaving a region,
// and reports whether they have an answer to every start.
func (g *game) play(within region) bool {
	g.solveWithin(within)
	for o, outer := range g.outerStarts {
		answered := dd.False
		for i, inner := range g.innerStarts {
			answered = g.Or(answered, g.And(g.guard(inner.step), g.won[g.first[o][i]]))
		}
		if !g.Implies(g.guard(outer.step), g.Exists(answered, g.innerVars()...)) {
			return false
		}
	}
	return true
}

// solveWithin takes one SCC after another, each after those that it leads to.
func (g *game) solveWithin(within region) {
	g.open = true
	successors, ended := g.successors(), true
	least, greatest := slices.Clone(g.won), slices.Clone(g.won)
	for _, nodes := range sccsOf(successors) {
		f := &gameFixpoint{game: g, scc: nodes, within: within, least: least, greatest: greatest}
		switch n := nodes[0]; {
		case len(nodes) == 1 && !slices.Contains(successors[n], n):
			g.won[n] = g.Prune(g.Or(g.won[n], f.controllable(n, least, greatest)))
		case g.coBuchi:
			ended = f.solveCoBuchi() && ended
		default:
			ended = f.solveBuchi() && ended
		}
		f.reset(least, g.won)
		f.reset(greatest, g.won)
	}
	g.open = !ended
	g.cut = g.cut || g.open
}

// successors lists where each node leads, by a step or by a jump.
func (g *game) successors() [][]int {
	successors := make([][]int, len(g.nodes))
	for n, node := range g.nodes {
		for _, o := range node.options {
			successors[n] = append(successors[n], slices.Concat(o.next...)...)
		}
		if g.jumps != nil {
			successors[n] = append(successors[n], g.jumps.targets(n)...)
		}
	}
	return successors
}

func sccsOf(successors [][]int) [][]int {
	return symbolic.Components(len(successors), func(n, i int) int {
		if i < len(successors[n]) {
			return successors[n][i]
		}
		return -1
	})
}
