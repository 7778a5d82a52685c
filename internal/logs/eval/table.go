package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Finding is the verdict of one row.
type Finding struct {
	Row     int // from 0
	Verdict verdict.Verdict
	Reason  string
	Kept    []string // valid until the next row
}

// Table applies a map to the rows of a file.
type Table struct {
	m      *Map
	layout *Layout
	reader *rows.Reader
	state  rows.Column
	vars   []rows.Column
	keep   []rows.Attribute

	byName      map[string]rows.Column // what may be a place's column
	placeNames  []string               // set once every marked place has a column
	placeCells  []rows.Column
	byTokens    map[string]*entry
	key         []byte
	stranger    string // the first state that the map lacks
	strangerRow int
}

// Open starts to read rows.
func (m *Map) Open(r *rows.Reader, layout *Layout, keep []string) (*Table, error) {
	t := &Table{m: m, layout: layout, reader: r, state: r.Want(layout.state), byName: map[string]rows.Column{}}
	for i, name := range layout.vars {
		t.vars = append(t.vars, r.Want(name))
		if m.Vars[i].Date {
			r.ExpectDates(t.vars[i])
		}
	}
	for _, p := range m.places {
		t.byName[p.label], t.byName[p.id] = r.Want(p.label), r.Want(p.id)
	}
	for _, name := range keep {
		t.keep = append(t.keep, r.WantAttribute(name))
	}
	if err := r.Start(); err != nil {
		return nil, err
	}
	switch r.Format {
	case rows.XES:
		return nil, source.Errorf(r.Name, 0, "an event log has activities, not states; ada replay MODEL LOG follows it through the model")
	case rows.CSV:
		return t, t.absent()
	default:
		return t, nil
	}
}

func (t *Table) hasPlace(name string) bool {
	return t.reader.Has(t.byName[name]) && !slices.Contains(t.layout.vars, name)
}

// absent refuses a file that has not shown every column which the map reads.
func (t *Table) absent() error {
	r := t.reader
	if !r.Has(t.state) && !t.findPlaces() {
		columns, lacking := t.m.placeColumns(t.hasPlace)
		if lacking >= 0 && strings.Join(columns, "") != "" {
			return r.Absent(t.byName[t.m.places[lacking].label], " for the tokens on that place")
		} else if lacking >= 0 {
			return r.Absent(t.state, ", nor one of tokens for each place")
		}
		return r.Absent(t.state, " for the control state "+string(setting.NameState))
	}
	for i, column := range t.vars {
		if t.m.read[i] && !r.Has(column) {
			return r.Absent(column, ", which the map reads")
		}
	}
	return r.AbsentKept(t.keep)
}

func (t *Table) findPlaces() bool {
	if t.byTokens != nil || len(t.m.places) == 0 {
		return t.byTokens != nil
	}
	columns, lacking := t.m.placeColumns(t.hasPlace)
	if lacking >= 0 {
		return false
	}
	t.placeNames, t.byTokens = columns, map[string]*entry{}
	for _, name := range columns {
		if name != "" {
			t.placeCells = append(t.placeCells, t.byName[name])
		}
	}
	for _, e := range t.m.entries {
		t.byTokens[t.m.tokenKey(e, columns)] = e
	}
	return true
}

// Layout returns the columns that the file has. It reads JSON Lines to the end.
func (t *Table) Layout() (*Layout, error) {
	r := t.reader
	for more := r.Format != rows.CSV; more; {
		more = r.Next()
	}
	if r.Err() != nil {
		return nil, r.Err()
	} else if err := t.absent(); err != nil {
		return nil, err
	}
	l := &Layout{state: t.layout.state, vars: slices.Clone(t.layout.vars)}
	if !r.Has(t.state) {
		l.state, l.places = "", t.placeNames
	}
	for i, column := range t.vars {
		if !r.Has(column) {
			l.vars[i] = ""
		}
	}
	return l, nil
}

// Run reports the verdict of each row.
func (t *Table) Run(report func(Finding) error) error {
	r, row := t.reader, t.m.newRow()
	var found Finding
	for ; r.Next(); found.Row++ {
		err := t.readValues(row)
		if err != nil {
			return err
		}
		found.Verdict, found.Reason, err = t.judge(row)
		if err != nil {
			return err
		}
		found.Kept = r.AppendKept(found.Kept[:0], t.keep)
		if err := report(found); err != nil {
			return err
		}
	}
	if r.Err() != nil {
		return r.Err()
	}
	return t.absent()
}

func (t *Table) readValues(row *kleene.Row) error {
	for i, v := range t.m.Vars {
		if cell := t.reader.Cell(t.vars[i]); !cell.Suits(v.Type) {
			return t.reader.Errorf("column %q: %.40s is not a value of the type %s", t.layout.vars[i], cell.Text, v.Type)
		}
		value, known, err := t.reader.Value(t.vars[i], v.Type)
		if err != nil {
			return err
		}
		row.Set(v, value, known)
	}
	return nil
}

// judge finds the current row's control state, and judges its values there.
func (t *Table) judge(row *kleene.Row) (v verdict.Verdict, reason string, err error) {
	r := t.reader
	if state := r.Cell(t.state); state.Kind != rows.Absent {
		v, reason, spelt := t.m.judgeState(state.Text, row)
		if !spelt && t.stranger == "" {
			t.stranger, t.strangerRow = strings.Clone(state.Text), r.Line
		}
		return v, reason, nil
	}
	if r.Has(t.state) || !t.findPlaces() {
		return verdict.Unknown, "no value for " + t.layout.state, nil
	}
	reason, err = t.readTokens(row)
	if reason != "" || err != nil {
		return verdict.Unknown, reason, err
	}
	e := t.byTokens[string(t.key)]
	if e == nil && t.m.diagram == nil {
		return verdict.Unknown, noSuchMarking, nil
	}
	v, reason = t.m.judge(e, row)
	return v, reason, nil
}

// readTokens puts the current row's tokens into row for a diagram, and else into key. It says if one is missing.
func (t *Table) readTokens(row *kleene.Row) (reason string, err error) {
	t.key = t.key[:0]
	for i, column := range t.placeCells {
		value, ok, err := t.reader.Value(column, expr.IntType)
		if err != nil {
			return "", err
		} else if !ok && reason == "" {
			reason = "no value for " + t.reader.NameOf(column)
		}
		if t.m.diagram != nil {
			row.Set(t.m.diagram.tokens[i], value, true)
			continue
		}
		tokens, fits := value.Num.Int64()
		if !fits {
			tokens = -1
		}
		t.key = appendTokens(t.key, tokens)
	}
	return reason, nil
}

// Notes says what a reader of the verdicts should know.
func (t *Table) Notes() []string {
	notes := t.reader.Notes()
	if t.m.reachableOnly {
		notes = append(notes, "the map holds only for configurations that the model can reach")
	}
	if t.stranger != "" {
		states := t.m.sampleStates()
		hint := source.Hint(t.stranger, states)
		if hint == "" {
			hint = "; it spells states as in " + states[0]
		}
		notes = append(notes, fmt.Sprintf("the map has no state %.80q (line %d)%s", t.stranger, t.strangerRow, hint))
	}
	for i, column := range t.vars {
		if hint := t.reader.Hint(column); !t.reader.Has(column) && t.m.matters(t.m.Vars[i]) && hint != "" {
			notes = append(notes, fmt.Sprintf("no column %q, so its bounds went unchecked%s", t.layout.vars[i], hint))
		}
	}
	return notes
}
