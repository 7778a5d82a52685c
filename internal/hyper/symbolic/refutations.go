package symbolic

import (
	"fmt"

	"github.com/ada/ada/internal/logic/expr"
)

func (a *alternation) unrollOuter(deepFirst bool) {
	if a.game == nil || partial(a.components[:a.outer]) {
		return
	}
	a.try(func() { a.found = a.newPrefixes().explore(deepFirst) })
	a.settled = a.found != nil
}

func (a *alternation) newPrefixes() *prefixes {
	return &prefixes{game: a.game, deepest: maxDepth, past: map[pastKey]*expr.Var{}, refutes: a.refutes}
}

// refutes reports whether the outer traces of a lasso are shown to have no answer.
func (a *alternation) refutes(lasso *path) bool {
	key, vars := fmt.Append(nil, lasso.loop), a.outerVars()
	for _, p := range lasso.points {
		key = fmt.Append(key, p.at[:a.outer])
		for _, v := range vars {
			key = p.values[v.Index].Pack(key, v.Type)
		}
	}
	if a.tried[string(key)] {
		return false
	}
	answered, settled := a.answers(lasso)
	a.tried[string(key)] = settled
	return settled && !answered
}

// answers reports whether some inner traces answer the outer ones of a lasso, if it can settle that.
func (a *alternation) answers(lasso *path) (answered, settled bool) {
	fixed := a.withOuter(func(s *composition, i int) component { return a.fixedTo(s.components[i], i, lasso) })
	if smallDomains(fixed.innerVars()) {
		automaton := a.formulas.Automaton(a.answer)
		settled = a.try(func() {
			answered = a.newProduct(fixed.allOuter(), automaton, automaton.Predicates).graph().acceptsFinitely()
		})
		return answered, settled
	}
	found, settled := a.search(fixed, a.answer)
	return found != nil, settled
}

// tryExtremal looks for outer traces that need have no short lasso, such as one that always counts up.
// Where a value has no bound, they outrun any constant, and then any slow counter.
func (a *alternation) tryExtremal(better expr.Rel) {
	for _, stride := range []int64{0, 1_000_000} {
		if partial(a.components[:a.outer]) {
			return
		}
		a.refuteWithAny(a.withOuter(func(s *composition, i int) component {
			if enc, ok := s.components[i].(encoding); ok {
				return &extremalComponent{enc, a.task, better, stride, map[int32][]move{}}
			}
			return s.components[i]
		}))
		if a.settled {
			a.found = goingOn(a.found, extremalWords(better, stride))
			return
		}
		if allFiniteState(a.components[:a.outer]) {
			return
		}
	}
}

func extremalWords(better expr.Rel, stride int64) string {
	best, moves := "greatest", "rises"
	if better == expr.Less {
		best, moves = "least", "falls"
	}
	if stride > 0 {
		moves += fmt.Sprintf(" by more than %d", stride)
	}
	return fmt.Sprintf("each step writes the %s values that it can, and a number that has no %[1]s %s if it can", best, moves)
}

// refuteWithAny settles the question if no outer traces of s have an answer.
func (a *alternation) refuteWithAny(s *composition) {
	if answered, settled := a.search(s, a.answer); settled && answered == nil {
		a.settled, a.found = true, func() *path {
			if partial(s.components[:s.outer]) {
				return a.anyTraces(s.outerOnly())
			}
			first := a.newProduct(s.outerOnly(), universal{}, nil).graph()
			for _, e := range first.edges[first.root] {
				if !a.Empty(a.guard(e.step)) {
					return a.extend(first.composition, first.newPath(e.to, a.Member(a.guard(e.step), len(s.vars))))
				}
			}
			return nil
		}
	}
}

// anyTraces returns a path of the components of s, or nil.
func (t *task) anyTraces(s *composition) *path {
	if found, _ := t.search(s, t.formulas.True); found != nil {
		return found()
	}
	return nil
}
