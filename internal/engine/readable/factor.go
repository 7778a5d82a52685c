package readable

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// factor writes a part that several operands share once: a && b || a && c becomes a && (b || c), and the dual.
func factor(f *expr.Formula) *expr.Formula {
	if f.Op != expr.OpAnd && f.Op != expr.OpOr {
		return f
	}
	outer, inner, innerOp := expr.Or, expr.And, expr.OpAnd
	if f.Op == expr.OpAnd {
		outer, inner, innerOp = expr.And, expr.Or, expr.OpOr
	}
	args, uses := f.Operands(f.Op), map[string]int{}
	var shared *expr.Formula
	saving := 0
	for i := range args {
		args[i] = factor(args[i])
		for _, part := range args[i].Operands(innerOp) {
			if saved := uses[part.String()] * literals(part); saved > saving {
				shared, saving = part, saved
			}
			uses[part.String()]++
		}
	}
	if shared == nil {
		return outer(args...)
	}
	var with, without []*expr.Formula
	for _, arg := range args {
		parts := arg.Operands(innerOp)
		if i := slices.IndexFunc(parts, func(part *expr.Formula) bool { return part.String() == shared.String() }); i >= 0 {
			with = append(with, inner(slices.Delete(parts, i, i+1)...))
		} else {
			without = append(without, arg)
		}
	}
	if len(with) < 2 {
		return outer(args...)
	}
	return factor(outer(append(without, inner(shared, outer(with...)))...))
}
