package ctlstar_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/sketch"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

func check(t *testing.T, m *model.Model, property string, o analysis.Options) *result.Result {
	t.Helper()
	p, err := ctlstar.Parse(m, &source.Text{Body: property})
	if err != nil {
		t.Fatal(err)
	}
	r, err := ctlstar.Check(t.Context(), m, p, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// wantAtStart demands an exact map whose entry for the initial state is the condition want, and the verdict that goes with it.
func wantAtStart(t *testing.T, m *model.Model, r *result.Result, want string) {
	t.Helper()
	condition := sketch.Formula(t, m.Vars, want)
	if !r.Exact || r.Verdict != verdict.Of(condition.Eval(m.Initial.Env())) {
		t.Fatalf("%s, exact: %v; %s %q", r.Verdict, r.Exact, r.Reason, r.Notes)
	}
	solver := smt.New()
	defer solver.Close()
	got := r.Map[0].Text
	if differs, err := solver.Sat(t.Context(), expr.Not(expr.Iff(condition, sketch.Formula(t, m.Vars, got)))); differs || err != nil {
		t.Errorf("got %s, want %s (%v)", got, want, err)
	}
}

func hasNote(r *result.Result, part string) bool {
	return slices.ContainsFunc(r.Notes, func(note string) bool { return strings.Contains(note, part) })
}

func actions(run []result.Step) string {
	var names []string
	for _, step := range run[1:] {
		names = append(names, step.Action)
		if step.Repeat != "" {
			names[len(names)-1] = string(step.Repeat) + "*(" + strings.Join(step.Actions, " ") + ")"
		}
	}
	return strings.Join(names, " ")
}

func TestFiniteRuns(t *testing.T) {
	// Below 0 it is stuck, above 9 it spins for ever, and in between it may spin or finish.
	m := sketch.DDSA(t, "x", "enter: start > busy if x >= 0", "spin: busy > busy", "finish: busy > end if x < 10")
	for _, c := range []struct{ property, complete, final string }{
		{"E F final", "x >= 0 && x < 10", "x >= 0 && x < 10"},
		{"A F final", "x >= 0 && x < 10", "true"},
		{"A G false", "false", "x < 0 || x >= 10"},
		{"E G !final", "x < 0 || x >= 10", "false"},
		{"E F deadlock", "x < 0", "false"},
		{"E X true", "x >= 0", "x >= 0 && x < 10"},
		{"A [enter] false", "x < 0", "x < 0 || x >= 10"},
		{"A X X true", "x >= 0 && x < 10", "true"},
		{"E F[<=1] final", "false", "false"},
		{"E F[<=2] final", "x >= 0 && x < 10", "x >= 0 && x < 10"},
		{"A G[<=100000] !final", "x < 0 || x >= 10", "x < 0 || x >= 10"},
	} {
		t.Run(c.property, func(t *testing.T) {
			wantAtStart(t, m, check(t, m, c.property, analysis.Options{}), c.complete)
			wantAtStart(t, m, check(t, m, c.property, analysis.Options{FinalRuns: true}), c.final)
		})
	}
}

func TestAVerdictThatRestsOnALivelockSaysSo(t *testing.T) {
	m := sketch.DDSA(t, "", "start > a", "a > b", "b > a")
	if r := check(t, m, "A F b", analysis.Options{}); r.Verdict != verdict.Violated || !hasNote(r, "livelock") {
		t.Errorf("%s %q", r.Verdict, r.Notes)
	}
	if r := check(t, m, "E F b", analysis.Options{}); r.Verdict != verdict.Holds || len(r.Notes) > 0 {
		t.Errorf("%s %q", r.Verdict, r.Notes)
	}
}

func TestARunStopsOnceNothingIsOwed(t *testing.T) {
	m := sketch.DDSA(t, "x", "set: start > a if x' > 4", "wait: a > b", "stop: b > end")
	for finalRuns, want := range map[bool]string{false: "set", true: "set wait stop"} {
		if r := check(t, m, "A G x < 5", analysis.Options{FinalRuns: finalRuns}); actions(r.Run) != want {
			t.Errorf("got %q, want %q", actions(r.Run), want)
		}
	}
}

func TestANetThatOnlyItsGuardsBoundIsMappedWhereItCanGet(t *testing.T) {
	m := sketch.Net(t, "n", "start > start pile if n < 3 && n' == n + 1", "start pile pile pile > end")
	r := check(t, m, "A G E F final", analysis.Options{})
	if r.Verdict != verdict.Holds || r.Scope != result.ScopeReachable || len(r.Map) != 5 || !hasNote(r, "reachable") {
		t.Errorf("%s, scope %s, %d states, %q", r.Verdict, r.Scope, len(r.Map), r.Notes)
	}
}

func TestAnUnboundedNetGetsAVerdictFromAWitnessOrAnInvariant(t *testing.T) {
	m, o := sketch.Net(t, "", "start > start pile", "start pile pile > end"), analysis.Options{MaxStates: 500}
	if r := check(t, m, "E F final", o); r.Verdict != verdict.Holds || r.Map != nil || len(r.Run) != 4 {
		t.Errorf("%s, map %v, run %v", r.Verdict, r.Map, r.Run)
	}
	if r := check(t, m, "A G (start || end)", o); r.Verdict != verdict.Holds {
		t.Errorf("%s: %s", r.Verdict, r.Reason)
	}
	if r := check(t, m, "A G (start -> E F tokens(pile) > 100000)", o); r.Verdict != verdict.Unknown || !strings.Contains(r.Reason, "the limit of 500 markings") {
		t.Errorf("%s: %s", r.Verdict, r.Reason)
	}
}

func TestACancelledCheckHasNoResult(t *testing.T) {
	m := sketch.DDSA(t, "", "start > end")
	p, _ := ctlstar.Parse(m, &source.Text{Body: "E F final"})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r, err := ctlstar.Check(ctx, m, p, analysis.Options{}); r != nil || err == nil {
		t.Errorf("%v, %v", r, err)
	}
}
