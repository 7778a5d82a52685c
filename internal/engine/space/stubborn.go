package space

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/model"
)

// Stubborn sets keep the configurations with no step that can be reached, and whether one always can
// (Valmari and Hansen, "Stubborn set intuition explained", 2017). Ours depend on the marking alone,
// so they must be stubborn for all data.

// Reducible reports whether the net has one final marking, which has no step and whose tokens stay, and every
// transition puts a token somewhere. Then finishing is one way to stop, and a net that can always finish
// never covers its final marking.
func (s *System) Reducible() bool {
	m := s.Model
	if !m.Net || len(m.Finals) != 1 || len(m.Enabled(m.Finals[0])) > 0 {
		return false
	}
	final := func(p int) bool { return m.Finals[0].Tokens(p) > 0 }
	return !slices.ContainsFunc(m.Transitions, func(t *model.Transition) bool {
		return len(t.Out) == 0 || slices.ContainsFunc(t.Resets, final) ||
			slices.ContainsFunc(t.In, func(arc model.Arc) bool { return final(arc.Place) })
	})
}

// Reduce is Explore with a stubborn set of transitions at each marking. It goes depth first,
// so that even a search that is cut short has runs to the end.
func (s *System) Reduce(limit int) *Space {
	x, sets := s.newSearch(Reduced), s.newStubborn()
	for stack := []int{0}; len(stack) > 0 && len(x.Markings) <= limit && x.Pumps == nil && !s.Late(); {
		n, known := stack[len(stack)-1], len(x.Markings)
		x.expand(n, sets.at(x.Markings[n]))
		stack = stack[:len(stack)-1]
		for fresh := len(x.Markings) - 1; fresh >= known; fresh-- {
			stack = append(stack, fresh)
		}
	}
	return x.finish()
}

// OpenWhereReduced makes a reduced space a plain part of the full one: a node that lacks some arcs is open.
func (s *Space) OpenWhereReduced() {
	open := make([]bool, len(s.Markings))
	for n, k := range s.Markings {
		open[n] = s.IsOpen(n) || len(s.Arcs[n]) < len(s.Model.Enabled(k))
	}
	s.Open = open
}

type transitions = []*model.Transition

// stubborn holds the transitions that touch each place and variable, and the marking at work.
type stubborn struct {
	*System
	takers, givers, inhibited, resetters []transitions // by place
	readers, writers                     []transitions // by variable

	tokens   []int // by place
	enabled  []bool
	member   []int // the attempt in which each transition last joined the set
	attempts int

	stack      transitions // of the set at work, whose own dependents are still to be added
	withTokens int         // how many of that set are enabled
}

func (s *System) newStubborn() *stubborn {
	m := s.Model
	byPlace := func() []transitions { return make([]transitions, len(m.Places)) }
	b := &stubborn{
		System: s, takers: byPlace(), givers: byPlace(), inhibited: byPlace(), resetters: byPlace(),
		readers: make([]transitions, len(m.Vars)), writers: make([]transitions, len(m.Vars)),
		tokens: make([]int, len(m.Places)), enabled: make([]bool, len(m.Transitions)), member: make([]int, len(m.Transitions)),
	}
	for _, t := range m.Transitions {
		add := func(list *transitions) { *list = append(*list, t) }
		for _, arc := range t.In {
			add(&b.takers[arc.Place])
		}
		for _, arc := range t.Out {
			add(&b.givers[arc.Place])
		}
		for _, p := range t.Inhibitors {
			add(&b.inhibited[p])
		}
		for _, p := range t.Resets {
			add(&b.resetters[p])
		}
		for _, v := range s.reads[t.Index] {
			add(&b.readers[v.Index])
		}
		for _, v := range t.Writes {
			add(&b.writers[v.Index])
		}
	}
	return b
}

// at returns the transitions with tokens in a small stubborn set of k. For all data, one of them can fire
// if any transition can.
func (b *stubborn) at(k model.Marking) transitions {
	all := b.Model.Enabled(k)
	clear(b.tokens)
	clear(b.enabled)
	for p, n := range k.All() {
		b.tokens[p] = n
	}
	for _, t := range all {
		b.enabled[t.Index] = true
	}
	best := all
	for _, seed := range all {
		set := b.closure(seed, len(best))
		if set == nil {
			continue
		}
		if fires := b.anyFires(set); fires != dd.True && !b.Implies(b.anyFires(all), fires) {
			continue
		}
		best = set
		if len(seed.In) > 0 && len(set) <= len(b.takers[seed.In[0].Place]) {
			break // hardly more than one choice
		}
	}
	slices.SortFunc(best, func(t, u *model.Transition) int { return t.Index - u.Index })
	return best
}

// closure returns the transitions with tokens in the stubborn set around seed, or nil if they are as many as limit.
func (b *stubborn) closure(seed *model.Transition, limit int) (set transitions) {
	b.attempts++
	b.stack, b.withTokens = b.stack[:0], 0
	b.add(transitions{seed})
	for len(b.stack) > 0 {
		t := b.stack[len(b.stack)-1]
		b.stack = b.stack[:len(b.stack)-1]
		if !b.enabled[t.Index] {
			b.addEnablers(t)
			continue
		}
		set = append(set, t)
		b.addDependents(t)
		if b.withTokens >= limit {
			return nil
		}
	}
	return set
}

// add puts transitions into the set at work.
func (b *stubborn) add(lists ...transitions) {
	for _, list := range lists {
		for _, t := range list {
			if b.member[t.Index] == b.attempts {
				continue
			}
			b.member[t.Index] = b.attempts
			b.stack = append(b.stack, t)
			if b.enabled[t.Index] {
				b.withTokens++
			}
		}
	}
}

// addDependents adds every transition that may not commute with t, or that may change whether its guard holds.
func (b *stubborn) addDependents(t *model.Transition) {
	for _, arc := range t.In {
		b.add(b.takers[arc.Place], b.resetters[arc.Place], b.inhibited[arc.Place])
	}
	for _, arc := range t.Out {
		b.add(b.inhibited[arc.Place], b.resetters[arc.Place])
	}
	for _, p := range t.Inhibitors {
		b.add(b.givers[p])
	}
	for _, p := range t.Resets {
		b.add(b.takers[p], b.givers[p], b.inhibited[p])
	}
	for _, v := range b.reads[t.Index] {
		b.add(b.writers[v.Index])
	}
	for _, v := range t.Writes {
		b.add(b.readers[v.Index], b.writers[v.Index])
	}
}

// addEnablers adds transitions of which one must fire before t has its tokens: those that add least to the set.
func (b *stubborn) addEnablers(t *model.Transition) {
	var best [2]transitions
	least := -1
	consider := func(lists [2]transitions) {
		cost := 0
		for _, list := range lists {
			for _, u := range list {
				if b.member[u.Index] == b.attempts {
					continue
				}
				cost++
				if b.enabled[u.Index] {
					cost += len(b.member)
				}
			}
		}
		if least < 0 || cost < least {
			best, least = lists, cost
		}
	}
	for _, arc := range t.In {
		if b.tokens[arc.Place] < arc.Weight && least != 0 {
			consider([2]transitions{b.givers[arc.Place]})
		}
	}
	for _, p := range t.Inhibitors {
		if b.tokens[p] > 0 {
			consider([2]transitions{b.takers[p], b.resetters[p]})
		}
	}
	b.add(best[0], best[1])
}
