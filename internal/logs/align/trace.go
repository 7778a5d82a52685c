package align

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/logs/configs"
)

// tracer walks back through a table from the end of a cheapest alignment. Since none is cheaper,
// each configuration on the way has just the cost of its cell.
type tracer struct {
	*table
	position, cost int
	now            runs.Configuration
	firings        []configs.Firing
}

// trace returns the steps of one alignment. It takes an event with a transition wherever it can, the last one first.
// But of two alike events in a row, people see the second as the one too many.
func (t *table) trace(r Result) []Step {
	w := &tracer{table: t, position: len(t.Events), cost: r.Cost}
	w.steps = w.steps[:0] // the last one first
	synced := !t.closed
	if t.closed {
		w.now = t.space.Pick(r.Ends)
	} else {
		for t.at(w.position, w.cost).synced == nil || w.repeats() && w.cost > 0 && t.at(w.position-1, w.cost-1).synced != nil {
			w.passEvent()
		}
		w.now = t.space.Pick(t.at(w.position, w.cost).synced)
	}
	for !synced || w.position > 0 {
		if synced {
			w.undoSync()
		}
		synced = w.undoUnsynced()
	}
	slices.Reverse(w.steps)
	return w.steps
}

// repeats reports whether the event before the position is like the one before it.
func (w *tracer) repeats() bool {
	return w.position >= 2 && logMoveCost(w.Events[w.position-1]) > 0 && w.Events[w.position-1].Takes == w.Events[w.position-2].Takes
}

// passEvent goes back over an event alone.
func (w *tracer) passEvent() {
	w.position--
	w.cost -= logMoveCost(w.Events[w.position])
	w.steps = append(w.steps, Step{Event: w.position})
}

// undoUnsynced goes back from what its cell has reached, over invisible transitions and then over a model move or
// a log move. It returns true if it comes to the cell's synced instead.
func (w *tracer) undoUnsynced() (synced bool) {
	s, c := w.space, w.at(w.position, w.cost)
	switch {
	case !(w.repeats() && w.leadsHere(c.byLog)) && w.leadsHere(c.bySync):
		w.unwind(c.bySync)
		return true
	case w.leadsHere(c.byLog):
		w.unwind(c.byLog)
		w.passEvent()
		w.restoreInputs()
	case w.leadsHere(c.byModel):
		w.unwind(c.byModel)
		w.cost--
		var firing configs.Firing
		w.now, firing = s.UndoAny(w.at(w.position, w.cost).reached, w.visible, w.now)
		w.steps = append(w.steps, Step{firing, -1})
	default:
		s.Fail(errLost)
	}
	return false
}

var errLost = errors.New("internal fault: an alignment can't be traced back")

// leadsHere reports whether invisible transitions lead from a set to the configuration.
func (w *tracer) leadsHere(from *configs.Set) bool { return w.space.Has(w.space.Closure(from), w.now) }

// unwind goes back over those transitions.
func (w *tracer) unwind(from *configs.Set) {
	w.now, w.firings = w.space.Unwind(from, w.now, w.firings[:0])
	for _, firing := range w.firings {
		w.steps = append(w.steps, Step{firing, -1})
	}
}

// undoSync goes back over an event with its transition.
func (w *tracer) undoSync() {
	w.position--
	w.restoreInputs()
	e := w.Events[w.position]
	for changed := range min(w.cost, len(e.Takes.Writes)) + 1 {
		from := w.at(w.position, w.cost-changed).reached
		if from == nil {
			continue
		}
		for t := range w.ways(e, changed) {
			if before, firing, ok := w.space.Undo(from, t, w.event, w.now); ok {
				w.now, w.cost, w.steps = before, w.cost-changed, append(w.steps, Step{firing, w.position})
				return
			}
		}
	}
	w.space.Fail(errLost)
}

// restoreInputs gives the configuration the inputs of its position.
func (w *tracer) restoreInputs() {
	if len(w.alphabet.Inputs) == 0 {
		return
	}
	w.event.Unpack(w.inputs(w.position), w.alphabet.Inputs)
	w.now.Values = slices.Clone(w.now.Values)
	for _, v := range w.alphabet.Inputs {
		value, known := w.event.Value(v)
		if !known {
			value = w.alphabet.Model.Initial[v.Index]
		}
		w.now.Values[v.Index] = value
	}
}
