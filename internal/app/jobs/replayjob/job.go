// Package replayjob replays one log on one model file in a worker, for the command line and the server.
package replayjob

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/heap"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/cases"
	"github.com/ada/ada/internal/report/digest"
	"github.com/ada/ada/internal/report/table"
	"github.com/ada/ada/internal/source"
)

// Request is all of a replay but the model, which is the call's Data, and the log.
type Request struct {
	replay.Options
	Model, Log          string // as messages name them
	Init, Final, Values string // as the flags give them
	Path                string // of the log, unless it is the call's Stdin
	Whole               bool   // the log is a file, though it may come through a pipe
	Reading             read.Options
	Decimal             byte
	Output              cases.Options
	Digest              *Digest
}

// Answer is what is left of a replay once its cases are written.
type Answer struct {
	HasMap  bool
	Counts  [3]int         // by verdict
	Notes   []string       // about the log
	Stopped string         // the limit that ended the worker among the cases, if one did
	Digest  *digest.Replay // if the request asks for one
}

// CasesPhase is the phase of progress that follows the model's part of the work.
const CasesPhase = "cases"

var job = worker.Register("replay", func(ctx context.Context, s *worker.Session, q Request) (Answer, error) {
	return q.do(ctx, s)
})

// Run replays in a worker of pool. The cases go to the call's Stdout, and the notes on the model to its Stderr.
// The call's Timeout is for the model's part of the work. If a limit ends that, the cases are replayed with no map.
func Run(ctx context.Context, pool *worker.Pool, q Request, call worker.Call) (Answer, error) {
	answer, err := job.Run(ctx, pool, q, call)
	limit, stopped := errors.AsType[*worker.LimitError](err)
	if stopped && !answer.HasMap {
		q.NoMap, call.Timeout = limit.Reason, 0
		answer, err = job.Run(ctx, pool, q, call)
		limit, stopped = errors.AsType[*worker.LimitError](err)
	}
	if stopped {
		return Answer{Stopped: limit.Reason}, nil
	}
	return answer, err
}

// ReadModel reads the model, and applies the request's changes to it.
func (q Request) ReadModel(data []byte) (*model.Model, error) {
	m, err := q.Reading.Model(q.Model, data)
	if err != nil {
		return nil, err
	}
	return read.Overrides{Init: q.Init, Final: q.Final, Values: q.Values}.Apply(m)
}

// do is the worker's side of Run.
func (q Request) do(ctx context.Context, s *worker.Session) (Answer, error) {
	m, err := q.ReadModel(s.Data)
	if err != nil {
		return Answer{}, err
	}
	if q.Output.Format == table.Text {
		q.ListStates = new(0) // the text names none
	}
	q.Runs = q.Digest != nil
	prepared, err := replay.Prepare(ctx, m, q.Options, s.Progress())
	if err != nil {
		return Answer{}, err
	}
	s.StopClock()
	s.Progress()(CasesPhase, 0)
	if err := s.Provisional(Answer{HasMap: true}); err != nil {
		return Answer{}, err
	}
	for _, note := range prepared.Notes() {
		fmt.Fprint(s.Stderr, flagtext.Note(q.Model, note))
	}
	if q.Digest != nil {
		return q.digestCases(context.WithoutCancel(ctx), s, m, prepared)
	}
	return q.writeCases(context.WithoutCancel(ctx), s, prepared, nil)
}

// digestCases is writeCases, with a digest in its answer.
func (q Request) digestCases(ctx context.Context, s *worker.Session, m *model.Model, prepared *replay.Replay) (Answer, error) {
	builder := digest.BuildReplay(m, q.Log, prepared.Property(), q.Align, q.Digest.RunOf)
	answer, err := q.writeCases(ctx, s, prepared, builder.Add)
	answer.Digest = q.Stamp(builder.Replay(), prepared.Notes(), answer.Notes)
	return answer, err
}

func (q Request) writeCases(ctx context.Context, s *worker.Session, prepared *replay.Replay, observe func(*finding.Case)) (Answer, error) {
	in := s.Stdin
	if q.Path != "" {
		file, err := os.Open(q.Path)
		if err != nil {
			return Answer{}, source.Unreadable(q.Log, err)
		}
		defer file.Close()
		in = file
	}
	defer heap.Lean()()
	q.Output.Aligned = q.Align
	prepared.Progress = progressOfCases(s)
	out := cases.New(s.Stdout, prepared.Property(), q.Output)
	reader := rows.New(ctx, q.Log, in, rows.Options{Decimal: q.Decimal, Whole: q.Whole, Idle: out.Flush})
	notes, err := prepared.Run(ctx, reader, out.Begin, func(found *finding.Case) error {
		if observe != nil {
			observe(found)
		}
		return out.Add(found)
	})
	if err != nil {
		_ = out.Flush() // the rows before a fault are kept, and the fault matters more than a failed write
		return Answer{}, err
	}
	return Answer{HasMap: true, Counts: out.Counts(), Notes: notes}, out.End(flagtext.Spell)
}

// progressOfCases returns a function that now and then tells the parent how many cases have been aligned.
func progressOfCases(s *worker.Session) func(done, total int) {
	tell, last := s.Progress(), time.Now()
	return func(done, total int) {
		if time.Since(last) > 100*time.Millisecond {
			last = time.Now()
			tell("aligned "+report.Bar(done, total, "case"), 0)
		}
	}
}
