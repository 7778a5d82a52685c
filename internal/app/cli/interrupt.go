package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

type drainingKey struct{}

// drainOnSignal is for a command whose status is no verdict: the first signal only cancels ctx, and the second ends it.
func drainOnSignal(ctx context.Context) {
	if draining, ok := ctx.Value(drainingKey{}).(*atomic.Bool); ok {
		draining.Store(true)
	}
}

// interruptible returns a context that Ctrl-C or SIGTERM cancels. After one, the process dies of that signal, so that
// no caller takes its status for a verdict: in finish, or soon anyway if the command is blocked and can't tidy up.
func interruptible(ctx context.Context) (_ context.Context, finish func()) {
	ctx, cancel := context.WithCancel(ctx)
	signals, finished, spared := make(chan os.Signal, 1), make(chan struct{}), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	draining := new(atomic.Bool)
	ctx = context.WithValue(ctx, drainingKey{}, draining)
	go func() {
		caught, ok := (<-signals).(syscall.Signal)
		cancel()
		if ok && draining.Load() {
			caught, ok = (<-signals).(syscall.Signal)
		}
		if !ok {
			close(spared)
			return
		}
		select {
		case <-finished:
		case <-time.After(500 * time.Millisecond):
		}
		signal.Reset(caught)
		_ = syscall.Kill(os.Getpid(), caught)
		time.Sleep(100 * time.Millisecond)
		os.Exit(128 + int(caught)) // the signal was ignored when ada started
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		close(finished)
		<-spared
	}
}
