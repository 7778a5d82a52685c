// Package repairjob repairs one model file in a worker, for the command line and the server.
package repairjob

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/repair"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// Request asks for the repairs of one model.
type Request struct {
	repair.Options
	File                string // as messages and results name it
	Data                []byte `json:"-"`
	Init, Final, Values string // as the flags give them
	Log                 *replay.Sample
	Timeout             time.Duration
}

var job = worker.Register("repair", func(ctx context.Context, s *worker.Session, q Request) (*repair.Found, error) {
	if q.Log != nil {
		var err error
		q.Log.Data, err = io.ReadAll(s.Stdin)
		if err != nil {
			return nil, err
		}
		q.Fit = q.Log.Fit
	}
	q.Progress = s.Progress()
	return repair.Find(ctx, s.Data, q.reading().Model, q.Options)
})

func (q Request) reading() check.Request {
	return check.Request{File: q.File, Init: q.Init, Final: q.Final, Values: q.Values, Timeout: q.Timeout}
}

// Run answers q in a worker of pool. Past a limit on time or memory the answer is unknown.
func Run(ctx context.Context, pool *worker.Pool, q Request, progress func(phase string, states int)) (*repair.Found, error) {
	call := worker.Call{Timeout: q.Timeout, Data: q.Data, Progress: progress}
	if q.Log != nil {
		call.Stdin = bytes.NewReader(q.Log.Data)
	}
	found, err := job.Run(ctx, pool, q, call)
	if limit, ok := errors.AsType[*worker.LimitError](err); ok {
		found, err = repair.Unknown(q.File, limit.Reason), nil
	}
	if err != nil {
		return nil, err
	}
	found.Answer.Version, found.Answer.Options = version.String(), q.recorded(found.Answer.Verdict)
	return found, nil
}

// recorded returns the options that bear on an answer.
func (q Request) recorded(v verdict.Verdict) result.Options {
	o := q.reading().Options(v)
	o.By, o.KeepTransitions = q.By, q.KeepTransitions
	if q.Log != nil {
		o.Log = q.Log.Name
	}
	return o
}
