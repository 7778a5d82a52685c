package equation_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/equation"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/testing/sketch"
	"github.com/ada/ada/smt"
)

func TestASolutionThatBorrowsATokenIsRefinedAway(t *testing.T) {
	solver := smt.New()
	defer solver.Close()
	e := symbolic.New(t.Context(), solver, false)
	defer e.Close()
	m := sketch.Net(t, "", "start key > held", "held > end key", "start > idle", "idle > idle more")
	s := equation.New(space.NewSystem(e, m))
	if run, none := s.Find(s.Final()); run != nil || !none {
		t.Errorf("no run has the key, but got %v, %v", run, none)
	}
	more := m.PlacesNamed("more")[0]
	if run, _ := s.Find(s.Holds(more, 7)); run == nil || run.End().Marking.Tokens(more) != 7 {
		t.Errorf("got %v for seven tokens", run)
	}
}

func TestFindAgainstBruteForce(t *testing.T) {
	solver, ctx := smt.New(), t.Context()
	defer solver.Close()
	asked, settled := 0, 0
	seeded.Check(t, 150, func(t *rapid.T) {
		c := rapid.OneOf(oracle.Nets(), oracle.Workflows()).Draw(t, "net")
		place, tokens := rapid.IntRange(0, len(c.Model.Places)-1).Draw(t, "place"), rapid.IntRange(0, 3).Draw(t, "tokens")
		reached := slices.ContainsFunc(oracle.Explore(c, 500).Configs, func(at oracle.Config) bool { return at.Marking.Tokens(place) == tokens })
		e := symbolic.New(ctx, solver, false)
		defer e.Close()
		var run *runs.Run
		none := false
		e.UnlessSolverFails(func() {
			s := equation.New(space.NewSystem(e, c.Model))
			run, none = s.Find(s.Holds(place, tokens))
		})
		if none && reached {
			t.Fatal("a marking that is reached is ruled out")
		}
		if run != nil && (run.Replay(runs.Observer{}) != nil || run.End().Marking.Tokens(place) != tokens) {
			t.Fatalf("%+v is no run to the goal", run.Steps())
		}
		asked++
		if none || run != nil {
			settled++
		}
	})
	if 2*settled < asked {
		t.Errorf("it settled %d of %d questions", settled, asked)
	}
}
