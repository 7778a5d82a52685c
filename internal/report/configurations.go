package report

import (
	"math/big"
	"slices"
	"strings"

	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
)

// bounds are the texts between which a state's condition lies. They are equal if it is exact.
type bounds struct{ atLeast, atMost string }

func boundsOf(entry *result.Entry) bounds {
	if entry.AtLeast != nil && entry.AtMost != nil {
		return bounds{entry.AtLeast.Text, entry.AtMost.Text}
	}
	return bounds{entry.Text, entry.Text}
}

// configurations writes the map, with each condition once. The largest group of states comes last and goes
// unnamed if a list of it would be long.
func (p *page) configurations(r *result.Result, title string) {
	if r.Scope == result.ScopeReachable {
		title += " (of the reachable configurations)"
	}
	if r.Diagram != nil {
		p.diagram(r, title)
	}
	if len(r.Map) == 0 {
		return
	}
	p.heading(title)
	groups := groupsOf(r.Map)
	largest := slices.MaxFunc(groups, func(a, b []*result.Entry) int { return len(a) - len(b) })
	_, size := listOf(largest)
	unnamed := size > maxListedText || len(groups) == 1 && len(largest) > 1
	for i, group := range groups {
		if !unnamed || group[0] != largest[0] {
			p.condition(statesOf(r, group, slices.Concat(slices.Concat(groups[:i]...), slices.Concat(groups[i+1:]...))), boundsOf(group[0]))
		}
	}
	switch {
	case unnamed && len(groups) == 1:
		p.condition([]string{"  in all " + Count(len(largest), "state")}, boundsOf(largest[0]))
	case unnamed:
		p.condition([]string{"  in the " + Count(len(largest), "other state")}, boundsOf(largest[0]))
	}
	if !r.Exact {
		p.line("  The map is not exact: between \"at least\" and \"at most\" the answer is unknown.")
	}
}

// groupsOf puts the entries with the same bounds together, in the order of their first.
func groupsOf(entries []result.Entry) (groups [][]*result.Entry) {
	index := map[bounds]int{}
	for i := range entries {
		b := boundsOf(&entries[i])
		if _, known := index[b]; !known {
			index[b], groups = len(groups), append(groups, nil)
		}
		groups[index[b]] = append(groups[index[b]], &entries[i])
	}
	return groups
}

// condition writes the bounds that hold in some states.
func (p *page) condition(states []string, b bounds) {
	if b.atLeast == b.atMost {
		p.lines(forData(states, 7, b.atLeast))
		return
	}
	p.lines(states)
	p.lines(forData([]string{"       at least"}, 9, b.atLeast))
	p.lines(forData([]string{"       at most "}, 9, b.atMost))
}

// diagram writes what can be said in a line of a map that is a diagram.
func (p *page) diagram(r *result.Result, title string) {
	p.heading(title)
	states := "all control states"
	if count, ok := new(big.Int).SetString(r.Markings, 10); ok && count.IsInt64() {
		states = "all " + Count(int(count.Int64()), "state")
	}
	switch holds := r.Diagram.Holds; {
	case holds != nil && *holds == result.True:
		p.line("  in %s for all data", states)
	case holds != nil && *holds == result.False:
		p.line("  in %s for no data", states)
	case r.Diagram.Text != "":
		p.lines(forData([]string{"  in " + states}, 7, r.Diagram.Text))
	default:
		p.line("  as a diagram of %s says for %s; %s", Count(len(r.Diagram.Nodes), "node"), states, setting.SaveDiagram)
	}
}

// forData ends a phrase with the data for which it is true: in the same line if all fits in one, else indented below.
func forData(lines []string, indent int, condition string) []string {
	lead := "when "
	switch condition {
	case "true":
		lead, condition = "for all data", ""
	case "false":
		lead, condition = "for no data", ""
	}
	if whole := lines[0] + " " + lead + condition; len(lines) == 1 && length(whole) <= width {
		return []string{whole}
	}
	return append(lines, formula(strings.Repeat(" ", indent)+lead, indent+2, condition)...)
}
