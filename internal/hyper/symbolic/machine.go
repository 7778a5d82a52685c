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
	values        map[[2]int]symbolicValue // by location and slot, or its complement for the next value
	listed        map[int32][]move
	live          map[int32]*dd.Node // see removeDeadEnds
}

// maxControlValues is how many values a variable may have to count as control.
const maxControlValues = 64

func (t *task) newMachine(m *machine.Machine, observed []int, mostControl int) *machineComponent {
	f := &machineComponent{task: t, m: m, order: m.InitOrder(m.Cone(observed)), values: map[[2]int]symbolicValue{}, listed: map[int32][]move{}}
	readAfter := f.readAfterStep()
	for _, v := range f.order {
		slot := &m.Slots[v]
		size := slot.Domain.Size()
		assigned := slot.Next != nil && !slot.Next.Primed && slot.Init != nil && closed(slot.Init)
		controls := mostControl > 0 && slot.Type == expr.IntType && assigned && !readAfter[v]
		switch {
		case slot.Def != nil:
		case controls && slot.Hidden:
			f.control = append(f.control, v)
		case controls && size <= min(mostControl, maxControlValues) && f.selectsSteps(v):
			f.control = append(f.control, v)
			mostControl /= size
		default:
			pattern := &expr.Var{Name: slot.Name, Type: slot.Type}
			if slot.Type == expr.IntType {
				pattern.Min, pattern.Max = new(expr.Int(slot.Domain.Min)), new(expr.Int(slot.Domain.Max))
			}
			f.data = append(f.data, v)
			f.declared = append(f.declared, pattern)
		}
	}
	return f
}

// readAfterStep says of each slot whether something reads its next value.
func (f *machineComponent) readAfterStep() []bool {
	read, readers := make([]bool, len(f.m.Slots)), slices.Clone(f.m.Trans)
	for _, v := range f.order {
		readers = append(readers, f.m.Slots[v].Next, f.m.Slots[v].Def)
	}
	for _, e := range readers {
		if e != nil && e.Primed {
			e.EachVar(func(v *term.Expr) { read[v.Int] = read[v.Int] || v.Primed })
		}
	}
	return read
}

func (f *machineComponent) patterns() []*expr.Var { return f.declared }

func (f *machineComponent) bind(vars []*expr.Var) { f.copies = vars }

func (f *machineComponent) vars() []*expr.Var { return f.copies }

func (f *machineComponent) value(at int32, v int) symbolicValue {
	return memo(f.values, [2]int{int(at), v}, func() symbolicValue {
		if def := f.m.Slots[v].Def; def != nil {
			return f.lower(at, def)
		}
		if i := slices.Index(f.control, v); i >= 0 {
			return fromTerm(number(f.locations.Get(at)[i]))
		}
		return f.variable(f.copies[slices.Index(f.data, v)])
	})
}

// next returns what the slot v is assigned.
func (f *machineComponent) next(at int32, v int) symbolicValue {
	return memo(f.values, [2]int{int(at), ^v}, func() symbolicValue { return f.lower(at, f.m.Slots[v].Next) })
}

func (f *machineComponent) lower(at int32, e *term.Expr) symbolicValue {
	read := func(e *term.Expr) symbolicValue {
		v := int(e.Int)
		if e.Primed && f.m.Slots[v].Def == nil && !f.keeps(at, v) {
			return f.variable(f.copies[slices.Index(f.data, v)].Next())
		}
		return f.value(at, v)
	}
	return lowering{f.task, read, true}.of(e)
}

// constraints returns where each conjunct of some constraints holds.
func (f *machineComponent) constraints(at int32, all []*term.Expr) (sets []*dd.Node) {
	for _, e := range all {
		if e.Op == term.And {
			sets = append(sets, f.constraints(at, e.Args)...)
		} else {
			sets = append(sets, f.lower(at, e).can(1))
		}
	}
	return sets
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
	equal, given := dd.False, f.lower(at, e)
	for _, r := range given.ranges {
		equal = f.Or(equal, f.And(r.when, f.between(expr.Variable(x), r.low, r.high)))
	}
	for _, c := range given.cases {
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

func (f *machineComponent) starts() (starts []start) {
	f.controlSuccessors(0, func(s *machine.Slot) *term.Expr { return s.Init }, func(at int32, values *dd.Node) {
		for i, v := range slices.Backward(f.data) {
			values = f.And(values, f.takes(at, v, f.copies[i], f.m.Slots[v].Init))
		}
		starts = append(starts, start{at, f.All(values, f.All(f.constraints(at, f.m.Init)...), f.liveAt(at))})
	})
	return starts
}

func (f *machineComponent) moves(at int32) []move {
	return memo(f.listed, at, func() (moves []move) {
		data := f.test(f.wellTyped())
		for i, v := range slices.Backward(f.data) {
			if !f.keeps(at, v) {
				data = f.join(data, newStep(f.takes(at, v, f.copies[i].Next(), f.m.Slots[v].Next), f.copies[i:i+1]))
			}
		}
		for _, constraint := range f.constraints(at, f.m.Trans) {
			data = f.only(data, constraint)
		}
		f.controlSuccessors(at, func(s *machine.Slot) *term.Expr { return s.Next }, func(to int32, when *dd.Node) {
			moves = append(moves, move{to, f.only(f.only(data, when), f.renamed(f.liveAt(to), data.writes, (*expr.Var).Next))})
		})
		return moves
	})
}

// keeps reports whether the next value of the slot v is plainly its present one.
func (f *machineComponent) keeps(at int32, v int) bool {
	if f.m.Slots[v].Next == nil {
		return false
	}
	next := f.next(at, v)
	return next.ranges == nil && slices.EqualFunc(next.cases, f.value(at, v).cases, func(a, b valueCase) bool {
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
