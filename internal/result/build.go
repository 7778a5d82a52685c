package result

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// New returns the result for a property of m about which nothing is known yet.
func New(m *model.Model, property, runs string) *Result {
	r := &Result{
		Format: Format, Model: m.File, Property: property, Runs: runs, Scope: ScopeAll,
		Variables: VariablesOf(m.Vars), Problems: []Problem{}, Notes: append([]string{}, m.Notes...),
	}
	if m.Net {
		for _, p := range m.Places {
			r.Places = append(r.Places, Place{ID: p.ID, Name: p.Name, Element: p.Element})
		}
	}
	if m.BPMN != nil {
		r.Process, r.Part = m.BPMN.Process, m.BPMN.Part
	}
	return r
}

// VariablesOf describes vars.
func VariablesOf(vars []*expr.Var) []Variable {
	described := make([]Variable, len(vars))
	for i, v := range vars {
		described[i] = Variable{Name: v.Name, Type: v.Type.String(), Values: v.Domain, Date: v.Date}
		if v.Min != nil {
			described[i].Min = v.Min.String()
		}
		if v.Max != nil {
			described[i].Max = v.Max.String()
		}
	}
	return described
}

// ConditionOf spells f in its three forms.
func ConditionOf(f *expr.Formula) *Condition {
	return &Condition{Text: f.String(), SMTLIB: f.SMTLIB(), Tree: f.Tree()}
}

// ValuesOf spells the values of vars.
func ValuesOf(vars []*expr.Var, values expr.Values) Values {
	spelt := make(Values, len(vars))
	for i, v := range vars {
		spelt[i] = Value{Name: v.Name, Text: values[v.Index].Format(v.Type), Boolean: v.Type == expr.BoolType}
	}
	return spelt
}
