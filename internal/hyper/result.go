package hyper

import (
	"strings"

	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// Format names the version of Result's JSON.
const Format = "ada-hyper-result/1"

// Result answers one formula. It is plain data.
type Result struct {
	Format  string          `json:"format"`
	Systems []string        `json:"systems"`
	Formula string          `json:"formula"` // as it was read
	Verdict verdict.Verdict `json:"verdict"`
	Reason  string          `json:"reason,omitempty"` // of an unknown verdict
	Engine  Engine          `json:"engine,omitempty"` // that decided
	Witness *Witness        `json:"witness,omitempty"`
	Notes   []string        `json:"notes"`
	Version string          `json:"version,omitempty"` // of the program that checked
	Options result.Options  `json:"options,omitzero"`
}

// Witness is the traces of the outermost block: an example if the formula holds, else a counterexample.
// They have equally many steps.
type Witness struct {
	Loop   *int    `json:"loop"` // the step that follows the last; nil if the traces are only prefixes
	Traces []Trace `json:"traces"`
}

// Trace is what one quantifier is bound to.
type Trace struct {
	Name        string   `json:"name"`
	System      string   `json:"system,omitempty"`
	Proposition bool     `json:"proposition,omitempty"` // its one variable has its name
	Reads       []string `json:"reads"`                 // the variables that the formula reads on it
	Steps       []Step   `json:"steps"`
}

// Step is a state of a trace. All steps of a trace have the same variables.
type Step struct {
	Action string        `json:"action,omitempty"` // the activity of a process that led here
	State  string        `json:"state,omitempty"`  // if the system names or numbers its states
	Values result.Values `json:"values"`
}

// Unknown returns the result of a check that was ended from outside.
func (r *Request) Unknown(reason string) *Result {
	unknown := &Result{Format: Format, Systems: []string{}, Formula: strings.Join(strings.Fields(r.Formula.Body), " "), Reason: reason, Notes: []string{}}
	for _, file := range r.Systems {
		unknown.Systems = append(unknown.Systems, file.Name)
	}
	return unknown
}
