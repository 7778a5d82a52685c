// Package dmn reads the decision tables of a DMN file, of any version from 1.1 to 1.5.
package dmn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read/feel"
	"github.com/ada/ada/internal/result"
)

// The hit policies.
const (
	Unique      = "UNIQUE"
	Any         = "ANY"
	First       = "FIRST"
	Priority    = "PRIORITY"
	Collect     = "COLLECT"
	RuleOrder   = "RULE ORDER"
	OutputOrder = "OUTPUT ORDER"
)

// Table is a decision table.
type Table struct {
	File      string
	Line      int
	ID, Name  string // of the decision or knowledge model that holds it
	Part      string // tells it from the file's other tables; empty if there is none
	Whole     bool   // it is all the logic of a decision, and no part of a context
	HitPolicy string
	Inputs    []Input
	Outputs   []Output
	Rules     []Rule
}

// Input is a column that rules test.
type Input struct {
	Expression string // on one line; if the file has none, a name for the column
	Unnamed    bool
	Line       int
	TypeRef    string
	Type       *expr.Type // nil if TypeRef names none that ada has
	Allowed    []Entry    // its input values, and the allowed values of its type
}

var call = regexp.MustCompile(`[\pL\pN_]\(`)

// HasCall reports whether a function gives the column its value, so that it may well have only some of its type's.
func (in Input) HasCall() bool { return call.MatchString(in.Expression) }

// Output is a column that rules fill.
type Output struct {
	Name    string
	Values  []string // the keys of those that are listed, the highest priority first
	Default Entry
}

// Rule is a row.
type Rule struct {
	ID              string // or its position from "1"
	Line            int
	Inputs, Outputs []Entry
}

// Entry is a cell.
type Entry struct {
	Text    string
	foreign bool // it names a language other than FEEL
}

// IsBlank reports whether an input entry lets every value pass.
func (e Entry) IsBlank() bool { return e.Text == "" || e.Text == "-" }

// Test returns an input entry as a condition on a subject, or nil if it is outside the logic.
func (e Entry) Test(subject *feel.Node) *feel.Node {
	n, err := feel.ParseEntry(e.Text, subject)
	if err != nil || e.foreign && !e.IsBlank() || !n.InLogic() {
		return nil
	}
	return n
}

// Value returns an output entry as an expression, or nil if it is outside the logic. An empty one is null.
func (e Entry) Value() *feel.Node {
	if e.Text == "" {
		return &feel.Node{Op: feel.Null}
	}
	n, err := feel.Parse(e.Text)
	if err != nil || !n.InLogic() || e.foreign && !n.IsConstant() {
		return nil
	}
	return n
}

// key is the same for output entries that spell the same value.
func (e Entry) key() string {
	if value := e.Value(); value != nil && value.IsConstant() {
		return constantKey(value)
	}
	return feel.OneLine(e.Text)
}

func constantKey(n *feel.Node) string {
	switch n.Op {
	case feel.Number:
		return n.Value.Format(expr.RatType)
	case feel.Boolean:
		return n.Value.Format(expr.BoolType)
	case feel.String:
		return expr.Quote(n.Value.Str, `"`)
	default:
		return "null"
	}
}

// Result is the same for rules with the same outputs.
func (r Rule) Result() string {
	keys := make([]string, len(r.Outputs))
	for i, output := range r.Outputs {
		keys[i] = output.key()
	}
	return strings.Join(keys, "\x00")
}

// Collects reports whether the table gives a list of all the rules that match.
func (t *Table) Collects() bool {
	return t.HitPolicy == Collect || t.HitPolicy == RuleOrder || t.HitPolicy == OutputOrder
}

// HasDefault reports whether some output has a value where no rule matches.
func (t *Table) HasDefault() bool {
	return slices.ContainsFunc(t.Outputs, func(o Output) bool { return o.Default.Text != "" })
}

// Ranks groups the indexes of the rules so that each wins against those of all later groups.
func (t *Table) Ranks() (groups [][]int) {
	order, priorities := make([]int, len(t.Rules)), make([][]int, len(t.Rules))
	for i, rule := range t.Rules {
		order[i] = i
		switch t.HitPolicy {
		case First:
			priorities[i] = []int{i}
		case Priority:
			priorities[i] = t.priority(rule)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(priorities[a], priorities[b]) })
	for at, i := range order {
		if at == 0 || !slices.Equal(priorities[i], priorities[order[at-1]]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], i)
	}
	return groups
}

// priority returns where each output of a rule stands among its column's values. One that isn't listed comes last.
func (t *Table) priority(rule Rule) []int {
	positions := make([]int, len(t.Outputs))
	for i, output := range t.Outputs {
		positions[i] = slices.Index(output.Values, rule.Outputs[i].key())
		if positions[i] < 0 {
			positions[i] = len(output.Values)
		}
	}
	return positions
}

// Spelt returns the table as its file spells it.
func (t *Table) Spelt() *result.Table {
	texts := func(entries []Entry) []string {
		all := make([]string, len(entries))
		for i, entry := range entries {
			all[i] = entry.Text
		}
		return all
	}
	spelt := &result.Table{Name: t.Name, Line: t.Line, HitPolicy: t.HitPolicy, Inputs: []string{}, Outputs: []string{}, Rules: []result.Rule{}}
	for _, in := range t.Inputs {
		spelt.Inputs = append(spelt.Inputs, in.Expression)
	}
	for _, out := range t.Outputs {
		spelt.Outputs = append(spelt.Outputs, cmp.Or(out.Name, t.Name))
	}
	for _, rule := range t.Rules {
		spelt.Rules = append(spelt.Rules, result.Rule{ID: rule.ID, Line: rule.Line, Inputs: texts(rule.Inputs), Outputs: texts(rule.Outputs)})
	}
	return spelt
}
