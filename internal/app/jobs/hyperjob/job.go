// Package hyperjob checks a hyperproperty in a worker, for the command lines and the server.
package hyperjob

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

type input struct {
	Request *hyper.Request
	Log     bool
}

var check = worker.Register("hyper", func(ctx context.Context, s *worker.Session, in input) (*hyper.Result, error) {
	in.Request.Progress = s.Progress()
	if in.Log {
		in.Request.Log = func(line string) { fmt.Fprintln(s.Stderr, source.Printable(line)) }
	}
	return in.Request.Check(ctx)
})

// Run is Request.Check in a worker of pool, with the limits of both. If call has a Stderr, the log goes there.
func Run(ctx context.Context, pool *worker.Pool, r *hyper.Request, call worker.Call) (*hyper.Result, error) {
	answer, err := check.Run(ctx, pool, input{r, call.Stderr != nil}, call)
	return finish(r, call, answer, err)
}

// RunOnce is Run for a program that exits after it. That can try the check in its own process first,
// which for most takes less time than a worker needs to start.
func RunOnce(ctx context.Context, pool *worker.Pool, r *hyper.Request, call worker.Call) (*hyper.Result, error) {
	if call.Stderr != nil || call.Timeout > 0 && call.Timeout < time.Second {
		return Run(ctx, pool, r, call)
	}
	answer, err := worker.Here(ctx, pool, call.Timeout, func() (*hyper.Result, error) { return r.CheckBriefly(ctx) })
	if answer == nil && err == nil {
		return Run(ctx, pool, r, call)
	}
	return finish(r, call, answer, err)
}

// finish makes a limit an unknown verdict, and records how the check was called.
func finish(r *hyper.Request, call worker.Call, answer *hyper.Result, err error) (*hyper.Result, error) {
	if limit, ok := errors.AsType[*worker.LimitError](err); ok {
		answer = r.Unknown(limit.Reason)
	} else if err != nil {
		return nil, err
	}
	answer.Version = version.String()
	answer.Options = result.Options{Init: r.Overrides.Init, Final: r.Overrides.Final}
	if r.Reading.DeclaredWrites {
		answer.Options.Writes = "declared"
	}
	for _, table := range r.Reading.Tables {
		answer.Options.Tables = append(answer.Options.Tables, table.Name)
	}
	if r.Overrides.Values != "" {
		answer.Options.Values = []string{r.Overrides.Values}
	}
	if answer.Verdict == verdict.Unknown && call.Timeout > 0 {
		answer.Options.Timeout = call.Timeout.String()
	}
	return answer, nil
}
