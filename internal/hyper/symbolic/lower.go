package symbolic

import (
	"math"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// symbolicValue is what an expression can be: each of its cases where that applies, and nothing where it has a fault.
// Cases overlap only in a set of values. A Boolean is 0 or 1.
type symbolicValue struct {
	cases  []valueCase
	fault  *dd.Node
	ranges []rangeCase // only an assignment can take these
}

// rangeCase is every integer from low to high.
type rangeCase struct {
	when      *dd.Node
	low, high int64
}

type valueCase struct {
	when  *dd.Node
	value expr.Term
	text  expr.Str // in the place of value, for a string
}

func number(n int64) expr.Term { return expr.Constant(expr.Int(n)) }

func fromTerm(value expr.Term) symbolicValue {
	return symbolicValue{cases: []valueCase{{when: dd.True, value: value}}, fault: dd.False}
}

func fromString(text expr.Str) symbolicValue {
	return symbolicValue{cases: []valueCase{{when: dd.True, text: text}}, fault: dd.False}
}

func constant(t expr.Type, x expr.Value) symbolicValue {
	if t == expr.StringType {
		return fromString(expr.Str{Literal: x.Str})
	}
	if x.Bool {
		return fromTerm(number(1))
	}
	return fromTerm(expr.Constant(x.Num))
}

func (t *task) variable(v *expr.Var) symbolicValue {
	switch v.Type {
	case expr.BoolType:
		return t.truth(t.From(expr.Flag(v)))
	case expr.StringType:
		return fromString(expr.Str{Var: v})
	default:
		return fromTerm(expr.Variable(v))
	}
}

func (t *task) truth(where *dd.Node) symbolicValue { return t.boolean(t.Not(where), where, dd.False) }

func (t *task) boolean(canFail, canHold, fault *dd.Node) symbolicValue {
	o := symbolicValue{fault: fault}
	t.add(&o, canFail, number(0))
	t.add(&o, canHold, number(1))
	return o
}

// can returns where a Boolean can be n.
func (o symbolicValue) can(n int64) *dd.Node {
	for _, c := range o.cases {
		if c.value.Const.Equal(expr.Int(n)) {
			return c.when
		}
	}
	return dd.False
}

func (t *task) add(o *symbolicValue, when *dd.Node, value expr.Term) {
	if when == dd.False {
		return
	}
	t.Tick(1 + len(o.cases)/16)
	if i := slices.IndexFunc(o.cases, func(c valueCase) bool { return c.value.Cmp(value) == 0 }); i >= 0 {
		o.cases[i].when = t.Or(o.cases[i].when, when)
	} else {
		o.cases = append(o.cases, valueCase{when: when, value: value})
	}
}

// include adds to o all that part is where when holds.
func (t *task) include(o *symbolicValue, when *dd.Node, part symbolicValue) {
	o.fault = t.Or(o.fault, t.And(when, part.fault))
	for _, c := range part.cases {
		t.add(o, t.And(when, c.when), c.value)
	}
	for _, r := range part.ranges {
		o.ranges = append(o.ranges, rangeCase{t.And(when, r.when), r.low, r.high})
	}
}

// lowering turns expressions into linear arithmetic. It is right for values within the variables' bounds.
type lowering struct {
	*task
	read      func(v *term.Expr) symbolicValue
	overflows bool // a result past 64 bits is a fault, as in a machine but not in an atom
}

func (l lowering) of(e *term.Expr) symbolicValue {
	switch e.Op {
	case term.Const:
		return constant(e.Type, e.Eval(nil))
	case term.Var:
		return l.read(e)
	case term.ToInt:
		return l.of(e.Args[0])
	case term.Not:
		operand := l.of(e.Args[0])
		return l.boolean(operand.can(1), operand.can(0), operand.fault)
	case term.And, term.Or:
		return l.junction(e)
	case term.Neg:
		return l.binary(e, term.Sub, fromTerm(number(0)), l.of(e.Args[0]))
	case term.Range:
		return symbolicValue{fault: dd.False, ranges: []rangeCase{{dd.True, e.Args[0].Int, e.Args[1].Int}}}
	case term.Case, term.Set, term.Table:
		return l.choice(e)
	default:
		return l.binary(e, e.Op, l.of(e.Args[0]), l.of(e.Args[1]))
	}
}

func (l lowering) junction(e *term.Expr) symbolicValue {
	settles := term.Bit(e.Op == term.Or)
	settled, open, fault := dd.False, dd.True, dd.False
	for _, arg := range e.Args {
		if open != dd.False {
			o := l.of(arg)
			settled, fault, open = l.Or(settled, l.And(open, o.can(settles))), l.Or(fault, l.And(open, o.fault)), l.And(open, o.can(1-settles))
		}
	}
	if e.Op == term.Or {
		return l.boolean(open, settled, fault)
	}
	return l.boolean(settled, open, fault)
}

func (l lowering) choice(e *term.Expr) symbolicValue {
	o := symbolicValue{fault: dd.False}
	switch e.Op {
	case term.Set:
		for _, arg := range e.Args {
			l.include(&o, dd.True, l.of(arg))
		}
	case term.Table:
		for _, c := range l.split(l.of(e.Args[0]).cases[0], len(e.Args)) {
			i, _ := c.value.Const.Int64()
			l.include(&o, c.when, l.of(e.Args[1+i]))
		}
	default:
		open := dd.True
		for i := 0; i < len(e.Args) && open != dd.False; i += 2 {
			guard := l.of(e.Args[i])
			if taken := l.And(open, l.Minus(guard.can(1), guard.can(0))); taken != dd.False {
				l.include(&o, taken, l.of(e.Args[i+1]))
			}
			o.fault, open = l.Or(o.fault, l.And(open, guard.fault)), l.And(open, guard.can(0))
		}
		o.fault = l.Or(o.fault, open)
	}
	return o
}

func (l lowering) binary(e *term.Expr, op term.Op, left, right symbolicValue) symbolicValue {
	if e.Args[0].Type == expr.StringType {
		return l.truth(l.From(expr.CompareStrings(left.cases[0].text, op.Rel(), right.cases[0].text)))
	}
	if left.ranges != nil || right.ranges != nil {
		l.Fail(system.Undecidedf("the symbolic engine takes a wide range of values only as what is assigned"))
	}
	o := symbolicValue{fault: l.Or(left.fault, right.fault)}
	for _, a := range left.cases {
		for _, b := range right.cases {
			if when := l.And(a.when, b.when); when != dd.False {
				l.apply(&o, op, when, a.value, b.value)
			}
		}
	}
	for _, c := range o.cases {
		if low, high, ok := span(c.value); l.overflows && (!ok || low.Bits() > 62 || high.Bits() > 62) {
			o.fault = l.Or(o.fault, l.Minus(c.when, l.between(c.value, math.MinInt64, math.MaxInt64)))
		}
	}
	return o
}

func (t *task) between(value expr.Term, low, high int64) *dd.Node {
	return t.And(t.Compare(value, expr.GreaterEq, number(low)), t.Compare(value, expr.LessEq, number(high)))
}
