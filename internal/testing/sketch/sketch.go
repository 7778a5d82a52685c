// Package sketch builds the small models of tests from a line a transition.
package sketch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// Net returns a net that starts with a token in "start", and is final with one in "end".
//
// Its variables are written as in "n x:rat limit=5": integers that start from 0, unless a type or a value is given.
// A transition is written as in "pay: open open !hold ~notes > paid if x' > x". That one takes two tokens from
// open, is inhibited by hold, and resets notes. Its name and its guard may be left out.
func Net(t testing.TB, vars string, transitions ...string) *model.Model {
	t.Helper()
	m := &model.Model{File: "sketch", Net: true}
	m.Vars, m.Initial = Vars(t, vars)
	m.Start, m.Finals = model.State(place(m, "start")), []model.Marking{model.State(place(m, "end"))}
	for _, line := range transitions {
		arcs, guard, _ := strings.Cut(line, " if ")
		tr := &model.Transition{Name: "t" + strconv.Itoa(len(m.Transitions))}
		if name, rest, named := strings.Cut(arcs, ":"); named {
			tr.Name, arcs = name, rest
		}
		tr.ID = tr.Name
		tr.Guard, tr.Writes = parse(t, m.Vars, cmp.Or(guard, "true"))
		from, to, _ := strings.Cut(arcs, ">")
		for name := range strings.FieldsSeq(from) {
			switch name[0] {
			case '!':
				tr.Inhibitors = append(tr.Inhibitors, place(m, name[1:]))
			case '~':
				tr.Resets = append(tr.Resets, place(m, name[1:]))
			default:
				tr.In = addToken(tr.In, place(m, name))
			}
		}
		for name := range strings.FieldsSeq(to) {
			tr.Out = addToken(tr.Out, place(m, name))
		}
		m.Transitions = append(m.Transitions, tr)
	}
	m.Link()
	return m
}

// DDSA is Net for transitions that each lead from one place to one.
func DDSA(t testing.TB, vars string, transitions ...string) *model.Model {
	t.Helper()
	m := Net(t, vars, transitions...)
	m.Net = false
	return m
}

// Vars returns variables, written as for Net, and their initial values.
func Vars(t testing.TB, text string) (vars []*expr.Var, initial expr.Values) {
	t.Helper()
	types := map[string]expr.Type{"": expr.IntType, "rat": expr.RatType, "bool": expr.BoolType, "string": expr.StringType}
	for field := range strings.FieldsSeq(text) {
		declared, value, given := strings.Cut(field, "=")
		name, kind, _ := strings.Cut(declared, ":")
		var x expr.Value
		if given {
			var err error
			x, err = expr.ParseValue(types[kind], value)
			if err != nil {
				t.Fatal(err)
			}
		}
		vars, initial = append(vars, expr.NewVar(name, types[kind], len(vars))), append(initial, x)
	}
	return vars, initial
}

// Formula reads a guard or a condition.
func Formula(t testing.TB, vars []*expr.Var, text string) *expr.Formula {
	t.Helper()
	f, _ := parse(t, vars, text)
	return f
}

func parse(t testing.TB, vars []*expr.Var, text string) (*expr.Formula, []*expr.Var) {
	t.Helper()
	f, writes, err := syntax.ParseGuard(&source.Text{Body: text}, syntax.ScopeOf(vars))
	if err != nil {
		t.Fatal(err)
	}
	return f, writes
}

func place(m *model.Model, name string) int {
	p := slices.IndexFunc(m.Places, func(p model.Place) bool { return p.ID == name })
	if p < 0 {
		p, m.Places = len(m.Places), append(m.Places, model.Place{ID: name, Name: name})
	}
	return p
}

func addToken(arcs []model.Arc, place int) []model.Arc {
	i := slices.IndexFunc(arcs, func(arc model.Arc) bool { return arc.Place == place })
	if i < 0 {
		return append(arcs, model.Arc{Place: place, Weight: 1})
	}
	arcs[i].Weight++
	return arcs
}

// SharedScores returns a net of parallel branches that each write one of a few variables, and then choose by it.
// So no reduction applies. In the branches of gaps, "low" and "high" with their number leave out the value 5.
func SharedScores(t testing.TB, branches, variables int, gaps ...int) *model.Model {
	t.Helper()
	var vars, due, done string
	var transitions []string
	for i := range variables {
		vars += fmt.Sprintf(" x%d", i)
	}
	for i := range branches {
		due, done = due+fmt.Sprint(" due", i), done+fmt.Sprint(" done", i)
		above := ">="
		if slices.Contains(gaps, i) {
			above = ">"
		}
		transitions = append(transitions,
			fmt.Sprintf("score%d: due%[1]d > scored%[1]d if x%d' >= 0", i, i%variables),
			fmt.Sprintf("low%d: scored%[1]d > done%[1]d if x%d < 5", i, i%variables),
			fmt.Sprintf("high%d: scored%[1]d > done%[1]d if x%d %s 5", i, i%variables, above))
	}
	return Net(t, vars, append(transitions, "split: start >"+due, "join: "+done+" > end")...)
}
