package hyper

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// witness extends an answer's runs to the dropped variables, replays them, and puts them in the result.
func (c *checking) witness(ctx context.Context, answer *problem.Answer) error {
	if answer.Witness == nil {
		c.note("the verdict stands, but no witness was found")
		return nil
	}
	c.explicit.Progress = c.phase("replaying the witness")
	systems, runs := make([]system.System, len(answer.Witness)), make([]*system.Run, len(answer.Witness))
	for i, run := range answer.Witness {
		given, run, err := c.original(ctx, c.problem.Traces[i].System, run)
		if err != nil {
			return err
		}
		systems[i] = given
		runs[i], err = given.Extend(ctx, run)
		if err != nil {
			return err
		}
	}
	if runs[0].Loop == system.NoLoop {
		c.note("the verdict stands, but no lasso was found: the witness is a prefix")
	} else {
		runs = system.Align(runs)
	}
	if runs == nil {
		return system.Undecidedf("the traces' common loop is too long")
	}
	if err := c.replay(ctx, systems, runs, answer); err != nil {
		return err
	}
	c.logf("the witness replays")
	c.result.Witness = &Witness{}
	if runs[0].Loop != system.NoLoop {
		c.result.Witness.Loop = &runs[0].Loop
	}
	for i, run := range runs {
		c.result.Witness.Traces = append(c.result.Witness.Traces, c.describe(c.problem.Traces[i], run))
	}
	return nil
}

// replay fails unless each run is one of its system, and lassos give the rest of the formula the verdict.
func (c *checking) replay(ctx context.Context, systems []system.System, runs []*system.Run, answer *problem.Answer) error {
	for i, run := range runs {
		trace := c.problem.Traces[i]
		if err := systems[i].Replay(run); reason(err) != "" {
			return err
		} else if err != nil {
			return fmt.Errorf("internal fault: the witness for %s is no run of its system: %w", trace.Name, err)
		}
	}
	replayed := answer.Holds
	if runs[0].Loop != system.NoLoop && len(runs) == len(c.problem.Traces) {
		replayed = c.problem.HoldsOn(runs)
	} else if runs[0].Loop != system.NoLoop && !answer.Checked {
		var err error
		replayed, err = c.given(ctx, runs)
		if err != nil {
			return err
		}
	}
	if replayed != answer.Holds {
		return errors.New("internal fault: the witness does not give the verdict")
	}
	return nil
}

// describe lists a run's variables, with a note on any that it lacks.
func (c *checking) describe(t problem.Trace, run *system.Run) Trace {
	trace := Trace{Name: t.Name, System: t.System.Name(), Proposition: t.Proposition, Reads: []string{}, Steps: make([]Step, len(run.Steps))}
	var lacking []string
	for i, v := range t.System.Vars() {
		_, read := slices.BinarySearch(t.Observed, i)
		if v.Action {
			for n, values := range run.Steps {
				trace.Steps[n].Action = values[i].Str
			}
		}
		if read && !v.Hidden {
			trace.Reads = append(trace.Reads, v.Name)
		}
		if v.Hidden && !v.Label || v.Derived && !read {
			continue
		} else if !run.Known[i] {
			lacking = append(lacking, v.Name)
			continue
		}
		for n, values := range run.Steps {
			if step, text := &trace.Steps[n], spell(t.System, v, values[i]); v.Label {
				step.State = text
			} else {
				step.Values = append(step.Values, result.Value{Name: v.Name, Text: text, Boolean: v.Type == expr.BoolType})
			}
		}
	}
	if lacking != nil {
		c.note("the witness for %s leaves out %.200s: the formula doesn't depend on that, "+
			"and along this trace it has a range or case error, or takes too long to repeat", t.Name, strings.Join(lacking, ", "))
	}
	return trace
}

// spell writes a value of a system's variable, and a symbol by its name.
func spell(s system.System, v system.Var, x expr.Value) string {
	if m, ok := s.(*machine.Machine); ok && v.Symbol {
		n, _ := x.Num.Int64()
		if name, ok := m.Symbol(n); ok {
			return name
		}
	}
	return x.Format(v.Type)
}
