package events

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
)

// Case is a case that may get more events. It is small, because a table's cases all stay open to its end.
type Case[S any] struct {
	Name  string
	State S // the caller's

	rows  int
	clock rows.Clock
	*memory
}

// Log reads the cases of one file. S is what the caller keeps for each.
type Log[S any] struct {
	*Alphabet
	reader     *rows.Reader
	cases      *rows.Cases
	lifecycles *rows.Lifecycles
	activity   rows.Column
	keep       []rows.Attribute

	variables []*variable // by index
	wanted    []*variable // those that some activity gives
	lasting   []*variable // the inputs, and those that may stand for a category

	open              roster[S]
	current, recalled *Case[S]
	first, latest     *kleene.Row // of the recalled case
	row               *kleene.Row
	packed            []byte
	rows              int
}

// Open starts to read a log.
func Open[S any](a *Alphabet, r *rows.Reader, columns Columns) (*Log[S], error) {
	n := len(a.Model.Vars)
	l := &Log[S]{
		Alphabet: a, reader: r, cases: r.WantCases(columns.Case), lifecycles: r.WantLifecycles(),
		activity: r.Want(cmp.Or(columns.Activity, rows.Activity)), first: kleene.NewRow(n), latest: kleene.NewRow(n), row: kleene.NewRow(n),
	}
	for _, v := range a.Model.Vars {
		wanted := wantVariable(r, a, v, columns.Renamed[v.Name])
		l.variables = append(l.variables, wanted)
		if !wanted.input && !slices.ContainsFunc(a.activities, func(a *Activity) bool { return slices.Contains(a.Writes, v.Next()) }) {
			wanted.oneHot = nil
			continue
		}
		l.wanted = append(l.wanted, wanted)
		if wanted.input || wanted.oneHot != nil {
			l.lasting = append(l.lasting, wanted)
		}
	}
	for _, name := range columns.Keep {
		l.keep = append(l.keep, r.WantAttribute(name))
	}
	if err := r.Start(); err != nil || r.Format != rows.CSV {
		return l, err
	}
	return l, l.absent()
}

// absent refuses a file that has not shown the cases, the activities, and each column that the user named.
func (l *Log[S]) absent() error {
	r := l.reader
	if err := l.cases.Absent(); err != nil {
		return err
	}
	if !r.Has(l.activity) {
		return r.Absent(l.activity, " for the activities "+string(setting.NameActivity))
	}
	for _, v := range l.variables {
		if v.renamed && !v.hasOwn(r) {
			return r.Absent(v.own[0].Event, fmt.Sprintf(" for the variable %s", v))
		}
	}
	return r.AbsentKept(l.keep)
}

// Run reads the log. It calls step with each event as soon as its values are sure, and end with each case in the order
// of their first events: with a trace when that ends, and with any other at the end of the file.
// An event waits while a later row may give its case an attribute that it needs, and with no step all events wait.
// So end must take those that are Waiting.
func (l *Log[S]) Run(step func(*Case[S], Event) error, end func(*Case[S]) error) error {
	r := l.reader
	for r.Next() {
		if err := l.takeRow(step, end); err != nil {
			return err
		}
	}
	if r.Err() != nil {
		return r.Err()
	}
	if err := l.absent(); err != nil && l.rows > 0 {
		return err
	}
	for i := range l.open.count {
		if err := end(l.open.at(i)); err != nil {
			return err
		}
	}
	return nil
}

func (l *Log[S]) takeRow(step func(*Case[S], Event) error, end func(*Case[S]) error) error {
	r := l.reader
	if r.TraceEnd && !l.cases.ByTrace() {
		return nil
	}
	c, err := l.find()
	if err == nil {
		err = l.readTrace(c)
	}
	if err != nil {
		return err
	}
	if r.TraceEnd {
		err = end(c)
		l.current = nil
		return err
	}
	c.rows++
	l.rows++
	e, err := l.identify(c)
	if err != nil || e.Takes == nil {
		return err
	}
	l.cases.Tick(&c.clock, c.Name)
	var open bool
	e.Values, open, err = l.readValues(c, e.Takes)
	switch {
	case err != nil:
	case step == nil || open || c.memory != nil && c.waiting != nil:
		c.wait(&e)
	default:
		err = step(c, e)
	}
	return err
}

// find returns the current row's case.
func (l *Log[S]) find() (*Case[S], error) {
	name, err := l.cases.Name()
	if err != nil || l.current != nil && (l.current.Name == name || l.cases.ByTrace()) {
		return l.current, err
	}
	added := true
	if l.cases.ByTrace() {
		l.current = &Case[S]{Name: name}
	} else {
		l.current, added = l.open.find(name)
	}
	if added && len(l.keep) > 0 {
		l.current.remember().kept = l.reader.AppendKept(nil, l.keep)
	}
	return l.current, nil
}

// identify returns the current row's event without its values. It Takes nothing if it is skipped for its lifecycle.
func (l *Log[S]) identify(c *Case[S]) (Event, error) {
	r := l.reader
	name, lifecycle := r.Cell(l.activity).Text, l.lifecycles.Text()
	a := l.named[name]
	if a == nil {
		name = Name(name)
		a = l.named[name]
	}
	var inPhase *Activity
	if lifecycle != "" || a == nil {
		inPhase = l.inPhase(name, cmp.Or(lifecycle, "complete"))
	}
	switch {
	case inPhase != nil:
		a = inPhase
	case l.lifecycles.Skip():
		return Event{}, nil
	case name == "" && !r.Has(l.activity):
		return Event{}, l.absent()
	case name == "":
		return Event{}, r.Errorf("this event has no activity: column %q is empty", r.NameOf(l.activity))
	case a == nil:
		a = l.Foreign()
	}
	return Event{Event: finding.Event{Number: c.rows - 1, Activity: cmp.Or(a.Name, name), Line: r.Line}, Takes: a}, nil
}

// CountGaps records that an event wrote some variables with no value from the log.
func (l *Log[S]) CountGaps(vars []*expr.Var) {
	for _, v := range vars {
		l.variables[v.Index].gaps++
	}
}

// Open yields the cases that have begun, and maybe some that have ended.
func (l *Log[S]) Open() iter.Seq[*Case[S]] {
	return func(yield func(*Case[S]) bool) {
		if l.cases.ByTrace() && l.current != nil {
			yield(l.current)
		}
		for i := 0; i < l.open.count && yield(l.open.at(i)); i++ {
		}
	}
}

// Total counts the cases of a table so far, which are all known before any ends. For traces it is 0.
func (l *Log[S]) Total() int { return l.open.count }

// BeforeWaiting makes Run call first whenever it is about to wait for input.
func (l *Log[S]) BeforeWaiting(first func() error) { l.reader.BeforeWaiting(first) }

// Notes says what a reader of the verdicts should know about the log.
func (l *Log[S]) Notes() []string {
	r := l.reader
	notes := slices.Concat(r.Notes(), l.cases.Notes(), l.lifecycles.Notes())
	for _, v := range l.wanted {
		if note := v.note(r); note != "" {
			notes = append(notes, note)
		}
	}
	if l.rows == 0 && r.Err() == nil {
		notes = append(notes, "the log has no events")
	}
	return notes
}
