package cases

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/verdict"
)

// Summary counts the cases of a log, and groups them by cause.
type Summary struct {
	Property string
	Words    [3]string // what each verdict means for a case, as in "doomed"
	Counts   [3]int    // by verdict

	Fitting, Deviating, Finished int // cases that fit; that do so by keeping going; that may be finished
	Aligned, Cost                int // cases that have a cost, and its sum

	worst      int // the sum, or NoCost
	options    Options
	causes     map[causeKey]*Cause
	deviations map[deviationKey]*Deviation
}

// Cause is the cases that share a verdict and the reason for it.
type Cause struct {
	Verdict         verdict.Verdict
	Heading, Detail string
	Count           int
	Examples        []Example
	rank            int
}

// Example is a case, and what is particular to it.
type Example struct{ Case, Particulars string }

type causeKey struct {
	rank            int
	verdict         verdict.Verdict
	heading, detail string
}

// The ranks of causes, in the order of the text.
const (
	rankViolated = iota
	rankUnknown
	rankMisfit
	rankDeviation
	rankHolds
)

// examplesPerCause is how many cases a cause lists, unless some verdicts are hidden.
const examplesPerCause = 5

// NewSummary returns the summary of no cases. A hidden verdict has no causes, and the others then list all their cases.
func NewSummary(property string, o Options) *Summary {
	s := &Summary{Property: property, options: o, causes: map[causeKey]*Cause{}, deviations: map[deviationKey]*Deviation{}}
	s.Words = [3]string{verdict.Unknown: "unknown", verdict.Holds: "holds", verdict.Violated: "violated"}
	switch property {
	case finding.CanFinish:
		s.Words[verdict.Holds], s.Words[verdict.Violated] = "can finish", "doomed"
	case finding.CanAlwaysFinish:
		s.Words[verdict.Holds], s.Words[verdict.Violated] = "safe", "at risk or doomed"
	}
	return s
}

// Cases counts them all.
func (s *Summary) Cases() int { return s.Counts[0] + s.Counts[1] + s.Counts[2] }

// Fitness is that of the cases with a cost, together. It is not known if there is none, or a limit was in the way.
func (s *Summary) Fitness() (fitness float64, known bool) {
	return finding.Fitness(s.Cost, s.worst), (s.Aligned > 0 || s.Cases() == 0) && (s.worst != finding.NoCost || s.Cost == 0)
}

// Add takes the next case.
func (s *Summary) Add(found *finding.Case) {
	s.Counts[found.Verdict]++
	if found.Fits == verdict.Holds {
		s.Fitting++
	}
	if found.Fits == verdict.Holds && found.Deviations != nil {
		s.Deviating++
	}
	if found.MayBeFinished == verdict.Holds {
		s.Finished++
	}
	if found.Alignment != nil {
		s.addAlignment(found)
	}
	if s.options.Hidden[found.Verdict] {
		return
	}
	if found.Verdict != verdict.Holds || s.listsAll() {
		s.put(s.causeOf(found), found, found.Event, cmp.Or(found.Failed, found.Known))
	}
	for i, d := range found.Deviations {
		same := func(e finding.Deviation) bool { return e.Activity == d.Activity && e.Reason == d.Reason }
		if !slices.ContainsFunc(found.Deviations[:i], same) {
			s.put(causeKey{rank: rankDeviation, heading: fmt.Sprintf("Deviation at %s (%s)", quoted(d.Activity), d.Reason)}, found, &d.Event, d.Failed)
		}
	}
}

func quoted(name string) string { return expr.Quote(name, `"`) }

func (s *Summary) listsAll() bool { return s.options.Hidden != [3]bool{} }

func (s *Summary) causeOf(found *finding.Case) causeKey {
	word := s.Words[found.Verdict]
	why := causeKey{verdict: found.Verdict, heading: strings.ToUpper(word[:1]) + word[1:], detail: found.Detail}
	switch {
	case found.Verdict == verdict.Violated && found.Event == nil:
		why.heading += " from the start"
	case found.Verdict == verdict.Violated:
		why.heading += " since " + quoted(found.Event.Activity)
	case found.Fits == verdict.Violated && found.Event != nil:
		why.rank, why.heading = rankMisfit, fmt.Sprintf("No fit at %s (%s)", quoted(found.Event.Activity), found.Reason)
	case found.Verdict == verdict.Unknown:
		why.rank, why.heading = rankUnknown, fmt.Sprintf("Unknown (%s)", found.Reason)
	default:
		why.rank = rankHolds
	}
	return why
}

func (s *Summary) put(key causeKey, found *finding.Case, event *finding.Event, values string) {
	cause := s.causes[key]
	if cause == nil {
		cause = &Cause{Verdict: key.verdict, Heading: key.heading, Detail: key.detail, rank: key.rank}
		s.causes[key] = cause
	}
	cause.Count++
	if len(cause.Examples) >= examplesPerCause && !s.listsAll() {
		return
	}
	var parts []string
	if event != nil {
		parts = append(parts, fmt.Sprintf("line %d", event.Line))
	}
	if values != "" {
		parts = append(parts, values)
	}
	if found.Alignment != nil && found.Alignment.Cost > 0 {
		parts = append(parts, fmt.Sprintf("cost %d", found.Alignment.Cost))
	}
	for i, text := range found.Kept {
		parts = append(parts, s.options.Keep[i]+"="+text)
	}
	cause.Examples = append(cause.Examples, Example{found.Name, strings.Join(parts, "  ")})
}

// Causes returns those of the violated cases, then of the unknown ones, then the rest, each the most frequent first.
func (s *Summary) Causes() []*Cause {
	return slices.SortedFunc(maps.Values(s.causes), func(x, y *Cause) int {
		return cmp.Or(x.rank-y.rank, y.Count-x.Count, cmp.Compare(x.Heading, y.Heading), cmp.Compare(x.Detail, y.Detail))
	})
}
