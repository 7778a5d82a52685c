// Package eval applies a saved configuration map to rows, and exports it as SQL or Python. It needs no solver.
package eval

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Map is the configuration map of a result. It never changes.
type Map struct {
	Vars []*expr.Var

	model, property string
	reachableOnly   bool
	read            []bool // by variable: some condition reads it
	entries         []*entry
	byState         map[string]*entry
	diagram         *diagram // in place of the entries
	places          []place
}

type entry struct {
	state  string
	tokens map[string]int
	*bounds
}

// bounds is the condition of one or more states. In an exact map its two sides are the same.
type bounds struct{ least, most *kleene.Condition }

// Read reads the one result that ada check --json saved. Messages call it name.
func Read(name string, in io.Reader) (*Map, error) {
	const origin = string(setting.SaveMap)
	var saved struct {
		result.Result
		Run      json.RawMessage `json:"run"`
		Problems json.RawMessage `json:"problems"`
	}
	decoder := json.NewDecoder(source.Unicode(in))
	err := decoder.Decode(&saved)
	switch {
	case errors.Is(err, io.EOF):
		return nil, source.Errorf(name, 0, "it is empty, and a result is expected; %s", origin)
	case strings.HasPrefix(saved.Format, "ada-result/") && saved.Format != result.Format:
		return nil, source.Errorf(name, 0, "its format is %.40q, and this ada reads %s", saved.Format, result.Format)
	case rows.TooDeep(err):
		return nil, source.Errorf(name, 0, "nested deeper than the limit of 10,000")
	case err != nil:
		return nil, source.Errorf(name, 0, "not a result in JSON (%v); %s", err, origin)
	case saved.Format != result.Format:
		return nil, source.Errorf(name, 0, "not a result: it lacks \"format\": %q; %s", result.Format, origin)
	case decoder.More():
		return nil, source.Errorf(name, 0, "it holds more than one result; keep the line of one model and one property")
	}
	m, err := New(&saved.Result)
	if err != nil {
		return nil, source.Errorf(name, 0, "%v", err)
	}
	return m, nil
}

// New returns the map of a result.
func New(r *result.Result) (*Map, error) {
	if len(r.Map) == 0 && r.Diagram == nil {
		return nil, fmt.Errorf("the result has no map; %s, and see its notes if there still is none", setting.CheckWithMap)
	}
	m := &Map{
		model: r.Model, property: r.Property, reachableOnly: r.Scope == result.ScopeReachable,
		read: make([]bool, len(r.Variables)), byState: map[string]*entry{},
	}
	if r.Property == result.Sound {
		m.property = "A G E F final"
	}
	trees := &treeReader{vars: map[string]*expr.Var{}, known: map[string]*kleene.Condition{}}
	for i, described := range r.Variables {
		v, err := variable(described, i)
		if err == nil && trees.vars[v.Name] != nil {
			err = errors.New("it is listed twice")
		}
		if err != nil {
			return nil, fmt.Errorf("variable %.40q: %w", described.Name, err)
		}
		m.Vars, trees.vars[v.Name] = append(m.Vars, v), v
	}
	if err := m.readConditions(r, trees); err != nil {
		return nil, err
	}
	for _, c := range m.conditions() {
		for _, v := range c.Reads {
			if v.Index < len(m.read) { // the others count tokens
				m.read[v.Index] = true
			}
		}
	}
	m.places = placesOf(r)
	return m, nil
}

func (m *Map) readConditions(r *result.Result, trees *treeReader) (err error) {
	switch {
	case r.Diagram != nil && len(r.Map) > 0:
		return errors.New(`the result has both "map" and "diagram"`)
	case r.Diagram != nil:
		m.diagram, err = trees.diagram(r)
		if err != nil {
			return fmt.Errorf("the diagram: %w", err)
		}
	}
	shared := map[bounds]*bounds{}
	for _, saved := range r.Map {
		b, err := trees.bounds(saved)
		if err == nil && m.byState[saved.State] != nil {
			err = errors.New("the state is listed twice")
		}
		if err != nil {
			return fmt.Errorf("the map at %.80q: %w", saved.State, err)
		}
		if shared[b] == nil {
			shared[b] = &b
		}
		e := &entry{state: saved.State, tokens: saved.Marking, bounds: shared[b]}
		m.entries, m.byState[e.state] = append(m.entries, e), e
	}
	return nil
}

func variable(described result.Variable, index int) (*expr.Var, error) {
	t := expr.IntType
	for ; t.String() != described.Type; t++ {
		if t == expr.StringType {
			return nil, fmt.Errorf("unknown type %.40q", described.Type)
		}
	}
	v := expr.NewVar(described.Name, t, index)
	v.Date = described.Date && t == expr.IntType
	if t == expr.StringType && len(described.Values) > 0 {
		v.Domain = described.Values
	}
	for limit, text := range map[**expr.Num]string{&v.Min: described.Min, &v.Max: described.Max} {
		if text != "" && t.Numeric() {
			n, err := expr.ParseNum(text)
			if err != nil {
				return nil, err
			}
			*limit = &n
		}
	}
	return v, nil
}

// At judges Go values in a control state.
func (m *Map) At(state string, values map[string]any) (verdict.Verdict, error) {
	row := m.newRow()
	for i, v := range m.Vars {
		given, present := values[v.Name]
		if !present && m.read[i] {
			return verdict.Unknown, source.Errorf("", 0, "no value for %q, which the map reads; nil stands for a missing one", v.Name)
		}
		var err error
		row.Values[i], row.Known[i], err = rows.FromGo(given, v.Type)
		if err != nil {
			return verdict.Unknown, source.Errorf("", 0, "variable %q: %v", v.Name, err)
		}
	}
	v, _, _ := m.judgeState(state, row)
	return v, nil
}

func (m *Map) newRow() *kleene.Row {
	if m.diagram != nil {
		return kleene.NewRow(len(m.Vars) + len(m.diagram.tokens))
	}
	return kleene.NewRow(len(m.Vars))
}

const noSuchMarking = "the map has no such marking"

// judgeState judges a row in a state given by name. spelt is false if the map spells no state so.
func (m *Map) judgeState(state string, row *kleene.Row) (v verdict.Verdict, reason string, spelt bool) {
	e := m.byState[state]
	if e == nil && (m.diagram == nil || !m.diagram.setState(row, state)) {
		return verdict.Unknown, "the map has no state " + state, false
	}
	v, reason = m.judge(e, row)
	if reason == noSuchMarking {
		reason = "the map has no state " + state
	}
	return v, reason, true
}

// judge judges a row at an entry, or in a diagram by the row's own tokens.
func (m *Map) judge(e *entry, row *kleene.Row) (v verdict.Verdict, reason string) {
	for i, x := range m.Vars {
		if row.Known[i] && !x.Admits(row.Values[i]) {
			return verdict.Unknown, x.Name + " is out of bounds"
		}
	}
	if m.diagram != nil {
		return m.diagram.judge(row)
	}
	least := e.least.Judge(row)
	most := least
	if e.most != e.least && least != verdict.Holds {
		most = e.most.Judge(row)
	}
	var missing []string
	if least != verdict.Holds && most != verdict.Violated {
		var room [8]string
		missing = e.least.Missing(row, room[:0])
		if e.most != e.least {
			missing = e.most.Missing(row, missing)
		}
	}
	return between(least, most, missing)
}

// between gives a row's verdict from the truths of the map's two bounds, and the values for want of which one is unknown.
func between(least, most verdict.Verdict, missing []string) (v verdict.Verdict, reason string) {
	switch {
	case least == verdict.Holds || most == verdict.Violated:
		return most, ""
	case least == verdict.Violated && most == verdict.Holds:
		return verdict.Unknown, "the map is not exact for these values"
	default:
		return verdict.Unknown, "no value for " + strings.Join(missing, ", ")
	}
}
