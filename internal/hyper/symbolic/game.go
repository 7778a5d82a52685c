package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/buchi"
)

// game is a product on which the inner components answer the outer ones step by step, and steer the automaton
// (Coenen, Finkbeiner, Sánchez and Tentrup, "Verifying hyperliveness", CAV 2019). If they can make it accept,
// all outer traces have inner ones that satisfy its formula. If they can't, that proves nothing.
type game struct {
	*product
	coBuchi bool   // a run accepts if its edges do from some point on; else if they do again and again
	won     region // some of the values from which the inner components win
	open    bool   // the last play was cut short, so they may win from more
}

func (t *task) newGame(s *composition, body *buchi.Node) *game {
	a := t.formulas.Automaton(body)
	g := &game{open: true, coBuchi: a.Class.Is(buchi.Weak)}
	if g.coBuchi {
		g.product = t.newProduct(s, newBreakpoints(a), a.Predicates)
	} else {
		g.product = t.newProduct(s, a, a.Predicates)
	}
	for _, n := range g.nodes {
		g.won = append(g.won, dd.Bool(n.full))
	}
	return g
}

// play adds to won the values from which the inner components win without leaving a region,
// and reports whether they have an answer to every start.
func (g *game) play(within region) bool {
	g.open = true
	successors := make([][]int, len(g.nodes))
	for n, node := range g.nodes {
		for _, o := range node.options {
			successors[n] = append(successors[n], slices.Concat(o.next...)...)
		}
	}
	// A node is on top of those that it leads to, so their values are ready when it is its turn.
	pair, open := [2]region{slices.Clone(g.won), slices.Clone(g.won)}, false
	for _, component := range symbolic.Components(len(g.nodes), func(n, i int) int {
		if i < len(successors[n]) {
			return successors[n][i]
		}
		return -1
	}) {
		r := &rounds{game: g, nodes: component, within: within, least: pair[0], greatest: pair[1]}
		if n := component[0]; len(component) == 1 && !slices.Contains(successors[n], n) {
			g.won[n] = g.Prune(g.Or(g.won[n], r.controllable(n)))
		} else {
			open = !r.settle() || open
		}
		for _, n := range component {
			pair[0][n], pair[1][n] = g.won[n], g.won[n]
		}
	}
	g.open, g.cut = open, g.cut || open
	for o, outer := range g.outerStarts {
		answered := dd.False
		for i, inner := range g.innerStarts {
			answered = g.Or(answered, g.And(g.guard(inner.step), g.won[g.first[o][i]]))
		}
		if !g.Implies(g.guard(outer.step), g.Exists(answered, varsOf(g.components[g.outer:])...)) {
			return false
		}
	}
	return true
}

// rounds is the two nested fixpoints on one component. An accepting edge must lead into the greatest,
// and any other into the least. Outside the component both are what is won.
type rounds struct {
	*game
	nodes           []int
	within          region
	least, greatest region
}

// controllable returns the values from which the inner components can answer every outer move.
func (r *rounds) controllable(n int) *dd.Node {
	node, all := r.game.nodes[n], dd.False
	for _, o := range node.options {
		goal, safe := r.least, r.And(r.within[n], o.test)
		if o.Accepting {
			goal = r.greatest
		}
		for i := 0; i < len(node.outer) && safe != dd.False; i++ {
			answered := dd.False
			for j := 0; j < len(node.inner) && answered != dd.True; j++ {
				answered = r.Or(answered, r.Preimage(r.relation(node.inner[j].step), goal[o.next[i][j]]))
			}
			safe = r.Minus(safe, r.Preimage(r.relation(node.outer[i].step), r.Not(answered)))
		}
		all = r.Or(all, safe)
	}
	return r.Prune(all)
}

// settle adds to won, and reports whether the fixpoints ended.
func (r *rounds) settle() bool {
	if r.coBuchi {
		return r.solveCoBuchi()
	}
	return r.solveBuchi()
}

// solveCoBuchi grows the least fixpoint by one greatest fixpoint after another. Each of them is won.
func (r *rounds) solveCoBuchi() bool {
	for range r.effort {
		r.reset(r.greatest, r.within)
		if !r.repeat(r.shrink) {
			return false
		}
		grown := false
		for _, n := range r.nodes {
			if !r.Implies(r.greatest[n], r.least[n]) {
				r.won[n], grown = r.Prune(r.Or(r.won[n], r.greatest[n])), true
				r.least[n] = r.won[n]
			}
		}
		if !grown || !slices.ContainsFunc(r.nodes, r.accelerations) {
			return true
		}
	}
	return false
}

// accelerations reports whether an edge from n that doesn't accept stays in the component.
func (r *rounds) accelerations(n int) bool {
	return slices.ContainsFunc(r.game.nodes[n].options, func(o automatonEdge) bool {
		return !o.Accepting && slices.ContainsFunc(slices.Concat(o.next...), func(to int) bool { return slices.Contains(r.nodes, to) })
	})
}

// solveBuchi shrinks the greatest fixpoint to one least fixpoint after another, until that loses nothing.
// It is won even if the least ones were cut short.
func (r *rounds) solveBuchi() (ended bool) {
	r.reset(r.greatest, r.within)
	ended = true
	for range r.effort {
		r.reset(r.least, r.won)
		ended = r.repeat(r.grow) && ended
		if !slices.ContainsFunc(r.nodes, func(n int) bool { return !r.Implies(r.greatest[n], r.least[n]) }) {
			r.reset(r.won, r.least)
			return ended
		}
		r.reset(r.greatest, r.least)
	}
	return false
}

func (r *rounds) reset(sets, to region) {
	for _, n := range r.nodes {
		sets[n] = to[n]
	}
}

// repeat applies change to each node until it changes none, and reports whether it came to that.
func (r *rounds) repeat(change func(n int) bool) bool {
	for range r.effort {
		changed := false
		for _, n := range r.nodes {
			changed = change(n) || changed
		}
		if !changed {
			return true
		}
	}
	return false
}

func (r *rounds) shrink(n int) bool {
	kept := r.Or(r.controllable(n), r.least[n])
	if r.Implies(r.greatest[n], kept) {
		return false
	}
	r.greatest[n] = r.Prune(r.And(r.greatest[n], kept))
	return true
}

func (r *rounds) grow(n int) bool {
	gained := r.controllable(n)
	if r.Implies(gained, r.least[n]) {
		return false
	}
	r.least[n] = r.Prune(r.Or(r.least[n], gained))
	return true
}
