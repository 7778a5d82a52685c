package web

import (
	"bytes"
	"context"

	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/report/outline"
)

// description is what the page needs of a model.
type description struct {
	*outline.Outline
	DOT  string `json:"dot,omitempty"`  // with no tokens, which the page moves itself
	BPMN string `json:"bpmn,omitempty"` // the diagram's text, in place of DOT
}

// drawable keeps the layout, which blocks the browser, to a second or two. An edge with a label costs as much as a node.
func drawable(m *model.Model) bool {
	if !m.Net {
		return len(m.Places) <= 150 && len(m.Transitions) <= 150
	}
	arcs := 0
	for _, t := range m.Transitions {
		arcs += len(t.In) + len(t.Out) + len(t.Inhibitors) + len(t.Resets)
	}
	return len(m.Places)+len(m.Transitions) <= 300 && arcs <= 450
}

// Description returns the outline and the picture of m, which was read from data, as JSON.
func Description(m *model.Model, data []byte) ([]byte, error) {
	d := description{Outline: outline.Of(m)}
	switch {
	case m.BPMN != nil:
		d.BPMN = decoded(m.File, data).Body
	case drawable(m):
		empty := *m
		if m.Net {
			empty.Start = ""
		}
		d.DOT = outline.DOT(&empty)
	}
	return jsonLine(d)
}

var describeJob = worker.Register("describe", func(_ context.Context, s *worker.Session, q check.Request) (done bool, err error) {
	m, err := q.Model(s.Data)
	if err != nil {
		return false, err
	}
	line, err := Description(m, s.Data)
	if err == nil {
		_, err = s.Stdout.Write(line)
	}
	return true, err
})

// Describe reads the model of q in a worker of pool, and returns its outline and its picture as JSON.
func Describe(ctx context.Context, pool *worker.Pool, q check.Request) ([]byte, error) {
	var line bytes.Buffer
	_, err := describeJob.Run(ctx, pool, q, worker.Call{Timeout: q.Timeout, Data: q.Data, Stdout: &line})
	return line.Bytes(), err
}
