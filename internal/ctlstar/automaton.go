package ctlstar

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
)

// automaton is the tableau of a path formula, with sets of configurations as its tests. Its first state owes the
// whole formula. It is no axis of the diagrams, where every transition would touch it and leave saturation nothing
// to gain. Instead each state has a set, which is saturated under the steps that stay in the state.
type automaton struct {
	*tableau
	v      *diagramEvaluation
	values []symbolic.Bounds // of the state tests
	states []*state
	index  map[*obligations]int
}

type state struct {
	owed   *obligations
	target symbolic.Bounds // where a run can end with nothing owed
	loop   edge            // back to this state, with the most transitions; it may have none
	edges  []edge          // the others
}

// edge leads to a state by any of some transitions, from the configurations that pass a test.
type edge struct {
	to          int
	test        symbolic.Bounds
	transitions []*model.Transition
}

func (v *diagramEvaluation) automaton(ps *paths, whole *path) *automaton {
	a := &automaton{tableau: newTableau(v.Engine, ps), v: v, index: map[*obligations]int{}}
	for _, test := range ps.tests {
		v.set(test.formula) // before any set is held that a collection would not know of
	}
	for _, test := range ps.tests {
		value := v.set(test.formula)
		if test.negated {
			value = v.Complement(value)
		}
		a.values = append(a.values, value)
	}
	a.stateOf(a.owe(whole))
	for i := 0; i < len(a.states); i++ {
		a.expand(i)
	}
	return a
}

func (a *automaton) stateOf(owed *obligations) int {
	i, known := a.index[owed]
	if !known {
		i = len(a.states)
		a.index[owed], a.states = i, append(a.states, &state{owed: owed, loop: edge{test: symbolic.Nothing}})
	}
	return i
}

// expand gives the i-th state its target and its edges.
func (a *automaton) expand(i int) {
	v, s := a.v, a.states[i]
	unfold := func(next outlook) []option { return a.options(s.owed, a.values, next) }
	s.target = a.target(unfold, v.finalRuns, v.runEnds)
	if s.target.Lower == dd.True {
		return
	}
	options := map[outlook][]option{}
	for _, t := range v.Model.Transitions {
		next := a.outlookOf(t)
		if _, known := options[next]; !known {
			options[next] = slices.DeleteFunc(unfold(next), func(o option) bool { return v.Subset(o.test.Upper, s.target.Lower) })
		}
		for _, o := range options[next] {
			to := a.stateOf(o.rest)
			j := slices.IndexFunc(s.edges, func(e edge) bool { return e.to == to && e.test == o.test })
			if j < 0 {
				j, s.edges = len(s.edges), append(s.edges, edge{to: to, test: o.test})
			}
			s.edges[j].transitions = append(s.edges[j].transitions, t)
		}
	}
	chosen := -1
	for j, e := range s.edges {
		if e.to == i && len(e.transitions) > len(s.loop.transitions) {
			chosen, s.loop = j, e
		}
	}
	if chosen >= 0 {
		s.edges = slices.Delete(s.edges, chosen, chosen+1)
	}
}

// exact reports whether both bounds come from the same fixpoint.
func (a *automaton) exact() bool {
	inexact := func(e edge) bool { return !e.test.Exact() }
	return a.v.Closed() && !slices.ContainsFunc(a.states, func(s *state) bool {
		return !s.target.Exact() || inexact(s.loop) || slices.ContainsFunc(s.edges, inexact)
	})
}

// layers is the least fixpoint over an automaton for one of the bounds, and how it came about.
type layers struct {
	*automaton
	upper bool
	sets  []*dd.Node // by state
	added [][]layer  // by state, oldest first
	loops []*saturation.Group
	cut   bool // it met the limit on rounds
}

// layer is what was once added to a state's set: a seed, with all that the state's loop leads into it.
// The seed is the target, or else what an edge leads from into onward.
type layer struct {
	seed, closed *dd.Node
	via          *edge
	onward       *dd.Node
}

// solve takes one strongly connected component of states at a time. Beyond the open part of a space, anything may be.
func (a *automaton) solve(upper bool) *layers {
	v, count := a.v, len(a.states)
	l := &layers{automaton: a, upper: upper, sets: slices.Repeat([]*dd.Node{dd.False}, count), added: make([][]layer, count)}
	groups := map[*edge]*saturation.Group{}
	all := v.Backward(v.Model.Transitions).With(saturation.Limits{Rounds: v.Rounds})
	group := func(e *edge) *saturation.Group {
		switch {
		case len(e.transitions) == len(v.Model.Transitions):
			return all
		case groups[e] == nil:
			groups[e] = v.Backward(e.transitions).With(saturation.Limits{Rounds: v.Rounds})
		}
		return groups[e]
	}
	for _, s := range a.states {
		l.loops = append(l.loops, group(&s.loop))
	}
	for _, component := range symbolic.Components(count, a.successor) {
		for _, i := range component {
			target := l.bound(a.states[i].target)
			if upper {
				target = v.Or(target, v.Open)
			}
			l.add(i, layer{seed: target})
		}
		for round := 0; l.round(component, group); round++ {
			if v.Rounds > 0 && round > v.Rounds {
				l.cut = true
				break
			}
		}
	}
	return l
}

func (a *automaton) successor(state, i int) int {
	if edges := a.states[state].edges; i < len(edges) {
		return edges[i].to
	}
	return -1
}

// round follows each edge of a component backwards once, and reports whether another round may add more.
func (l *layers) round(component []int, group func(*edge) *saturation.Group) (again bool) {
	grew, cyclic := false, false
	for _, i := range component {
		for j := range l.states[i].edges {
			e := &l.states[i].edges[j]
			onward := l.sets[e.to]
			seed := l.v.And(group(e).Step(onward), l.bound(e.test))
			grew = l.add(i, layer{seed: seed, via: e, onward: onward}) || grew
			cyclic = cyclic || slices.Contains(component, e.to)
		}
	}
	return grew && cyclic
}

// bound returns the side of b that l is about, within the space.
func (l *layers) bound(b symbolic.Bounds) *dd.Node {
	if l.upper {
		return l.v.And(b.Upper, l.v.Within)
	}
	return l.v.And(b.Lower, l.v.Within)
}

// add closes a layer's seed and adds it to a state, and reports whether that is news.
func (l *layers) add(i int, next layer) bool {
	if l.v.Implies(next.seed, l.sets[i]) {
		return false
	}
	next.closed = l.loops[i].Close(next.seed, l.bound(l.states[i].loop.test))
	l.cut = l.cut || l.loops[i].Cut()
	l.sets[i], l.added[i] = l.v.Or(l.sets[i], next.closed), append(l.added[i], next)
	return true
}

// witness returns a run from the initial configuration, which must be in the first state's set, to a target.
// Each edge that it takes leads into older layers, so it ends.
func (l *layers) witness() runs.Run {
	w := l.v.WalkFromStart()
	for i := 0; ; {
		at := l.added[i][slices.IndexFunc(l.added[i], func(at layer) bool { return w.In(at.closed) })]
		w.Enter(l.loops[i], at.seed, l.bound(l.states[i].loop.test))
		if at.via == nil {
			return w.Run()
		}
		ts := at.via.transitions
		w.Take(ts[slices.IndexFunc(ts, func(t *model.Transition) bool { return w.CanTake(t, at.onward) })], at.onward)
		i = at.via.to
	}
}
