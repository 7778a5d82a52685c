package align

import (
	"github.com/ada/ada/internal/logs/configs"
)

// table has a cell for each cost so far, and each position in a case: before each event, and after the last.
type table struct {
	*Aligner
	Case
	// estimates, if there are any, leave out what can't be on an alignment that costs the bound.
	// A cell then has the configurations of just its cost, and else those of lower costs too.
	estimates estimates
	bound     int
	partial   bool // some cell may lack configurations
	// anyEnd says that one cheapest alignment tells all that is wanted. So each bound first gets a narrow search,
	// which follows only a few of the model moves into a cell.
	anyEnd, narrow bool
}

// cell is the configurations in which a run may be at one position and cost.
type cell struct {
	synced *configs.Set // straight after the event before it, taken with a transition
	// These have the position's inputs, and come from the three kinds of move.
	bySync, byLog, byModel *configs.Set
	reached                *configs.Set // what invisible transitions make of the three
}

func (a *Aligner) newTable(c Case) *table { return &table{Aligner: a, Case: c} }

func (t *table) at(position, cost int) *cell { return &t.cells[cost*(len(t.Events)+1)+position] }

// search returns the least cost, and the ends of the alignments that have it.
func (t *table) search() Result {
	t.cells = t.cells[:0]
	if t.estimates != nil {
		return t.deepen(unreachable)
	}
	// A move reaches back over as many costs as it may change values, so that many without news end the search.
	for cost, stale := 0, 0; stale <= len(t.alphabet.Model.Vars); cost++ {
		stale++
		if t.fill(cost) {
			stale = 0
		}
		if r, done := t.conclude(cost); done {
			return r
		}
	}
	return Result{Outcome: Impossible}
}

// deepen fills the table anew for each bound, from the least that the estimates allow to so much more.
func (t *table) deepen(slack int) Result {
	least := t.estimates.least()
	for t.bound = least; t.bound < min(least+slack+1, unreachable); t.bound++ {
		if t.anyEnd {
			if r, _ := t.fillToBound(true); r.Outcome == Found {
				return r
			}
		}
		if r, done := t.fillToBound(false); done {
			return r
		}
	}
	return Result{Outcome: Impossible}
}

// narrowEntries is how many configurations with their open values a narrow search keeps after a model move.
const narrowEntries = 4

func (t *table) fillToBound(narrow bool) (r Result, done bool) {
	t.cells, t.narrow = t.cells[:0], narrow
	for cost := range t.bound + 1 {
		t.fill(cost)
	}
	return t.conclude(t.bound)
}

// conclude reports whether the search ends at a cost. All lower ones have been tried in full.
func (t *table) conclude(cost int) (r Result, done bool) {
	ends := t.ends(cost)
	switch {
	case ends == nil:
		return Result{Outcome: Endless}, t.partial
	case t.partial:
		ends = t.space.AsPartial(ends)
	}
	return Result{Closed: t.closed, Cost: cost, Ends: ends}, true
}

// fill adds the cells of the next cost, and reports whether any has more than the one below it.
func (t *table) fill(cost int) (grew bool) {
	s, last := t.space, len(t.Events)
	s.Poll()
	for position := 0; position <= last; position++ {
		t.cells = append(t.cells, cell{})
		c := t.at(position, cost)
		c.synced = t.syncedAt(position, cost)
		if position == last && !t.closed {
			break
		}
		c.bySync = t.arrive(c.synced, position)
		if position > 0 && cost >= logMoveCost(t.Events[position-1]) {
			c.byLog = t.arrive(t.promising(t.at(position-1, cost-logMoveCost(t.Events[position-1])).reached, position, cost), position)
		}
		var below *configs.Set
		if cost > 0 {
			below = t.at(position, cost-1).reached
			c.byModel = t.promising(s.Step(below), position, cost)
		}
		if t.narrow {
			c.byModel = s.Few(c.byModel, narrowEntries)
		}
		if t.estimates == nil {
			c.reached = below
		}
		for _, arrived := range [...]*configs.Set{c.bySync, c.byLog, c.byModel} {
			closure := s.Closure(arrived)
			t.partial = t.partial || closure != nil && closure.Partial
			c.reached = s.Union(c.reached, t.promising(closure, position, cost))
		}
		grew = grew || c.reached != below
	}
	return grew
}

func (t *table) arrive(set *configs.Set, position int) *configs.Set {
	return t.space.Assign(set, t.alphabet.Inputs, t.inputs(position))
}

// syncedAt returns the synced of a cell. At the first position that is the initial configuration.
func (t *table) syncedAt(position, cost int) (synced *configs.Set) {
	if position == 0 && cost == 0 {
		return t.space.Start()
	}
	if position == 0 {
		return nil
	}
	e := t.Events[position-1]
	for changed := range min(cost, len(e.Takes.Writes)) + 1 {
		after := t.sync(t.at(position-1, cost-changed).reached, e, changed)
		synced = t.space.Union(synced, t.promising(after, position, cost))
	}
	return t.space.Trim(synced)
}

// promising returns the part of a set from which the rest of the case may be aligned within the bound.
func (t *table) promising(set *configs.Set, position, cost int) *configs.Set {
	if t.estimates == nil || set == nil {
		return set
	}
	return t.estimates.within(set, position, t.bound-cost)
}

// ends returns the configurations in which the alignments of a cost end.
func (t *table) ends(cost int) (ends *configs.Set) {
	last := len(t.Events)
	if t.closed {
		return t.space.Final(t.at(last, cost).reached)
	}
	for position := last; cost >= 0; position-- {
		ends = t.space.Union(ends, t.at(position, cost).synced)
		if position == 0 {
			break
		}
		cost -= logMoveCost(t.Events[position-1])
	}
	return t.arrive(ends, last)
}
