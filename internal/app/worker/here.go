package worker

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"time"
)

// Here runs work in this process, under the memory limit of pool. That spares a short job the start of a worker.
// The work must not load Z3, and must end soon after its context. If it panics, the result is the zero value,
// so that the caller lets a worker try, whose crash is reported like any other.
//
// Work that outgrows the limit can't be ended, so a caller that gets a *LimitError must exit.
func Here[Out any](ctx context.Context, pool *Pool, work func() Out) (out Out, err error) {
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // the heap starts small, and the work is soon over
	done := make(chan Out, 1)
	go func() {
		var out Out
		defer func() {
			_ = recover()
			done <- out
		}()
		out = work()
	}()
	measure := time.NewTicker(measureInterval)
	defer measure.Stop()
	for {
		select {
		case out = <-done:
			return out, nil
		case <-ctx.Done():
			return out, ctx.Err()
		case <-measure.C:
			if residentMemory(os.Getpid()) > pool.memory() {
				return out, outOfMemory(pool.memory())
			}
		}
	}
}

func outOfMemory(limit int64) error {
	return &LimitError{fmt.Sprintf("the memory limit of %v was reached (--max-memory)", Bytes(limit))}
}
