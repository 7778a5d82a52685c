package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logs/monitor"
	"github.com/ada/ada/internal/source"
)

// ruleColumn is a column of the table by rule. One whose cells are all empty is left out.
type ruleColumn struct {
	heading string
	numeric bool
	cell    func(monitor.Tally) string
}

var ruleColumns = []ruleColumn{
	{"rule", false, func(t monitor.Tally) string { return source.Printable(t.Rule) }},
	{"holds", true, func(t monitor.Tally) string { return source.Digits(t.Holds) }},
	{"violated", true, func(t monitor.Tally) string { return source.Digits(t.Violated) }},
	{"unknown", true, func(t monitor.Tally) string { return source.Digits(t.Unknown) }},
	{"activated", true, activations},
	{"first violated", false, func(t monitor.Tally) string { return source.Printable(t.FirstViolated) }},
	{"next deadline", false, func(t monitor.Tally) string { return t.NextDeadline }},
}

func activations(t monitor.Tally) string {
	switch {
	case t.Activated < 0:
		return ""
	case t.Activated == 0:
		return "never"
	default:
		return source.Digits(t.Activated)
	}
}

// RuleTable gives, for each rule of a book, in how many cases it has each verdict and in how many it came into play.
func RuleTable(tallies []monitor.Tally) string {
	lines := make([]string, len(tallies)+1)
	for _, column := range ruleColumns {
		cells := []string{column.heading}
		widest := 0
		for _, t := range tallies {
			cells = append(cells, column.cell(t))
			widest = max(widest, length(column.cell(t)))
		}
		if widest == 0 {
			continue
		}
		for i, cell := range cells {
			padding := strings.Repeat(" ", max(widest, length(column.heading))-length(cell))
			if column.numeric {
				lines[i] += padding + cell + "  "
			} else {
				lines[i] += cell + padding + "  "
			}
		}
	}
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String() + ruleSummary(tallies)
}

func ruleSummary(tallies []monitor.Tally) string {
	those := func(are func(monitor.Tally) bool) int {
		return len(tallies) - len(slices.DeleteFunc(slices.Clone(tallies), are))
	}
	first := tallies[0]
	summary := fmt.Sprintf("%s on %s: %s violated", source.Count(len(tallies), "rule"),
		source.Count(first.Holds+first.Violated+first.Unknown, "case"), source.Digits(those(func(t monitor.Tally) bool { return t.Violated > 0 })))
	if idle := those(func(t monitor.Tally) bool { return t.Activated == 0 }); idle > 0 {
		summary += fmt.Sprintf(", %s never came into play", source.Digits(idle))
	}
	return summary + "\n"
}
