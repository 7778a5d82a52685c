package soundness

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// A pump makes its places unbounded if it has a recurrent set that is reached: values from which it can always
// be taken once more into the set (Gupta and others, "Proving non-termination", POPL 2008).

const (
	maxShrinks = 8  // of a set that isn't recurrent yet
	maxDetours = 12 // pumps for which other ways between their two markings are tried
)

func (v *survey) findUnbounded() {
	if v.Open == nil {
		return
	}
	var told []int
	for i, pump := range slices.Concat(v.Pumps, v.Pumps[:min(len(v.Pumps), maxDetours)]) {
		detour := i >= len(v.Pumps)
		if detour && told != nil || subset(pump.Places, told) {
			continue
		}
		g := v.along(pump)
		if detour {
			g = v.around(pump)
		}
		var recurrent *dd.Node
		v.UnlessSolverFails(func() { recurrent = v.recurrent(pump, g) })
		if recurrent == nil {
			continue
		}
		told = slices.Sorted(slices.Values(slices.Concat(told, pump.Places)))
		v.report(result.Problem{Kind: result.Unbounded, Places: labels(v.Model, pump.Places)}, pump.From, recurrent, func(p *result.Problem, run runs.Run) {
			from := run.End()
			if stretches, ok := v.Solve(g.into(recurrent), v.Effort).Run(g.from, from.Values); ok {
				if steps := v.steps(runs.Run{Model: v.Model, From: from, Stretches: stretches, WithGuards: true}); steps != nil {
					p.Cycle = steps[1:]
				}
			}
		})
	}
}

// passage is the ways from the first marking of a pump to its last.
type passage struct {
	*symbolic.Graph
	from, to int
}

func (g passage) into(f *dd.Node) *symbolic.Graph {
	g.Targets[g.to] = symbolic.Exactly(f)
	return g.Graph
}

// along returns the pump's own steps.
func (v *survey) along(pump space.Pump) passage {
	g := &symbolic.Graph{Vars: v.Model.Vars}
	for _, t := range pump.Steps {
		n := g.AddNode(symbolic.Nothing)
		g.Edges[n] = []symbolic.Edge{v.Edge(t, n+1, symbolic.Everything)}
	}
	return passage{g, 0, g.AddNode(symbolic.Nothing)}
}

// around returns every way that more tokens on the pump's places don't disturb.
func (v *survey) around(pump space.Pump) passage {
	g := &symbolic.Graph{Vars: v.Model.Vars}
	for n, arcs := range v.Arcs {
		g.AddNode(symbolic.Nothing)
		for _, arc := range arcs {
			if pump.Allows(arc.Transition) && n != pump.To {
				g.Edges[n] = append(g.Edges[n], v.Edge(arc.Transition, arc.To, symbolic.Everything))
			}
		}
	}
	return passage{g, pump.From, pump.To}
}

// recurrent returns a recurrent set of which some is reached, or nil. It shrinks the set of all values,
// and if that doesn't end, tries the values that lie ahead of one round.
func (v *survey) recurrent(pump space.Pump, g passage) *dd.Node {
	before := func(f *dd.Node) *dd.Node { return v.Solve(g.into(f), v.Effort).Sets[g.from].Lower }
	set := dd.True
	for range maxShrinks {
		smaller := v.Prune(v.And(set, before(set)))
		if !v.reached(pump.From, smaller) {
			return nil
		}
		if v.Implies(set, smaller) {
			return smaller
		}
		set = smaller
	}
	start := v.Member(v.And(set, v.reach[pump.From].Lower), len(v.Model.Vars))
	stretches, ok := v.Solve(g.into(before(dd.True)), v.Effort).Run(g.from, start)
	if !ok {
		return nil
	}
	vars, end := set.Vars(), stretches[len(stretches)-1].End()
	for _, guess := range []*dd.Node{v.And(set, v.onward(vars, start, end)), v.ray(vars, start, end)} {
		if v.reached(pump.From, guess) && v.Implies(guess, before(guess)) {
			return guess
		}
	}
	return nil
}

// ray returns the values of vars that steps like the one from first to second lead to.
func (v *survey) ray(vars []*expr.Var, first, second expr.Values) *dd.Node {
	rounds := expr.NewVar("rounds", expr.IntType, -1)
	ray := v.Compare(expr.Variable(rounds), expr.GreaterEq, expr.Term{})
	for _, x := range vars {
		if from := first[x.Index]; x.Type.Numeric() {
			ray = v.And(ray, v.Compare(expr.Variable(x), expr.Eq, expr.Variable(rounds).Scale(second[x.Index].Num.Sub(from.Num)).Plus(from.Num)))
		} else {
			ray = v.And(ray, v.From(expr.Is(x, from)))
		}
	}
	return v.Exists(ray, rounds)
}

// onward returns the values of vars that lie from first in the direction of second.
func (v *survey) onward(vars []*expr.Var, first, second expr.Values) *dd.Node {
	quadrant := dd.True
	for _, x := range vars {
		if x.Type.Numeric() {
			from := first[x.Index].Num
			rel := [...]expr.Rel{expr.LessEq, expr.Eq, expr.GreaterEq}[1+second[x.Index].Num.Cmp(from)]
			quadrant = v.And(quadrant, v.Compare(expr.Variable(x), rel, expr.Constant(from)))
		}
	}
	return quadrant
}
