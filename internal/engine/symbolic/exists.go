package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// Exists returns the values that some values of vars complete to a member of f.
func (e *Engine) Exists(f *dd.Node, vars ...*expr.Var) *dd.Node {
	if !e.z3Only {
		f, vars = e.substituteAway(f, vars)
	}
	var bound, free []*dd.Node
	if len(vars) == 0 || f.Axis == nil {
		return f
	}
	for _, factor := range e.Factors(f) {
		if slices.ContainsFunc(factor.Vars(), func(v *expr.Var) bool { return slices.Contains(vars, v) }) {
			bound = append(bound, factor)
		} else {
			free = append(free, factor)
		}
	}
	if len(bound) == 0 {
		return f
	}
	body := e.Prune(e.All(bound...))
	e.Tick(10 * checkCost(body))
	eliminated, err := e.z3().Eliminate(e.ask(), vars, e.Formula(body))
	e.must(err)
	return e.And(e.All(free...), e.From(eliminated))
}

// substituteAway eliminates those of vars that need no solver, and returns the others.
// Variables that equal a term go first, then rationals: both leave no floor behind.
func (e *Engine) substituteAway(f *dd.Node, vars []*expr.Var) (*dd.Node, []*expr.Var) {
	vars = slices.DeleteFunc(slices.Clone(vars), func(v *expr.Var) bool { return !f.MayTest(v) })
	var hard []*expr.Var
	for len(vars) > 0 {
		i := -1
		if !f.Canonical() && len(vars) > 1 {
			i = slices.IndexFunc(vars, func(v *expr.Var) bool { return e.Defines(f, v) })
			if i < 0 {
				i = slices.IndexFunc(vars, func(v *expr.Var) bool { return v.Type != expr.IntType })
			}
		}
		i = max(i, 0)
		if g, ok := e.Store.Exists(f, vars[i]); ok {
			f = g
		} else {
			hard = append(hard, vars[i])
		}
		vars = slices.Delete(vars, i, i+1)
	}
	return f, hard
}
