// Package finding is what replay finds out about a case of an event log. It is plain data, for reports to read.
package finding

import (
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// A doomed case violates both of these, and one that is at risk only the second.
const (
	CanFinish       = "E F final"
	CanAlwaysFinish = "A G E F final"
)

// Case is what became of a case.
type Case struct {
	Name    string
	Verdict verdict.Verdict
	// Fits and MayBeFinished are Unknown only where Reason is Limit, or the search for a final state met one.
	Fits, MayBeFinished verdict.Verdict
	States              []string
	Markings            string // how many the case may be in; States may list fewer

	// Event is the one since which the case has been violated, or the one that doesn't fit.
	Event  *Event
	Reason Reason
	// Condition is the map's, where the case was after Event, or the guard that Event breaks.
	Condition string
	Failed    string        // the part of a guard or of bounds that Event breaks, as in "needs x < 5, was 7"
	Values    result.Values // those that Condition reads, as far as they are known
	Known     string        // Values as text, or where the case was before an event that is out of order
	Detail    string        // the cause, in words that other cases may share

	Deviations []Deviation
	Alignment  *Alignment // nil in plain replay, and for a case that has no cost
	Kept       []string

	// Events and Run are set only if runs were asked for. Events leaves out the skipped ones.
	Events []Event
	// Run returns one run of the model that explains the case; in plain replay, up to the event that doesn't fit.
	// It works only during the call that reports the case, and returns nil past a limit.
	Run func() []Step
}

// Event is a place in a case.
type Event struct {
	Number   int    `json:"event"` // from 0, skipped events included
	Activity string `json:"activity"`
	Line     int    `json:"line"`
}

// Deviation is an event that fired against its guard or bounds.
type Deviation struct {
	Event
	Reason string `json:"reason"`
	Failed string `json:"failed,omitempty"` // as in Case
}

// Step is a configuration of a case's run, with the transition that led to it. The first has none.
type Step struct {
	result.Step
	Event int // the number of the event that took the transition, or -1
}

// Reason says why a verdict is unknown, or what an event broke.
type Reason uint8

// The reasons.
const (
	Certain  Reason = iota
	Activity        // the model has no visible transition of the event's name
	Order           // none can have its tokens
	Guard
	Bounds
	Ambiguous // the possible configurations disagree
	Unmapped  // the map is inexact there, or doesn't reach that far
	Limit     // the case's time is up, it has too many possible configurations, or Z3 gave up
)

func (r Reason) String() string {
	return [...]string{"", "activity", "order", "guard", "bounds", "ambiguous", "map", "limit"}[r]
}

// LimitDetail is the Detail of a case whose Reason is Limit.
const LimitDetail = "The case's time was up, invisible transitions lead to too many configurations, or Z3 gave up"
