// Package monitor judges a temporal formula at every step of a stream, as its rows arrive. It needs no solver.
package monitor

import (
	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/logs/monitor"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Monitor follows one stream. It serves one goroutine at a time.
type Monitor struct{ stream *monitor.Stream }

// New returns a monitor of a formula with future, bounded and past operators, such as "request -> F[<=10] grant".
func New(formula string) (*Monitor, error) {
	stream, err := monitor.NewStream(&source.Text{Label: "property", Body: formula})
	if err != nil {
		return nil, err
	}
	return &Monitor{stream}, nil
}

// Step takes the next row, and returns the verdicts that it settles. Over all calls they come in step order, from step 0.
//
// A value is a bool, a string, a time.Time, a json.Number, or a number of a built-in type or of math/big;
// a float counts as the shortest decimal that gives it. One that is absent, nil, NaN or "" keeps the last.
// A bound in time reads "time:timestamp", or else "timestamp": a time.Time, or a date as text.
// After an error the monitor is as it was.
func (m *Monitor) Step(row map[string]any) (settled []dds.Verdict, err error) {
	err = m.stream.Step(row, func(v verdict.Verdict) { settled = append(settled, dds.Verdict(v)) })
	return settled, err
}

// Close ends the run at the last row, and returns the verdicts of the steps that were still open.
func (m *Monitor) Close() (settled []dds.Verdict) {
	m.stream.Close(func(v verdict.Verdict) { settled = append(settled, dds.Verdict(v)) })
	return settled
}
