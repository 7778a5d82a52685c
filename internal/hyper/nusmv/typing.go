package nusmv

import (
	"slices"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// A symbol is an integer to the machine, so the reader keeps track of which terms may be one.

// typedAs returns e, which may be a symbol if like may.
func (r *reader) typedAs(e, like *term.Expr) *term.Expr {
	if r.symbolic[like] {
		r.symbolic[e] = true
	}
	return e
}

// expect refuses e unless it has the type want, and can be no symbol.
func (r *reader) expect(e *term.Expr, want expr.Type) *term.Expr {
	if r.symbolic[e] {
		r.Fail(e.Span, "this may be a symbol, which has only =, != and in")
	}
	r.Check(term.Expect(r.Source, e, want))
	return e
}

func (r *reader) boolean(e *term.Expr) *term.Expr { return r.expect(e, expr.BoolType) }

func (r *reader) integer(e *term.Expr) *term.Expr { return r.expect(e, expr.IntType) }

// alike refuses values that can't be compared or mixed, and reports whether one of them may be a symbol.
func (r *reader) alike(values ...*term.Expr) (symbolic bool) {
	symbolic = len(r.symbolic) > 0 && slices.ContainsFunc(values, func(e *term.Expr) bool { return r.symbolic[e] })
	for _, e := range values {
		switch {
		case !symbolic:
			r.expect(e, values[0].Type)
		case e.Type == expr.BoolType:
			r.Fail(e.Span, "this is a Boolean, where a symbol or an integer is needed")
		case !r.symbolic[e]:
			r.besideSymbols = append(r.besideSymbols, e)
		}
	}
	return symbolic
}

// node applies op to arguments whose types are right.
func (r *reader) node(at source.Span, op term.Op, args ...*term.Expr) *term.Expr {
	e := term.New(op, args...)
	e.Span = at
	if e.Height > source.MaxDepth {
		r.Check(term.TooDeep(r.Source, r.Previous))
	}
	return e
}

// apply checks the types of an operator's arguments. It works out arithmetic on constants, which may be an index.
func (r *reader) apply(at source.Span, op term.Op, args ...*term.Expr) *term.Expr {
	symbolic := false
	switch op {
	case term.Eq, term.NotEq:
		r.alike(args...)
	case term.Set:
		symbolic = r.alike(args...)
	case term.Not, term.And, term.Or, term.ToInt:
		for _, arg := range args {
			r.boolean(arg)
		}
	default:
		for _, arg := range args {
			r.integer(arg)
		}
	}
	e := r.node(at, op, args...)
	if symbolic {
		r.symbolic[e] = true
	}
	return machine.Folded(e)
}

// cases applies Case to guards and values in turn.
func (r *reader) cases(at source.Span, args ...*term.Expr) *term.Expr {
	values := make([]*term.Expr, len(args)/2)
	for i := range values {
		r.boolean(args[2*i])
		values[i] = args[2*i+1]
	}
	e := r.node(at, term.Case, args...)
	if r.alike(values...) {
		r.symbolic[e] = true
	}
	return e
}
