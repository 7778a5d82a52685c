package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/app/jobs/hyperjob"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// upload is a file within a request. Name is only what messages and results call it.
type upload struct {
	Name  string  `json:"name"`
	Model *string `json:"model"`
}

const byteOrderMark = "\ufeff"

// asUTF8 marks XML as UTF-8: the text was decoded to be sent, so the encoding that it declares no longer holds.
func asUTF8(text string) []byte {
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		return append([]byte(byteOrderMark), text...)
	}
	return []byte(text)
}

func (u upload) data() ([]byte, error) {
	if u.Model == nil {
		return nil, badRequest(`it has no "model"; %s`, requestShape)
	}
	return asUTF8(*u.Model), nil
}

// filesOf names each upload that has no name by a word and its number.
func filesOf(uploads []upload, word string) (files []read.File, err error) {
	for i, u := range uploads {
		data, err := u.data()
		if err != nil {
			return nil, err
		}
		files = append(files, read.File{Name: cmp.Or(u.Name, fmt.Sprint(word, i+1)), Data: data})
	}
	return files, nil
}

// oneOf refuses a field that is neither empty nor one of its choices.
func oneOf(field, value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return badRequest(`%q is "%s", not %.40q`, field, strings.Join(choices, `" or "`), value)
}

// overrides are as the flags give them.
type overrides struct {
	Init   string `json:"init"`
	Final  string `json:"final"`
	Values string `json:"values"`
}

type modelRequest struct {
	upload
	overrides
}

// bpmnOptions say how a diagram is read.
type bpmnOptions struct {
	Tables  []upload `json:"tables"`
	Process string   `json:"process"`
	Writes  string   `json:"writes"`
}

func (b bpmnOptions) reading() (read.Options, error) {
	tables, err := filesOf(b.Tables, "table")
	return read.Options{Tables: tables, Process: b.Process, DeclaredWrites: b.Writes == "declared"}, cmp.Or(err, oneOf("writes", b.Writes, "any", "declared"))
}

type infoRequest struct {
	modelRequest
	bpmnOptions
}

type checkRequest struct {
	infoRequest
	Property string `json:"property"`
	Runs     string `json:"runs"`
	Map      bool   `json:"map"`
	Diagram  bool   `json:"diagram"`
	Allow    string `json:"allow"`
}

type hyperRequest struct {
	overrides
	bpmnOptions
	Systems []upload `json:"systems"`
	Formula string   `json:"formula"`
}

func (s *Server) reading(r infoRequest) (check.Request, error) {
	data, modelErr := r.data()
	o, optionsErr := r.reading()
	return check.Request{
		File: cmp.Or(r.Name, "model"), Data: data, Init: r.Init, Final: r.Final, Values: r.Values,
		Tables: o.Tables, Process: o.Process, DeclaredWrites: o.DeclaredWrites, Timeout: s.config.Timeout, MaxStates: s.config.MaxStates,
	}, cmp.Or(modelErr, optionsErr)
}

func (s *Server) question(r checkRequest) (check.Request, error) {
	q, err := s.reading(r.infoRequest)
	q.FinalRuns, q.Diagram = r.Runs == result.RunsFinal, r.Diagram
	q.Allow = slices.Collect(strings.FieldsSeq(strings.ReplaceAll(r.Allow, ",", " "))) // nil for none, as a result must have it
	if r.Map {
		q.Map = analysis.MapAlways
	}
	if strings.TrimSpace(r.Property) != "" {
		q.Property = &source.Text{File: "property", Line: 1, Body: r.Property}
	}
	return q, cmp.Or(err, result.CheckKinds(q.Allow), oneOf("runs", r.Runs, result.RunsComplete, result.RunsFinal))
}

func (s *Server) check(ctx context.Context, r checkRequest, tell progress) ([]byte, error) {
	q, err := s.question(r)
	if err != nil {
		return nil, err
	}
	answer, err := check.Run(ctx, s.pool, q, tell)
	if answer.Parts > 1 {
		return nil, badRequest("the file has %d models or tables, and this route gives one result; /api/v1/check-all gives each", answer.Parts)
	}
	return answer.Output, err
}

type checkAllRequest struct {
	checkRequest
	Rules *string `json:"rules"`
}

// checkAll gives a result for each rule, or else each property that is asked or that the file carries, in each part of the file.
// A fault in one stands in its place, unless there is no result at all.
func (s *Server) checkAll(ctx context.Context, r checkAllRequest, tell progress) ([]byte, error) {
	q, err := s.question(r.checkRequest)
	properties := []*source.Text{q.Property}
	if err == nil && r.Rules != nil {
		q.Book = &source.Text{File: "rules", Line: 1, Body: *r.Rules}
		properties, err = check.Rules(q.Book)
	}
	if err == nil && r.Rules != nil && q.Property != nil {
		err = badRequest(`give "property" or "rules", not both`)
	}
	if err != nil {
		return nil, err
	}
	var all results
	for _, property := range properties {
		q.Property = property
		if err := all.addEveryPart(ctx, s.pool, q, tell); err != nil {
			return nil, err
		}
	}
	if len(all.faults) > 0 && len(all.faults) == len(all.Results) {
		return nil, all.faults[0]
	}
	return jsonLine(all)
}

type results struct {
	Results []json.RawMessage `json:"results"`
	faults  []error
}

func (all *results) addEveryPart(ctx context.Context, pool *worker.Pool, q check.Request, tell progress) error {
	q.EveryPart = true
	for parts := 1; q.Part < parts; {
		answer, err := check.Run(ctx, pool, q, tell)
		fault, isBadInput := errors.AsType[*source.Error](err)
		switch {
		case isBadInput:
			all.faults = append(all.faults, err)
			all.Results = append(all.Results, plainLine(map[string]any{"error": fault}))
		case err != nil:
			return err
		case !answer.Skipped:
			all.Results = append(all.Results, answer.Output)
		}
		parts = max(parts, answer.Parts)
		q.Own++
		if q.Property != nil || q.Own >= answer.Own {
			q.Own, q.Part = 0, q.Part+1
		}
	}
	return nil
}

func (s *Server) info(ctx context.Context, r infoRequest, _ progress) ([]byte, error) {
	q, err := s.reading(r)
	if err != nil {
		return nil, err
	}
	return Describe(ctx, s.pool, q)
}

func (s *Server) hyper(ctx context.Context, r hyperRequest, tell progress) ([]byte, error) {
	if strings.TrimSpace(r.Formula) == "" {
		return nil, badRequest(`it has no "formula", such as forall A. forall B. G {"x"_A = "x"_B}`)
	}
	systems, systemsErr := filesOf(r.Systems, "system")
	reading, optionsErr := r.reading()
	if err := cmp.Or(systemsErr, optionsErr); err != nil {
		return nil, err
	}
	q := &hyper.Request{Formula: &source.Text{File: "formula", Line: 1, Body: r.Formula}, Reading: reading, Overrides: read.Overrides(r.overrides)}
	for _, system := range systems {
		q.Systems = append(q.Systems, hyper.File(system))
	}
	answer, err := hyperjob.Run(ctx, s.pool, q, worker.Call{Timeout: s.config.Timeout, Progress: tell})
	if err != nil {
		return nil, err
	}
	return jsonLine(answer)
}
