package formats

import (
	"slices"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// stateNumber is the slot that holds the number of a state.
// Slot 0 is the machine's only variable, the state's place in the file, and every other slot is a table over that.
const stateNumber = 1

type explicitReader struct {
	*scan.Scanner
	m        *machine.Machine
	slots    names
	columns  [][]*term.Expr // the arguments of each slot's table
	states   map[int64]*explicitState
	mentions []*explicitState // in the order of the file
}

type explicitState struct {
	number    int64
	place     *term.Expr // a constant, filled in when the state is defined
	defined   bool
	mentioned source.Span
}

func readExplicit(m *machine.Machine) error {
	return scan.Run(m.Source, scan.Language{Signs: []string{"--BODY--", "--END--"}}, func(s *scan.Scanner) {
		r := &explicitReader{Scanner: s, m: m, slots: names{}, states: map[int64]*explicitState{}}
		m.Slots = []machine.Slot{
			{Var: system.Var{Name: "place", Hidden: true}},
			{Var: system.Var{Name: "state", Hidden: true, Label: true}},
		}
		r.variables()
		s.Expect("Init", ":")
		m.Slots[0].Init = r.stateSet()
		if m.Slots[0].Init == nil {
			s.Unexpected("the number of an initial state")
		}
		if s.Text == "Accepting" {
			s.Fail(s.Span, "Accepting states are not supported; mark them with a variable, and assume G F of it in the formula")
		}
		s.Expect("--BODY--")
		for range m.Slots {
			r.columns = append(r.columns, []*term.Expr{{Op: term.Var}})
		}
		for !s.Take("--END--") {
			r.state()
		}
		s.Need(scan.End, "nothing after --END--")
		r.finish()
	})
}

func (r *explicitReader) variables() {
	r.Expect("Variables", ":")
	for r.Take("(") {
		name := r.Need(scan.Quoted, "a variable's name in quotes")
		v := system.Var{Name: name.Unquoted()}
		if r.Take("Bool") {
			v.Type = expr.BoolType
		} else if !r.Take("Int") {
			r.Unexpected("Int or Bool")
		}
		r.Expect(")")
		r.slots.declare(r.Scanner, r.m, name.Span, machine.Slot{Var: v})
	}
}

func (r *explicitReader) mention() *explicitState {
	if r.Kind != scan.Number {
		r.Unexpected("the number of a state")
	}
	at, number := r.Here(), r.Integer("")
	state := r.states[number]
	if state == nil {
		state = &explicitState{number: number, place: term.Int(0), mentioned: at}
		r.states[number], r.mentions = state, append(r.mentions, state)
	}
	return state
}

// stateSet reads the numbers of states, and returns nil if there is none.
func (r *explicitReader) stateSet() *term.Expr {
	var places []*term.Expr
	for r.Kind == scan.Number {
		places = append(places, r.mention().place)
	}
	if places == nil {
		return nil
	}
	return union(places)
}

func union(args []*term.Expr) *term.Expr {
	if len(args) == 1 {
		return args[0]
	}
	return term.New(term.Set, args...)
}

func (r *explicitReader) state() {
	if !r.Take("State") {
		r.Unexpected(`"State:" or --END--`)
	}
	r.Expect(":")
	at, state, row := r.Here(), r.mention(), len(r.columns[0])
	if state.defined {
		r.Fail(at, "state %d is defined twice", state.number)
	}
	state.defined, state.place.Int = true, int64(row-1)
	r.columns[stateNumber] = append(r.columns[stateNumber], term.Int(state.number))
	r.Expect("{")
	for !r.Take("}") {
		bracketed := r.Take("(")
		name := r.Need(scan.Quoted, `a value, as in ("x" 1), or "}"`)
		v, known := r.slots[name.Unquoted()]
		if !known {
			r.Fail(name.Span, "unknown variable %s%s", name.Text, r.slots.hint(name.Unquoted(), r.m))
		} else if len(r.columns[v]) > row {
			r.Fail(name.Span, "state %d gives %s two values", state.number, name.Text)
		}
		value := term.Bool(true) // of a bare name
		if bracketed {
			value = r.value(r.m.Slots[v].Var)
			r.Expect(")")
		} else if r.m.Slots[v].Type != expr.BoolType {
			r.Fail(name.Span, "%s is an integer, so it needs a value, as in (%[1]s 1)", name.Text)
		}
		r.columns[v] = append(r.columns[v], value)
	}
	for v := stateNumber + 1; v < len(r.columns); v++ {
		if len(r.columns[v]) == row && r.m.Slots[v].Type == expr.BoolType {
			r.columns[v] = append(r.columns[v], term.Bool(false)) // AutoHyper's --write-explicit lists only the true ones
		} else if len(r.columns[v]) == row {
			r.Fail(at, "state %d gives %q no value", state.number, r.m.Slots[v].Name)
		}
	}
	successors := r.stateSet()
	if successors == nil {
		r.Fail(at, "state %d has no successor; to end a run there, list the state itself", state.number)
	}
	r.columns[0] = append(r.columns[0], successors)
}

func (r *explicitReader) value(v system.Var) *term.Expr {
	if v.Type == expr.IntType {
		return term.Int(r.Integer("an integer for " + v.Name))
	}
	if !slices.Contains([]string{"true", "t", "false", "f"}, r.Text) {
		r.Unexpected("true or false for " + v.Name)
	}
	return term.Bool(r.Next().Text[0] == 't')
}

func (r *explicitReader) finish() {
	for _, state := range r.mentions {
		if !state.defined {
			r.Fail(state.mentioned, "state %d is never defined", state.number)
		}
	}
	r.m.Slots[0].Domain.Max = int64(len(r.mentions) - 1)
	r.m.Slots[0].Next = term.New(term.Table, r.columns[0]...)
	for v := 1; v < len(r.columns); v++ {
		r.m.Slots[v].Def = term.New(term.Table, r.columns[v]...)
	}
}
