// Package hyperjob checks a hyperproperty in a worker, for the command lines and the server.
package hyperjob

import (
	"context"
	"errors"
	"fmt"

	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/source"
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
	result, err := check.Run(ctx, pool, input{r, call.Stderr != nil}, call)
	if limit, ok := errors.AsType[*worker.LimitError](err); ok {
		return r.Unknown(limit.Reason), nil
	}
	return result, err
}
