// Package replay takes the cases of an event log through a model, and judges each by a property's map.
// It has the steps of ada replay, for the command, the page and the Go API.
//
// In plain replay a case is the set of its possible configurations, and doesn't fit once that is empty.
// With alignments it is judged where its cheapest ones end.
package replay

import (
	"context"
	"time"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/logs/markings"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
)

// Columns says where a log has what.
type Columns = events.Columns

// DefaultCaseTimeout is the time that a case gets unless the user says otherwise.
const DefaultCaseTimeout = 10 * time.Second

// Options are the settings of a replay. Apart from the Property, the zero value is fine.
type Options struct {
	Property            string
	Columns             Columns
	FinalRuns, WholeMap bool
	MaxStates           int
	KeepGoing           bool
	Align, Closed       bool
	CaseTimeout         time.Duration // 0 is none
	Jobs                int           // how many cases may be aligned at a time
	// ListStates is how many of its states a finding lists. If it is nil that is all of them,
	// or 100 in a net of more than MaxStates markings.
	ListStates *int
	Runs       bool   // each finding gets its Events and Run
	NoMap      string // if set, there is no map, for this reason

	// For tests: the sets of any net are diagrams; so is its map; and all jobs start at once.
	diagrams, diagramMap, eager bool
}

// Replay is a model with the map of a property, ready for logs.
type Replay struct {
	// Progress, if set, hears how many cases have been aligned, and how many there are, or 0 if that isn't known.
	Progress func(done, total int)

	options   Options
	property  *ctlstar.Property
	question  *configs.Question
	alphabet  *events.Alphabet
	emptyCost int // of a case with no events, or NoCost
}

// Prepare does the model's part of the work, as far as it gets before ctx's deadline. progress may be nil.
func Prepare(ctx context.Context, m *model.Model, o Options, progress func(phase string, states int)) (*Replay, error) {
	m = m.ForLogs()
	if err := o.Columns.Check(m); err != nil {
		return nil, err
	}
	p, err := ctlstar.Parse(m, &source.Text{Label: "property", Body: o.Property})
	if err != nil {
		return nil, err
	}
	r := newReplay(ctx, m, p.Reads(), o)
	r.property = p
	if o.Closed {
		if err := r.findEmptyCost(ctx); err != nil {
			return nil, err
		}
	}
	if err := r.findMap(ctx, progress); err != nil {
		return nil, err
	}
	r.question.ListStates = r.listStates(ctx)
	return r, nil
}

// newReplay returns a replay with no map, for a property that reads some variables.
func newReplay(ctx context.Context, m *model.Model, reads []*expr.Var, o Options) *Replay {
	if o.MaxStates <= 0 {
		o.MaxStates = analysis.DefaultMaxStates
	}
	mostListed := min(markings.MostListed, o.MaxStates)
	if o.diagrams {
		mostListed = 0
	}
	plan := markings.NewPlan(ctx, m, mostListed)
	question := configs.NewQuestion(plan, reads)
	return &Replay{options: o, question: question, alphabet: events.NewAlphabet(m, question.Live)}
}

// manyStates is how many of its states a case lists in a large net.
const manyStates = 100

func (r *Replay) listStates(ctx context.Context) int {
	switch {
	case r.options.ListStates != nil:
		return *r.options.ListStates
	case r.question.HasAtMost(ctx, r.options.MaxStates):
		return configs.AllStates
	default:
		return manyStates
	}
}

func (r *Replay) findMap(ctx context.Context, progress func(phase string, states int)) (err error) {
	o, q := r.options, r.question
	switch {
	case o.Closed && r.Property() == finding.CanFinish: // every alignment has finished
		q.Map = nil
		return nil
	case o.NoMap != "":
		q.Map.Reason = o.NoMap
		return nil
	}
	options := analysis.Options{FinalRuns: o.FinalRuns, MaxStates: o.MaxStates, Progress: progress}
	if o.WholeMap {
		options.Map = analysis.MapAlways
	}
	if o.diagramMap {
		options.Markings = analysis.AsDiagrams
	}
	q.Map, err = ctlstar.CheckMap(ctx, q.Model, r.property, options)
	q.UseMap(q.Map)
	return err
}

// Property spells the property as it was read.
func (r *Replay) Property() string { return r.property.String() }

// Notes says what a reader of the verdicts should know about the model and its map.
func (r *Replay) Notes() []string {
	// What becomes of a variable that no transition writes depends on the log, whose notes say it.
	notes := build.ReadingNotes(r.question.Model)
	if found := r.question.Map; found != nil && !found.Exact {
		notes = append(notes, "the map is not exact, so cases may be unknown: "+found.Reason)
	}
	if r.emptyCost == finding.NoCost {
		notes = append(notes, "the shortest way to a final state was not found, so only a case that fits has a fitness")
	}
	return notes
}

// Run reads a log, and reports its cases in the order of their first events, until report returns an error.
// It calls begin, unless that is nil, once the log has shown that it has the columns. The notes are about the log.
func (r *Replay) Run(ctx context.Context, reader *rows.Reader, begin func(), report func(*finding.Case) error) (notes []string, err error) {
	log, err := events.Open[position](r.alphabet, reader, r.options.Columns)
	if err != nil {
		return nil, err
	}
	if begin != nil {
		begin()
	}
	if r.options.Align {
		err = r.alignAll(ctx, log, report)
	} else {
		err = r.follow(ctx, log, report)
	}
	return log.Notes(), err
}
