package replay

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/testing/sketch"
	"github.com/ada/ada/internal/verdict"
)

// hidingTaus makes the transitions whose names start with tau invisible.
func hidingTaus(m *model.Model) *model.Model {
	for _, t := range m.Transitions {
		t.Invisible = strings.HasPrefix(t.Name, "tau")
	}
	return m
}

func logOf(cases ...string) string {
	log := "case:concept:name,concept:name\n"
	for i, activities := range cases {
		for name := range strings.FieldsSeq(activities) {
			log += fmt.Sprintf("%d,%s\n", i, name)
		}
	}
	return log
}

// optionalBranches has so many concurrent activities, each of which may be skipped.
func optionalBranches(t *testing.T, n int) *model.Model {
	split, join := "open: start >", "close:"
	var branches []string
	for i := range n {
		split, join = split+fmt.Sprintf(" p%d", i), join+fmt.Sprintf(" q%d", i)
		branches = append(branches, fmt.Sprintf("a%d: p%[1]d > q%[1]d", i), fmt.Sprintf("tau%d: p%[1]d > q%[1]d", i))
	}
	return hidingTaus(sketch.Net(t, "", append(branches, split, join+" > end")...))
}

func TestACaseInMoreMarkingsThanCanBeListed(t *testing.T) {
	m, log := optionalBranches(t, 70), logOf("open a3 a60", "open a3 a3 close", "a5")
	all := replayed(m, Options{}, log)
	if c := all[0]; c.Verdict != verdict.Holds || c.Markings != new(big.Int).Lsh(big.NewInt(1), 68).String() || len(c.States) != manyStates {
		t.Errorf("%s in %s markings, of which it lists %d", c.Verdict, c.Markings, len(c.States))
	}
	if got := outcomes(all[1:]); got != "order at 2, order at 0" {
		t.Error(got)
	}
	for closed, want := range map[bool][]int{false: {0, 1, 1}, true: {1, 1, 2}} {
		for i, c := range replayed(m, Options{Align: true, Closed: closed, ListStates: new(2)}, log) {
			if c.Alignment.Cost != want[i] || c.Verdict != verdict.Holds || len(c.States) > 2 {
				t.Errorf("closed %t: %+v costs %d", closed, c, c.Alignment.Cost)
			}
		}
	}
}

// Each review is stuck with a score of its own, so the map differs on each of the 2^13 markings that a case may be in.
func TestConcurrentBranchesWithGuardsOnInvisibleTransitions(t *testing.T) {
	const reviews = 14
	split, join := "open: start >", "close:"
	var branches, scores []string
	for i := range reviews {
		split, join = split+fmt.Sprintf(" p%d", i), join+fmt.Sprintf(" r%d", i)
		scores = append(scores, fmt.Sprintf("x%d", i))
		branches = append(branches, fmt.Sprintf("a%d: p%[1]d > q%[1]d if x%[1]d' >= 0", i), fmt.Sprintf("tau%d: q%[1]d > r%[1]d if x%[1]d != 100", i))
	}
	m := hidingTaus(sketch.Net(t, strings.Join(scores, " "), append(branches, split, join+" > end")...))
	var log strings.Builder
	for name, seventh := range []string{"1", "100", "null"} {
		fmt.Fprintf(&log, `{"case:concept:name": %d, "concept:name": "open"}`+"\n", name)
		for i := range reviews {
			score := "5"
			if i == 7 {
				score = seventh
			}
			fmt.Fprintf(&log, `{"case:concept:name": %d, "concept:name": "a%d", "x%[2]d": %s}`+"\n", name, i, score)
		}
	}
	for _, aligned := range []bool{false, true} {
		all := replayed(m, Options{Align: aligned}, log.String())
		if c := all[0]; c.Verdict != verdict.Holds || c.MayBeFinished != verdict.Violated || c.Markings != fmt.Sprint(1<<(reviews-1)) {
			t.Errorf("aligned %t: %s in %s markings", aligned, c.Verdict, c.Markings)
		}
		if c := all[1]; c.Verdict != verdict.Violated || c.Event.Activity != "a7" || !strings.Contains(c.Detail, "x7 != 100") {
			t.Errorf("aligned %t: %s since %+v: %s", aligned, c.Verdict, c.Event, c.Detail)
		}
		if c := all[2]; c.Reason != finding.Ambiguous {
			t.Errorf("aligned %t: %s (%s)", aligned, c.Verdict, c.Reason)
		}
	}
}

// A model move in any branch leaves a value open, so a search of all moves would meet 2^16 kinds of values.
func TestAlignmentsWhereConcurrentBranchesWrite(t *testing.T) {
	const branches = 16
	m := sketch.SharedScores(t, branches, branches)
	var log strings.Builder
	for _, step := range m.Transitions {
		step.Invisible = !strings.HasPrefix(step.Name, "score")
	}
	for i := range branches - 3 {
		fmt.Fprintf(&log, `{"case:concept:name": "three lack", "concept:name": "score%d", "x%[1]d": %d}`+"\n", i, i-1)
	}
	// The first score is below 0, which its guard doesn't allow.
	for closed, want := range map[bool]int{false: 1, true: 4} {
		a := replayed(m, Options{Align: true, Closed: closed, ListStates: new(0)}, log.String())[0].Alignment
		if a == nil || a.Cost != want || closed && a.Worst != 2*branches-3 {
			t.Errorf("closed %t: %+v, want the cost %d", closed, a, want)
		}
	}
}

// The tokens that invisible transitions make are endless, so only a fit is certain.
func TestInvisibleTransitionsThatMakeTokens(t *testing.T) {
	for _, vars := range []string{"", "x"} {
		m := hidingTaus(sketch.Net(t, vars, "tau: start > start p", "a: p p > q", "b: start q > end"))
		for _, aligned := range []bool{false, true} {
			all := replayed(m, Options{Align: aligned, NoMap: "none"}, logOf("a b", "b"))
			if all[0].Fits != verdict.Holds || all[0].Verdict != verdict.Unknown || all[1].Fits != verdict.Unknown || all[1].Reason != finding.Limit {
				t.Errorf("variables %q, aligned %t: %+v %+v", vars, aligned, all[0], all[1])
			}
		}
	}
}

// With no limit the first case would take 10^12 steps. The time that it gets doesn't change its answer.
func TestACaseThatRunsOutOfTimeDoesNotStopTheRest(t *testing.T) {
	m := hidingTaus(sketch.Net(t, "x", "a: start > p", "tau: p > p if x' == x + 1", "b: p > end if x == 1000000000000"))
	prepared := must(Prepare(t.Context(), m, Options{Property: finding.CanFinish, Align: true, CaseTimeout: 50 * time.Millisecond}, nil))
	all := findings(prepared, logOf("a b", "a b", "other"))
	for _, c := range all[:2] {
		if c.Reason != finding.Limit || c.Verdict != verdict.Unknown || c.Fits != verdict.Unknown || c.Alignment != nil {
			t.Errorf("%+v", c)
		}
	}
	if len(all) != 3 {
		t.Errorf("%d cases", len(all))
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	prepared.options.CaseTimeout = 0
	_, err := prepared.Run(ctx, rows.New(t.Context(), "log", strings.NewReader(logOf("a b")), rows.Options{}), nil, func(*finding.Case) error { return nil })
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a replay whose context has ended returns %v", err)
	}
}

func TestAModelThatCountsForEverAndNeverFinishesIsRefused(t *testing.T) {
	m := sketch.Net(t, "x", "a: start > start if x' == x + 2", "b: start > end if x == 7")
	_, err := Prepare(t.Context(), m, Options{Property: finding.CanFinish, Align: true, Closed: true}, nil)
	if err == nil || !strings.Contains(err.Error(), "no final state can be reached") {
		t.Error(err)
	}
}

func TestJobsChangeNothing(t *testing.T) {
	m, log := readModel(seeded.Shared(t, "corpus/nets/prom-dpn/RoadFines_WithData.pnml")), sharedLog(t, "road_fines_4290.csv.gz")
	alone, together := replayed(m, Options{Align: true}, log), replayed(m, Options{Align: true, Jobs: 3, eager: true}, log)
	for i := range alone {
		if !reflect.DeepEqual(alone[i], together[i]) {
			t.Fatalf("%+v %+v\n%+v %+v", alone[i], alone[i].Alignment, together[i], together[i].Alignment)
		}
	}
}

func TestRunsOfCases(t *testing.T) {
	m := hidingTaus(sketch.Net(t, "x", "a: start > p if x' == 4", "tau: p > q", "b: q > r", "c: r > end"))
	for aligned, want := range map[bool]string{false: "[start] a:0[p]4 tau:-1[q]4 b:1[r]4", true: "[start] a:0[p]4 tau:-1[q]4 b:1[r]4 c:3[end]4"} {
		prepared := must(Prepare(t.Context(), m, Options{Property: finding.CanFinish, Align: aligned, Runs: true}, nil))
		must(prepared.Run(t.Context(), rows.New(t.Context(), "log", strings.NewReader(logOf("a b a c")), rows.Options{}), nil, func(c *finding.Case) error {
			run := c.Run()
			got := run[0].State
			for _, step := range run[1:] {
				got += fmt.Sprintf(" %s:%d%s%s", step.Action, step.Event, step.State, step.Values[0].Text)
			}
			if got != want || len(c.Events) != 4 {
				t.Errorf("aligned %t: %s, with %d events", aligned, got, len(c.Events))
			}
			return nil
		}))
	}
}
