package nusmv

import (
	"cmp"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// The operators here are spelt with those of package term. Any of their arguments may be a set of values.

// maxSpelt is the size up to which a range becomes a set of constants.
const maxSpelt = 64

func (r *reader) between(at source.Span, least, most int64) *term.Expr {
	constant := func(n int64) *term.Expr { return &term.Expr{Int: n, Span: at} }
	values := machine.Domain{Min: least, Max: most}
	switch {
	case least > most:
		r.Fail(at, "this range is empty")
	case least == most:
		return constant(least)
	case values.Size() > maxSpelt:
		return r.node(at, term.Range, constant(least), constant(most))
	}
	r.grow(at, values.Size()/4)
	members := make([]*term.Expr, values.Size())
	for i := range members {
		members[i] = constant(values.At(i))
	}
	return r.node(at, term.Set, members...)
}

// ends returns the least and the greatest value of a Range, or of a Set that spells one.
func ends(e *term.Expr) (least, most *term.Expr, ok bool) {
	if e.Op != term.Range && (e.Op != term.Set || len(e.Args) < 3) {
		return nil, nil, false
	}
	for i := 0; i < len(e.Args) && e.Op == term.Set; i++ {
		if !e.Args[i].Is(e.Args[0].Int+int64(i)) || e.Args[i].Int < e.Args[0].Int {
			return nil, nil, false
		}
	}
	return e.Args[0], e.Args[len(e.Args)-1], true
}

// over applies each to every value of e, as an expression with one value, and joins the results with Set, And or Or.
// If whole is set, it takes a range in the place of each.
func (r *reader) over(e *term.Expr, join term.Op, each func(*term.Expr) *term.Expr, whole func(least, most *term.Expr) *term.Expr) *term.Expr {
	if !e.Many {
		return each(e)
	} else if least, most, ok := ends(e); ok && whole != nil {
		return whole(least, most)
	}
	r.grow(e.Span, 1+len(e.Args))
	r.Descend()
	defer r.Ascend()
	var parts []*term.Expr
	switch e.Op {
	case term.Var:
		return r.over(r.m.Slots[e.Int].Def, join, each, whole)
	case term.Case:
		for i := 0; i < len(e.Args); i += 2 {
			parts = append(parts, r.share(e.Args[i]), r.over(e.Args[i+1], join, each, whole))
		}
		chosen := r.cases(e.Span, parts...)
		chosen.Name = e.Name
		return chosen
	case term.Set:
		for _, arg := range e.Args {
			parts = append(parts, r.over(arg, join, each, whole))
		}
	case term.Range:
		values := machine.Domain{Min: e.Args[0].Int, Max: e.Args[1].Int}
		r.grow(e.Span, min(values.Size(), maxAdded+1))
		for i := range values.Size() {
			parts = append(parts, each(&term.Expr{Int: values.At(i), Span: e.Span}))
		}
	default:
		return r.combinations(e, nil, join, each)
	}
	return r.apply(e.Span, join, parts...)
}

// combinations is over for an operator, of whose arguments the first have been chosen.
func (r *reader) combinations(e *term.Expr, chosen []*term.Expr, join term.Op, each func(*term.Expr) *term.Expr) *term.Expr {
	if len(chosen) == len(e.Args) {
		return each(r.node(e.Span, e.Op, chosen...))
	}
	r.grow(e.Span, 1+len(chosen))
	return r.over(e.Args[len(chosen)], join, func(arg *term.Expr) *term.Expr {
		return r.combinations(e, append(chosen[:len(chosen):len(chosen)], r.share(arg)), join, each)
	}, nil)
}

// among is `a in b`: every value of a is one of b.
func (r *reader) among(at source.Span, a, b *term.Expr) *term.Expr {
	r.alike(a, b)
	all := *r.over(a, term.And, func(x *term.Expr) *term.Expr {
		x = r.share(x)
		equal := func(y *term.Expr) *term.Expr { return r.node(at, term.Eq, x, r.share(y)) }
		within := func(least, most *term.Expr) *term.Expr {
			return r.node(at, term.And, r.node(at, term.GreaterEq, x, least), r.node(at, term.LessEq, x, most))
		}
		return r.over(b, term.Or, equal, within)
	}, nil)
	all.Span = at
	return &all
}

// conditional is `test ? yes : no`. It differs from a case where the test has both values:
// a case goes on to its next guard, but this gives both its sides.
func (r *reader) conditional(at source.Span, test, yes, no *term.Expr) *term.Expr {
	if !test.Many {
		return r.cases(at, test, yes, term.Bool(true), no)
	}
	test, yes, no = r.share(test), r.share(yes), r.share(no)
	return r.cases(at, test, yes, r.apply(at, term.Not, test), no, term.Bool(true), r.apply(at, term.Set, yes, no))
}

// canHold returns whether true is among the values of a Boolean.
func (r *reader) canHold(e *term.Expr) *term.Expr {
	if !e.Many {
		return r.expect(e, expr.BoolType)
	}
	return r.cases(e.Span, r.apply(e.Span, term.Not, e), term.Bool(false), term.Bool(true), term.Bool(true))
}

func (r *reader) abs(at source.Span, a *term.Expr) *term.Expr {
	return r.over(r.integer(a), term.Set, func(x *term.Expr) *term.Expr {
		x = r.share(x)
		return r.pick(at, term.GreaterEq, x, r.share(r.apply(at, term.Neg, x)))
	}, nil)
}

// extreme is min, for LessEq, or max.
func (r *reader) extreme(at source.Span, better term.Op, a, b *term.Expr) *term.Expr {
	r.integer(b)
	return r.over(r.integer(a), term.Set, func(x *term.Expr) *term.Expr {
		return r.over(b, term.Set, func(y *term.Expr) *term.Expr { return r.pick(at, better, r.share(x), r.share(y)) }, nil)
	}, nil)
}

// pick returns x if it compares so with y, and else y. Both are leaves.
func (r *reader) pick(at source.Span, better term.Op, x, y *term.Expr) *term.Expr {
	if x.Op != term.Const || y.Op != term.Const {
		return r.cases(at, r.node(at, better, x, y), x, term.Bool(true), y)
	} else if better.Rel().Holds(cmp.Compare(x.Int, y.Int)) {
		return x
	}
	return y
}

// count adds up Booleans by halves, so that a long list doesn't nest deeply.
func (r *reader) count(at source.Span, args []*term.Expr) *term.Expr {
	if len(args) == 1 {
		return r.apply(at, term.ToInt, args[0])
	}
	return r.node(at, term.Add, r.count(at, args[:len(args)/2]), r.count(at, args[len(args)/2:]))
}
