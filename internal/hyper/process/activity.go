package process

import (
	"slices"

	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// A step shows the name of the transition that led to it. The first shows "", and so do those after a run has ended.

// addActivities gives p the variable "action", and a Boolean for each name of a transition.
func (p *Process) addActivities() {
	p.action = len(p.vars)
	p.vars = append(p.vars, system.Var{Name: "action", Type: expr.StringType, Derived: true, Coded: true, Action: true})
	named := map[string]bool{"": true}
	for _, t := range p.Model.Transitions {
		if !named[t.Name] {
			named[t.Name] = true
			p.vars = append(p.vars, system.Var{Name: t.Name, Type: expr.BoolType, Derived: true})
		}
	}
	p.places = append(p.places, make([][]int, len(p.vars)-p.action)...)
}

// Action is the variable "action".
func (p *Process) Action() int { return p.action }

// IsActivity reports whether v is "action", or the Boolean of an activity.
func (p *Process) IsActivity(v int) bool { return v >= p.action }

// ActivityValue is the value of such a variable at a step that shows a name.
func (p *Process) ActivityValue(v int, shown string) expr.Value {
	if v == p.action {
		return expr.Value{Str: shown}
	}
	return expr.Value{Bool: p.vars[v].Name == shown}
}

// Shown returns what a step by t shows to the observed variables: t's name, or "" if they can't tell it from that.
func (s *Slice) Shown(t *model.Transition) string {
	if slices.ContainsFunc(s.activities, func(v int) bool { return v == s.action || s.vars[v].Name == t.Name }) {
		return t.Name
	}
	return ""
}

// mayShow reports whether what a run knows of the activity at a step agrees with a name.
func (p *Process) mayShow(run *system.Run, step int, name string) bool {
	values := run.At(step)
	for v := p.action; v < len(p.vars); v++ {
		if run.Known[v] && !values[v].Equal(p.ActivityValue(v, name)) {
			return false
		}
	}
	return true
}
