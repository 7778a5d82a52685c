package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
)

// gameFixpoint is the nested fixpoints of a game on one SCC. An accepting edge must lead into the greatest,
// and any other into the least. Outside the SCC both are what is won.
type gameFixpoint struct {
	*game
	scc             []int
	within          region
	least, greatest region
}

// controllable returns the controllable predecessors at n: the values from which the inner components can answer
// every outer move by an edge into plain, or by an accepting one into accepted.
func (f *gameFixpoint) controllable(n int, plain, accepted region) *dd.Node {
	if f.jumps != nil {
		return f.controllableWithJumps(n, plain, accepted)
	}
	node, all := f.nodes[n], dd.False
	for _, o := range node.options {
		safe := f.And(f.within[n], o.test)
		for i := 0; i < len(node.outer) && safe != dd.False; i++ {
			unanswered := f.Not(f.innerPreimage(node, o, i, plain, accepted))
			safe = f.Minus(safe, f.Preimage(f.relation(node.outer[i].step), unanswered))
		}
		all = f.Or(all, safe)
	}
	return f.Prune(all)
}

// innerPreimage returns the values, after the outer move i, from which an inner move takes the edge o into its goal.
func (f *gameFixpoint) innerPreimage(n *node, o automatonEdge, i int, plain, accepted region) *dd.Node {
	goal, answered := plain, dd.False
	if o.Accepting {
		goal = accepted
	}
	for j := 0; j < len(n.inner) && answered != dd.True; j++ {
		answered = f.Or(answered, f.Preimage(f.relation(n.inner[j].step), goal[o.next[i][j]]))
	}
	return answered
}

// solveCoBuchi grows the least fixpoint by one greatest fixpoint after another. Each of them is won.
// It reports whether the fixpoints ended.
func (f *gameFixpoint) solveCoBuchi() bool {
	for range f.effort {
		f.reset(f.greatest, f.within)
		if !f.shrink(f.greatest, func(n int) *dd.Node { return f.controllable(n, f.least, f.greatest) }) {
			return false
		}
		grown := f.absorb(f.greatest)
		f.reset(f.won, f.least)
		unfair, ended := f.absorbUnfair()
		f.reset(f.won, f.least)
		if !unfair && (!grown || !slices.ContainsFunc(f.scc, f.postpones)) {
			return ended
		}
	}
	return false
}

// postpones reports whether an edge from n that doesn't accept stays in the SCC.
func (f *gameFixpoint) postpones(n int) bool {
	return slices.ContainsFunc(f.nodes[n].options, func(o automatonEdge) bool {
		return !o.Accepting && slices.ContainsFunc(slices.Concat(o.next...), func(to int) bool { return slices.Contains(f.scc, to) })
	})
}

// solveBuchi shrinks the greatest fixpoint to one least fixpoint after another, until that loses nothing.
// It is won even if the least ones were cut short. It reports whether the fixpoints ended.
func (f *gameFixpoint) solveBuchi() (ended bool) {
	f.reset(f.greatest, f.within)
	ended = true
	for range f.effort {
		f.reset(f.least, f.won)
		ended = f.attract() && ended
		if !slices.ContainsFunc(f.scc, func(n int) bool { return !f.Implies(f.greatest[n], f.least[n]) }) {
			f.reset(f.won, f.least)
			return ended
		}
		f.reset(f.greatest, f.least)
	}
	return false
}

// attract grows the least fixpoint as far as it goes, and reports whether it came to that.
func (f *gameFixpoint) attract() bool {
	for range f.effort {
		attracted := f.repeat(func(n int) bool { return f.grow(n, f.controllable(n, f.least, f.greatest)) })
		unfair, ended := f.absorbUnfair()
		if !unfair || !attracted {
			return attracted && ended
		}
	}
	return false
}

// absorbUnfair adds to the least fixpoint the values from which the inner components can stay outside one fair region
// until they come to it. That is the innermost fixpoint of GR(1) (Piterman, Pnueli and Sa'ar, "Synthesis of reactive(1)
// designs", VMCAI 2006).
func (f *gameFixpoint) absorbUnfair() (grown, ended bool) {
	ended = true
	for _, fair := range f.fair {
		staying := slices.Clone(f.least)
		for _, n := range f.scc {
			staying[n] = f.Or(f.least[n], f.Minus(f.within[n], fair[n]))
		}
		if f.shrink(staying, func(n int) *dd.Node { return f.controllable(n, staying, staying) }) {
			grown = f.absorb(staying) || grown
		} else {
			ended = false
		}
	}
	return grown, ended
}

// shrink keeps of sets what is in the least fixpoint or in kept, until that loses nothing.
// It reports whether it came to that.
func (f *gameFixpoint) shrink(sets region, kept func(n int) *dd.Node) bool {
	return f.repeat(func(n int) bool {
		stays := f.Or(kept(n), f.least[n])
		if f.Implies(sets[n], stays) {
			return false
		}
		sets[n] = f.Prune(f.And(sets[n], stays))
		return true
	})
}

// absorb adds sets to the least fixpoint, and reports whether it grew.
func (f *gameFixpoint) absorb(sets region) (grown bool) {
	for _, n := range f.scc {
		grown = f.grow(n, sets[n]) || grown
	}
	return grown
}

func (f *gameFixpoint) grow(n int, gained *dd.Node) bool {
	if f.Implies(gained, f.least[n]) {
		return false
	}
	f.least[n] = f.Prune(f.Or(f.least[n], gained))
	return true
}

func (f *gameFixpoint) reset(sets, to region) {
	for _, n := range f.scc {
		sets[n] = to[n]
	}
}

// repeat applies change to each node until it changes none, and reports whether it came to that.
func (f *gameFixpoint) repeat(change func(n int) bool) bool {
	for range f.effort {
		changed := false
		for _, n := range f.scc {
			changed = change(n) || changed
		}
		if !changed {
			return true
		}
	}
	return false
}
