package symbolic

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// alternation asks for outer traces to which no inner ones are an answer.
type alternation struct {
	*turn
	*scene
	answer  *buchi.Node // what inner traces must satisfy to be one
	game    *game       // nil if it is too large
	tried   map[string]bool
	found   finding
	settled bool
}

// maxAhead is how many steps of the outer traces the inner ones may see in advance.
const maxAhead = 4

// alternate returns outer traces with which all inner ones satisfy body, or nil if there are none.
func (t *turn) alternate(s *scene, body *buchi.Node) finding {
	a := &alternation{turn: t, scene: s, answer: t.formulas.Not(body), tried: map[string]bool{}}
	t.try(func() { a.game = t.newGame(s, a.answer) })
	t.inOrder(&a.settled,
		way{"a game", func() { a.settled = a.game != nil && a.winsAtOnce(a.game) }},
		way{"unrolling the outer traces", func() { a.unrollOuter(false) }},
		way{"outer traces as the inner ones", a.copyOuter},
		way{"a game within invariants", func() { a.settled = a.game != nil && a.winsWithin(a.game) }},
		way{"searches with no alternation", a.ignoreAlternation},
		way{"unrolling the outer traces from far on", a.unrollFarOn},
		way{"a game with prophecies", a.prophesy},
		way{"a game with a view ahead", a.foresee},
		way{"unrolling the outer traces, depth first", func() { a.unrollOuter(true) }},
		way{"outer traces with the greatest values", func() { a.beGreedy(expr.Greater) }},
		way{"outer traces with the least values", func() { a.beGreedy(expr.Less) }},
	)
	if !a.settled {
		t.pass("the inner traces have no answer that works step by step, and no outer traces were found that have none at all")
	}
	return a.found
}

func (a *alternation) wins(g *game) bool { return a.winsAtOnce(g) || a.winsWithin(g) }

func (a *alternation) winsAtOnce(g *game) (won bool) {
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
	var n *net
	if !g.open || !a.try(func() { n = g.net() }) {
		return false
	}
	for _, invariant := range []func() region{n.compared, n.guessed} {
		if a.try(func() { within = invariant() }) && play(within) {
			return won
		}
	}
	var pacts []*dd.Node
	a.try(func() { pacts = n.pacts() })
	for _, pact := range pacts {
		a.try(func() {
			kept := make(region, len(within))
			for i := range kept {
				kept[i] = a.And(within[i], pact)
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

// maxPacts caps the games that are played under a pact.
const maxPacts = 6

// pacts returns sets that the inner flows might keep to: their counters equal those of an outer flow, or one does.
func (g *net) pacts() (pacts []*dd.Node) {
	counting, innerVars := counters(slices.Concat(g.edges...)), varsOf(g.flows[g.outer:])
	var singles []*dd.Node
	for _, outer := range g.flows[:g.outer] {
		all := dd.True
		for _, v := range innerVars {
			if w := twin(outer, v); w != nil && slices.Contains(counting, v) {
				singles = append(singles, g.From(expr.Same(v, w)))
				all = g.And(all, singles[len(singles)-1])
			}
		}
		if all != dd.True {
			pacts = append(pacts, all)
		}
	}
	pacts = append(pacts, slices.DeleteFunc(singles, func(pact *dd.Node) bool { return slices.Contains(pacts, pact) })...)
	return pacts[:min(len(pacts), maxPacts)]
}

// foresee plays games in which the outer flows are ever more steps ahead.
func (a *alternation) foresee() {
	s := a.scene
	for ahead := 1; ahead <= maxAhead && !a.settled; ahead++ {
		var g *game
		s = s.withOuter(a.ahead)
		if !a.try(func() { g = a.newGame(s, a.answer) }) {
			return
		} else if a.settled = a.wins(g); g.open {
			return
		}
	}
}

func (a *alternation) unrollOuter(deepFirst bool) {
	if a.game == nil {
		return
	}
	a.try(func() { a.found = a.newPrefixes().explore(deepFirst) })
	a.settled = a.found != nil
}

func (a *alternation) newPrefixes() *prefixes {
	return &prefixes{game: a.game, deepest: maxDepth, innerVars: varsOf(a.flows[a.outer:]), past: map[pastKey]*expr.Var{}, refutes: a.refutes}
}

// refutes reports whether the outer traces of a lasso are shown to have no answer.
func (a *alternation) refutes(lasso *path) bool {
	key, vars := fmt.Append(nil, lasso.loop), varsOf(a.flows[:a.outer])
	for _, p := range lasso.points {
		key = fmt.Append(key, p.at[:a.outer])
		for _, v := range vars {
			key = p.values[v.Index].Pack(key, v.Type)
		}
	}
	if a.tried[string(key)] {
		return false
	}
	answered, settled := a.search(a.withOuter(func(s *scene, i int) flow { return a.pinned(s.flows[i], i, lasso) }), a.answer)
	a.tried[string(key)] = settled
	return settled && answered == nil
}

// copyOuter tries outer traces of the same system as the answer, which takes any foresight.
func (a *alternation) copyOuter() {
	traces := a.owner.problem.Traces
	var choose func(partners []int)
	choose = func(partners []int) {
		if inner := a.outer + len(partners); inner < len(a.flows) {
			for i := 0; i < a.outer && !a.settled; i++ {
				if _, ok := a.flows[i].(source); ok && traces[a.traces[i]].System == traces[a.traces[inner]].System {
					choose(append(partners, i))
				}
			}
			return
		}
		var s *scene
		if a.try(func() { s = a.merged(partners) }) {
			unanswered, settled := a.search(s, a.formulas.Not(a.answer))
			a.settled = settled && unanswered == nil
		}
	}
	choose(nil)
}

// merged returns a scene of the outer traces alone, in which each inner trace is read from its partner among them.
func (a *alternation) merged(partners []int) *scene {
	traces := a.owner.problem.Traces
	s := &scene{outer: a.outer, of: make([]int, len(traces))}
	var sources []source
	for i, f := range a.flows[:a.outer] {
		observed := slices.Clone(traces[a.traces[i]].Observed)
		for j, partner := range partners {
			if inner := a.traces[a.outer+j]; partner == i {
				s.of[inner], observed = i, append(observed, traces[inner].Observed...)
			}
		}
		if _, ok := f.(source); ok {
			sources = append(sources, a.newSource(traces[a.traces[i]].System, observed))
			f = sources[len(sources)-1]
		}
		s.add(a.traces[i], f)
	}
	s.declare(sources)
	return s
}

// ignoreAlternation settles the question if all inner traces are answers, or none is. These searches can accelerate.
// Outer traces that some inner ones don't answer are worth a try as well.
func (a *alternation) ignoreAlternation() {
	unanswered, settled := a.search(a.scene, a.formulas.Not(a.answer))
	a.settled = settled && unanswered == nil
	if a.settled {
		return
	}
	var lasso *path
	if unanswered != nil && a.try(func() { lasso = unanswered() }) && lasso != nil && lasso.loop != system.NoLoop && a.refutes(lasso) {
		a.settled, a.found = true, func() *path { return lasso }
		return
	}
	a.anyOf(a.scene)
}

// beGreedy looks for outer traces that need have no short lasso, such as one that always counts up.
func (a *alternation) beGreedy(better expr.Rel) {
	a.anyOf(a.withOuter(func(s *scene, i int) flow {
		if src, ok := s.flows[i].(source); ok {
			return &greedyFlow{src, a.turn, better, map[int32][]move{}}
		}
		return s.flows[i]
	}))
}

// anyOf settles the question if no outer traces of s have an answer.
func (a *alternation) anyOf(s *scene) {
	if answered, settled := a.search(s, a.answer); settled && answered == nil {
		a.settled, a.found = true, func() *path {
			first := a.newProduct(s.outerOnly(), endless{}, nil).net()
			for _, e := range first.edges[first.root] {
				if !a.Empty(a.guard(e.step)) {
					return a.onward(first.scene, first.newPath(e.to, a.Member(a.guard(e.step), len(s.vars))))
				}
			}
			return nil
		}
	}
}
