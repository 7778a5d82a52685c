// Package model is the working model of a process: a Petri net whose transitions have guards.
// A DDSA is the net with one place per state and a single token.
package model

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// Model is a process with data. A reader fills it and calls Link; after that it is read-only.
type Model struct {
	File        string // as messages and results name it
	Name        string
	Net         bool // false for a DDSA
	Places      []Place
	Transitions []*Transition
	Vars        []*expr.Var // each at its Index
	Initial     expr.Values
	Assumed     []*expr.Var // those whose initial value the file does not give
	Start       Marking
	Finals      []Marking // empty if the file has none and none could be inferred
	Properties  []Property
	Notes       []string
	BPMN        *BPMN // nil unless the net is the translation of a diagram

	takers  [][]*Transition // by the first input place
	sources []*Transition   // with no input place

	placesNamed map[string][]int
	sharedNames map[string]bool
}

// Place is a place of a net or a state of a DDSA.
type Place struct {
	ID      string
	Name    string // the ID if the file gives no name
	Element string // the id of the BPMN element on which its token is drawn, if there is one
}

// Property is a formula that a DDSA file carries.
type Property struct {
	Text string
	Line int
}

// Arc is a normal arc between a transition and the place with an index.
type Arc struct{ Place, Weight int }

// Transition is a step of the model.
type Transition struct {
	Index      int    // in Model.Transitions; Link sets it
	ID         string // its name in a DDSA
	Name       string // the ID if the file gives no name
	Element    string // the id of the BPMN element that takes the step, if there is one
	Line       int
	Invisible  bool
	In, Out    []Arc // at most one arc a place in each; Link sorts them
	Inhibitors []int
	Resets     []int
	Guard      *expr.Formula // as written, without the variables' bounds; never nil
	Writes     []*expr.Var   // unprimed; Link sorts them and drops repeats
}

// Link numbers the transitions and indexes them by place.
func (m *Model) Link() {
	m.takers, m.sources = make([][]*Transition, len(m.Places)), nil
	m.indexPlaces()
	m.findSharedNames()
	byPlace := func(a, b Arc) int { return a.Place - b.Place }
	for i, t := range m.Transitions {
		t.Index = i
		t.Writes = expr.SortVars(t.Writes)
		slices.SortFunc(t.In, byPlace)
		slices.SortFunc(t.Out, byPlace)
		if len(t.In) == 0 {
			m.sources = append(m.sources, t)
		} else {
			m.takers[t.In[0].Place] = append(m.takers[t.In[0].Place], t)
		}
	}
}

// Relation is t's guard together with the bounds of what it writes.
func (t *Transition) Relation() *expr.Formula {
	parts := []*expr.Formula{t.Guard}
	for _, v := range t.Writes {
		parts = append(parts, v.Next().Bounds())
	}
	return expr.And(parts...)
}

// Allows reports whether t's guard lets the data go from before to after.
func (t *Transition) Allows(before, after expr.Values) bool {
	writes := t.Writes
	for i := range before {
		if len(writes) > 0 && writes[0].Index == i {
			if v := writes[0]; !v.Admits(after[i]) || v.Type == expr.IntType && !after[i].Num.IsInt() {
				return false
			}
			writes = writes[1:]
		} else if !before[i].Equal(after[i]) {
			return false
		}
	}
	return t.Guard.Eval(expr.Step(before, after))
}

// IsFinal reports whether k is a final marking.
func (m *Model) IsFinal(k Marking) bool { return slices.Contains(m.Finals, k) }

// CoveredFinal returns the index of a final marking that k covers without being final, or -1. Such a k is
// an improper completion. Every marking covers the empty one, so that doesn't count.
func (m *Model) CoveredFinal(k Marking) int {
	if m.IsFinal(k) {
		return -1
	}
	return slices.IndexFunc(m.Finals, func(final Marking) bool { return final != "" && k.Covers(final) })
}

// Handle lets a public package wrap a Model with its fields hidden, as in "type Model model.Handle",
// and lets the others unwrap it by a conversion.
type Handle struct{ model *Model }

// Wrap returns m's handle.
func Wrap(m *Model) *Handle { return &Handle{m} }

// Unwrap returns the model behind h.
func Unwrap(h *Handle) *Model { return h.model }
