package outline

import (
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/result"
)

// Decision is the outline of a decision table.
type Decision struct {
	Format    string            `json:"format"`
	Model     string            `json:"model"`
	Kind      string            `json:"kind"`
	Decision  string            `json:"decision"`
	Table     *result.Table     `json:"table"`
	Variables []result.Variable `json:"variables"`
	Domain    string            `json:"domain"`
	Matches   []string          `json:"matches"` // by rule; empty for one that is left out
	Notes     []string          `json:"notes"`
}

// OfTable describes a decision table.
func OfTable(t *dmn.Table) *Decision {
	logic := t.Logic()
	return &Decision{
		Format: Format, Model: t.File, Kind: DMN, Decision: t.ID, Table: t.Spelt(),
		Variables: result.VariablesOf(logic.Vars), Domain: logic.Domain.String(), Notes: append([]string{}, logic.Notes...),
		Matches: each(logic.Matches, func(matches *expr.Formula) string {
			if matches == nil {
				return ""
			}
			return matches.String()
		}),
	}
}

// Text describes the table for a person, without its notes.
func (d *Decision) Text() string {
	var b lines
	b.add("%s: decision table %s with %s and the hit policy %s", d.Model, expr.Quote(d.Table.Name, `"`), report.Count(len(d.Table.Rules), "rule"), d.Table.HitPolicy)
	b.variables(d.Variables)
	if d.Domain != expr.True.String() {
		b.add("  with %s", d.Domain)
	}
	b.add("")
	b.add("Rules")
	for i, rule := range d.Table.Rules {
		if d.Matches[i] == "" {
			b.add("  %d. is left out", i+1)
		} else {
			b.add("  %d. if %s then %s", i+1, d.Matches[i], strings.Join(rule.Outputs, ", "))
		}
	}
	return b.String()
}
