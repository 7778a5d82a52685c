package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// finiteSearch decides whether a graph over small domains has an accepting run, as a model checker on decision diagrams
// does: by images alone, with the transition relation kept in parts (Burch, Clarke and Long, "Symbolic model checking
// with partitioned transition relations", 1991). Every set tests single variables only, so no solver is needed.
type finiteSearch struct {
	*graph
	expanded map[*dd.Node]*dd.Node
}

// smallDomains reports whether all of vars are Booleans or integers with few values.
func smallDomains(vars []*expr.Var) bool {
	return !slices.ContainsFunc(vars, func(v *expr.Var) bool { return valuesOf(v) == nil })
}

// valuesOf lists a variable's values, or returns nil if they are many.
func valuesOf(v *expr.Var) (values []expr.Value) {
	if v.Type == expr.BoolType {
		return []expr.Value{{}, {Bool: true}}
	}
	if v.Type != expr.IntType || width(expr.Variable(v)) > maxListedValues {
		return nil
	}
	for n := *v.Now().Min; n.Cmp(*v.Now().Max) <= 0; n = n.Add(expr.One) {
		values = append(values, expr.Value{Num: n})
	}
	return values
}

// acceptsFinitely reports whether g, whose variables have small domains, has an accepting run. It narrows what can be
// reached to what follows an accepting edge from it, until that loses nothing (Emerson and Lei, forwards).
func (g *graph) acceptsFinitely() bool {
	g.trim()
	s := &finiteSearch{g, map[*dd.Node]*dd.Node{}}
	sets := slices.Repeat(region{dd.False}, len(g.edges))
	sets[g.root] = dd.True
	if s.closeForwards(sets) {
		return true
	}
	for {
		later := slices.Repeat(region{dd.False}, len(g.edges))
		for n, edges := range g.edges {
			for _, e := range edges {
				if e.accepting {
					later[e.to] = s.Or(later[e.to], s.image(e.step, sets[n]))
				}
			}
		}
		s.closeForwards(later)
		if slices.Equal(later, sets) {
			return slices.ContainsFunc(sets, func(set *dd.Node) bool { return set != dd.False })
		}
		sets = later
	}
}

// trim removes the edges to nodes from which no path comes to a full node, or to a cycle with an accepting edge.
func (g *graph) trim() {
	useful := make([]bool, len(g.edges))
	for _, component := range sccOrder(g.edges) {
		accepts := slices.ContainsFunc(component, func(n int) bool {
			return n != g.root && g.nodes[n].full || slices.ContainsFunc(g.edges[n], func(e edge) bool {
				return useful[e.to] || e.accepting && slices.Contains(component, e.to)
			})
		})
		for _, n := range component {
			useful[n] = accepts
		}
	}
	for n := range g.edges {
		g.edges[n] = slices.DeleteFunc(g.edges[n], func(e edge) bool { return !useful[e.to] })
	}
}

// closeForwards adds to sets all that can be reached from them. It stops if it comes to a full node, and reports that.
func (s *finiteSearch) closeForwards(sets region) (full bool) {
	frontier := slices.Clone(sets)
	for _, component := range slices.Backward(sccOrder(s.edges)) {
		for grown := true; grown; {
			grown = false
			for _, n := range slices.Backward(component) {
				from := frontier[n]
				if from != dd.False && n != s.root && s.nodes[n].full {
					return true
				}
				frontier[n], grown = dd.False, grown || from != dd.False
				for _, e := range s.edges[n] {
					fresh := s.Minus(s.image(e.step, from), sets[e.to])
					frontier[e.to], sets[e.to] = s.Or(frontier[e.to], fresh), s.Or(sets[e.to], fresh)
				}
			}
		}
	}
	return false
}

// image returns the values into which a step leads from before. It takes the tests first, and eliminates an old value as
// soon as no part reads it. A variable that is constant in before is substituted, which keeps most parts small.
func (s *finiteSearch) image(step *step, before *dd.Node) *dd.Node {
	var assignments []*dd.Node
	for _, part := range step.parts {
		if before == dd.False || part.Canonical() && !slices.ContainsFunc(part.Vars(), primed) {
			before = s.And(before, part)
		} else {
			assignments = append(assignments, part)
		}
	}
	if before == dd.False {
		return dd.False
	}
	constants := constantsOf(s.Factors(before))
	unread := step.writes
	for i, part := range assignments {
		assignments[i] = s.Fix(part, func(v *expr.Var) (x expr.Value, ok bool) {
			x, ok = constants[v]
			return x, ok
		})
	}
	for i, part := range assignments {
		before = s.And(before, s.expand(part))
		read := slices.DeleteFunc(slices.Clone(unread), func(v *expr.Var) bool {
			return !slices.ContainsFunc(assignments[i+1:], func(later *dd.Node) bool { return later.MayTest(v) })
		})
		before = s.Exists(before, except(unread, read)...)
		unread = read
	}
	return s.renamed(s.Exists(before, unread...), nexts(step.writes), (*expr.Var).Now)
}

// constantsOf returns the variables to which one of some sets leaves a single value.
func constantsOf(sets []*dd.Node) map[*expr.Var]expr.Value {
	constants := map[*expr.Var]expr.Value{}
	for _, f := range sets {
		i := slices.Index(f.Kids, dd.True)
		if i < 0 || slices.ContainsFunc(slices.Delete(slices.Clone(f.Kids), i, i+1), func(kid *dd.Node) bool { return kid != dd.False }) {
			continue
		}
		if v := f.Axis.Vars[0]; v.Type == expr.BoolType {
			constants[v] = expr.Value{Bool: i == 1}
		} else if n, ok := f.Interval(i).Point(); ok {
			constants[v] = expr.Value{Num: n}
		}
	}
	return constants
}

// expand returns a set that tests single variables only, and is f for the values within their bounds.
func (s *finiteSearch) expand(f *dd.Node) *dd.Node {
	if f.Canonical() {
		return f
	}
	return memo(s.expanded, f, func() *dd.Node {
		all := dd.False
		for _, kid := range f.DistinctKids() {
			if kid != dd.False {
				all = s.Or(all, s.And(s.expandTest(s.Toward(f, kid)), s.expand(kid)))
			}
		}
		return all
	})
}

// expandTest is expand for a set that tests one axis.
func (s *finiteSearch) expandTest(test *dd.Node) *dd.Node {
	if test.Canonical() {
		return test
	}
	return memo(s.expanded, test, func() *dd.Node {
		v, all := test.Axis.Vars[0], dd.False
		for _, x := range valuesOf(v) {
			rest := s.Fix(test, func(w *expr.Var) (expr.Value, bool) { return x, w == v })
			all = s.Or(all, s.And(s.From(expr.Is(v, x)), s.expandTest(rest)))
		}
		return all
	})
}
