// Package decision finds the gaps, overlaps and dead rules of a decision table. A rule is a set of inputs,
// so all three are questions of set algebra.
package decision

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// maxOverlaps is the most pairs that are listed. A table of a thousand rules can have half a million.
const maxOverlaps = 2_000

// Unknown returns the result for a table about which nothing is known yet.
func Unknown(t *dmn.Table) *result.Result {
	r := result.New(&model.Model{File: t.File}, result.Sound, result.RunsComplete)
	describe(r, t)
	return r
}

// Check diagnoses t. Problems of the allowed kinds are warnings. When ctx's deadline passes, the result has what is known by then.
func Check(ctx context.Context, t *dmn.Table, allowed []string, o analysis.Options) (*result.Result, error) {
	c := &checker{table: t, logic: t.Logic(), allowed: allowed}
	m := &model.Model{File: t.File, Vars: c.logic.Vars, Notes: c.logic.Notes}
	searched := false
	r, err := analysis.Run(ctx, m, result.Sound, o, func(a *analysis.Analysis) error {
		c.Analysis = a
		describe(a.Result, t)
		c.run()
		searched = true
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.Complete = searched && !c.cut && !c.leavesOut()
	switch {
	case len(r.Problems) > 0:
		r.Verdict, r.Reason = verdict.Violated, ""
	case searched && c.leavesOut():
		r.Reason = "some rules have an entry outside ada's logic"
	case searched:
		r.Verdict, r.Reason = verdict.Holds, ""
	}
	return r, nil
}

func describe(r *result.Result, t *dmn.Table) {
	r.Decision, r.Part, r.Table, r.Warnings = t.ID, t.Part, t.Spelt(), []result.Problem{}
}

// checker is the work on one table.
type checker struct {
	*analysis.Analysis
	table   *dmn.Table
	logic   *dmn.Logic
	allowed []string

	domain *dd.Node
	rules  *ruleSets // what each rule matches within the domain; nothing for one that is left out
	cut    bool      // there are more than maxOverlaps
}

func (c *checker) leavesOut() bool { return slices.Contains(c.logic.Matches, nil) }

func (c *checker) run() {
	c.Phase("rules")
	c.domain = c.Written(c.logic.Domain)
	sets := make([]*dd.Node, len(c.logic.Matches))
	for i, matches := range c.logic.Matches {
		sets[i] = c.And(c.domain, c.Written(cmp.Or(matches, expr.False)))
	}
	c.rules = newRuleSets(c.Engine, sets, len(c.logic.Vars))
	c.Phase("problems")
	if !c.table.Collects() && !c.table.HasDefault() && !c.leavesOut() {
		c.findGap()
	}
	if c.table.HitPolicy == dmn.Unique || c.table.HitPolicy == dmn.Any {
		c.findOverlaps()
	}
	c.findDeadRules()
}

// report lists a problem that concerns some inputs, and perhaps some rules. Its example is one of examples.
func (c *checker) report(p result.Problem, warning bool, inputs, examples *dd.Node, rules ...int) {
	p.Name, p.Line = c.table.Name, c.table.Line
	for _, i := range rules {
		p.Rules, p.Line = append(p.Rules, c.table.Rules[i].ID), c.table.Rules[i].Line
	}
	p.When = c.Printer.ConditionBetween(inputs, c.Or(inputs, c.Not(c.domain)))
	if !c.Empty(examples) {
		p.Example = result.ValuesOf(c.logic.Vars, c.Member(examples, len(c.logic.Vars)))
	}
	if warning || slices.Contains(c.allowed, p.Kind) {
		c.Result.Warnings = append(c.Result.Warnings, p)
	} else {
		c.Result.Problems = append(c.Result.Problems, p)
	}
}

// maxSpelt is the size of the largest gap that is spelt in full. No one reads a longer condition.
const maxSpelt = 60

func (c *checker) findGap() {
	all := make([]int, len(c.table.Rules))
	for i := range all {
		all[i] = i
	}
	gap, whole := c.rules.unmatched(c.domain, all)
	if c.Empty(gap) {
		return
	}
	usual := c.From(c.logic.Usual)
	examples := c.And(gap, usual)
	if !whole && c.Empty(examples) {
		examples, _ = c.rules.unmatched(c.And(c.domain, usual), all)
		gap = c.Or(gap, examples)
	}
	p := result.Problem{Kind: result.Gap}
	if c.Empty(examples) {
		p.Kind, examples = result.PossibleGap, gap
	}
	if gap.Size() > maxSpelt {
		gap, whole = c.around(gap, examples), false
		examples = c.And(examples, gap)
	}
	if !whole {
		p.Detail = "There may be further such inputs."
	}
	c.report(p, p.Kind == result.PossibleGap, gap, examples)
}

// around returns the path of f on which one of some of its members lies.
func (c *checker) around(f, members *dd.Node) *dd.Node {
	member, path := c.Member(members, len(c.logic.Vars)).Env(), dd.True
	for f.Axis != nil {
		kid := f.Kids[c.Choose(f, member)]
		path, f = c.And(path, c.Toward(f, kid)), kid
	}
	return path
}

func (c *checker) findOverlaps() {
	results := make([]string, len(c.table.Rules))
	for i, rule := range c.table.Rules {
		results[i] = rule.Result()
	}
	listed := 0
	for i, set := range c.rules.sets {
		conflicts := func(j int) bool { return j > i && (c.table.HitPolicy == dmn.Unique || results[i] != results[j]) }
		for _, j := range c.rules.meeting(i, conflicts) {
			if listed == maxOverlaps {
				c.Note("only the first %s overlaps are listed", source.Digits(maxOverlaps))
				c.cut = true
				return
			}
			listed++
			both := c.And(set, c.rules.sets[j])
			c.report(result.Problem{Kind: result.Overlap}, false, both, both, i, j)
		}
	}
}

func (c *checker) findDeadRules() {
	rank := make([]int, len(c.table.Rules))
	for position, group := range c.table.Ranks() {
		for _, i := range group {
			rank[i] = position
		}
	}
	for i, set := range c.rules.sets {
		if c.logic.Matches[i] == nil {
			continue
		}
		winners := c.rules.meeting(i, func(j int) bool { return rank[j] < rank[i] })
		if c.rules.search(set, c.rules.boxes[i], winners) != dd.False {
			continue
		}
		if alone := slices.IndexFunc(winners, func(j int) bool { return c.Implies(set, c.rules.sets[j]) }); alone >= 0 {
			winners = winners[alone : alone+1]
		}
		c.report(result.Problem{Kind: result.DeadRule, Detail: whyDead(winners)}, catchesRest(c.table.Rules[i]), set, set, i)
	}
}

func whyDead(winners []int) string {
	const shown = 10
	var positions []string
	for _, j := range winners[:min(len(winners), shown)] {
		positions = append(positions, fmt.Sprint(j+1))
	}
	switch {
	case winners == nil:
		return "No input matches it."
	case len(winners) == 1:
		return fmt.Sprintf("Rule %s matches whenever it does, and wins.", positions[0])
	case len(winners) > shown:
		positions = append(positions, "...")
	}
	return fmt.Sprintf("One of the rules %s matches whenever it does, and wins.", strings.Join(positions, ", "))
}

// catchesRest reports whether a rule is of the kind that people add to be safe.
func catchesRest(rule dmn.Rule) bool {
	return !slices.ContainsFunc(rule.Inputs, func(entry dmn.Entry) bool {
		rest, negated := strings.CutPrefix(entry.Text, "not")
		return !entry.IsBlank() && (!negated || !strings.HasPrefix(strings.TrimSpace(rest), "("))
	})
}
