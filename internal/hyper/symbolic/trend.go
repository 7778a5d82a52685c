package symbolic

import (
	"fmt"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// A trend is a formula on how a number of the outer traces changes. It stands for counterexamples that have no lasso,
// or only a huge one. Two searches with no alternation check it: some outer traces follow it, and none of those has an answer.

// trends makes those of one number in one direction. They read history variables, which say how the last step changed it.
type trends struct {
	*alternation
	history        *prophecies
	number         *term.Expr
	name           string
	forth, back    term.Op
	onward, turned string // the verbs for the two directions
}

// maxTrendDelay is how many steps may pass before a trend begins.
const maxTrendDelay = 3

// tryTrends looks for outer traces on which a number that the formula compares with an inner one keeps rising, or falling.
func (a *alternation) tryTrends() {
	for _, e := range a.numbersOf(a.comparisons(a.answer, false)) {
		name := e.Text(func(v *term.Expr) string { return fmt.Sprintf("%q_%s", v.Name, a.owner.problem.Traces[v.Trace].Name) })
		for _, x := range []*trends{
			{forth: term.Greater, back: term.Less, onward: "rises", turned: "falls"},
			{forth: term.Less, back: term.Greater, onward: "falls", turned: "rises"},
		} {
			x.alternation, x.history, x.number, x.name = a, a.newProphecies(a.composition), e, name
			if x.history != nil && !a.settled {
				x.tryAll()
			}
		}
	}
}

func (x *trends) tryAll() {
	b := x.formulas
	moved, steady := x.changed(x.forth, 0), b.Not(x.changed(x.back, 0))
	if len(x.processVars(x.number)) > 0 {
		for delay := range maxTrendDelay {
			trend := b.Make(ltl.And, x.alwaysAfter(delay, steady), x.infinitelyOften(moved))
			if x.tryTrend(trend, fmt.Sprintf("%s never %s after step %d, and %s again and again", x.name, x.turned, delay, x.onward)) {
				break
			}
		}
	}
	if x.settled || x.number.Type != expr.IntType {
		return
	}
	slow := x.alwaysAfter(0, b.Make(ltl.And, steady, b.Not(x.changed(x.forth, 1))))
	if first, last, bounded := x.ends(); bounded {
		trend := b.Make(ltl.And, slow, x.compare(term.Eq, x.number, term.Int(first)), x.eventually(x.compare(term.Eq, x.number, term.Int(last))))
		x.tryTrend(trend, fmt.Sprintf("%s %s from %d to %d, and takes every value between", x.name, x.onward, first, last))
	} else if len(x.processVars(x.number)) > 0 {
		x.tryTrend(b.Make(ltl.And, slow, x.infinitelyOften(moved)), fmt.Sprintf("%s never %s, and %s by 1 again and again", x.name, x.turned, x.onward))
	}
}

// changed returns a new history variable. It is true if the last step moved the number in a direction by more than so much.
func (x *trends) changed(direction term.Op, by int64) *buchi.Node {
	if direction == term.Greater {
		by = -by
	}
	flag, after := x.history.declare(expr.BoolType, true), term.New(term.Add, x.number, term.Int(by))
	opposite := map[term.Op]expr.Rel{term.Greater: expr.Less, term.Less: expr.Greater}[direction]
	x.history.steps = append(x.history.steps, func(s *composition, from []int32, m jointMove) *dd.Node {
		return x.iff(x.From(expr.Flag(x.history.declared[flag.Int].Next())), x.across(s, from, m, x.number, opposite, after))
	})
	return x.formulas.Convert(ltl.Leaf(flag))
}

// ends returns the first and the last value in the trend's direction, if the number is a variable of a machine.
func (x *trends) ends() (first, last int64, ok bool) {
	if x.number.Op != term.Var {
		return 0, 0, false
	}
	m, ok := x.owner.problem.Traces[x.number.Trace].System.(*machine.Machine)
	if !ok || m.Slots[x.number.Int].Def != nil {
		return 0, 0, false
	}
	domain := m.Slots[x.number.Int].Domain
	if x.forth == term.Less {
		return domain.Max, domain.Min, true
	}
	return domain.Min, domain.Max, true
}

// tryTrend reports whether some outer traces follow a trend. It settles the question if none of those has an answer.
func (x *trends) tryTrend(trend *buchi.Node, words string) (followed bool) {
	s := x.history.composed()
	outer, _ := x.search(s.outerOnly(), trend)
	if outer == nil {
		return false
	}
	answered, settled := x.search(s, x.formulas.Make(ltl.And, trend, x.answer))
	if settled && answered == nil {
		x.settled, x.found = true, goingOn(outer, words)
	}
	return true
}
