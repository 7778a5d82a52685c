// Package worker runs jobs in child processes, each of which is this program started again.
// Go can neither see Z3's heap nor survive its crashes, so the parent enforces time, memory and Ctrl-C
// by ending the child.
//
// A kind of job is a package-level variable, so that parent and child both know it:
//
//	var squareJob = worker.Register("square", func(ctx context.Context, s *worker.Session, n int) (int, error) {
//		return n * n, nil
//	})
//
//	pool := worker.NewPool(1, 0)
//	defer pool.Close()
//	square, err := squareJob.Run(ctx, pool, 7, worker.Call{Timeout: time.Minute})
//
// A program that runs jobs calls Serve first thing in main, and a test in TestMain.
package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// Job is a kind of work. In and Out travel as JSON.
type Job[In, Out any] struct {
	kind string
	run  func(context.Context, *Session, In) (Out, error)
}

var kinds = map[string]func(context.Context, *Session, []byte) (any, error){}

// Register names a kind of job. The context that run gets ends at the Call's Timeout,
// and run then has a moment left in which to answer.
func Register[In, Out any](kind string, run func(context.Context, *Session, In) (Out, error)) Job[In, Out] {
	kinds[kind] = func(ctx context.Context, s *Session, input []byte) (any, error) {
		var in In
		if err := json.Unmarshal(input, &in); err != nil {
			return nil, err
		}
		return run(ctx, s, in)
	}
	return Job[In, Out]{kind, run}
}

// Call is the parent's side of one run of a job. Every field may be zero.
type Call struct {
	Timeout        time.Duration // from when a worker is free
	Spent          time.Duration // of Timeout, on an earlier try
	Data           []byte        // a file's bytes, spared the cost of JSON
	Progress       func(phase string, states int)
	Stdin          io.Reader // read only as the job asks for it
	Stdout, Stderr io.Writer
}

// LimitError says that a job was ended for its time or memory. The verdict is then unknown.
type LimitError struct{ Reason string }

func (e *LimitError) Error() string { return e.Reason }

// Run does the job in a worker of pool, once one is free. The error is the job's own (a *source.Error stays one),
// a *LimitError, the context's, or an account of the worker's crash.
// With an error comes what the job last gave to Session.Provisional, if anything.
func (j Job[In, Out]) Run(ctx context.Context, pool *Pool, in In, call Call) (Out, error) {
	var out Out
	input, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	output, err := pool.run(ctx, order{Kind: j.kind, Timeout: call.Timeout, Spent: call.Spent}, input, call)
	if output != nil {
		if err := json.Unmarshal(output, &out); err != nil {
			return out, err
		}
	}
	return out, err
}

func outOfTime(timeout time.Duration) error {
	return &LimitError{fmt.Sprintf("no answer within the time-out of %v (--timeout)", timeout)}
}

func outOfMemory(limit int64) error {
	return &LimitError{fmt.Sprintf("the memory limit of %v was reached (--max-memory)", Bytes(limit))}
}
