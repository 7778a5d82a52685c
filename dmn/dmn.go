// Package dmn reads the decision tables of a DMN file, and finds their gaps, overlaps and dead rules.
package dmn

import (
	"context"
	"encoding/json"
	"io"
	"slices"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/decision"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// Table is a decision table. It never changes, so goroutines may share it.
type Table dmn.Handle

// Read returns the tables of a file, in its order. Errors and results call it name.
func Read(name string, r io.Reader) ([]*Table, error) {
	data, err := source.ReadAll(name, r)
	if err != nil {
		return nil, err
	}
	read, err := dmn.Read(name, data)
	if err != nil {
		return nil, err
	}
	tables := make([]*Table, len(read))
	for i, t := range read {
		tables[i] = (*Table)(dmn.Wrap(t))
	}
	return tables, nil
}

// ID returns that of the decision or knowledge model which holds the table.
func (t *Table) ID() string { return dmn.Unwrap((*dmn.Handle)(t)).ID }

// Check diagnoses t in the caller's process. When ctx's deadline passes, the result is Unknown or lists the problems
// found so far. When ctx is cancelled, Check returns its error.
func Check(ctx context.Context, t *Table) (*Result, error) {
	r, err := decision.Check(ctx, dmn.Unwrap((*dmn.Handle)(t)), nil, analysis.Options{})
	if err != nil {
		return nil, err
	}
	return &Result{r}, nil
}

// Result is the diagnosis of one table.
type Result struct{ r *result.Result }

// Verdict is Holds for a table with no problem.
func (r *Result) Verdict() dds.Verdict { return dds.Verdict(r.r.Verdict) }

// Reason says why the verdict is Unknown.
func (r *Result) Reason() string { return r.r.Reason }

// Notes returns what a reader of the verdict should know.
func (r *Result) Notes() []string { return slices.Clone(r.r.Notes) }

// Problems returns the problems, and whether the list is sure to lack none.
func (r *Result) Problems() (problems []Problem, complete bool) {
	return wrap(r.r.Problems), r.r.Complete
}

// Warnings returns what may well be meant. They don't change the verdict.
func (r *Result) Warnings() []Problem { return wrap(r.r.Warnings) }

// MarshalJSON returns the whole result, as "ada check --json" prints it.
func (r *Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.r) }

func wrap(listed []result.Problem) (problems []Problem) {
	for i := range listed {
		problems = append(problems, Problem{&listed[i]})
	}
	return problems
}

// Problem is a fault of a table.
type Problem struct{ p *result.Problem }

// Kind is "gap", "possible-gap", "overlap" or "dead-rule".
func (p Problem) Kind() string { return p.p.Kind }

// Rules returns the ids of the rules that it concerns, or their positions from "1" where they have none.
func (p Problem) Rules() []string { return slices.Clone(p.p.Rules) }

// When is the condition on the input under which the problem shows, spelt as a guard.
func (p Problem) When() string { return p.p.When.Text }

// Example returns such an input, by column. It is empty for a rule that matches nothing.
func (p Problem) Example() map[string]string {
	example := map[string]string{}
	for _, v := range p.p.Example {
		example[v.Name] = v.Text
	}
	return example
}
