package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// playWithRecurringValues prophesies values that the outer traces take again and again: any, the greatest, the least,
// or both of those. They exist if a trace takes only finitely many.
func (a *alternation) playWithRecurringValues() {
	comparisons := slices.DeleteFunc(a.comparisons(a.answer, true), func(c comparison) bool {
		return slices.ContainsFunc(c.values, func(e *term.Expr) bool { return !a.takesFinitelyMany(e) })
	})
	if len(comparisons) == 0 {
		return
	}
	wins := func(add func(*prophecies)) bool {
		g := a.gameWithProphecies(add)
		return g != nil && a.wins(g)
	}
	a.settled = wins(func(p *prophecies) { p.recurring(comparisons) })
	numbers := a.numbersOf(comparisons)
	for _, bounds := range [][]term.Op{{term.LessEq}, {term.GreaterEq}, {term.LessEq, term.GreaterEq}} {
		a.settled = a.settled || len(numbers) > 0 && wins(func(p *prophecies) { p.limits(numbers, bounds...) })
	}
}

// recurring prophesies, for each comparison, values that come together again and again with its condition, if that does.
func (p *prophecies) recurring(comparisons []comparison) {
	for _, c := range comparisons {
		together := []*term.Expr{c.when.Expr()}
		for _, e := range c.values {
			together = append(together, term.New(term.Eq, e, p.declare(e.Type, false)))
		}
		ends := term.New(term.Not, p.truthOf(p.infinitelyOften(c.when)))
		p.fairness = append(p.fairness, term.New(term.Or, ends, term.New(term.And, together...)))
	}
}

// limits prophesies the limit superior of each number, for LessEq, and its limit inferior, for GreaterEq.
func (p *prophecies) limits(numbers []*term.Expr, bounds ...term.Op) {
	settled := p.declare(expr.BoolType, true) // no number passes its limits from now on
	var within []*term.Expr
	for _, e := range numbers {
		for _, bound := range bounds {
			limit := p.declare(e.Type, false)
			within = append(within, term.New(bound, e, limit))
			p.fairness = append(p.fairness, term.New(term.And, settled, term.New(term.Eq, e, limit)))
		}
	}
	p.steps = append(p.steps, func(s *composition, from []int32, m jointMove) *dd.Node {
		stays := p.And(p.where(s, from, term.New(term.And, within...)), p.From(expr.Flag(p.declared[settled.Int].Next())))
		return p.Or(p.Not(p.where(s, from, settled)), stays)
	})
}

// playWithExtrema prophesies the greatest value that each compared number has yet to take, or the least, or both.
// For a safety formula on inner components that branch finitely, jumps do that.
func (a *alternation) playWithExtrema() {
	if a.formulas.Automaton(a.answer).Class.Is(buchi.Safety) && allFiniteState(a.components[a.outer:]) {
		return
	}
	numbers := a.numbersOf(a.comparisons(a.answer, false))
	greatest := slices.DeleteFunc(slices.Clone(numbers), func(e *term.Expr) bool { return !a.hasExtrema(e, expr.Greater) })
	least := slices.DeleteFunc(slices.Clone(numbers), func(e *term.Expr) bool { return !a.hasExtrema(e, expr.Less) })
	wins := func(greatest, least []*term.Expr) bool {
		g := a.gameWithProphecies(func(p *prophecies) {
			for _, e := range greatest {
				p.extremum(e, term.GreaterEq)
			}
			for _, e := range least {
				p.extremum(e, term.LessEq)
			}
		})
		return g != nil && a.wins(g)
	}
	above, below := len(greatest) > 0, len(least) > 0
	a.settled = above && wins(greatest, nil) || below && wins(nil, least) || above && below && wins(greatest, least)
}

// extremum prophesies the greatest value of e after the present step, for GreaterEq, or the least, for LessEq.
// It is a temporal tester for a number: the next step unfolds it, and fairness keeps it from being put off forever.
func (p *prophecies) extremum(e *term.Expr, bounds term.Op) {
	best := p.declare(e.Type, true)
	p.steps = append(p.steps, func(s *composition, from []int32, m jointMove) *dd.Node {
		attained := p.Or(p.across(s, from, m, best, expr.Eq, e), p.across(s, from, m, best, expr.Eq, best))
		return p.All(attained, p.across(s, from, m, best, bounds.Rel(), e), p.across(s, from, m, best, bounds.Rel(), best))
	})
	p.fairness = append(p.fairness, term.New(bounds, e, best))
}

// playWithNextValues prophesies the value that each compared variable of an outer process gets when it is next written.
// Unlike jumps, that needs no finite branching.
func (a *alternation) playWithNextValues() {
	var vars []*expr.Var
	for _, c := range a.comparisons(a.answer, false) {
		for _, e := range c.values {
			vars = expr.SortVars(append(vars, a.processVars(e)...))
		}
	}
	if len(vars) == 0 {
		return
	}
	g := a.gameWithProphecies(func(p *prophecies) {
		for _, v := range vars {
			p.nextValue(v)
		}
	})
	a.settled = g != nil && a.wins(g)
}

func (p *prophecies) nextValue(v *expr.Var) {
	read := p.declare(v.Type, true)
	announced := p.declared[read.Int]
	p.steps = append(p.steps, func(_ *composition, _ []int32, m jointMove) *dd.Node {
		if slices.Contains(m.step.writes, v) {
			return p.From(expr.Same(v.Next(), announced))
		}
		return p.From(expr.Same(announced.Next(), announced))
	})
}
