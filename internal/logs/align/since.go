package align

import (
	"slices"

	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/verdict"
)

// ViolatedSince returns the index of the event since which all the runs with some moves have been violated,
// and where they were after it. It returns -1 and nil if they have been from the start. The moves are those of Check.
// For a case that fits, this is what plain replay finds.
func (a *Aligner) ViolatedSince(c Case, moves []finding.Move) (event int, then *configs.Set) {
	s, inputs := a.space, a.alphabet.Inputs
	event = -1
	position, at := 0, s.Start()
	settled := at // after the last sync move
	if len(c.Events) == 0 {
		return event, nil
	}
	for _, move := range moves {
		at = s.Closure(s.Assign(at, inputs, c.inputs(position)))
		g := s.Gather()
		switch move.Kind {
		case finding.ModelMove:
			g.Fire(at, move.Transition, nil, configs.Strict)
			at = g.Set()
		case finding.Sync:
			a.keepAgreed(c, move)
			for _, t := range c.Events[position].Takes.Transitions {
				g.Fire(at, t, a.event, configs.Strict)
			}
			at = g.Set()
			settled = at
		case finding.LogMove:
			settled = s.Assign(settled, inputs, c.inputs(position))
		}
		switch {
		case at == nil: // a closure was partial
			return len(c.Events) - 1, nil
		case move.Kind == finding.ModelMove:
			continue
		case s.Verdict(settled) != verdict.Violated:
			event, then = len(c.Events)-1, nil // if it stays so, the steps after the last event are to blame
		case then == nil:
			event, then = position, settled
		}
		position++
	}
	return event, then
}

// keepAgreed puts into the event row those values of a move's event that its transition writes too.
func (a *Aligner) keepAgreed(c Case, move finding.Move) {
	e := c.Events[move.Event]
	a.event.Unpack(e.Values, e.Takes.Gives)
	for _, v := range e.Takes.Writes {
		if slices.ContainsFunc(move.Values, func(d finding.Difference) bool { return d.Variable == v.Name }) {
			a.event.Known[a.event.At(v)] = false
		}
	}
}
