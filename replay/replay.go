// Package replay follows the cases of an event log through a model, and judges a property from each case's last event on.
//
// It runs in the caller's process, and loads Z3 only if it needs it.
package replay

import (
	"context"
	"io"
	"math/big"
	"slices"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/verdict"
)

// Option changes how Log works.
type Option struct{ apply func(*replay.Options) }

// Columns names the columns of the cases and the activities, in place of case:concept:name and concept:name.
func Columns(cases, activities string) Option {
	return Option{func(s *replay.Options) { s.Columns.Case, s.Columns.Activity = cases, activities }}
}

// Variable reads a variable from a column of another name.
func Variable(name, column string) Option {
	return Option{func(s *replay.Options) { s.Columns.Renamed[name] = column }}
}

// ListStates sets the most States that a case lists.
func ListStates(n int) Option {
	return Option{func(s *replay.Options) { s.ListStates = new(max(n, 0)) }}
}

// KeepGoing lets an event fire against its guard or bounds.
func KeepGoing() Option { return Option{func(s *replay.Options) { s.KeepGoing = true }} }

// Log reads XES, CSV or JSON Lines, perhaps gzipped, and calls each on every case until that returns an error.
// Under the property "E F final", a violated case is doomed. Errors call the log name.
// The notes say what whoever relies on the verdicts should know, such as which values the log lacks.
func Log(ctx context.Context, m *dds.Model, property, name string, log io.Reader, each func(*Case) error, options ...Option) (notes []string, err error) {
	s := replay.Options{Property: property, CaseTimeout: replay.DefaultCaseTimeout, Columns: replay.Columns{Renamed: map[string]string{}}}
	for _, option := range options {
		option.apply(&s)
	}
	prepared, err := replay.Prepare(ctx, model.Unwrap((*model.Handle)(m)), s, nil)
	if err != nil {
		return nil, err
	}
	notes, err = prepared.Run(ctx, rows.New(ctx, name, log, rows.Options{}), nil, func(found *finding.Case) error { return each(&Case{found}) })
	return slices.Concat(prepared.Notes(), notes), err
}

// Case is what became of one case of a log.
type Case struct{ found *finding.Case }

// Name is the case's name in the log.
func (c *Case) Name() string { return c.found.Name }

// Verdict is Holds or Violated if all the case's possible configurations agree.
func (c *Case) Verdict() dds.Verdict { return dds.Verdict(c.found.Verdict) }

// Fits reports whether the model was shown to have a run with the case's events.
func (c *Case) Fits() bool { return c.found.Fits == verdict.Holds }

// States returns the control states in which the case may be. In a net of over two million markings
// it returns 100 at most, unless ListStates says otherwise.
func (c *Case) States() []string { return slices.Clone(c.found.States) }

// Markings counts all the states in which the case may be. It is nil past a limit.
func (c *Case) Markings() *big.Int {
	count, _ := new(big.Int).SetString(c.found.Markings, 10)
	return count
}

// Event returns the event since which the case has been violated, or the one that doesn't fit. Events count from 0.
func (c *Case) Event() (number int, activity string, ok bool) {
	if e := c.found.Event; e != nil {
		return e.Number, e.Activity, true
	}
	return 0, "", false
}

// Reason says why the verdict is Unknown: "activity", "order", "guard" or "bounds" if the case doesn't fit,
// else "ambiguous", "map" or "limit".
func (c *Case) Reason() string { return c.found.Reason.String() }

// Condition returns the condition on the data that the case fails, or that its missing values leave open.
func (c *Case) Condition() string { return c.found.Condition }
