package symbolic

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// flow is one trace's system: locations, which are numbered as they are met, and variables that no other flow has.
// Every configuration that it can reach has a move.
type flow interface {
	vars() []*expr.Var
	starts() []start
	moves(at int32) []move
	// value returns an observed variable of the system.
	value(at int32, v int) outcome
}

type start struct {
	at     int32
	values *dd.Node
}

type move struct {
	to   int32
	step *step
}

// source is a flow that stands for a system as it is.
type source interface {
	flow
	// wanted returns patterns for the flow's variables, and bind gives it copies of them, before any other use.
	wanted() []*expr.Var
	bind(vars []*expr.Var)
	// run returns configurations as a run of the system.
	run(at []int32, values []expr.Values, loop int) *system.Run
}

// scene is the flows of some traces. They move in step.
type scene struct {
	flows  []flow
	outer  int   // so many of flows are outer ones
	traces []int // by flow: its place in the problem
	of     []int // by trace: the flow that the body reads for it
	vars   []*expr.Var
}

// newScene gives flows to the outer and inner traces. The first traces of the problem are the given lassos.
func (t *turn) newScene(outer, inner []int, given []*system.Run) *scene {
	traces := t.owner.problem.Traces
	s := &scene{outer: len(given) + len(outer), of: make([]int, len(traces))}
	for i, run := range given {
		s.add(i, givenLasso(t, run, traces[i].System.Vars()))
	}
	t.need("a system", func() {
		var sources []source
		for _, i := range slices.Concat(outer, inner) {
			sources = append(sources, t.newSource(traces[i].System, traces[i].Observed))
			s.add(i, sources[len(sources)-1])
		}
		s.declare(sources)
	})
	return s
}

func (t *turn) newSource(s system.System, observed []int) source {
	switch s := s.(type) {
	case *machine.Machine:
		return t.newMachine(s, observed, t.owner.MostControl)
	case *process.Process:
		return t.newProcess(s, observed)
	}
	t.Fail(system.Undecidedf("%s has no symbolic form", s.Name()))
	return nil
}

func (s *scene) add(trace int, f flow) {
	s.of[trace], s.flows, s.traces = len(s.flows), append(s.flows, f), append(s.traces, trace)
}

// declare makes the variables of sources. Diagrams test them in that order, so narrow ones come first,
// and namesakes lie side by side: else an equality of two traces costs 2^n nodes for n Booleans.
func (s *scene) declare(sources []source) {
	type request struct {
		pattern *expr.Var
		place   **expr.Var
	}
	var requests []request
	rank, copies := map[string]int{}, make([][]*expr.Var, len(sources))
	for i, src := range sources {
		copies[i] = make([]*expr.Var, len(src.wanted()))
		for j, v := range src.wanted() {
			requests = append(requests, request{v, &copies[i][j]})
			if rank[v.Name] == 0 {
				rank[v.Name] = len(rank) + 1
			}
		}
	}
	wide := func(v *expr.Var) int {
		if v.Type == expr.BoolType || width(expr.Variable(v)) <= maxFactor {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(requests, func(a, b request) int {
		return cmp.Or(wide(a.pattern)-wide(b.pattern), rank[a.pattern.Name]-rank[b.pattern.Name])
	})
	for _, r := range requests {
		*r.place = s.newVar(r.pattern)
	}
	for i, src := range sources {
		src.bind(copies[i])
	}
}

func (s *scene) newVar(pattern *expr.Var) *expr.Var {
	v := expr.NewVar(pattern.Name, pattern.Type, len(s.vars))
	v.Min, v.Max, s.vars = pattern.Min, pattern.Max, append(slices.Clip(s.vars), v)
	return v
}

// withOuter returns s with each outer flow changed.
func (s *scene) withOuter(change func(s *scene, i int) flow) *scene {
	changed := *s
	changed.flows = slices.Clone(s.flows)
	for i := range s.outer {
		changed.flows[i] = change(&changed, i)
	}
	return &changed
}

// together returns s with all flows as outer ones.
func (s *scene) together() *scene {
	all := *s
	all.outer = len(s.flows)
	return &all
}

// outerOnly returns s without its inner flows.
func (s *scene) outerOnly() *scene {
	only := *s
	only.flows = s.flows[:s.outer]
	return &only
}

func varsOf(flows []flow) (vars []*expr.Var) {
	for _, f := range flows {
		vars = append(vars, f.vars()...)
	}
	return vars
}

// twin returns the variable of f that has v's name and type, or nil.
func twin(f flow, v *expr.Var) *expr.Var {
	for _, w := range f.vars() {
		if w.Name == v.Name && w.Type == v.Type {
			return w
		}
	}
	return nil
}

// renamed replaces each of vars in f.
func (t *turn) renamed(f *dd.Node, vars []*expr.Var, to func(*expr.Var) *expr.Var) *dd.Node {
	by := make(map[*expr.Var]expr.Term, len(vars))
	for _, v := range vars {
		by[v] = expr.Variable(to(v))
	}
	return t.Substitute(f, by)
}

func nexts(vars []*expr.Var) []*expr.Var {
	primed := make([]*expr.Var, len(vars))
	for i, v := range vars {
		primed[i] = v.Next()
	}
	return primed
}

// memo returns the value for a key, and keeps it once compute has finished.
func memo[K comparable, V any](known map[K]V, key K, compute func() V) V {
	value, ok := known[key]
	if !ok {
		value = compute()
		known[key] = value
	}
	return value
}
