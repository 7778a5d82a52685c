package smt_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/horn"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/smt"
	"pgregory.net/rapid"
)

// reaching asks whether a DDSA can get to a state.
func reaching(m *model.Model, state int) *horn.System {
	system := &horn.System{Vars: m.Vars, Locations: len(m.Places), Start: []*expr.Formula{expr.True}, Bad: make([]*expr.Formula, len(m.Places))}
	system.Bad[state] = expr.True
	for i, v := range m.Vars {
		system.Start[0] = expr.And(system.Start[0], expr.Is(v, m.Initial[i]))
	}
	for _, t := range m.Transitions {
		system.Rules = append(system.Rules, horn.Rule{From: t.In[0].Place, To: t.Out[0].Place, Guard: t.Relation(), Writes: t.Writes})
	}
	return system
}

func TestInvariantAgainstEnumeration(t *testing.T) {
	s := newSolver(t)
	var all, open int
	seeded.Check(t, 40, func(t *rapid.T) {
		c := rapid.OneOf(oracle.DDSAs(), oracle.Counters()).Draw(t, "model")
		bad := len(c.Model.Places) - 1
		space := oracle.Explore(c, 20_000, oracle.Markings(c.Model, 10)...)
		if !space.Closed {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		all++
		invariant, err := s.Invariant(ctx, reaching(c.Model, bad), 200)
		if errors.Is(err, smt.ErrGaveUp) {
			open++
			return
		} else if err != nil {
			t.Fatal(err)
		}
		reachable := slices.ContainsFunc(space.Configs[:space.Reachable], func(c oracle.Config) bool { return c.Marking.Tokens(bad) > 0 })
		if reachable != (invariant == nil) {
			t.Fatalf("reachable is %v, but the invariant is %v", reachable, invariant)
		}
		if reachable {
			return
		}
		within := func(n int) bool {
			for place := range space.Configs[n].Marking.All() {
				return invariant[place].Eval(space.Configs[n].Values.Env())
			}
			return false
		}
		for n, config := range space.Configs {
			// An invariant may tell apart the values that an ordered case takes as one.
			leaves := !c.Ordered && slices.ContainsFunc(space.Out[n], func(edge oracle.Edge) bool { return !within(edge.To) })
			if n == 0 && !c.Ordered && !within(n) || within(n) && (leaves || config.Marking.Tokens(bad) > 0) {
				t.Fatalf("%v fails at %s", invariant, space.Describe(n))
			}
		}
	})
	t.Logf("%d of %d questions stayed open", open, all)
	if open > 2+all/5 {
		t.Fail()
	}
}

func TestEffortBoundsSpacer(t *testing.T) {
	// Bad is reached after a million steps, which Spacer would take one by one.
	system := &horn.System{
		Vars: vars[:2], Locations: 1, Start: []*expr.Formula{parse(t, "i0 == 0 && i1 == 0")}, Bad: []*expr.Formula{parse(t, "i0 + i1 == 3000000")},
		Rules: []horn.Rule{{Guard: parse(t, "i0' == i0 + 1 && i1' == i1 + 2"), Writes: vars[:2]}},
	}
	if _, err := newSolver(t).Invariant(t.Context(), system, 100); !errors.Is(err, smt.ErrGaveUp) {
		t.Errorf("got %v", err)
	}
}
