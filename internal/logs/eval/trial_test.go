package eval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/seeded"
)

// trial is a random map, random rows, and the verdicts that eval gives them.
type trial struct {
	m        *Map
	layout   *Layout
	Columns  []string
	Types    []string // int, double, decimal, bool, bit (a Boolean as 0 or 1), string, or a date as timestamp, zoned or written
	Rows     [][]any  // nil, bool, string, or json.Number
	verdicts []string
}

var (
	oddNames   = []string{"n", `it's "odd"`, "amount", "a`b\\", "größe %s", "select", "x); --", "case:kind"}
	oddStrings = []string{"NIL", "it's", `say "no"`, `back\`, "", "${HOME} :x", "naïve ✓", "nan", "nil", "NIL ", "a\nb"}
	alikeNames = []string{"x", "X", "due", "Due", "ok", "OK", "other"}
	oddPlaces  = []model.Place{{ID: "p1", Name: "it's in"}, {ID: "p2", Name: "out"}, {ID: "p3", Name: `c"d, e\`}, {ID: "p4", Name: "1"}}
	noStates   = []string{"", "[", "[]]", "[out]", "[1*out]", "[02*out]", "[x*out]", "[-1*out]", "[2*out, other]", `[out, "it's in"]`, "p1"}

	// Within 9 ms of 1970, where the random formulas tell values apart.
	utcDates   = []string{"1970-01-01", "1970-01-01 00:00:00.002", "1970-01-01T00:00:00.007999", "1969-12-31 23:59:59.9965"}
	zonedDates = []string{"1970-01-01T01:00:00.003+01:00", "1969-12-31 18:29:59.992-05:30", "1970-01-01T00:00:00.0015Z"}
)

type chooser struct{ *rand.Rand }

func pick[T any](c chooser, from ...T) T { return from[c.IntN(len(from))] }

func num(text string) expr.Num {
	n, _ := expr.ParseNum(text)
	return n
}

func (c chooser) term(vars []*expr.Var, depth int) expr.Term {
	t := expr.Constant(num(pick(c, "0", "0", "0", "1", "-3", "1/3", "0.5", "-74.21")))
	for range 1 + c.IntN(2) {
		part := expr.Variable(vars[c.IntN(4)])
		if depth > 0 && c.IntN(3) == 0 {
			part = expr.Floor(c.term(vars, depth-1))
			if c.IntN(2) == 0 {
				part = expr.Mod(pick(c, part, expr.Variable(vars[0]), expr.Variable(vars[0]).Sub(expr.Variable(vars[1]))), num(pick(c, "2", "3", "7")))
			}
		}
		t = t.Add(part.Scale(num(pick(c, "1", "1", "1", "-1", "2", "1/3", "-0.5"))))
	}
	return t
}

func (c chooser) formula(vars []*expr.Var, depth int) *expr.Formula {
	rel := expr.Rel(c.IntN(6))
	switch kind := c.IntN(8 + 7*min(depth, 1)); kind {
	case 0:
		return expr.Flag(vars[4])
	case 1:
		return expr.CompareStrings(expr.Str{Var: vars[5]}, rel&1, pick(c, expr.Str{Var: vars[6]}, expr.Str{Literal: pick(c, oddStrings...)}))
	case 2:
		return expr.Compare(expr.Variable(vars[2]).Add(expr.Variable(vars[3])), rel, expr.Constant(num(pick(c, "74.21", "0.3"))))
	case 3:
		return expr.Compare(expr.Mod(expr.Variable(vars[c.IntN(2)]), num("3")), rel, expr.Constant(num(pick(c, "1", "2"))))
	case 4:
		return expr.Compare(expr.Variable(vars[c.IntN(4)]), rel, expr.Constant(num(pick(c, "1/3", "-9223372036854775807", "1e300", "4.9e-324", "2"))))
	case 5, 6, 7:
		return expr.Compare(c.term(vars, 1), rel, pick(c, c.term(vars, 0), expr.Term{}))
	case 8:
		return expr.Not(c.formula(vars, depth-1))
	case 9:
		return expr.Iff(c.formula(vars, depth-1), c.formula(vars, depth-1))
	default:
		return pick(c, expr.And, expr.Or)(c.formula(vars, depth-1), c.formula(vars, depth-1))
	}
}

func (c chooser) cell(kind string) any {
	switch {
	case c.IntN(12) == 0:
		return nil
	case kind == "bool":
		return c.IntN(2) == 0
	case kind == "bit":
		return pick(c, "0", "1")
	case kind == "state":
		return pick(c, noStates...)
	case kind == "timestamp":
		return pick(c, utcDates...)
	case kind == "zoned":
		return pick(c, zonedDates...)
	case kind == "written":
		return pick(c, pick(c, utcDates...), pick(c, zonedDates...), "5", "NA")
	case kind == "string":
		return pick(c, oddStrings...)
	case kind == "int":
		return json.Number(fmt.Sprint(c.IntN(19) - 9))
	default:
		return json.Number(pick(c, "62.59", "11.62", "62.59", "11.62", "0.1", "0.2", "-2.5", "-7", "2", "0", "-0.75", "0.3333333333", "1.5e-7", "123456789.25"))
	}
}

func (c chooser) variables() (vars []*expr.Var) {
	names := oddNames
	if c.IntN(4) == 0 {
		names = alikeNames
	}
	shift := c.IntN(len(names))
	for i, kind := range []expr.Type{expr.IntType, expr.IntType, expr.RatType, expr.RatType, expr.BoolType, expr.StringType, expr.StringType} {
		vars = append(vars, expr.NewVar(names[(i+shift)%len(names)], kind, i))
	}
	vars[0].Date = c.IntN(3) == 0
	vars[1].Min, vars[3].Max = new(num("-8")), new(num(pick(c, "100000", "1.7976931348623157E308")))
	if c.IntN(3) == 0 {
		vars[6].Domain = oddStrings[1:]
	}
	return vars
}

// result returns a map of m with four states, listed or as a diagram, and those states.
func (c chooser) result(m *model.Model, graph bool) (*result.Result, []mapped) {
	r := result.New(m, `E F "${x}" */ \`, result.RunsComplete)
	var states []mapped
	for i := range 4 {
		s := mapped{marking: model.State(i), least: c.formula(m.Vars, c.IntN(3))}
		if m.Net {
			s.marking = model.NewMarking(map[int]int{0: i % 2, 1: []int{0, 1, 2, 12}[i], 2: i / 3, 3: i / 2 * 3})
		}
		e := result.Entry{State: m.StateName(s.marking), Marking: m.TokensByID(s.marking)}
		if c.IntN(4) == 0 {
			s.most = expr.Or(s.least, c.formula(m.Vars, 1))
			e.AtLeast, e.AtMost = result.ConditionOf(s.least), result.ConditionOf(s.most)
		} else {
			s.least = pick(c, s.least, s.least, s.least, s.least, s.least, s.least, expr.True, expr.False)
			s.most, e.Condition = s.least, *result.ConditionOf(s.least)
		}
		r.Map, states = append(r.Map, e), append(states, s)
	}
	if graph {
		r.Map, r.Diagram = nil, asDiagram(m, states)
	}
	return r, states
}

func newTrial(t *rapid.T) *trial {
	return trialOf(t, rapid.Uint64().Draw(t, "seed")^rapid.Uint64().Draw(t, "more")<<20, rapid.Bool().Draw(t, "diagram"))
}

func trialOf(t *rapid.T, seed uint64, graph bool) *trial {
	c := chooser{rand.New(rand.NewPCG(seed, 0))}
	m := &model.Model{File: "odd\nname \\", Net: c.IntN(4) > 0, Vars: c.variables(), Places: oddPlaces}
	m.Link()
	r, states := c.result(m, graph)
	tr := &trial{Types: []string{"int", "int", "double", pick(c, "double", "decimal"), pick(c, "bool", "bit"), "string", "string"}}
	if m.Vars[0].Date {
		tr.Types[0] = pick(c, "timestamp", "zoned", "written", "int")
	}
	for _, v := range m.Vars {
		tr.Columns = append(tr.Columns, v.Name)
	}
	byTokens, byID := m.Net && c.IntN(2) == 0, c.IntN(2) == 0
	for _, p := range m.Places {
		if byTokens {
			tr.Columns, tr.Types = append(tr.Columns, map[bool]string{true: p.ID, false: p.Name}[byID]), append(tr.Types, pick(c, "int", "double"))
		}
	}
	if !byTokens {
		tr.Columns, tr.Types = append(tr.Columns, "state"), append(tr.Types, "string")
	}
	for range 60 {
		var row []any
		for _, kind := range tr.Types[:len(m.Vars)] {
			row = append(row, c.cell(kind))
		}
		marking := pick(c, states...).marking
		if byTokens {
			for place := range m.Places {
				row = append(row, json.Number(fmt.Sprint(marking.Tokens(place))))
			}
		} else {
			row = append(row, m.StateName(marking))
		}
		if c.IntN(12) == 0 {
			row[len(row)-1] = c.cell(map[bool]string{true: "int", false: "state"}[byTokens])
		}
		tr.Rows = append(tr.Rows, row)
	}
	if tr.Types[0] == "int" && c.IntN(2) == 0 {
		tr.Types[0] = "double" // as in a frame whose column of integers has a gap
	}
	tr.evaluate(t, r)
	return tr
}

func (tr *trial) evaluate(t *rapid.T, r *result.Result) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	var saved, lines bytes.Buffer
	must(json.NewEncoder(&saved).Encode(r))
	for _, row := range tr.Rows {
		object := map[string]any{}
		for i, cell := range row {
			object[tr.Columns[i]] = cell
		}
		must(json.NewEncoder(&lines).Encode(object))
	}
	var err error
	tr.m, err = Read("map", &saved)
	must(err)
	layout, err := tr.m.NewLayout("", nil)
	must(err)
	table, err := tr.m.Open(rows.New(t.Context(), "rows", &lines, rows.Options{}), layout, nil)
	must(err)
	must(table.Run(func(found Finding) error {
		tr.verdicts = append(tr.verdicts, found.Verdict.String())
		return nil
	}))
	tr.layout, err = table.Layout()
	must(err)
}

func newTrials(t *testing.T, n int) (trials []*trial) {
	seeded.Check(t, n, func(t *rapid.T) { trials = append(trials, newTrial(t)) })
	return trials
}

// compare checks an engine's output, which has one verdict a line.
func compare(t *testing.T, trials []*trial, output string, code func(*trial) string) {
	t.Helper()
	got, counts := strings.Fields(output), map[string]int{}
	for _, tr := range trials {
		for i, want := range tr.verdicts {
			if len(got) == 0 {
				t.Fatalf("too few verdicts:\n%.2000s", output)
			}
			if got[0] != want {
				t.Fatalf("%s, but eval says %s, for %q = %#v in\n%s", got[0], want, tr.Columns, tr.Rows[i], code(tr))
			}
			got = got[1:]
			counts[want]++
		}
	}
	if len(got) > 0 || min(counts["holds"], counts["violated"], counts["unknown"]) < 5*len(trials) {
		t.Fatalf("%d verdicts too many, or too few of a kind: %v", len(got), counts)
	}
	t.Log(counts)
}
