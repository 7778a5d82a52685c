// Package outline describes a model as it was read: as plain data, as text and as a picture.
package outline

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// Format names the version of Outline's JSON.
const Format = "ada-info/1"

// The values of Outline.Kind.
const (
	Net  = "net"
	DDSA = "ddsa"
)

// Outline is what ada info prints. A DDSA's states are its Places.
type Outline struct {
	Format      string            `json:"format"`
	Model       string            `json:"model"`
	Name        string            `json:"name,omitempty"`
	Kind        string            `json:"kind"`
	Places      []result.Place    `json:"places"`
	Transitions []Transition      `json:"transitions"`
	Variables   []result.Variable `json:"variables"`
	Values      result.Values     `json:"values"` // at the start
	Initial     State             `json:"initial"`
	Finals      []State           `json:"finals"`
	Properties  []string          `json:"properties"`
	Termination *Termination      `json:"termination,omitempty"`
	Notes       []string          `json:"notes"`
}

// State is a control state, spelt as in a result, with the tokens of each marked place by id.
type State struct {
	State   string         `json:"state"`
	Marking map[string]int `json:"marking"`
}

// Transition names places by their ids.
type Transition struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Line       int      `json:"line"`
	Invisible  bool     `json:"invisible,omitempty"`
	In         []Arc    `json:"in"`
	Out        []Arc    `json:"out"`
	Inhibitors []string `json:"inhibitors,omitempty"`
	Resets     []string `json:"resets,omitempty"`
	Guard      string   `json:"guard"`
	Writes     []string `json:"writes"`
}

// Arc is a normal arc.
type Arc struct {
	Place  string `json:"place"`
	Weight int    `json:"weight"`
}

// Termination says whether checking a model is sure to end.
type Termination struct {
	Sure   bool   `json:"sure"`
	Reason string `json:"reason"`
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Of describes m. It leaves Termination to a checker.
func Of(m *model.Model) *Outline {
	id := func(place int) string { return m.Places[place].ID }
	arc := func(a model.Arc) Arc { return Arc{Place: id(a.Place), Weight: a.Weight} }
	state := func(k model.Marking) State {
		s := State{State: m.StateName(k), Marking: map[string]int{}}
		for place, tokens := range k.All() {
			s.Marking[id(place)] = tokens
		}
		return s
	}
	o := &Outline{
		Format: Format, Model: m.File, Name: m.Name, Kind: DDSA,
		Places:    each(m.Places, func(p model.Place) result.Place { return result.Place{ID: p.ID, Name: p.Name} }),
		Variables: result.VariablesOf(m.Vars), Values: result.ValuesOf(m.Vars, m.Initial),
		Initial: state(m.Start), Finals: each(m.Finals, state),
		Properties: each(m.Properties, func(p model.Property) string { return p.Text }),
		Notes:      append([]string{}, m.Notes...),
	}
	if m.Net {
		o.Kind = Net
	}
	o.Transitions = each(m.Transitions, func(t *model.Transition) Transition {
		return Transition{
			ID: t.ID, Name: t.Name, Line: t.Line, Invisible: t.Invisible,
			In: each(t.In, arc), Out: each(t.Out, arc), Inhibitors: each(t.Inhibitors, id), Resets: each(t.Resets, id),
			Guard: t.Guard.String(), Writes: each(t.Writes, func(v *expr.Var) string { return v.Name }),
		}
	})
	return o
}
