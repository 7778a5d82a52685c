package configs

import (
	"slices"

	"github.com/ada/ada/internal/logs/markings"
	"github.com/ada/ada/internal/model"
)

// chain is a closure in the making. The store takes the invisible transitions that have no data. Each of the others
// fires in turn from all that has been found so far (chaining), so that n concurrent ones take n steps and not 2^n.
type chain struct {
	Gathering
	seen []int // for each of guardedSilent: how many of the changes it has fired from
}

// link is a firing that added something to a chain.
type link struct {
	transition  *model.Transition
	from, fired entry
}

// startChain reuses the memory of the chain before, since a log with ever new values needs one for each event.
func (s *Space) startChain(from *Set) *chain {
	c := &s.chain
	c.seen = append(c.seen[:0], make([]int, len(s.guardedSilent))...)
	c.Gathering = Gathering{
		space: s, draft: Set{entries: c.draft.entries[:0]},
		notesChanges: s.guardedSilent != nil, changes: c.changes[:0], lastChange: c.lastChange[:0],
	}
	c.inherit(from)
	for _, e := range from.entries {
		c.reach(e)
	}
	return c
}

// reach adds an entry with the markings to which the store's transitions lead, and returns those that had something new.
func (c *chain) reach(e entry) (grown *markings.Set) {
	closed, whole := c.space.store.Close(e.at)
	c.draft.Partial = c.draft.Partial || !whole
	return c.add(entry{closed, e.values, e.rest})
}

func (c *chain) done() bool {
	return !slices.ContainsFunc(c.seen, func(seen int) bool { return seen < len(c.changes) })
}

// round gives each transition a turn on the entries that have changed since its last, as long as more agrees.
func (c *chain) round(more func(link) bool) {
	s := c.space
	for i, t := range s.guardedSilent {
		for end := len(c.changes); c.seen[i] < end; c.seen[i]++ {
			n := c.changes[c.seen[i]]
			from := c.draft.entries[n]
			if from.at == nil || c.lastChange[n] > c.seen[i] {
				continue
			}
			fired, ok := s.fire(from, t, nil, Strict)
			if ok && c.reach(fired) != nil && !more(link{t, from, fired}) {
				return
			}
		}
	}
}
