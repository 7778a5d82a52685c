package ctlstar_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/sketch"
	"github.com/ada/ada/internal/verdict"
)

// looping returns the transitions of a state with cycles, and a way out to the end.
func looping(exit string, cycles ...string) (transitions []string) {
	for _, guard := range cycles {
		transitions = append(transitions, "start > start if "+guard)
	}
	return append(transitions, "start > end if "+exit)
}

func TestCountersGetExactMaps(t *testing.T) {
	const finish = "E F final"
	for name, c := range map[string]struct {
		vars           string
		transitions    []string
		property, want string
	}{
		"stride":        {"x", looping("x == 999999", "x' == x + 3"), finish, "x % 3 == 0 && x <= 999999"},
		"up and down":   {"x", looping("x == 1000000", "x' == x + 4", "x' == x - 6"), finish, "x % 2 == 0"},
		"two strides":   {"x", looping("x == 9000", "x' == x + 3", "x' == x + 5"), finish, "x <= 8992 || x == 8994 || x == 8995 || x == 8997 || x == 9000"},
		"coins":         {"x=100000", looping("x == 0", "x >= 25 && x' == x - 25", "x >= 40 && x' == x - 40"), "A G E F final", "x == 0 || x == 25"},
		"range":         {"x", looping("x == 100000", "x' >= x + 3 && x' <= x + 4"), finish, "x <= 99997 && x != 99995 || x == 100000"},
		"open range":    {"x", looping("x == 100000", "x' > x + 5"), finish, "x < 99995 || x == 100000"},
		"by parity":     {"x", looping("x == 800000", "x % 2 == 0 && x' == x + 3", "x % 2 == 1 && x' == x + 5"), finish, "x <= 800000 && (x % 8 == 0 || x % 8 == 3)"},
		"holes":         {"x", looping("x == 100000", "x != 500 && x != 70000 && x' == x + 1", "x == 500 && x' == x + 10"), finish, "x > 70000 && x <= 100000"},
		"rational":      {"t:rat", looping("t == 1000", "t' == t + 0.25"), finish, "t <= 1000 && floor(4 * t) == 4 * t"},
		"input":         {"n bid:rat", looping("n == 50000 && bid < 10", "n' == n + 1 && bid' > bid"), finish, "n <= 50000 && bid < 10"},
		"race":          {"x y=1000000", looping("x == y", "x < y && x' == x + 3 && y' == y - 2"), finish, "x <= y && (y - x) % 5 == 0"},
		"range and one": {"x y", looping("x == 100000 && y == 40000", "x' >= x + 1 && x' <= x + 3 && y' == y + 1"), finish, "3 * y <= x + 20000 && x <= y + 60000"},
		"int and rat":   {"n t:rat", looping("t >= 1000 && n <= 10000", "n' == n + 1 && t' == t + 0.1"), finish, "n <= 10000 && n <= 10 * t"},
		"coupled": {
			"x y", looping("x == 100000 && y == 100000", "x' == x + 1 && y' == y + 2", "x' == x + 3 && y' == y + 1"),
			finish, "(2 * x - y) % 5 == 0 && 3 * y <= x + 200000 && 2 * x <= y + 100000",
		},
		"buffer": {
			"in out", looping("out == 100000 && in == out", "in - out < 10 && in' == in + 1", "out < in && out' == out + 1"),
			finish, "in <= 100000 && out <= 100000",
		},
		"clock": {"s m", looping("m == 1000 && s == 30", "s < 59 && s' == s + 1", "s == 59 && s' == 0 && m' == m + 1"), finish, "s <= 30 && m <= 1000 || s <= 59 && m < 1000"},
		"nested": {
			"i j sum",
			[]string{"start > a if i < 1000 && j' == 0", "a > a if j < 10 && j' == j + 1 && sum' == sum + 1", "a > start if j == 10 && i' == i + 1", "start > end if i == 1000"},
			"A G (final -> sum == 10000)", "i > 1000 || sum == 10 * i",
		},
		"in sequence": {
			"x y z",
			[]string{
				"start > start if x' == x + 2", "start > a", "a > a if x > 0 && x' == x - 1 && y' == y + 3", "a > b if x == 0",
				"b > b if y > 0 && y' == y - 4 && z' == z + 1", "b > end if y == 0 && z == 30000",
			},
			finish, "z <= 30000 && y + 4 * z <= 120000 && 3 * x + y + 4 * z <= 120000 && (3 * x + y + 4 * z) % 6 == 0",
		},
		"instalments": {
			"debt=100000 p n",
			[]string{"start > a if debt > 0 && p' >= 100 && p' <= 500", "a > start if debt' == debt - p && n' == n + 1", "start > end if debt <= 0"},
			"A G (final -> n <= 1000)", "n <= 1000 && debt + 100 * n <= 100000",
		},
		"hole in the property": {"x", looping("x == 100000", "x' == x + 1"), "E (x != 500 U final)", "x > 500 && x <= 100000"},
		"points on the way":    {"x", looping("x == 100000", "x' == x + 1"), "E (F x == 300 && F x == 70000 && F final)", "x <= 300"},
		"one action only":      {"x", looping("x == 100000", "x' == x + 1", "x' == x + 2"), "E (G [t0] false && F final)", "x <= 100000 && x % 2 == 0"},
		"always in the end":    {"x", looping("x >= 100000", "x < 100000 && x' == x + 5"), "A (x <= 100004 U final)", "x <= 100004"},
	} {
		t.Run(name, func(t *testing.T) {
			m := sketch.DDSA(t, c.vars, c.transitions...)
			r := check(t, m, c.property, analysis.Options{})
			wantAtStart(t, m, r, c.want)
			if witnessed := r.Verdict == verdict.Of(c.property[0] == 'E'); witnessed && (r.Run == nil || len(r.Run) > 30) {
				t.Errorf("the run has %d steps; %q", len(r.Run), r.Notes)
			}
		})
	}
}

func TestManyRoundsAreOneStep(t *testing.T) {
	m := sketch.DDSA(t, "x y", "up: start > a if x' == x + 2", "on: a > start if y' == y + 1", "stop: start > end if y == 1000000000000")
	r := check(t, m, "E F final", analysis.Options{})
	if got := actions(r.Run); got != "1000000000000*(up on) stop" || r.Run[1].Values[0].Text != "2000000000000" {
		t.Errorf("%s, with %v", got, r.Run)
	}
}

func TestVerdictsWhereTheMapDiverges(t *testing.T) {
	for name, c := range map[string]struct {
		vars        string
		transitions []string
		property    string
		want        verdict.Verdict
	}{
		"by a run":              {"x:rat=1", looping("x == 4096", "x' == 2 * x"), "E F final", verdict.Holds},
		"by guessed bounds":     {"x y", looping("true", "x' == x + y && y' == y + 1"), "A G x >= 0", verdict.Holds},
		"by what is past":       {"x y", looping("true", "x' == x + y && y' == y + 1"), "E F x == 5051", verdict.Violated},
		"by the forward search": {"x:rat=1", looping("x == 1000", "x < 5000 && x' == 3 * x"), "E F final", verdict.Violated},
	} {
		t.Run(name, func(t *testing.T) {
			r := check(t, sketch.DDSA(t, c.vars, c.transitions...), c.property, analysis.Options{})
			if r.Verdict != c.want || r.Exact || r.Map[0].AtLeast == nil || r.Map[0].AtMost == nil || !hasNote(r, "until the time limit") {
				t.Errorf("%s, exact: %v, %q", r.Verdict, r.Exact, r.Notes)
			}
		})
	}
}

func TestAnOpenProblemStaysUnknownAndNamesItsCycle(t *testing.T) {
	m := sketch.DDSA(t, "x", "start > a if x' >= 1", "halve: a > a if 2 * x' == x", "triple: a > a if x % 2 == 1 && x > 1 && x' == 3 * x + 1", "a > end if x == 1")
	p, _ := ctlstar.Parse(m, &source.Text{Body: "A G E F final"})
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	r, err := ctlstar.Check(ctx, m, p, analysis.Options{})
	if err != nil || r.Verdict != verdict.Unknown || !strings.Contains(r.Reason, "on x kept growing around the cycle") {
		t.Errorf("%+v, %v", r, err)
	}
}

func TestTheClassOnWhichCheckingEnds(t *testing.T) {
	for guard, want := range map[string]bool{"x' > y && y < 3": true, "x' == x + 1": false, "n' > n": false, "n' > 3": true} {
		if sure, why := ctlstar.Terminates(sketch.DDSA(t, "x:rat y:rat n", looping("true", guard)...), nil); sure != want {
			t.Errorf("%s: %s", guard, why)
		}
		if sure, why := ctlstar.Terminates(sketch.DDSA(t, "x:rat y:rat n", "start > end if "+guard), nil); !sure {
			t.Errorf("%s with no cycle: %s", guard, why)
		}
	}
}

func TestTheClassOfALargeNet(t *testing.T) {
	split, join, cycles := "start >", "", []string{}
	for i := range 40 {
		split, join = fmt.Sprint(split, " a", i), fmt.Sprint(join, " b", i)
		cycles = append(cycles, fmt.Sprintf("a%d > b%[1]d", i), fmt.Sprintf("a%d > a%[1]d if x' > 3", i))
	}
	for last, want := range map[string]string{" > end": "only compares", " > end if x' == x + 1": "does more than compare", " > start end": "grow"} {
		if _, why := ctlstar.Terminates(sketch.Net(t, "x", append([]string{split, join + last}, cycles...)...), nil); !strings.Contains(why, want) {
			t.Errorf("%s: %s", last, why)
		}
	}
}

// Remainders and floors around two cycles make sets that keep growing, though there are under 2,000 configurations.
func TestSmallIntegersGetAnExactMapWhateverTheirArithmetic(t *testing.T) {
	m := sketch.Net(t, "x y", "start > end if x + y != -5", "start > a if x - 3 * y < 21 && x' >= x + 2 && x' <= x + 3",
		"a > a if floor(x / 3) != 5 && x' == x - 1 && y' == y - 1", "a > a if x % 4 != 2 && y' == y + 2", "start > start if x < 4 && x' == x + 3 && y' == y + 2")
	for i, bounds := range [][2]expr.Num{{expr.Int(-20), expr.Int(40)}, {expr.Int(0), expr.Int(9)}} {
		m.Vars[i].Min, m.Vars[i].Max = &bounds[0], &bounds[1]
	}
	p, _ := ctlstar.Parse(m, &source.Text{Body: "A G (x + y != 33)"})
	r, err := ctlstar.Check(t.Context(), m, p, analysis.Options{})
	if err != nil || r.Verdict != verdict.Holds || !r.Exact || len(r.Notes) > 0 {
		t.Errorf("%+v, %v", r, err)
	}
	if sure, why := ctlstar.Terminates(m, p); !sure {
		t.Error(why)
	}
}
