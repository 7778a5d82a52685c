package monitor

import (
	"errors"

	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Stream monitors one run, whose rows are Go values.
type Stream struct {
	machine *machine
	row     *valuation
	given   *kleene.Row
}

// NewStream returns a stream with no step yet.
func NewStream(p *Property) *Stream {
	return &Stream{newMachine(p.network, p.network.horizons(never)), newValuation(p), kleene.NewRow(len(p.vars))}
}

// Step takes a row, unless it is ill-typed, and reports the verdicts that are now settled.
func (s *Stream) Step(row map[string]any, report func(verdict.Verdict)) (err error) {
	if s.machine.closed {
		return errors.New("the stream is closed")
	}
	vars := s.row.property.vars
	for i, v := range vars {
		s.given.Values[i], s.given.Known[i], err = rows.FromGo(row[v.Name], v.Type)
		if err != nil {
			return source.Errorf("", 0, "step %d: column %q: %v", s.machine.length, v.Name, err)
		}
	}
	for i := range vars {
		if s.given.Known[i] {
			s.row.set(i, s.given.Values[i])
		}
	}
	s.machine.step(s.row)
	s.drain(report)
	return nil
}

// Close ends the run, and reports the remaining verdicts.
func (s *Stream) Close(report func(verdict.Verdict)) {
	s.machine.close()
	s.drain(report)
}

func (s *Stream) drain(report func(verdict.Verdict)) {
	for steps, v := s.machine.take(); v != verdict.Unknown; steps, v = s.machine.take() {
		for range steps.to - steps.from + 1 {
			report(v)
		}
	}
}
