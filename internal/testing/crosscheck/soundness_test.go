package crosscheck

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/verdict"
)

var canAlwaysFinish = ltl.New(ltl.Forall, ltl.New(ltl.Always, ltl.New(ltl.Exists, ltl.New(ltl.Eventually, ltl.Leaf(syntax.Atom{Kind: syntax.FinalAtom})))))

// compareSoundness demands that each problem is real, and that a complete list lacks no kind and no dead transition.
func (x *trial) compareSoundness(c *oracle.Case, o analysis.Options) {
	space, states := explore(c)
	if !space.Closed {
		x.compareUnbounded(space, o)
		return
	}
	r, want := x.diagnose(c.Model, o), space.Problems()
	x.compareVerdict(r, want.Sound())
	x.compareMap(r, space, states, oracle.NewChecker(space, false).Truth(canAlwaysFinish))
	if (r.Verdict == verdict.Violated) != (len(r.Problems) > 0) {
		x.Fatalf("%s with %d problems", r.Verdict, len(r.Problems))
	}
	bad := map[string][]int{result.Deadlock: want.Deadlocks, result.Livelock: want.Livelocks, result.ImproperCompletion: want.ImproperCompletions}
	for _, p := range r.Problems {
		x.Logf("%s of %q in %s", p.Kind, p.Transition, p.State)
		if p.Kind != result.DeadTransition {
			x.compareProblem(p, space, bad[p.Kind])
		} else if i := slices.IndexFunc(want.DeadTransitions, func(t *model.Transition) bool { return t.ID == p.Transition }); i >= 0 {
			want.DeadTransitions = slices.Delete(want.DeadTransitions, i, i+1)
		} else {
			x.Fatalf("%s is not dead", p.Transition)
		}
	}
	for kind, configs := range bad {
		if r.Complete && len(configs) > 0 && !slices.ContainsFunc(r.Problems, func(p result.Problem) bool { return p.Kind == kind }) {
			x.Fatalf("the %s at %s is missing", kind, space.Describe(configs[0]))
		}
	}
	if r.Complete && len(want.DeadTransitions) > 0 {
		x.Fatalf("the dead transition %s is missing", want.DeadTransitions[0].ID)
	}
}

// compareProblem checks a problem's condition, run and cycle against the configurations that have one of its kind.
func (x *trial) compareProblem(p result.Problem, space *oracle.Space, bad []int) {
	m, when := space.Case.Model, expr.True
	if p.When != nil {
		when = x.condition(m, p.When)
	}
	nearest := -1
	for n, c := range space.Configs[:space.Reachable] {
		if m.StateName(c.Marking) != p.State || !when.Eval(c.Values.Env()) {
			continue
		}
		if isBad := slices.Contains(bad, n); isBad && nearest < 0 {
			nearest = n
		} else if !isBad && p.When != nil {
			x.Fatalf("%s meets %s, but is no %s", space.Describe(n), when, p.Kind)
		}
	}
	if nearest < 0 {
		x.Fatalf("there is no %s in %s when %s", p.Kind, p.State, when)
	}
	if p.Run == nil {
		x.open = true
		return
	}
	legs, end := x.followRun(space, p.Run)
	if n, _ := space.Find(end); !slices.Contains(bad, n) || m.StateName(end.Marking) != p.State || !when.Eval(end.Values.Env()) {
		x.Fatalf("the run %+v doesn't end in the %s in %s when %s", p.Run, p.Kind, p.State, when)
	}
	if p.Shortest && p.Kind != result.Livelock && len(legs) > space.Depth(nearest) {
		x.Fatalf("the run %+v to the %s is longer than that to %s, of %d steps", p.Run, p.Kind, space.Describe(nearest), space.Depth(nearest))
	}
	if _, again := x.follow(space, end, p.Cycle); again.Marking != end.Marking {
		x.Fatalf("the cycle %+v doesn't return to %s", p.Cycle, p.State)
	}
	x.open = x.open || p.Kind == result.Livelock && p.Cycle == nil
}

// compareUnbounded checks what can be of a net with too many configurations to list.
func (x *trial) compareUnbounded(space *oracle.Space, o analysis.Options) {
	if len(space.Pumped()) == 0 {
		return
	}
	r := x.diagnose(space.Case.Model, o)
	x.compareVerdict(r, false)
	for _, edges := range space.Out {
		for _, edge := range edges {
			if slices.ContainsFunc(r.Problems, func(p result.Problem) bool { return p.Transition == edge.Transition.ID }) {
				x.Fatalf("%s is not dead", edge.Transition.ID)
			}
		}
	}
	if r.Complete {
		x.Fatal("the problems of an unbounded net are said to be complete")
	}
	for _, p := range r.Problems {
		if p.Run == nil {
			continue
		}
		_, from := x.followRun(space, p.Run)
		if _, to := x.follow(space, from, p.Cycle); p.Kind == result.Unbounded && p.Cycle != nil && (to.Marking == from.Marking || !to.Marking.Covers(from.Marking)) {
			x.Fatalf("the cycle %+v pumps nothing", p.Cycle)
		}
	}
}

func TestSoundnessAgainstBruteForce(t *testing.T) {
	each(t, 100, 0.03, everyFamily, func(x *trial, c *oracle.Case) { x.compareSoundness(c, analysis.Options{}) })
}

func TestSoundnessWithZ3Only(t *testing.T) {
	each(t, 10, 0.3, everyFamily, func(x *trial, c *oracle.Case) { x.compareSoundness(c, analysis.Options{Z3Only: true}) })
}

func TestSoundnessCutShort(t *testing.T) {
	each(t, 80, 1, everyFamily, func(x *trial, c *oracle.Case) {
		x.fuse = rapid.IntRange(1, 500).Draw(x.T, "fuse")
		x.compareSoundness(c, analysis.Options{})
	})
}

// A limit of fewer markings than the net has makes the search go on with stubborn sets.
func TestReducedSearchAgainstTheFullOne(t *testing.T) {
	each(t, 300, 0.8, []family{workflows, nets}, func(x *trial, c *oracle.Case) {
		if markings := len(oracle.Markings(c.Model, maxMarkings)); markings > 1 {
			x.compareSoundness(c, analysis.Options{MaxStates: markings - 1, Markings: analysis.AsList})
		} else {
			x.compareSoundness(c, analysis.Options{MaxStates: rapid.IntRange(5, 60).Draw(x.T, "states"), Markings: analysis.AsList})
		}
	})
}
