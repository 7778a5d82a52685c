// Package rules judges a rule book, or a Declare model, on the cases of an event log and on the runs of a model.
package rules

import (
	"context"
	"io"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/logs/monitor"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/source"
)

// Book is some named rules. It may serve several goroutines at once.
type Book struct {
	text  *source.Text
	rules []*rules.Rule
}

// Read reads lines NAME := FORMULA, or else a Declare model in the .decl format. Errors call the book name.
func Read(name string, book io.Reader) (*Book, error) {
	data, err := source.ReadAll(name, book)
	if err != nil {
		return nil, err
	}
	b := &Book{}
	b.text, err = source.Decode(name, data)
	if err != nil {
		return nil, err
	}
	b.rules, err = rules.ReadBook(b.text)
	if err != nil {
		return nil, err
	}
	return b, nil
}

// Names returns the names of the rules, in order.
func (b *Book) Names() []string {
	names := make([]string, len(b.rules))
	for i, rule := range b.rules {
		names[i] = rule.Name
	}
	return names
}

// Option changes how Log works.
type Option struct{ apply func(*monitor.Options) }

// Columns names the columns of the cases, the activities and the timestamps. An empty name keeps the usual one:
// case:concept:name, concept:name, and time:timestamp or else timestamp.
func Columns(cases, activities, timestamps string) Option {
	return Option{func(o *monitor.Options) { o.Case, o.Activity, o.Time = cases, activities, timestamps }}
}

// Closed takes every case as ended, so that nothing stays Unknown.
func Closed() Option { return Option{func(o *monitor.Options) { o.Closed = true }} }

// ClosedWhen ends a case at the first row that meets a condition.
func ClosedWhen(condition string) Option {
	return Option{func(o *monitor.Options) { o.ClosedWhen = &source.Text{Label: "condition", Body: condition} }}
}

// Now says that no open case has a further step before a timestamp, such as "2024-12-31" or "2024-12-31T10:00:00+01:00".
func Now(timestamp string) Option { return Option{func(o *monitor.Options) { o.Now = timestamp }} }

// Zone names the zone of the calendar, and of times with no offset, such as "Europe/Rome".
func Zone(name string) Option { return Option{func(o *monitor.Options) { o.Zone = name }} }

// Finding is the verdict of one rule on one case.
type Finding struct {
	Case, Rule string
	Verdict    dds.Verdict
	// Step settled the verdict. Steps count from 0; it is -1 if the verdict is Unknown or the case has none.
	Step int
	// Deadline is the earliest Now at which an Unknown verdict would be Violated with no further row, or empty.
	Deadline string
}

// Tally sums up the cases for one rule.
type Tally struct {
	Rule                     string
	Holds, Violated, Unknown int
	// Activated counts the cases in which p ever held, for a rule G (p -> q). It is -1 for a rule of another form.
	Activated int
}

// Summary is what is known when a log has been read.
type Summary struct {
	Rules []Tally
	// Notes say what whoever relies on the verdicts should know, such as which activities never occurred.
	Notes []string
}

// Log reads XES, CSV or JSON Lines, perhaps gzipped, once. When a case ends, it calls each, unless that is nil,
// on the case's finding for every rule, and stops if that returns an error. Errors call the log name. It needs no solver.
func (b *Book) Log(ctx context.Context, name string, log io.Reader, each func(Finding) error, options ...Option) (*Summary, error) {
	var o monitor.Options
	for _, option := range options {
		option.apply(&o)
	}
	opened, err := monitor.OpenBook(ctx, b.text, name, log, o)
	if err != nil {
		return nil, err
	}
	err = opened.Run(func(f monitor.Finding) error {
		if each == nil {
			return nil
		}
		return each(Finding{f.Case, f.Rule, dds.Verdict(f.Verdict), f.Step, f.Deadline})
	})
	if err != nil {
		return nil, err
	}
	summary := &Summary{Notes: opened.Notes()}
	for _, t := range opened.Tallies() {
		summary.Rules = append(summary.Rules, Tally{t.Rule, t.Holds, t.Violated, t.Unknown, t.Activated})
	}
	return summary, nil
}
