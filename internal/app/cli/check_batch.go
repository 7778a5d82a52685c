package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/app/web"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/sarif"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// batch is one call of ada check. Its checks run side by side, and are printed in the order of the command line.
type batch struct {
	request    check.Request
	properties []*source.Text
	jobs       int
	memory     worker.Bytes

	stdin          io.Reader
	stdout, stderr io.Writer
	outcome        *outcome
	html           *web.Report // nil without --html
	sarif          *sarif.Log  // nil without --sarif
	sarifPath      string
	diagrams       bool // folders give their BPMN and DMN files too

	files  int
	single bool               // the call is one check, after which the program exits
	tables func() []read.File // the DMN files among them

	progress *report.Progress
	totals   report.Totals
	printed  bool
	told     map[string]bool // the notes and errors of the current model, each of which is told once
}

// task is one property of a model, or all those that the model carries, for each part of its file.
type task struct {
	file     string
	read     func() ([]byte, error)
	property *source.Text
	first    bool // of its model
	answers  chan answered

	description []byte // for --html; the first task has it before its first answer
	kept        bool   // some answer is in the report
}

type answered struct {
	check.Answer
	err  error
	part int
}

// lookahead bounds the answers that wait in memory behind a slow one.
const lookahead = 256

func (b *batch) run(ctx context.Context, arguments []string) error {
	files, folders := findModels(arguments, b.diagrams, b.stdin)
	b.files, b.tables = len(files), sync.OnceValue(func() []read.File { return tablesAmong(files) })
	tasks := b.plan(files)
	b.single = len(tasks) == 1
	jobs := min(b.jobs, len(tasks))
	pool := worker.NewPool(jobs, int64(b.memory))
	defer pool.Close()
	b.progress = report.NewProgress(b.stderr)
	defer b.progress.Close()

	ctx, cancel := context.WithCancel(ctx)
	begun := make(chan *task, lookahead+jobs)
	var running errgroup.Group
	running.SetLimit(jobs)
	go func() {
		defer close(begun)
		for i := 0; i < len(tasks) && ctx.Err() == nil; i++ {
			t := tasks[i]
			begun <- t
			running.Go(func() error { b.do(ctx, pool, t); return nil })
		}
	}()
	err := b.printAll(ctx, begun)
	cancel()
	if err == nil {
		err = b.saveSARIF()
	}
	if err != nil {
		return err
	}
	b.totals.Models += len(files)
	if b.request.Text && (folders || len(files) > 1) {
		return b.printResult([]byte(b.totals.String() + "\n"))
	}
	return nil
}

func (b *batch) plan(files []modelFile) []*task {
	properties := b.properties
	if properties == nil {
		properties = []*source.Text{nil}
	}
	var tasks []*task
	for _, file := range files {
		load := sync.OnceValues(file.read)
		for i, p := range properties {
			tasks = append(tasks, &task{file: source.DisplayName(file.path), read: load, property: p, first: i == 0, answers: make(chan answered, 8)})
		}
	}
	return tasks
}

func (b *batch) do(ctx context.Context, pool *worker.Pool, t *task) {
	defer close(t.answers)
	q := b.request
	q.File, q.Property = t.file, t.property
	var err error
	q.Data, err = t.read()
	t.read = nil // the file's bytes go with its last task
	if err != nil {
		t.answers <- answered{err: err}
		return
	}
	if !b.prepare(&q) {
		return
	}
	if b.html != nil && t.first {
		if description, err := web.Describe(ctx, pool, q); err == nil { // the check meets the same fault, and tells it
			t.description = description
		}
	}
	run := check.Run
	if b.single && (t.property != nil || !bytes.Contains(q.Data, []byte(`"properties"`))) { // a DDSA may carry several
		run = check.RunOnce
	}
	for own, parts := 1, 1; q.Part < parts; {
		a, err := run(ctx, pool, q, b.progress.For(t.file))
		if t.property == nil {
			own = max(own, a.Own)
		}
		parts = max(parts, a.Parts)
		select {
		case t.answers <- answered{a, err, q.Part}:
		case <-ctx.Done():
			return
		}
		q.Own++
		if q.Own == own {
			q.Own, q.Part = 0, q.Part+1
		}
	}
}

func (b *batch) printAll(ctx context.Context, begun <-chan *task) error {
	for t := range begun {
		if t.first {
			b.told = map[string]bool{}
		}
		for a := range t.answers {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if a.part > 0 && t.first {
				b.totals.Models++
			}
			if a.Skipped {
				continue
			}
			b.keep(t, a)
			if a.err != nil {
				b.printFailure(t.file, a.err)
			} else if err := b.printAnswer(t.file, a.Answer); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (b *batch) printFailure(file string, err error) {
	b.outcome.fail(err)
	if b.sarif != nil {
		b.sarif.Fail(file, err, flagtext.Spell)
	}
	count := &b.totals.Refused
	if _, bad := errors.AsType[*source.Error](err); !bad {
		count, err = &b.totals.Failed, fmt.Errorf("%s: %w", file, err)
	}
	if b.tell(flagtext.Error(err)) {
		*count++
	}
}

func (b *batch) printAnswer(file string, a check.Answer) error {
	b.outcome.verdict(a.Verdict)
	if b.sarif != nil {
		b.sarif.Add(a.Findings...)
	}
	if b.totals.Verdicts == nil {
		b.totals.Verdicts = map[verdict.Verdict]int{}
	}
	b.totals.Verdicts[a.Verdict]++
	b.totals.Properties = b.totals.Properties || !a.Soundness
	if err := b.printResult(a.Output); err != nil || !b.request.Text {
		return err
	}
	for _, note := range a.Notes {
		b.tell(flagtext.Note(file, note))
	}
	if a.Stats != nil {
		_ = b.progress.Print(b.stderr, []byte(report.Stats(file, a.Stats)))
	}
	return nil
}

func (b *batch) printResult(output []byte) error {
	if b.request.Text && b.printed {
		output = append([]byte("\n"), output...)
	}
	b.printed = true
	if err := b.progress.Print(b.stdout, output); err != nil {
		return fmt.Errorf("cannot write the result: %w", err)
	}
	return nil
}

// tell prints on standard error what it has not yet said of this model, and reports whether it did.
func (b *batch) tell(text string) bool {
	if b.told[text] {
		return false
	}
	b.told[text] = true
	_ = b.progress.Print(b.stderr, []byte(text))
	return true
}
