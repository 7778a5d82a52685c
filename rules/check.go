package rules

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ada/ada/dds"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logs/rulecheck"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// Check asks whether every run of m that ends in a final state keeps the rule with a name.
// It runs in the caller's process, and loads Z3 only if it needs it.
//
// A check need not end, so give ctx a deadline: when it passes, the result is Unknown.
// When ctx is cancelled, Check returns its error.
func (b *Book) Check(ctx context.Context, m *dds.Model, rule string) (*Result, error) {
	i := slices.Index(b.Names(), rule)
	if i < 0 {
		return nil, fmt.Errorf("%s has no rule %q", b.text.File, rule)
	}
	r, err := rulecheck.Check(ctx, model.Unwrap((*model.Handle)(m)), b.rules[i], analysis.Options{})
	if err != nil {
		return nil, err
	}
	return &Result{r}, nil
}

// Result answers one rule on one model.
type Result struct{ r *result.Result }

// Verdict is Holds if no run that ends in a final state violates the rule.
func (r *Result) Verdict() dds.Verdict { return dds.Verdict(r.r.Verdict) }

// Reason says why the verdict is Unknown.
func (r *Result) Reason() string { return r.r.Reason }

// Notes returns what a reader of the verdict should know.
func (r *Result) Notes() []string { return slices.Clone(r.r.Notes) }

// MarshalJSON returns the whole result, with its counterexample, as "ada check --json" prints it.
func (r *Result) MarshalJSON() ([]byte, error) { return json.Marshal(r.r) }
