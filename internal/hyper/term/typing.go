package term

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// Resolve types e in place. It has lookup fill in each variable: Int, Type, and whatever else applies.
func Resolve(text *source.Text, e *Expr, lookup func(v *Expr) error) error {
	switch e.Op {
	case Const:
		return nil
	case Var:
		return lookup(e)
	}
	for _, arg := range e.Args {
		if err := Resolve(text, arg, lookup); err != nil {
			return err
		}
	}
	e.derive()
	if e.Height > source.MaxDepth {
		return TooDeep(text, e.Span)
	}
	for i, arg := range e.Args {
		if err := Expect(text, arg, e.operand(i)); err != nil {
			return err
		}
	}
	return nil
}

// operand returns the type that e needs of its argument i.
func (e *Expr) operand(i int) expr.Type {
	switch e.Op {
	case Not, And, Or, ToInt:
		return expr.BoolType
	case Eq, NotEq, Set:
		return e.Args[0].Type
	case Case:
		if i%2 == 0 {
			return expr.BoolType
		}
		return e.Args[1].Type
	default:
		return expr.IntType
	}
}

// Expect refuses e unless it has the type want. Any number may stand for another.
func Expect(text *source.Text, e *Expr, want expr.Type) error {
	if e.Type == want || e.Type.Numeric() && want.Numeric() {
		return nil
	}
	nouns := [...]string{"an integer", "a rational", "a Boolean", "a string"}
	hint := ""
	if e.Type == expr.StringType && e.Op == Const {
		hint = `; a variable needs its trace, as in "x"_A`
	}
	return text.Errorf(e.Span, "this is %s, where %s is needed%s", nouns[e.Type], nouns[want], hint)
}

// TooDeep is the refusal of text that is nested past the limit.
func TooDeep(text *source.Text, at source.Span) error {
	return text.Errorf(at, "nested deeper than the limit of 10,000")
}
