package monitor

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/logs/history"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// Log monitors every case of a file.
type Log struct {
	options     Options
	program     *rules.Program
	now         *history.Time
	audit       *audit             // nil for a formula
	closing     *closing           // nil if no row ends a case
	closingRule []*rules.Rule      // none or one
	evaluator   *history.Evaluator // nil if the formula fits a network
	batch       int                // batchSize
	room        int                // roomForNodes

	reader     *rows.Reader
	cases      *rows.Cases
	lifecycles *rows.Lifecycles // nil if every event is a step
	columns    *columns
	keep       []rows.Attribute

	run, flush func() error
	cancelled  func() error
	report     func(Finding) error

	events          int
	emptyTraces     int // that were skipped
	moved, timeless occurrences
	reopened        occurrences
}

// closing is the condition on a row that ends its case.
type closing struct {
	condition *rules.Formula
	columns   *columns
	values    *rules.Valuation
}

// occurrences counts the rows that a note is about.
type occurrences struct {
	count int
	first string
}

func (o *occurrences) add(name string, line int) {
	o.count++
	if o.count > 1 {
		return
	}
	o.first = fmt.Sprintf("first on line %d", line)
	if name != "" {
		o.first += fmt.Sprintf(", in %.60q", name)
	}
}

// HasCases reports whether findings name a case.
func (l *Log) HasCases() bool {
	return l.audit != nil || l.options.Case != "" || l.reader.Format == rows.XES
}

// HasDeadlines reports whether a bound has a unit, so that a finding can have a deadline.
func (l *Log) HasDeadlines() bool { return l.program.Timed() }

// Run reads the log. It reports a formula's verdicts in the order in which the rows settle them and those before them
// in their case, and a book's when their case ends.
func (l *Log) Run(report func(Finding) error) error {
	l.report = report
	if err := l.run(); err != nil || l.events == 0 {
		return err
	}
	return l.reader.AbsentKept(l.keep)
}

func (l *Log) idle() error {
	if err := l.flush(); err != nil || l.options.Idle == nil {
		return err
	}
	return l.options.Idle()
}

func (l *Log) future(closed bool) history.Future {
	return history.Future{Ended: true, Closed: closed, Now: l.now}
}

// Notes says what a reader of the verdicts should know about the input.
func (l *Log) Notes() []string {
	r := l.reader
	notes := slices.Concat(r.Notes(), l.cases.Notes())
	add := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	if l.lifecycles != nil {
		notes = append(notes, l.lifecycles.Notes()...)
	}
	for _, columns := range l.allColumns() {
		for _, note := range columns.notes() {
			if l.events > 0 && !slices.Contains(notes, note) {
				add("%s", note)
			}
		}
	}
	if n := l.moved.count; n > 0 {
		add("timestamps go back at %s (%s); rows are taken in file order, and such a step has the latest time and date of its case so far",
			source.Count(n, "row"), l.moved.first)
	}
	if n := l.timeless.count; n > 0 {
		add("there is no timestamp at %s (%s); such a step has the time of the one before it", source.Count(n, "row"), l.timeless.first)
	}
	if l.reopened.count > 0 {
		add("a row that comes after %s ended its case starts a new case of that name (%s)", setting.ClosedWhen, l.reopened.first)
	}
	if l.emptyTraces > 0 {
		add("skipped %s with no event", source.Count(l.emptyTraces, "trace"))
	}
	if !l.HasCases() && l.cases.Absent() == nil {
		add("the rows were read as one stream; %s %s gives each case its own", setting.SplitByCase, rows.CaseName)
	}
	if l.events == 0 && r.Err() == nil {
		add("the input has no rows")
	}
	return notes
}
