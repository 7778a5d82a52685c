package ctlstar

import (
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// question is a property, and the runs that its quantifiers range over.
type question struct {
	property  *Property
	finalRuns bool
}

// evaluation bounds the sets of state formulas on one space, with one effort.
type evaluation struct {
	space.Pass
	question
	within space.Region

	known    map[*syntax.Formula][]symbolic.Bounds
	searches map[*syntax.Formula]search // of each quantifier
	ends     []symbolic.Bounds
	nodes    map[model.Marking]int
}

// search is how the runs that satisfy a path formula were looked for.
type search struct {
	runs *symbolic.Fixpoint // each of which satisfies it
	most *symbolic.Graph    // has every run that does
}

func newEvaluation(s *space.Space, q question, effort int, within space.Region) *evaluation {
	return &evaluation{
		Pass: space.Pass{Space: s, Effort: effort}, question: q, within: within,
		known: map[*syntax.Formula][]symbolic.Bounds{}, searches: map[*syntax.Formula]search{},
	}
}

// verdict is that of a state formula in the initial configuration.
func (v *evaluation) verdict(f *syntax.Formula) verdict.Verdict {
	return truthOf(v.sets(f)[v.Start], func(set *dd.Node) bool { return v.Holds(set, v.Model.Initial.Env()) })
}

// sets returns, for each control state, the values with which a state formula holds.
func (v *evaluation) sets(f *syntax.Formula) []symbolic.Bounds {
	if v.known[f] == nil {
		v.known[f] = v.evaluate(f)
	}
	return v.known[f]
}

func (v *evaluation) evaluate(f *syntax.Formula) []symbolic.Bounds {
	if test := markingTest(v.Model, f); test != nil {
		return v.Where(test)
	}
	switch f.Op {
	case ltl.Atom:
		return v.atom(f.Atom)
	case ltl.Not:
		return v.complement(v.sets(f.Args[0]))
	case ltl.Exists:
		return v.exists(f)
	case ltl.Forall:
		return v.complement(v.exists(f))
	}
	sets := slices.Clone(v.sets(f.Args[0]))
	for _, arg := range f.Args[1:] {
		for n, b := range v.sets(arg) {
			sets[n] = connect(v.Engine, f.Op, sets[n], b)
		}
	}
	return sets
}

// connect applies a Boolean operator of two operands.
func connect(e *symbolic.Engine, op ltl.Op, a, b symbolic.Bounds) symbolic.Bounds {
	switch op {
	case ltl.And:
		return e.Both(a, b)
	case ltl.Or:
		return e.Either(a, b)
	case ltl.Implies:
		return e.Either(e.Complement(a), b)
	default:
		return e.Either(e.Both(a, b), e.Complement(e.Either(a, b)))
	}
}

func (v *evaluation) complement(sets []symbolic.Bounds) []symbolic.Bounds {
	return v.Map(func(n int) symbolic.Bounds { return v.Complement(sets[n]) })
}

func (v *evaluation) atom(a syntax.Atom) []symbolic.Bounds {
	switch a.Kind {
	case syntax.DataAtom:
		if slices.ContainsFunc(a.Data.Vars(), v.property.countsTokens) {
			return v.Map(func(n int) symbolic.Bounds { return symbolic.Exactly(v.Set(v.property.at(a.Data, v.Markings[n]))) })
		}
		return slices.Repeat([]symbolic.Bounds{symbolic.Exactly(v.Set(a.Data))}, len(v.Markings))
	default:
		return v.Deadlocks()
	}
}

// firstLimit is the largest bound in a formula that is unfolded in full at once.
const firstLimit = 64

// exists returns the values from which a run satisfies the operand of E, or violates that of A.
//
// A bound costs a copy of the control states for each step. So a large one is first enclosed between a small
// one and none, which often come to the same.
func (v *evaluation) exists(f *syntax.Formula) []symbolic.Bounds {
	for limit := firstLimit; ; limit *= 4 {
		solve := func(easier bool) (*symbolic.Graph, *symbolic.Fixpoint, bool) {
			ps := newPaths(v.Model, limit, easier)
			g := v.product(ps, ps.normal(f.Args[0], f.Op == ltl.Forall)).graph
			return g, v.Fixpoint(g), ps.changed
		}
		g, least, cut := solve(false)
		sets := least.Sets[:len(v.Markings)]
		v.searches[f] = (search{least, g})
		if !cut {
			return sets
		}
		g, most, _ := solve(true)
		v.searches[f] = search{least, g}
		sets = v.Map(func(n int) symbolic.Bounds {
			return v.Tighten(symbolic.Bounds{Lower: sets[n].Lower, Upper: most.Sets[n].Upper})
		})
		hazy := v.Open != nil || !space.Exact(least.Sets) || !space.Exact(most.Sets)
		if space.Exact(sets) || v.Late() {
			return sets
		}
		if hazy && limit >= 4*v.Effort {
			v.Grows(&symbolic.Growth{})
			return sets
		}
	}
}

// runEnds returns the values with which a run may end at each control state.
func (v *evaluation) runEnds() []symbolic.Bounds {
	if v.ends == nil && v.finalRuns {
		v.ends = v.Where(v.Model.IsFinal)
	} else if v.ends == nil {
		stops := v.Stops()
		canStop := v.Fixpoint(v.Graph(stops, v.within)).Sets
		v.ends = v.Map(func(n int) symbolic.Bounds { return v.Either(stops[n], v.Complement(canStop[n])) })
	}
	return v.ends
}

// refute asks Spacer about each outermost quantifier that is open in the initial configuration.
// It reports whether it settled one. After that, the sets of f are right for that configuration only.
func (v *evaluation) refute(f *syntax.Formula) (settled bool) {
	f.Walk(func(g *syntax.Formula) bool {
		if !quantifies(g) {
			delete(v.known, g)
			return true
		}
		if v.verdict(g) == verdict.Unknown && v.Unreachable(v.searches[g].most, v.Start, v.Initial(), analysis.SpacerShare*v.Effort) {
			v.known[g], settled = slices.Clone(v.known[g]), true
			v.known[g][v.Start] = symbolic.Exactly(dd.Bool(g.Op == ltl.Forall))
		}
		return false
	})
	return settled
}
