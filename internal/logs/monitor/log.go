package monitor

import (
	"cmp"
	"fmt"
	"hash/crc64"
	"maps"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Options say how a log is divided into cases, and what is reported.
type Options struct {
	Case    string   // the column that names the cases; with none, a table is one stream
	Closed  bool     // the end of the input, or of a trace, is the end of the run
	PerCase bool     // report step 0 only
	Keep    []string // columns to carry along
}

// Finding is the verdict of a step, or of a whole case.
type Finding struct {
	Case string
	// Step counts within the case, from 0. For a whole case it is the step that settled the verdict, or -1.
	Step    int
	Verdict verdict.Verdict
	Kept    []string // of the step's row, or of a whole case's first
}

// Log monitors every case of a file.
type Log struct {
	property *Property
	options  Options
	reader   *rows.Reader
	cases    *rows.Cases
	columns  []rows.Attribute // by variable
	keep     []rows.Attribute
	report   func(Finding) error

	open     map[string]*openCase
	current  *openCase
	*state   // of the current case
	spare    []*state
	resting  int // cases that keep their state unpacked
	room     int // for how many of them
	horizons []int
	packed   []byte

	begun, events int
	early         []int // by variable: the steps before its first value in their case
	emptyTraces   int
	lastTrace     int
	ended         []uint64 // hashes of some cases that a row ended lately
	firstReopened string
}

// Open starts to read a log.
func Open(p *Property, r *rows.Reader, options Options) (*Log, error) {
	l := &Log{
		property: p, options: options, reader: r, cases: r.WantCases(options.Case),
		open: map[string]*openCase{}, room: roomForNodes / len(p.network.nodes),
		early: make([]int, len(p.vars)), horizons: p.network.horizons(never),
	}
	r.DatesAnywhere = true
	if options.PerCase {
		l.horizons = p.network.horizons(0)
	}
	for _, v := range p.vars {
		l.columns = append(l.columns, r.WantAttribute(v.Name))
	}
	for _, name := range options.Keep {
		l.keep = append(l.keep, r.WantAttribute(name))
	}
	if err := r.Start(); err != nil || r.Format != rows.CSV {
		return l, err
	}
	for _, column := range l.columns {
		if !r.HasAttribute(column) {
			return nil, r.Absent(column.Event, ", which the formula reads")
		}
	}
	if err := r.AbsentKept(l.keep); err != nil || options.Case == "" {
		return l, err
	}
	return l, l.cases.Absent()
}

// HasCases reports whether findings name a case.
func (l *Log) HasCases() bool { return l.options.Case != "" || l.reader.Format == rows.XES }

// Run reports each verdict as soon as it and those before it in its case are settled.
func (l *Log) Run(report func(Finding) error) error {
	l.report = report
	for r := l.reader; r.Next(); {
		var err error
		switch {
		case !r.TraceEnd:
			err = l.step()
		case l.lastTrace != r.Trace:
			l.emptyTraces++
		case l.cases.ByTrace() && l.current != nil:
			err = l.end(l.options.Closed)
		}
		if err != nil {
			return err
		}
	}
	if err := l.reader.Err(); err != nil {
		return err
	}
	for _, c := range slices.SortedFunc(maps.Values(l.open), func(a, b *openCase) int { return cmp.Compare(a.serial, b.serial) }) {
		l.turnTo(c)
		if err := l.end(l.options.Closed); err != nil {
			return err
		}
	}
	if l.events == 0 {
		return nil
	}
	return l.reader.AbsentKept(l.keep)
}

func (l *Log) step() (err error) {
	name := ""
	if l.HasCases() {
		name, err = l.cases.Name()
		if err != nil {
			return err
		}
	}
	if l.current == nil || l.current.name != name {
		l.turnTo(l.find(name))
	}
	c, m := l.current, l.machine
	l.events++
	l.lastTrace = l.reader.Trace
	l.cases.Tick(&c.clock, name)
	if err := l.readValues(); err != nil {
		return err
	}
	if !c.settled {
		if m.length == 0 || !l.options.PerCase {
			c.kept = l.reader.AppendKept(c.kept, l.keep)
		}
		m.step(l.row)
		for steps, v := m.take(); v != verdict.Unknown && err == nil; steps, v = m.take() {
			err = l.give(steps, v)
		}
	}
	if err != nil || l.property.closedBy == nil || !l.row.holds(l.property.closedBy) {
		return err
	}
	if name != "" {
		slot, hash := l.endedSlot(name)
		*slot = hash
	}
	return l.end(true)
}

func (l *Log) readValues() error {
	for i, v := range l.property.vars {
		value, ok, err := l.reader.Value(l.columns[i].Event, v.Type)
		if !ok && err == nil && !l.row.Known[i] {
			value, ok, err = l.reader.Value(l.columns[i].Trace, v.Type)
		}
		if err != nil {
			return err
		} else if ok && (v.Type != expr.StringType || !l.row.Known[i] || value.Str != l.row.Values[i].Str) {
			value.Str = strings.Clone(value.Str) // or a resting case would hold its whole row
			l.row.set(i, value)
		}
		if !l.row.Known[i] {
			l.early[i]++
		}
	}
	return nil
}

func (l *Log) endedSlot(name string) (slot *uint64, hash uint64) {
	if l.ended == nil {
		l.ended = make([]uint64, 1<<16)
	}
	hash = crc64.Checksum([]byte(name), crc64.MakeTable(crc64.ECMA))
	return &l.ended[hash%uint64(len(l.ended))], hash
}

func (l *Log) find(name string) *openCase {
	c := l.open[name]
	if c != nil {
		return c
	}
	c = &openCase{name: strings.Clone(name), serial: l.begun}
	l.open[c.name] = c
	l.begun++
	if l.ended != nil && l.firstReopened == "" {
		if slot, hash := l.endedSlot(name); *slot == hash {
			l.firstReopened = fmt.Sprintf("%.60q on line %d", name, l.reader.Line)
		}
	}
	return c
}

func (l *Log) give(steps span, v verdict.Verdict) error {
	c, width := l.current, len(l.keep)
	if l.options.PerCase {
		found := Finding{Case: c.name, Step: l.machine.length - 1, Verdict: v, Kept: c.kept}
		c.settled, c.kept = true, nil
		if v == verdict.Unknown {
			found.Step = -1
		}
		return l.report(found)
	}
	for step := steps.from; step <= steps.to; step++ {
		if err := l.report(Finding{Case: c.name, Step: step, Verdict: v, Kept: c.kept[:width]}); err != nil {
			return err
		}
		c.kept = c.kept[width:]
	}
	return nil
}

// end gives the current case its remaining verdicts, and forgets it.
func (l *Log) end(closed bool) (err error) {
	c, m := l.current, l.machine
	if closed && !c.settled {
		m.close()
	}
	for err == nil && !c.settled && m.given < m.length {
		err = l.give(m.abandon())
	}
	delete(l.open, c.name)
	l.release()
	return err
}

// Notes says what a reader of the verdicts should know about the input.
func (l *Log) Notes() []string {
	r := l.reader
	notes := append(r.Notes(), l.cases.Notes()...)
	for i, v := range l.property.vars {
		switch column := l.columns[i]; {
		case l.early[i] == 0:
		case !r.HasAttribute(column):
			notes = append(notes, fmt.Sprintf("no row has %q, so every atom on it is false%s", v.Name, r.Hint(column.Event)))
		default:
			notes = append(notes, fmt.Sprintf("%q has no value yet at %s; an atom on it is false there", v.Name, source.Count(l.early[i], "step")))
		}
	}
	if l.firstReopened != "" {
		notes = append(notes, fmt.Sprintf("a row that comes after %s ended its case starts a new case of that name, as %s does", setting.ClosedWhen, l.firstReopened))
	}
	if l.emptyTraces > 0 {
		notes = append(notes, "skipped "+source.Count(l.emptyTraces, "trace")+" with no event")
	}
	if !l.HasCases() && l.cases.Absent() == nil {
		notes = append(notes, "the rows were read as one stream; "+string(setting.SplitByCase)+" "+rows.CaseName+" gives each case its own")
	}
	if l.events == 0 && r.Err() == nil {
		notes = append(notes, "the input has no rows")
	}
	return notes
}
