package monitor

import (
	"errors"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/history"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Stream monitors one run, whose rows are Go values.
type Stream struct {
	program *rules.Program
	formula *rules.Formula
	row     []rules.Given
	steps   int
	closed  bool

	*workspace                    // if the formula fits a network
	evaluator  *history.Evaluator // if not
	given      int                // how many verdicts the evaluator has given
	kept       int                // how many steps it had when it last forgot some
	time       history.Time
}

// NewStream returns a stream with no step yet.
func NewStream(formula *source.Text) (*Stream, error) {
	rule, err := rules.Parse("", formula)
	if err != nil {
		return nil, err
	}
	s := &Stream{program: &rules.Program{}}
	s.formula, err = s.program.Add(rule)
	if err != nil {
		return nil, err
	}
	s.row = make([]rules.Given, len(s.program.Variables))
	if fitsNetwork(s.program) {
		n := newNetwork(s.formula)
		s.workspace = &workspace{newMachine(n, n.horizons(never)), s.program.NewValuation()}
	} else {
		s.evaluator = history.New(s.program)
	}
	return s, nil
}

// Step takes a row, unless it is ill-typed, and reports the verdicts that are now settled.
func (s *Stream) Step(row map[string]any, report func(verdict.Verdict)) error {
	if s.closed {
		return errors.New("the stream is closed")
	}
	if err := s.read(row); err != nil {
		return source.Errorf("", 0, "step %d: %v", s.steps, err)
	}
	s.steps++
	if s.evaluator == nil {
		s.program.Advance(s.values, s.row)
		s.machine.step(s.values)
	} else {
		s.evaluator.Append(s.row, s.time)
	}
	s.drain(report)
	if s.evaluator != nil && s.evaluator.Len() > 2*s.kept+8 {
		s.evaluator.Load(s.evaluator.Forget([]history.Question{{Formula: s.formula, From: s.given, Onwards: true}}))
		s.kept = s.evaluator.Len()
	}
	return nil
}

func (s *Stream) read(row map[string]any) error {
	for i, v := range s.program.Variables {
		if v.Origin == rules.Count {
			continue
		}
		value, ok, err := rows.FromGo(row[v.Column], v.Type)
		if err != nil {
			return source.Errorf("", 0, "column %q: %v", v.Column, err)
		}
		s.row[i] = rules.Given{Value: value}
		if ok && (v.Type != expr.StringType || value.Str != "" && (!v.Loose || value.Str != "NaN")) {
			s.row[i].By = rules.Event
		}
		if v.Loose {
			s.row[i].Str, _ = rules.Canonical(value.Str, nil)
		}
	}
	if !s.program.Timed() {
		return nil
	}
	return s.readTime(row)
}

func (s *Stream) readTime(row map[string]any) error {
	stamp := row["time:timestamp"]
	if stamp == nil || stamp == "" {
		stamp = row["timestamp"]
	}
	instant, ok := stamp.(time.Time)
	if text, isText := stamp.(string); isText {
		instant, ok = expr.ParseDate(text, nil)
	}
	switch {
	case ok:
		s.time = history.TimeOf(instant)
	case stamp != nil && stamp != "":
		return source.Errorf("", 0, "the timestamp %.40v is no time.Time, and no date such as 2024-12-31T10:00:00Z", stamp)
	case s.steps == 0:
		return errors.New(`the first step has no "time:timestamp" or "timestamp", but the formula has a bound in time`)
	}
	return nil
}

// Close ends the run, and reports the remaining verdicts.
func (s *Stream) Close(report func(verdict.Verdict)) {
	s.closed = true
	if s.evaluator == nil {
		s.machine.close()
	}
	s.drain(report)
}

func (s *Stream) drain(report func(verdict.Verdict)) {
	if s.evaluator != nil {
		for _, outcome := range s.evaluator.Judge(nil, s.formula, s.given, s.steps-1, history.Future{Ended: s.closed, Closed: s.closed}) {
			report(outcome.Verdict)
			s.given++
		}
		return
	}
	for steps, v := s.machine.take(); v != verdict.Unknown; steps, v = s.machine.take() {
		for range steps.to - steps.from + 1 {
			report(v)
		}
	}
}
