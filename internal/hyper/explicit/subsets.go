package explicit

import (
	"slices"

	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/intern"
)

// complement returns the cheapest construction that inner's class allows.
func (c *check) complement(inner automaton, free uint64) automaton {
	if !inner.class().Is(buchi.Weak) {
		return c.newSafra(inner, free)
	}
	a := &subsets{check: c, inner: inner, memo: memo{letters: c.lettersOf(free)}}
	if inner.class().Is(buchi.Safety) {
		a.own |= buchi.Weak | buchi.Guarantee
	}
	if inner.class().Is(buchi.Guarantee) {
		a.own |= buchi.Weak | buchi.Safety
	}
	a.sets.Add([]int32{initial << 1})
	return a
}

// subsets complements a weak automaton by following all its runs at once, and is deterministic.
// For a safety or guarantee automaton that is all: the runs must die out, or never get to full.
// Any other rejects a trace on which there are breakpoints again and again.
type subsets struct {
	*check
	inner automaton
	own   buchi.Class
	sets  intern.Lists[int32] // of inner states, as buchi.Breakpoint has them
	memo  memo

	breakpoint buchi.Breakpoint
	oneEdge    [1]edge
}

func (a *subsets) class() buchi.Class { return a.own }

func (a *subsets) covers(q, r int32) bool {
	return a.own.Is(buchi.Guarantee) && buchi.Subset(a.sets.Get(q), a.sets.Get(r))
}

func (a *subsets) step(q int32) []edge { return a.memo.get(q, a.compute) }

func (a *subsets) compute(q int32) []edge {
	set, marks := a.sets.Get(q), a.own == 0
	a.breakpoint.Begin(set)
	for _, member := range set {
		edges := a.inner.step(member >> 1)
		if reachesFull(edges) {
			return nil
		}
		a.spend(1 + len(edges)/4)
		for _, e := range edges {
			a.breakpoint.Add(member, edge{To: e.To, Accepting: marks && e.Accepting})
		}
	}
	next, marked := a.breakpoint.End()
	if len(next) == 0 {
		return toFull
	}
	to, _ := a.sets.Add(next)
	a.oneEdge[0] = edge{To: to, Accepting: marks && !marked || a.own.Is(buchi.Safety)}
	return a.oneEdge[:]
}

// distinct leaves one edge to each state, an accepting one if there is one.
func distinct(edges []edge) []edge {
	slices.SortFunc(edges, func(a, b edge) int {
		if a.To == b.To && a.Accepting != b.Accepting {
			if a.Accepting {
				return -1
			}
			return 1
		}
		return int(a.To - b.To)
	})
	return slices.CompactFunc(edges, func(a, b edge) bool { return a.To == b.To })
}
