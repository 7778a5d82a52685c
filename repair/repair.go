// Package repair proposes changes of guards that make an unsound data Petri net or DDSA sound.
//
// It works on the model's file, so that a repair keeps the layout. It runs in the caller's process.
package repair

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/repair"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// Option changes a setting of Find.
type Option struct{ apply func(*settings) }

type settings struct {
	repair.Options
	read.Overrides
}

// OnlyRestrict allows a guard only to be tightened. A DDSA then loses no run that ends in a final state.
func OnlyRestrict() Option { return Option{func(s *settings) { s.By = result.Restrict }} }

// OnlyExtend allows a guard only to be loosened.
func OnlyExtend() Option { return Option{func(s *settings) { s.By = result.Extend }} }

// KeepTransitions forbids the removal of dead transitions.
func KeepTransitions() Option { return Option{func(s *settings) { s.KeepTransitions = true }} }

// Most asks for up to n repairs in place of 3.
func Most(n int) Option { return Option{func(s *settings) { s.Most = max(n, 1) }} }

// Init sets initial values, as dds.Model.WithInit does. They are not written into the file.
func Init(values string) Option { return Option{func(s *settings) { s.Init = values }} }

// Final sets the final marking, as dds.Model.WithFinal does.
func Final(marking string) Option { return Option{func(s *settings) { s.Final = marking }} }

// Values lists the values of string variables, as dds.Model.WithValues does.
func Values(lists string) Option { return Option{func(s *settings) { s.Values = lists }} }

// Log puts first the repairs that most cases of an event log fit. Errors call the log name.
func Log(name string, log []byte) Option {
	return Option{func(s *settings) { s.Fit = (&replay.Sample{Name: name, Data: log}).Fit }}
}

// Find reads PNML or DDSA JSON, which errors call name, and returns repairs that were each checked from their text.
//
// The search need not end soon, so give ctx a deadline: when it passes, the result has the repairs checked so far.
func Find(ctx context.Context, name string, file io.Reader, options ...Option) (*Result, error) {
	var s settings
	for _, option := range options {
		option.apply(&s)
	}
	data, err := source.ReadAll(name, file)
	if err != nil {
		return nil, err
	}
	found, err := repair.Find(ctx, data, func(data []byte) (*model.Model, error) {
		m, err := read.Model(name, data)
		if err != nil {
			return nil, err
		}
		return s.Apply(m)
	}, s.Options)
	if err != nil {
		return nil, err
	}
	return &Result{found}, nil
}

// Result is the repairs of one model.
type Result struct{ found *repair.Found }

// Verdict is Holds if there is a repair or the model is sound already, and Violated if no change of guards can help.
func (r *Result) Verdict() dds.Verdict { return dds.Verdict(r.found.Answer.Verdict) }

// Reason says why there is no repair for an unsound model.
func (r *Result) Reason() string { return r.found.Answer.Reason }

// Notes returns what a reader of the repairs should know.
func (r *Result) Notes() []string { return slices.Clone(r.found.Answer.Notes) }

// Repairs returns the best repair first.
func (r *Result) Repairs() (repairs []Repair) {
	for i, file := range r.found.Files {
		repairs = append(repairs, Repair{&r.found.Answer.Repairs[i], file})
	}
	return repairs
}

// MarshalJSON returns the result as "ada repair --json" prints it.
func (r *Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.found.Answer) }

// Repair is a list of changes after which the model is sound.
type Repair struct {
	r    *result.Repair
	file []byte
}

// File returns the repaired model. It differs from the input only in the changed guards and the removed elements.
func (r Repair) File() []byte { return slices.Clone(r.file) }

// Fits returns how many cases of the Log fit the repaired model, or 0 without one.
func (r Repair) Fits() int {
	if r.r.Fit == nil {
		return 0
	}
	return r.r.Fits
}

// Changes returns one change for each transition that has one, in the file's order.
func (r Repair) Changes() (changes []Change) {
	for i := range r.r.Changes {
		changes = append(changes, Change{&r.r.Changes[i]})
	}
	return changes
}

// Change gives one transition another guard, or removes it.
type Change struct{ c *result.Change }

// Kind is "restrict", "extend", "replace" or "remove".
func (c Change) Kind() string { return c.c.Kind }

// Transition is the PNML id of the transition, or its name in a DDSA.
func (c Change) Transition() string { return c.c.Transition }

// Guards returns the old guard and the new one, as the file spells them.
func (c Change) Guards() (was, now string) { return c.c.Was, c.c.Guard }
