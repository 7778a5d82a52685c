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
	m     *Machine
	vars  []interval
	trail []narrowing
	fuel  int // of one call of clear
}

type narrowing struct {
	v   int64
	was interval
}

func newIntervals(m *Machine) *intervals {
	b := &intervals{m: m, vars: make([]interval, len(m.Slots))}
	for v, slot := range m.Slots {
		b.vars[v] = interval{low: slot.Domain.Min, high: slot.Domain.Max}
	}
	return b
}

// clear reports whether e, an expression of slot, surely has no fault.
func (b *intervals) clear(slot *Slot, e *term.Expr) bool {
	b.fuel = 50_000
	if slot.Def != nil {
		return !e.Many && (!e.Partial || !b.of(e).faulty)
	}
	return b.within(e, slot.Domain)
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
		if own := b.m.Slots[e.Int].Domain.Values; own != nil && !slices.ContainsFunc(own, func(n int64) bool { return !domain.Has(n) }) {
			return true
		}
	}
	if e.Type == expr.BoolType && !e.Partial {
		return true
	}
	r := b.of(e)
	if r.faulty || !domain.Has(r.low) || !domain.Has(r.high) {
		return false
	}
	from, _ := slices.BinarySearch(domain.Values, r.low)
	to, _ := slices.BinarySearch(domain.Values, r.high)
	return domain.Values == nil || int64(to-from) == r.high-r.low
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
	for j := 0; j < i && b.fuel > 0; j += 2 {
		if !b.assume(e.Args[j], 0) {
			return true
		}
	}
	return check()
}

func (b *intervals) undo(to int) {
	for _, step := range slices.Backward(b.trail[to:]) {
		b.vars[step.v] = step.was
	}
	b.trail = b.trail[:to]
}

// assume narrows the variables to where e has the value want. It returns false if there is no such place.
func (b *intervals) assume(e *term.Expr, want int64) bool {
	b.fuel--
	if b.fuel < 0 || e.Many {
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
	if possible && e.Op == term.Var && b.m.Slots[e.Int].Def == nil && !r.faulty {
		b.trail = append(b.trail, narrowing{e.Int, b.vars[e.Int]})
		b.vars[e.Int] = r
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

func (b *intervals) of(e *term.Expr) interval {
	b.fuel--
	if b.fuel < 0 {
		return anything
	}
	switch e.Op {
	case term.Const:
		return interval{low: e.Int, high: e.Int}
	case term.Var:
		if def := b.m.Slots[e.Int].Def; def != nil {
			return b.of(def)
		}
		return b.vars[e.Int]
	case term.ToInt:
		return b.of(e.Args[0])
	case term.Not, term.Neg:
		from := term.Bit(e.Op == term.Not)
		return apply(term.Sub, interval{low: from, high: from}, b.of(e.Args[0]))
	case term.Case:
		r := interval{math.MaxInt64, math.MinInt64, !b.total(e)}
		for i := 0; i < len(e.Args); i += 2 {
			b.under(e, i, func() bool {
				r = r.hull(b.of(e.Args[i+1]))
				return true
			})
		}
		if r.low > r.high {
			return anything
		}
		return r
	}
	args := e.Args[term.Bit(e.Op == term.Table):]
	r := b.of(args[0])
	for _, arg := range args[1:] {
		r = apply(e.Op, r, b.of(arg))
	}
	return r
}

// apply bounds the results of a binary operator.
func apply(op term.Op, a, b interval) interval {
	faulty := a.faulty || b.faulty
	switch {
	case op == term.Set || op == term.Table:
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
		return anything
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
