package syntax

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// Value is a term of any type, such as a let gives to its variable.
type Value struct {
	Type      expr.Type
	pieces    []piece
	str       expr.Str
	condition *expr.Formula
}

// ResolveValue types a term that Parse read from text.
func ResolveValue(text *source.Text, term *Node, scope Scope) (v *Value, err error) {
	defer source.Catch(&err)
	ty := &typer{text: text, scope: scope}
	v = &Value{Type: ty.typeOf(term)}
	switch v.Type {
	case expr.BoolType:
		v.condition = ty.formula(term)
	case expr.StringType:
		v.str = ty.str(term)
	default:
		v.Type, v.pieces = expr.IntType, ty.term(term)
		for _, p := range v.pieces {
			if !p.term.Whole() {
				v.Type = expr.RatType
			}
		}
	}
	return v, nil
}

// Eval returns what v comes to.
func (v *Value) Eval(env expr.Env) expr.Value {
	switch v.Type {
	case expr.BoolType:
		return expr.Value{Bool: v.condition.Eval(env)}
	case expr.StringType:
		return expr.Value{Str: v.str.Eval(env)}
	}
	rest := v.pieces
	for !rest[0].when.Eval(env) {
		rest = rest[1:]
	}
	return expr.Value{Num: rest[0].term.Eval(env)}
}

// Equals returns the formula which says that x, a variable of v's type, has the value v.
func (v *Value) Equals(x *expr.Var) *expr.Formula {
	switch v.Type {
	case expr.BoolType:
		return expr.Iff(expr.Flag(x), v.condition)
	case expr.StringType:
		return expr.CompareStrings(expr.Str{Var: x}, expr.Eq, v.str)
	}
	cases := make([]*expr.Formula, len(v.pieces))
	for i, p := range v.pieces {
		cases[i] = expr.And(p.when, expr.Compare(expr.Variable(x), expr.Eq, p.term))
	}
	return expr.Or(cases...)
}
