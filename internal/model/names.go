package model

import (
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// Var returns the variable with a name, or nil.
func (m *Model) Var(name string) *expr.Var {
	for _, v := range m.Vars {
		if v.Name == name {
			return v
		}
	}
	return nil
}

// PlacesNamed returns the places that have a name, or else the one that has it as its id. The slice is m's own.
func (m *Model) PlacesNamed(name string) []int {
	if m.BPMN != nil && m.BPMN.Marks[name] != nil {
		return m.BPMN.Marks[name]
	}
	return m.placesNamed[name]
}

// TransitionsNamed returns the transitions that have a name, or else those that have it as their id.
func (m *Model) TransitionsNamed(name string) []*Transition {
	if m.BPMN != nil && m.BPMN.Completes[name] != nil {
		return m.BPMN.completions(name, m.Transitions)
	}
	var byName, byID []*Transition
	for _, t := range m.Transitions {
		if t.Name == name {
			byName = append(byName, t)
		} else if t.ID == name {
			byID = append(byID, t)
		}
	}
	if byName != nil {
		return byName
	}
	return byID
}

// PlaceLabel is how a marking spells a place: by its name, or by its id if several places share the name.
func (m *Model) PlaceLabel(place int) string {
	if p := m.Places[place]; m.sharedNames[p.Name] {
		return p.ID
	}
	return m.Places[place].Name
}

// StateName spells a control state: a DDSA's by its name, and a marking as in [a, 2*b, "c d"].
func (m *Model) StateName(k Marking) string {
	if m.BPMN != nil {
		k = m.BPMN.Shown(k)
	}
	var parts []string
	for p, n := range k.All() {
		if !m.Net {
			return m.Places[p].Name
		}
		name := m.PlaceLabel(p)
		if !expr.IsBare(name) {
			name = expr.Quote(name, `"`)
		}
		if n > 1 {
			name = strconv.Itoa(n) + "*" + name
		}
		parts = append(parts, name)
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// TokensByID returns the tokens of each marked place by its id, or nil for a DDSA.
func (m *Model) TokensByID(k Marking) map[string]int {
	if !m.Net {
		return nil
	}
	tokens := map[string]int{}
	for p, n := range k.All() {
		tokens[m.Places[p].ID] = n
	}
	return tokens
}

func (m *Model) indexPlaces() {
	m.placesNamed = make(map[string][]int, len(m.Places))
	for i, p := range m.Places {
		m.placesNamed[p.Name] = append(m.placesNamed[p.Name], i)
	}
	for i, p := range m.Places {
		if m.placesNamed[p.ID] == nil {
			m.placesNamed[p.ID] = []int{i}
		}
	}
}

// findSharedNames finds the names that can't stand for one place in a marking: those that several places have,
// and then those that are the id of a place which is spelt by its id.
func (m *Model) findSharedNames() {
	m.sharedNames = map[string]bool{}
	seen := map[string]bool{}
	for _, p := range m.Places {
		m.sharedNames[p.Name] = seen[p.Name]
		seen[p.Name] = true
	}
	for grew := true; grew; {
		grew = false
		for _, p := range m.Places {
			if m.sharedNames[p.Name] && seen[p.ID] && !m.sharedNames[p.ID] {
				m.sharedNames[p.ID], grew = true, true
			}
		}
	}
}
