package align

import (
	"iter"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

type syncing struct {
	from     *configs.Set
	activity *events.Activity
	values   string
	changed  int
}

// sync returns the configurations to which an event leads from a set, if so many of its values may be other ones.
// A value that may be another may also be the log's, but no cheapest alignment pays for that.
func (a *Aligner) sync(from *configs.Set, e events.Event, changed int) *configs.Set {
	if from == nil {
		return nil
	}
	key := syncing{from, e.Takes, e.Values, changed}
	after, known := a.synced[key]
	if known {
		return after
	}
	g := a.space.Gather()
	for t := range a.ways(e, changed) {
		g.Fire(from, t, a.event, configs.Strict)
	}
	after = g.Set()
	a.synced[key] = after
	a.space.Remember(96 + len(e.Values))
	return after
}

// ways yields each transition of an event once for each choice of so many values to change.
// The aligner's event row then has the values that are kept.
func (a *Aligner) ways(e events.Event, changed int) iter.Seq[*model.Transition] {
	return func(yield func(*model.Transition) bool) {
		for _, t := range e.Takes.Transitions {
			a.event.Unpack(e.Values, e.Takes.Gives)
			forced := a.dropOutOfBounds(t)
			if forced <= changed && !a.choose(t, a.changes[t.Index], changed-forced, yield) {
				return
			}
		}
	}
}

// dropOutOfBounds takes from the event row the values that t can't write, and counts them.
func (a *Aligner) dropOutOfBounds(t *model.Transition) (dropped int) {
	for _, v := range t.Writes {
		if value, known := a.event.Value(v.Next()); known && !v.Admits(value) {
			a.event.Set(v.Next(), value, false)
			dropped++
		}
	}
	return dropped
}

func (a *Aligner) choose(t *model.Transition, among []*expr.Var, count int, yield func(*model.Transition) bool) (more bool) {
	if count == 0 {
		a.space.Poll()
		return yield(t)
	}
	for i, v := range among {
		value, known := a.event.Value(v)
		if !known {
			continue
		}
		a.event.Set(v, value, false)
		if !a.choose(t, among[i+1:], count-1, yield) {
			return false
		}
		a.event.Set(v, value, true)
	}
	return true
}

// leastSyncCost returns a cost below which no configuration can take an event with t.
func (a *Aligner) leastSyncCost(e events.Event, t *model.Transition) int {
	clear(a.event.Known)
	a.event.Unpack(e.Values, e.Takes.Gives)
	cost := a.dropOutOfBounds(t)
	if a.space.Guard(t).Judge(a.event) == verdict.Violated {
		cost++
	}
	return cost
}

// worthChanging returns, for each transition, what it writes for its own guard or a later one to read.
// To give any other variable a value that isn't the log's would cost and gain nothing.
func worthChanging(s *configs.Space) (changes [][]*expr.Var) {
	m := s.Model
	changes = make([][]*expr.Var, len(m.Transitions))
	for _, v := range m.Vars {
		readLater := readAfter(s, v)
		for _, t := range m.Transitions {
			if slices.Contains(t.Writes, v) && (readLater[t.Index] || slices.Contains(s.Guard(t).Reads, v.Next())) {
				changes[t.Index] = append(changes[t.Index], v.Next())
			}
		}
	}
	return changes
}

// readAfter reports, for each transition, whether a guard may read the value that v has after it.
func readAfter(s *configs.Space, v *expr.Var) []bool {
	isLive := slices.Contains(s.Live, v)
	if s.Graph == nil || !isLive {
		return slices.Repeat([]bool{isLive}, len(s.Model.Transitions))
	}
	after, live := make([]bool, len(s.Model.Transitions)), make([]bool, len(s.Graph.Arcs))
	for grew := true; grew; {
		grew = false
		for from, arcs := range slices.Backward(s.Graph.Arcs) {
			for _, arc := range arcs {
				after[arc.Index] = after[arc.Index] || live[arc.To]
				if !live[from] && (slices.Contains(s.Guard(arc.Transition).Reads, v) || live[arc.To] && !slices.Contains(arc.Writes, v)) {
					live[from], grew = true, true
				}
			}
		}
	}
	return after
}
