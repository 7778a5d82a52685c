// Package result is what a check returns, in the shape of the format ada-result/1.
// It is plain data: reports, eval and the web page need no engine to read it.
package result

import (
	"encoding/json"

	"github.com/ada/ada/internal/verdict"
)

// Format names the version of Result's JSON.
const Format = "ada-result/1"

// Sound is the Property of a result of soundness.
const Sound = "sound"

// The other questions that have names.
const (
	Safe             = "safe"
	RelaxedSound     = "relaxed-sound"
	RelaxedLazySound = "relaxed-lazy-sound"
)

// The values of Result.Runs and Result.Scope.
const (
	RunsComplete   = "complete"
	RunsFinal      = "final"
	ScopeAll       = "all"
	ScopeReachable = "reachable"
)

// Result answers one property of one model.
type Result struct {
	Format    string          `json:"format"`
	Model     string          `json:"model"`
	Process   string          `json:"process,omitempty"`  // of a BPMN diagram: the id of the model's first process
	Decision  string          `json:"decision,omitempty"` // of a decision table: the id of what holds it
	Part      string          `json:"part,omitempty"`     // tells it from the file's other models, as in `process "Billing"`
	Table     *Table          `json:"table,omitempty"`
	Rule      string          `json:"rule,omitempty"` // its name in a rule book; Property is then its formula
	Property  string          `json:"property"`       // as it was read
	Runs      string          `json:"runs"`
	Verdict   verdict.Verdict `json:"verdict"`
	Reason    string          `json:"reason,omitempty"` // of an unknown verdict
	Exact     bool            `json:"exact"`
	Scope     string          `json:"scope"`
	Variables []Variable      `json:"variables"`
	Places    []Place         `json:"places,omitempty"`   // of a net
	Markings  string          `json:"markings,omitempty"` // the number of a net's control states, if they were all found
	Map       []Entry         `json:"map,omitempty"`
	Diagram   *Diagram        `json:"diagram,omitempty"` // in place of Map
	Run       []Step          `json:"run,omitempty"`
	Problems  []Problem       `json:"problems"`
	Warnings  []Problem       `json:"warnings,omitzero"` // they don't change the verdict
	Complete  bool            `json:"complete"`          // Problems lacks none
	Notes     []string        `json:"notes"`
	Version   string          `json:"version,omitempty"` // of the program that checked
	Options   Options         `json:"options,omitzero"`
	Stats     *Stats          `json:"stats,omitempty"`
}

// Variable describes a variable of the model.
type Variable struct {
	Name string `json:"name"`
	Type string `json:"type"`
	Min  string `json:"min,omitempty"`
	Max  string `json:"max,omitempty"`
	// Values lists all that a string may be, if they were given.
	Values []string `json:"values,omitempty"`
	// Date marks an int that counts milliseconds since 1970.
	Date bool `json:"date,omitempty"`
}

// Place gives the name behind an id in a marking.
type Place struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Element string `json:"element,omitempty"` // of a BPMN diagram: where its token is drawn
}

// Condition is one formula in three forms.
type Condition struct {
	Text   string          `json:"text,omitempty"`
	SMTLIB string          `json:"smtlib,omitempty"`
	Tree   json.RawMessage `json:"condition,omitempty"`
}

// Entry is the map at one control state. It has Condition if the map is exact, else AtLeast and AtMost.
type Entry struct {
	State   string         `json:"state"`
	Marking map[string]int `json:"marking,omitzero"`
	Condition
	AtLeast *Condition `json:"at_least,omitempty"`
	AtMost  *Condition `json:"at_most,omitempty"`
}

// Step is a configuration of a run and how it was reached: not at all (the first), by Action,
// or by Repeat rounds of Actions.
type Step struct {
	Action     string         `json:"action,omitempty"`
	Transition string         `json:"transition,omitempty"` // Action's id in a net
	Element    string         `json:"element,omitempty"`    // of a BPMN diagram: what takes Action
	Repeat     json.Number    `json:"repeat,omitempty"`
	Actions    []string       `json:"actions,omitempty"`
	Positions  []int          `json:"positions,omitempty"` // of Action or Actions among the model's transitions, where there is no id
	State      string         `json:"state"`
	Marking    map[string]int `json:"marking,omitzero"`
	Values     Values         `json:"values"`
	Written    []string       `json:"written,omitempty"` // the variables that the step writes
	Read       []string       `json:"read,omitempty"`    // in a problem of a BPMN diagram: those by which Element chooses its flows
	Guard      string         `json:"guard,omitempty"`   // Action's, in the Cycle of a problem
}

// The values of Problem.Kind.
const (
	Deadlock           = "deadlock"
	Livelock           = "livelock"
	DeadTransition     = "dead-transition"
	ImproperCompletion = "improper-completion"
	Unbounded          = "unbounded"

	Unsafe       = "unsafe"                   // Places hold two tokens or more
	NonFinishing = "non-finishing-transition" // it is on no run that finishes
)

// Problem is one reason why a model is not sound.
type Problem struct {
	Kind string `json:"kind"`

	// Of a BPMN diagram or a decision table. Name and Line are those of the element, or of the last of the rules.
	Element string   `json:"element,omitempty"`
	Flows   []Flow   `json:"flows,omitempty"`
	Rules   []string `json:"rules,omitempty"`
	Example Values   `json:"example,omitempty"` // an input of the table
	Detail  string   `json:"detail,omitempty"`  // a sentence on the cause

	// Of a dead transition. It has no State if no marking ever gives it its tokens.
	Transition string `json:"transition,omitempty"` // its id, or its name in a DDSA
	Name       string `json:"name,omitempty"`
	Line       int    `json:"line,omitempty"`
	Position   *int   `json:"position,omitempty"` // among the transitions of a DDSA

	// Where, and for which data. For a dead transition, When is what can hold wherever it has its tokens.
	State   string         `json:"state,omitempty"`
	Marking map[string]int `json:"marking,omitzero"`
	When    *Condition     `json:"when,omitempty"`
	// Others counts the further control states in which the same cause shows.
	Others int `json:"others,omitempty"`

	// Waiting is what can't fire: in a deadlock, on the way out of a livelock, or the dead transition itself.
	Waiting []Waiting `json:"waiting,omitempty"`
	// Places hold the tokens left over in an improper completion, or grow without bound.
	Places []string `json:"places,omitempty"`

	Run []Step `json:"run,omitempty"` // to State
	// Shortest says that no run to State is shorter than Run.
	Shortest bool `json:"shortest,omitempty"`
	// Cycle goes on from the end of Run, back to State in a livelock, or to a larger marking if it pumps a place.
	Cycle []Step `json:"cycle,omitempty"`
}

// Waiting is a transition that can't fire, and why.
type Waiting struct {
	Transition string     `json:"transition"`
	Name       string     `json:"name"`
	Line       int        `json:"line,omitempty"`
	Needs      *Condition `json:"needs,omitempty"`  // of the data
	Lacks      []string   `json:"lacks,omitempty"`  // places with too few tokens
	Blocks     []string   `json:"blocks,omitempty"` // marked places that inhibit it
}

// Stats is what --stats prints.
type Stats struct {
	States       int     `json:"states"`
	SolverCalls  int     `json:"solver_calls"`
	Eliminations int     `json:"eliminations"` // among SolverCalls
	Phases       []Phase `json:"phases"`
}

// Phase is the time spent on one part of a check.
type Phase struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}
