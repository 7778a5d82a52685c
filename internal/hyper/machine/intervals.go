package machine

import (
	"math"
	"slices"

	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// interval holds the values of an expression. If faulty is set, the expression may have none instead.
type interval struct {
	low, high int64
	faulty    bool
}

var anything = interval{math.MinInt64, math.MaxInt64, true}

func (a interval) hull(b interval) interval {
	return interval{min(a.low, b.low), max(a.high, b.high), a.faulty || b.faulty}
}

// intervals bounds expressions over the well-typed states that meet the guards assumed so far.
type intervals struct {
	m      *Machine
	vars   []interval // see Machine.cell; a definition has what was assumed of it
	trail  []narrowing
	budget int // what one expression may still cost
	// solving says that what is assumed has yet to be made true. A solver chooses variables within their intervals,
	// but not definitions, so those are not narrowed.
	solving bool
	// present, if set, has the one state that the unprimed variables are in.
	present *compiler
}

type narrowing struct {
	v   int
	was interval
}

func newIntervals(m *Machine) *intervals {
	b := &intervals{m: m, vars: make([]interval, 2*len(m.Slots))}
	for cell := range b.vars {
		slot := m.slotAt(cell)
		b.vars[cell] = interval{low: slot.Domain.Min, high: slot.Domain.Max}
		if slot.Def != nil {
			b.vars[cell] = interval{low: math.MinInt64, high: math.MaxInt64}
		}
	}
	return b
}

const fullBudget = 50_000

// clear reports whether e, an expression of the slot v or one of the Constraints, surely has no fault.
func (b *intervals) clear(v int, e *term.Expr) bool {
	b.budget = fullBudget
	if v == Constraints || b.m.Slots[v].Def != nil {
		return !e.Many && (!e.Partial || !b.of(e).faulty)
	}
	return b.within(e, b.m.Slots[v].Domain)
}

func (b *intervals) within(e *term.Expr, domain Domain) bool {
	switch e.Op {
	case term.Const:
		return domain.Has(e.Int)
	case term.Set, term.Table:
		return !slices.ContainsFunc(e.Args[term.Bit(e.Op == term.Table):], func(arg *term.Expr) bool { return !b.within(arg, domain) })
	case term.Case:
		for i := 0; i < len(e.Args); i += 2 {
			arm := func() bool { return b.within(e.Args[i+1], domain) }
			if !arm() && !b.under(e, i, arm) {
				return false
			}
		}
		return b.total(e)
	case term.Var:
		b.budget--
		if def := b.m.Slots[e.Int].Def; def != nil && b.budget > 0 {
			return b.within(def, domain)
		}
		if own := b.m.Slots[e.Int].Domain.Values; own != nil && !slices.ContainsFunc(own, func(n int64) bool { return !domain.Has(n) }) {
			return true
		}
	}
	if e.Type == expr.BoolType && !e.Partial {
		return true
	}
	r := b.of(e)
	return !r.faulty && domain.covers(r.low, r.high)
}

// total reports whether a case surely finds a guard, with no fault on the way.
func (b *intervals) total(e *term.Expr) bool {
	for i := 0; i < len(e.Args); i += 2 {
		if e.Args[i].Partial && b.of(e.Args[i]).faulty {
			return false
		}
	}
	return e.Args[len(e.Args)-2].Is(1) || b.under(e, len(e.Args), func() bool { return false })
}

// under reports whether check passes wherever a case gets to the guard at i and that holds. If i is past the last
// guard, that is where none holds.
func (b *intervals) under(e *term.Expr, i int, check func() bool) bool {
	defer b.undo(len(b.trail))
	if i < len(e.Args) && !b.assume(e.Args[i], 1) {
		return true
	}
	for j := 0; j < i && b.budget > 0; j += 2 {
		if !b.assume(e.Args[j], 0) {
			return true
		}
	}
	return check()
}

// set narrows a variable, until undo.
func (b *intervals) set(cell int, r interval) {
	b.trail = append(b.trail, narrowing{cell, b.vars[cell]})
	b.vars[cell] = r
}

func (b *intervals) undo(to int) {
	for _, step := range slices.Backward(b.trail[to:]) {
		b.vars[step.v] = step.was
	}
	b.trail = b.trail[:to]
}

// assume narrows the variables to where e has the value want. It returns false if there is no such place.
func (b *intervals) assume(e *term.Expr, want int64) bool {
	b.budget--
	if b.budget < 0 || e.Many {
		return true
	}
	switch {
	case e.Op == term.Not:
		return b.assume(e.Args[0], 1-want)
	case e.Op == term.Var && b.m.Slots[e.Int].Def != nil:
		return b.assume(b.m.Slots[e.Int].Def, want)
	case e.Op == term.Var:
		return b.narrow(e, expr.Eq, interval{low: want, high: want})
	case e.Op == term.And && want == 1 || e.Op == term.Or && want == 0:
		return !slices.ContainsFunc(e.Args, func(arg *term.Expr) bool { return !b.assume(arg, want) })
	case e.Op == term.And || e.Op == term.Or:
		var able *term.Expr
		for _, arg := range e.Args {
			if r := b.of(arg); r.low <= want && want <= r.high {
				if able != nil {
					return true
				}
				able = arg
			}
		}
		return able != nil && b.assume(able, want)
	case e.Op.Compares():
		rel := e.Op.Rel()
		if want == 0 {
			rel = rel.Not()
		}
		return b.narrow(e.Args[0], rel, b.of(e.Args[1])) && b.narrow(e.Args[1], rel.Mirror(), b.of(e.Args[0]))
	}
	return !e.Is(1 - want)
}

// narrow assumes that e has the relation rel to some value in other.
func (b *intervals) narrow(e *term.Expr, rel expr.Rel, other interval) bool {
	r, possible := restrict(b.of(e), rel, other)
	if possible && e.Op == term.Var && !r.faulty && (b.m.Slots[e.Int].Def == nil || !b.solving) {
		b.set(b.m.cell(e), r)
	}
	return possible
}

// restrict returns the part of r that has the relation rel to some value in other, and whether there is any.
func restrict(r interval, rel expr.Rel, other interval) (interval, bool) {
	switch rel {
	case expr.Eq:
		r.low, r.high = max(r.low, other.low), min(r.high, other.high)
	case expr.NotEq:
		switch {
		case other.low != other.high:
		case r.low == r.high:
			return r, r.low != other.low
		case r.low == other.low:
			r.low++
		case r.high == other.low:
			r.high--
		}
	case expr.LessEq:
		r.high = min(r.high, other.high)
	case expr.GreaterEq:
		r.low = max(r.low, other.low)
	case expr.Less:
		return interval{r.low, min(r.high, other.high-1), r.faulty}, r.low < other.high
	case expr.Greater:
		return interval{max(r.low, other.low+1), r.high, r.faulty}, r.high > other.low
	}
	return r, r.low <= r.high
}
