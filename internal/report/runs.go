package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
)

// A run of more than twice runEnds steps is shown by that many at each end.
const runEnds = 50

// longestColumn keeps one long name from pushing every line of a table to the right.
const longestColumn = 40

// run writes a witness or counterexample, with the state after each step.
func (p *page) run(r *result.Result) {
	start := r.Run[0]
	if len(start.Values) == 0 {
		p.line("  Start in %s", start.State)
	} else {
		values := assignments(r, start.Values, func(int) bool { return true })
		p.lines(fill("  Start in "+start.State+" with ", 4, commas(values)))
	}
	if len(r.Run) == 1 {
		p.line("  No step is needed.")
	}
	p.steps(r, r.Run, 2, 1, true)
}

// steps writes what follows run[0], numbered from first, each step with what it wrote.
func (p *page) steps(r *result.Result, run []result.Step, indent, first int, withStates bool) {
	type row struct {
		number        int
		action, state string
		guard         string
		values        []string
	}
	var rows []row
	actions, states := 0, 0
	for i := 1; i < len(run); i++ {
		if i > runEnds && i < len(run)-runEnds {
			continue
		}
		before, step := run[i-1], run[i]
		next := row{number: first + i - 1, action: step.Action, guard: step.Guard}
		if step.Repeat != "" {
			next.action = fmt.Sprintf("%s times (%s)", step.Repeat, strings.Join(step.Actions, ", "))
		}
		if withStates {
			next.state = "to " + step.State + "  "
		}
		next.values = assignments(r, step.Values, func(v int) bool {
			return v >= len(before.Values) || before.Values[v] != step.Values[v] || slices.Contains(step.Written, step.Values[v].Name)
		})
		rows = append(rows, next)
		actions, states = max(actions, min(length(next.action), longestColumn)), max(states, min(length(next.state), longestColumn))
	}
	digits := len(fmt.Sprint(first + len(run) - 2))
	for i, row := range rows {
		if i > 0 && row.number > rows[i-1].number+1 {
			p.line("%*s... %s, which %s", indent, "", Count(row.number-rows[i-1].number-1, "more step"), setting.JSONLists)
		}
		lead := fmt.Sprintf("%*d. %s  %s", indent+digits, row.number, pad(row.action, actions), pad(row.state, states))
		p.lines(fill(lead, min(length(lead), width/2), commas(row.values)))
		if row.guard != "" && row.guard != "true" {
			p.lines(formula(strings.Repeat(" ", indent+digits+2)+"as its guard allows: ", indent+digits+4, row.guard))
		}
	}
}

// assignments spells the chosen values, as in `amount = 5000`.
func assignments(r *result.Result, values result.Values, chosen func(index int) bool) []string {
	var spelt []string
	for i, v := range values {
		if !chosen(i) {
			continue
		}
		if i < len(r.Variables) {
			v.Text = r.Variables[i].Spell(v.Text)
		}
		spelt = append(spelt, v.Name+" = "+v.Text)
	}
	return spelt
}
