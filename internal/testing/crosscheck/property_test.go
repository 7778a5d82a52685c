package crosscheck

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/verdict"
)

// compareProperty sets the verdict, the map and the run of a random property against brute force.
func (x *trial) compareProperty(c *oracle.Case, o analysis.Options) {
	x.compareFormula(c, x.property(c), o)
}

func (x *trial) compareFormula(c *oracle.Case, f *syntax.Formula, o analysis.Options) {
	o.FinalRuns = rapid.IntRange(0, 2).Draw(x.T, "runs") == 1
	x.compareOnRuns(c, f, o)
}

// compareOnRuns is compareFormula for the runs that o names.
func (x *trial) compareOnRuns(c *oracle.Case, f *syntax.Formula, o analysis.Options) {
	space, states := explore(c)
	if !space.Closed {
		return
	}
	brute := oracle.NewChecker(space, o.FinalRuns)
	truth := brute.Truth(f)
	r := x.check(c.Model, f, o)
	x.compareVerdict(r, truth[0])
	x.compareMap(r, space, states, truth)
	x.compareRun(r, brute, f, o.FinalRuns)
}

func (x *trial) compareRun(r *result.Result, brute *oracle.Checker, f *syntax.Formula, finalRuns bool) {
	quantified := f.Op == ltl.Exists || f.Op == ltl.Forall
	due := quantified && r.Verdict == verdict.Of(f.Op == ltl.Exists)
	if r.Run == nil {
		x.open = x.open || due
		return
	}
	legs, _ := x.followRun(brute.Space, r.Run)
	if !quantified {
		return
	}
	path := f.Args[0]
	if f.Op == ltl.Forall {
		path = ltl.New(ltl.Not, path)
	}
	if !due || !brute.Shows(path, legs, finalRuns) {
		x.Fatalf("the run %+v doesn't show the verdict", r.Run)
	}
}

func TestPropertiesAgainstBruteForce(t *testing.T) {
	each(t, 150, 0.03, everyFamily, func(x *trial, c *oracle.Case) { x.compareProperty(c, analysis.Options{}) })
}

func TestPropertiesWithZ3Only(t *testing.T) {
	each(t, 15, 0.2, everyFamily, func(x *trial, c *oracle.Case) { x.compareProperty(c, analysis.Options{Z3Only: true}) })
}

func TestPropertiesCutShort(t *testing.T) {
	each(t, 100, 1, everyFamily, func(x *trial, c *oracle.Case) {
		x.fuse = rapid.IntRange(1, 300).Draw(x.T, "fuse")
		x.compareProperty(c, analysis.Options{})
	})
}

func TestPropertiesOnPartOfTheMarkings(t *testing.T) {
	each(t, 100, 1, []family{nets, workflows}, func(x *trial, c *oracle.Case) {
		x.compareProperty(c, analysis.Options{MaxStates: rapid.IntRange(1, 12).Draw(x.T, "states"), Markings: analysis.AsList})
	})
}

// The full graph is cut off at half of its markings, so a verdict that no run shows comes from the reduced graph alone.
// Most such verdicts must be found, or a reduction that gave up at once would pass.
func TestHowRunsEndOnAReducedGraph(t *testing.T) {
	final, deadlock := ltl.Leaf(syntax.Atom{Kind: syntax.FinalAtom}), ltl.Leaf(syntax.Atom{Kind: syntax.DeadlockAtom})
	stuckInP3 := ltl.New(ltl.And, deadlock, ltl.Leaf(syntax.Atom{Kind: syntax.PlaceAtom, Place: "p3"}))
	properties := []*syntax.Formula{
		some(final), some(deadlock), always(some(final)), always(ltl.New(ltl.Not, deadlock)), ltl.New(ltl.Forall, ltl.New(ltl.Eventually, final)),
		some(stuckInP3), always(ltl.New(ltl.Not, stuckInP3)),
	}
	asked, settled := 0, 0
	each(t, 300, 1, []family{workflows}, func(x *trial, c *oracle.Case) {
		f, markings := rapid.SampledFrom(properties).Draw(x.T, "property"), len(oracle.Markings(c.Model, maxMarkings))
		if markings < 20 {
			return
		}
		x.compareOnRuns(c, f, analysis.Options{MaxStates: markings / 2, Markings: analysis.AsList})
		asked++
		if !x.open {
			settled++
		}
	})
	if asked < 30 || 2*settled < asked {
		t.Errorf("the reduced graph settled %d of %d questions", settled, asked)
	}
}

func some(f *syntax.Formula) *syntax.Formula { return ltl.New(ltl.Exists, ltl.New(ltl.Eventually, f)) }

func always(f *syntax.Formula) *syntax.Formula { return ltl.New(ltl.Forall, ltl.New(ltl.Always, f)) }
