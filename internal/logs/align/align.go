// Package align explains a case by the cheapest run of a model, with the costs of Mannhardt, de Leoni, Reijers and
// van der Aalst, "Balanced multi-perspective checking of process conformance" (2016), but missing values are free.
//
// It finds the configurations that each prefix of the case reaches at each cost, one cost after the other (Bloemen,
// van de Pol and van der Aalst, "Symbolically aligning observed and modelled behaviour", 2018). That gives the ends
// of all the cheapest alignments, which a verdict needs. One of them is then traced back, and checked without the sets.
package align

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/model"
)

// Case is what an alignment depends on.
type Case struct {
	Start  string // the inputs of a case with no events, packed
	Events []events.Event
}

// inputs returns the packed values that start with the inputs of the moves before an event, or after the last.
func (c Case) inputs(position int) string {
	if len(c.Events) == 0 {
		return c.Start
	}
	return c.Events[min(position, len(c.Events)-1)].Values
}

// Step is a step of a run, an event, or both.
type Step struct {
	configs.Firing     // with no Transition for an event alone
	Event          int // an index of the case's, or -1
}

// Outcome says how a search ended.
type Outcome uint8

// The outcomes.
const (
	Found      Outcome = iota
	Impossible         // no run ends in a final state
	Endless            // invisible transitions lead to too many configurations
)

// Result is the cheapest alignments of a case.
type Result struct {
	Outcome Outcome
	Closed  bool
	Cost    int
	Ends    *configs.Set // of them all
	Steps   []Step       // of one; the next search may overwrite them
}

// Aligner aligns cases in one space, and like it works only within Limited.
type Aligner struct {
	space    *configs.Space
	alphabet *events.Alphabet
	closed   bool

	visible   []*model.Transition
	changes   [][]*expr.Var // by transition: the primed variables to which it may be worth giving other values
	estimator *estimator    // nil where it wouldn't help, or the markings aren't listed
	shortcut  shortcut      // nil where none applies
	event     *kleene.Row
	synced    map[syncing]*configs.Set
	cells     []cell
	steps     []Step
}

// New returns an aligner. With closed, a run must end in a final state. Otherwise it ends with its last event.
func New(space *configs.Space, alphabet *events.Alphabet, closed bool) *Aligner {
	m := alphabet.Model
	a := &Aligner{
		space: space, alphabet: alphabet, closed: closed, changes: worthChanging(space), shortcut: newShortcut(space, closed),
		event: kleene.NewRow(len(m.Vars)), synced: map[syncing]*configs.Set{},
		visible: slices.DeleteFunc(slices.Clone(m.Transitions), func(t *model.Transition) bool { return t.Invisible }),
	}
	if space.Graph != nil && len(space.Live) > 0 {
		a.estimator = newEstimator(space.Graph, closed)
	}
	return a
}

// shortcut finds one cheapest alignment of some cases without the sets, where all alignments end in one configuration.
type shortcut interface {
	search(c Case) (steps []Step, cost int, found bool)
	forget()
}

func newShortcut(s *configs.Space, closed bool) shortcut {
	m := s.Model
	guarded := slices.ContainsFunc(m.Transitions, func(t *model.Transition) bool { return t.Guard != expr.True })
	switch {
	case !closed || len(m.Finals) != 1 || len(m.Vars) > 0 || guarded:
		return nil
	case s.Graph == nil:
		return newDirect(s)
	case len(s.Graph.Markings) <= maxDescended:
		return newDescent(s.Graph)
	default:
		return nil
	}
}

// Forget drops the sets that the aligner remembers. Call it when the space has been tidied.
func (a *Aligner) Forget() {
	clear(a.synced)
	a.cells = nil
	if a.shortcut != nil {
		a.shortcut.forget()
	}
}

// Align returns the cheapest alignments of a case. If it is closed and the model has no inputs, it must have one:
// see Finishes.
func (a *Aligner) Align(c Case) Result {
	r := a.search(c)
	for _, e := range c.Events {
		r.Cost += 1 - logMoveCost(e)
	}
	return r
}

func (a *Aligner) search(c Case) Result {
	if a.shortcut != nil {
		if steps, cost, found := a.shortcut.search(c); found {
			return Result{Closed: true, Cost: cost, Ends: a.space.At(a.alphabet.Model.Finals[0]), Steps: steps}
		}
	}
	if a.closed && len(a.alphabet.Inputs) > 0 {
		if r := a.Finishes(c); r.Outcome != Found {
			return r
		}
	}
	t := a.newTable(c)
	t.estimates = a.estimate(c)
	t.anyEnd = a.space.Graph == nil && a.closed && a.space.Map == nil && len(a.alphabet.Model.Finals) == 1
	r := t.search()
	if r.Outcome == Found {
		r.Steps = t.trace(r)
	}
	return r
}

// Finishes looks for a run to a final state with the inputs of a case, whatever its events. Unlike Align it sees
// when there is none, unless the values grow for ever. The Cost is that of a case with these inputs and no events.
func (a *Aligner) Finishes(c Case) Result {
	inputsOnly := Case{Start: c.Start}
	for _, e := range c.Events {
		e.Takes = a.alphabet.Foreign()
		e.Values = e.Values[:len(e.Values)-len(a.event.Unpack(e.Values, a.alphabet.Inputs))]
		if n := len(inputsOnly.Events); n == 0 || inputsOnly.Events[n-1].Values != e.Values {
			inputsOnly.Events = append(inputsOnly.Events, e)
		}
	}
	if a.space.Graph == nil { // there a search of all runs seldom ends, so the likely ones go first
		t := a.newTable(inputsOnly)
		t.estimates, t.anyEnd = a.estimate(inputsOnly), true
		if t.estimates != nil {
			if r := t.deepen(likelySlack); r.Outcome == Found {
				return r
			}
		}
	}
	return a.newTable(inputsOnly).search()
}

// likelySlack is how much longer the guards may make the shortest run, before Finishes searches all runs.
const likelySlack = 8

// logMoveCost is what the search counts for an event alone. One that can be nothing else is counted afterwards.
func logMoveCost(e events.Event) int { return min(len(e.Takes.Transitions), 1) }
