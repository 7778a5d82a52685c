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
		a.once("outer traces as the inner ones", 1, a.copyOuter),
		method{"a game within invariants", func() { a.settled = a.game != nil && a.winsWithin(a.game) }},
		a.once("unrolling the outer traces from an invariant on clocks", 8, func() {
			if a.game != nil && a.game.hasOuterClock() {
				a.unrollFromInvariant()
			}
		}),
		a.once("searches with no alternation", 1, a.ignoreAlternation),
		method{"a game with prophecies", a.playWithProphecies},
		a.once("outer extrema as the inner parameters", 1, a.skolemize),
		method{"a game with jumps", a.playWithJumps},
		a.once("a game with prophecies of recurring values", 1, a.ifPlayable(a.playWithRecurringValues)),
		a.once("unrolling the outer traces, depth first", 1, func() { a.unrollOuter(true) }),
		a.once("unrolling the outer traces from an invariant", 1, a.unrollFromInvariant),
		a.once("a game with jumps", 4, func() { t.Limited(2*t.budget, a.playWithJumps) }),
		a.once("outer traces with the greatest values", 1, func() { a.tryExtremal(expr.Greater) }),
		a.once("outer traces with the least values", 1, func() { a.tryExtremal(expr.Less) }),
		a.once("a game with prophecies of next values", 1, a.ifPlayable(a.playWithNextValues)),
		a.once("a game with prophecies of extrema", 1, a.ifPlayable(a.playWithExtrema)),
		a.once("outer traces with a trend", 1, a.tryTrends),
		a.once("a game with lookahead", 1, a.ifPlayable(func() { t.Limited(2*t.budget, a.playWithLookahead) })),
	)
	if !a.settled {
		t.pass("the inner traces have no answer that works step by step, and no outer traces were found that have none at all")
	}
	return a.found
}

// once returns a method that gets several budgets. If nothing cuts it short and it fails all the same, later calls
// leave it out. So no other method may need what it leaves behind.
func (a *alternation) once(name string, budgets int, work func()) method {
	return method{name, func() {
		if a.failed[name] {
			return
		}
		budget, cut := a.budget, a.cut
		a.budget, a.cut = budgets*budget, false
		work()
		a.failed[name] = !a.cut && !a.settled && a.game != nil && !a.game.open && !partial(a.components)
		a.budget, a.cut = budget, cut || a.cut
	}}
}

// ifPlayable leaves out work on a larger game if even the plain ones were too large to build.
func (a *alternation) ifPlayable(work func()) func() {
	return func() {
		if a.game != nil || a.announced != nil {
			work()
		}
	}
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
