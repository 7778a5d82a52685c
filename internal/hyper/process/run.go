package process

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// maxRounds is how often Extend goes round a lasso so that it closes for the dropped variables too.
const maxRounds = 32

func (p *Process) markingIn(step expr.Values) model.Marking {
	return model.Marking(step[p.marking()].Str)
}

// known lists the model's variables that run has.
func (p *Process) known(run *system.Run) (vars []int) {
	for v := range p.Model.Vars {
		if run.Known[v] {
			vars = append(vars, v)
		}
	}
	return vars
}

// restsFrom returns the first step after which run keeps its configuration and shows no activity, or its length.
func (p *Process) restsFrom(run *system.Run) int {
	last := len(run.Steps) - 1
	stays := func(step int) bool {
		return p.mayShow(run, step, "") && slices.EqualFunc(run.At(step - 1)[:p.action], run.At(step)[:p.action], expr.Value.Equal)
	}
	from := last
	for from > 0 && stays(from) {
		from--
	}
	if run.Loop != system.NoLoop && (run.Loop < from || !stays(last+1)) {
		return len(run.Steps)
	}
	return from
}

// Extend implements system.System. The run must know the variables of a Slice.
// A dropped variable keeps its value if it may. One that doesn't come back to an earlier value is left out.
func (p *Process) Extend(ctx context.Context, run *system.Run) (extended *system.Run, err error) {
	err = solving(ctx, func(e *symbolic.Engine) {
		wanted := make([]int, len(p.Model.Vars))
		for v := range wanted {
			wanted[v] = v
		}
		for extended == nil {
			s := p.Slice(e, wanted)
			if len(s.Kept) > len(wanted) { // what is left out is needed by what isn't
				s = p.Slice(e, p.known(run))
			}
			var drifting []int
			extended, drifting = s.follow(run)
			wanted = slices.DeleteFunc(wanted, func(v int) bool { return slices.Contains(drifting, v) })
		}
	})
	return extended, err
}

// follow takes the slice along run until the lasso closes for it too. Or it says which variables stand in the way.
func (s *Slice) follow(run *system.Run) (extended *system.Run, drifting []int) {
	markings, values := []model.Marking{s.Model.Start}, []expr.Values{s.Model.Initial}
	actions := []string{""}
	rest, period := s.restsFrom(run), len(run.Steps)-run.Loop
	for step := 1; run.Loop != system.NoLoop || step < len(run.Steps); step++ {
		k, before, next := markings[step-1], values[step-1], run.At(step)
		after, action := before, ""
		if resting := rest < len(run.Steps) && step > rest; !resting || !s.mayEnd(k, before) {
			after, action = s.fire(k, before, run, step)
		}
		if run.Loop != system.NoLoop && step > run.Loop && (step-run.Loop)%period == 0 {
			for loop := run.Loop; loop < step; loop += period {
				if actions[loop] == action && slices.EqualFunc(values[loop], after, expr.Value.Equal) {
					return s.wholeRun(markings, values, actions, loop), nil
				}
			}
			for v, x := range after {
				if step-run.Loop >= maxRounds*period && !x.Equal(values[step-period][v]) {
					drifting = append(drifting, v)
				}
			}
			if drifting != nil {
				return nil, drifting
			}
		}
		markings, values = append(markings, s.markingIn(next)), append(values, after)
		actions = append(actions, action)
	}
	return s.wholeRun(markings, values, actions, system.NoLoop), nil
}

func (s *Slice) mayEnd(k model.Marking, values expr.Values) bool {
	return s.Model.IsFinal(k) || s.deadlocked(k, values)
}

// fire returns the values after a transition that leads to all that run knows of a step, and that transition's name.
func (s *Slice) fire(k model.Marking, before expr.Values, run *system.Run, step int) (expr.Values, string) {
	e, next, known := s.e, run.At(step), run.Known
	for _, t := range s.Model.Enabled(k) {
		writes := s.Step(t).Writes
		if t.Fire(k) != s.markingIn(next) || !s.mayShow(run, step, t.Name) || slices.ContainsFunc(s.Kept, func(v *expr.Var) bool {
			return known[v.Index] && !slices.Contains(writes, v) && !before[v.Index].Equal(next[v.Index])
		}) {
			continue
		}
		allowed := e.Fix(s.from(t, before), func(v *expr.Var) (expr.Value, bool) { return next[v.Index], known[v.Index] })
		if e.Empty(allowed) {
			continue
		}
		after := slices.Clone(before)
		for _, v := range writes {
			with := func(x expr.Value) *dd.Node {
				return e.Fix(allowed, func(w *expr.Var) (expr.Value, bool) { return x, w == v.Next() })
			}
			if known[v.Index] {
				after[v.Index] = next[v.Index]
			} else if e.Empty(with(before[v.Index])) {
				after[v.Index] = e.Sample(allowed, v.Next())[v.Next()]
			}
			allowed = with(after[v.Index])
		}
		return after, t.Name
	}
	e.Fail(fmt.Errorf("internal fault: no transition of %s takes a step of the witness", s.Name()))
	return nil, ""
}

// wholeRun is RunShowing with every variable that follows from the configurations and the actions.
func (s *Slice) wholeRun(markings []model.Marking, values []expr.Values, actions []string, loop int) *system.Run {
	run := s.RunShowing(markings, values, actions, loop)
	for v := s.Final(); v < len(s.vars); v++ {
		run.Known[v] = true
	}
	for i, step := range run.Steps {
		k := markings[i]
		for v := s.Final(); v < s.action; v++ {
			step[v].Bool = s.Marked(v, k)
		}
		for v := s.action; v < len(s.vars); v++ {
			step[v] = s.ActivityValue(v, actions[i])
		}
		step[s.label()].Str, step[s.Deadlock()].Bool = s.Model.StateName(k), s.deadlocked(k, step)
	}
	return run
}

// Replay implements system.System. If the run has every variable, its steps are put to the guards as they were written.
func (p *Process) Replay(run *system.Run) error {
	return solving(context.Background(), func(e *symbolic.Engine) {
		known := p.known(run)
		s, first := p.Slice(e, known), run.Steps[0]
		if len(s.Kept) > len(known) {
			e.Fail(errors.New("the run lacks a variable that its steps depend on"))
		}
		if p.markingIn(first) != p.Model.Start || slices.ContainsFunc(known, func(v int) bool { return !first[v].Equal(p.Model.Initial[v]) }) {
			e.Fail(errors.New("the run doesn't start in the initial configuration"))
		}
		if !p.mayShow(run, 0, "") {
			e.Fail(errors.New("the run starts with an activity"))
		}
		rest := p.restsFrom(run)
		for i, step := range run.Steps {
			k := p.markingIn(step)
			if run.Loop == system.NoLoop && i == len(run.Steps)-1 || i >= rest && s.mayEnd(k, step) {
				return
			}
			next := run.At(i + 1)
			if !slices.ContainsFunc(p.Model.Enabled(k), func(t *model.Transition) bool {
				return t.Fire(k) == p.markingIn(next) && p.mayShow(run, i+1, t.Name) && s.allows(t, step[:p.Final()], next[:p.Final()])
			}) {
				e.Fail(fmt.Errorf("no transition leads on from step %d", i))
			}
		}
	})
}

func (s *Slice) allows(t *model.Transition, before, after expr.Values) bool {
	if len(s.Kept) == len(before) {
		return t.Allows(before, after)
	}
	step := s.Step(t)
	return s.e.Holds(step.Guard, expr.Step(before, after)) && !slices.ContainsFunc(s.Kept, func(v *expr.Var) bool {
		return !slices.Contains(step.Writes, v) && !before[v.Index].Equal(after[v.Index])
	})
}
