package machine

import (
	"math"

	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// of bounds the values of e.
func (b *intervals) of(e *term.Expr) interval {
	b.budget--
	if b.budget < 0 {
		return anything
	}
	switch e.Op {
	case term.Const:
		return interval{low: e.Int, high: e.Int}
	case term.Var:
		return b.variable(e)
	case term.ToInt:
		return b.of(e.Args[0])
	case term.Not, term.Neg:
		from := term.Bit(e.Op == term.Not)
		return apply(term.Sub, interval{low: from, high: from}, b.of(e.Args[0]))
	case term.Case:
		if arm := b.certainArm(e); arm != nil {
			return b.of(arm)
		}
		r := interval{math.MaxInt64, math.MinInt64, !b.total(e)}
		for i := 0; i < len(e.Args); i += 2 {
			b.under(e, i, func() bool {
				r = r.hull(b.of(e.Args[i+1]))
				return true
			})
		}
		if r.low > r.high {
			return interval{faulty: true}
		}
		return r
	}
	args := e.Args[term.Bit(e.Op == term.Table):]
	r := b.of(args[0])
	for _, arg := range args[1:] {
		if !r.faulty && (e.Op == term.And && r.high == 0 || e.Op == term.Or && r.low == 1) {
			break
		}
		r = apply(e.Op, r, b.of(arg))
	}
	return r
}

func (b *intervals) variable(e *term.Expr) interval {
	def := b.m.Slots[e.Int].Def
	if def == nil {
		return b.vars[b.m.cell(e)]
	} else if b.present == nil || e.Primed || e.Many {
		own := b.of(def)
		if assumed, possible := restrict(own, expr.Eq, b.vars[e.Int]); possible {
			return assumed
		}
		return own
	}
	n := b.present.variable(e)()
	if b.present.failed {
		b.present.changed()
		return anything
	}
	return interval{low: n, high: n}
}

// certainArm returns the arm that a case picks wherever the variables lie, or nil.
func (b *intervals) certainArm(e *term.Expr) *term.Expr {
	for i := 0; i < len(e.Args); i += 2 {
		if guard := b.of(e.Args[i]); guard.faulty || guard.low != guard.high {
			return nil
		} else if guard.low == 1 {
			return e.Args[i+1]
		}
	}
	return nil
}

// apply bounds the results of a binary operator.
func apply(op term.Op, a, b interval) interval {
	faulty := a.faulty || b.faulty
	switch {
	case op == term.Set || op == term.Table || op == term.Range:
		return a.hull(b)
	case op.Compares():
		_, canHold := restrict(a, op.Rel(), b)
		_, canFail := restrict(a, op.Rel().Not(), b)
		return interval{term.Bit(!canFail), term.Bit(canHold), faulty}
	case op == term.And:
		return interval{min(a.low, b.low), min(a.high, b.high), faulty}
	case op == term.Or:
		return interval{max(a.low, b.low), max(a.high, b.high), faulty}
	case (op == term.Div || op == term.Mod) && (b.low <= 0 && b.high >= 0 || b.low == math.MinInt64):
		if a.low == math.MinInt64 {
			return anything
		}
		most := max(a.high, -a.low)
		return interval{-most, most, true}
	case op == term.Mod:
		most := max(b.high, -b.low) - 1
		return interval{min(0, max(a.low, -most)), max(0, min(a.high, most)), faulty}
	}
	r := interval{math.MaxInt64, math.MinInt64, faulty}
	for _, corner := range [...][2]int64{{a.low, b.low}, {a.low, b.high}, {a.high, b.low}, {a.high, b.high}} {
		n, ok := arithmetic(op, corner[0], corner[1])
		if !ok {
			return anything
		}
		r = r.hull(interval{low: n, high: n})
	}
	return r
}

// NotBelow returns the first of some integer expressions that intervals can't show to stay below limit, or nil.
func (m *Machine) NotBelow(limit int64, all []*term.Expr) *term.Expr {
	b := newIntervals(m)
	b.budget = 1000 * fullBudget
	for _, e := range all {
		if b.of(e).high >= limit {
			return e
		}
	}
	return nil
}
