package symbolic

import (
	"context"
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// Validate returns a *source.Error if m can reach a range or case error in one of the doubtful slots.
// It tries one step from all well-typed states, and then looks at what can be reached.
func (e *Engine) Validate(ctx context.Context, m *machine.Machine, doubtful []int, budget int) error {
	return e.take(ctx, budget, func(t *task) {
		harmless := false
		t.need("a system", func() {
			f, _ := t.newFaultComponent(m, doubtful, 0)
			f.checkFirstValues()
			harmless = t.Empty(t.And(f.wellTyped(), f.faults(0)))
		})
		if harmless {
			return
		}
		f, s := t.newFaultComponent(m, doubtful, e.MostControl)
		faulty := ltl.Leaf(&term.Expr{Op: term.Var, Type: expr.BoolType, Int: int64(len(m.Slots))})
		found, settled := t.search(s, t.formulas.Convert(ltl.New(ltl.Eventually, faulty)))
		if !settled {
			t.pass("the fixpoints don't end, and neither an invariant nor a run to a fault was found")
		} else if found == nil {
			return
		}
		p := t.build(found)
		if p == nil {
			t.Fail(system.Undecidedf("%s can reach a range or case error, but no run to it was found", m.Name()))
		}
		for _, v := range doubtful {
			f.explain(v, m.Slots[v].Next, p.last.at[0], p.last.values)
			f.explain(v, m.Slots[v].Def, p.last.at[0], p.last.values)
		}
		t.Fail(errors.New("internal fault: a range or case error doesn't replay"))
	})
}

// faultComponent is a machine that stays where it has a fault, and shows that in one more variable.
type faultComponent struct {
	*machineComponent
	doubtful []int
	found    map[int32]*dd.Node
}

func (t *task) newFaultComponent(m *machine.Machine, doubtful []int, mostControl int) (*faultComponent, *composition) {
	f, s := &faultComponent{t.newMachine(m, doubtful, mostControl), doubtful, map[int32]*dd.Node{}}, &composition{outer: 1, of: []int{0}}
	s.add(0, f)
	s.declare([]encoding{f})
	return f, s
}

func (f *faultComponent) value(at int32, _ int) symbolicValue { return f.truth(f.faults(at)) }

func (f *faultComponent) moves(at int32) []move {
	moves := []move{{at, f.test(f.faults(at))}}
	for _, m := range f.machineComponent.moves(at) {
		moves = append(moves, move{m.to, f.only(m.step, f.Not(f.faults(at)))})
	}
	return moves
}

func (f *faultComponent) faults(at int32) *dd.Node {
	return memo(f.found, at, func() *dd.Node {
		all := dd.False
		for _, v := range f.doubtful {
			all = f.Any(all, f.fault(at, v, f.m.Slots[v].Next), f.fault(at, v, f.m.Slots[v].Def))
		}
		return all
	})
}

// fault returns where e, an expression of the slot v or nil, has no value or one that it must not have.
func (f *faultComponent) fault(at int32, v int, e *term.Expr) *dd.Node {
	if e == nil {
		return dd.False
	}
	o := f.lower(at, e)
	fault := o.fault
	for i, c := range o.cases {
		if f.m.Slots[v].Def == nil {
			fault = f.Or(fault, f.Minus(c.when, f.typed(v, c.value)))
			continue
		}
		for _, other := range o.cases[:i] {
			fault = f.Or(fault, f.All(c.when, other.when, f.Compare(c.value, expr.NotEq, other.value)))
		}
	}
	return fault
}

// checkFirstValues fails with the first fault of an Init. The component must have no control.
func (f *faultComponent) checkFirstValues() {
	before := dd.True
	for i, v := range f.data {
		first := f.m.Slots[v].Init
		if slices.Contains(f.doubtful, v) {
			if faulty := f.And(before, f.fault(0, v, first)); !f.Empty(faulty) {
				f.explain(v, first, 0, f.Member(faulty, len(f.data)))
			}
		}
		before = f.And(before, f.takes(0, v, f.copies[i], first))
	}
}

// explain fails with the input error of e in a configuration, if it has one.
func (f *faultComponent) explain(v int, e *term.Expr, at int32, values expr.Values) {
	if e == nil {
		return
	}
	state := make([]int64, len(f.m.Slots))
	for u, x := range f.state(at, values) {
		state[u], _ = term.Encode(f.m.Slots[u].Type, x)
	}
	if err := f.m.Explain(v, e, state); err != nil {
		f.Fail(err)
	}
}
