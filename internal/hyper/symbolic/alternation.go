package symbolic

import (
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// alternation asks for outer traces to which no inner ones are an answer.
type alternation struct {
	*task
	*composition
	answer    *buchi.Node // what inner traces must satisfy to be one
	game      *game       // nil if it is too large
	announced *game       // with prophecies for parts of the formula, or nil
	tried     map[string]bool
	found     lazyPath
	settled   bool
}

func (t *task) newAlternation(s *composition, body *buchi.Node) *alternation {
	return &alternation{task: t, composition: s, answer: t.formulas.Not(body), tried: map[string]bool{}}
}

// alternate returns outer traces with which all inner ones satisfy body, or nil if there are none.
func (t *task) alternate(s *composition, body *buchi.Node) lazyPath {
	a := t.newAlternation(s, body)
	t.try(func() { a.game = t.newGame(s, a.answer) })
	t.inOrder(&a.settled,
		method{"a game", func() { a.settled = a.game != nil && a.winsDirectly(a.game) }},
		method{"unrolling the outer traces", func() { a.unrollOuter(false) }},
		method{"outer traces as the inner ones", a.copyOuter},
		method{"a game within invariants", func() { a.settled = a.game != nil && a.winsWithin(a.game) }},
		method{"searches with no alternation", a.ignoreAlternation},
		method{"a game with prophecies", a.playWithProphecies},
		method{"a game with jumps", a.playWithJumps},
		method{"unrolling the outer traces from an invariant", a.unrollFromInvariant},
		method{"a game with prophecies of recurring values", a.playWithRecurringValues},
		method{"a game with prophecies of next values", a.playWithNextValues},
		method{"a game with lookahead", func() { t.Limited(2*t.budget, a.playWithLookahead) }},
		method{"unrolling the outer traces, depth first", func() { a.unrollOuter(true) }},
		method{"outer traces with the greatest values", func() { a.tryExtremal(expr.Greater) }},
		method{"outer traces with the least values", func() { a.tryExtremal(expr.Less) }},
	)
	if !a.settled {
		t.pass("the inner traces have no answer that works step by step, and no outer traces were found that have none at all")
	}
	return a.found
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
