package sarif

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// Finding is a problem, a warning, a violated property or an open question, at a line of a file.
type Finding struct {
	Rule, Level string
	Message     string
	File        string
	Line        int // 0 if it is about the whole file
	Element     string
}

const (
	errorLevel   = "error"
	warningLevel = "warning"

	violated = "violated-property"
	unknown  = "unknown"
	refused  = "refused"
)

var descriptions = map[string]string{
	result.Deadlock:              "A run can get stuck",
	result.Livelock:              "A run can go on for ever, but never finish",
	result.DeadTransition:        "A transition or node can never happen",
	result.ImproperCompletion:    "Tokens can be left over at the end",
	result.Unbounded:             "A place can hold any number of tokens",
	result.Gap:                   "For some data no flow can be taken, or no rule matches",
	result.PossibleGap:           "For unusual data no flow can be taken, or no rule matches",
	result.LackOfSynchronisation: "A sequence flow can get a second token",
	result.Overlap:               "Two conditions or rules can be true at once",
	result.DeadRule:              "A rule of a decision table never decides",
	violated:                     "The model violates a property",
	unknown:                      "The check ended without a verdict",
	refused:                      "The file or a property of it can't be read",
}

// escape keeps users' text from being read as a link or a placeholder of a message.
var escape = strings.NewReplacer("](", "] (", "{", "{{", "}", "}}").Replace

// Findings returns those of a result. m gives the lines of a net's transitions, and may be nil.
func Findings(m *model.Model, r *result.Result) (findings []Finding) {
	add := func(rule, level, message string, line int, element string) {
		findings = append(findings, Finding{Rule: rule, Level: level, Message: message, File: r.Model, Line: line, Element: element})
	}
	for i, p := range slices.Concat(r.Problems, r.Warnings) {
		level := errorLevel
		if i >= len(r.Problems) {
			level = warningLevel
		}
		add(p.Kind, level, report.Problem(r, p), lineOf(m, p), cmp.Or(p.Element, p.Transition))
	}
	switch {
	case r.Verdict == verdict.Unknown:
		add(unknown, warningLevel, r.Property+" is unknown: "+r.Reason, 0, "")
	case r.Verdict == verdict.Violated && len(r.Problems) == 0:
		add(violated, errorLevel, r.Property+" is violated", lastLine(m, r.Run), "")
	}
	return findings
}

// lineOf returns the line of what a problem is about, or else of the transition that leads into it.
func lineOf(m *model.Model, p result.Problem) int {
	line := p.Line
	for _, w := range p.Waiting {
		line = cmp.Or(line, w.Line)
	}
	return cmp.Or(line, lastLine(m, p.Cycle), lastLine(m, p.Run))
}

func lastLine(m *model.Model, run []result.Step) int {
	if m == nil {
		return 0
	}
	for _, step := range slices.Backward(run) {
		for _, t := range m.Transitions {
			if t.Line > 0 && (t.ID == step.Transition || slices.Contains(step.Positions, t.Index)) {
				return t.Line
			}
		}
	}
	return 0
}
