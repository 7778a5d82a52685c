package worker

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// Here runs work in this process, within a time-out and the memory limit of pool. That spares a short job the start
// of a worker. The work must not load Z3. If it panics, its result is zero and its error nil,
// so that the caller lets a worker try, whose crash is reported like any other.
//
// Work that passes a limit or outlasts ctx can't be ended, so after such an error the caller must exit.
func Here[Out any](ctx context.Context, pool *Pool, timeout time.Duration, work func() (Out, error)) (Out, error) {
	return watch(ctx, pool, timeout, func(elapsed time.Duration) bool { return elapsed > timeout }, work)
}

// watch is Here with a test of whether the time-out, if there is one, has passed.
func watch[Out any](ctx context.Context, pool *Pool, timeout time.Duration, overdue func(time.Duration) bool, work func() (Out, error)) (Out, error) {
	defer collectSeldom(pool.memory)()
	var none, out Out
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { _ = recover() }()
		out, err = work()
	}()
	measure := time.NewTicker(measureInterval)
	defer measure.Stop()
	for start := time.Now(); ; {
		select {
		case <-done:
			return out, err
		case <-ctx.Done():
			return none, ctx.Err()
		case <-measure.C:
		}
		if timeout > 0 && overdue(time.Since(start)) {
			return none, outOfTime(timeout)
		}
		if residentMemory(os.Getpid()) > pool.memory() {
			return none, outOfMemory(pool.memory())
		}
	}
}

// ErrPanicked says that a job panicked in RunHere, so that a worker should try.
var ErrPanicked = errors.New("internal fault: the job panicked")

// RunHere is Run by way of Here, for a job that reads no input but the call's Data, and leaves nothing to clean up.
func (j Job[In, Out]) RunHere(ctx context.Context, pool *Pool, in In, call Call) (out Out, err error) {
	local := &localCall{Call: call}
	jobCtx := ctx
	if call.Timeout > 0 {
		var cancel context.CancelFunc
		jobCtx, cancel = context.WithTimeout(ctx, call.Timeout)
		defer cancel()
	}
	overdue := func(elapsed time.Duration) bool { return elapsed-grace > call.Timeout && !local.answering.Load() }
	answer, err := watch(ctx, pool, call.Timeout, overdue, func() (*Out, error) {
		answer, err := j.run(jobCtx, newSession(call.Data, local.receive), in)
		return &answer, err
	})
	provisional := local.end()
	switch {
	case answer == nil && err == nil:
		return out, ErrPanicked
	case err == nil:
		return *answer, nil
	case provisional != nil:
		_ = json.Unmarshal(provisional, &out) // this process marshalled it
	}
	return out, err
}

// localCall takes the frames of a job in this process, until the caller stops waiting for it.
type localCall struct {
	Call
	answering   atomic.Bool // the job has stopped the clock
	mu          sync.Mutex
	provisional []byte
	ended       bool
}

func (c *localCall) receive(frames ...frame) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, f := range frames {
		switch {
		case c.ended:
		case f.tag == tagProvisional:
			c.provisional = f.body
		case f.tag == tagStopClock:
			c.answering.Store(true)
		default:
			_ = c.pass(f) // a writer that fails is the caller's own, who sees that
		}
	}
}

func (c *localCall) end() (provisional []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ended = true
	return c.provisional
}
