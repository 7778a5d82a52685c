package explicit

import (
	"github.com/ada/ada/internal/abort"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/system"
)

type edge = buchi.Edge

// Every automaton starts in initial. In full it accepts whatever comes.
const (
	initial int32 = 0
	full    int32 = -1
)

// toFull is the only edge worth having where there is one to full.
var toFull = []edge{{To: full, Accepting: true}}

// automaton is a Büchi automaton over the letters of its free traces.
type automaton interface {
	// step returns the edges from q, which isn't full, on the present letter. They last until the next call.
	step(q int32) []edge
	class() buchi.Class
	// covers reports whether q is known to get to full wherever r does, and no later. Neither is full.
	covers(q, r int32) bool
}

func stepAny(a automaton, q int32) []edge {
	if q == full {
		return toFull
	}
	return a.step(q)
}

func coversAny(a automaton, q, r int32) bool {
	return q == r || q == full || r != full && a.covers(q, r)
}

func reachesFull(edges []edge) bool { return len(edges) > 0 && edges[0].To == full }

// maxStates leaves room in a state's number for a mark.
const maxStates = 1 << 30

// numbered halts at a state whose number is too large.
func numbered(q int32) int32 {
	if q >= maxStates {
		abort.With[halt](system.Undecidedf("an automaton has more than %d states", maxStates))
	}
	return q
}

// body is the automaton of a formula with no quantifier.
type body struct {
	*check
	*buchi.Automaton
	holds func(predicate int) bool
}

func (c *check) newBody(n *buchi.Node) *body {
	a := c.formulas.Automaton(n)
	predicates := make([]func() bool, len(a.Predicates))
	for i, e := range a.Predicates {
		predicates[i] = c.predicate(e)
	}
	return &body{c, a, func(i int) bool { return predicates[i]() }}
}

func (b *body) class() buchi.Class     { return b.Class }
func (b *body) covers(q, r int32) bool { return false }

func (b *body) step(q int32) []edge {
	known := b.Len()
	edges := must(b.Step(q, b.holds))
	b.spend(1 + 100*(b.Len()-known))
	if len(edges) == 1 && b.Full(edges[0].To) {
		return toFull
	}
	return edges
}

// closed is a quantified formula with no free trace. It is true or false, and a search of its own says which.
type closed struct {
	search  *search
	negated bool
	edges   []edge
}

func (*closed) class() buchi.Class     { return buchi.Weak | buchi.Safety | buchi.Guarantee }
func (*closed) covers(q, r int32) bool { return false }

func (c *closed) step(int32) []edge {
	if c.search != nil && (c.search.run() != nil) != c.negated {
		c.edges = toFull
	}
	c.search = nil
	return c.edges
}

// pair is what an intersection and a union have in common.
type pair struct {
	sides  [2]automaton
	states intern.Pairs
	edges  []edge
}

func (p *pair) class() buchi.Class { return p.sides[0].class() & p.sides[1].class() }

// intersection has a state of each side. If neither is weak, it also has the side whose accepting edge is due,
// in the lowest bit of the second number.
type intersection struct {
	pair
	takeTurns bool
}

func newIntersection(left, right automaton) *intersection {
	a := &intersection{pair{sides: [2]automaton{left, right}}, !left.class().Is(buchi.Weak) && !right.class().Is(buchi.Weak)}
	a.states.Add(initial, initial)
	return a
}

func (a *intersection) covers(q, r int32) bool {
	q0, q1 := a.states.Get(q)
	r0, r1 := a.states.Get(r)
	return coversAny(a.sides[0], q0, r0) && coversAny(a.sides[1], q1>>1, r1>>1)
}

func (a *intersection) step(q int32) []edge {
	first, second := a.states.Get(q)
	left := stepAny(a.sides[0], first)
	if len(left) == 0 {
		return nil
	}
	right := stepAny(a.sides[1], second>>1)
	if reachesFull(left) && reachesFull(right) {
		return toFull
	}
	a.edges = a.edges[:0]
	for _, l := range left {
		for _, r := range right {
			accepting, due := l.Accepting && r.Accepting, int32(0)
			if a.takeTurns && (l.Accepting || second&1 == 1) {
				accepting = r.Accepting
				if !accepting {
					due = 1
				}
			}
			a.edges = append(a.edges, edge{To: numbered(a.states.ID(l.To, r.To<<1|due)), Accepting: accepting})
		}
	}
	return a.edges
}

// union has a side and a state of it. Its initial state is that of both.
type union struct{ pair }

func newUnion(left, right automaton) *union {
	a := &union{pair{sides: [2]automaton{left, right}}}
	a.states.Add(-1, initial)
	return a
}

func (a *union) covers(q, r int32) bool {
	side, q0 := a.states.Get(q)
	other, r0 := a.states.Get(r)
	return side == other && side >= 0 && coversAny(a.sides[side], q0, r0)
}

func (a *union) step(q int32) []edge {
	taken, inner := a.states.Get(q)
	a.edges = a.edges[:0]
	for side := range int32(2) {
		if taken == 1-side {
			continue
		}
		edges := a.sides[side].step(inner)
		if reachesFull(edges) {
			return toFull
		}
		for _, e := range edges {
			a.edges = append(a.edges, edge{To: numbered(a.states.ID(side, e.To)), Accepting: e.Accepting})
		}
	}
	return a.edges
}

// memo keeps the edges of states on letters.
type memo struct {
	letters
	keys  intern.Pairs
	ends  []int
	edges []edge
}

// get returns the edges of q on the present letter, and has compute find them the first time.
func (m *memo) get(q int32, compute func(int32) []edge) []edge {
	id, fresh := m.keys.Add(q, m.present())
	if fresh {
		m.edges = append(m.edges, compute(numbered(q))...)
		m.ends = append(m.ends, len(m.edges))
		numbered(id)
	}
	if id == 0 {
		return m.edges[:m.ends[0]]
	}
	return m.edges[m.ends[id-1]:m.ends[id]]
}

// projection guesses a trace for an inner automaton. Its state is the trace's choice, and an inner state.
type projection struct {
	trace  *trace
	inner  automaton
	states intern.Pairs
	memo   memo
	edges  []edge
}

// minRemembered is how many classes a choice has if looking its edges up is cheaper than finding them again.
const minRemembered = 4

func (c *check) newProjection(t *trace, inner automaton, free uint64) *projection {
	a := &projection{trace: t, inner: inner, memo: memo{letters: c.lettersOf(free)}}
	a.states.Add(t.start(), initial)
	return a
}

func (a *projection) class() buchi.Class     { return a.inner.class() }
func (a *projection) covers(q, r int32) bool { return false }

func (a *projection) step(q int32) []edge {
	choice, _ := a.states.Get(q)
	if groups := a.trace.groupsOf(choice); groups.to-groups.from >= minRemembered {
		return a.memo.get(q, a.compute)
	}
	return a.compute(q)
}

func (a *projection) compute(q int32) []edge {
	choice, inner := a.states.Get(q)
	groups := a.trace.groupsOf(choice)
	a.edges = a.edges[:0]
	for g := groups.from; g < groups.to; g++ {
		a.trace.enter(g)
		edges := a.inner.step(inner)
		if reachesFull(edges) {
			return toFull
		} else if len(edges) == 0 {
			continue
		}
		for _, m := range a.trace.movesOf(g) {
			for _, e := range edges {
				a.edges = append(a.edges, edge{To: numbered(a.states.ID(m.next, e.To)), Accepting: e.Accepting})
			}
		}
	}
	a.trace.spend(1 + len(a.edges))
	if groups.to-groups.from > 1 {
		a.edges = distinct(a.edges)
	}
	return a.edges
}
