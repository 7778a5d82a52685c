package digest

import (
	"slices"

	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/result"
)

// Check is a result as the HTML report holds it. It grows with the model and with a run's length, and not with their product.
type Check struct {
	// Result has runs whose steps give only the values and the tokens that differ from the step before; 0 empties a place.
	// A step has no State if that is long. A cycle starts afresh.
	Result *result.Result
	Text   string
}

// longState is the length from which the name of a step's state is left for the page to spell.
const longState = 200

// NewCheck leaves r as it is.
func NewCheck(r *result.Result) *Check {
	packed := *r
	packed.Run, packed.Problems, packed.Warnings = changesOf(r.Run), packProblems(r.Problems), packProblems(r.Warnings)
	text := report.Text(r, report.Options{}) + Options{Options: r.Options}.String()
	for _, note := range r.Notes {
		text += report.Note(r.Model, note)
	}
	return &Check{&packed, text}
}

func packProblems(problems []result.Problem) []result.Problem {
	packed := slices.Clone(problems)
	for i, p := range problems {
		packed[i].Run, packed[i].Cycle = changesOf(p.Run), changesOf(p.Cycle)
	}
	return packed
}

func changesOf(run []result.Step) []result.Step {
	packed := slices.Clone(run)
	for i := 1; i < len(run); i++ {
		before, step := run[i-1], run[i]
		packed[i].Values, packed[i].Marking = changedValues(before.Values, step.Values), changedTokens(before.Marking, step.Marking)
		if len(step.State) >= longState && step.Marking != nil {
			packed[i].State = ""
		}
	}
	return packed
}

// changedValues relies on every step having every variable, in the model's order.
func changedValues(before, after result.Values) (changed result.Values) {
	for i, value := range after {
		if i >= len(before) || value != before[i] {
			changed = append(changed, value)
		}
	}
	return changed
}

func changedTokens(before, after map[string]int) map[string]int {
	if after == nil {
		return nil
	}
	changed := map[string]int{}
	for place := range before {
		if after[place] == 0 {
			changed[place] = 0
		}
	}
	for place, tokens := range after {
		if tokens != before[place] {
			changed[place] = tokens
		}
	}
	return changed
}
