package read

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// Overrides are what a user sets beside a model's file, as typed. An empty one changes nothing.
type Overrides struct {
	Init   string // see WithInit
	Final  string // see WithFinal
	Values string // see WithValues
}

// Apply returns m with the overrides. m stays as it is.
func (o Overrides) Apply(m *model.Model) (*model.Model, error) {
	m, err := WithInit(m, o.Init)
	if err != nil {
		return nil, err
	}
	m, err = WithValues(m, o.Values)
	if err != nil {
		return nil, err
	}
	return WithFinal(m, o.Final)
}

// WithValues returns m with string variables that take only the listed values, given as in `result=good,bad,kind=a,"b, c"`.
// One with no initial value starts at its first. m stays as it is, and shares no variable with the copy.
func WithValues(m *model.Model, list string) (*model.Model, error) {
	if strings.TrimSpace(list) == "" {
		return m, nil
	}
	changed := withOwnVariables(m)
	listed, err := setDomains(changed, list)
	if err != nil {
		return nil, source.Errorf(m.File, 0, "%s %v", setting.InValues, err)
	}
	for _, v := range listed {
		start := &changed.Initial[v.Index]
		overwritten := m.BPMN != nil && slices.Contains(changed.Transitions[0].Writes, v) // by a diagram's first step
		if overwritten || slices.Contains(changed.Assumed, v) {
			start.Str = v.Domain[0]
		} else if !v.Admits(*start) {
			return nil, source.Errorf(m.File, 0, "%s %.80q starts as %.80q, which is not listed; list it too, or %s",
				setting.InValues, v.Name, start.Str, setting.StartElsewhere)
		}
	}
	changed.Notes = withoutNotes(m.Notes, build.AssumedPrefix)
	changed.Notes = slices.Concat(changed.Notes, build.AssumedNote(changed), unlistedNotes(changed, listed))
	return changed, nil
}

// withOwnVariables returns a copy of m whose variables may be changed.
func withOwnVariables(m *model.Model) *model.Model {
	copied, own := *m, map[*expr.Var]*expr.Var{}
	for _, v := range m.Vars {
		own[v] = v.Copy()
		own[v.Next()] = own[v].Next()
	}
	rename := func(v *expr.Var) *expr.Var {
		if own[v] == nil {
			return v
		}
		return own[v]
	}
	renameAll := func(vars []*expr.Var) (renamed []*expr.Var) {
		for _, v := range vars {
			renamed = append(renamed, rename(v))
		}
		return renamed
	}
	copied.Vars, copied.Assumed = renameAll(m.Vars), renameAll(m.Assumed)
	copied.Initial, copied.Transitions = slices.Clone(m.Initial), nil
	for _, original := range m.Transitions {
		t := *original
		t.In, t.Out = slices.Clone(t.In), slices.Clone(t.Out) // Link sorts them
		t.Guard, t.Writes = t.Guard.Rename(rename), renameAll(t.Writes)
		copied.Transitions = append(copied.Transitions, &t)
	}
	if m.BPMN != nil {
		copied.BPMN = m.BPMN.Rename(rename)
	}
	copied.Link()
	return &copied
}

// setDomains gives each variable of the list the values after it, and returns those variables.
func setDomains(m *model.Model, list string) (listed []*expr.Var, err error) {
	items, err := assignments(list)
	if err != nil {
		return nil, err
	}
	var v *expr.Var
	seen := map[string]bool{} // among the values of v
	for _, item := range items {
		value := item.name
		if item.hasValue {
			v, err = stringVariable(m, item.name)
			if err != nil {
				return nil, err
			}
			if slices.Contains(listed, v) {
				return nil, fmt.Errorf("%.80q is given twice", v.Name)
			}
			if item.value == "" && !item.quoted {
				return nil, fmt.Errorf(`%.80q has no value after its "="; the empty string is written ""`, v.Name)
			}
			listed, v.Domain, value = append(listed, v), nil, item.value
			clear(seen)
		}
		if v == nil {
			return nil, errors.New("name a variable before its values, as in result=positive,negative")
		}
		if !seen[value] {
			seen[value], v.Domain = true, append(v.Domain, value)
		}
	}
	return listed, nil
}

func stringVariable(m *model.Model, name string) (*expr.Var, error) {
	v, err := variableNamed(m, name)
	if err == nil && v.Type != expr.StringType {
		err = fmt.Errorf("%.80q has the type %s, and only a string's values can be listed", name, v.Type)
	}
	return v, err
}

// unlistedNotes names the strings with which a guard compares a variable that can't be them: often a typo in the list.
func unlistedNotes(m *model.Model, listed []*expr.Var) (notes []string) {
	for _, v := range listed {
		var unlisted build.Listing
		for _, t := range m.Transitions {
			t.Guard.EachAtom(func(atom *expr.Formula) {
				for i, side := range atom.Strings {
					other := atom.Strings[1-i]
					if side.Var != nil && side.Var.Now() == v && other.Var == nil && !slices.Contains(v.Domain, other.Literal) {
						unlisted.Add(other.Literal, build.Quoted(other.Literal))
					}
				}
			})
		}
		if unlisted.Len() > 0 {
			notes = append(notes, fmt.Sprintf("guards compare %s with %s, which its listed values lack", v, &unlisted))
		}
	}
	return notes
}
