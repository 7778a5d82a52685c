package buchi

import "slices"

// Breakpoint takes steps of the breakpoint construction, which makes a weak automaton deterministic
// (Miyano and Hayashi, "Alternating finite automata on ω-words", 1984).
//
// A set lists each state q that the automaton may be in: as 2q+1 if some run has come there by accepting edges alone
// since the last breakpoint, and else as 2q. A set with no such mark is a breakpoint.
// The automaton accepts a trace if its sets never become empty, and only finitely many are breakpoints.
type Breakpoint struct {
	restarts bool    // the step leaves a breakpoint
	marked   bool    // next has a mark
	next     []int32 // the set after the step
	places   []int32 // by state: where it may be in next
}

// Begin starts a step from set.
func (b *Breakpoint) Begin(set []int32) {
	b.restarts = !slices.ContainsFunc(set, func(member int32) bool { return member&1 == 1 })
	b.marked, b.next = false, b.next[:0]
}

// Add follows an edge from the state of one member of the set.
func (b *Breakpoint) Add(member int32, e Edge) {
	if missing := int(e.To) + 1 - len(b.places); missing > 0 {
		b.places = append(b.places, make([]int32, missing)...)
	}
	place := &b.places[e.To]
	if int(*place) >= len(b.next) || b.next[*place]>>1 != e.To {
		*place = int32(len(b.next))
		b.next = append(b.next, e.To<<1)
	}
	if e.Accepting && (b.restarts || member&1 == 1) {
		b.next[*place] |= 1
		b.marked = true
	}
}

// End returns the set after the step, which is sorted and lasts until the next Begin, and whether it has a mark.
func (b *Breakpoint) End() (next []int32, marked bool) {
	slices.Sort(b.next)
	return b.next, b.marked
}
