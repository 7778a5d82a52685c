package replay

import (
	"time"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/logs/replay"
)

// Align explains each case by the cheapest runs of the model, and judges it where they end. It overrides KeepGoing.
// An event alone, a visible transition alone, and a value that must differ from the log's cost 1 each.
func Align() Option { return Option{func(s *replay.Options) { s.Align = true }} }

// Closed is Align for cases that are over, so that each run must end in a final state.
func Closed() Option { return Option{func(s *replay.Options) { s.Align, s.Closed = true, true }} }

// Jobs lets so many cases be aligned at a time, in place of one. They are still reported one by one, in order.
func Jobs(n int) Option { return Option{func(s *replay.Options) { s.Jobs = n }} }

// CaseTimeout sets the time after which a case is Unknown, in place of 10 seconds. 0 is none.
func CaseTimeout(limit time.Duration) Option {
	return Option{func(s *replay.Options) { s.CaseTimeout = limit }}
}

// Cost returns the least cost of an alignment of the case, if one was asked for and found.
func (c *Case) Cost() (cost int, ok bool) {
	if a := c.found.Alignment; a != nil {
		return a.Cost, true
	}
	return 0, false
}

// Fitness returns 1 - cost / (events + the cost of a case with no events), if those costs are known.
func (c *Case) Fitness() (fitness float64, ok bool) {
	if a := c.found.Alignment; a != nil && a.HasFitness() {
		return finding.Fitness(a.Cost, a.Worst), true
	}
	return 0, false
}

// Moves returns one cheapest alignment, without its invisible transitions.
func (c *Case) Moves() (moves []Move) {
	if a := c.found.Alignment; a != nil {
		for _, move := range a.Moves {
			moves = append(moves, Move{move})
		}
	}
	return moves
}

// Move is a step of an alignment.
type Move struct{ move finding.Move }

// Kind is "sync" for an event with a transition, "log" for an event alone, and "model" for a transition alone.
func (m Move) Kind() string { return string(m.move.Kind) }

// Activity is the name of the event or of the transition.
func (m Move) Activity() string { return m.move.Activity }

// Event returns the number of the move's event, if it has one.
func (m Move) Event() (number int, ok bool) { return max(m.move.Event, 0), m.move.Event >= 0 }

// Variables returns those that the transition writes with other values than the event gives.
func (m Move) Variables() (names []string) {
	for _, d := range m.move.Values {
		names = append(names, d.Variable)
	}
	return names
}

// Values returns the two values of one of the move's Variables.
func (m Move) Values(variable string) (log, model string) {
	for _, d := range m.move.Values {
		if d.Variable == variable {
			return d.Log, d.Model
		}
	}
	return "", ""
}
