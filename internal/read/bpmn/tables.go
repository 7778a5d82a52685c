package bpmn

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/read/feel"
)

// decision is a table as a business rule task uses it: over the variables of the process.
type decision struct {
	ranks     [][]rule // each wins against those after it
	otherwise []assignment
}

type rule struct {
	tests   []*feel.Node
	unsure  bool // it has further entries, which ada can't read
	outputs []assignment
}

// tableOf returns the table of a business rule task and its result variable, if it has both.
func (x *translation) tableOf(n *node) (table *dmn.Table, result string) {
	id := n.xml.Attr("decisionRef")
	for _, called := range n.extensions("calledDecision") {
		id = called.Attr("decisionId")
	}
	if n.Kind != "businessRuleTask" || id == "" || n.resultVariable() == "" {
		return nil, ""
	}
	for _, t := range x.options.Tables {
		if t.ID == id && t.Whole {
			return t, n.resultVariable()
		}
	}
	n.scope.process.notes.add(missingTableNote, mention(id, n.Line))
	return nil, ""
}

// readDecision returns nil if the table gives a list.
func (n *node) readDecision(t *dmn.Table, result string) *decision {
	if t.Collects() || n.isMultiInstance() {
		return nil
	}
	p, d := n.scope.process, &decision{}
	targets := outputTargets(&p.data, t, result)
	for _, group := range t.Ranks() {
		var rank []rule
		for _, i := range group {
			r := n.readTests(t, t.Rules[i])
			r.outputs = readOutputs(&p.data, targets, t.Rules[i].Outputs)
			if r.unsure {
				p.notes.add(tableEntryNote, t.File+" "+mention(t.Rules[i].ID, t.Rules[i].Line))
			}
			rank = append(rank, r)
		}
		d.ranks = append(d.ranks, rank)
	}
	if t.HasDefault() {
		var defaults []dmn.Entry
		for _, output := range t.Outputs {
			defaults = append(defaults, output.Default)
		}
		d.otherwise = readOutputs(&p.data, targets, defaults)
	}
	return d
}

// outputTargets returns the variable for each output. Camunda 7 can give a lone output under its name too.
func outputTargets(data *feel.Scope, t *dmn.Table, result string) (targets []string) {
	for _, output := range t.Outputs {
		targets = append(targets, result+"."+output.Name)
	}
	if len(targets) == 1 && data.Lookup(targets[0]) == nil {
		return []string{result}
	}
	return targets
}

func readOutputs(data *feel.Scope, targets []string, entries []dmn.Entry) (outputs []assignment) {
	for i, entry := range entries {
		if value := entry.Value(); value != nil && data.Assignment(targets[i], value) {
			outputs = append(outputs, assignment{targets[i], value})
		}
	}
	return outputs
}

func (n *node) readTests(t *dmn.Table, row dmn.Rule) (r rule) {
	for i, entry := range row.Inputs {
		if entry.IsBlank() {
			continue
		}
		if test := n.readTest(t.Inputs[i], entry); test != nil {
			r.tests = append(r.tests, test)
		} else {
			r.unsure = true
		}
	}
	return r
}

// readTest returns an entry as a condition on the variables of the process, or nil if it is none.
func (n *node) readTest(column dmn.Input, entry dmn.Entry) *feel.Node {
	subject, _, err := feel.ParseCondition(column.Expression, true)
	if err != nil || column.Unnamed {
		return nil
	}
	test := entry.Test(subject)
	if test == nil || n.hidesInputOf(test) {
		return nil
	}
	n.scope.process.data.Condition(test)
	if !test.InLogic() {
		return nil
	}
	return test
}

// hidesInputOf reports whether an input mapping of n sets a variable that a test reads.
func (n *node) hidesInputOf(test *feel.Node) (hides bool) {
	targets := n.inputTargets()
	test.Walk(func(part *feel.Node) {
		hides = hides || part.Op == feel.Name && slices.ContainsFunc(targets, func(target string) bool { return covers(strings.TrimSpace(target), part.Name) })
	})
	return hides
}

// guard says that the result is that of a rule which matches, where none of an earlier rank does.
func (d *decision) guard(data *feel.Scope) *expr.Formula {
	guard := assignAll(data, d.otherwise)
	for _, rank := range slices.Backward(d.ranks) {
		var wins, sureToMatch []*expr.Formula
		for _, r := range rank {
			tests := make([]*expr.Formula, len(r.tests))
			for i, test := range r.tests {
				tests[i] = data.Formula(test)
			}
			wins = append(wins, expr.And(expr.And(tests...), assignAll(data, r.outputs)))
			if !r.unsure {
				sureToMatch = append(sureToMatch, expr.And(tests...))
			}
		}
		guard = expr.Or(expr.Or(wins...), expr.And(expr.Not(expr.Or(sureToMatch...)), guard))
	}
	return guard
}
