package crosscheck

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/soundness"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/verdict"
)

// countingNets has the loops that count, as nets with one token.
var countingNets = family{"counting nets", rapid.Map(oracle.Counters(), func(c *oracle.Case) *oracle.Case {
	c.Model.Net = true
	for i, t := range c.Model.Transitions {
		t.ID = fmt.Sprint("t", i)
	}
	return c
})}

var netFamilies = []family{nets, workflows, countingNets}

// strained returns options that keep markings as diagrams, in random orders of axes, with a collection at every
// chance, and with a first budget that often cuts the work off. One case in four has a deadline at a random point.
func (x *trial) strained() analysis.Options {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(x.T, "orders"), 0))
	strain := &analysis.Strain{
		Order:      func(axes int) saturation.Order { return random.Perm(axes) },
		FirstSteps: rapid.SampledFrom([]int{3000, 300, 1000}).Draw(x.T, "budget"), Turns: 3,
		ByPaths: rapid.IntRange(0, 3).Draw(x.T, "paths") == 3,
	}
	if random.IntN(4) == 0 {
		x.fuse = rapid.IntRange(1, 100).Draw(x.T, "fuse")
	}
	return analysis.Options{Markings: analysis.AsDiagrams, Strain: strain, Diagram: random.IntN(3) == 0, Map: analysis.MapPolicy(random.IntN(3))}
}

func TestPropertiesOnDiagramsAgainstBruteForce(t *testing.T) {
	each(t, 100, 0.4, netFamilies, func(x *trial, c *oracle.Case) { x.compareProperty(c, x.strained()) })
}

func TestSoundnessOnDiagramsAgainstBruteForce(t *testing.T) {
	each(t, 80, 0.5, netFamilies, func(x *trial, c *oracle.Case) { x.compareSoundness(c, x.strained()) })
}

func TestAListedMapAsADiagram(t *testing.T) {
	each(t, 30, 0.1, []family{ddsas, workflows}, func(x *trial, c *oracle.Case) { x.compareProperty(c, analysis.Options{Diagram: true}) })
}

// No plain checker can list an unbounded net, but two engines must not contradict each other.
func TestDiagramsAgainstListsOnUnboundedNets(t *testing.T) {
	each(t, 150, 1, []family{nets}, func(x *trial, c *oracle.Case) {
		if oracle.Markings(c.Model, maxMarkings) != nil {
			return
		}
		f := x.property(c)
		listed := x.check(c.Model, f, analysis.Options{Markings: analysis.AsList, MaxStates: 200, Map: analysis.MapNever})
		if r := x.check(c.Model, f, x.strained()); listed.Verdict != verdict.Unknown && r.Verdict == listed.Verdict.Not() {
			x.Fatalf("%s on a list, and %s on diagrams", listed.Verdict, r.Verdict)
		}
	})
}

// anyEngine returns options for a list, for diagrams, or for the state equation alone.
func (x *trial) anyEngine() analysis.Options {
	switch rapid.SampledFrom([]string{"list", "diagrams", "equation"}).Draw(x.T, "engine") {
	case "list":
		return analysis.Options{Markings: analysis.AsList, MaxStates: 300}
	case "diagrams":
		return x.strained()
	}
	o := x.strained()
	o.Strain.Order, o.Strain.Turns = nil, 2
	return o
}

func TestSumsOfTokensAgainstBruteForce(t *testing.T) {
	each(t, 80, 0.4, []family{nets, workflows}, func(x *trial, c *oracle.Case) {
		m, place := c.Model, rapid.IntRange(0, len(c.Model.Places)-1)
		p, q, factor := place.Draw(x.T, "p"), place.Draw(x.T, "q"), rapid.IntRange(-2, 2).Draw(x.T, "factor")
		least := expr.Constant(expr.Int(int64(rapid.IntRange(0, 2).Draw(x.T, "least"))))
		right := least.Const.String()
		if i := slices.IndexFunc(m.Vars, func(v *expr.Var) bool { return v.Type == expr.IntType }); i >= 0 {
			least, right = least.Add(expr.Variable(m.Vars[i])), right+" + "+m.Vars[i].Name
		}
		space, states := explore(c)
		truth := space.Reaching(func(n int) bool {
			at := space.Configs[n]
			sum := expr.Int(int64(at.Marking.Tokens(p) + factor*at.Marking.Tokens(q)))
			return sum.Cmp(least.Eval(at.Values.Env())) > 0 && (factor != 1 || space.Deadlock(n))
		})
		if !space.Closed && (!truth[0] || factor == 1) {
			return
		}
		r := x.checkText(m, fmt.Sprintf("E F (tokens(p%d) + (%d) * tokens(p%d) > %s && (%v || deadlock))", p, factor, q, right, factor != 1), x.anyEngine())
		x.compareVerdict(r, truth[0])
		if space.Closed {
			x.compareMap(r, space, states, truth)
		}
	})
}

func TestNamedQuestionsAgainstBruteForce(t *testing.T) {
	each(t, 100, 0.4, netFamilies, func(x *trial, c *oracle.Case) { x.compareNamed(c, x.anyEngine()) })
}

func (x *trial) compareNamed(c *oracle.Case, o analysis.Options) {
	m, name := c.Model, rapid.SampledFrom([]string{result.RelaxedSound, result.Safe, result.RelaxedLazySound}).Draw(x.T, "question")
	space := oracle.Explore(c, maxReachable)
	r := x.run(name, o, func(ctx context.Context, o analysis.Options) (*result.Result, error) {
		return soundness.CheckNamed(ctx, m, name, o)
	})
	var off []*model.Transition
	if name != result.Safe {
		off = space.OffRunsTo(func(n int) bool { return finishes(m, name, space.Configs[n].Marking) })
	}
	excess := slices.ContainsFunc(space.Configs, func(at oracle.Config) bool { return exceeds(m, name, at.Marking) })
	if space.Closed || excess {
		x.compareVerdict(r, !excess && len(off) == 0)
	}
	for _, p := range r.Problems {
		x.compareNamedProblem(p, space, name, off)
	}
	if space.Closed && r.Complete && len(r.Problems) != len(off)+map[bool]int{true: 1}[excess] {
		x.Fatalf("the problems %+v lack one", r.Problems)
	}
}

func (x *trial) compareNamedProblem(p result.Problem, space *oracle.Space, name string, off []*model.Transition) {
	m := space.Case.Model
	if p.Kind == result.NonFinishing && !slices.ContainsFunc(off, func(t *model.Transition) bool { return t.ID == p.Transition }) {
		x.Fatalf("%s is on a run that finishes", p.Transition)
	}
	if p.Run == nil {
		return
	}
	if _, end := x.followRun(space, p.Run); !exceeds(m, name, end.Marking) || m.StateName(end.Marking) != p.State {
		x.Fatalf("the run %+v doesn't end in too many tokens in %s", p.Run, p.State)
	}
}

// finishes reports whether a marking is final, for a lazy question only in the places of a final marking.
func finishes(m *model.Model, name string, k model.Marking) bool {
	return slices.ContainsFunc(m.Finals, func(final model.Marking) bool {
		same := true
		for p := range m.Places {
			same = same && (k.Tokens(p) == final.Tokens(p) || name == result.RelaxedLazySound && final.Tokens(p) == 0)
		}
		return same
	})
}

// exceeds reports whether a marking has more tokens than a question allows.
func exceeds(m *model.Model, name string, k model.Marking) bool {
	for p, tokens := range k.All() {
		inFinal := slices.ContainsFunc(m.Finals, func(final model.Marking) bool { return final.Tokens(p) > 0 })
		fits := slices.ContainsFunc(m.Finals, func(final model.Marking) bool { return final.Tokens(p) >= tokens })
		if name == result.Safe && tokens > 1 || name == result.RelaxedLazySound && inFinal && !fits {
			return true
		}
	}
	return false
}
