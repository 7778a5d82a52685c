package machine

import (
	"cmp"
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
	given := func(v int) bool { return run.Known[v] || m.Slots[v].Def != nil }
	dropped, later := slices.DeleteFunc(m.InitOrder(wanted), given), slices.DeleteFunc(m.NextOrder(wanted), given)
	var rounds intern.Lists[int64]
	period := len(run.Steps) - run.Loop
	for step := 0; run.Loop != system.NoLoop || step < len(run.Steps); step++ {
		state := m.encode(run.At(step))
		in, order := m.interpret(state), dropped
		if step > 0 {
			in, order = m.interpret(slices.Concat(states[step-1], state)), later
			state = in.state[len(state):]
		}
		for _, v := range order {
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
	spans, f := in.assigned(v, in.m.Slots[v].value(!first))
	if f != nil {
		return 0, false
	}
	if !first && anyHas(spans, in.state[v]) {
		return in.state[v], true
	}
	return slices.MinFunc(spans, func(a, b Domain) int { return cmp.Compare(a.Min, b.Min) }).Min, true
}

func anyHas(spans []Domain, n int64) bool {
	return slices.ContainsFunc(spans, func(span Domain) bool { return span.Has(n) })
}

// withDefinitions makes a Run of states, with the known definitions that have one value in each of them.
func (m *Machine) withDefinitions(states [][]int64, loop int, known []bool) *system.Run {
	c, codes := newCompiler(m), make([]setCode, len(m.Slots))
	for v, slot := range m.Slots {
		if slot.Def != nil && slot.Def.Primed {
			known[v] = false
		} else if slot.Def != nil && known[v] {
			codes[v] = c.assignment(v, &term.Expr{Op: term.Var, Int: int64(v), Many: slot.Def.Many})
		}
	}
	var values []int64
	for _, state := range states {
		copy(c.cells, state)
		c.changed()
		for v, code := range codes {
			if code == nil || !known[v] {
				continue
			}
			values = code(values)
			state[v], known[v] = values[0], !c.failed
			if c.failed {
				c.changed()
			}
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
	for v, needed := range m.Cone(nil) {
		if needed && !run.Known[v] && m.Slots[v].Def == nil {
			return fmt.Errorf("the run lacks %q, which a constraint reads", m.Slots[v].Name)
		}
	}
	for step := range run.Steps {
		if err := m.replayStep(run, step); err != nil {
			return err
		}
	}
	return nil
}

// replayStep checks a state of run, and the step from it if there is one.
func (m *Machine) replayStep(run *system.Run, step int) error {
	values, goesOn := run.Steps[step], run.Loop != system.NoLoop || step+1 < len(run.Steps)
	in := m.interpret(m.encode(values))
	if goesOn {
		in.state = append(in.state, m.encode(run.At(step+1))...)
	}
	for v, slot := range m.Slots {
		if !run.Known[v] {
			continue
		}
		if (slot.Def != nil || step == 0) && !in.allows(v, slot.value(false), values[v]) {
			return fmt.Errorf("%q can't have its value at step %d", slot.Name, step)
		}
		if slot.Def == nil && goesOn && !in.allows(v, slot.Next, run.At(step + 1)[v]) {
			return fmt.Errorf("%q can't have its value after step %d", slot.Name, step)
		}
	}
	if step == 0 && !in.meets(m.Init) || goesOn && !in.meets(m.Trans) {
		return fmt.Errorf("step %d breaks a constraint", step)
	}
	return nil
}

// allows reports whether e, an expression of the slot v or nil, can give it the value x.
func (in *interpreter) allows(v int, e *term.Expr, x expr.Value) bool {
	n, fits := term.Encode(in.m.Slots[v].Type, x)
	spans, _ := in.assigned(v, e)
	return fits && anyHas(spans, n)
}

func (in *interpreter) meets(constraints []*term.Expr) bool {
	return !slices.ContainsFunc(constraints, func(e *term.Expr) bool {
		values, f := in.values(e)
		return f != nil || values[0] == 0
	})
}
