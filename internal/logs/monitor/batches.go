package monitor

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/logs/history"
	"github.com/ada/ada/internal/logs/rules"
)

// batcher follows a formula that fits no network. Judging a case takes time for all its stored steps, so it waits
// until as many new rows have come, or the input pauses. It then reports in the order that judging every row would give.
type batcher struct {
	*Log
	formula  *rules.Formula
	outcomes []history.Outcome

	row     int                      // how many steps have been read
	waiting []*openCase[batchedCase] // those with new rows
	credit  int                      // the new rows, less the older steps of their cases
	found   []dueFinding
}

type batchedCase struct {
	backlog
	given int   // how many verdicts were found
	rows  []int // for each step since it was last judged, its number among those of all cases
}

type dueFinding struct {
	Finding
	row int // after which it is due
}

func newBatcher(l *Log, f *rules.Formula) *batcher {
	l.evaluator = history.New(l.program)
	return &batcher{Log: l, formula: f}
}

func (b *batcher) isSettled(c *openCase[batchedCase]) bool {
	return b.options.PerCase && c.state.given > 0
}

func (b *batcher) Step(c *openCase[batchedCase], elapsed history.Time) error {
	b.row++
	if b.isSettled(c) {
		return nil
	}
	s := &c.state
	if s.rows == nil {
		b.waiting = append(b.waiting, c)
		b.credit -= s.earlier.Len() + c.steps - 1 - s.earlier.Steps()
	}
	s.rows = append(s.rows, b.row)
	b.store(&s.backlog, elapsed, c.time)
	b.credit++
	if b.credit < b.batch {
		return nil
	}
	return b.Flush()
}

func (b *batcher) Flush() error {
	for _, c := range b.waiting {
		if c.state.rows != nil {
			b.judge(c)
		}
	}
	clear(b.waiting)
	b.waiting, b.credit = b.waiting[:0], 0
	slices.SortStableFunc(b.found, func(x, y dueFinding) int { return cmp.Compare(x.row, y.row) })
	found := b.found
	b.found = b.found[:0]
	for _, due := range found {
		if err := b.report(due.Finding); err != nil {
			return err
		}
	}
	return nil
}

// judge finds the verdicts that a case's new rows settle, and leaves the case in the evaluator.
func (b *batcher) judge(c *openCase[batchedCase]) {
	s := &c.state
	firstNew := c.steps - len(s.rows)
	b.load(&s.backlog, c.steps, firstNew)
	due := firstNew
	for _, outcome := range b.ask(c, history.Future{}) {
		due = max(due, outcome.Step)
		b.add(c, outcome, s.rows[due-firstNew])
	}
	s.rows = nil
	switch {
	case b.isSettled(c):
		s.backlog = backlog{}
	case b.isDue(&s.backlog, c.steps):
		question := history.Question{Formula: b.formula, From: s.given, Onwards: !b.options.PerCase}
		s.backlog = backlog{b.evaluator.Forget([]history.Question{question}), s.packed[:0]}
	}
}

func (b *batcher) ask(c *openCase[batchedCase], future history.Future) []history.Outcome {
	last := c.steps - 1
	if b.options.PerCase {
		last = 0
	}
	b.outcomes = b.evaluator.Judge(b.outcomes[:0], b.formula, c.state.given, last, future)
	return b.outcomes
}

func (b *batcher) add(c *openCase[batchedCase], outcome history.Outcome, row int) {
	found := Finding{Case: c.name, Step: c.state.given, Verdict: outcome.Verdict, Deadline: outcome.Deadline, Kept: c.takeKept(b.Log)}
	if b.options.PerCase {
		found.Step = outcome.Step
	}
	c.state.given++
	b.found = append(b.found, dueFinding{found, row})
}

func (b *batcher) End(c *openCase[batchedCase], closed bool) error {
	if c.steps == 0 {
		b.add(c, withoutSteps(b.formula, closed), b.row)
	}
	if c.state.rows != nil {
		b.judge(c)
	}
	if !b.isSettled(c) {
		b.load(&c.state.backlog, c.steps, c.steps)
		for _, outcome := range b.ask(c, b.future(closed)) {
			b.add(c, outcome, b.row)
		}
	}
	c.state.backlog = backlog{}
	if len(b.waiting) > 0 {
		return nil
	}
	return b.Flush()
}
