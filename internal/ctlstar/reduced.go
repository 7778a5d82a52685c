package ctlstar

import (
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
)

// tryReduced looks for the verdict of a large net on a reduced graph. That has the answer to a question of how
// runs end. For any other it is a part of the full graph that goes deep, and may hold a witness.
func (c *check) tryReduced() {
	c.Phase("states")
	c.space = c.Reduce(min(8*analysis.MaxMapped, c.Options.MaxStates))
	if c.Options.FinalRuns || !c.Reducible() || !onlyEnds(c.property.formula) {
		c.space.OpenWhereReduced()
	}
	c.WithGracePeriod(c.solve)
	if c.Result.Run != nil {
		c.Note("only a reduced graph of markings was searched, so there may be shorter runs")
	}
}

// onlyEnds reports whether f is E F final, A F final, A G E F final, E F deadlock or A G !deadlock.
func onlyEnds(f *syntax.Formula) bool {
	is := func(kind syntax.AtomKind, ops ...ltl.Op) bool {
		g := f
		for _, op := range ops {
			if g.Op != op || op.Temporal() && g.Bound != ltl.Unbounded {
				return false
			}
			g = g.Args[0]
		}
		return g.Op == ltl.Atom && g.Atom.Kind == kind
	}
	return is(syntax.FinalAtom, ltl.Exists, ltl.Eventually) || is(syntax.FinalAtom, ltl.Forall, ltl.Eventually) ||
		is(syntax.FinalAtom, ltl.Forall, ltl.Always, ltl.Exists, ltl.Eventually) ||
		is(syntax.DeadlockAtom, ltl.Exists, ltl.Eventually) || is(syntax.DeadlockAtom, ltl.Forall, ltl.Always, ltl.Not)
}
