package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/table"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

// replayRequest is all of a replay but the model, which is the worker's Data, and the log.
type replayRequest struct {
	Model, Log, Property, Init, Final     string
	Path                                  string // of the log, unless it is the worker's standard input
	FinalRuns, WholeMap, KeepGoing, Whole bool
	MaxStates                             int
	NoMap                                 string // the limit that ended an earlier worker, while it was at the map
	Columns                               replay.Columns
	Table                                 tabular
	Colour                                report.Colour
}

type replayAnswer struct {
	HasMap bool
	Counts [3]int
	Notes  []string
}

// mapDone is the phase after which a replay shows no progress, since its output would mix with it.
const mapDone = "cases"

var replayJob = worker.Register("replay", func(ctx context.Context, s *worker.Session, q replayRequest) (replayAnswer, error) {
	solver := smt.New()
	s.Cleanup(solver.Close)
	follower, property, err := q.follower(ctx, s, solver)
	if err != nil {
		return replayAnswer{}, err
	}
	defer follower.Close()
	for _, note := range follower.Notes() {
		fmt.Fprint(s.Stderr, flagtext.Note(q.Model, note))
	}
	t := &q.Table
	in := s.Stdin
	if q.Path != "" {
		file, err := os.Open(q.Path)
		if err != nil {
			return replayAnswer{}, source.Unreadable(q.Log, err)
		}
		defer file.Close()
		in = file
	}
	defer leanHeap()()
	reader := rows.New(context.WithoutCancel(ctx), q.Log, in, rows.Options{Decimal: t.Mark, Whole: q.Whole, Idle: t.flush})
	log, err := follower.Open(reader, q.Columns)
	if err != nil {
		return replayAnswer{}, err
	}
	if t.format() == table.Text {
		causes := newCauses(property, t, q.Colour)
		if err = log.Run(causes.add); err == nil {
			err = causes.write(s.Stdout)
		}
	} else {
		t.begin(s.Stdout, caseColumns...)
		err = log.Run(t.writeCase)
	}
	if flushed := t.flush(); err == nil {
		err = flushed
	}
	return replayAnswer{HasMap: true, Counts: t.counts, Notes: log.Notes()}, err
})

// follower computes the map, which is all that the time limit is for.
func (q *replayRequest) follower(ctx context.Context, s *worker.Session, solver *smt.Solver) (f *replay.Follower, asRead string, err error) {
	m, err := read.Model(q.Model, s.Data)
	if err == nil && q.Init != "" {
		m, err = read.WithInit(m, q.Init)
	}
	if err == nil && q.Final != "" {
		m, err = read.WithFinal(m, q.Final)
	}
	if err == nil {
		err = q.Columns.Check(m)
	}
	if err != nil {
		return nil, "", err
	}
	p, err := ctlstar.Parse(m, &source.Text{Label: "property", Body: q.Property})
	if err != nil {
		return nil, "", err
	}
	options := analysis.Options{FinalRuns: q.FinalRuns, MaxStates: q.MaxStates, Solver: solver, Progress: s.Progress()}
	if q.WholeMap {
		options.Map = analysis.MapAlways
	}
	found := &ctlstar.Map{Reason: q.NoMap}
	if q.NoMap == "" {
		found, err = ctlstar.CheckMap(ctx, m, p, options)
		if err != nil {
			return nil, "", err
		}
	}
	s.StopClock()
	s.Progress()(mapDone, 0)
	if err := s.Provisional(replayAnswer{HasMap: true}); err != nil {
		return nil, "", err
	}
	f, err = replay.New(context.WithoutCancel(ctx), m, p, found, solver, q.KeepGoing)
	return f, p.String(), err
}

var caseColumns = []string{
	"case", "verdict", "fits", "states", "may_be_finished", "event", "activity", "line", "reason", "condition", "values", "deviations",
}

func (t *tabular) writeCase(found *replay.Finding) error {
	if !t.count(found.Verdict) {
		return nil
	}
	w := t.table
	truth := func(v verdict.Verdict) {
		if v == verdict.Unknown {
			w.Nested(nil, func() string { return "" })
		} else {
			w.Bool(v == verdict.Holds)
		}
	}
	w.String(found.Case)
	w.String(found.Verdict.String())
	truth(found.Fits)
	w.List(found.States)
	truth(found.MayBeFinished)
	if e := found.Event; e != nil {
		w.Int(e.Number)
		w.String(e.Activity)
		w.Int(e.Line)
	} else {
		w.Skip()
		w.Skip()
		w.Skip()
	}
	w.String(found.Reason.String())
	w.String(found.Condition)
	if found.Values == nil {
		w.Skip()
	} else {
		w.Nested(found.Values, func() string { return found.Known })
	}
	if found.Deviations == nil {
		w.List(nil)
		return t.endRow(found.Kept)
	}
	w.Nested(found.Deviations, func() string {
		spelt := make([]string, len(found.Deviations))
		for i, d := range found.Deviations {
			spelt[i] = fmt.Sprintf("event %d, %s: %s", d.Number, d.Activity, d.Reason)
		}
		return strings.Join(spelt, "; ")
	})
	return t.endRow(found.Kept)
}
