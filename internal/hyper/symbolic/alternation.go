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
	*task
	*composition
	answer  *buchi.Node // what inner traces must satisfy to be one
	game    *game       // nil if it is too large
	tried   map[string]bool
	found   lazyPath
	settled bool
}

// maxLookahead is how many steps of the outer traces the inner ones may see in advance.
const maxLookahead = 4

// alternate returns outer traces with which all inner ones satisfy body, or nil if there are none.
func (t *task) alternate(s *composition, body *buchi.Node) lazyPath {
	a := &alternation{task: t, composition: s, answer: t.formulas.Not(body), tried: map[string]bool{}}
	t.try(func() { a.game = t.newGame(s, a.answer) })
	t.inOrder(&a.settled,
		method{"a game", func() { a.settled = a.game != nil && a.winsDirectly(a.game) }},
		method{"unrolling the outer traces", func() { a.unrollOuter(false) }},
		method{"outer traces as the inner ones", a.copyOuter},
		method{"a game within invariants", func() { a.settled = a.game != nil && a.winsWithin(a.game) }},
		method{"searches with no alternation", a.ignoreAlternation},
		method{"unrolling the outer traces from an invariant", a.unrollFromInvariant},
		method{"a game with prophecies", a.playWithProphecies},
		method{"a game with lookahead", a.playWithLookahead},
		method{"unrolling the outer traces, depth first", func() { a.unrollOuter(true) }},
		method{"outer traces with the greatest values", func() { a.tryExtremal(expr.Greater) }},
		method{"outer traces with the least values", func() { a.tryExtremal(expr.Less) }},
	)
	if !a.settled {
		t.pass("the inner traces have no answer that works step by step, and no outer traces were found that have none at all")
	}
	return a.found
}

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

// equalities returns candidates for a simulation relation that the inner components might keep to: their counters equal those of an outer component, or one does.
func (g *graph) equalities() (equalities []*dd.Node) {
	counting, innerVars := counters(slices.Concat(g.edges...)), varsOf(g.components[g.outer:])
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

// playWithLookahead plays games in which the outer components are ever more steps ahead.
func (a *alternation) playWithLookahead() {
	s := a.composition
	for lookahead := 1; lookahead <= maxLookahead && !a.settled; lookahead++ {
		var g *game
		s = s.withOuter(a.lookahead)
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
	return &prefixes{game: a.game, deepest: maxDepth, innerVars: varsOf(a.components[a.outer:]), past: map[pastKey]*expr.Var{}, refutes: a.refutes}
}

// refutes reports whether the outer traces of a lasso are shown to have no answer.
func (a *alternation) refutes(lasso *path) bool {
	key, vars := fmt.Append(nil, lasso.loop), varsOf(a.components[:a.outer])
	for _, p := range lasso.points {
		key = fmt.Append(key, p.at[:a.outer])
		for _, v := range vars {
			key = p.values[v.Index].Pack(key, v.Type)
		}
	}
	if a.tried[string(key)] {
		return false
	}
	answered, settled := a.search(a.withOuter(func(s *composition, i int) component { return a.fixedTo(s.components[i], i, lasso) }), a.answer)
	a.tried[string(key)] = settled
	return settled && answered == nil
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

// ignoreAlternation settles the question if all inner traces are answers, or none is. These searches can accelerate.
// Outer traces that some inner ones don't answer are worth a try as well.
func (a *alternation) ignoreAlternation() {
	unanswered, settled := a.search(a.composition, a.formulas.Not(a.answer))
	a.settled = settled && unanswered == nil
	if a.settled {
		return
	}
	var lasso *path
	if unanswered != nil && a.try(func() { lasso = unanswered() }) && lasso != nil && lasso.loop != system.NoLoop && a.refutes(lasso) {
		a.settled, a.found = true, func() *path { return lasso }
		return
	}
	a.refuteWithAny(a.composition)
}

// tryExtremal looks for outer traces that need have no short lasso, such as one that always counts up.
func (a *alternation) tryExtremal(better expr.Rel) {
	a.refuteWithAny(a.withOuter(func(s *composition, i int) component {
		if enc, ok := s.components[i].(encoding); ok {
			return &extremalComponent{enc, a.task, better, map[int32][]move{}}
		}
		return s.components[i]
	}))
}

// refuteWithAny settles the question if no outer traces of s have an answer.
func (a *alternation) refuteWithAny(s *composition) {
	if answered, settled := a.search(s, a.answer); settled && answered == nil {
		a.settled, a.found = true, func() *path {
			first := a.newProduct(s.outerOnly(), universal{}, nil).graph()
			for _, e := range first.edges[first.root] {
				if !a.Empty(a.guard(e.step)) {
					return a.extendToLasso(first.composition, first.newPath(e.to, a.Member(a.guard(e.step), len(s.vars))))
				}
			}
			return nil
		}
	}
}
