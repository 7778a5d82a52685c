package monitor

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/ruleoracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// trial is a random rule and a random log of a few cases, whose names are their indexes.
type trial struct {
	ruleoracle.Dice
	rule    *ruleoracle.Formula
	lines   []string
	cases   [][]ruleoracle.Step
	numbers [][]int // by case and step: its index in lines
	options Options
	now     ruleoracle.Clocks
}

func hour(n int) time.Time { return time.Unix(int64(n)*3600, 0).UTC() }

// stamp writes an hour with some offset, which moves its date.
func (x *trial) stamp(hours int) (string, ruleoracle.Clocks) {
	offset := ruleoracle.Pick(x.Dice, 0, 0, 0, 9, -5)
	text := hour(hours).In(time.FixedZone("", offset*3600)).Format(time.RFC3339)
	return text, ruleoracle.Clocks{Hours: hours, Days: (hours + offset) / 24}
}

func newTrial(t *rapid.T) *trial {
	x := &trial{Dice: ruleoracle.Dice{Rand: rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))}}
	x.Units = ruleoracle.Pick(x.Dice, []string{""}, []string{"h"}, []string{"d"}, []string{"", "h", "d"})
	x.rule = x.Rule(1 + x.IntN(3))
	x.cases = make([][]ruleoracle.Step, 1+x.IntN(2))
	x.numbers = make([][]int, len(x.cases))
	activities := ruleoracle.Pick(x.Dice, "abc", "aaaaaabc", "abbbbbbc", "abcccccc", "ab")
	hours, pace := 1000, ruleoracle.Pick(x.Dice, 2, 4, 30)
	for range ruleoracle.Pick(x.Dice, 3, 10, 24) {
		hours += x.IntN(pace)
		x.addRow(x.IntN(len(x.cases)), string(activities[x.IntN(len(activities))]), hours-x.IntN(8)/7*5)
	}
	x.options = Options{Case: "id", Closed: x.IntN(3) == 0}
	if x.IntN(2) == 0 {
		x.options.Now, x.now = x.stamp(hours + x.IntN(3*pace))
	}
	return x
}

func (x *trial) addRow(id int, activity string, hours int) {
	text, clocks := x.stamp(hours)
	step := ruleoracle.Step{Activity: activity, Values: map[string]int{}, Given: map[string]int{}, Clocks: clocks}
	if n := len(x.cases[id]); n > 0 {
		last := x.cases[id][n-1]
		maps.Copy(step.Values, last.Values)
		step.Clocks = ruleoracle.Clocks{Hours: max(clocks.Hours, last.Clocks.Hours), Days: max(clocks.Days, last.Clocks.Days)}
	}
	line := fmt.Sprintf("%d,%s,%s", id, activity, text)
	for _, column := range []string{"x", "y"} {
		line += ","
		if x.IntN(3) > 0 {
			step.Given[column] = x.IntN(5)
			line += fmt.Sprint(step.Given[column])
		}
	}
	maps.Copy(step.Values, step.Given)
	x.cases[id], x.numbers[id] = append(x.cases[id], step), append(x.numbers[id], len(x.lines))
	x.lines = append(x.lines, line)
}

func (x *trial) table(rows int) string {
	return "id,concept:name,time:timestamp,x,y\n" + strings.Join(x.lines[:rows], "\n")
}

// run monitors the first rows, with batches so small and so little patience that short cases take every path.
func (x *trial) run(t *rapid.T, asBook bool, rows int) (findings []Finding) {
	open, text := OpenFormula, x.rule.String()
	if asBook {
		open, text = OpenBook, "r := "+text
	}
	log, err := open(t.Context(), &source.Text{Body: text}, "log", strings.NewReader(x.table(rows)), x.options)
	if err != nil {
		t.Fatal(err)
	}
	log.batch = ruleoracle.Pick(x.Dice, 1, 2, 5, batchSize)
	if log.evaluator != nil {
		log.evaluator.Patience = ruleoracle.Pick(x.Dice, -1000, -20, -10, -5, 64)
	}
	err = log.Run(func(found Finding) error {
		found.Rule = ""
		findings = append(findings, found)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// outcome evaluates the rule at a step after each row of a case, and then at the end. It also returns the line after which that is due.
func (x *trial) outcome(id, step int) (found Finding, due int) {
	steps := x.cases[id]
	found = Finding{Case: fmt.Sprint(id)}
	for found.Step = step; found.Step < len(steps); found.Step++ {
		found.Verdict = ruleoracle.Case{Steps: steps[:found.Step+1]}.Verdict(x.rule, step)
		if found.Verdict != verdict.Unknown {
			return found, x.numbers[id][found.Step]
		}
	}
	found.Step--
	found.Verdict = ruleoracle.Case{Steps: steps, Closed: x.options.Closed, Now: x.now}.Verdict(x.rule, step)
	if found.Verdict == verdict.Unknown {
		found.Step, found.Deadline = -1, x.deadline(steps, step)
	}
	return found, len(x.lines) + x.numbers[id][0]
}

// deadline tries each present in turn: the start of a day, and the first millisecond after a full hour.
func (x *trial) deadline(steps []ruleoracle.Step, step int) string {
	violated := func(hours, days int) bool {
		return ruleoracle.Case{Steps: steps, Now: ruleoracle.Clocks{Hours: hours, Days: days}}.Verdict(x.rule, step) == verdict.Violated
	}
	if !violated(1e6, 1e6) {
		return ""
	}
	for h := steps[0].Clocks.Hours - 24; ; h++ {
		if h%24 == 0 && violated(h, h/24) {
			return hour(h).Format(time.DateOnly)
		}
		if violated(h+1, h/24) {
			return hour(h).Format("2006-01-02T15:04:05") + ".001Z"
		}
	}
}

func (x *trial) expected(asBook bool) (findings []Finding) {
	var all []dueFinding
	for id, steps := range x.cases {
		latest := 0
		for step := range steps {
			found, due := x.outcome(id, step)
			latest = max(latest, due)
			if asBook {
				latest = x.numbers[id][0]
			}
			if !asBook && !x.options.PerCase {
				found.Step = step
			} else if step > 0 {
				break
			}
			all = append(all, dueFinding{found, latest})
		}
	}
	slices.SortStableFunc(all, func(a, b dueFinding) int { return a.row - b.row })
	for _, due := range all {
		findings = append(findings, due.Finding)
	}
	return findings
}

// The verdicts, the steps that settle them, the deadlines and the order of the lines are those of the definition.
func TestRulesAgainstDirectEvaluation(t *testing.T) {
	seeded.Check(t, 2000, func(t *rapid.T) {
		x := newTrial(t)
		asBook := x.IntN(2) == 0
		x.options.PerCase = x.IntN(4) == 0
		got, want := x.run(t, asBook, len(x.lines)), x.expected(asBook)
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%s with %+v, as a book: %t, on\n%s\n got %v\nwant %v", x.rule, x.options, asBook, x.table(len(x.lines)), got, want)
		}
	})
}

func TestAVerdictOnAnOpenCaseNeverChanges(t *testing.T) {
	seeded.Check(t, 100, func(t *rapid.T) {
		x := newTrial(t)
		closed := x.options.Closed
		x.options.Now = ""
		settled := map[string]Finding{}
		for rows := 1; rows <= len(x.lines); rows++ {
			x.options.Closed = closed && rows == len(x.lines)
			for _, found := range x.run(t, true, rows) {
				before := settled[found.Case]
				if before.Verdict != verdict.Unknown && (before.Verdict != found.Verdict || before.Step != found.Step) {
					t.Fatalf("%s went from %v to %v at the end of\n%s", x.rule, before, found, x.table(rows))
				}
				settled[found.Case] = found
			}
		}
	})
}

func TestAStreamOfGoValuesSettlesEachStepAtOnce(t *testing.T) {
	seeded.Check(t, 100, func(t *rapid.T) {
		x := newTrial(t)
		stream, err := NewStream(&source.Text{Body: x.rule.String()})
		if err != nil {
			t.Fatal(err)
		}
		var got, want []verdict.Verdict
		report := func(v verdict.Verdict) { got = append(got, v) }
		compare := func(c ruleoracle.Case) {
			for len(want) < len(c.Steps) && c.Verdict(x.rule, len(want)) != verdict.Unknown {
				want = append(want, c.Verdict(x.rule, len(want)))
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%s gives %v, want %v, after %d steps of case 0 of\n%s", x.rule, got, want, len(c.Steps), x.table(len(x.lines)))
			}
		}
		for i, step := range x.cases[0] {
			row := map[string]any{"concept:name": step.Activity, "timestamp": strings.Split(x.lines[x.numbers[0][i]], ",")[2]}
			for column, value := range step.Given {
				row[column] = value
			}
			if err := stream.Step(row, report); err != nil {
				t.Fatal(err)
			}
			compare(ruleoracle.Case{Steps: x.cases[0][:i+1]})
		}
		stream.Close(report)
		compare(ruleoracle.Case{Steps: x.cases[0], Closed: true})
	})
}

func FuzzBook(f *testing.F) {
	f.Add(`r := x % 2 == y -> F[<=3d] (s == "a" S !p)`, "p")
	f.Add(`r := G ("a" -> let v = sum(x) in F[1,2] count(Y p) > abs(v)) # why`, `"b"`)
	f.Add("activity a\nAlternate Succession[a, b] |A.s in (a, b) or A.x > 1 |same y |0,5,h\nExactly2[a] | |1,2,s", "true")
	const table = `{"case:concept:name": 1, "concept:name": "a", "timestamp": "2024-01-01", "x": 1, "y": 1, "s": "a", "p": false}` + "\n"
	f.Fuzz(func(t *testing.T, book, condition string) {
		options := Options{Closed: true, ClosedWhen: &source.Text{Body: condition}}
		log, err := OpenBook(t.Context(), &source.Text{Body: book}, "log", strings.NewReader(strings.Repeat(table, 3)), options)
		if err != nil {
			return
		}
		log.batch = 2
		_ = log.Run(func(found Finding) error { // a value may not suit the rule
			if found.Verdict == verdict.Unknown {
				t.Fatal("a closed case stays unknown")
			}
			return nil
		})
	})
}
