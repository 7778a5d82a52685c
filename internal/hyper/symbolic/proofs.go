package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// maxLookahead is how many steps of the outer traces the inner ones may see in advance.
const maxLookahead = 8

func (a *alternation) wins(g *game) bool { return a.winsDirectly(g) || a.winsWithin(g) }

func (a *alternation) winsDirectly(g *game) (won bool) {
	a.try(func() { won = g.play(everywhere(len(g.nodes))) })
	return won
}

// winsWithin plays a game whose fixpoints didn't end within ever smaller regions.
func (a *alternation) winsWithin(g *game) (won bool) {
	play := func(within region) bool {
		a.try(func() { won = g.play(within) })
		return won || !g.open
	}
	within := everywhere(len(g.nodes) + 1)
	var n *graph
	if !g.open || !a.try(func() { n = g.graph() }) {
		return false
	}
	for _, invariant := range []func() region{n.houdiniRelational, n.houdiniAll} {
		if a.try(func() { within = invariant() }) && play(within) {
			return won
		}
	}
	var equalities []*dd.Node
	a.try(func() { equalities = n.equalities() })
	for _, equality := range equalities {
		a.try(func() {
			kept := make(region, len(within))
			for i := range kept {
				kept[i] = a.And(within[i], equality)
			}
			won = g.play(kept)
		})
		if won {
			return true
		}
	}
	reached := a.try(func() {
		for i, set := range n.reach(within).Sets {
			within[i] = a.And(within[i], set.Upper)
		}
	})
	return reached && play(within) && won
}

// maxEqualities caps the games that are played under an equality.
const maxEqualities = 6

// equalities returns candidates for a simulation relation that the inner components might keep to:
// their counters equal those of an outer component, or one does.
func (g *graph) equalities() (equalities []*dd.Node) {
	counting, innerVars := counters(slices.Concat(g.edges...)), g.innerVars()
	var singles []*dd.Node
	for _, outer := range g.components[:g.outer] {
		all := dd.True
		for _, v := range innerVars {
			if w := counterpart(outer, v); w != nil && slices.Contains(counting, v) {
				singles = append(singles, g.From(expr.Same(v, w)))
				all = g.And(all, singles[len(singles)-1])
			}
		}
		if all != dd.True {
			equalities = append(equalities, all)
		}
	}
	equalities = append(equalities, slices.DeleteFunc(singles, func(equality *dd.Node) bool { return slices.Contains(equalities, equality) })...)
	return equalities[:min(len(equalities), maxEqualities)]
}

// playWithProphecies lets the outer traces announce the truth of the parts of the formula that read only them.
func (a *alternation) playWithProphecies() {
	a.announced = a.gameWithProphecies(func(*prophecies) {})
	a.settled = a.announced != nil && a.wins(a.announced)
}

// playWithJumps adds jumps to the games that were lost.
func (a *alternation) playWithJumps() {
	a.settled = slices.ContainsFunc([]*game{a.game, a.announced}, func(g *game) bool { return g != nil && a.winsWithJumps(g) })
}

// playWithLookahead plays games in which the outer components are ever more steps ahead.
func (a *alternation) playWithLookahead() {
	s := a.composition
	for lookahead := 1; lookahead <= maxLookahead && !a.settled; lookahead++ {
		var g *game
		s = s.withOuter(a.lookahead)
		if !a.try(func() { g = a.newGame(s, a.answer) }) {
			return
		}
		a.settled = a.wins(g)
		if g.open {
			return
		}
	}
}

// copyOuter tries outer traces of the same system as the answer, which takes any foresight.
func (a *alternation) copyOuter() {
	traces := a.owner.problem.Traces
	var choose func(partners []int)
	choose = func(partners []int) {
		if inner := a.outer + len(partners); inner < len(a.components) {
			for i := 0; i < a.outer && !a.settled; i++ {
				if _, ok := a.components[i].(encoding); ok && traces[a.traces[i]].System == traces[a.traces[inner]].System {
					choose(append(partners, i))
				}
			}
			return
		}
		var s *composition
		if a.try(func() { s = a.merged(partners) }) {
			unanswered, settled := a.search(s, a.formulas.Not(a.answer))
			a.settled = settled && unanswered == nil
		}
	}
	choose(nil)
}

// merged returns a composition of the outer traces alone, in which each inner trace is read from its partner among them.
func (a *alternation) merged(partners []int) *composition {
	traces := a.owner.problem.Traces
	s := &composition{outer: a.outer, of: make([]int, len(traces))}
	var encodings []encoding
	for i, f := range a.components[:a.outer] {
		observed := slices.Clone(traces[a.traces[i]].Observed)
		for j, partner := range partners {
			if inner := a.traces[a.outer+j]; partner == i {
				s.of[inner], observed = i, append(observed, traces[inner].Observed...)
			}
		}
		if _, ok := f.(encoding); ok {
			encodings = append(encodings, a.encode(traces[a.traces[i]].System, observed))
			f = encodings[len(encodings)-1]
		}
		s.add(a.traces[i], f)
	}
	s.declare(encodings)
	return s
}
