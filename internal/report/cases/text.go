package cases

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// causes is the text output of a replay: the counts, then the cases by cause.
type causes struct {
	property string
	*tally
	words  [3]string // by verdict
	groups map[cause]*casesOfCause

	fitting, deviating, finished int
}

type cause struct {
	rank            int
	verdict         verdict.Verdict
	heading, detail string
}

type casesOfCause struct {
	count int
	shown [][2]string // a name, and what is particular to the case
}

// shownPerCause is how many cases a cause lists, unless --only asks for them.
const shownPerCause = 5

func newCauses(property string, t *tally) *causes {
	c := &causes{property: property, tally: t, groups: map[cause]*casesOfCause{}}
	c.words = [3]string{verdict.Unknown: "unknown", verdict.Holds: "holds", verdict.Violated: "violated"}
	switch property {
	case finding.CanFinish:
		c.words[verdict.Holds], c.words[verdict.Violated] = "can finish", "doomed"
	case finding.CanAlwaysFinish:
		c.words[verdict.Holds], c.words[verdict.Violated] = "safe", "at risk or doomed"
	}
	return c
}

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func (c *causes) add(found *finding.Case) error {
	if found.Fits == verdict.Holds {
		c.fitting++
	}
	if found.Fits == verdict.Holds && found.Deviations != nil {
		c.deviating++
	}
	if found.MayBeFinished == verdict.Holds {
		c.finished++
	}
	if !c.count(found.Verdict) {
		return nil
	}
	why := cause{verdict: found.Verdict, heading: capitalised(c.words[found.Verdict]), detail: found.Detail}
	switch {
	case found.Verdict == verdict.Violated && found.Event == nil:
		why.heading += " from the start"
	case found.Verdict == verdict.Violated:
		why.heading += " since " + expr.Quote(found.Event.Activity, `"`)
	case found.Fits == verdict.Violated:
		why.rank, why.heading = 2, fmt.Sprintf("No fit at %s (%s)", expr.Quote(found.Event.Activity, `"`), found.Reason)
	case found.Verdict == verdict.Unknown:
		why.rank, why.heading = 1, fmt.Sprintf("Unknown (%s)", found.Reason)
	default:
		why.rank = 4
	}
	if found.Verdict != verdict.Holds || c.listsAll() {
		c.put(why, found, found.Event, found.Known)
	}
	for i, d := range found.Deviations {
		if !slices.ContainsFunc(found.Deviations[:i], func(e finding.Deviation) bool { return e.Activity == d.Activity && e.Reason == d.Reason }) {
			c.put(cause{rank: 3, heading: fmt.Sprintf("Deviation at %s (%s)", expr.Quote(d.Activity, `"`), d.Reason)}, found, &d.Event, "")
		}
	}
	return nil
}

func (c *causes) listsAll() bool { return c.Hidden != [3]bool{} }

func (c *causes) put(why cause, found *finding.Case, event *finding.Event, values string) {
	group := c.groups[why]
	if group == nil {
		group = &casesOfCause{}
		c.groups[why] = group
	}
	group.count++
	if len(group.shown) >= shownPerCause && !c.listsAll() {
		return
	}
	var parts []string
	if event != nil {
		parts = append(parts, fmt.Sprintf("line %d", event.Line))
	}
	if values != "" {
		parts = append(parts, values)
	}
	for i, text := range found.Kept {
		parts = append(parts, c.Keep[i]+"="+text)
	}
	group.shown = append(group.shown, [2]string{found.Name, strings.Join(parts, "  ")})
}

func (c *causes) write(w io.Writer) error {
	var b strings.Builder
	line := func(format string, args ...any) {
		b.WriteString(strings.TrimRight(source.Printable(fmt.Sprintf(format, args...)), " ") + "\n")
	}
	n := c.counts
	all, counted := n[0]+n[1]+n[2], func(v verdict.Verdict) string { return source.Digits(n[v]) + " " + c.words[v] }
	line("%s: %s, %s, %s  (%s)", source.Count(all, "case"), counted(verdict.Violated), counted(verdict.Holds), counted(verdict.Unknown), c.property)
	fit := fmt.Sprintf("%s of %s fit the model", source.Digits(c.fitting), source.Digits(all))
	if c.deviating > 0 {
		fit += fmt.Sprintf(", %s of them with deviations", source.Digits(c.deviating))
	}
	line("%s; %s may be finished", fit, source.Digits(c.finished))
	for _, why := range slices.SortedFunc(maps.Keys(c.groups), func(x, y cause) int {
		return cmp.Or(x.rank-y.rank, c.groups[y].count-c.groups[x].count, cmp.Compare(x.heading, y.heading), cmp.Compare(x.detail, y.detail))
	}) {
		group, width := c.groups[why], 0
		fmt.Fprintf(&b, "\n%s: %s\n", c.Colour.Verdict(why.verdict, why.heading), source.Count(group.count, "case"))
		if why.detail != "" {
			line("  %s", why.detail)
		}
		for _, shown := range group.shown {
			width = max(width, min(len([]rune(shown[0])), 40))
		}
		for _, shown := range group.shown {
			line("    %-*s  %s", width, shown[0], shown[1])
		}
		if more := group.count - len(group.shown); more > 0 {
			line("    and %s more; --only, --csv or --json lists all", source.Digits(more))
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}
