package soundness_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/soundness"
	"github.com/ada/ada/internal/testing/sketch"
	"github.com/ada/ada/internal/verdict"
)

func diagnose(t testing.TB, m *model.Model) *result.Result {
	t.Helper()
	r, err := soundness.Check(t.Context(), m, analysis.Options{Stats: true})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// gist spells all that a problem says, but for the values of its runs.
func gist(p result.Problem) string {
	words := slices.Concat([]string{p.Kind, p.Transition, p.State}, p.Places)
	if p.When != nil && p.When.Text != "true" {
		words = append(words, "when", p.When.Text)
	}
	for _, w := range p.Waiting {
		words = append(words, "|", w.Name)
		if w.Needs != nil {
			words = append(words, "needs", w.Needs.Text)
		}
		if w.Lacks != nil {
			words = append(words, "lacks", strings.Join(w.Lacks, " "))
		}
	}
	for i, steps := range [][]result.Step{p.Run, p.Cycle} {
		if len(steps) > 1-i {
			words = append(words, []string{"| run", "| cycle"}[i])
		}
		for _, step := range steps {
			words = append(words, step.Action, string(step.Repeat), step.Guard)
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestProblems(t *testing.T) {
	for name, c := range map[string]struct {
		vars              string
		transitions, want []string
	}{
		"sound": {"x:rat", []string{"start > a if x' > 0", "a > end if x <= 5", "a > end if x > 5"}, nil},
		"gap": {
			"x:rat", []string{"file: start > a if x' > 0", "low: a > end if x < 5", "high: a > end if x > 5"},
			[]string{"deadlock [a] when x == 5 | low needs x < 5 | high needs x > 5 | run file"},
		},
		"gap that no data reaches": {"x:rat", []string{"start > a if x' != 5", "a > end if x < 5", "a > end if x > 5"}, nil},
		"one gap beside other branches": {
			"x", []string{"fork: start > a p q if x' > 0", "low: a > b if x < 5", "high: a > b if x > 5", "one: p > p2", "two: q > q2", "join: b p2 q2 > end"},
			[]string{"deadlock [a, p2, q2] when x == 5 | low needs x < 5 | high needs x > 5 | run fork one two"},
		},
		"choice before a join": {
			"", []string{"left: start > a", "both: start > a b", "join: a b > end"},
			[]string{"deadlock [a] | join lacks b | run left"},
		},
		"livelock": {
			"x", []string{"set: start > a if x' >= 0", "raise: a > a if x' > x", "leave: a > end if x < 3"},
			[]string{"livelock [a] when x >= 3 | leave needs x < 3 | run set | cycle raise x' > x"},
		},
		"dead by data": {
			"x", []string{"start > a if x' < 3", "a > end", "never: a > end if x > 7"},
			[]string{"dead-transition never [a] when x < 3 | never needs x > 7"},
		},
		"tokens left over": {
			"", []string{"fork: start > a b", "finish: a > end", "tidy: b >"},
			[]string{"improper-completion [end, b] b | run fork finish"},
		},
		"gap after many rounds": {
			"x", []string{"add: start > start if x < 1000000 && x' == x + 7", "stop: start > end if x <= 1000000"},
			[]string{"deadlock [start] when x > 1000000 | add needs x < 1000000 | stop needs x <= 1000000 | run 142858"},
		},
		"growth that the data ends":     {"n", []string{"start > start pile if n < 3 && n' == n + 1", "start pile pile pile > end"}, nil},
		"growth that an inhibitor ends": {"", []string{"start !pile > start pile", "start pile > end"}, nil},
		"growth that a reset ends":      {"", []string{"start ~pile > start pile", "start pile > end"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := diagnose(t, sketch.Net(t, c.vars, c.transitions...))
			var got []string
			for _, p := range r.Problems {
				got = append(got, gist(p))
			}
			if !slices.Equal(got, c.want) || r.Verdict != verdict.Of(c.want == nil) || !r.Complete {
				t.Errorf("%s, complete: %v\n got %q\nwant %q", r.Verdict, r.Complete, got, c.want)
			}
		})
	}
}

func TestAnUnboundedPlaceComesWithItsPump(t *testing.T) {
	r := diagnose(t, sketch.Net(t, "n", "open: start > a", "pump: a > a pile if n' > n", "close: a ~pile > end"))
	if want := "unbounded [a] pile | run open | cycle pump n' > n"; len(r.Problems) != 1 || gist(r.Problems[0]) != want || r.Complete {
		t.Errorf("complete: %v, %+v", r.Complete, r.Problems)
	}
}

// reviews returns n reviews side by side. That with the number gap accepts neither branch for one score.
func reviews(t testing.TB, n, gap int) *model.Model {
	var vars, entries, exits string
	var transitions []string
	for i := range n {
		vars, entries, exits = vars+fmt.Sprintf(" s%d:rat", i), entries+fmt.Sprint(" in", i), exits+fmt.Sprint(" out", i)
		low := map[bool]string{true: "<", false: "<="}[i == gap]
		transitions = append(transitions, fmt.Sprintf("in%[1]d > scored%[1]d if s%[1]d' >= 0", i),
			fmt.Sprintf("scored%[1]d > out%[1]d if s%[1]d %s 10", i, low), fmt.Sprintf("scored%[1]d > out%[1]d if s%[1]d > 10", i))
	}
	return sketch.Net(t, vars, append(transitions, "start >"+entries, exits+" > end")...)
}

func TestAConcurrentNetGetsACompleteDiagnosis(t *testing.T) {
	const markings = "12157665459056928803" // 3^40 + 2
	if r := diagnose(t, reviews(t, 40, -1)); r.Verdict != verdict.Holds || r.Markings != markings || r.Map != nil {
		t.Errorf("%s with %s markings", r.Verdict, r.Markings)
	}
	r := diagnose(t, reviews(t, 40, 17))
	if len(r.Problems) != 1 || r.Problems[0].When.Text != "s17 == 10" || !r.Complete {
		t.Errorf("complete: %v, %+v", r.Complete, r.Problems)
	}
}

func TestAListOfMarkingsIsReducedByStubbornSets(t *testing.T) {
	listed := func(m *model.Model) *result.Result {
		r, err := soundness.Check(t.Context(), m, analysis.Options{Markings: analysis.AsList, Map: analysis.MapNever, Stats: true})
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	m := reviews(t, 40, -1)
	if r := listed(m); r.Verdict != verdict.Holds || r.Stats.States > 200 {
		t.Errorf("%s after %d markings", r.Verdict, r.Stats.States)
	}
	m.Transitions[100].Out = nil // now the reduction may hide a problem, but what it shows is true
	if r := listed(m); r.Verdict != verdict.Violated || r.Problems[0].Kind != result.Deadlock || r.Complete {
		t.Errorf("%s: %s", r.Verdict, r.Reason)
	}
}

func BenchmarkReviews(b *testing.B) {
	for _, n := range []int{8, 100} {
		m := reviews(b, n, -1)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				diagnose(b, m)
			}
		})
	}
}

func TestEachGapOfALargeNetIsOneDeadlock(t *testing.T) {
	m := sketch.SharedScores(t, 24, 10, 2, 7, 12, 21)
	inOrder := func(int) saturation.Order { return saturation.OrderOf(m, nil, 0) }
	byPaths := &analysis.Strain{Order: inOrder, FirstSteps: 50_000, Turns: 3, ByPaths: true}
	for _, o := range []analysis.Options{{}, {Markings: analysis.AsDiagrams, Strain: byPaths}} {
		r, err := soundness.Check(t.Context(), m, o)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, p := range r.Problems {
			got = append(got, fmt.Sprint(p.Waiting[0].Name, " of ", len(p.Waiting)))
		}
		slices.Sort(got)
		if want := []string{"low12 of 2", "low2 of 2", "low21 of 2", "low7 of 2"}; !slices.Equal(got, want) || !r.Complete {
			t.Errorf("got %q, want %q; complete: %t", got, want, r.Complete)
		}
	}
}
