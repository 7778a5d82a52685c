package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// Columns says where a log has what. An empty name stands for the one that XES standardises.
type Columns struct {
	Case, Activity string
	Renamed        map[string]string // by variable
	Keep           []string
}

// Check refuses the renaming of a variable that m doesn't have.
func (c Columns) Check(m *model.Model) error {
	for _, name := range slices.Sorted(maps.Keys(c.Renamed)) {
		if m.Var(name) == nil {
			var names []string
			for _, v := range m.Vars {
				names = append(names, v.Name)
			}
			return source.Errorf(m.File, 0, "%s the model has no variable %q%s", setting.InColumns, name, source.Hint(name, names))
		}
	}
	return nil
}

// Log follows the cases of one file.
type Log struct {
	*Follower
	columns             Columns
	reader              *rows.Reader
	cases               *rows.Cases
	activity, lifecycle rows.Column
	vars, keep          []rows.Attribute

	open    roster
	traced  *kleene.Row // the values of the current case's trace
	current *openCase
	gaps    []int // by variable
	skipped int
	events  int
}

// Open starts to read a log.
func (f *Follower) Open(r *rows.Reader, columns Columns) (*Log, error) {
	l := &Log{
		Follower: f, columns: columns, reader: r, cases: r.WantCases(columns.Case), lifecycle: r.Want(rows.Lifecycle),
		activity: r.Want(cmp.Or(columns.Activity, rows.Activity)), traced: kleene.NewRow(len(f.model.Vars)),
		gaps: make([]int, len(f.model.Vars)),
	}
	for _, v := range f.model.Vars {
		l.vars = append(l.vars, r.WantAttribute(cmp.Or(columns.Renamed[v.Name], v.Name)))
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
func (l *Log) absent() error {
	r := l.reader
	if err := l.cases.Absent(); err != nil {
		return err
	} else if !r.Has(l.activity) {
		return r.Absent(l.activity, " for the activities "+string(setting.NameActivity))
	}
	for i, v := range l.model.Vars {
		if l.columns.Renamed[v.Name] != "" && !r.HasAttribute(l.vars[i]) {
			return r.Absent(l.vars[i].Event, fmt.Sprintf(" for the variable %s", v))
		}
	}
	return r.AbsentKept(l.keep)
}

// Run reports each case in the order of their first events: a trace when it ends, and any other at the end of the file.
func (l *Log) Run(report func(*finding.Case) error) (err error) {
	defer symbolic.Catch(&err)
	r := l.reader
	for r.Next() {
		if r.TraceEnd && !l.cases.ByTrace() {
			continue
		}
		c, err := l.find()
		if err == nil && r.TraceEnd {
			l.current, err = nil, report(new(l.finding(c)))
		} else if err == nil {
			err = l.step(c)
		}
		if err != nil {
			return err
		}
	}
	if r.Err() != nil {
		return r.Err()
	} else if err := l.absent(); err != nil && l.events > 0 {
		return err
	}
	for i := range l.open.count {
		if err := report(new(l.finding(l.open.at(i)))); err != nil {
			return err
		}
	}
	return nil
}

// find returns the current row's case.
func (l *Log) find() (*openCase, error) {
	name, err := l.cases.Name()
	if err != nil || l.current != nil && (l.current.name == name || l.cases.ByTrace()) {
		return l.current, err
	}
	added := true
	if l.cases.ByTrace() {
		l.current = &openCase{name: name}
	} else {
		l.current, added = l.open.find(name)
	}
	if added {
		l.current.at = l.start
		if len(l.keep) > 0 {
			l.current.remark().kept = l.reader.AppendKept(nil, l.keep)
		}
	}
	return l.current, nil
}

func (l *Log) step(c *openCase) error {
	r := l.reader
	c.events++
	l.events++
	if err := l.readTrace(c); err != nil {
		return err
	}
	if phase := r.Cell(l.lifecycle).Text; strings.EqualFold(phase, "start") || strings.EqualFold(phase, "schedule") {
		l.skipped++
		return nil
	}
	l.cases.Tick(&c.clock, c.name)
	name := r.Cell(l.activity).Text
	if name == "" && !r.Has(l.activity) {
		return l.absent()
	} else if name == "" {
		return r.Errorf("this event has no activity: column %q is empty", r.NameOf(l.activity))
	}
	a := l.activities[name]
	if a == nil {
		if c.at != nil {
			l.advance(c, nil, finding.Event{Number: c.events - 1, Activity: strings.Clone(name), Line: r.Line})
		}
		return nil
	}
	for _, v := range a.writes {
		value, known, err := r.Value(l.vars[v.Index].Event, v.Type)
		if err != nil {
			return err
		} else if !known {
			value, known = l.traced.Value(v.Now())
		}
		l.Follower.event.Set(v, value, known)
	}
	if c.at != nil {
		for _, v := range l.advance(c, a, finding.Event{Number: c.events - 1, Activity: a.name, Line: r.Line}) {
			l.gaps[v.Index]++
		}
	}
	return nil
}

// readTrace fills traced. A case keeps its trace's values, since a table may have them on its first row alone.
func (l *Log) readTrace(c *openCase) error {
	clear(l.traced.Known)
	if c.remarks != nil && c.traced != "" {
		l.traced.Unpack(c.traced, l.model.Vars)
	}
	changed := false
	for i, column := range l.vars {
		if l.reader.Cell(column.Trace).Kind == rows.Absent {
			continue
		}
		v := l.model.Vars[i]
		value, known, err := l.reader.Value(column.Trace, v.Type)
		if err != nil {
			return err
		}
		if old, had := l.traced.Value(v); known && (!had || !old.Equal(value)) {
			l.traced.Set(v, value, true)
			changed = true
		}
	}
	if changed {
		l.key = l.traced.Pack(l.key[:0], l.model.Vars)
		c.remark().traced = string(l.key)
	}
	return nil
}

// Notes says what a reader of the verdicts should know about the log.
func (l *Log) Notes() []string {
	r := l.reader
	notes := append(r.Notes(), l.cases.Notes()...)
	if l.skipped > 0 {
		notes = append(notes, "skipped "+source.Count(l.skipped, "event")+" of the lifecycle start or schedule")
	}
	for i, v := range l.model.Vars {
		if l.gaps[i] == 0 {
			continue
		}
		note := fmt.Sprintf("%s has no value at %s that wrote it, so it may be any that the guard allows", v, source.Count(l.gaps[i], "event"))
		if column := l.vars[i]; !r.HasAttribute(column) {
			note += "; the log has no such column" + r.Hint(column.Event)
		}
		notes = append(notes, note)
	}
	if l.events == 0 && r.Err() == nil {
		notes = append(notes, "the log has no events")
	}
	return notes
}
