package cases

import (
	"fmt"
	"math"
	"strings"

	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// text is a summary in the writing.
type text struct {
	*Summary
	strings.Builder
}

// Text returns the counts, then the cases by cause. For alignments it opens with the fitness and the deviations.
func (s *Summary) Text() string {
	t := &text{Summary: s}
	if s.options.Aligned {
		t.fitness()
		t.deviations()
		t.line("")
		t.verdicts()
	} else {
		t.verdicts()
		t.fit()
	}
	for _, cause := range s.Causes() {
		t.cause(cause)
	}
	return t.String()
}

func (t *text) line(format string, args ...any) {
	t.WriteString(strings.TrimRight(source.Printable(fmt.Sprintf(format, args...)), " ") + "\n")
}

func (t *text) verdicts() {
	counted := func(v verdict.Verdict) string { return source.Digits(t.Counts[v]) + " " + t.Words[v] }
	t.line("%s: %s, %s, %s  (%s)", source.Count(t.Cases(), "case"), counted(verdict.Violated), counted(verdict.Holds), counted(verdict.Unknown), t.Property)
}

func (t *text) fit() {
	fit := fmt.Sprintf("%s of %s fit the model", source.Digits(t.Fitting), source.Digits(t.Cases()))
	if t.Deviating > 0 {
		fit += fmt.Sprintf(", %s of them with deviations", source.Digits(t.Deviating))
	}
	t.line("%s; %s may be finished", fit, source.Digits(t.Finished))
}

func (t *text) fitness() {
	spelt := "unknown"
	fitness, known := t.Fitness()
	if known && t.Cost > 0 {
		fitness = math.Min(fitness, 0.9999) // only a log that fits gets 1
	}
	if known {
		spelt = fmt.Sprintf("%.4f", fitness)
	}
	unaligned := ""
	if n := t.Cases() - t.Aligned; n > 0 {
		unaligned = ", without " + source.Count(n, "case") + " that could not be aligned"
	}
	t.line("Fitness %s: %s of %s fit the model, and the cost is %s in all%s", spelt, source.Digits(t.Fitting), source.Count(t.Cases(), "case"), source.Digits(t.Cost), unaligned)
}

// shownDeviations is how many kinds of deviation the text lists.
const shownDeviations = 10

func (t *text) deviations() {
	all := t.Deviations()
	if len(all) == 0 {
		return
	}
	shown := all[:min(len(all), shownDeviations)]
	t.line("")
	t.line("Most frequent deviations")
	width := len(source.Count(shown[0].Cases, "case"))
	for _, d := range shown {
		times := ""
		if d.Times > d.Cases {
			times = source.Digits(d.Times) + " times; "
		}
		t.line("  %-*s  %s  (%sfirst in %s)", width, source.Count(d.Cases, "case"), d.Text, times, d.Example)
	}
	if more := len(all) - len(shown); more > 0 {
		t.line("  and %s more; %s all moves", source.Digits(more), setting.JSONLists)
	}
}

// maxNameWidth is the widest that a column of cases' names gets.
const maxNameWidth = 40

func (t *text) cause(c *Cause) {
	fmt.Fprintf(t, "\n%s: %s\n", t.options.Colour.Verdict(c.Verdict, source.Printable(c.Heading)), source.Count(c.Count, "case"))
	// Each example of a broken guard says what it needs.
	if needs, ok := strings.CutPrefix(c.Detail, "It "); c.Detail != "" && !(ok && strings.Contains(c.Examples[0].Particulars, needs)) {
		t.line("  %s", c.Detail)
	}
	width := 0
	for _, example := range c.Examples {
		width = max(width, min(len([]rune(example.Case)), maxNameWidth))
	}
	for _, example := range c.Examples {
		t.line("    %-*s  %s", width, example.Case, example.Particulars)
	}
	if more := c.Count - len(c.Examples); more > 0 {
		t.line("    and %s more; %s", source.Digits(more), setting.ListAll)
	}
}
