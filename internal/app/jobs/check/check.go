// Package check answers one property of one model file in a worker, for the command line and the server.
// It is where the choice between the checkers is made.
package check

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logs/rulecheck"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/digest"
	"github.com/ada/ada/internal/report/sarif"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/soundness"
	"github.com/ada/ada/internal/soundness/bpmn"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

// Request is one question about one model.
type Request struct {
	File                string // as messages and results name it
	Data                []byte `json:"-"`
	Init, Final, Values string // as the flags give them

	// Property is a formula or "sound". If it is nil, the question is the model's own property
	// with the index Own, or soundness if the model has none.
	Property *source.Text
	Own      int
	Book     *source.Text // if Property is one that Rules returned for it, the question is that rule

	// Part is the index of a model or table of the file. With EveryPart, a part that lacks what the question names is skipped.
	Part      int
	EveryPart bool
	// Process, DeclaredWrites and Tables are as in read.Options.
	Process        string
	DeclaredWrites bool
	Tables         []read.File
	Allow          []string // kinds of problem that are only warnings

	FinalRuns     bool
	Map           analysis.MapPolicy
	MaxStates     int
	Diagram       bool
	Markings      analysis.Markings
	Z3Only, Stats bool
	Timeout       time.Duration

	Text       bool // Output is text for people, and not a line of JSON
	NameFlags  bool // messages are worded for the command line
	Colour     report.Colour
	KeepResult bool
	Findings   bool // for SARIF

	here    bool // it runs in the command's own process, which must not load Z3
	started time.Time
	parts   int
}

// Answer is a result, written out by the worker so that a large one is not decoded again.
type Answer struct {
	Output    []byte `json:"-"`
	Verdict   verdict.Verdict
	Soundness bool
	Notes     []string
	Stats     *result.Stats
	Kept      *digest.Check  // if the request has KeepResult
	Result    *result.Result // the one that stands if the worker is ended

	// Own counts the properties that the model carries. It comes with an error too, if the model could be read.
	Own int
	// Parts counts the models or tables of the file. It comes with an error too, if the file could be read.
	Parts    int
	Skipped  bool // there is no result
	Findings []sarif.Finding
}

var job = worker.Register("check", answer)

// Run answers q in a worker of pool. Past a limit on time or memory the answer is unknown.
func Run(ctx context.Context, pool *worker.Pool, q Request, progress func(phase string, states int)) (Answer, error) {
	return q.run(func(call worker.Call) (Answer, error) { return job.Run(ctx, pool, q, call) }, progress)
}

// run gives the answer of a job, or unknown if that passed a limit.
func (q Request) run(do func(worker.Call) (Answer, error), progress func(phase string, states int)) (Answer, error) {
	var output bytes.Buffer
	a, err := do(worker.Call{Timeout: q.Timeout, Data: q.Data, Progress: progress, Stdout: &output})
	if limit, ok := errors.AsType[*worker.LimitError](err); ok {
		r := a.Result
		if r == nil { // it was still reading
			r = q.unknown(&model.Model{File: q.File}, q.Property)
		}
		r.Reason = limit.Reason
		output.Reset()
		q.parts = a.Parts
		a, err = q.write(&output, nil, r, a.Own)
	}
	a.Output = output.Bytes()
	return a, err
}

func (q Request) answerModel(ctx context.Context, s *worker.Session, d *read.Document) (Answer, error) {
	m, err := q.modelOf(d, q.Part)
	if err != nil {
		return Answer{}, err
	}
	reading := result.Phase{Name: "reading", Seconds: time.Since(q.started).Seconds()}
	text := q.property(m)
	if err := s.Provisional(Answer{Result: q.unknown(m, text), Own: len(m.Properties), Parts: q.parts}); err != nil {
		return Answer{}, err
	}
	options := analysis.Options{
		FinalRuns: q.FinalRuns, Map: q.Map, MaxStates: q.MaxStates, Z3Only: q.Z3Only, Stats: q.Stats,
		Diagram: q.Diagram, Markings: q.Markings, NoSolver: q.here, Progress: s.Progress(),
	}
	if !q.here {
		// What Z3 answers can depend on what it was asked before, and a result must not depend on its place in a batch.
		options.Solver = smt.New()
		s.Cleanup(options.Solver.Close)
		s.CollectSeldom()
	}
	if q.Text && !q.KeepResult && isSoundness(text) {
		options.MostMapped = report.SoundnessMapLimit
		if m.BPMN != nil && q.Map == analysis.MapDefault {
			options.Map = analysis.MapNever // the text shows none
		}
	}
	r, err := q.decide(ctx, m, text, options)
	if err != nil {
		return Answer{}, err
	}
	s.StopClock()
	if r.Stats != nil {
		r.Stats.Phases = append([]result.Phase{reading}, r.Stats.Phases...)
	}
	return q.write(s.Stdout, m, r, len(m.Properties))
}

func (q Request) decide(ctx context.Context, m *model.Model, text *source.Text, o analysis.Options) (*result.Result, error) {
	if rule := ruleOf(q.Book, q.Property); rule != nil {
		return rulecheck.Check(ctx, m, rule, o)
	}
	if isSoundness(text) {
		return bpmn.Check(ctx, m, q.Allow, o)
	}
	if name := soundness.Named(m, text.Body); name != "" {
		return soundness.CheckNamed(ctx, m, name, o)
	}
	p, err := ctlstar.Parse(m, text)
	if err != nil {
		return nil, err
	}
	return ctlstar.Check(ctx, m, p, o)
}

func isSoundness(text *source.Text) bool {
	return text == nil || strings.TrimSpace(text.Body) == result.Sound
}

// Model reads data, with the changes that q asks for.
func (q Request) Model(data []byte) (*model.Model, error) {
	d, err := q.Open(data)
	if err != nil {
		return nil, err
	}
	return q.modelOf(d, q.Part)
}

// property returns the text to check, or nil for soundness.
func (q Request) property(m *model.Model) *source.Text {
	switch {
	case q.Property != nil:
		text := *q.Property
		text.Subject, text.Label = m.File, "property" // one property may suit some of a batch's models and not others
		return &text
	case q.Own < len(m.Properties):
		own := m.Properties[q.Own]
		return &source.Text{File: m.File, Line: own.Line, Label: "property", Body: own.Text}
	}
	return nil
}

// unknown returns the result that stands if the worker is ended.
func (q Request) unknown(m *model.Model, text *source.Text) *result.Result {
	switch rule := ruleOf(q.Book, q.Property); {
	case rule != nil:
		return rulecheck.Unknown(m, rule)
	case isSoundness(text):
		return result.New(m, result.Sound, result.RunsComplete)
	case q.FinalRuns:
		return result.New(m, strings.TrimSpace(text.Body), result.RunsFinal)
	}
	return result.New(m, strings.TrimSpace(text.Body), result.RunsComplete)
}

// Options returns those of q that can have led to a verdict.
func (q Request) Options(v verdict.Verdict) result.Options {
	o := result.Options{Init: q.Init, Final: q.Final, Allow: q.Allow}
	if q.DeclaredWrites {
		o.Writes = "declared"
	}
	for _, table := range q.Tables {
		o.Tables = append(o.Tables, table.Name)
	}
	if q.Values != "" {
		o.Values = []string{q.Values}
	}
	if v == verdict.Unknown {
		o.Timeout, o.MaxStates = q.Timeout.String(), q.MaxStates
	}
	return o
}

func (q Request) write(w io.Writer, m *model.Model, r *result.Result, own int) (a Answer, err error) {
	r.Version, r.Options = version.String(), q.Options(r.Verdict)
	if q.NameFlags {
		r.Reason = flagtext.Spell(r.Reason)
		flagtext.SpellAll(r.Notes)
	}
	a = Answer{Verdict: r.Verdict, Soundness: r.Property == result.Sound, Notes: r.Notes, Stats: r.Stats, Own: own, Parts: q.parts}
	if q.Findings {
		a.Findings = sarif.Findings(m, r)
	}
	if q.KeepResult {
		a.Kept = digest.NewCheck(r)
	}
	if q.Text {
		_, err = io.WriteString(w, flagtext.Spell(report.Text(r, report.Options{Colour: q.Colour, WholeMap: q.Map == analysis.MapAlways})))
		if err == nil && q.NameFlags && repairable(r) {
			_, err = fmt.Fprintf(w, "\nFor changes of guards that would make it sound: %s\n", q.repairCall())
		}
		return a, err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return a, encoder.Encode(r)
}
