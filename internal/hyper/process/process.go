// Package process is a DDSA or a data Petri net as a system of infinite traces.
// A run that ends in a final state or a deadlock repeats its last configuration forever.
package process

import (
	"context"
	"maps"
	"slices"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/smt"
)

// Process is a system.System. It is immutable.
//
// Its variables are the model's, each at its Index; then final and deadlock, the state's name and the packed marking;
// then the names and the ids of the places; then action and the activities. Of two with one name, the first counts.
type Process struct {
	Model *model.Model

	vars   []system.Var
	places [][]int // by variable: it says that one of these holds a token
	action int     // the variable "action"
}

// New returns m as a system.
func New(m *model.Model) *Process {
	p := &Process{Model: m}
	for _, v := range m.Vars {
		p.vars = append(p.vars, system.Var{Name: v.Name, Type: v.Type, Coded: v.Type != expr.BoolType})
	}
	flag := func(name string) system.Var { return system.Var{Name: name, Type: expr.BoolType, Derived: true} }
	p.vars = append(p.vars, flag("final"), flag("deadlock"),
		system.Var{Name: "state", Type: expr.StringType, Hidden: true, Label: true},
		system.Var{Name: "marking", Type: expr.StringType, Hidden: true})
	p.places = make([][]int, len(p.vars))
	named := map[string]int{}
	if m.BPMN != nil {
		for _, name := range slices.Sorted(maps.Keys(m.BPMN.Marks)) {
			p.vars, p.places = append(p.vars, flag(name)), append(p.places, m.BPMN.Marks[name])
		}
	}
	for i, place := range m.Places {
		if _, known := named[place.Name]; !known {
			named[place.Name], p.vars, p.places = len(p.vars), append(p.vars, flag(place.Name)), append(p.places, nil)
		}
		p.places[named[place.Name]] = append(p.places[named[place.Name]], i)
	}
	for i, place := range m.Places {
		if _, known := named[place.ID]; !known && place.ID != "" {
			p.vars, p.places = append(p.vars, flag(place.ID)), append(p.places, []int{i})
		}
	}
	p.addActivities()
	return p
}

// Final is the variable "final".
func (p *Process) Final() int { return len(p.Model.Vars) }

// Deadlock is the variable "deadlock".
func (p *Process) Deadlock() int { return p.Final() + 1 }

func (p *Process) label() int { return p.Final() + 2 }

func (p *Process) marking() int { return p.Final() + 3 }

// Places returns those of which the variable v says that one holds a token, or nil if it is of another kind.
func (p *Process) Places(v int) []int { return p.places[v] }

// Marked is the value in k of "final", or of a variable that has Places.
func (p *Process) Marked(v int, k model.Marking) bool {
	if v == p.Final() {
		return p.Model.IsFinal(k)
	}
	return slices.ContainsFunc(p.places[v], func(place int) bool { return k.Tokens(place) > 0 })
}

// Name implements system.System.
func (p *Process) Name() string { return p.Model.File }

// Vars implements system.System.
func (p *Process) Vars() []system.Var { return p.vars }

// Validate implements system.System. A process has no range errors: a step that would leave a bound can't be taken.
func (p *Process) Validate(_ context.Context, observed []int) error {
	if p.Model.Net && len(p.Model.Finals) == 0 && slices.Contains(observed, p.Final()) {
		return source.Errorf(p.Name(), 0, `a formula with "final" needs a final marking, and the net has none and no single sink place; `+
			`%s, or name a place in the formula`, setting.GiveFinalMarking)
	}
	return nil
}

// solving runs work on an engine of its own, which starts Z3 only if it must.
func solving(ctx context.Context, work func(*symbolic.Engine)) error {
	solver := smt.New()
	defer solver.Close()
	e := symbolic.New(ctx, solver, false)
	defer e.Close()
	return undecided(symbolic.Try(func() { work(e) }))
}
