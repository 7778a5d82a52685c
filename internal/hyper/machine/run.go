package machine

import (
	"context"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// maxUnrolled is how many steps Extend may add to a lasso so that it closes for the dropped variables too.
const maxUnrolled = 1000

func (m *Machine) decode(state []int64, known []bool) expr.Values {
	values := make(expr.Values, len(state))
	for v, n := range state {
		if known[v] {
			values[v] = term.Decode(m.Slots[v].Type, n)
		}
	}
	return values
}

// encode takes a number that doesn't fit as 0; Replay refuses it.
func (m *Machine) encode(values expr.Values) []int64 {
	state := make([]int64, len(values))
	for v, x := range values {
		state[v], _ = term.Encode(m.Slots[v].Type, x)
	}
	return state
}

// Extend implements system.System. The run must know a whole Cone's variables, and need know no definition.
// Of the values that a dropped variable can take, it keeps its last if it may, and else takes the least.
func (m *Machine) Extend(ctx context.Context, run *system.Run) (*system.Run, error) {
	wanted := slices.Repeat([]bool{true}, len(m.Slots))
	readers := make([][]int, len(m.Slots))
	for v := range m.Slots {
		m.Slots[v].eachRead(func(u int) { readers[u] = append(readers[u], v) })
	}
	var giveUp func(v int)
	giveUp = func(v int) {
		if wanted[v] {
			wanted[v] = false
			for _, reader := range readers[v] {
				giveUp(reader)
			}
		}
	}
	for ctx.Err() == nil {
		states, loop, stuck := m.follow(run, wanted)
		if stuck == nil {
			return m.withDefinitions(states, loop, wanted), nil
		}
		for _, v := range stuck {
			giveUp(v)
		}
	}
	return nil, ctx.Err()
}

// follow runs the wanted variables along run, until the lasso closes for them too. Or it says which stand in the way.
func (m *Machine) follow(run *system.Run, wanted []bool) (states [][]int64, loop int, stuck []int) {
	dropped := slices.DeleteFunc(m.InitOrder(wanted), func(v int) bool { return run.Known[v] || m.Slots[v].Def != nil })
	var rounds intern.Lists[int64]
	period := len(run.Steps) - run.Loop
	for step := 0; run.Loop != system.NoLoop || step < len(run.Steps); step++ {
		state := m.encode(run.At(step))
		before := state
		if step > 0 {
			before = states[step-1]
		}
		in := m.interpret(before)
		for _, v := range dropped {
			var ok bool
			state[v], ok = in.choose(v, step == 0)
			if !ok {
				return nil, 0, []int{v}
			}
		}
		if run.Loop != system.NoLoop && step >= run.Loop && (step-run.Loop)%period == 0 {
			if round, fresh := rounds.Add(state); !fresh {
				return states, run.Loop + int(round)*period, nil
			} else if round > 2 && step > len(run.Steps)+maxUnrolled {
				return nil, 0, mostVaried(dropped, &rounds)
			}
		}
		states = append(states, state)
	}
	return states, system.NoLoop, nil
}

// mostVaried returns those of vars that have the most values in states.
func mostVaried(vars []int, states *intern.Lists[int64]) []int {
	counts, most := map[int]int{}, 0
	for _, v := range vars {
		values := make([]int64, states.Len())
		for i := range values {
			values[i] = states.Get(int32(i))[v]
		}
		counts[v] = len(sorted(values))
		most = max(most, counts[v])
	}
	return slices.DeleteFunc(vars, func(v int) bool { return counts[v] < most })
}

// choose picks the first or the next value of v.
func (in *interpreter) choose(v int, first bool) (n int64, ok bool) {
	slot := &in.m.Slots[v]
	domain, e := slot.Domain, slot.Next
	if first {
		e = slot.Init
	}
	if e != nil {
		var f *fault
		domain.Values, f = in.assigned(v, e)
		if f != nil {
			return 0, false
		}
	}
	if !first && domain.Has(in.state[v]) {
		return in.state[v], true
	}
	return domain.At(0), true
}

// withDefinitions makes a Run of states, with the known definitions that have one value in each of them.
func (m *Machine) withDefinitions(states [][]int64, loop int, known []bool) *system.Run {
	c := newCompiler(m)
	for v, slot := range m.Slots {
		if slot.Def == nil || !known[v] {
			continue
		}
		code := c.assignment(v, slot.Def)
		for _, state := range states {
			copy(c.cells, state)
			c.changed()
			state[v] = code(nil)[0]
			known[v] = known[v] && !c.failed
		}
	}
	run := &system.Run{Known: known, Loop: loop}
	for _, state := range states {
		run.Steps = append(run.Steps, m.decode(state, known))
	}
	return run
}

// Replay implements system.System.
func (m *Machine) Replay(run *system.Run) error {
	for v := range m.Slots {
		whole := true
		m.Slots[v].eachRead(func(u int) { whole = whole && (run.Known[u] || m.Slots[u].Def != nil) })
		if run.Known[v] && !whole {
			return fmt.Errorf("the run has %q, but not all that it depends on", m.Slots[v].Name)
		}
	}
	for step, values := range run.Steps {
		in := m.interpret(m.encode(values))
		for v, slot := range m.Slots {
			if !run.Known[v] {
				continue
			}
			possible := slot.Def == nil || in.allows(v, slot.Def, values[v])
			if slot.Def == nil && step == 0 {
				possible = in.allows(v, slot.Init, values[v])
			}
			if !possible {
				return fmt.Errorf("%q can't have its value at step %d", slot.Name, step)
			}
			goesOn := run.Loop != system.NoLoop || step+1 < len(run.Steps)
			if slot.Def == nil && goesOn && !in.allows(v, slot.Next, run.At(step + 1)[v]) {
				return fmt.Errorf("%q can't have its value after step %d", slot.Name, step)
			}
		}
	}
	return nil
}

// allows reports whether e, an expression of the slot v or nil, can give it the value x.
func (in *interpreter) allows(v int, e *term.Expr, x expr.Value) bool {
	n, fits := term.Encode(in.m.Slots[v].Type, x)
	if e == nil {
		return fits && in.m.Slots[v].Domain.Has(n)
	}
	values, _ := in.assigned(v, e)
	return fits && slices.Contains(values, n)
}
