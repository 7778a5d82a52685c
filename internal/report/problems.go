package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// tally counts the problems by kind, in the order in which they are listed, as in "1 deadlock, 2 dead transitions".
func tally(r *result.Result) string {
	var nouns []string
	things := map[string]map[string]bool{}
	for i, problem := range r.Problems {
		noun, counted := strings.ReplaceAll(problem.Kind, "-", " "), []string{fmt.Sprint(i)}
		switch problem.Kind {
		case result.Unbounded, result.Unsafe:
			noun, counted = problem.Kind+" place", problem.Places
		case result.NonFinishing:
			noun = "non-finishing transition"
		}
		if things[noun] == nil {
			nouns, things[noun] = append(nouns, noun), map[string]bool{}
		}
		for _, thing := range counted {
			things[noun][thing] = true
		}
	}
	var parts []string
	for _, noun := range nouns {
		parts = append(parts, Count(len(things[noun]), noun))
	}
	if !r.Complete && r.Property != result.Safe {
		parts = append(parts, "and perhaps more")
	}
	return strings.Join(parts, ", ")
}

func (p *page) problems(r *result.Result) {
	for _, problem := range r.Problems {
		switch problem.Kind {
		case result.Deadlock:
			if i := twin(r, problem, result.ImproperCompletion); i >= 0 {
				p.place("Deadlock and improper completion", problem)
				p.leftOver(r.Problems[i])
			} else {
				p.deadlock(problem)
			}
			p.waiting(problem.Waiting, 2)
			p.wayThere(r, problem)
		case result.Livelock:
			p.place("Livelock", problem)
			if len(problem.Waiting) == 0 {
				p.line("  It can go on for ever, but never finish.")
			} else {
				p.line("  It can go on for ever, but every way out is closed:")
			}
			p.waiting(problem.Waiting, 4)
			p.wayThere(r, problem)
			p.cycle(r, problem, "Then it can only go round, as in:")
		case result.ImproperCompletion:
			if twin(r, problem, result.Deadlock) < 0 {
				p.place("Improper completion", problem)
				p.leftOver(problem)
				p.wayThere(r, problem)
			}
		case result.Unbounded:
			p.heading(fmt.Sprintf("Unbounded: %s can hold any number of tokens", quoted(problem.Places)))
			title := "From the start, these steps"
			if len(problem.Run) > 1 {
				p.wayThere(r, problem)
				title = "Then these steps"
			}
			p.cycle(r, problem, title+" can repeat for ever, and each round adds tokens:")
		case result.DeadTransition:
			p.deadTransition(problem)
		case result.Unsafe:
			p.place("More than one token", problem)
			p.line("  They are in %s.", quoted(problem.Places))
			p.wayThere(r, problem)
		}
	}
	p.nonFinishing(r)
}

// nonFinishing lists the transitions that are on no run that finishes.
func (p *page) nonFinishing(r *result.Result) {
	var names []string
	for _, problem := range r.Problems {
		if problem.Kind == result.NonFinishing {
			names = append(names, "  "+transitionOf(problem))
		}
	}
	if names != nil {
		p.heading("No run that finishes takes")
		p.lines(names)
	}
}

// twin returns the index of a problem of another kind with the same state and data, or -1. The two are told as one.
func twin(r *result.Result, problem result.Problem, kind string) int {
	return slices.IndexFunc(r.Problems, func(other result.Problem) bool {
		return other.Kind == kind && other.State == problem.State && when(other) == when(problem)
	})
}

func when(problem result.Problem) string {
	if problem.When == nil {
		return "true"
	}
	return problem.When.Text
}

func (p *page) deadlock(problem result.Problem) {
	p.place("Deadlock", problem)
	if len(problem.Waiting) == 0 {
		p.line("  It is not final, and no transition can take it further.")
	}
}

func (p *page) leftOver(problem result.Problem) {
	p.line("  It has the tokens of a final marking, and more in %s.", quoted(problem.Places))
}

// place heads a problem with where it is, and for which data.
func (p *page) place(kind string, problem result.Problem) {
	lines := []string{kind + " in " + problem.State}
	if when(problem) != "true" {
		lines = forData(lines, 4, problem.When.Text)
	}
	p.heading(lines...)
	if problem.Others > 0 {
		p.line("  The same cause shows in %s.", Count(problem.Others, "more state"))
	}
}

// transitionOf names the transition of a problem, with what tells it from others.
func transitionOf(problem result.Problem) string {
	var where []string
	if problem.Transition != problem.Name {
		where = append(where, "id "+problem.Transition)
	}
	if problem.Line > 0 {
		where = append(where, fmt.Sprint("line ", problem.Line))
	}
	if where == nil {
		return quote(problem.Name)
	}
	return quote(problem.Name) + " (" + strings.Join(where, ", ") + ")"
}

func (p *page) deadTransition(problem result.Problem) {
	p.heading("Dead transition " + transitionOf(problem))
	for _, w := range problem.Waiting {
		p.needs("  It ", w)
	}
	switch {
	case problem.State == "":
		p.line("  No run gets to a state from which it could fire.")
	case when(problem) != "true":
		where := "in " + problem.State
		if problem.Others > 0 {
			where += " and " + Count(problem.Others, "more state")
		}
		p.lines(formula("  But "+where+", always ", 4, problem.When.Text))
	}
}

// waiting writes what each transition needs, and gives the ids of those that share a name.
func (p *page) waiting(all []result.Waiting, indent int) {
	uses := map[string]int{}
	for _, w := range all {
		uses[w.Name]++
	}
	names, longest := make([]string, len(all)), 0
	for i, w := range all {
		names[i] = quote(w.Name)
		switch {
		case uses[w.Name] > 1 && w.Transition != w.Name:
			names[i] += " (id " + w.Transition + ")"
		case uses[w.Name] > 1 && w.Line > 0:
			names[i] += fmt.Sprintf(" (line %d)", w.Line)
		}
		longest = max(longest, min(length(names[i]), longestColumn))
	}
	for i, w := range all {
		p.needs(strings.Repeat(" ", indent)+pad(names[i], longest)+" ", w)
	}
}

func (p *page) needs(lead string, w result.Waiting) {
	var parts []string
	if len(w.Lacks) > 0 {
		parts = append(parts, "more tokens in "+quoted(w.Lacks))
	}
	if len(w.Blocks) > 0 {
		parts = append(parts, "no token in "+quoted(w.Blocks))
	}
	switch {
	case w.Needs != nil && w.Needs.Text == "false":
		p.line("%shas a guard that no data satisfies", lead)
	case w.Needs != nil && w.Needs.Text != "true":
		p.lines(formula(lead+"needs "+strings.Join(append(parts, ""), ", and "), min(length(lead), width/2)+3, w.Needs.Text))
	case parts != nil:
		p.line("%sneeds %s", lead, strings.Join(parts, ", and "))
	}
}

// wayThere writes the run to a problem, and the values that matter to it which no step of the run shows.
func (p *page) wayThere(r *result.Result, problem result.Problem) {
	run := problem.Run
	if len(run) == 0 {
		return
	}
	switch {
	case len(run) == 1:
		p.line("  No step is needed to get there.")
	case problem.Shortest:
		p.line("  Shortest run:")
	default:
		p.line("  A run:")
	}
	p.steps(r, run, 4, 1, false)
	read := map[string]bool{}
	addVariables(read, problem.When)
	for _, w := range problem.Waiting {
		if len(w.Lacks)+len(w.Blocks) == 0 { // else no data would help
			addVariables(read, w.Needs)
		}
	}
	start := run[0].Values
	untouched := assignments(r, start, func(v int) bool {
		return read[start[v].Name] && !slices.ContainsFunc(run, func(step result.Step) bool {
			return step.Values[v] != start[v] || slices.Contains(step.Written, start[v].Name)
		})
	})
	if len(untouched) > 0 {
		p.lines(fill("  Still as at the start: ", 4, commas(untouched)))
	}
}

func (p *page) cycle(r *result.Result, problem result.Problem, title string) {
	cycle := problem.Cycle
	if len(cycle) == 0 || len(problem.Run) == 0 {
		return
	}
	if cycle[0].Action != "" || cycle[0].Repeat != "" {
		cycle = append([]result.Step{problem.Run[len(problem.Run)-1]}, cycle...)
	}
	p.line("  %s", title)
	p.steps(r, cycle, 4, len(problem.Run), true)
}

func addVariables(names map[string]bool, c *result.Condition) {
	type node struct {
		Var  string
		Args []node
	}
	var walk func(node)
	walk = func(n node) {
		names[n.Var] = true
		for _, arg := range n.Args {
			walk(arg)
		}
	}
	if c != nil {
		var root node
		_ = json.Unmarshal(c.Tree, &root) // true and false are no objects: decoding passes over them
		walk(root)
	}
}

func quote(name string) string { return expr.Quote(name, `"`) }

func quoted(names []string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = quote(name)
	}
	return strings.Join(all, ", ")
}
