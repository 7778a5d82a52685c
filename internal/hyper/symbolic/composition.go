package symbolic

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// component is one trace's system: locations, which are numbered as they are met, and variables that no other component has.
// Every configuration that it can reach has a move, unless it is partial.
type component interface {
	vars() []*expr.Var
	starts() []start
	moves(at int32) []move
	// value returns an observed variable of the system.
	value(at int32, v int) symbolicValue
}

type start struct {
	at     int32
	values *dd.Node
}

type move struct {
	to   int32
	step *step
}

// encoding is a component that stands for a system as it is.
type encoding interface {
	component
	// patterns returns patterns for the component's variables, and bind gives it copies of them, before any other use.
	patterns() []*expr.Var
	bind(vars []*expr.Var)
	// run returns configurations as a run of the system.
	run(at []int32, values []expr.Values, loop int) *system.Run
}

// composition is the synchronous product of a component for each trace, as in self-composition.
type composition struct {
	components []component
	outer      int   // so many of components are outer ones
	traces     []int // by component: its place in the problem
	of         []int // by trace: the component that the body reads for it
	vars       []*expr.Var
	assumed    *assumptions // or nil
}

// compose gives components to the outer and inner traces. The first traces of the problem are the given lassos.
func (t *task) compose(outer, inner []int, given []*system.Run) *composition {
	s := t.composePartial(outer, inner, given)
	t.removeDeadEnds(s)
	return s
}

// composePartial is compose with the dead ends left in.
func (t *task) composePartial(outer, inner []int, given []*system.Run) *composition {
	traces := t.owner.problem.Traces
	s := &composition{outer: len(given) + len(outer), of: make([]int, len(traces))}
	for i, run := range given {
		s.add(i, givenLasso(t, run, traces[i].System.Vars()))
	}
	t.need("a system", func() {
		var encodings []encoding
		for _, i := range slices.Concat(outer, inner) {
			encodings = append(encodings, t.encode(traces[i].System, traces[i].Observed))
			s.add(i, encodings[len(encodings)-1])
		}
		s.declare(encodings)
	})
	return s
}

func (t *task) encode(s system.System, observed []int) encoding {
	switch s := s.(type) {
	case *machine.Machine:
		return t.newMachine(s, observed, t.mostControl)
	case *process.Process:
		return t.newProcess(s, observed)
	}
	t.Fail(system.Undecidedf("%s has no symbolic form", s.Name()))
	return nil
}

func (s *composition) add(trace int, f component) {
	s.of[trace], s.components, s.traces = len(s.components), append(s.components, f), append(s.traces, trace)
}

// declare makes the variables of sources. Diagrams test them in that order, so narrow ones come first,
// and namesakes lie side by side: else an equality of two traces costs 2^n nodes for n Booleans.
func (s *composition) declare(encodings []encoding) {
	type request struct {
		pattern *expr.Var
		place   **expr.Var
	}
	var requests []request
	rank, copies := map[string]int{}, make([][]*expr.Var, len(encodings))
	for i, enc := range encodings {
		copies[i] = make([]*expr.Var, len(enc.patterns()))
		for j, v := range enc.patterns() {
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
	for i, enc := range encodings {
		enc.bind(copies[i])
	}
}

func (s *composition) newVar(pattern *expr.Var) *expr.Var {
	v := expr.NewVar(pattern.Name, pattern.Type, len(s.vars))
	v.Min, v.Max, s.vars = pattern.Min, pattern.Max, append(slices.Clip(s.vars), v)
	return v
}

// withOuter returns s with each outer component changed.
func (s *composition) withOuter(change func(s *composition, i int) component) *composition {
	changed := *s
	changed.components = slices.Clone(s.components)
	for i := range s.outer {
		changed.components[i] = change(&changed, i)
	}
	return &changed
}

// allOuter returns s with all components as outer ones.
func (s *composition) allOuter() *composition {
	all := *s
	all.outer = len(s.components)
	return &all
}

// outerOnly returns s without its inner components.
func (s *composition) outerOnly() *composition {
	only := *s
	only.components = s.components[:s.outer]
	return &only
}

func (s *composition) outerVars() []*expr.Var { return varsOf(s.components[:s.outer]) }

func (s *composition) innerVars() []*expr.Var { return varsOf(s.components[s.outer:]) }

// innerTraces has a bit for each, as in a buchi.Node.
func (s *composition) innerTraces() (traces uint64) {
	for trace, i := range s.of {
		if i >= s.outer {
			traces |= 1 << trace
		}
	}
	return traces
}

// where returns the values with which a condition holds at the given locations of s.
func (t *task) where(s *composition, at []int32, condition *term.Expr) *dd.Node {
	return t.valueAt(s, at, condition).can(1)
}

func (t *task) valueAt(s *composition, at []int32, e *term.Expr) symbolicValue {
	atoms := lowering{task: t, read: func(v *term.Expr) symbolicValue {
		i := s.of[v.Trace]
		return s.components[i].value(at[i], int(v.Int))
	}}
	return atoms.of(e)
}

// across returns the steps of a move over which a number before it and a number after it are so related.
func (t *task) across(s *composition, from []int32, m jointMove, before *term.Expr, rel expr.Rel, after *term.Expr) *dd.Node {
	steps := dd.False
	for _, now := range t.valueAt(s, from, before).cases {
		for _, next := range t.valueAt(s, m.to, after).cases {
			value := next.value.Substitute(func(v *expr.Var) (expr.Term, bool) {
				return expr.Variable(v.Next()), slices.Contains(m.step.writes, v)
			})
			steps = t.Or(steps, t.All(now.when, t.renamed(next.when, m.step.writes, (*expr.Var).Next), t.Compare(now.value, rel, value)))
		}
	}
	return steps
}

func varsOf(components []component) (vars []*expr.Var) {
	for _, f := range components {
		vars = append(vars, f.vars()...)
	}
	return vars
}

// counterpart returns the variable of f that has v's name and type, or nil.
func counterpart(f component, v *expr.Var) *expr.Var {
	for _, w := range f.vars() {
		if w.Name == v.Name && w.Type == v.Type {
			return w
		}
	}
	return nil
}

// renamed replaces each of vars in f.
func (t *task) renamed(f *dd.Node, vars []*expr.Var, to func(*expr.Var) *expr.Var) *dd.Node {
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
