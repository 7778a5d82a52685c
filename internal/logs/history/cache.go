package history

import (
	"github.com/ada/ada/internal/logs/rules"
)

// cache is what one p U q or p S q remembers for a round, so that the work on it stays linear in the length of the case.
type cache struct {
	round  int
	walked int // positions

	// The rest is for a formula on which walking has already cost as much as a pass over the case.
	stops    *stops
	bindings map[string]*binding // by the values of the lets that it reads
	stored   int                 // truths, in all of those
}

// binding is the work on a formula under some values of the lets that it reads.
type binding struct {
	walked int
	truths []truth // at every position, once walking has cost as much as finding them all
}

// Past one of these limits a formula's bindings are dropped, which keeps their truths within about 64 MB.
const (
	maxStored   = 1 << 23
	maxBindings = 1 << 12
)

// searchCost is about how many positions could be walked in the time of one search in an index.
const searchCost = 8

// reach evaluates p U q or p S q. It walks from the position, which in most cases ends after a few steps. If walks
// add up, it evaluates all positions at once for values that recur, and for the others it walks with an index.
func (e *Evaluator) reach(f *rules.Formula, i int) truth {
	c := &e.caches[e.slots[f.Index]]
	if c.round != e.round {
		*c = cache{round: e.round}
	}
	limit := 2*e.Len() + e.Patience
	if c.walked <= limit {
		t, walked := e.walk(f, i, nil)
		c.walked += walked
		return t
	}
	b := e.bindingOf(f, c)
	if b.truths == nil && (len(f.Free) == 0 || b.walked > limit) {
		b.truths = e.everywhere(f)
		c.stored += len(b.truths)
	}
	if b.truths != nil {
		return b.truths[i]
	}
	var stops *stops
	if !e.anyValue {
		if c.stops == nil {
			c.stops = e.newStops(f)
		}
		stops = c.stops
	}
	t, walked := e.walk(f, i, stops)
	b.walked += searchCost * walked
	return t
}

func (e *Evaluator) bindingOf(f *rules.Formula, c *cache) *binding {
	e.key = e.key[:0]
	for _, v := range f.Free {
		if !e.anyValue {
			e.key = e.values.Cell(v).Pack(e.key, v.Type)
		}
	}
	if b := c.bindings[string(e.key)]; b != nil {
		return b
	}
	if c.bindings == nil || c.stored > maxStored || len(c.bindings) > maxBindings {
		c.bindings, c.stored = map[string]*binding{}, 0
	}
	b := &binding{}
	c.bindings[string(e.key)] = b
	return b
}
