package symbolic

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// Sample returns a member of f, which must have one. A variable that it leaves out may have any value.
// Values are chosen near 0, those of first before the others.
func (e *Engine) Sample(f *dd.Node, first ...*expr.Var) map[*expr.Var]expr.Value {
	values := map[*expr.Var]expr.Value{}
	for !f.Canonical() || len(first) > 0 {
		vars := f.Vars()
		if len(first) > 0 {
			vars, first = slices.Insert(slices.DeleteFunc(vars, func(v *expr.Var) bool { return v == first[0] }), 0, first[0]), first[1:]
		}
		line, hard := f, vars[1:]
		if f.Size() <= 8*smallSet {
			line, hard = e.substituteAway(f, vars[1:])
		}
		if len(hard) > 0 || !line.Canonical() {
			e.sampleBySolver(f, values)
			return values
		}
		e.inhabited(line != dd.False)
		values[vars[0]] = expr.Value{}
		e.Pick(line, values)
		f = e.Fix(f, func(v *expr.Var) (expr.Value, bool) { return values[v], v == vars[0] })
	}
	e.inhabited(f != dd.False)
	e.Pick(f, values)
	return values
}

func (e *Engine) sampleBySolver(f *dd.Node, values map[*expr.Var]expr.Value) {
	e.Tick(checkCost(f))
	found, sat, err := e.z3().Solve(e.ask(), e.Formula(f))
	e.must(err)
	e.inhabited(sat)
	for _, v := range f.Vars() {
		values[v] = found[v]
	}
}

func (e *Engine) inhabited(ok bool) {
	if !ok {
		e.must(errors.New("internal fault: a set that should have a member is empty"))
	}
}

// Member is Sample for a set over unprimed variables, as the values of n variables.
func (e *Engine) Member(f *dd.Node, n int) expr.Values {
	values := make(expr.Values, n)
	for v, x := range e.Sample(f) {
		values[v.Index] = x
	}
	return values
}

// Point returns the set in which vars have the given values.
func (e *Engine) Point(vars []*expr.Var, values expr.Values) *dd.Node {
	each := make([]*dd.Node, len(vars))
	for i, v := range vars {
		each[i] = e.From(expr.Is(v, values[v.Index]))
	}
	return e.All(each...)
}
