package check

import (
	"context"
	"errors"
	"time"

	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/engine/symbolic"
)

// maxHere is the largest file that RunOnce reads in its own process. If a worker is needed after all, it is read twice.
const maxHere = 128 << 10

// errSeveral says that a file needs several calls, so that the program would not exit after the first.
var errSeveral = errors.New("the file has several models or properties")

// RunOnce is Run for a program that exits after it. That can try a model in its own process first, until it needs Z3.
// Most checks never do, and take less time than a worker needs to start.
func RunOnce(ctx context.Context, pool *worker.Pool, q Request, progress func(phase string, states int)) (Answer, error) {
	if len(q.Data) > maxHere || q.Book != nil || q.Z3Only || q.Part > 0 {
		return Run(ctx, pool, q, progress)
	}
	start, local := time.Now(), q
	local.here = true
	a, err := q.run(func(call worker.Call) (Answer, error) { return job.RunHere(ctx, pool, local, call) }, progress)
	if !errors.Is(err, symbolic.ErrNoSolver) && !errors.Is(err, errSeveral) && !errors.Is(err, worker.ErrPanicked) {
		return a, err
	}
	return q.run(func(call worker.Call) (Answer, error) {
		call.Spent = time.Since(start)
		return job.Run(ctx, pool, q, call)
	}, progress)
}
