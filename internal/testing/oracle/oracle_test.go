package oracle_test

import (
	"slices"
	"testing"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"pgregory.net/rapid"
)

// fork goes from start to done (final), to stuck (a deadlock), or to spin, which it never leaves.
func fork() *oracle.Case {
	m := &model.Model{Start: model.State(0), Finals: []model.Marking{model.State(1)}}
	for _, name := range []string{"start", "done", "stuck", "spin"} {
		m.Places = append(m.Places, model.Place{ID: name, Name: name})
	}
	add := func(name string, from, to int, guard *expr.Formula) {
		m.Transitions = append(m.Transitions, &model.Transition{
			ID: name, Name: name, In: []model.Arc{{Place: from, Weight: 1}}, Out: []model.Arc{{Place: to, Weight: 1}}, Guard: guard,
		})
	}
	add("finish", 0, 1, expr.True)
	add("fail", 0, 2, expr.True)
	add("enter", 0, 3, expr.True)
	add("turn", 3, 3, expr.True)
	add("never", 2, 1, expr.False)
	m.Link()
	return &oracle.Case{Model: m}
}

func TestTruthOfWorkedExamples(t *testing.T) {
	space := oracle.Explore(fork(), 10)
	scope := syntax.ScopeOf(nil)
	scope.IsPlace, scope.IsAction = func(string) bool { return true }, func(string) bool { return true }
	// The truth in start, done, stuck and spin: over complete runs, and over final ones.
	for text, want := range map[string][2]string{
		"E F final":             {"TTFF", "TTFF"},
		"A F final":             {"FTFF", "TTTT"},
		"A G E F final":         {"FTFF", "TTTT"},
		"E F deadlock":          {"TFTF", "FFFF"},
		"E X true":              {"TFFT", "TFFF"},
		"A X true":              {"TFFF", "TFTT"},
		"E <enter> G spin":      {"TFFF", "FFFF"},
		"A [turn] false":        {"TTTF", "TTTT"},
		"A F[<=0] !start":       {"FTTT", "FTTT"},
		"A F[<=1] !start":       {"TTTT", "TTTT"},
		"E G[<=0] start":        {"TFFF", "TFFF"},
		"E G[<=1] start":        {"FFFF", "FFFF"},
		"E (start U[<=1] done)": {"TTFF", "TTFF"},
		"A (spin W done)":       {"FTFT", "FTTT"},
		"E (done R !stuck)":     {"TTFT", "TTFF"},
	} {
		f, _, err := syntax.ParseProperty(&source.Text{Body: text}, scope)
		if err != nil {
			t.Fatal(err)
		}
		for i, finalRuns := range []bool{false, true} {
			got := ""
			for _, holds := range oracle.NewChecker(space, finalRuns).Truth(f) {
				got += map[bool]string{true: "T", false: "F"}[holds]
			}
			if got != want[i] {
				t.Errorf("%s, final runs %v: got %s, want %s", text, finalRuns, got, want[i])
			}
		}
	}
}

func TestProblemsOfAWorkedExample(t *testing.T) {
	c := fork()
	p := oracle.Explore(c, 10).Problems()
	if !slices.Equal(p.Deadlocks, []int{2}) || !slices.Equal(p.Livelocks, []int{3}) || len(p.ImproperCompletions) > 0 ||
		!slices.Equal(p.DeadTransitions, c.Model.Transitions[4:]) {
		t.Errorf("got %+v", p)
	}
	turn := c.Model.Transitions[3]
	turn.Out = []model.Arc{{Place: 1, Weight: 1}, {Place: 3, Weight: 1}}
	if s := oracle.Explore(c, 10); s.Closed || !slices.Equal(s.Pumped(), []int{1}) {
		t.Errorf("closed is %v and %v are pumped, want place 1", s.Closed, s.Pumped())
	}
	turn.Inhibitors = []int{1}
	if s := oracle.Explore(c, 10); !s.Closed || len(s.Pumped()) > 0 || len(s.Problems().ImproperCompletions) != 1 {
		t.Errorf("with an inhibitor, closed is %v, %v are pumped, and the problems are %+v", s.Closed, s.Pumped(), s.Problems())
	}
}

// A generator whose cases are nearly all alike would let every test that uses it pass for nothing.
func TestGeneratorsGiveBothVerdicts(t *testing.T) {
	for name, cases := range map[string]*rapid.Generator[*oracle.Case]{
		"DDSAs": oracle.DDSAs(), "Nets": oracle.Nets(), "Workflows": oracle.Workflows(), "Counters": oracle.Counters(),
	} {
		t.Run(name, func(t *testing.T) {
			var all, closed, sound, holds int
			seeded.Check(t, 150, func(t *rapid.T) {
				c := cases.Draw(t, "model")
				f := oracle.Properties(c, 3).Draw(t, "property")
				all++
				if s := oracle.Explore(c, 500); s.Closed {
					closed++
					if s.Problems().Sound() {
						sound++
					}
					if oracle.NewChecker(s, false).Truth(f)[0] {
						holds++
					}
				}
			})
			t.Logf("of %d cases, %d are finite, %d are sound, and in %d the property holds", all, closed, sound, holds)
			if closed < all/2 || sound == 0 || sound == closed || holds < closed/5 || holds > closed*4/5 {
				t.Fail()
			}
		})
	}
}
