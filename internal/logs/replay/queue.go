package replay

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ada/ada/internal/logs/align"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/logs/finding"
)

// queue aligns each variant once, on several cores if that is worth it, and reports the cases in their order.
type queue struct {
	*Replay
	log    *events.Log[position]
	report func(*finding.Case) error

	variants map[string]*variant
	bytes    int // of variants
	key      []byte
	events   []events.Event
	waiting  []waitingCase
	reported int

	first   *judge
	alone   time.Duration // how long it has worked
	work    chan *variant // nil until it has company
	company sync.WaitGroup
}

type waitingCase struct {
	align.Case
	variant *variant
	name    string
	kept    []string
}

const (
	maxVariantBytes = 48 << 20
	maxWaiting      = 1024
	// workAlone is how long one judge works before others join it, since each must find its sets anew.
	workAlone = 250 * time.Millisecond
)

// alignAll is Run for alignments.
func (r *Replay) alignAll(ctx context.Context, log *events.Log[position], report func(*finding.Case) error) error {
	ctx, cancel := context.WithCancel(ctx)
	q := &queue{Replay: r, log: log, report: report, variants: map[string]*variant{}, first: r.newJudge(ctx)}
	defer func() {
		cancel()
		if q.work != nil {
			close(q.work)
		}
		q.company.Wait()
		q.first.space.Close()
	}()
	log.BeforeWaiting(func() error { return q.drain(0) })
	err := log.Run(nil, func(c *events.Case[position]) error {
		q.add(ctx, c)
		return q.drain(maxWaiting)
	})
	// The cases before a fault in the log are reported too.
	if drained := q.drain(0); err == nil {
		return drained
	}
	return err
}

func (q *queue) add(ctx context.Context, open *events.Case[position]) {
	q.events = slices.AppendSeq(q.events[:0], q.log.Waiting(open))
	c := align.Case{Start: q.log.Start(open), Events: slices.Clone(q.events)}
	q.key = keyOf(q.key[:0], c)
	v := q.variants[string(q.key)]
	if v == nil {
		if q.bytes > maxVariantBytes {
			clear(q.variants)
			q.bytes = 0
		}
		v = &variant{Case: c, done: make(chan struct{})}
		q.variants[string(q.key)] = v
		q.bytes += len(q.key) + 100*len(c.Events) + 600
		q.start(ctx, v)
	}
	q.waiting = append(q.waiting, waitingCase{c, v, open.Name, open.Kept()})
}

func (q *queue) start(ctx context.Context, v *variant) {
	if q.work == nil && (q.alone > workAlone || q.options.eager) && q.options.Jobs > 1 {
		q.work = make(chan *variant, maxWaiting+1)
		q.company.Go(func() { q.serve(q.first) })
		for range q.options.Jobs - 1 {
			q.company.Go(func() {
				other := q.newJudge(ctx)
				defer other.space.Close()
				q.serve(other)
			})
		}
	}
	if q.work != nil {
		q.work <- v
		return
	}
	start := time.Now()
	q.first.fill(v)
	q.alone += time.Since(start)
}

func (q *queue) serve(j *judge) {
	for v := range q.work {
		j.fill(v)
	}
}

// drain reports the cases that are ready, and waits for more until at most so many are left.
// After an error it reports no more.
func (q *queue) drain(left int) error {
	for len(q.waiting) > 0 {
		next := q.waiting[0]
		select {
		case <-next.variant.done:
		default:
			if len(q.waiting) <= left {
				return nil
			}
			<-next.variant.done
		}
		q.waiting = q.waiting[1:]
		if err := q.reportCase(next); err != nil {
			q.waiting = nil
			return err
		}
	}
	return nil
}

func (q *queue) reportCase(c waitingCase) error {
	if c.variant.err != nil {
		return c.variant.err
	}
	found := c.variant.findingFor(c.Case)
	found.Name, found.Kept = c.name, c.kept
	q.log.CountGaps(c.variant.gaps)
	if q.options.Runs {
		found.Events = eventsOf(c.Case)
		found.Run = func() []finding.Step {
			if found.Alignment == nil {
				return nil
			}
			return runOf(q.alphabet, c.Case, c.variant.aligned)
		}
	}
	q.reported++
	if q.Progress != nil {
		q.Progress(q.reported, q.log.Total())
	}
	return q.report(found)
}
