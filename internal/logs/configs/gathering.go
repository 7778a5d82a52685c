package configs

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/markings"
)

// Gathering is a set in the making.
type Gathering struct {
	space *Space
	draft Set              // an entry that has lost all its markings stays in it
	index map[string][]int // the entries by their values, once they are many

	// For a chain: the index of each entry that got something new, in order, and each entry's last place in that list.
	notesChanges        bool
	changes, lastChange []int
}

// fewEntries is the most entries that are searched one by one.
const fewEntries = 16

// Gather starts an empty set.
func (s *Space) Gather() Gathering { return Gathering{space: s} }

// Set returns what has been gathered.
func (g *Gathering) Set() *Set {
	g.draft.entries = slices.DeleteFunc(g.draft.entries, func(e entry) bool { return e.at == nil })
	g.index = nil
	return g.space.intern(g.draft)
}

// inherit gives the draft the flags of a set that it comes from.
func (g *Gathering) inherit(from *Set) {
	g.draft.Partial = g.draft.Partial || from.Partial
	g.draft.astray = g.draft.astray || from.astray
}

// with appends to room the indexes of the entries that have some values.
func (g *Gathering) with(values string, room []int) []int {
	entries := g.draft.entries
	if g.index == nil && len(entries) > fewEntries {
		g.index = map[string][]int{}
		for i, e := range entries {
			g.index[e.values] = append(g.index[e.values], i)
		}
	}
	if g.index != nil {
		return append(room, g.index[values]...)
	}
	for i, e := range entries {
		if e.values == values {
			room = append(room, i)
		}
	}
	return room
}

// add takes in an entry, and returns the markings at which it had something new.
func (g *Gathering) add(e entry) (grown *markings.Set) {
	store, u := g.space.store, g.space.unknowns
	g.space.Poll()
	var room [4]int
	grown = e.at
	left := e.at
	for _, i := range g.with(e.values, room[:0]) {
		old := g.draft.entries[i]
		common := store.Intersect(left, old.at)
		if common == nil {
			continue
		}
		left = store.Minus(left, common)
		both := u.union(old.rest, e.rest)
		if both == old.rest {
			grown = store.Minus(grown, common)
			continue
		}
		g.draft.entries[i].at = store.Minus(old.at, common)
		g.put(entry{common, e.values, both})
	}
	if left != nil {
		g.put(entry{left, e.values, e.rest})
	}
	return grown
}

// put takes in an entry whose markings no other with its values has.
func (g *Gathering) put(e entry) {
	var room [4]int
	for _, i := range g.with(e.values, room[:0]) {
		if old := &g.draft.entries[i]; old.rest == e.rest {
			old.at = g.space.store.Union(old.at, e.at)
			g.noteChange(i)
			return
		}
	}
	if g.index != nil {
		g.index[e.values] = append(g.index[e.values], len(g.draft.entries))
	}
	g.draft.entries = append(g.draft.entries, e)
	g.noteChange(len(g.draft.entries) - 1)
}

func (g *Gathering) noteChange(entry int) {
	if !g.notesChanges {
		return
	}
	if entry == len(g.lastChange) {
		g.lastChange = append(g.lastChange, 0)
	}
	g.lastChange[entry] = len(g.changes)
	g.changes = append(g.changes, entry)
}

// Union returns a itself if b has nothing new.
func (s *Space) Union(a, b *Set) *Set {
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	}
	both := s.unions[[2]*Set{a, b}]
	if both != nil {
		return both
	}
	g := s.Gather()
	g.draft.entries = append(make([]entry, 0, len(a.entries)+len(b.entries)), a.entries...)
	g.inherit(a)
	g.inherit(b)
	both = a
	grew := g.draft.Partial != a.Partial || g.draft.astray != a.astray
	for _, e := range b.entries {
		if g.add(e) != nil {
			grew = true
		}
	}
	if grew {
		both = g.Set()
	}
	s.unions[[2]*Set{a, b}] = both
	s.remembered += 48
	return both
}

// restrict returns a set with fewer markings.
func (s *Space) restrict(set *Set, fewer func(*markings.Set) *markings.Set) *Set {
	if set == nil {
		return nil
	}
	var room [8]entry
	draft, changed := Set{entries: room[:0], Partial: set.Partial, astray: set.astray}, false
	for _, e := range set.entries {
		at := fewer(e.at)
		changed = changed || at != e.at
		if at != nil {
			draft.entries = append(draft.entries, entry{at, e.values, e.rest})
		}
	}
	if !changed {
		return set
	}
	return s.intern(draft)
}

// Final returns the configurations of a set that have a final marking.
func (s *Space) Final(set *Set) *Set {
	return s.restrict(set, func(at *markings.Set) (final *markings.Set) {
		for _, k := range s.Model.Finals {
			if s.store.Has(at, k) {
				final = s.store.Union(final, s.store.Of(k))
			}
		}
		return final
	})
}

// Where returns the configurations of a set whose markings pass a test, by their number in the plan's Graph.
func (s *Space) Where(set *Set, passes func(marking int) bool) *Set {
	return s.restrict(set, func(at *markings.Set) *markings.Set { return markings.Where(s.store, at, passes) })
}

// Among returns the configurations of a set that have one of some markings.
func (s *Space) Among(set *Set, among *markings.Set) *Set {
	return s.restrict(set, func(at *markings.Set) *markings.Set { return s.store.Intersect(at, among) })
}

// Few returns up to so many entries of a set, each with one of its markings.
func (s *Space) Few(set *Set, entries int) *Set {
	return s.restrict(set, func(at *markings.Set) *markings.Set {
		if entries == 0 {
			return nil
		}
		entries--
		return s.store.Of(s.store.First(at))
	})
}

// Assign returns a set in which some inputs have new values. packed starts with them, and a missing one stays as it is.
// No transition writes an input, so its value is always known.
func (s *Space) Assign(set *Set, inputs []*expr.Var, packed string) *Set {
	if set == nil || len(inputs) == 0 {
		return set
	}
	s.given.Unpack(packed, inputs)
	g, changed := s.Gather(), false
	for _, e := range set.entries {
		s.row.Unpack(e.values, s.Live)
		for _, v := range inputs {
			if value, known := s.given.Value(v); known {
				s.row.Set(v, value, true)
			}
		}
		values := s.packRow(e.values)
		changed = changed || values != e.values
		g.add(entry{e.at, values, e.rest})
	}
	if !changed {
		return set
	}
	g.inherit(set)
	g.draft.astray = true
	return g.Set()
}
