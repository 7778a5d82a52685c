// Package rulecheck asks whether every run of a model that ends in a final state keeps a rule of a book.
//
// It gives the model further variables that follow the rule along a run: the temporal testers of Kesten, Pnueli and
// Raviv, "Algorithmic verification of linear temporal logic specifications" (1998), here for finite runs. The rule is
// violated just if that product can reach a final state with the testers content, which package ctlstar decides.
package rulecheck

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// maxValues is how many values of a let are followed at once, where a violation has to speak of all its values.
// No number is enough for every rule: with such lets the question is undecidable even for a model with no guards.
const maxValues = 4

// Unknown returns the result for a rule about which nothing is known yet.
func Unknown(m *model.Model, rule *rules.Rule) *result.Result {
	r := result.New(m, rule.Text.Body, result.RunsFinal)
	r.Rule = rule.Name
	if r.Property == result.Sound { // a column of that name, which must not be taken for the question of soundness
		r.Property = "(" + r.Property + ")"
	}
	return r
}

// Check answers a rule on m. When ctx's deadline passes, the verdict is unknown.
func Check(ctx context.Context, m *model.Model, rule *rules.Rule, o analysis.Options) (*result.Result, error) {
	if len(m.Finals) == 0 {
		return nil, analysis.NeedsFinal(m, "a rule book")
	}
	program := &rules.Program{TypeOf: func(column string) (expr.Type, bool) {
		if v := m.Var(column); v != nil {
			return v.Type, true
		}
		return expr.StringType, column == rows.Activity
	}}
	f, err := program.Add(rule)
	if err != nil {
		return nil, err
	}
	o.FinalRuns, o.Map = true, analysis.MapNever
	c := &check{model: m, program: program, formula: f, options: o, result: Unknown(m, rule)}
	c.result.Reason = c.beyondModel()
	if c.result.Reason != "" {
		return c.result, nil
	}
	c.noteStrangeActivities()
	return c.result, c.decide(ctx)
}

type check struct {
	model   *model.Model
	program *rules.Program
	formula *rules.Formula
	options analysis.Options
	result  *result.Result
}

// beyondModel says why a model's runs can't judge the rule, if they can't.
func (c *check) beyondModel() string {
	if c.program.Timed() {
		return "the rule has a bound in time or a time condition, and the steps of a model have no time"
	}
	for _, v := range c.program.Variables {
		known := v.Origin == rules.Count || v.Column == rows.Activity || c.model.Var(v.Column) != nil
		if !known && !v.StandsIn {
			var names []string
			for _, x := range c.model.Vars {
				names = append(names, x.Name)
			}
			hint := source.Hint(v.Column, names)
			if slices.Contains(activitiesOf(c.model), v.Column) {
				hint = "; an activity takes double quotes"
			}
			return fmt.Sprintf("the rule reads the column %.80q, which is no variable of the model%s", v.Column, hint)
		}
		if v.Origin == rules.Count && v.Counted.HasLet {
			return "on a model, count takes no formula with a let"
		}
	}
	return ""
}

func activitiesOf(m *model.Model) (names []string) {
	for _, t := range m.Transitions {
		if !t.Invisible {
			names = append(names, t.Name)
		}
	}
	return names
}

func namedActivities(p *rules.Program) (names []string) {
	for _, v := range p.Variables {
		if v.Column == rows.Activity {
			names = append(names, v.Literals...)
		}
	}
	return names
}

// Concerns tells the models of one file apart: it fails if the rule names activities, and m has none of them.
func Concerns(m *model.Model, rule *rules.Rule) bool {
	program := &rules.Program{}
	_, err := program.Add(rule)
	named, own := namedActivities(program), activitiesOf(m)
	return err != nil || named == nil || slices.ContainsFunc(named, func(name string) bool { return slices.Contains(own, name) })
}

func (c *check) noteStrangeActivities() {
	own := activitiesOf(c.model)
	for _, name := range namedActivities(c.program) {
		if !slices.Contains(own, name) {
			c.note(fmt.Sprintf("no visible transition is called %.200q%s", name, source.Hint(name, own)))
		}
	}
}

func (c *check) note(text string) {
	if !slices.Contains(c.result.Notes, text) {
		c.result.Notes = append(c.result.Notes, text)
	}
}

// decide needs one product for most rules. Where a violation has to speak of every value of a let, it closes in
// from both sides with more and more values: a strict product has only true violations, and a lenient one has them all.
func (c *check) decide(ctx context.Context) error {
	for values := 1; values <= maxValues; values++ {
		for _, lenient := range []bool{false, true} {
			t := newTesters(c.model, c.program, c.formula, values, lenient)
			if len(t.variables) > maxVariables {
				c.result.Reason = fmt.Sprintf("following the rule takes more than the limit of %d variables; a bound takes one for each step of its lower end", maxVariables)
				return nil
			}
			found, err := c.search(ctx, t)
			if err != nil {
				return err
			}
			if found.Verdict == verdict.Unknown || !t.approximate || lenient == (found.Verdict == verdict.Violated) {
				c.conclude(found)
				return nil
			}
		}
	}
	c.result.Reason = fmt.Sprintf("a violation would have to hold for every value that a let takes in a run, and following %d of them settled nothing", maxValues)
	return nil
}

// search asks whether the product has a run that violates the rule.
func (c *check) search(ctx context.Context, t *testers) (*result.Result, error) {
	product := t.product()
	p, err := ctlstar.Parse(product, &source.Text{Body: "E F (final && (" + expr.And(t.goal...).String() + "))"})
	if err != nil {
		return nil, fmt.Errorf("the goal of a rule's testers: %s", err.Error()) // no fault of the input
	}
	return ctlstar.Check(ctx, product, p, c.options)
}

func (c *check) conclude(found *result.Result) {
	r := c.result
	r.Verdict, r.Reason, r.Stats = found.Verdict.Not(), found.Reason, found.Stats
	for _, note := range found.Notes {
		if strings.HasPrefix(note, "no final state can be reached") {
			note = "no final state can be reached, so there is no run that could violate a rule"
		}
		c.note(note)
	}
	if len(found.Run) == 0 {
		return
	}
	r.Run = found.Run[1:]
	r.Run[0] = result.Step{State: r.Run[0].State, Marking: r.Run[0].Marking, Values: r.Run[0].Values}
	for i := range r.Run {
		step := &r.Run[i]
		step.Values = step.Values[:len(c.model.Vars)]
		step.Written = slices.DeleteFunc(step.Written, func(name string) bool { return c.model.Var(name) == nil })
	}
}
