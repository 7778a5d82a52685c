package replay

import (
	"context"
	"slices"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/smt"
)

// Options are the settings of a replay. Apart from the Property, the zero value has the defaults.
type Options struct {
	Property            string
	Columns             Columns
	FinalRuns, WholeMap bool
	MaxStates           int
	KeepGoing           bool
	Align, Closed       bool
	Runs                bool   // each finding gets its Events and Run
	NoMap               string // if set, there is no map, for this reason
}

// Replay is a model with the map of a property, ready for logs.
type Replay struct {
	model    *model.Model
	options  Options
	property *ctlstar.Property
	found    *ctlstar.Map
	solver   *smt.Solver
}

// Prepare does the model's part of the work, as far as it gets before ctx's deadline. Close the result after use.
func Prepare(ctx context.Context, m *model.Model, o Options, progress func(phase string, states int)) (*Replay, error) {
	if err := o.Columns.Check(m); err != nil {
		return nil, err
	}
	p, err := ctlstar.Parse(m, &source.Text{Label: "property", Body: o.Property})
	if err != nil {
		return nil, err
	}
	r := &Replay{model: m, options: o, property: p, found: &ctlstar.Map{Reason: o.NoMap}, solver: smt.New()}
	if o.NoMap != "" {
		return r, nil
	}
	options := analysis.Options{FinalRuns: o.FinalRuns, MaxStates: o.MaxStates, Solver: r.solver, Progress: progress}
	if o.WholeMap {
		options.Map = analysis.MapAlways
	}
	r.found, err = ctlstar.CheckMap(ctx, m, p, options)
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close frees the solver.
func (r *Replay) Close() { r.solver.Close() }

// Property spells the property as it was read.
func (r *Replay) Property() string { return r.property.String() }

// Notes says what a reader of the verdicts should know about the model and its map.
func (r *Replay) Notes() []string {
	notes := slices.Clone(r.model.Notes)
	if !r.found.Exact {
		notes = append(notes, "the map is not exact, so cases may be unknown: "+r.found.Reason)
	}
	return notes
}

// Run reads a log, and reports its cases in the order of their first events, until report returns an error.
// It calls begin, unless that is nil, once the log has shown that it has the columns. The notes are about the log.
func (r *Replay) Run(ctx context.Context, reader *rows.Reader, begin func(), report func(*finding.Case) error) (notes []string, err error) {
	f, err := New(ctx, r.model, r.property, r.found, r.solver, r.options.KeepGoing)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	log, err := f.Open(reader, r.options.Columns)
	if err != nil {
		return nil, err
	}
	if begin != nil {
		begin()
	}
	err = log.Run(report)
	return log.Notes(), err
}
