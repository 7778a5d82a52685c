// Package ctlstar checks CTL*_f properties of a model, and gives their configuration maps.
//
// A check runs in the caller's process, and loads Z3 only if it needs it. Checks may run at the same time.
package ctlstar

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// Option changes how Check works.
type Option struct{ apply func(*analysis.Options) }

// FinalRuns lets E and A range over the runs that end in a final state only.
func FinalRuns() Option { return Option{func(o *analysis.Options) { o.FinalRuns = true }} }

// FullMap asks for the map even of a very large net, and for an exact one until the context's deadline.
func FullMap() Option { return Option{func(o *analysis.Options) { o.Map = analysis.MapAlways }} }

// AsDiagram asks for the map as a decision diagram, which suits any number of markings. Result.Map evaluates it.
func AsDiagram() Option { return Option{func(o *analysis.Options) { o.Diagram = true }} }

// NoMap asks for the verdict alone.
func NoMap() Option { return Option{func(o *analysis.Options) { o.Map = analysis.MapNever }} }

// Check answers a property of m, such as "A G E F final".
//
// A check need not end, so give ctx a deadline: when it passes, the result is Unknown or has an inexact map.
// When ctx is cancelled, Check returns its error.
func Check(ctx context.Context, m *dds.Model, property string, options ...Option) (*Result, error) {
	var o analysis.Options
	for _, option := range options {
		option.apply(&o)
	}
	text, err := source.Decode("property", []byte(property))
	if err != nil {
		return nil, err
	}
	inner := model.Unwrap((*model.Handle)(m))
	p, err := ctlstar.Parse(inner, text)
	if err != nil {
		return nil, err
	}
	r, err := ctlstar.Check(ctx, inner, p, o)
	if err != nil {
		return nil, err
	}
	return &Result{r}, nil
}

// Result answers one property of one model.
type Result struct{ r *result.Result }

// Verdict is that of the initial configuration.
func (r *Result) Verdict() dds.Verdict { return dds.Verdict(r.r.Verdict) }

// Reason says why the verdict is Unknown.
func (r *Result) Reason() string { return r.r.Reason }

// Notes returns what a reader of the verdict should know.
func (r *Result) Notes() []string { return slices.Clone(r.r.Notes) }

// States returns the control states that the map has, in order.
func (r *Result) States() []string {
	states := make([]string, len(r.r.Map))
	for i, entry := range r.r.Map {
		states[i] = entry.State
	}
	return states
}

// Condition returns, spelt as a guard, the condition on the data under which the property holds in a state.
// It fails if the map lacks the state, or isn't exact.
func (r *Result) Condition(state string) (guard string, ok bool) {
	i := slices.IndexFunc(r.r.Map, func(entry result.Entry) bool { return entry.State == state })
	if i < 0 || !r.r.Exact {
		return "", false
	}
	return r.r.Map[i].Text, true
}

// MarshalJSON returns the whole result, with its run, as "ada check --json" prints it.
func (r *Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.r) }
