package decision_test

import (
	"context"
	"fmt"
	"html"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/decision"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// table spells a DMN file. A column is "expression:type", and a rule has an entry for each and then its output.
func table(policy string, columns []string, rules ...[]string) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<definitions xmlns="urn:dmn"><itemDefinition name="tScore"><typeRef>feel:number</typeRef>
		<allowedValues><text>[1..9]</text></allowedValues></itemDefinition><decision id="d"><decisionTable hitPolicy="%s">`, policy)
	for _, column := range columns {
		expression, typeRef, _ := strings.Cut(column, ":")
		fmt.Fprintf(&b, `<input><inputExpression typeRef="%s"><text>%s</text></inputExpression></input>`, typeRef, expression)
	}
	b.WriteString(`<output><outputValues><text>0, 1, 2</text></outputValues></output>`)
	for _, rule := range rules {
		b.WriteString("\n<rule>")
		for _, entry := range rule[:len(columns)] {
			b.WriteString("<inputEntry><text>" + html.EscapeString(entry) + "</text></inputEntry>")
		}
		b.WriteString("<outputEntry><text>" + rule[len(columns)] + "</text></outputEntry></rule>")
	}
	return b.String() + "</decisionTable></decision></definitions>"
}

func check(t rapid.TB, text string) *result.Result {
	t.Helper()
	tables, err := dmn.Read("t.dmn", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	r, err := decision.Check(context.Background(), tables[0], nil, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func kinds(problems []result.Problem) (all []string) {
	for _, p := range problems {
		all = append(all, strings.TrimSpace(p.Kind+" "+strings.Join(p.Rules, " ")))
	}
	slices.Sort(all)
	return all
}

func TestKnownTables(t *testing.T) {
	for _, c := range []struct {
		policy, columns, rules string // rules end in ";", and entries in "|"
		want                   string
	}{
		{"UNIQUE", "x:number", "<= 17|0;>= 18|0", "holds [] [possible-gap]"},
		{"UNIQUE", "x:integer", "<= 17|0;>= 18|0", "holds [] []"},
		{"UNIQUE", "x:string", "< 18|0;> 18|0", "violated [gap] []"},
		{"UNIQUE", "size(x):number", "< 18|0;> 18|0", "holds [] [possible-gap]"},
		{"UNIQUE", "x:tScore", "[1..5)|0;[5..9]|0;> 9|0", "violated [dead-rule 3] []"},
		{"UNIQUE", "x:boolean", "true|0;false|0;null|0", "holds [] []"},
		{"UNIQUE", "x:number y:number", "null|-|0;> 0|-|0;<= 0|> 1|0", "violated [gap] []"},
		{"UNIQUE", "x:string", `not("a")|0;"a", null|0`, "violated [overlap 1 2] []"},
		{"FIRST", "x:boolean", "true|0;false|0;-|0;not(true)|0", "holds [] [dead-rule 3 dead-rule 4]"},
		{"FIRST", "x:number x:number", "> 5|< 3|0;-|-|0", "violated [dead-rule 1] []"},
		{"ANY", "x:number", "<= 5|1;>= 5|1.0", "holds [] []"},
		{"COLLECT", "x:date", `> date("2020-01-01")|0`, "unknown [] []"},
		{"UNIQUE", "x:string", `"a"|0;7|0`, "unknown [] []"},
	} {
		var rules [][]string
		for rule := range strings.SplitSeq(c.rules, ";") {
			rules = append(rules, strings.Split(rule, "|"))
		}
		r := check(t, table(c.policy, strings.Fields(c.columns), rules...))
		if got := fmt.Sprint(r.Verdict, " ", kinds(r.Problems), " ", kinds(r.Warnings)); got != c.want {
			t.Errorf("%s %s %s: got %s, want %s", c.policy, c.columns, c.rules, got, c.want)
		}
	}
}

// entry is the whole numbers from least to most, or all the others.
type entry struct {
	least, most int
	negated     bool
}

func (e entry) String() string {
	if e.negated {
		return fmt.Sprintf("not([%d..%d])", e.least, e.most)
	}
	return fmt.Sprintf("]%d..%d)", e.least-1, e.most+1)
}

type rule struct {
	entries []entry
	output  int
}

func (r rule) matches(input []int) bool {
	for i, e := range r.entries {
		if (e.least <= input[i] && input[i] <= e.most) == e.negated {
			return false
		}
	}
	return true
}

func spell(policy string, rules []rule) string {
	var columns []string
	for i := range rules[0].entries {
		columns = append(columns, fmt.Sprintf("x%d:integer", i))
	}
	rows := make([][]string, len(rules))
	for i, r := range rules {
		for _, e := range r.entries {
			rows[i] = append(rows[i], e.String())
		}
		rows[i] = append(rows[i], strconv.Itoa(r.output))
	}
	return table(policy, columns, rows...)
}

// byEveryInput returns the problems of a table of two columns, as kinds spells them, whether or not they are warnings.
func byEveryInput(policy string, rules []rule) (problems []string) {
	decides := map[int]bool{}
	for cell := range 49 {
		input, matched := []int{cell/7 - 1, cell%7 - 1}, false
		for i, r := range rules {
			beaten := false
			for j, other := range rules {
				if !r.matches(input) || !other.matches(input) {
					continue
				}
				matched = true
				beaten = beaten || policy == dmn.First && j < i || policy == dmn.Priority && other.output < r.output
				if i < j && (policy == dmn.Unique || policy == dmn.Any && other.output != r.output) {
					problems = append(problems, fmt.Sprint("overlap ", i+1, j+1))
				}
			}
			decides[i] = decides[i] || r.matches(input) && !beaten
		}
		if !matched && policy != dmn.Collect {
			problems = append(problems, "gap")
		}
	}
	for i := range rules {
		if !decides[i] {
			problems = append(problems, fmt.Sprint("dead-rule ", i+1))
		}
	}
	slices.Sort(problems)
	return slices.Compact(problems)
}

// checkExamples requires that no rule matches the example of a gap, and that those of any other problem do.
func checkExamples(t rapid.TB, rules []rule, problems []result.Problem) {
	t.Helper()
	for _, p := range problems {
		var input []int
		for _, v := range p.Example {
			x, _ := strconv.Atoi(v.Text)
			input = append(input, x)
		}
		for i, r := range rules {
			concerned := slices.Contains(p.Rules, strconv.Itoa(i+1))
			if input != nil && (concerned || p.Rules == nil) && r.matches(input) != concerned || input == nil && p.Kind != result.DeadRule {
				t.Fatalf("%s %v: the example %v is wrong about rule %d", p.Kind, p.Rules, input, i+1)
			}
		}
	}
}

func TestAgreesWithEveryInput(t *testing.T) {
	seeded.Check(t, 300, func(t *rapid.T) {
		policy := rapid.SampledFrom([]string{dmn.Unique, dmn.Any, dmn.First, dmn.Priority, dmn.Collect}).Draw(t, "policy")
		rules := make([]rule, rapid.IntRange(1, 7).Draw(t, "rules"))
		for i := range rules {
			rules[i].output = rapid.IntRange(0, 2).Draw(t, "output")
			for range 2 {
				end := rapid.IntRange(0, 4)
				rules[i].entries = append(rules[i].entries, entry{end.Draw(t, "least"), end.Draw(t, "most"), rapid.Bool().Draw(t, "negated")})
			}
		}
		r := check(t, spell(policy, rules))
		problems := slices.Concat(r.Problems, r.Warnings)
		checkExamples(t, rules, problems)
		for i := range problems {
			problems[i].Kind = strings.TrimPrefix(problems[i].Kind, "possible-")
		}
		if got, want := kinds(problems), byEveryInput(policy, rules); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v\n%s", got, want, spell(policy, rules))
		}
	})
}

// The inputs that wide random rules leave have a diagram too large to build, so they are searched box by box.
func TestFindsAGapAmongRulesThatOverlapAtRandom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	rules := make([]rule, 120)
	for i := range rules {
		for range 7 {
			least := random.IntN(40)
			rules[i].entries = append(rules[i].entries, entry{least: least, most: least + 30 + random.IntN(30)})
		}
	}
	r := check(t, spell(dmn.First, rules))
	if r.Verdict != verdict.Violated || r.Problems[0].Kind != result.Gap || r.Problems[0].Detail == "" {
		t.Fatalf("%s with %v", r.Verdict, kinds(r.Problems))
	}
	checkExamples(t, rules, r.Problems)
	rules = append(rules, rule{entries: slices.Repeat([]entry{{least: 1, negated: true}}, 7)})
	if r := check(t, spell(dmn.First, rules)); slices.Contains(kinds(r.Problems), result.Gap) {
		t.Error("a gap is left beside a rule that matches everything")
	}
}
