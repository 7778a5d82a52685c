package ctlstar

import (
	"slices"

	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
)

// onDeepPart looks for the verdict of a large net on a reduced graph, which has the answer to a question of how
// runs end. For any other it takes a part of the full graph that goes deep, and may hold a witness.
func (c *check) onDeepPart(limit int) (enough bool) {
	listed, sets := c.space, c.sets
	if c.partial {
		c.space, enough = c.DeepPart(limit)
	} else {
		c.space = c.Reduce(limit)
		c.partial = c.space.Pumps != nil
		enough = c.space.Open == nil
	}
	c.sets = nil
	c.WithGracePeriod(c.solve)
	if c.settled() {
		c.Use(c.space)
	}
	if c.Result.Run != nil {
		c.Note("only a reduced graph of markings was searched, so there may be shorter runs")
	}
	c.space, c.sets = listed, sets
	return enough
}

// keptByReduction reports whether the property has the same verdict on a reduced graph, which has every deadlock.
func (c *check) keptByReduction() bool {
	if goal, negated := reachability(c.property.formula); goal != nil && inDeadlock(goal, negated) {
		return true
	}
	return c.Reducible() && onlyEnds(c.property.formula)
}

// inDeadlock is true only if a state formula, or its negation, holds in deadlocks alone.
func inDeadlock(f *syntax.Formula, negated bool) bool {
	switch {
	case f.Op == ltl.Not:
		return inDeadlock(f.Args[0], !negated)
	case f.Op == ltl.Implies && negated:
		return inDeadlock(f.Args[0], false) || inDeadlock(f.Args[1], true)
	case f.Op == ltl.And && !negated, f.Op == ltl.Or && negated:
		return slices.ContainsFunc(f.Args, func(arg *syntax.Formula) bool { return inDeadlock(arg, negated) })
	}
	return !negated && f.Op == ltl.Atom && f.Atom.Kind == syntax.DeadlockAtom
}

// onlyEnds reports whether f is E F final, A F final or A G E F final.
func onlyEnds(f *syntax.Formula) bool {
	is := func(ops ...ltl.Op) bool {
		g := f
		for _, op := range ops {
			if g.Op != op || op.Temporal() && g.Bound != ltl.Unbounded {
				return false
			}
			g = g.Args[0]
		}
		return g.Op == ltl.Atom && g.Atom.Kind == syntax.FinalAtom
	}
	return is(ltl.Exists, ltl.Eventually) || is(ltl.Forall, ltl.Eventually) ||
		is(ltl.Forall, ltl.Always, ltl.Exists, ltl.Eventually)
}
