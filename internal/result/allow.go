package result

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Kinds lists the values of Problem.Kind.
var Kinds = []string{Deadlock, Livelock, DeadTransition, ImproperCompletion, Unbounded, Gap, PossibleGap, LackOfSynchronisation, Overlap, DeadRule}

// CheckKinds refuses a word that is no kind of problem.
func CheckKinds(words []string) error {
	for _, word := range words {
		if !slices.Contains(Kinds, word) {
			return source.Errorf("", 0, "%s unknown kind %.80q%s (the kinds are %s)", setting.InAllowed, word, source.Hint(word, Kinds), strings.Join(Kinds, ", "))
		}
	}
	return nil
}

// Allow turns the problems of some kinds into warnings. If that leaves none, the model is sound,
// unless the list may have lacked some.
func (r *Result) Allow(kinds []string) {
	if len(r.Problems) == 0 {
		return
	}
	kept := []Problem{}
	for _, p := range r.Problems {
		if slices.Contains(kinds, p.Kind) {
			r.Warnings = append(r.Warnings, p)
		} else {
			kept = append(kept, p)
		}
	}
	r.Problems = kept
	switch {
	case len(kept) > 0:
	case r.Complete:
		r.Verdict = verdict.Holds
	default:
		r.Verdict, r.Reason = verdict.Unknown, "all the problems that were found are allowed, but there may be others"
	}
}
