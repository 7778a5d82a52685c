// Package hyper checks HyperLTL and HyperQPTL formulas, which relate several infinite traces of a system.
// Formulas and systems are written as for "ada hyper".
package hyper

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/ada/ada/dds"
	checker "github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// System is what a trace quantifier ranges over.
type System struct{ s system.System }

// ReadSystem reads a system in any format that "ada hyper" recognises by its content.
// Errors and results call it name, and an error gives the line and the cause.
func ReadSystem(name string, r io.Reader) (*System, error) {
	data, err := source.ReadAll(name, r)
	if err != nil {
		return nil, err
	}
	s, err := checker.ReadSystem(checker.File{Name: name, Data: data}, "")
	if err != nil {
		return nil, err
	}
	return &System{s}, nil
}

// NewSystem returns a DDSA or a net as a system, with the initial values and the final marking that it has.
func NewSystem(m *dds.Model) *System {
	return &System{process.New(model.Unwrap((*model.Handle)(m)))}
}

// Formula is a hyperproperty. It never changes, so goroutines may share it.
type Formula struct{ f *formula.Formula }

// Parse reads a formula. Its variables are looked up when it is checked.
func Parse(text string) (*Formula, error) {
	decoded, err := source.Decode("", []byte(text))
	if err != nil {
		return nil, err
	}
	f, err := formula.Parse(decoded)
	if err != nil {
		return nil, err
	}
	return &Formula{f}, nil
}

// String spells f as it was read, with brackets that show the grouping.
func (f *Formula) String() string { return f.f.String() }

// Check decides f, in the caller's process, on one system or on one for each trace quantifier.
//
// Time and memory can grow beyond any bound with the alternations of the quantifiers, so give ctx a deadline:
// when it passes, the result is Unknown. When ctx is cancelled, Check returns its error.
func Check(ctx context.Context, f *Formula, systems ...*System) (*Result, error) {
	working := make([]system.System, len(systems))
	for i, s := range systems {
		working[i] = s.s
	}
	r, err := checker.Check(ctx, f.f, working, checker.Options{})
	if err != nil {
		return nil, err
	}
	return &Result{r}, nil
}

// Result answers one formula.
type Result struct{ r *checker.Result }

// Verdict says whether the formula holds.
func (r *Result) Verdict() dds.Verdict { return dds.Verdict(r.r.Verdict) }

// Reason says why the verdict is Unknown.
func (r *Result) Reason() string { return r.r.Reason }

// Notes returns what a reader of the verdict should know.
func (r *Result) Notes() []string { return slices.Clone(r.r.Notes) }

// Witness returns the traces of the outermost quantifiers, if they show the verdict: an example for `exists`,
// a counterexample for `forall`. They have one length and one loop.
func (r *Result) Witness() []Trace {
	if r.r.Witness == nil {
		return nil
	}
	traces := make([]Trace, len(r.r.Witness.Traces))
	for i := range traces {
		traces[i] = Trace{&r.r.Witness.Traces[i], r.r.Witness.Loop}
	}
	return traces
}

// MarshalJSON returns the whole result, as "ada hyper --json" prints it.
func (r *Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.r) }

// Trace is one trace of a witness.
type Trace struct {
	t    *checker.Trace
	loop *int
}

// Name is the one that its quantifier gives it.
func (t Trace) Name() string { return t.t.Name }

// Len is the number of its steps.
func (t Trace) Len() int { return len(t.t.Steps) }

// Loop returns the step that follows the last one. A trace that is only a prefix has none.
func (t Trace) Loop() (step int, ok bool) {
	if t.loop == nil {
		return 0, false
	}
	return *t.loop, true
}

// Action returns the activity of a process that led to a step below Len, or "" if none did.
func (t Trace) Action(step int) string { return t.t.Steps[step].Action }

// Values returns the variables at a step below Len, each spelt as in "7", "1/3" or "true".
func (t Trace) Values(step int) map[string]string {
	values := map[string]string{}
	for _, v := range t.t.Steps[step].Values {
		values[v.Name] = v.Text
	}
	return values
}
