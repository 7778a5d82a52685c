package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// machineComponent is the cone of a machine. A location is the values of its control: a program counter, or small
// variables that are used like one. The other variables are data.
type machineComponent struct {
	*task
	m             *machine.Machine
	order         []int // the cone's slots, each after those that its first value reads
	control, data []int
	declared      []*expr.Var
	copies        []*expr.Var // of data
	locations     intern.Lists[int64]
	values        map[[2]int]symbolicValue // by location and slot
	listed        map[int32][]move
}

// maxControlValues is how many values a variable may have to count as control.
const maxControlValues = 64

func (t *task) newMachine(m *machine.Machine, observed []int, mostControl int) *machineComponent {
	f := &machineComponent{task: t, m: m, order: m.InitOrder(m.Cone(observed)), values: map[[2]int]symbolicValue{}, listed: map[int32][]move{}}
	for _, v := range f.order {
		slot := &m.Slots[v]
		size := slot.Domain.Size()
		switch controls := mostControl > 0 && slot.Type == expr.IntType && slot.Next != nil && slot.Init != nil && closed(slot.Init); {
		case slot.Def != nil:
		case controls && slot.Hidden:
			f.control = append(f.control, v)
		case controls && size <= min(mostControl, maxControlValues) && f.selectsSteps(v):
			f.control, mostControl = append(f.control, v), mostControl/size
		default:
			pattern := &expr.Var{Name: slot.Name, Type: slot.Type}
			if slot.Type == expr.IntType {
				pattern.Min, pattern.Max = new(expr.Int(slot.Domain.Min)), new(expr.Int(slot.Domain.Max))
			}
			f.data, f.declared = append(f.data, v), append(f.declared, pattern)
		}
	}
	return f
}

// selectsSteps reports whether at least half of the wide variables' steps read the slot v.
// Locations by any other variable would only multiply the edges.
func (f *machineComponent) selectsSteps(v int) bool {
	balance := 0
	for _, u := range f.order {
		if slot := &f.m.Slots[u]; slot.Next != nil && slot.Next.Op != term.Var && slot.Domain.Size() > maxControlValues {
			balance--
			if f.reads(slot.Next, v, map[int64]bool{}) {
				balance += 2
			}
		}
	}
	return balance >= 0
}

func (f *machineComponent) reads(e *term.Expr, v int, seen map[int64]bool) (found bool) {
	e.EachVar(func(u *term.Expr) {
		if def := f.m.Slots[u.Int].Def; !found && !seen[u.Int] {
			seen[u.Int] = true
			found = int(u.Int) == v || def != nil && f.reads(def, v, seen)
		}
	})
	return found
}

func closed(e *term.Expr) bool {
	reads := false
	e.EachVar(func(*term.Expr) { reads = true })
	return !reads
}

func (f *machineComponent) patterns() []*expr.Var { return f.declared }

func (f *machineComponent) bind(vars []*expr.Var) { f.copies = vars }

func (f *machineComponent) vars() []*expr.Var { return f.copies }

func (f *machineComponent) value(at int32, v int) symbolicValue {
	return memo(f.values, [2]int{int(at), v}, func() symbolicValue {
		if def := f.m.Slots[v].Def; def != nil {
			return f.lower(at, def)
		} else if i := slices.Index(f.control, v); i >= 0 {
			return fromTerm(number(f.locations.Get(at)[i]))
		}
		return f.variable(f.copies[slices.Index(f.data, v)])
	})
}

func (f *machineComponent) lower(at int32, e *term.Expr) symbolicValue {
	return lowering{f.task, func(v *term.Expr) symbolicValue { return f.value(at, int(v.Int)) }, true}.of(e)
}

// typed returns where a value is in the domain of the slot v.
func (f *machineComponent) typed(v int, value expr.Term) *dd.Node {
	domain := f.m.Slots[v].Domain
	if domain.Values == nil {
		return f.between(value, domain.Min, domain.Max)
	}
	each := make([]*dd.Node, len(domain.Values))
	for i, n := range domain.Values {
		each[i] = f.Compare(value, expr.Eq, number(n))
	}
	return f.Any(each...)
}

// takes returns where x, which stands for the slot v, has a value that e gives it, or any of its type if e is nil.
func (f *machineComponent) takes(at int32, v int, x *expr.Var, e *term.Expr) *dd.Node {
	typed := dd.True
	if x.Type != expr.BoolType {
		typed = f.typed(v, expr.Variable(x))
	}
	if e == nil {
		return typed
	}
	equal := dd.False
	for _, c := range f.lower(at, e).cases {
		if x.Type == expr.BoolType {
			equal = f.Or(equal, f.And(c.when, f.From(expr.Is(x, expr.Value{Bool: c.value.Const.Sign() != 0}))))
		} else {
			equal = f.Or(equal, f.And(c.when, f.Compare(expr.Variable(x), expr.Eq, c.value)))
		}
	}
	return f.And(typed, equal)
}

// wellTyped returns the values in which all data lies within its domains.
func (f *machineComponent) wellTyped() *dd.Node {
	all := dd.True
	for i, v := range slices.Backward(f.data) {
		all = f.And(all, f.takes(0, v, f.copies[i], nil))
	}
	return all
}

// controlSuccessors calls reach with each location that the control's expressions give from at, and where they give it.
func (f *machineComponent) controlSuccessors(at int32, pick func(*machine.Slot) *term.Expr, reach func(to int32, when *dd.Node)) {
	choices := make([]symbolicValue, len(f.control))
	for i, v := range f.control {
		slot := &f.m.Slots[v]
		for _, c := range f.lower(at, pick(slot)).cases {
			if n, _ := c.value.Const.Int64(); c.value.IsConstant() && slot.Domain.Has(n) {
				f.add(&choices[i], c.when, c.value)
			}
			for j := 0; j < slot.Domain.Size() && !c.value.IsConstant(); j++ {
				n := number(slot.Domain.At(j))
				f.add(&choices[i], f.And(c.when, f.Compare(c.value, expr.Eq, n)), n)
			}
		}
	}
	var choose func(chosen []int64, when *dd.Node)
	choose = func(chosen []int64, when *dd.Node) {
		f.Tick(1)
		if when == dd.False {
			return
		} else if len(chosen) == len(choices) {
			to, _ := f.locations.Add(chosen)
			reach(to, when)
			return
		}
		for _, c := range choices[len(chosen)].cases {
			n, _ := c.value.Const.Int64()
			choose(append(chosen, n), f.And(when, c.when))
		}
	}
	choose(nil, dd.True)
}

func (f *machineComponent) starts() (starts []start) {
	f.controlSuccessors(0, func(s *machine.Slot) *term.Expr { return s.Init }, func(at int32, values *dd.Node) {
		for i, v := range slices.Backward(f.data) {
			values = f.And(values, f.takes(at, v, f.copies[i], f.m.Slots[v].Init))
		}
		starts = append(starts, start{at, values})
	})
	return starts
}

func (f *machineComponent) moves(at int32) []move {
	return memo(f.listed, at, func() (moves []move) {
		data := f.test(f.wellTyped())
		for i, v := range slices.Backward(f.data) {
			if next := f.m.Slots[v].Next; next == nil || !f.keeps(at, v, next) {
				data = f.join(data, newStep(f.takes(at, v, f.copies[i].Next(), next), f.copies[i:i+1]))
			}
		}
		f.controlSuccessors(at, func(s *machine.Slot) *term.Expr { return s.Next }, func(to int32, when *dd.Node) {
			moves = append(moves, move{to, f.only(data, when)})
		})
		return moves
	})
}

// keeps reports whether next is plainly the present value of the slot v.
func (f *machineComponent) keeps(at int32, v int, next *term.Expr) bool {
	return slices.EqualFunc(f.lower(at, next).cases, f.value(at, v).cases, func(a, b valueCase) bool {
		return a.when == b.when && a.value.Cmp(b.value) == 0
	})
}

// state returns a configuration by slot.
func (f *machineComponent) state(at int32, values expr.Values) expr.Values {
	state := make(expr.Values, len(f.m.Slots))
	for i, v := range f.control {
		state[v].Num = expr.Int(f.locations.Get(at)[i])
	}
	for i, v := range f.data {
		state[v] = values[f.copies[i].Index]
	}
	return state
}

func (f *machineComponent) run(at []int32, values []expr.Values, loop int) *system.Run {
	run := &system.Run{Known: make([]bool, len(f.m.Slots)), Loop: loop}
	for _, v := range slices.Concat(f.control, f.data) {
		run.Known[v] = true
	}
	for i := range at {
		run.Steps = append(run.Steps, f.state(at[i], values[i]))
	}
	return run
}
