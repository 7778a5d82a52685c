package web

import (
	"bytes"
	"cmp"
	"context"

	"github.com/ada/ada/internal/app/jobs/repairjob"
	"github.com/ada/ada/internal/repair"
	"github.com/ada/ada/internal/result"
)

type repairRequest struct {
	modelRequest
	logRequest
	Columns         string `json:"columns"`
	By              string `json:"by"`
	Most            int    `json:"most"`
	KeepTransitions bool   `json:"keep_transitions"`
}

// repairAnswer has the text of each repaired model too.
type repairAnswer struct {
	*result.Repairs
	Files []string `json:"files"`
}

func (s *Server) repair(ctx context.Context, r repairRequest, tell progress) (line []byte, err error) {
	q := repairjob.Request{
		Options: repair.Options{By: r.By, Most: r.Most, KeepTransitions: r.KeepTransitions},
		File:    cmp.Or(r.Name, "model"), Init: r.Init, Final: r.Final, Values: r.Values, Timeout: s.config.Timeout,
	}
	q.Data, err = r.data()
	if err == nil && r.Log != nil {
		q.Log, err = r.sample(r.Columns)
	}
	if err == nil && r.Most < 0 {
		err = badRequest(`"most" can't be negative`)
	}
	if err := cmp.Or(err, oneOf("by", r.By, result.Restrict, result.Extend)); err != nil {
		return nil, err
	}
	found, err := repairjob.Run(ctx, s.pool, q, tell)
	if err != nil {
		return nil, err
	}
	answer := repairAnswer{found.Answer, []string{}}
	for i := range found.Answer.Repairs {
		answer.Files = append(answer.Files, string(bytes.TrimPrefix(found.Files[i], []byte(byteOrderMark))))
	}
	return jsonLine(answer)
}
