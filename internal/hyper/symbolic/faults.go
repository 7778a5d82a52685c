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
		}
		if found == nil {
			return
		}
		p := t.build(found)
		if p == nil {
			t.Fail(system.Undecidedf("%s can reach a range or case error, but no run to it was found", m.Name()))
		}
		f.explainFault(p.last.at[0], p.last.values)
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

// faults returns the values at a location in which a definition has a fault, or a step has one.
func (f *faultComponent) faults(at int32) *dd.Node {
	return memo(f.found, at, func() *dd.Node {
		all := f.Exists(f.faultySteps(at), nexts(f.copies)...)
		for _, v := range f.slots() {
			all = f.Or(all, f.fault(at, v, f.m.Slots[v].Def))
		}
		return all
	})
}

// slots returns the doubtful ones.
func (f *faultComponent) slots() []int {
	return slices.DeleteFunc(slices.Clone(f.doubtful), func(v int) bool { return v == machine.Constraints })
}

func (f *faultComponent) faultySteps(at int32) *dd.Node {
	return f.faulty(at, func(s *machine.Slot) *term.Expr { return s.Next }, (*expr.Var).Next, f.m.Trans, f.m.Relational())
}

// faulty returns the first states or the steps that have a fault. A faulty assignment leaves its variable free, and
// a faulty constraint holds. Unless they are restrictive, the others can always be met, and are left out.
func (f *faultComponent) faulty(at int32, pick func(*machine.Slot) *term.Expr, assigned func(*expr.Var) *expr.Var, constraints []*term.Expr, restrictive bool) *dd.Node {
	faulty := dd.False
	for _, v := range f.slots() {
		faulty = f.Or(faulty, f.fault(at, v, pick(&f.m.Slots[v])))
	}
	allowed := make([]*dd.Node, len(constraints))
	for i, e := range constraints {
		o := f.lower(at, e)
		allowed[i] = f.Or(o.can(1), o.fault)
		faulty = f.Or(faulty, o.fault)
	}
	if faulty == dd.False || !restrictive {
		return faulty
	}
	for i, v := range f.data {
		x, e := assigned(f.copies[i]), pick(&f.m.Slots[v])
		allowed = append(allowed, f.Or(f.takes(at, v, x, e), f.And(f.takes(at, v, x, nil), f.fault(at, v, e))))
	}
	return f.And(faulty, f.All(allowed...))
}

// fault returns where e, an expression of the slot v or nil, has no value or one that it must not have.
func (f *faultComponent) fault(at int32, v int, e *term.Expr) *dd.Node {
	if e == nil {
		return dd.False
	}
	o, slot := f.lower(at, e), &f.m.Slots[v]
	fault := o.fault
	for _, r := range o.ranges {
		x := expr.Variable(expr.NewVar(slot.Name, expr.IntType, -1))
		if slot.Def != nil || !f.Implies(f.between(x, r.low, r.high), f.typed(v, x)) {
			fault = f.Or(fault, r.when)
		}
	}
	for i, c := range o.cases {
		if slot.Def == nil {
			fault = f.Or(fault, f.Minus(c.when, f.typed(v, c.value)))
			continue
		}
		for _, other := range o.cases[:i] {
			fault = f.Or(fault, f.All(c.when, other.when, f.Compare(c.value, expr.NotEq, other.value)))
		}
	}
	return fault
}

// checkFirstValues fails with the input error of a first state, if one has any. The component must have no control.
func (f *faultComponent) checkFirstValues() {
	faulty := f.faulty(0, func(s *machine.Slot) *term.Expr { return s.Init }, (*expr.Var).Now, f.m.Init, true)
	if f.Empty(faulty) {
		return
	}
	state := f.cells(0, f.Member(faulty, len(f.data)))
	for _, v := range f.data {
		f.explain(v, state, f.m.Slots[v].Init)
	}
	f.explain(machine.Constraints, state, f.m.Init...)
	f.Fail(errNoReplay)
}

// explainFault fails with the input error of a configuration that has one.
func (f *faultComponent) explainFault(at int32, values expr.Values) {
	next := slices.Clone(values)
	steps := f.And(f.faultySteps(at), f.Point(f.copies, values))
	stepFails := !f.Empty(steps)
	if stepFails {
		for v, x := range f.Sample(steps) {
			if v.Primed {
				next[v.Index] = x
			}
		}
	}
	state := slices.Concat(f.cells(at, values), f.cells(at, next))
	for _, v := range f.slots() {
		f.explain(v, state, f.m.Slots[v].Def)
	}
	if stepFails {
		for _, v := range f.m.NextOrder(f.m.Cone(f.doubtful)) {
			f.explain(v, state, f.m.Slots[v].Next)
		}
		f.explain(machine.Constraints, state, f.m.Trans...)
	}
	f.Fail(errNoReplay)
}

var errNoReplay = errors.New("internal fault: a range or case error doesn't replay")

// cells returns a configuration as a machine reads it.
func (f *faultComponent) cells(at int32, values expr.Values) []int64 {
	cells := make([]int64, len(f.m.Slots))
	for v, x := range f.state(at, values) {
		cells[v], _ = term.Encode(f.m.Slots[v].Type, x)
	}
	return cells
}

// explain fails with the input error of the first of some expressions of the slot v that has one.
func (f *faultComponent) explain(v int, state []int64, all ...*term.Expr) {
	for _, e := range all {
		if e == nil {
			continue
		}
		if err := f.m.Explain(v, e, state); err != nil {
			f.Fail(err)
		}
	}
}
