package saturation

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/model"
)

// Limits make a closure end where the exact one would not. The zero value sets none.
type Limits struct {
	// Tokens is the most that a step forwards may leave on a place. Other steps are not taken.
	Tokens int
	// Widen makes such a step leave any number above Tokens instead, so that the closure is an invariant.
	Widen bool
	// Rounds is how often the transitions of one level are tried on one node.
	Rounds int
}

// Group is some transitions, taken forwards or backwards. It remembers its work, also that of an aborted call.
type Group struct {
	*Net
	transitions []*model.Transition
	forward     bool
	limits      Limits

	levels     []level // in order
	collection int     // how many there had been at the last use
	newest     dd.Mark // no node in the caches is later
	growths    []growth
}

// level is the events that share their top.
type level struct {
	top       int64
	events    []*event
	choices   [][]*event // the events, with those together that start at one point of the flow
	stepped   dd.Cache
	closed    dd.Cache
	histories map[[2]*dd.Node][]firing
	cut       bool
}

// firing is a choice that added to a set during a closure: its events led from the set so far to the fired one.
type firing struct {
	choice      []*event
	from, fired *dd.Node
}

// growth is a set before and after the last round that it was allowed.
type growth struct{ before, after *dd.Node }

// Forward returns the group that takes transitions from a set.
func (n *Net) Forward(transitions []*model.Transition) *Group {
	return &Group{Net: n, transitions: transitions, forward: true}
}

// Backward returns the group that takes transitions into a set.
func (n *Net) Backward(transitions []*model.Transition) *Group {
	return &Group{Net: n, transitions: transitions}
}

// With returns a new group of the same transitions, under limits.
func (g *Group) With(limits Limits) *Group {
	return &Group{Net: g.Net, transitions: g.transitions, forward: g.forward, limits: limits}
}

// use must start every operation, which must end with the function that it returns.
func (g *Group) use() (done func()) {
	if g.levels == nil || slices.ContainsFunc(g.collections[g.collection:], func(since dd.Mark) bool { return since < g.newest }) {
		g.sortEvents()
	}
	g.collection = len(g.collections)
	steps := g.Steps()
	return func() {
		if g.Steps() != steps {
			g.newest = g.Mark()
		}
	}
}

func (g *Group) sortEvents() {
	var events []*event
	for _, t := range g.transitions {
		if g.steps[t.Index].Guard != dd.False {
			events = append(events, g.newEvent(t, g.forward, g.limits))
		}
	}
	slices.SortStableFunc(events, func(a, b *event) int {
		later := g.flow[a.transition.Index] - g.flow[b.transition.Index]
		if !g.forward {
			later = -later
		}
		return cmp.Or(cmp.Compare(a.top, b.top), later)
	})
	g.levels, g.growths = []level{}, nil
	for _, ev := range events {
		if len(g.levels) == 0 || g.levels[len(g.levels)-1].top != ev.top {
			g.levels = append(g.levels, level{top: ev.top})
		}
		last := &g.levels[len(g.levels)-1]
		if n := len(last.events); n == 0 || g.flow[last.events[n-1].transition.Index] != g.flow[ev.transition.Index] {
			last.choices = append(last.choices, nil)
		}
		last.events = append(last.events, ev)
		last.choices[len(last.choices)-1] = append(last.choices[len(last.choices)-1], ev)
	}
}

// Step returns what one step leads to from set, or backwards what leads into it.
func (g *Group) Step(set *dd.Node) *dd.Node {
	defer g.use()()
	return g.step(0, set)
}

func (g *Group) step(k int, f *dd.Node) *dd.Node {
	if k == len(g.levels) || f == dd.False {
		return dd.False
	}
	l := &g.levels[k]
	next := l.stepped.Get(f, dd.False)
	switch {
	case next != nil:
		return next
	case f.Level() < l.top:
		next = g.MapKids(f, func(kid *dd.Node) *dd.Node { return g.step(k, kid) })
	default:
		next = g.step(k+1, f)
		for _, ev := range l.events {
			next = g.Or(next, ev.fire(f))
		}
	}
	l.stepped.Put(f, dd.False, next)
	return next
}

// Close returns set with all that steps add to it, any number of them, as long as what they add is in within.
// Under a limit on rounds it may be less: see Cut.
func (g *Group) Close(set, within *dd.Node) *dd.Node {
	defer g.use()()
	return g.saturate(0, set, within)
}

// Cut reports whether a closure has met the limit on rounds.
func (g *Group) Cut() bool { return g.growths != nil }

// saturate closes f under the events of the levels from k on.
func (g *Group) saturate(k int, f, within *dd.Node) *dd.Node {
	if k == len(g.levels) || f.Axis == nil || f == within || within == dd.False {
		return f
	}
	l := &g.levels[k]
	closed := l.closed.Get(f, within)
	switch {
	case closed != nil:
		return closed
	case min(f.Level(), within.Level()) < l.top:
		closed = g.MapPairs(f, within, func(f, within *dd.Node) *dd.Node { return g.saturate(k, f, within) })
	default:
		closed = g.exhaust(k, f, within)
	}
	l.closed.Put(f, within, closed)
	g.markClosed(k, closed, within)
	return closed
}

// exhaust fires the events of level k until nothing is new. A union of sets that are closed below is closed below.
// The branches of a choice are united before their set moves on, since their guards often add up to true.
func (g *Group) exhaust(k int, f, within *dd.Node) *dd.Node {
	g.Tick(1)
	l := &g.levels[k]
	var history []firing
	set := g.saturate(k+1, f, within)
	earlier := set
	for tries, idle := 0, 0; idle < len(l.choices); tries++ {
		if tries%len(l.choices) == 0 {
			if g.limits.Rounds > 0 && tries/len(l.choices) > g.limits.Rounds {
				g.noteCut(l, growth{earlier, set})
				break
			}
			earlier = set
		}
		choice, fired := l.choices[tries%len(l.choices)], dd.False
		for _, ev := range choice {
			fired = g.Or(fired, g.And(ev.fire(set), within))
		}
		if g.Implies(fired, set) {
			idle++
			continue
		}
		history, idle = append(history, firing{choice, set, fired}), 0
		set = g.Or(set, g.saturate(k+1, fired, within))
		g.markClosed(k+1, set, within)
	}
	if history != nil {
		if l.histories == nil {
			l.histories = map[[2]*dd.Node][]firing{}
		}
		l.histories[[2]*dd.Node{f, within}] = history
	}
	return set
}

func (g *Group) noteCut(l *level, last growth) {
	if !l.cut {
		l.cut, g.growths = true, append(g.growths, last)
	}
}

// markClosed notes that f and its parts are closed, which spares each a round that would find nothing.
func (g *Group) markClosed(k int, f, within *dd.Node) {
	if k == len(g.levels) || f.Axis == nil || f == within || within == dd.False {
		return
	}
	l := &g.levels[k]
	if l.closed.Get(f, within) != nil {
		return
	}
	l.closed.Put(f, within, f)
	if min(f.Level(), within.Level()) >= l.top {
		g.markClosed(k+1, f, within)
		return
	}
	dd.EachPair(f, within, func(f, within *dd.Node, _ *dd.Cut) bool {
		g.markClosed(k, f, within)
		return true
	})
}

// Stuck returns the configurations of set in which no transition of g can fire.
func (g *Group) Stuck(set *dd.Node) *dd.Node {
	defer g.use()()
	disabled, done := make([][]*dd.Node, len(g.levels)), make([]dd.Cache, len(g.levels))
	for k, l := range g.levels {
		for _, ev := range l.events {
			disabled[k] = append(disabled[k], g.Not(g.Enabling(ev.transition)))
		}
	}
	var stuck func(k int, f *dd.Node) *dd.Node
	stuck = func(k int, f *dd.Node) *dd.Node {
		if k == len(g.levels) || f == dd.False {
			return f
		}
		left := done[k].Get(f, dd.False)
		switch {
		case left != nil:
			return left
		case f.Level() < g.levels[k].top:
			left = g.MapKids(f, func(kid *dd.Node) *dd.Node { return stuck(k, kid) })
		default:
			left = stuck(k+1, f)
			for _, not := range disabled[k] {
				left = g.And(left, not)
			}
		}
		done[k].Put(f, dd.False, left)
		return left
	}
	return stuck(0, set)
}

// Taken reports, by the index of each transition, whether a step of g leads from one set to the other.
func (g *Group) Taken(from, to *dd.Node) []bool {
	defer g.use()()
	taken, seen := make([]bool, len(g.Model.Transitions)), make([]dd.Cache, len(g.levels))
	try := func(k int, from, to *dd.Node) {
		for _, ev := range g.levels[k].events {
			taken[ev.transition.Index] = taken[ev.transition.Index] || g.Meets(ev.fire(from), to)
		}
	}
	if !from.Canonical() || !to.Canonical() { // the way to a part of them may be one that no values take
		for k := range g.levels {
			try(k, from, to)
		}
		return taken
	}
	var visit func(k int, from, to *dd.Node)
	visit = func(k int, from, to *dd.Node) {
		if k == len(g.levels) || from == dd.False || to == dd.False || seen[k].Get(from, to) != nil {
			return
		}
		seen[k].Put(from, to, dd.True)
		if min(from.Level(), to.Level()) >= g.levels[k].top {
			try(k, from, to)
			visit(k+1, from, to)
			return
		}
		dd.EachPair(from, to, func(from, to *dd.Node, _ *dd.Cut) bool {
			visit(k, from, to)
			return true
		})
	}
	visit(0, from, to)
	return taken
}
