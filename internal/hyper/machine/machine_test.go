package machine_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/hyper/formats"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

func parse(t rapid.TB, text string) *machine.Machine {
	t.Helper()
	t.Log(text)
	m, err := formats.Machine(&source.Text{File: "m.smv", Line: 1, Body: text}, "")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// valuation is x, y, b and z of a random model.
type valuation [4]int64

var stateVars = []int{0, 1, 2, 3}

func wellTyped(m *machine.Machine) []valuation {
	all := []valuation{{}}
	for _, v := range stateVars {
		var wider []valuation
		for _, s := range all {
			for i := range m.Slots[v].Domain.Size() {
				s[v] = m.Slots[v].Domain.At(i)
				wider = append(wider, s)
			}
		}
		all = wider
	}
	return all
}

// possible asks the interpreter, through Replay.
func possible(m *machine.Machine, path ...valuation) bool {
	run := &system.Run{Known: make([]bool, len(m.Slots)), Loop: system.NoLoop}
	for _, s := range path {
		values := make(expr.Values, len(m.Slots))
		for _, v := range stateVars {
			values[v], run.Known[v] = term.Decode(m.Slots[v].Type, s[v]), true
		}
		run.Steps = append(run.Steps, values)
	}
	return m.Replay(run) == nil
}

func TestCompiledStatesAreTheInterpretedOnes(t *testing.T) {
	seeded.Check(t, 150, func(t *rapid.T) {
		d := hyperrandom.Dice{T: t}
		m := parse(t, d.NuSMV(d.Roll(2) == 0))
		g, _ := m.Unfold(stateVars)
		var path []valuation
		choice, err := g.Start(system.Until(context.Background()))
		for err == nil && len(path) < 4 {
			members, _ := g.Members(choice)
			listed := map[valuation]system.State{}
			for _, s := range members {
				var values valuation
				if err := g.Read(s, stateVars, values[:]); err != nil {
					t.Fatal(err)
				}
				listed[values] = s
			}
			var allowed []valuation
			for _, s := range wellTyped(m) {
				if possible(m, append(path, s)...) {
					allowed = append(allowed, s)
				}
			}
			if len(allowed) != len(members) || slices.ContainsFunc(allowed, func(s valuation) bool { _, ok := listed[s]; return !ok }) {
				t.Fatalf("after %v: listed %v, want %v", path, slices.Collect(maps.Keys(listed)), allowed)
			}
			path = append(path, allowed[d.Roll(len(allowed))])
			choice, err = g.After(listed[path[len(path)-1]])
		}
		if _, input := errors.AsType[*source.Error](err); err != nil && !input {
			t.Fatal(err)
		}
	})
}

func TestWhatIsClearedHasNoFault(t *testing.T) {
	cleared := 0
	seeded.Check(t, 500, func(t *rapid.T) {
		m := parse(t, hyperrandom.Dice{T: t}.NuSMV(false))
		for _, v := range stateVars {
			e := m.Slots[v].Next
			if e == nil || !m.ClearByIntervals(v, e) {
				continue
			}
			cleared++
			for _, s := range wellTyped(m) {
				if err := m.Explain(v, e, s[:]); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
	if cleared < 500 {
		t.Errorf("intervals cleared only %d expressions", cleared)
	}
}

func TestValidateFindsExactlyTheReachableFaults(t *testing.T) {
	seeded.Check(t, 500, func(t *rapid.T) {
		m := parse(t, hyperrandom.Dice{T: t}.NuSMV(false))
		g, _ := m.Unfold([]int{0})
		want := system.Reachable(system.Until(context.Background()), g, func(system.State) error { return nil })
		if got := m.Validate(context.Background(), []int{0}); (got == nil) != (want == nil) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestValidate(t *testing.T) {
	const wide = "MODULE main VAR x : 0..1000000000; y : 0..1000000000; ASSIGN "
	for text, want := range map[string]string{
		wide + "next(x) := case x < 1000000000 : x + 1; TRUE : 0; esac;":                  "",
		wide + "next(x) := case y = 0 & x = 0 : 0; y = 0 : x - 1; y > 0 : x / y; esac;":   "",
		wide + "next(x) := (x + y) mod 1000000001;":                                       "",
		wide + "next(x) := x + y;":                                                        `it is open whether "x"`,
		wide + "init(x) := 999999999; next(x) := x + 1;":                                  "1000000001 is outside the variable's type 0..1000000000, in a reachable state with x = 1000000000",
		wide + "init(x) := 0; next(x) := 5 / x;":                                          "next(x): this divides by zero",
		wide + "init(x) := 1000000000; next(x) := x * x * x mod 5;":                       "past the limit of 64 bits",
		wide + "init(x) := 0; next(x) := case x = 0 : 1; esac;":                           "no guard of this case holds, in a reachable state with x = 1",
		wide + "init(x) := -1;":                                                           "init(x): the value -1",
		wide + "init(x) := 0; next(x) := x; next(y) := -1;":                               "",
		"MODULE main DEFINE d := {1, 2};":                                                 "d: the formula reads it, but it has several values",
		"MODULE main VAR x : {0, 2}; ASSIGN init(x) := 0; next(x) := x = 0 ? 2 : x / 2; ": "1 is outside the variable's type {0, 2}",
	} {
		err := parse(t, text).Validate(context.Background(), []int{0})
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestExtendUnrollsForDroppedVariablesOrLeavesThemOut(t *testing.T) {
	m := parse(t, `MODULE main VAR x : boolean; three : 0..2; overflows : 0..3; reads : 0..3; slow : 0..99999;
		ASSIGN next(x) := x; next(three) := (three + 1) mod 3; next(overflows) := overflows + 1;
		next(reads) := overflows; next(slow) := (slow + 1) mod 100000;`)
	run := &system.Run{Known: []bool{true, false, false, false, false}, Steps: []expr.Values{make(expr.Values, 5)}}
	run, err := m.Extend(context.Background(), run)
	if err != nil || !slices.Equal(run.Known, []bool{true, true, false, false, false}) || len(run.Steps) != 3 || m.Replay(run) != nil {
		t.Fatalf("%+v, %v", run, err)
	}
	run.Loop = 1
	if m.Replay(run) == nil {
		t.Error("a lasso that doesn't close replays")
	}
}

func TestIndicesWithinTheirArraysNeedNoListing(t *testing.T) {
	const ring = "MODULE main VAR x : 0..999; head : 0..7; slots : array 0..7 of 0..999; ASSIGN next(x) := "
	for text, doubtful := range map[string]bool{
		"slots[(head + 1) mod 8];":        false,
		"head < 7 ? slots[head + 1] : 0;": false,
		"min(x + 1, 999);":                false,
		"slots[head + 1];":                true,
		"max(x + 1, 999);":                true,
	} {
		if got := parse(t, ring+text).Doubtful([]int{0}); (got != nil) != doubtful {
			t.Errorf("%s: %v are doubtful", text, got)
		}
	}
}
