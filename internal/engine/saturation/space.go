package saturation

import (
	"errors"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
)

// Space is a set of configurations within which questions are answered, the initial one among them.
// What is computed on it means nothing outside Within.
type Space struct {
	*Net
	Within *dd.Node
	// Open is the part of Within from which a step leaves it. Beyond that, anything may be.
	Open *dd.Node
	// Reached is the part of Within that is known to be reachable.
	Reached *dd.Node
	// Control says that Within is the markings reachable with guards ignored, each with all data.
	Control bool
	// Rounds limits each fixpoint, unless it is 0.
	Rounds int
	// Cut says that a fixpoint has met that limit.
	Cut bool

	forward   *Group  // whose closure of the start is in Reached, or nil
	found     []*Walk // to the rest of Reached
	deadlocks *dd.Node
}

// ControlStates returns the space of the markings that are reachable with guards ignored. They may never end.
func (n *Net) ControlStates() *Space {
	plain := n
	if n.HasData() {
		plain = n.WithoutData()
	}
	forward := plain.Forward(n.Model.Transitions)
	s := &Space{Net: n, Within: forward.Close(plain.Start(), dd.True), Open: dd.False, Reached: n.Start(), Control: true}
	if plain == n {
		s.Reached, s.forward = s.Within, forward
	}
	return s
}

// Reachable returns the space of the configurations that a search within limits reaches.
func (n *Net) Reachable(limits Limits) *Space {
	all := n.Model.Transitions
	s := &Space{Net: n, Open: dd.False, forward: n.Forward(all).With(limits)}
	s.Reached = s.forward.Close(n.Start(), dd.True)
	s.Within = s.Reached
	if limits.Tokens > 0 || s.forward.Cut() {
		if beyond := n.Minus(n.Forward(all).Step(s.Within), s.Within); !n.Empty(beyond) {
			s.Open = n.And(s.Within, n.Backward(all).Step(beyond))
		}
	}
	return s
}

// Invariant returns a space with all reachable configurations and maybe more, given what Reachable made of them.
// It widens the tokens above the limit, and frees the variables that keep growing.
func (s *Space) Invariant() *Space {
	g, limits := s.forward, s.forward.limits
	limits.Widen = true
	for {
		abstract := g.Net
		if g.Cut() {
			abstract = g.Widened()
		}
		if !abstract.MayDiverge() {
			limits.Rounds = 0
		}
		g = abstract.Forward(s.Model.Transitions).With(limits)
		if within := g.Close(abstract.Start(), dd.True); !g.Cut() {
			return &Space{Net: s.Net, Within: within, Open: dd.False, Reached: s.Reached, forward: s.forward}
		}
	}
}

// Learn adds to s what another space, which lies within it, has reached.
func (s *Space) Learn(other *Space) { s.Reached, s.forward = other.Reached, other.forward }

// Closed reports whether no step leaves s.
func (s *Space) Closed() bool { return s.Open == dd.False }

// Exact reports whether s is just the reachable configurations.
func (s *Space) Exact() bool { return s.Closed() && s.Within == s.Reached }

// Tidy collects what was made since a mark, but for s and some roots, if the store has more than so many nodes.
func (s *Space) Tidy(nodes int, since dd.Mark, roots ...*dd.Node) {
	if s.Size() > nodes {
		s.deadlocks = nil
		s.Collect(since, append(roots, s.Within, s.Open, s.Reached)...)
	}
}

// Deadlocks returns the configurations of s that are not final and have no step.
func (s *Space) Deadlocks() *dd.Node {
	if s.deadlocks == nil {
		s.deadlocks = s.Minus(s.Forward(s.Model.Transitions).Stuck(s.Within), s.Final())
	}
	return s.deadlocks
}

// Stops returns the configurations of s that are final or deadlocks.
func (s *Space) Stops() *dd.Node { return s.Or(s.Deadlocks(), s.And(s.Within, s.Final())) }

// CanStop bounds the configurations from which one of Stops can be reached.
func (s *Space) CanStop() symbolic.Bounds {
	if space.Acyclic(s.Model) || s.alwaysProgresses() {
		return symbolic.Exactly(s.Within)
	}
	return s.Reaching(symbolic.Exactly(s.Stops()))
}

// alwaysProgresses is true only if every configuration of s can stop. That follows if each can stop or else enable
// a transition that no run takes for ever, and to see that takes only the steps on cycles.
func (s *Space) alwaysProgresses() bool {
	if !s.Control && !s.Exact() { // the markings may be infinitely many
		return false
	}
	cyclic, progressing := space.Repeatable(s.Model)
	if progressing == nil {
		return false
	}
	idle := s.Minus(s.Forward(progressing).Stuck(s.Within), s.Stops())
	return s.Implies(idle, s.Backward(cyclic).With(Limits{Rounds: s.Rounds}).Close(s.Minus(s.Within, idle), s.Within))
}

func (s *Space) backward() *Group {
	return s.Backward(s.Model.Transitions).With(Limits{Rounds: s.Rounds})
}

// Reaching bounds the configurations from which a target can be reached.
func (s *Space) Reaching(target symbolic.Bounds) symbolic.Bounds {
	return s.reaching(s.backward(), target)
}

func (s *Space) reaching(g *Group, target symbolic.Bounds) symbolic.Bounds {
	lower := g.Close(s.And(target.Lower, s.Within), s.Within)
	upper := lower
	if !g.Cut() && (!target.Exact() || !s.Closed()) {
		upper = g.Close(s.Any(lower, s.And(target.Upper, s.Within), s.Open), s.Within)
	}
	if g.Cut() {
		s.Cut, upper = true, s.Within
	}
	return s.Tight(symbolic.Bounds{Lower: lower, Upper: upper})
}

// Tight makes bounds that meet within s one diagram.
func (s *Space) Tight(b symbolic.Bounds) symbolic.Bounds {
	if !b.Exact() && s.Implies(s.And(b.Upper, s.Within), b.Lower) {
		return symbolic.Exactly(b.Lower)
	}
	return b
}

// Find returns some reachable configurations of goal: all that are known, or else one more, which it adds to Reached.
// If it returns False, none says whether there are none for sure.
func (s *Space) Find(goal symbolic.Bounds) (found *dd.Node, none bool) {
	found = s.And(s.Reached, goal.Lower)
	switch {
	case !s.Empty(found):
		return found, false
	case !s.Meets(s.Within, goal.Upper):
		return dd.False, s.Closed()
	case s.Within == s.Reached:
		return dd.False, false
	}
	w, none := s.search(goal)
	if w == nil {
		return dd.False, none
	}
	return s.add(w), false
}

// add puts the end of a walk from the initial configuration into Reached, and returns it.
func (s *Space) add(w *Walk) *dd.Node {
	end := s.Configuration(w.At.Marking, w.At.Values)
	s.Reached = s.Or(s.Reached, end)
	s.found = append(s.found, w)
	return end
}

// A search gives a fixpoint and then random paths a short try each, of so many steps for each node and transition.
const (
	fixpointTry = 16
	pathsTry    = 64
)

// search returns a walk from the initial configuration into goal. If it returns nil, none says whether there is none.
func (s *Space) search(goal symbolic.Bounds) (w *Walk, none bool) {
	g, target := s.backward(), s.And(goal.Lower, s.Within)
	size := s.Within.Size() + len(s.Model.Transitions)
	var from symbolic.Bounds
	if !s.Bounded(fixpointTry*size, func() { from = s.reaching(g, goal) }) {
		s.Bounded(pathsTry*size, func() { w = s.findByPaths(target) })
		if w != nil {
			return w, false
		}
		from = s.reaching(g, goal)
	}
	w = s.WalkFromStart()
	if !w.In(from.Lower) {
		return nil, !w.In(from.Upper)
	}
	w.Enter(g, target, s.Within)
	return w, false
}

// RunTo returns a walk from the initial configuration into goal, which must meet Reached.
func (s *Space) RunTo(goal *dd.Node) *Walk {
	if s.forward != nil && s.Meets(s.forward.Close(s.Start(), dd.True), goal) {
		return s.forward.RunTo(goal)
	}
	for _, w := range append(s.found, s.WalkFromStart()) {
		if w.In(goal) {
			return w.clone()
		}
	}
	s.Fail(errors.New("internal fault: no run leads to a configuration that was reached"))
	return nil
}

// Where bounds the configurations of s that satisfy a formula, in which some variables count the tokens of places.
func (s *Space) Where(f *expr.Formula, places map[*expr.Var]int) symbolic.Bounds {
	var counted []int
	set := s.Written(f.Rename(func(v *expr.Var) *expr.Var {
		place, counts := places[v]
		if !counts {
			return v
		}
		counted = append(counted, place)
		return s.Tokens[place]
	}))
	if counted == nil || set.Canonical() {
		return symbolic.Exactly(set)
	}
	most := s.MostTokens(s.Within)
	return s.Tight(symbolic.Bounds{Lower: s.byCases(set, counted, most, dd.False), Upper: s.byCases(set, counted, most, dd.True)})
}
