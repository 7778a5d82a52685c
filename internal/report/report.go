// Package report writes results as text for people: the answer first, in the model's own names.
package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// SoundnessMapLimit is the most states for which the text of soundness shows the map unasked.
const SoundnessMapLimit = 30

// Options choose how a result is written.
type Options struct {
	Colour   Colour
	WholeMap bool // lifts SoundnessMapLimit
}

// Text returns r without its notes and statistics, which belong on standard error.
func Text(r *result.Result, o Options) string {
	p := &page{colour: o.Colour}
	if hasElements(r) {
		p.diagnosis(r)
		if o.WholeMap {
			p.configurations(r, "It can always finish (A G E F final)")
		}
		return p.String()
	}
	p.answer(r)
	if r.Property == result.Sound {
		p.problems(r)
		p.allowed(r)
		if len(r.Map) <= SoundnessMapLimit || o.WholeMap {
			p.configurations(r, "It can always finish (A G E F final)")
		}
		return p.String()
	}
	if len(r.Problems) > 0 {
		p.problems(r)
		return p.String()
	}
	if len(r.Run) > 0 {
		title := "Witness:"
		if r.Verdict == verdict.Violated {
			title = "Counterexample:"
		}
		p.heading(title)
		p.run(r)
	}
	p.configurations(r, "The property holds")
	return p.String()
}

var namedQuestions = map[string]struct{ adjective, noun string }{
	result.Sound:            {"sound", "soundness"},
	result.Safe:             {"safe", "safety"},
	result.RelaxedSound:     {"relaxed sound", "relaxed soundness"},
	result.RelaxedLazySound: {"relaxed lazy sound", "relaxed lazy soundness"},
}

// isFormula reports whether the property is the model's own variable or place with the name safe.
func isFormula(r *result.Result) bool {
	return r.Property == result.Safe && (slices.ContainsFunc(r.Variables, func(v result.Variable) bool { return v.Name == result.Safe }) ||
		slices.ContainsFunc(r.Places, func(p result.Place) bool { return p.Name == result.Safe || p.ID == result.Safe }) ||
		slices.ContainsFunc(r.Map, func(e result.Entry) bool { return e.State == result.Safe }))
}

func (p *page) answer(r *result.Result) {
	var subject, word, rest string
	if named, ok := namedQuestions[r.Property]; ok && !isFormula(r) {
		subject = r.Model + " is "
		word = map[verdict.Verdict]string{verdict.Holds: named.adjective, verdict.Violated: "not " + named.adjective}[r.Verdict]
		if len(r.Problems) > 0 {
			rest = ": " + tally(r)
		}
		if r.Verdict == verdict.Unknown {
			subject, word = r.Model+": "+named.noun+" is ", "unknown"
		}
	} else {
		subject, word = strings.TrimSuffix(modelName(r), ",")+": "+r.Property+" ", r.Verdict.String()
		if r.Rule != "" {
			subject = r.Model + `: rule "` + r.Rule + `" `
		}
		if r.Verdict != verdict.Holds {
			subject += "is "
		}
		if r.Runs == result.RunsFinal {
			rest = " on runs that end in a final state"
		}
	}
	p.WriteString(source.Printable(subject) + p.colour.Verdict(r.Verdict, word))
	p.line("%s", rest)
	if r.Reason != "" {
		p.line("  Reason: %s", r.Reason)
	}
}

// Note spells a note on a file.
func Note(file, note string) string { return source.Printable(file+": note: "+note) + "\n" }

// Error spells an error, which may quote names from a file.
func Error(err error) string {
	var p page
	p.lines(strings.Split(err.Error(), "\n"))
	return p.String()
}

// Stats spells what a check cost.
func Stats(file string, s *result.Stats) string {
	var p page
	p.line("%s: %s, %s (%s)", file, Count(s.States, "state"), Count(s.SolverCalls, "solver call"), Count(s.Eliminations, "elimination"))
	longest := 0
	for _, phase := range s.Phases {
		longest = max(longest, length(phase.Name))
	}
	for _, phase := range s.Phases {
		p.line("  %s %9.1f ms", pad(phase.Name, longest), 1000*phase.Seconds)
	}
	return p.String()
}

// Totals counts the outcomes of one call.
type Totals struct {
	Models          int
	Verdicts        map[verdict.Verdict]int
	Refused, Failed int
	Properties      bool // some result is not one of soundness
}

// String is the closing count.
func (t Totals) String() string {
	holds, violated := "sound", "not sound"
	if t.Properties {
		holds, violated = "hold", "violated"
		if t.Verdicts[verdict.Holds] == 1 {
			holds = "holds"
		}
	}
	var parts []string
	all := 0
	for _, kind := range []struct {
		n    int
		word string
	}{
		{t.Verdicts[verdict.Holds], holds}, {t.Verdicts[verdict.Violated], violated}, {t.Verdicts[verdict.Unknown], "unknown"},
		{t.Refused, "refused"}, {t.Failed, "could not run"},
	} {
		all += kind.n
		if kind.n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", kind.n, kind.word))
		}
	}
	subject := Count(t.Models, "model")
	if t.Properties || all != t.Models {
		subject = Count(all, "check") + " of " + subject
	}
	return subject + ": " + strings.Join(parts, ", ")
}
