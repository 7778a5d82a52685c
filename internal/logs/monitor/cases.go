package monitor

import (
	"cmp"
	"hash/crc64"
	"maps"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/history"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/verdict"
)

// follower judges cases, of each of which it remembers an S.
type follower[S any] interface {
	// Step takes the row that the log's columns hold. Its clocks have moved on by elapsed, or at step 0 show that.
	Step(c *openCase[S], elapsed history.Time) error
	// End gives a case its remaining verdicts.
	End(c *openCase[S], closed bool) error
	// Flush reports all that the rows so far have settled.
	Flush() error
}

// openCase is a case that may get more rows. There can be millions, so what few runs need lies in extras.
type openCase[S any] struct {
	name   string
	serial int
	steps  int
	clock  rows.Clock // if no bound has a unit
	time   history.Time
	*extras
	state S
}

type extras struct {
	kept    []string // of the steps that have no verdict yet, or of the first row
	closing rules.Frame
}

// takeKept returns the kept columns of the first step that has no verdict yet, which is about to get one.
func (c *openCase[S]) takeKept(l *Log) []string {
	if len(l.keep) == 0 {
		return nil
	}
	kept := c.kept[:len(l.keep)]
	if !l.options.PerCase {
		c.kept = c.kept[len(l.keep):]
	}
	return kept
}

// withoutSteps is the outcome of a formula in a case that has no steps.
func withoutSteps(f *rules.Formula, closed bool) history.Outcome {
	if !closed {
		return history.Outcome{Step: -1}
	}
	return history.Outcome{Verdict: verdict.Of(f.HoldsWithoutSteps()), Step: -1}
}

// sorter hands each row to its case.
type sorter[S any] struct {
	*Log
	follower follower[S]
	open     map[string]*openCase[S]
	current  *openCase[S]
	begun    int
	ended    []uint64 // hashes of some cases that a row ended lately
}

func follow[S any](l *Log, f follower[S]) {
	s := &sorter[S]{Log: l, follower: f, open: map[string]*openCase[S]{}}
	l.flush = f.Flush
	l.run = func() error {
		err := s.readAll()
		return cmp.Or(err, f.Flush()) // the verdicts before a fault are kept
	}
}

func (s *sorter[S]) readAll() error {
	for s.reader.Next() {
		if err := s.readRow(); err != nil {
			return err
		}
	}
	if err := s.reader.Err(); err != nil {
		return err
	}
	if err := s.follower.Flush(); err != nil {
		return err
	}
	left := slices.AppendSeq(make([]*openCase[S], 0, len(s.open)), maps.Values(s.open))
	slices.SortFunc(left, func(a, b *openCase[S]) int { return cmp.Compare(a.serial, b.serial) })
	s.open = nil
	for i, c := range left {
		left[i] = nil
		if err := s.cancelled(); err != nil {
			return err
		}
		if err := s.follower.End(c, s.options.Closed); err != nil {
			return err
		}
	}
	return nil
}

func (s *sorter[S]) readRow() (err error) {
	if s.reader.TraceEnd {
		return s.endTrace()
	}
	name := ""
	if s.HasCases() {
		name, err = s.cases.Name()
		if err != nil {
			return err
		}
	}
	s.events++
	if s.lifecycles == nil || !s.lifecycles.Skip() {
		return s.step(s.find(name))
	}
	if !s.endedLately(name) {
		s.find(name)
	}
	return nil
}

func (s *sorter[S]) endTrace() error {
	if s.reader.EmptyTrace {
		name, err := s.cases.Name()
		if err != nil || !s.options.PerCase {
			s.emptyTraces++
			return nil
		}
		s.find(name)
	}
	if s.current == nil || !s.cases.ByTrace() {
		return nil
	}
	return s.end(s.current, s.options.Closed)
}

func (s *sorter[S]) find(name string) *openCase[S] {
	if s.current != nil && s.current.name == name {
		return s.current
	}
	s.current = s.open[name]
	if s.current != nil {
		return s.current
	}
	c := &openCase[S]{name: strings.Clone(name), serial: s.begun}
	s.current, s.open[c.name] = c, c
	s.begun++
	if len(s.keep) > 0 || s.closing != nil {
		c.extras = &extras{}
	}
	if len(s.keep) > 0 && s.options.PerCase {
		c.kept = s.reader.AppendKept(nil, s.keep)
	}
	if s.reopened.count == 0 && s.endedLately(name) {
		s.reopened.add(name, s.reader.Line)
	}
	return c
}

func (s *sorter[S]) step(c *openCase[S]) error {
	elapsed, err := s.tick(c)
	if err != nil {
		return err
	}
	if err := s.columns.read(); err != nil {
		return err
	}
	closes, err := s.closes(c)
	if err != nil {
		return err
	}
	if len(s.keep) > 0 && !s.options.PerCase {
		c.kept = s.reader.AppendKept(c.kept, s.keep)
	}
	c.steps++
	if err := s.follower.Step(c, elapsed); err != nil || !closes {
		return err
	}
	if c.name != "" {
		s.markEnded(c.name)
	}
	return s.end(c, true)
}

// tick moves a case's clocks to the row's timestamp, and returns by how much.
func (s *sorter[S]) tick(c *openCase[S]) (elapsed history.Time, err error) {
	if !s.program.Timed() {
		s.cases.Tick(&c.clock, c.name)
		return elapsed, nil
	}
	instant, ok, err := s.cases.Time()
	switch {
	case err != nil:
		return elapsed, err
	case !ok && c.steps == 0:
		return elapsed, s.reader.Errorf("the first step of a case has no timestamp, but a rule has a bound in time %s", setting.NameTime)
	case !ok:
		s.timeless.add(c.name, s.reader.Line)
		return elapsed, nil
	}
	shown, before := history.TimeOf(instant), c.time
	c.time = shown
	if c.steps > 0 {
		c.time = shown.Latest(before)
	}
	clocks := s.program.Clocks
	if clocks[syntax.Milliseconds] && shown.Millis < c.time.Millis || clocks[syntax.Days] && shown.Day < c.time.Day {
		s.moved.add(c.name, s.reader.Line)
	}
	return history.Time{Millis: c.time.Millis - before.Millis, Day: c.time.Day - before.Day}, nil
}

func (s *sorter[S]) closes(c *openCase[S]) (bool, error) {
	if s.closing == nil {
		return false, nil
	}
	columns, values := s.closing.columns, s.closing.values
	if err := columns.read(); err != nil {
		return false, err
	}
	if c.closing == nil {
		c.closing = make(rules.Frame, len(columns.row))
	}
	values.Step = c.closing
	columns.advance(values)
	return values.Holds(s.closing.condition), nil
}

func (s *sorter[S]) end(c *openCase[S], closed bool) error {
	delete(s.open, c.name)
	s.current = nil
	return s.follower.End(c, closed)
}

var nameHashes = crc64.MakeTable(crc64.ECMA)

func (s *sorter[S]) markEnded(name string) {
	if s.ended == nil {
		s.ended = make([]uint64, 1<<16)
	}
	hash := crc64.Checksum([]byte(name), nameHashes)
	s.ended[hash%uint64(len(s.ended))] = hash
}

func (s *sorter[S]) endedLately(name string) bool {
	if s.ended == nil {
		return false
	}
	hash := crc64.Checksum([]byte(name), nameHashes)
	return s.ended[hash%uint64(len(s.ended))] == hash
}
