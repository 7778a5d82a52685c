package check

import (
	"context"
	"reflect"
	"time"

	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/decision"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logs/rulecheck"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/source"
)

// Open reads data as a file that may have several parts.
func (q Request) Open(data []byte) (*read.Document, error) {
	return q.readOptions().Open(q.File, data)
}

func (q Request) readOptions() read.Options {
	return read.Options{Process: q.Process, DeclaredWrites: q.DeclaredWrites, Tables: q.Tables}
}

// reading is all that a document depends on.
type reading struct {
	file    read.File
	options read.Options
}

// latest is the file that this worker read last, if that has several parts. Each part is a job of its own,
// and to read the whole file for each would take quadratic time.
var latest struct {
	reading
	document *read.Document
}

// reopen is Open for a worker, which does one job at a time.
func (q Request) reopen(data []byte) (*read.Document, error) {
	wanted := reading{read.File{Name: q.File, Data: data}, q.readOptions()}
	if latest.document != nil && reflect.DeepEqual(latest.reading, wanted) {
		return latest.document, nil
	}
	latest.reading, latest.document = reading{}, nil
	d, err := q.Open(data)
	if err == nil && d.Parts() > 1 {
		latest.reading, latest.document = wanted, d
	}
	return d, err
}

func (q Request) modelOf(d *read.Document, part int) (*model.Model, error) {
	m, err := d.Model(part)
	if err != nil {
		return nil, err
	}
	return read.Overrides{Init: q.Init, Final: q.Final, Values: q.Values}.Apply(m)
}

// answer turns to the part of the file that q is about.
func answer(ctx context.Context, s *worker.Session, q Request) (a Answer, err error) {
	q.started = time.Now()
	d, err := q.reopen(s.Data)
	if err != nil {
		return a, err
	}
	q.parts = d.Parts()
	switch {
	case q.here && q.parts > 1:
		err = errSeveral
	case d.Tables != nil && q.AsksSoundness() && q.Part < len(d.Tables):
		a, err = q.answerTable(ctx, s, d)
	case q.EveryPart && q.isAboutAnotherPart(d):
		a.Skipped = true
	default:
		a, err = q.answerModel(ctx, s, d)
	}
	a.Parts = q.parts
	return a, err
}

// AsksSoundness reports whether q gives no formula.
func (q Request) AsksSoundness() bool { return isSoundness(q.Property) }

// isAboutAnotherPart reports whether q names something that its model lacks, and leaves the answer to another:
// to one that has it, or else to the first, which tells what is wrong.
func (q Request) isAboutAnotherPart(d *read.Document) bool {
	suits := func(part int) bool {
		m, err := q.modelOf(d, part)
		if rule := ruleOf(q.Book, q.Property); err == nil && rule != nil {
			return rulecheck.Concerns(m, rule)
		}
		if err == nil && !q.AsksSoundness() {
			_, err = ctlstar.Parse(m, &source.Text{Body: q.Property.Body})
		}
		return err == nil
	}
	if d.Parts() == 1 || q.AsksSoundness() && q.Init+q.Values == "" || suits(q.Part) {
		return false
	}
	for part := range d.Parts() {
		if q.Part > 0 || suits(part) {
			return true
		}
	}
	return false
}

func (q Request) answerTable(ctx context.Context, s *worker.Session, d *read.Document) (Answer, error) {
	table := d.Tables[q.Part]
	if err := s.Provisional(Answer{Result: decision.Unknown(table), Parts: q.parts}); err != nil {
		return Answer{}, err
	}
	r, err := decision.Check(ctx, table, q.Allow, analysis.Options{Z3Only: q.Z3Only, NoSolver: q.here, Stats: q.Stats, Progress: s.Progress()})
	if err != nil {
		return Answer{}, err
	}
	s.StopClock()
	return q.write(s.Stdout, nil, r, 0)
}
