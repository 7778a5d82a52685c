package explicit

import (
	"slices"

	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// only is a system cut down to one of its lassos.
type only struct {
	system.System
	lasso *system.Run
}

func (o only) Unfold([]int) (system.Graph, error) { return &lassoGraph{o.lasso, o.Vars()}, nil }

// lassoGraph has a state and a choice for each step. The code of a Coded value is a step that has it.
type lassoGraph struct {
	lasso *system.Run
	vars  []system.Var
}

func (*lassoGraph) Start(system.Meter) (system.Choice, error) { return 0, nil }

func (g *lassoGraph) After(s system.State) (system.Choice, error) {
	if int(s+1) == len(g.lasso.Steps) {
		return system.Choice(g.lasso.Loop), nil
	}
	return s + 1, nil
}

func (*lassoGraph) Members(c system.Choice) ([]system.State, error) { return []system.State{c}, nil }

func (g *lassoGraph) Read(s system.State, vars []int, values []int64) error {
	for i, v := range vars {
		values[i] = int64(s)
		if !g.vars[v].Coded {
			values[i], _ = term.Encode(g.vars[v].Type, g.lasso.Steps[s][v])
		}
	}
	return nil
}

func (g *lassoGraph) Decode(v int, code int64) expr.Value {
	if g.vars[v].Coded {
		return g.lasso.Steps[code][v]
	}
	return term.Decode(g.vars[v].Type, code)
}

func (g *lassoGraph) Run(path []system.State, loop int) (*system.Run, error) {
	run := &system.Run{Known: slices.Clone(g.lasso.Known), Loop: loop}
	for _, s := range path {
		run.Steps = append(run.Steps, g.lasso.Steps[s])
	}
	return run, nil
}
