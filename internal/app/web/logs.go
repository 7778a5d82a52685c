package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/ada/ada/internal/app/jobs/replayjob"
	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/logs/monitor"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/report/digest"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// rawFile is a file as text, or as its bytes, which may be gzipped.
type rawFile struct {
	Name   string  `json:"name"`
	Text   *string `json:"text,omitempty"`
	Base64 *string `json:"base64,omitempty"`
}

func (f *rawFile) data() ([]byte, error) {
	switch {
	case f == nil || (f.Text == nil) == (f.Base64 == nil):
		return nil, badRequest(`a log is given as in "log": {"text": "<the file's text>"}, or with "base64" in place of "text"`)
	case f.Text != nil:
		return asUTF8(*f.Text), nil
	}
	data, err := base64.StdEncoding.DecodeString(*f.Base64)
	if err != nil {
		return nil, badRequest(`"base64" has %v`, err)
	}
	return data, nil
}

type logRequest struct {
	Log      *rawFile `json:"log"`
	Case     string   `json:"case"`
	Activity string   `json:"activity"`
	Decimal  string   `json:"decimal"`
}

// sample reads the request's log, with the columns of variables given as in "amount=total,fee=cost".
func (r logRequest) sample(renamings string) (*replay.Sample, error) {
	data, err := r.Log.data()
	if err != nil {
		return nil, err
	}
	log := &replay.Sample{
		Name: cmp.Or(r.Log.Name, "log"), Data: data, Decimal: map[string]byte{"point": '.', "comma": ','}[r.Decimal],
		Columns: replay.Columns{Case: r.Case, Activity: r.Activity, Renamed: map[string]string{}},
	}
	for pair := range strings.FieldsFuncSeq(renamings, func(c rune) bool { return c == ',' }) {
		variable, column, found := strings.Cut(pair, "=")
		if !found {
			return nil, badRequest("the other columns are given as VARIABLE=NAME, not as %.40q", pair)
		}
		log.Columns.Renamed[strings.TrimSpace(variable)] = strings.TrimSpace(column)
	}
	return log, oneOf("decimal", r.Decimal, "point", "comma")
}

// logTimeouts is how many times the time-out of a check the cases of a log may take. The commands give them any time.
const logTimeouts = 10

func (s *Server) logTimeout() time.Duration { return logTimeouts * s.config.Timeout }

// tellingReader tells how much of a log has been read.
type tellingReader struct {
	*bytes.Reader
	tell progress
	told int64
}

func (t *tellingReader) Read(p []byte) (int, error) {
	percent := 100 * (t.Size() - int64(t.Len())) / max(t.Size(), 1)
	if percent > t.told {
		t.told = percent
		t.tell(fmt.Sprintf("%d%% of the log is read", percent), 0)
	}
	return t.Reader.Read(p)
}

func telling(log *replay.Sample, tell progress) io.Reader {
	return &tellingReader{Reader: bytes.NewReader(log.Data), tell: tell}
}

type replayRequest struct {
	infoRequest
	logRequest
	Columns   string  `json:"columns"`
	Property  string  `json:"property"`
	Runs      string  `json:"runs"`
	Align     bool    `json:"align"`
	Closed    bool    `json:"closed"`
	KeepGoing bool    `json:"keep_going"`
	RunOf     *string `json:"run_of"`
}

func (r replayRequest) check() error {
	switch {
	case r.Closed && !r.Align:
		return badRequest("that every case has ended can be taken into account only if the cases are aligned")
	case r.KeepGoing && r.Align:
		return badRequest("aligning the cases and going on past a broken guard are two ways to pass a deviation; choose one")
	}
	return oneOf("runs", r.Runs, result.RunsComplete, result.RunsFinal)
}

func (s *Server) replay(ctx context.Context, r replayRequest, tell progress) ([]byte, error) {
	data, modelErr := r.data()
	log, logErr := r.sample(r.Columns)
	reading, optionsErr := r.reading()
	if err := cmp.Or(modelErr, logErr, optionsErr, r.check()); err != nil {
		return nil, err
	}
	q := replayjob.Request{
		Options: replay.Options{
			Property: cmp.Or(strings.TrimSpace(r.Property), finding.CanFinish), Columns: log.Columns, FinalRuns: r.Runs == result.RunsFinal,
			MaxStates: s.config.MaxStates, KeepGoing: r.KeepGoing, Align: r.Align, Closed: r.Closed,
			CaseTimeout: replay.DefaultCaseTimeout, Jobs: 1, ListStates: new(0),
		},
		Model: cmp.Or(r.Name, "model"), Log: log.Name, Init: r.Init, Final: r.Final, Values: r.Values, Whole: true, Decimal: log.Decimal,
		Reading: reading, Digest: &replayjob.Digest{RunOf: r.RunOf},
	}
	if s.config.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.logTimeout())
		defer cancel()
	}
	answer, err := replayjob.Run(ctx, s.pool, q, worker.Call{Timeout: s.config.Timeout, Data: data, Stdin: telling(log, tell), Progress: tell})
	if errors.Is(err, context.DeadlineExceeded) {
		answer.Stopped, err = fmt.Sprintf("the server gives a log %v", s.logTimeout()), nil
	}
	if fault, ok := errors.AsType[*source.Error](err); ok && fault.File == "" && fault.Label == "property" {
		fault.File = "property"
	}
	if err != nil {
		return nil, err
	}
	if answer.Stopped != "" {
		answer.Digest = q.Stamp(digest.NewReplay(q.Model, q.Log, q.Property))
		answer.Digest.Reason = answer.Stopped
	}
	return jsonLine(answer.Digest)
}

type monitorRequest struct {
	logRequest
	Rules      string `json:"rules"`
	Time       string `json:"time"`
	Zone       string `json:"zone"`
	Now        string `json:"now"`
	Closed     bool   `json:"closed"`
	ClosedWhen string `json:"closed_when"`
}

// monitoring is a monitorRequest without its log, which is the worker's standard input.
type monitoring struct {
	monitorRequest
	Name string
	Mark byte
}

func (m monitoring) options() monitor.Options {
	o := monitor.Options{Case: m.Case, Activity: m.Activity, Time: m.Time, Zone: m.Zone, Now: m.Now, Closed: m.Closed, Decimal: m.Mark, Whole: true}
	if m.ClosedWhen != "" {
		o.ClosedWhen = &source.Text{Label: "closed when", Body: m.ClosedWhen}
	}
	return o
}

var monitorJob = worker.Register("monitor", func(ctx context.Context, s *worker.Session, m monitoring) (*digest.Rules, error) {
	// The parent ends this work at its time-out.
	log, err := monitor.OpenBook(context.WithoutCancel(ctx), &source.Text{File: "rules", Line: 1, Body: m.Rules}, m.Name, s.Stdin, m.options())
	if err != nil {
		return nil, err
	}
	rules := digest.NewRules(m.Name, m.options())
	err = log.Run(func(found monitor.Finding) error {
		rules.Add(found)
		return nil
	})
	if err != nil {
		return nil, err
	}
	rules.EndBook(log)
	return rules, nil
})

func (s *Server) monitor(ctx context.Context, r monitorRequest, tell progress) ([]byte, error) {
	log, err := r.sample("")
	if err != nil {
		return nil, err
	}
	r.Log = nil
	m := monitoring{r, log.Name, log.Decimal}
	rules, err := monitorJob.Run(ctx, s.pool, m, worker.Call{Timeout: s.logTimeout(), Stdin: telling(log, tell)})
	if limit, ok := errors.AsType[*worker.LimitError](err); ok {
		rules, err = digest.NewRules(m.Name, m.options()), nil
		rules.Reason = limit.Reason
	}
	if err != nil {
		return nil, err
	}
	rules.Version = version.String()
	return jsonLine(rules)
}
