package worker

import (
	"context"
	"os"
	"runtime/debug"
	"time"
)

// Here runs work in this process, within a time-out and the memory limit of pool. That spares a short job the start
// of a worker. The work must not load Z3. If it panics, its result is zero and its error nil,
// so that the caller lets a worker try, whose crash is reported like any other.
//
// Work that passes a limit or outlasts ctx can't be ended, so after such an error the caller must exit.
func Here[Out any](ctx context.Context, pool *Pool, timeout time.Duration, work func() (Out, error)) (Out, error) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // the heap starts small, and the work is soon over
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
		if timeout > 0 && time.Since(start) > timeout {
			return none, outOfTime(timeout)
		} else if residentMemory(os.Getpid()) > pool.memory() {
			return none, outOfMemory(pool.memory())
		}
	}
}
