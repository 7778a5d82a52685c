package symbolic

import (
	"math"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// maxFactor is how many values a factor or a divisor may have, each of which becomes a case.
const maxFactor = 256

func (l lowering) apply(o *symbolicValue, op term.Op, when *dd.Node, a, b expr.Term) {
	switch {
	case op.Compares():
		l.include(o, when, l.truth(l.Compare(a, op.Rel(), b)))
	case op == term.Add:
		l.add(o, when, a.Add(b))
	case op == term.Sub:
		l.add(o, when, a.Sub(b))
	case op == term.Mul && a.IsConstant():
		l.add(o, when, b.Scale(a.Const))
	case !b.IsConstant():
		if op == term.Mul && width(a) < width(b) {
			a, b = b, a
		}
		for _, c := range l.split(valueCase{when: when, value: b}, maxFactor) {
			l.apply(o, op, c.when, a, c.value)
		}
	case op == term.Mul:
		l.add(o, when, a.Scale(b.Const))
	case b.Const.Sign() == 0:
		o.fault = l.Or(o.fault, when)
	default:
		l.divide(o, op, when, a, b.Const)
	}
}

// divide truncates toward zero.
func (l lowering) divide(o *symbolicValue, op term.Op, when *dd.Node, a expr.Term, by expr.Num) {
	natural := func(n expr.Term) expr.Term {
		if op == term.Mod {
			return expr.Mod(n, by.Abs())
		}
		return expr.Floor(n.Scale(expr.One.Div(by.Abs()))).Scale(expr.Int(int64(by.Sign())))
	}
	low, high, bounded := span(a)
	if op == term.Mod && bounded && low.Sign() >= 0 && high.Cmp(by.Abs().Add(by.Abs())) < 0 {
		// A counter that wraps round is two linear cases, which can be accelerated.
		wraps := l.Compare(a, expr.GreaterEq, expr.Constant(by.Abs()))
		l.add(o, l.Minus(when, wraps), a)
		l.add(o, l.And(when, wraps), a.Plus(by.Abs().Neg()))
		return
	}
	negative := dd.False
	if !bounded || low.Sign() < 0 {
		negative = l.Compare(a, expr.Less, expr.Term{})
	}
	l.add(o, l.Minus(when, negative), natural(a))
	l.add(o, l.And(when, negative), natural(a.Neg()).Neg())
}

// split turns a case into one for each constant that it can be, if those are no more than most.
func (t *task) split(c valueCase, most int) (cases []valueCase) {
	if width(c.value) > most {
		t.Fail(system.Undecidedf("a product or a quotient of two wide variables is not linear"))
	}
	low, high, _ := span(c.value)
	for n := low; n.Cmp(high) <= 0; n = n.Add(expr.One) {
		if when := t.And(c.when, t.Compare(c.value, expr.Eq, expr.Constant(n))); when != dd.False {
			cases = append(cases, valueCase{when: when, value: expr.Constant(n)})
		}
	}
	return cases
}

// width bounds how many values a term has.
func width(value expr.Term) int {
	low, high, ok := span(value)
	if n, fits := high.Sub(low).Int64(); ok && fits && n < math.MaxInt32 && value.Whole() {
		return int(n) + 1
	}
	return math.MaxInt
}

// span bounds a term by the bounds of its variables.
func span(value expr.Term) (low, high expr.Num, ok bool) {
	low, high = value.Const, value.Const
	for _, p := range value.Parts {
		var from, to expr.Num
		switch {
		case p.Var != nil && (p.Var.Now().Min == nil || p.Var.Now().Max == nil):
			return low, high, false
		case p.Var != nil:
			from, to = *p.Var.Now().Min, *p.Var.Now().Max
		case p.Modulus.Sign() != 0:
			to = p.Modulus.Sub(expr.One)
		default:
			from, to, ok = span(*p.Inner)
			if !ok {
				return low, high, false
			}
			from, to = from.Floor(), to.Floor()
		}
		if p.Coef.Sign() < 0 {
			from, to = to, from
		}
		low, high = low.Add(from.Mul(p.Coef)), high.Add(to.Mul(p.Coef))
	}
	return low, high, true
}
