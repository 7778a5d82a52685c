package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// A cycle that adds constants, or ranges of constants, is accelerated by one more edge that takes any number of
// its rounds. That edge may miss runs but never invents one, so a fixpoint that ends is still exact.
// Cycles are read off a run that the fixpoint just found, as in Frohn and Giesl, "ADCL: acceleration driven
// clause learning" (SAS 2023), and cut down to the convex part that the run takes. So no hole is jumped over.

// loop is what an accelerated edge stands for.
type loop struct {
	cycle    []*Edge
	kept     []*expr.Var // written by the cycle, but the same after each round
	counters []*expr.Var
	middle   *Relation // any number of rounds, on the counters; its hidden variable is that number
	last     *Relation // one more round, which sets the inputs; nil if the cycle has none
}

// accelerate returns loops for the convex part of round that leads from before to after.
func (e *Engine) accelerate(cycle []*Edge, round *Relation, before, after expr.Values) []*loop {
	env := expr.Step(before, after)
	cube := e.convexPart(round.Guard, env)
	l := loop{cycle: slices.Clone(cycle)}
	var inputs []*expr.Var
	read := cube.Vars()
	for _, v := range round.Writes {
		switch {
		case !slices.Contains(read, v):
			inputs = append(inputs, v.Next())
		case v.Type.Numeric():
			l.counters = append(l.counters, v)
		case before[v.Index].Equal(after[v.Index]):
			l.kept = append(l.kept, v)
		default:
			return nil
		}
	}
	if len(l.counters) == 0 {
		return nil
	}
	if len(inputs) > 0 {
		l.last = NewRelation(cube, round.Writes)
		cube = e.convexPart(e.Exists(cube, inputs...), env)
	}
	cube = e.Substitute(cube, renaming(nexts(l.kept), (*expr.Var).Now))
	var loops []*loop
	for _, pin := range []func(*dd.Node, *expr.Var) expr.Num{
		e.smallestStride,
		func(_ *dd.Node, v *expr.Var) expr.Num { return after[v.Index].Num.Sub(before[v.Index].Num) },
	} {
		middle := e.closure(cube, l.counters, pin)
		if middle != nil && (len(loops) == 0 || loops[0].middle.Guard != middle.Guard) {
			with := l
			with.middle, loops = middle, append(loops, &with)
		}
	}
	return loops
}
