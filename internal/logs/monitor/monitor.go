// Package monitor judges a formula or a rule book on the cases of a log, in Kleene's logic, as the rows arrive.
//
// Log reads the rows and sorts them into cases. One of three followers then judges each case:
// a rule book's at its end (audit.go); a formula with only bounds in steps after every row (machine.go);
// any other formula in batches of rows (batches.go). The first and the last rest on package history.
package monitor

import (
	"context"
	"io"
	"strings"
	"time"
	_ "time/tzdata" // so that a zone means the same on a system that has no database of them

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/history"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Options say how a log is read and divided into cases, and what is reported.
type Options struct {
	// The columns of the cases, activities and timestamps, if they aren't the usual ones.
	// For a formula, a table with no Case is one stream.
	Case, Activity, Time string

	Zone       string       // a name such as Europe/Rome: that of the calendar, and of times with no offset
	Now        string       // a timestamp before which no open case has a further step
	Closed     bool         // the end of the input, or of a trace, is the end of the run
	ClosedWhen *source.Text // the condition on a row that ends its case
	PerCase    bool         // report step 0 only, as a rule book always does
	Keep       []string     // columns to carry along
	// NoActivations spares a book the work for Tally.Activated.
	NoActivations bool

	// These are as in rows.Options. Idle is called after the findings so far have been reported.
	Decimal byte
	Whole   bool
	Idle    func() error
}

// Finding is the verdict of a step, or of a whole case.
type Finding struct {
	Case string
	Rule string // of a book
	// Step counts within the case, from 0. For a whole case it is the step that settled the verdict, or -1.
	Step    int
	Verdict verdict.Verdict
	// Deadline is the earliest date or instant at which an unknown verdict would be violated with no further row, if any.
	Deadline string
	Kept     []string // of the step's row, or of a whole case's first
}

// OpenFormula starts to monitor a formula on a log, which messages call name.
func OpenFormula(ctx context.Context, formula *source.Text, name string, in io.Reader, options Options) (*Log, error) {
	rule, err := rules.Parse("", formula)
	if err != nil {
		return nil, err
	}
	l, err := newLog(options, rule)
	if err != nil {
		return nil, err
	}
	f, err := l.program.Add(rule, l.closingRule...)
	if err != nil {
		return nil, err
	}
	if fitsNetwork(l.program) {
		follow(l, newStepper(l, f))
	} else {
		follow(l, newBatcher(l, f))
	}
	return l, l.start(ctx, name, in)
}

// OpenBook starts to monitor a rule book or a Declare model on a log, which messages call name.
func OpenBook(ctx context.Context, book *source.Text, name string, in io.Reader, options Options) (*Log, error) {
	all, err := rules.ReadBook(book)
	if err != nil {
		return nil, err
	}
	options.PerCase = true
	l, err := newLog(options)
	if err != nil {
		return nil, err
	}
	l.audit, err = newAudit(l, all)
	if err != nil {
		return nil, err
	}
	follow(l, l.audit)
	return l, l.start(ctx, name, in)
}

// newLog reads the options. The uses of columns in the given rules count towards their types in the closing condition.
func newLog(options Options, others ...*rules.Rule) (*Log, error) {
	zone, err := loadZone(options.Zone)
	if err != nil {
		return nil, err
	}
	l := &Log{options: options, program: &rules.Program{Activity: options.Activity, Zone: zone}, batch: batchSize, room: roomForNodes}
	if options.Now != "" {
		instant, ok := expr.ParseDate(options.Now, zone)
		if !ok {
			return nil, source.Errorf("", 0, "%s %.40q is no timestamp; write 2024-12-31 or 2024-12-31T10:00:00+01:00", setting.InNow, options.Now)
		}
		if zone != nil {
			instant = instant.In(zone)
		}
		now := history.TimeOf(instant)
		l.now = &now
	}
	if options.ClosedWhen != nil {
		err = l.readClosing(others)
	}
	return l, err
}

func loadZone(name string) (*time.Location, error) {
	if name == "" {
		return nil, nil
	}
	if offset := strings.TrimPrefix(name, "UTC"); strings.HasPrefix(offset, "+") || strings.HasPrefix(offset, "-") {
		if instant, ok := expr.ParseDate("2000-01-01T00:00"+offset, nil); ok {
			return instant.Location(), nil
		}
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, source.Errorf("", 0, "%s there is no zone %.60q; give a name such as Europe/Rome or UTC, or an offset such as +01:00", setting.InZone, name)
	}
	return zone, nil
}

func (l *Log) readClosing(others []*rules.Rule) error {
	text := l.options.ClosedWhen
	rule, err := rules.Parse("", text)
	if err != nil {
		return err
	}
	program := &rules.Program{Activity: l.program.Activity, Zone: l.program.Zone}
	condition, err := program.Add(rule, others...)
	if err != nil {
		return err
	}
	if !condition.Local {
		return text.Errorf(rule.Beyond(), "a temporal operator or a let can't end a case; the condition is about one row")
	}
	l.closingRule = []*rules.Rule{rule}
	l.closing = &closing{condition: condition, columns: &columns{program: program}, values: program.NewValuation()}
	return nil
}

// start reads the header of a table, and refuses one that lacks a column.
func (l *Log) start(ctx context.Context, name string, in io.Reader) error {
	o := l.options
	r := rows.New(ctx, name, in, rows.Options{Decimal: o.Decimal, Zone: l.program.Zone, Whole: o.Whole, Idle: l.idle})
	r.DatesAnywhere = true
	l.reader, l.cases = r, r.WantCases(o.Case)
	l.cancelled = ctx.Err
	l.cases.WantTime(o.Time)
	l.columns = &columns{program: l.program}
	for _, columns := range l.allColumns() {
		columns.want(r)
	}
	for _, name := range o.Keep {
		l.keep = append(l.keep, r.WantAttribute(name))
	}
	if l.audit != nil {
		l.lifecycles = r.WantLifecycles()
	}
	if err := r.Start(); err != nil || r.Format != rows.CSV {
		return err
	}
	for _, columns := range l.allColumns() {
		if err := columns.absent(o.Activity, l.audit != nil); err != nil {
			return err
		}
	}
	if l.program.Timed() || o.Time != "" {
		if err := l.cases.AbsentTime(" for the timestamps " + string(setting.NameTime)); err != nil {
			return err
		}
	}
	if err := r.AbsentKept(l.keep); err != nil || !l.HasCases() {
		return err
	}
	return l.cases.Absent()
}

func (l *Log) allColumns() []*columns {
	if l.closing == nil {
		return []*columns{l.columns}
	}
	return []*columns{l.columns, l.closing.columns}
}
