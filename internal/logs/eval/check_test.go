package eval

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

// A saved map gives a row in the initial state the verdict that a check gives the model with those initial values.
// With one value left out, it gives that verdict or none.
func TestAgainstCheckWithInit(t *testing.T) {
	solver := smt.New()
	defer solver.Close()
	definite := 0
	seeded.Check(t, 150, func(t *rapid.T) {
		must := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		c := rapid.OneOf(oracle.DDSAs(), oracle.Workflows()).Draw(t, "model")
		m := c.Model
		if oracle.Markings(m, 200) == nil {
			return
		}
		p, err := ctlstar.Parse(m, &source.Text{Body: oracle.Spell(oracle.Properties(c, 2).Draw(t, "property"))})
		must(err)
		r, err := ctlstar.Check(t.Context(), m, p, analysis.Options{Solver: solver})
		if err != nil || !r.Exact || r.Scope != "all" || len(m.Vars) == 0 {
			return
		}
		var saved, lines bytes.Buffer
		must(json.NewEncoder(&saved).Encode(r))
		var want []verdict.Verdict
		for range 3 {
			values, row, init := rapid.SampledFrom(c.Valuations()).Draw(t, "values"), map[string]any{"state": m.StateName(m.Start)}, []string{}
			for i, v := range m.Vars {
				text := values[i].Format(v.Type)
				row[v.Name] = text
				if v.Type == expr.StringType {
					text = expr.Quote(text, `"`)
				}
				init = append(init, v.Name+"="+text)
			}
			started, err := read.WithInit(m, strings.Join(init, ","))
			must(err)
			checked, err := ctlstar.Check(t.Context(), started, p, analysis.Options{Solver: solver, Map: analysis.MapNever})
			must(err)
			must(json.NewEncoder(&lines).Encode(row))
			row[rapid.SampledFrom(m.Vars).Draw(t, "missing").Name] = nil
			must(json.NewEncoder(&lines).Encode(row))
			want = append(want, checked.Verdict)
		}
		read, err := Read("result", &saved)
		must(err)
		layout, err := read.NewLayout("", nil)
		must(err)
		table, err := read.Open(rows.New(t.Context(), "rows", bytes.NewReader(lines.Bytes()), rows.Options{}), layout, nil)
		must(err)
		must(table.Run(func(found Finding) error {
			if found.Verdict == want[found.Row/2] {
				definite++
			} else if found.Row%2 == 0 || found.Verdict != verdict.Unknown {
				t.Fatalf("%s: %+v, but check says %s, in\n%s", p, found, want[found.Row/2], &lines)
			}
			return nil
		}))
	})
	if definite < 300 {
		t.Errorf("only %d rows were compared", definite)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`{"format": "ada-result/1", "variables": [{"name": "n", "type": "int", "min": "0"}], "places": [{"id": "p", "name": "q"}],
		"map": [{"state": "s", "marking": {"p": 1}, "condition": {"op": "<", "args": [
		{"op": "%", "args": [{"op": "floor", "args": [{"op": "*", "args": [{"var": "n"}, {"number": "1/3"}]}]}, {"number": "2"}]}, {"var": "n"}]}}]}`)
	f.Add(smallDiagram)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := Read("result", strings.NewReader(text))
		if err != nil {
			return
		}
		values := map[string]any{}
		for _, v := range m.Vars {
			values[v.Name] = 1
		}
		for _, state := range []string{"s", "[a]"} {
			if _, err := m.At(state, values); err != nil {
				t.Fatal(err)
			}
		}
		if layout, err := m.NewLayout("", nil); err == nil {
			if query, err := m.SQL(layout, Standard(), "cases"); err == nil && query == "" || m.Python(layout) == "" {
				t.Fatal("an export is empty")
			}
		}
	})
}
