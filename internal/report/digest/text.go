package digest

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ada/ada/internal/source"
)

// String returns a line that lists the options, or nothing if there are none.
func (o Options) String() string {
	given, _ := json.Marshal(o) // strings and numbers always marshal
	if string(given) == "{}" {
		return ""
	}
	return "Options: " + string(given) + "\n"
}

func (v Verdicts) text() string {
	return fmt.Sprintf("%s holds, %s violated, %s unknown", source.Digits(v.Holds), source.Digits(v.Violated), source.Digits(v.Unknown))
}

// String returns the main figures as text.
func (r *Replay) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s on %s: %s\n%s: %s\n%s", r.Log, r.Model, r.Property, source.Count(r.Cases, "case"), r.text(), r.Options)
	if r.Fitness != nil {
		fmt.Fprintf(&b, "Fitness: %.4f\n", *r.Fitness)
	}
	for _, cause := range r.Causes {
		fmt.Fprintf(&b, "\n%s: %s\n  %s\n", cause.Heading, source.Count(len(cause.Cases), "case"), cause.Detail)
	}
	return b.String() + strings.Join(r.Notes, "\n")
}

// String returns the counts of each rule as text.
func (r *Rules) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s of %s\n%s\n", source.Count(r.Count, r.Unit), r.Log, r.Options)
	for _, rule := range r.Rules {
		fmt.Fprintf(&b, "%s: %s\n", rule.Rule, rule.text())
	}
	return b.String() + strings.Join(r.Notes, "\n")
}
