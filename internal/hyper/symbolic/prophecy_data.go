package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// comparison is a largest part of a formula that speaks of one step, and compares inner values with outer ones.
type comparison struct {
	when   *buchi.Node  // its conjuncts that read only outer traces
	values []*term.Expr // its largest terms that do
}

// comparisons lists those of n. With recurring set, it lists only those under an Until and a Release, in either order.
func (a *alternation) comparisons(n *buchi.Node, recurring bool) (found []comparison) {
	inner := a.innerTraces()
	type place struct {
		n              *buchi.Node
		until, release bool
	}
	seen := map[place]bool{}
	var visit func(c place)
	visit = func(c place) {
		if seen[c] || c.n.Traces&inner == 0 {
			return
		}
		seen[c] = true
		if c.n.Temporal {
			for _, arg := range c.n.Args {
				visit(place{arg, c.until || c.n.Op == ltl.Until, c.release || c.n.Op == ltl.Release})
			}
		} else if values := outerTerms(c.n.Expr(), inner); values != nil && (!recurring || c.until && c.release) {
			found = append(found, comparison{a.outerConjuncts(c.n), values})
		}
	}
	visit(place{n: n})
	return found
}

func (a *alternation) outerConjuncts(n *buchi.Node) *buchi.Node {
	if n.Op != ltl.And {
		return a.formulas.True
	}
	return a.formulas.Make(ltl.And, slices.DeleteFunc(slices.Clone(n.Args), func(arg *buchi.Node) bool { return arg.Traces&a.innerTraces() != 0 })...)
}

// outerTerms returns the largest parts of e that read outer traces alone, and stand in a comparison with an inner one.
func outerTerms(e *term.Expr, inner uint64) (terms []*term.Expr) {
	for _, arg := range e.Args {
		traces := arg.Traces()
		switch {
		case slices.ContainsFunc(traces, func(trace int) bool { return inner&(1<<trace) != 0 }):
			terms = append(terms, outerTerms(arg, inner)...)
		case len(traces) > 0 && e.Op != term.And && e.Op != term.Or:
			terms = append(terms, arg)
		}
	}
	return terms
}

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

// numbersOf returns the numbers that some comparisons read of the outer traces, each once.
func (t *task) numbersOf(comparisons []comparison) (numbers []*term.Expr) {
	seen := map[*buchi.Node]bool{}
	for _, c := range comparisons {
		for _, e := range c.values {
			if e.Type.Numeric() && !seen[t.compare(term.Eq, e, term.Int(0))] {
				seen[t.compare(term.Eq, e, term.Int(0))] = true
				numbers = append(numbers, e)
			}
		}
	}
	return numbers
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

// processVars returns the variables of processes that e reads. All else that a formula can read has finitely many values.
func (s *composition) processVars(e *term.Expr) (vars []*expr.Var) {
	e.EachVar(func(v *term.Expr) {
		if p, ok := s.components[s.of[v.Trace]].(*processComponent); ok && int(v.Int) < p.slice.Final() && v.Type != expr.BoolType {
			vars = append(vars, p.copyOf(p.slice.Model.Vars[v.Int]))
		}
	})
	return vars
}

// takesFinitelyMany reports whether e is shown to take finitely many values on each outer trace.
func (a *alternation) takesFinitelyMany(e *term.Expr) bool {
	return !slices.ContainsFunc(a.processVars(e), func(v *expr.Var) bool { return a.mayOutgrow(v, expr.Greater, expr.Less) })
}

// hasExtrema reports whether e is shown to have a greatest value on each suffix of an outer trace, or a least.
func (a *alternation) hasExtrema(e *term.Expr, better expr.Rel) bool {
	if vars := a.processVars(e); e.Op == term.Var && len(vars) == 1 {
		return !a.mayOutgrow(vars[0], better)
	}
	return a.takesFinitelyMany(e)
}

// mayOutgrow is false only if v comes to rest on each outer trace, or is an integer with a bound in some directions.
func (a *alternation) mayOutgrow(v *expr.Var, directions ...expr.Rel) bool {
	changes := func(s *step) *dd.Node {
		return a.Minus(dd.Bool(slices.Contains(s.writes, v)), a.From(expr.Same(v, v.Next())))
	}
	huge := func(*step) *dd.Node {
		beyond := dd.False
		for _, direction := range directions {
			bound := rankBound
			if direction == expr.Greater {
				bound = bound.Neg()
			}
			beyond = a.Or(beyond, a.Compare(expr.Variable(v), direction, bound))
		}
		return beyond
	}
	return (v.Type != expr.IntType || a.mayRecur(huge)) && a.mayRecur(changes)
}

// mayRecur is false only if no outer trace takes steps in the given sets again and again.
func (a *alternation) mayRecur(steps func(*step) *dd.Node) bool {
	var g *graph
	built := a.try(func() {
		g = a.newProduct(a.outerOnly(), rejecting{}, nil).graph()
		for n, edges := range g.edges[:g.root] {
			for _, e := range edges {
				g.edges[n] = append(g.edges[n], edge{e.to, true, a.only(e.step, steps(e.step))})
			}
		}
	})
	if !built {
		return true
	}
	found, settled := g.search()
	return found != nil || !settled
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
