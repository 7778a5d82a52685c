package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// houdiniAll returns a region that holds all that can be reached. It takes every candidate to hold at every node, and drops
// those that a step breaks (Flanagan and Leino's Houdini). Z3 gives such steps, so nothing is eliminated.
func (g *graph) houdiniAll() region { return g.houdini(g.candidates(true)) }

// houdiniRelational is houdiniAll with the few candidates that compare traces, which is what most of their relations need.
func (g *graph) houdiniRelational() region { return g.houdini(g.candidates(false)) }

func (g *graph) houdini(candidates []*expr.Formula) region {
	kept, reached := make([][]*expr.Formula, len(g.edges)), make([]bool, len(g.edges))
	reached[g.root] = true
	for queue := []int{g.root}; len(queue) > 0; queue = queue[1:] {
		for _, e := range g.edges[queue[0]] {
			after := func(v *expr.Var) *expr.Var {
				if slices.Contains(e.step.writes, v) {
					return v.Next()
				}
				return v
			}
			for {
				breaks := expr.True
				if reached[e.to] {
					breaks = expr.Not(expr.And(kept[e.to]...).Rename(after))
				}
				size := e.step.size() + len(kept[queue[0]]) + len(kept[e.to])
				values, ok := g.model(expr.And(expr.And(kept[queue[0]]...), g.formula(e.step), breaks), size)
				if !ok {
					break
				} else if !reached[e.to] {
					reached[e.to], kept[e.to] = true, slices.Clone(candidates)
				}
				env := func(v *expr.Var) expr.Value { return values[after(v)] }
				kept[e.to] = slices.DeleteFunc(kept[e.to], func(candidate *expr.Formula) bool { return !candidate.Eval(env) })
				if !slices.Contains(queue[1:], e.to) {
					queue = append(queue, e.to)
				}
			}
		}
	}
	within := make(region, len(g.edges))
	for n := range within {
		within[n] = g.And(dd.Bool(reached[n]), g.simplest(kept[n]))
	}
	return within
}

// simplest returns the conjunction of candidates, without the comparisons of variables that follow from their bounds.
func (t *task) simplest(candidates []*expr.Formula) *dd.Node {
	bounds := dd.True
	var others []*dd.Node
	for _, candidate := range candidates {
		if set := t.From(candidate); set.Canonical() {
			bounds = t.And(bounds, set)
		} else {
			others = append(others, set)
		}
	}
	return t.And(bounds, t.All(slices.DeleteFunc(others, func(set *dd.Node) bool {
		return t.Implies(t.Exists(bounds, slices.DeleteFunc(bounds.Vars(), set.MayTest)...), set)
	})...))
}

// model returns values that satisfy f, a formula of about size atoms. A variable that it lacks may be 0.
func (t *task) model(f *expr.Formula, size int) (map[*expr.Var]expr.Value, bool) {
	t.Tick(100 + 2*size)
	t.owner.solver.Limit(8 * t.budget / stepsPerEffort)
	values, ok, err := t.owner.solver.Solve(t.ctx, f)
	if err != nil {
		t.Fail(err)
	}
	return values, ok
}

// maxCandidates caps those that are read off the guards.
const maxCandidates = 200

// candidates returns how namesakes on two traces compare and, if all are wanted,
// each variable's sign and both sides of the tests in the graph.
func (g *graph) candidates(all bool) (candidates []*expr.Formula) {
	seen := map[*dd.Node]bool{dd.True: true, dd.False: true}
	candidate := func(sets ...*dd.Node) {
		for _, set := range sets {
			if !seen[set] {
				seen[set], candidates = true, append(candidates, g.Formula(set))
			}
		}
	}
	for i, f := range g.components {
		for _, v := range f.vars() {
			if all {
				candidate(g.signs(v)...)
			}
			for _, other := range g.components[:i] {
				if w := counterpart(other, v); w != nil {
					candidate(g.orders(v, w)...)
				}
			}
		}
	}
	if !all {
		return candidates
	}
	walked := map[*dd.Node]bool{}
	for _, edges := range slices.Backward(g.edges) {
		for _, e := range edges {
			e.step.walk(func(f *dd.Node) bool {
				fresh := !walked[f] && len(candidates) < maxCandidates
				walked[f] = true
				if fresh && (f.Axis.Single() || !slices.ContainsFunc(f.Axis.Vars, primed)) {
					candidate(g.sides(f)...)
				}
				return fresh
			})
		}
	}
	return candidates
}

func (t *task) signs(v *expr.Var) []*dd.Node {
	if v.Type == expr.BoolType {
		return []*dd.Node{t.From(expr.Flag(v)), t.Not(t.From(expr.Flag(v)))}
	} else if v.Type == expr.StringType {
		return nil
	}
	return []*dd.Node{t.Compare(expr.Variable(v), expr.GreaterEq, expr.Term{}), t.Compare(expr.Variable(v), expr.LessEq, expr.Term{})}
}

func (t *task) orders(v, w *expr.Var) []*dd.Node {
	switch v.Type {
	case expr.BoolType:
		return []*dd.Node{t.From(expr.Implies(expr.Flag(v), expr.Flag(w))), t.From(expr.Implies(expr.Flag(w), expr.Flag(v)))}
	case expr.StringType:
		return []*dd.Node{t.From(expr.Same(v, w))}
	default:
		return []*dd.Node{t.Compare(expr.Variable(v), expr.LessEq, expr.Variable(w)), t.Compare(expr.Variable(v), expr.GreaterEq, expr.Variable(w))}
	}
}

// sides returns the values on either side of each cut of f's top node, with no prime. For a string it returns each point.
func (t *task) sides(f *dd.Node) (sides []*dd.Node) {
	for i := range f.Cuts {
		side := t.Within(dd.Interval{Axis: f.Axis, From: &f.Cuts[i]})
		if f.Axis.Type() == expr.StringType {
			side = t.Within(f.Interval(i | 1))
		}
		side = t.renamed(side, f.Axis.Vars, (*expr.Var).Now)
		sides = append(sides, side, t.Not(side))
	}
	return sides
}
