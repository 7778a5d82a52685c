package configs

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/markings"
	"github.com/ada/ada/internal/model"
)

// Limits on the search through invisible transitions. Past one, the closure is Partial.
const (
	maxEntries = 200_000
	maxRounds  = 2_000 // in each of which every guarded one has a turn
	// maxPartial is how many entries, and markings in each, a partial set keeps to show that its case still fits.
	maxPartial = 64
)

// After so many rounds the search suspects a loop that counts. It then gives the accelerated fixpoint so many steps,
// on so many markings.
const (
	roundsBeforeAcceleration = 32
	accelerationSteps        = 1_000_000
	maxAccelerated           = 2_000
)

// Closure returns the configurations to which invisible transitions lead from a set, its own included.
func (s *Space) Closure(from *Set) *Set {
	closed := s.closed[from]
	if closed == nil && from != nil {
		closed = s.closure(from)
		s.closed[from] = closed
		s.remembered += 32
	}
	return closed
}

func (s *Space) closure(from *Set) *Set {
	c := s.startChain(from)
	accelerated := from.Partial
	for rounds := 0; !c.done(); rounds++ {
		added := len(c.changes) - len(from.entries)
		if !accelerated && (rounds > roundsBeforeAcceleration || added > maxRounds) {
			accelerated = true
			var closed *Set
			if s.unknowns.Bounded(accelerationSteps, func() { closed = s.accelerate(from) }) && closed != nil {
				return closed
			}
		}
		if rounds > maxRounds || added > maxEntries || c.draft.Partial && added > maxRounds {
			c.draft.Partial = true
			break
		}
		c.round(func(link) bool { return len(c.changes) <= len(from.entries)+maxEntries })
	}
	return c.Set()
}

// Trim returns a small part of a partial set, so that the work for each further event doesn't grow.
func (s *Space) Trim(set *Set) *Set {
	if set == nil || !set.Partial {
		return set
	}
	draft := Set{entries: set.entries[:min(len(set.entries), maxPartial)], Partial: true}
	return s.restrict(s.intern(draft), func(at *markings.Set) (few *markings.Set) {
		count := 0
		for k := range s.store.All(at) {
			few = s.store.Union(few, s.store.Of(k))
			count++
			if count == maxPartial {
				break
			}
		}
		return few
	})
}

// accelerate is closure as a fixpoint over all values at once, which takes a loop in one step.
// It returns nil if that doesn't end.
func (s *Space) accelerate(from *Set) *Set {
	u := s.unknowns
	graph, listed := s.invisibleGraph(from)
	if graph == nil {
		return nil
	}
	dead := slices.DeleteFunc(slices.Clone(s.Model.Vars), func(v *expr.Var) bool { return slices.Contains(s.Live, v) })
	g := s.Gather()
	g.inherit(from)
	for n, values := range u.Solve(graph, roundsBeforeAcceleration).Sets {
		if !values.Exact() {
			return nil
		}
		settled := u.settle(u.Exists(values.Lower, dead...))
		if settled.rest == nil {
			continue
		}
		clear(s.row.Known)
		for _, p := range settled.pinned {
			s.row.Set(p.variable, p.value, true)
		}
		g.add(entry{s.store.Of(listed[n]), s.packRow(""), settled.rest})
	}
	return g.Set()
}

// invisibleGraph returns the markings to which invisible transitions lead from a set, or nil if they are too many.
// The engine works backwards from targets, so the set's values are the targets, and each step is an edge the other way.
func (s *Space) invisibleGraph(from *Set) (graph *symbolic.Graph, listed []model.Marking) {
	u := s.unknowns
	graph = &symbolic.Graph{Vars: s.Model.Vars}
	nodes := map[model.Marking]int{}
	node := func(k model.Marking) int {
		if _, known := nodes[k]; !known {
			nodes[k], listed = graph.AddNode(symbolic.Nothing), append(listed, k)
		}
		return nodes[k]
	}
	for _, e := range from.entries {
		values := s.valuesOf(e)
		for k := range s.store.All(e.at) {
			n := node(k)
			if n > maxAccelerated {
				return nil, nil
			}
			graph.Targets[n] = symbolic.Exactly(u.Or(graph.Targets[n].Lower, values))
		}
	}
	for n := 0; n < len(listed); n++ {
		if n > maxAccelerated {
			return nil, nil
		}
		for _, t := range s.Model.Enabled(listed[n]) {
			if t.Invisible {
				back, to := u.Reverse(symbolic.NewRelation(u.From(t.Relation()), t.Writes)), node(t.Fire(listed[n]))
				graph.Edges[to] = append(graph.Edges[to], symbolic.Edge{To: n, Test: symbolic.Everything, Step: back, Label: t.Index})
			}
		}
	}
	return graph, listed
}

// valuesOf returns an entry's values, the known ones too, as a diagram.
func (s *Space) valuesOf(e entry) *dd.Node {
	u := s.unknowns
	values := u.node(e.rest)
	s.row.Unpack(e.values, s.Live)
	for _, v := range s.Live {
		if value, known := s.row.Value(v); known {
			values = u.And(values, u.From(expr.Is(v, value)))
		}
	}
	return values
}

// AsPartial returns a set as one that may lack configurations.
func (s *Space) AsPartial(set *Set) *Set {
	return s.intern(Set{entries: set.entries, Partial: true, astray: set.astray})
}
