package monitor

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/history"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/verdict"
)

// Tally sums up the cases for one rule of a book.
type Tally struct {
	Rule, Formula            string
	Holds, Violated, Unknown int
	// Activated counts the cases in which p ever held, for a rule G (p -> q). It is -1 for a rule of another form.
	Activated     int
	FirstViolated string // the name of a case
	NextDeadline  string // the earliest of any case
}

// Tallies returns the counts so far for each rule of a book, and nil for a formula.
func (l *Log) Tallies() []Tally {
	if l.audit == nil {
		return nil
	}
	return slices.Clone(l.audit.tallies)
}

// audit follows a rule book. It stores the rows of a case, and judges every rule when the case ends.
type audit struct {
	*Log
	tallies   []Tally
	formulas  []*rules.Formula // of each rule, then of their activations
	activates []int            // for each activation, its rule
	deadlines []int64          // by rule: NextDeadline in milliseconds
	outcomes  []history.Outcome
}

type auditedCase struct {
	backlog
	settled *[]history.Outcome // by formula, once the case has grown long
}

func newAudit(l *Log, book []*rules.Rule) (*audit, error) {
	a := &audit{Log: l, deadlines: make([]int64, len(book))}
	for _, rule := range book {
		f, err := l.program.Add(rule)
		if err != nil {
			return nil, err
		}
		a.formulas = append(a.formulas, f)
		a.tallies = append(a.tallies, Tally{Rule: rule.Name, Formula: rule.Text.Body, Activated: -1})
	}
	for i, rule := range book {
		activation := rule.Activation()
		if activation == nil || l.options.NoActivations {
			continue
		}
		f, err := l.program.Add(activation, rule)
		if err != nil {
			return nil, err
		}
		a.formulas, a.activates = append(a.formulas, f), append(a.activates, i)
		a.tallies[i].Activated = 0
	}
	a.evaluator = history.New(l.program)
	return a, nil
}

func (a *audit) Flush() error { return nil }

func (a *audit) Step(c *openCase[auditedCase], elapsed history.Time) error {
	a.store(&c.state.backlog, elapsed, c.time)
	if !a.isDue(&c.state.backlog, c.steps) {
		return nil
	}
	a.judge(c, history.Future{})
	settled := slices.Clone(a.outcomes)
	var open []history.Question
	for i, f := range a.formulas {
		if settled[i].Verdict == verdict.Unknown {
			open = append(open, history.Question{Formula: f})
		}
	}
	c.state = auditedCase{backlog{a.evaluator.Forget(open), c.state.packed[:0]}, &settled}
	return nil
}

// judge sets a.outcomes to those of every formula.
func (a *audit) judge(c *openCase[auditedCase], future history.Future) {
	a.load(&c.state.backlog, c.steps, 0)
	a.outcomes = a.outcomes[:0]
	for i, f := range a.formulas {
		switch settled := c.state.settled; {
		case c.steps == 0:
			a.outcomes = append(a.outcomes, withoutSteps(f, future.Closed))
		case settled != nil && (*settled)[i].Verdict != verdict.Unknown:
			a.outcomes = append(a.outcomes, (*settled)[i])
		default:
			a.outcomes = a.evaluator.Judge(a.outcomes, f, 0, 0, future)
		}
		if len(a.outcomes) == i {
			a.outcomes = append(a.outcomes, history.Outcome{})
		}
	}
}

func (a *audit) End(c *openCase[auditedCase], closed bool) error {
	a.judge(c, a.future(closed))
	for i, rule := range a.activates {
		if a.outcomes[len(a.tallies)+i].Verdict == verdict.Holds {
			a.tallies[rule].Activated++
		}
	}
	kept := c.takeKept(a.Log)
	for i, outcome := range a.outcomes[:len(a.tallies)] {
		a.count(i, c.name, outcome)
		found := Finding{c.name, a.tallies[i].Rule, outcome.Step, outcome.Verdict, outcome.Deadline, kept}
		if err := a.report(found); err != nil {
			return err
		}
	}
	return nil
}

func (a *audit) count(rule int, name string, outcome history.Outcome) {
	t := &a.tallies[rule]
	switch outcome.Verdict {
	case verdict.Holds:
		t.Holds++
	case verdict.Violated:
		t.Violated++
		if t.Violated == 1 {
			t.FirstViolated = name
		}
	case verdict.Unknown:
		t.Unknown++
	}
	if outcome.Deadline == "" {
		return
	}
	due, _ := expr.ParseDate(outcome.Deadline, a.program.Zone)
	if t.NextDeadline == "" || due.UnixMilli() < a.deadlines[rule] {
		t.NextDeadline, a.deadlines[rule] = outcome.Deadline, due.UnixMilli()
	}
}
