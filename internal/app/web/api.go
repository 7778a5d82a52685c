package web

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/app/jobs/hyperjob"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// upload is a file within a request. Name is only what messages and results call it.
type upload struct {
	Name  string  `json:"name"`
	Model *string `json:"model"`
}

// data marks XML as UTF-8: the text was decoded to be sent, so the encoding that it declares no longer holds.
func (u upload) data() ([]byte, error) {
	switch {
	case u.Model == nil:
		return nil, badRequest(`it has no "model"; %s`, requestShape)
	case strings.HasPrefix(strings.TrimSpace(*u.Model), "<"):
		return []byte("\ufeff" + *u.Model), nil
	default:
		return []byte(*u.Model), nil
	}
}

type modelRequest struct {
	upload
	Init  string `json:"init"`
	Final string `json:"final"`
}

type checkRequest struct {
	modelRequest
	Property string `json:"property"`
	Runs     string `json:"runs"`
}

type hyperRequest struct {
	Systems []upload `json:"systems"`
	Formula string   `json:"formula"`
}

func (s *Server) question(r modelRequest) (check.Request, error) {
	data, err := r.data()
	return check.Request{
		File: cmp.Or(r.Name, "model"), Data: data, Init: r.Init, Final: r.Final,
		Timeout: s.config.Timeout, MaxStates: s.config.MaxStates,
	}, err
}

func (s *Server) check(ctx context.Context, r checkRequest, tell progress) ([]byte, error) {
	q, err := s.question(r.modelRequest)
	if err != nil {
		return nil, err
	}
	q.FinalRuns = r.Runs == result.RunsFinal
	if !q.FinalRuns && r.Runs != "" && r.Runs != result.RunsComplete {
		return nil, badRequest(`"runs" is "complete" or "final", not %.40q`, r.Runs)
	}
	if strings.TrimSpace(r.Property) != "" {
		q.Property = &source.Text{File: "property", Line: 1, Body: r.Property}
	}
	answer, err := check.Run(ctx, s.pool, q, tell)
	return answer.Output, err
}

func (s *Server) info(ctx context.Context, r modelRequest, _ progress) ([]byte, error) {
	q, err := s.question(r)
	if err != nil {
		return nil, err
	}
	return Describe(ctx, s.pool, q)
}

func (s *Server) hyper(ctx context.Context, r hyperRequest, tell progress) ([]byte, error) {
	if strings.TrimSpace(r.Formula) == "" {
		return nil, badRequest(`it has no "formula", such as forall A. forall B. G {"x"_A = "x"_B}`)
	}
	q := &hyper.Request{Formula: &source.Text{File: "formula", Line: 1, Body: r.Formula}}
	for i, system := range r.Systems {
		data, err := system.data()
		if err != nil {
			return nil, err
		}
		q.Systems = append(q.Systems, hyper.File{Name: cmp.Or(system.Name, fmt.Sprint("system", i+1)), Data: data})
	}
	answer, err := hyperjob.Run(ctx, s.pool, q, worker.Call{Timeout: s.config.Timeout, Progress: tell})
	if err != nil {
		return nil, err
	}
	return jsonLine(answer)
}
