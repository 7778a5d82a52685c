package rulecheck_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logs/rulecheck"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/ruleoracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

func check(ctx context.Context, t rapid.TB, net, rule string) *result.Result {
	t.Helper()
	m, err := read.Model("model", []byte(net))
	if err != nil {
		t.Fatal(err)
	}
	book, err := rules.ReadBook(&source.Text{Body: rule})
	if err != nil {
		t.Fatal(err)
	}
	r, err := rulecheck.Check(ctx, m, book[0], analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// effect is a guard, and the values that it lets a transition write.
type effect struct {
	guard, writes string
	choices       func(x, y int) []int
}

var effects = []effect{
	{"true", "", func(int, int) []int { return []int{0} }},
	{"x != y", "", func(x, y int) []int { return make([]int, min(1, max(x-y, y-x))) }},
	{"x' == x + 1", "x", func(x, _ int) []int { return []int{x + 1} }},
	{"x' >= 0 && 2 >= x'", "x", func(int, int) []int { return []int{0, 1, 2} }},
	{"y' == x", "y", func(x, _ int) []int { return []int{x} }},
}

// edge is a transition of a net with one token and no cycle. It is invisible if it has no name.
type edge struct {
	from, to int
	name     string
	effect
}

func drawNet(d ruleoracle.Dice, last int) (edges []edge) {
	for i := range last + 3 {
		e := edge{from: i, to: i + 1, name: ruleoracle.Pick(d, "a", "a", "b", "b", "c", ""), effect: ruleoracle.Pick(d, effects...)}
		if i >= last {
			e.from = d.IntN(last)
			e.to = e.from + 1 + d.IntN(last-e.from)
		}
		edges = append(edges, e)
	}
	return edges
}

func pnml(edges []edge, last int) string {
	text := fmt.Sprintf(`<pnml><net><place id="p0"><initialMarking tokens="1"/></place><place id="p%d"><finalMarking tokens="1"/></place>`, last)
	for p := 1; p < last; p++ {
		text += fmt.Sprintf(`<place id="p%d"/>`, p)
	}
	for i, e := range edges {
		text += fmt.Sprintf("\n"+`<transition id="%d" invisible="%t" guard="%s"><name><text>%s</text></name></transition>`+
			`<arc source="p%d" target="%[1]d"/><arc source="%[1]d" target="p%[6]d"/>`,
			i, e.name == "", strings.ReplaceAll(e.guard, "&", "&amp;"), e.name, e.from, e.to)
	}
	return text + `<variables><variable type="java.lang.Integer"><name>x</name></variable>` +
		`<variable type="java.lang.Integer"><name>y</name></variable></variables></net></pnml>`
}

func (e edge) after(steps []ruleoracle.Step, values map[string]int) []ruleoracle.Step {
	if e.name == "" {
		return steps
	}
	return append(slices.Clip(steps), ruleoracle.Step{Activity: e.name, Values: values, Given: map[string]int{e.writes: values[e.writes]}})
}

// everyRun returns the conjunction of a rule's verdicts on the runs from a place to the last.
func everyRun(rule *ruleoracle.Formula, edges []edge, place, last, x, y int, steps []ruleoracle.Step) verdict.Verdict {
	if place == last {
		return ruleoracle.Case{Steps: steps, Closed: true}.Verdict(rule, 0)
	}
	all := verdict.Holds
	for _, e := range edges {
		for _, value := range e.choices(x, y) {
			if e.from == place {
				values := map[string]int{"x": x, "y": y}
				values[e.writes] = value
				all = all.And(everyRun(rule, edges, e.to, last, values["x"], values["y"], e.after(steps, values)))
			}
		}
	}
	return all
}

func TestAgainstEveryRun(t *testing.T) {
	seeded.Check(t, 100, func(t *rapid.T) {
		d := ruleoracle.Dice{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream"))), Units: []string{""}}
		last := 2 + d.IntN(3)
		rule, edges := d.Rule(1+d.IntN(2)), drawNet(d, last)
		net := pnml(edges, last)
		r := check(t.Context(), t, net, "r := "+rule.String())
		if want := everyRun(rule, edges, 0, last, 0, 0, nil); r.Verdict != want {
			t.Fatalf("%s is %s (%s), want %s, on\n%s", rule, r.Verdict, r.Reason, want, net)
		}
		if r.Verdict != verdict.Violated {
			return
		}
		var steps []ruleoracle.Step
		for _, step := range r.Run[1:] {
			index, _ := strconv.Atoi(step.Transition)
			values := map[string]int{}
			for _, v := range step.Values {
				values[v.Name], _ = strconv.Atoi(v.Text)
			}
			steps = edges[index].after(steps, values)
		}
		ends := r.Run[0].State == "[p0]" && r.Run[len(r.Run)-1].State == fmt.Sprintf("[p%d]", last) && len(r.Run[0].Values) == 2
		if !ends || (ruleoracle.Case{Steps: steps, Closed: true}).Verdict(rule, 0) != verdict.Violated {
			t.Fatalf("%v is no counterexample to %s, on\n%s", r.Run, rule, net)
		}
	})
}

// A clerk takes any number of requests, and answers each before the next.
const desk = `{"states": [{"id": "idle", "initial": true, "final": true}, {"id": "busy"}],
	"transitions": [{"source": "idle", "target": "busy", "name": "Ask", "guard": "n' > n && who' != \"\""},
		{"source": "busy", "target": "idle", "name": "Answer", "guard": "fee' >= 1 && fee' <= 5"}],
	"variables": [{"name": "n", "type": "int", "initial": 0}, {"name": "fee", "type": "int", "initial": 0},
		{"name": "who", "type": "string", "initial": ""}]}`

func TestRulesOnAModelWithALoop(t *testing.T) {
	for rule, want := range map[string]string{
		`r := G ("Ask" -> let m = n in F ("Answer" && n == m))`:         "holds",
		`r := G ("Ask" -> let m = n in !Y O n >= m)`:                    "holds",
		`r := G ("Ask" -> let w = who in !Y O ("Ask" && who == w))`:     "violated",
		`r := G !"Ask" || F ("Ask" && let m = n in X n == m)`:           "holds",
		`r := G !"Ask" || F ("Ask" && let m = n in X X n > m + 1)`:      "violated",
		`r := G count("Answer") <= count("Ask")`:                        "holds",
		`r := G count("Ask") <= 20`:                                     "violated",
		`r := G sum(fee) <= 5 * count("Answer")`:                        "holds",
		`r := G (let a = concept:name in !X concept:name == a)`:         "holds",
		`r := F[<=1000] "Ask"`:                                          "violated",
		`r := F[<=3d] "Ask"`:                                            "no time",
		`r := G fea > 0`:                                                `did you mean "fee"`,
		`r := F[>=100000] "Ask"`:                                        "limit",
		`Alternate Succession[Ask, Answer] | |same n and same who |`:    "holds",
		`Response[Ask, Answer] |A.who is not Kim |T.fee in (1, 2, 3) |`: "violated",
		`Chain Precedence[Ask, Answer] |A.fee >= 1 |T.n = A.n |0,5,h`:   "no time",
	} {
		r := check(t.Context(), t, desk, rule)
		if got := r.Verdict.String() + ": " + r.Reason; !strings.Contains(got, want) || len(r.Notes) > 0 {
			t.Errorf("%s gives %s with the notes %q, want %s", rule, got, r.Notes, want)
		}
	}
}
