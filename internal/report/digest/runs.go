package digest

import (
	"cmp"
	"fmt"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// Run is one run of the model that explains a case.
type Run struct {
	Case    string   `json:"case"`
	Steps   []Step   `json:"steps"`   // none if a limit was in the way
	At      int      `json:"at"`      // the step since which the case is violated, or else the last
	Remarks []string `json:"remarks"` // where the case leaves the model
}

// Step is a step of a run, and what the log says of it.
type Step struct {
	result.Step
	Remark string `json:"remark,omitempty"`
}

// runBudget keeps a digest small: it grants runs to the first cases of each cause, and then while steps are left.
type runBudget struct {
	only    *string
	failed  string // the word for a violated case
	byCause map[[2]string]int
	left    [3]int // steps, by verdict
}

const (
	stepsOfViolated = 20_000
	stepsOfOthers   = 2_000
	// firstRunsInAll bounds the runs that are granted to causes and deviations whatever the steps left.
	firstRunsInAll = 200
)

func newRunBudget(only *string, property string) runBudget {
	b := runBudget{
		only: only, failed: "violated", byCause: map[[2]string]int{},
		left: [3]int{verdict.Violated: stepsOfViolated, verdict.Unknown: stepsOfOthers, verdict.Holds: stepsOfOthers},
	}
	if property == finding.CanFinish {
		b.failed = "doomed"
	}
	return b
}

func (b *runBudget) wants(found *finding.Case, newDeviation bool) bool {
	switch {
	case b.only != nil:
		return found.Name == *b.only
	case found.Reason == finding.Limit:
		return false
	case found.Verdict == verdict.Holds:
		return newDeviation && b.left[verdict.Holds] > 0
	}
	cause := [2]string{found.Detail}
	if found.Event != nil {
		cause[1] = found.Event.Activity
	}
	b.byCause[cause]++
	return b.left[found.Verdict] > 0 || (b.byCause[cause] == 1 || newDeviation) && len(b.byCause) <= firstRunsInAll
}

func (b *runBudget) take(found *finding.Case) Run {
	run := Run{Case: found.Name, Steps: []Step{}, Remarks: remarksOn(found)}
	steps := found.Run()
	run.At = max(len(steps)-1, 0)
	violated := found.Verdict == verdict.Violated
	if violated && found.Event == nil {
		run.At = 0
	}
	for i, step := range steps {
		s := Step{Step: step.Step}
		switch {
		case i > 0 && step.Event < 0:
			s.Remark = "not in the log"
		case i > 0 && violated && found.Event != nil && step.Event == found.Event.Number:
			s.Remark, run.At = b.failed+" from here on", i
		}
		run.Steps = append(run.Steps, s)
	}
	b.left[found.Verdict] -= max(len(steps), 1)
	return run
}

func remarksOn(found *finding.Case) []string {
	remarks := []string{}
	add := func(format string, args ...any) { remarks = append(remarks, fmt.Sprintf(format, args...)) }
	for _, d := range found.Deviations {
		add("“%s” on line %d %s", d.Activity, d.Line, cmp.Or(d.Failed, "breaks its "+d.Reason))
	}
	if found.Alignment == nil {
		if found.Fits == verdict.Violated && found.Event != nil {
			add("The run ends before “%s” on line %d, which %s", found.Event.Activity, found.Event.Line, cmp.Or(found.Failed, "doesn't fit"))
		}
		return remarks
	}
	for _, move := range found.Alignment.Moves {
		switch move.Kind {
		case finding.ModelMove:
			add("“%s” is skipped: the model needs it, and the log lacks it", move.Activity)
		case finding.LogMove:
			add("“%s” on line %d is extra: the log has it, and the run does not", move.Activity, move.Line)
		}
		for _, d := range move.Values {
			add("“%s” on line %d has %s = %s, and the run has %s", move.Activity, move.Line, d.Variable, d.Log, d.Model)
		}
	}
	return remarks
}
