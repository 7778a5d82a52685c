// Package soundness says whether a model is sound, and if not, where, for which data and how to get there.
package soundness

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/soundness"
	"github.com/ada/ada/internal/soundness/bpmn"
)

// Check diagnoses m, which must have a final state, in the caller's process.
//
// A check need not end, so give ctx a deadline: when it passes, the result is Unknown or lists the problems
// found so far. When ctx is cancelled, Check returns its error.
func Check(ctx context.Context, m *dds.Model) (*Result, error) {
	return wrap(bpmn.Check(ctx, model.Unwrap((*model.Handle)(m)), nil, analysis.Options{}))
}

// Safe says whether no place of m ever holds two tokens. Its problem has the kind "unsafe".
func Safe(ctx context.Context, m *dds.Model) (*Result, error) { return check(ctx, m, result.Safe) }

// Relaxed says whether every transition of m is on some run that ends in a final state.
// Its problems have the kind "non-finishing-transition".
func Relaxed(ctx context.Context, m *dds.Model) (*Result, error) {
	return check(ctx, m, result.RelaxedSound)
}

// RelaxedLazy is Relaxed for runs that may leave tokens elsewhere. A place of a final marking must never hold more
// than its share, which is an "improper-completion".
func RelaxedLazy(ctx context.Context, m *dds.Model) (*Result, error) {
	return check(ctx, m, result.RelaxedLazySound)
}

func check(ctx context.Context, m *dds.Model, question string) (*Result, error) {
	return wrap(soundness.CheckNamed(ctx, model.Unwrap((*model.Handle)(m)), question, analysis.Options{}))
}

func wrap(r *result.Result, err error) (*Result, error) {
	if err != nil {
		return nil, err
	}
	return &Result{r}, nil
}

// Result is the diagnosis of one model.
type Result struct{ r *result.Result }

// Verdict is Holds for a sound model.
func (r *Result) Verdict() dds.Verdict { return dds.Verdict(r.r.Verdict) }

// Reason says why the verdict is Unknown.
func (r *Result) Reason() string { return r.r.Reason }

// Notes returns what a reader of the verdict should know.
func (r *Result) Notes() []string { return slices.Clone(r.r.Notes) }

// Problems returns one problem for each cause, and whether the list is sure to lack none.
func (r *Result) Problems() (problems []Problem, complete bool) {
	for i := range r.r.Problems {
		problems = append(problems, Problem{&r.r.Problems[i]})
	}
	return problems, r.r.Complete
}

// MarshalJSON returns the whole result, with runs and the map, as "ada check --json" prints it.
func (r *Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.r) }

// Problem is one reason why a model is not sound.
type Problem struct{ p *result.Problem }

// Kind is "deadlock", "livelock", "dead-transition", "improper-completion" or "unbounded", or one that Safe or Relaxed names.
func (p Problem) Kind() string { return p.p.Kind }

// State is the control state in which the problem shows. A transition that never has its tokens has none.
func (p Problem) State() string { return p.p.State }

// Transition is the PNML id of a dead transition, or its name in a DDSA.
func (p Problem) Transition() string { return p.p.Transition }

// When is the condition on the data under which the problem shows, spelt as a guard. It may be empty.
func (p Problem) When() string {
	if p.p.When == nil {
		return ""
	}
	return p.p.When.Text
}
