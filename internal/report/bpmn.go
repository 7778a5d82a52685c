package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// hasElements reports whether r is the diagnosis of a BPMN diagram or a decision table.
func hasElements(r *result.Result) bool {
	return r.Property == result.Sound && (r.Process != "" || r.Decision != "")
}

// modelName names the model of a result.
func modelName(r *result.Result) string {
	if r.Part != "" {
		return r.Model + ", " + r.Part + ","
	}
	return r.Model
}

// diagnosis writes the result for a diagram or a table.
func (p *page) diagnosis(r *result.Result) {
	lead, word := modelName(r)+" is ", map[verdict.Verdict]string{verdict.Holds: "sound", verdict.Violated: "not sound"}[r.Verdict]
	if r.Verdict == verdict.Unknown {
		lead, word = strings.TrimSuffix(modelName(r), ",")+": soundness is ", "unknown"
	}
	p.WriteString(source.Printable(lead) + p.colour.Verdict(r.Verdict, word))
	rest := ""
	if len(r.Problems) > 0 {
		rest = ": " + tallyElements(r)
	}
	if len(r.Warnings) > 0 {
		rest += " (" + Count(len(r.Warnings), "warning") + ")"
	}
	p.line("%s", rest)
	if r.Reason != "" {
		p.line("  Reason: %s", r.Reason)
	}
	for _, problem := range r.Problems {
		p.element(r, problem, "")
	}
	for _, warning := range r.Warnings {
		p.element(r, warning, "Warning: ")
	}
}

func tallyElements(r *result.Result) string {
	counts := map[string]int{}
	var nouns, parts []string
	for _, problem := range r.Problems {
		noun := strings.NewReplacer(result.DeadTransition, "dead node", result.LackOfSynchronisation, "unsynchronised flow", "-", " ").Replace(problem.Kind)
		if counts[noun] == 0 {
			nouns = append(nouns, noun)
		}
		counts[noun]++
	}
	for _, noun := range nouns {
		parts = append(parts, Count(counts[noun], noun))
	}
	if !r.Complete {
		parts = append(parts, "and perhaps more")
	}
	return strings.Join(parts, ", ")
}

// Headline says in one line what is wrong with an element of a diagram or with a table, but not for which data.
func Headline(r *result.Result, problem result.Problem) string {
	if r.Table != nil {
		return tableHeadline(r.Table, problem)
	}
	where := fmt.Sprintf("%s (%s, line %d)", quote(problem.Name), problem.Element, problem.Line)
	if problem.Name == problem.Element {
		where = fmt.Sprintf("%s (line %d)", problem.Element, problem.Line)
	}
	return fmt.Sprintf(map[string]string{
		result.Gap:                   "No way out of %s",
		result.PossibleGap:           "Perhaps no way out of %s",
		result.LackOfSynchronisation: "A second token on the flow %s",
		result.Deadlock:              "Deadlock at %s",
		result.Livelock:              "Endless loop through %s",
		result.DeadTransition:        "Dead node %s",
		result.Overlap:               "Several ways out of %s",
	}[problem.Kind], where)
}

func tableHeadline(t *result.Table, problem result.Problem) string {
	var rules []string
	for _, id := range problem.Rules {
		i := slices.IndexFunc(t.Rules, func(rule result.Rule) bool { return rule.ID == id })
		if id == fmt.Sprint(i+1) {
			rules = append(rules, fmt.Sprintf("%d (line %d)", i+1, t.Rules[i].Line))
		} else {
			rules = append(rules, fmt.Sprintf("%d (%s, line %d)", i+1, id, t.Rules[i].Line))
		}
	}
	switch problem.Kind {
	case result.Overlap:
		return "Rules " + strings.Join(rules, " and ") + " both match"
	case result.DeadRule:
		return "Dead rule " + strings.Join(rules, "")
	}
	return fmt.Sprintf("No rule of %s (line %d) matches", quote(t.Name), t.Line)
}

// element writes a problem of a diagram or a table.
func (p *page) element(r *result.Result, problem result.Problem, prefix string) {
	lines := []string{prefix + Headline(r, problem)}
	if when(problem) != "true" && problem.Kind != result.DeadRule {
		lines = forData(lines, 4, problem.When.Text)
	}
	p.heading(lines...)
	if problem.Detail != "" {
		p.line("  %s", problem.Detail)
	}
	longest := 0
	for _, flow := range problem.Flows {
		longest = max(longest, min(length(quote(flow.Name)), longestColumn))
	}
	for _, flow := range problem.Flows {
		if flow.Needs != nil {
			p.lines(formula("  "+pad(quote(flow.Name), longest)+" needs ", 4, flow.Needs.Text))
		}
	}
	if len(problem.Example) > 0 {
		p.lines(fill("  For example: ", 4, commas(shownValues(r, problem.Example, func(string) bool { return true }))))
	}
	if problem.Kind != result.PossibleGap {
		p.elementRun(r, problem)
	}
}

// shownValues spells the chosen values. A variable that is null shows as that, in place of its two.
func shownValues(r *result.Result, values result.Values, chosen func(name string) bool) []string {
	null := map[string]bool{}
	var nulls []string
	for _, v := range values {
		if name, isFlag := strings.CutSuffix(v.Name, result.NullSuffix); isFlag && v.Text == "true" && chosen(v.Name) {
			null[name], nulls = true, append(nulls, name+" = null")
		}
	}
	return append(assignments(r, values, func(i int) bool {
		return chosen(values[i].Name) && !null[values[i].Name] && !strings.HasSuffix(values[i].Name, result.NullSuffix)
	}), nulls...)
}

// decisive returns, for each step of a problem's run, the variables whose values from it are read:
// by a node that chooses its flows, or by the problem's own conditions.
func decisive(problem result.Problem) []map[string]bool {
	read := map[string]bool{}
	addVariables(read, problem.When)
	for _, flow := range problem.Flows {
		addVariables(read, flow.Needs)
	}
	written := make([]map[string]bool, len(problem.Run))
	for i, step := range slices.Backward(problem.Run) {
		written[i] = map[string]bool{}
		for _, name := range step.Read {
			read[name] = true
		}
		for _, name := range step.Written {
			written[i][name], read[name] = read[name], false
		}
	}
	return written
}

// elementRun writes the nodes that a run passes, and the values that matter at the steps that write them.
func (p *page) elementRun(r *result.Result, problem result.Problem) {
	if len(problem.Run) < 2 {
		return
	}
	shown := decisive(problem)
	p.line("  %s", map[bool]string{true: "Shortest run:", false: "A run:"}[problem.Shortest])
	number := p.elementSteps(problem.Run, 1, func(i int) []string {
		return shownValues(r, problem.Run[i].Values, func(name string) bool { return shown[i][name] })
	})
	if len(problem.Cycle) > 0 {
		p.line("  Then it can only go round, as in:")
		p.elementSteps(problem.Cycle, number, func(int) []string { return nil })
	}
}

// elementSteps numbers steps from first, and returns the next number. It leaves out those that the diagram doesn't show,
// and the start of an activity that completes at once.
func (p *page) elementSteps(run []result.Step, first int, valuesAt func(i int) []string) (next int) {
	var labels []string
	var values [][]string
	longest := 0
	for i, step := range run {
		label, written := step.Action, valuesAt(i)
		completesNext := i+1 < len(run) && run[i+1].Element == step.Element && step.Action == "start of "+run[i+1].Action
		switch {
		case step.Repeat != "":
			shown := slices.DeleteFunc(slices.Clone(step.Actions), func(action string) bool { return strings.HasPrefix(action, "start of ") })
			label = fmt.Sprintf("%s times (%s)", step.Repeat, strings.Join(shown, ", "))
		case len(written) == 0 && (step.Element == "" || completesNext), label == "":
			continue
		}
		labels, values, longest = append(labels, label), append(values, written), max(longest, min(length(label), longestColumn))
	}
	digits := len(fmt.Sprint(first + len(labels) - 1))
	for i, label := range labels {
		switch {
		case i < runEnds || i >= len(labels)-runEnds:
			lead := fmt.Sprintf("%*d. %s  ", 4+digits, first+i, pad(label, longest))
			p.lines(fill(lead, min(length(lead), width/2), commas(values[i])))
		case i == runEnds:
			p.line("    ... %s", Count(len(labels)-2*runEnds, "more step"))
		}
	}
	return first + len(labels)
}

// allowed writes the problems of a net that count as warnings.
func (p *page) allowed(r *result.Result) {
	if len(r.Warnings) == 0 {
		return
	}
	warnings := *r
	warnings.Problems, warnings.Complete = r.Warnings, true
	p.heading("Allowed, and so only warnings: " + tally(&warnings))
	p.problems(&warnings)
}

// Problem returns the text of one problem of any model.
func Problem(r *result.Result, problem result.Problem) string {
	var p page
	if hasElements(r) {
		p.element(r, problem, "")
	} else {
		alone := *r
		alone.Problems = []result.Problem{problem}
		p.problems(&alone)
	}
	return strings.TrimSpace(p.String())
}
