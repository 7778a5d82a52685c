package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// Repairs returns r without its notes.
func Repairs(r *result.Repairs, colour Colour) string {
	p := &page{colour: colour}
	subject, word := r.Model+" ", "is sound, and needs no repair"
	switch {
	case r.Verdict == verdict.Violated:
		word = "can't be repaired by changing guards"
	case r.Verdict == verdict.Unknown:
		subject, word = r.Model+": ", "no repair was found"
	case len(r.Repairs) > 0:
		subject, word = r.Model+" is not sound, and ", "can be repaired"
	}
	p.WriteString(source.Printable(subject) + colour.Verdict(r.Verdict, word) + "\n")
	if r.Reason != "" {
		p.lines(fill("  Reason: ", 4, strings.Split(r.Reason, " ")))
	}
	if r.Fit != nil {
		p.line("  The log has %s. Fitting now: %s; may be finished: %s", Count(r.Cases, "case"), source.Digits(r.Fits), source.Digits(r.Finished))
	}
	for i, repair := range r.Repairs {
		p.heading(fmt.Sprintf("Repair %d: %s", i+1, Count(len(repair.Changes), "change")))
		if repair.Fit != nil {
			p.line("  Fitting: %s (%+d); may be finished: %s (%+d)",
				source.Digits(repair.Fits), repair.Fits-r.Fits, source.Digits(repair.Finished), repair.Finished-r.Finished)
		}
		for _, c := range repair.Changes {
			p.change(c)
		}
	}
	return p.String()
}

func (p *page) change(c result.Change) {
	verb := strings.ToUpper(c.Kind[:1]) + c.Kind[1:]
	if c.Kind == result.Replace {
		verb = "Correct"
	}
	lead := fmt.Sprintf("  %s %s (line %d), ", verb, expr.Quote(c.Name, `"`), c.Line)
	p.lines(fill(lead, 6, slices.Concat([]string{"for"}, strings.Split(c.Cures, " "))))
	if c.Kind != result.Remove {
		p.lines(formula("    was  ", 9, c.Was))
		p.lines(formula("    now  ", 9, c.Guard))
	}
}
