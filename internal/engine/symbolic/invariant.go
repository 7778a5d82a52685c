package symbolic

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/horn"
)

// widen gives a component whose fixpoint didn't end sets that hold its targets and are closed under pre-images.
// It guesses bounds and drops those that a step breaks (Flanagan and Leino's Houdini). True is always such a set.
// The guesses need only hold beyond the sets of found, which are lower bounds, or nil.
func (s *search) widen(component []int, found []*dd.Node) {
	if !s.Late() && s.UnlessSolverFails(func() { s.keepUnbroken(component, found) }) && !s.Late() {
		return
	}
	for _, n := range component {
		s.sets[n] = dd.True
	}
}

func (s *search) keepUnbroken(component []int, found []*dd.Node) {
	guesses := append(s.guesses(component), dd.False)
	known := func(n int) *dd.Node {
		if found == nil {
			return dd.False
		}
		return found[n]
	}
	kept, seeds, rest := map[int][]*dd.Node{}, map[int]*dd.Node{}, map[int]*dd.Node{}
	for _, n := range component {
		s.sets[n], rest[n] = known(n), dd.False
	}
	for _, n := range component {
		seeds[n] = s.Minus(s.ahead(n, s.side(s.graph.Targets[n]), func(to int) *dd.Node { return s.sets[to] }), known(n))
	}
	for changed := true; changed && !s.Late(); {
		changed = false
		for _, n := range component {
			needed := s.ahead(n, seeds[n], func(to int) *dd.Node { return cmp.Or(rest[to], dd.False) })
			if s.Implies(needed, rest[n]) {
				continue
			}
			if kept[n] == nil && found != nil {
				kept[n] = slices.Concat(guesses, s.around(needed))
			} else if kept[n] == nil {
				kept[n] = slices.Clone(guesses)
			}
			kept[n] = slices.DeleteFunc(kept[n], func(guess *dd.Node) bool { return !s.Implies(needed, guess) })
			rest[n], changed = s.Prune(s.All(kept[n]...)), true
		}
	}
	for _, n := range component {
		s.sets[n] = s.Or(known(n), rest[n])
	}
}

// ahead returns f, and the values with which node n can step into the sets of onward.
func (s *search) ahead(n int, f *dd.Node, onward func(to int) *dd.Node) *dd.Node {
	for i := range s.graph.Edges[n] {
		edge := &s.graph.Edges[n][i]
		f = s.Or(f, s.before(edge, onward(edge.To)))
	}
	return f
}

// around returns the bounds from above and from below that the numbers of one member of f give.
func (s *search) around(f *dd.Node) (bounds []*dd.Node) {
	member := s.Sample(f)
	for _, v := range f.Vars() {
		if v.Type.Numeric() {
			x, at := expr.Variable(v), expr.Constant(member[v].Num)
			bounds = append(bounds, s.Compare(x, expr.GreaterEq, at), s.Compare(x, expr.LessEq, at))
		}
	}
	return bounds
}

// maxGuesses caps the cost of widening, which is a test for emptiness per guess, node and round.
const maxGuesses = 160

// guesses returns each side of the tests in and around a component, and the sign, the parity and the order of
// the variables that it writes.
func (s *search) guesses(component []int) []*dd.Node {
	var guesses []*dd.Node
	guess := func(f *dd.Node) {
		if f.Axis != nil && len(guesses) < maxGuesses && !slices.Contains(guesses, f) {
			guesses = append(guesses, f, s.Not(f))
		}
	}
	var written []*expr.Var
	var sets []*dd.Node
	for _, n := range component {
		if len(s.pieces[n]) > 0 {
			sets = append(sets, s.pieces[n][0].set)
		}
		for _, edge := range s.graph.Edges[n] {
			written = expr.SortVars(append(written, edge.Step.Writes...))
			sets = append(sets, edge.Step.Guard, s.side(edge.Test))
		}
	}
	written = slices.DeleteFunc(written, func(v *expr.Var) bool { return !v.Type.Numeric() })
	for _, v := range written {
		guess(s.Compare(expr.Variable(v), expr.GreaterEq, expr.Term{}))
		guess(s.Compare(expr.Variable(v), expr.Greater, expr.Term{}))
	}
	for _, set := range sets {
		set.Walk(func(f *dd.Node) bool {
			for _, side := range s.sides(f) {
				if !slices.ContainsFunc(f.Axis.Vars, primed) {
					guess(side)
				} else if v := f.Axis.Vars[0]; f.Axis.Single() {
					guess(s.Substitute(side, map[*expr.Var]expr.Term{v: expr.Variable(v.Now())}))
				}
			}
			return len(guesses) < maxGuesses
		})
	}
	for i, v := range written {
		for _, w := range written[:min(i, 4)] {
			guess(s.Compare(expr.Variable(v), expr.GreaterEq, expr.Variable(w)))
			guess(s.Compare(expr.Variable(v), expr.Greater, expr.Variable(w)))
		}
		if v.Type == expr.IntType {
			guess(s.Compare(expr.Mod(expr.Variable(v), expr.Int(2)), expr.Eq, expr.Term{}))
		}
	}
	return guesses
}

// sides returns, for the first and the last cut of f's top node, the values above it; for a string, its first point.
func (s *search) sides(f *dd.Node) []*dd.Node {
	if f.Axis.Type() == expr.StringType {
		return []*dd.Node{s.Within(f.Interval(1))}
	}
	return []*dd.Node{s.Within(f.Interval(0)), s.Within(f.Interval(len(f.Cuts)))}
}

// maxLocations is the largest graph that is put to Spacer.
const maxLocations = 2000

// Unreachable reports whether an inductive invariant shows that no target of g can be reached from the values
// start at node from. Z3's Spacer finds the invariant, within effort, and the engine checks it.
func (e *Engine) Unreachable(g *Graph, from int, start *dd.Node, effort int) (proved bool) {
	if len(g.Edges) > maxLocations || e.Late() {
		return false
	}
	system := &horn.System{Vars: g.Vars, Locations: len(g.Edges), Start: slices.Repeat([]*expr.Formula{expr.False}, len(g.Edges))}
	system.Start[from] = e.Formula(start)
	for n, edges := range g.Edges {
		system.Bad = append(system.Bad, e.Formula(g.Targets[n].Upper))
		for _, edge := range edges {
			guard := e.Formula(e.And(edge.Test.Upper, edge.Step.Guard))
			system.Rules = append(system.Rules, horn.Rule{From: n, To: edge.To, Guard: guard, Writes: edge.Step.Writes})
		}
	}
	e.WithinBudget(func() {
		candidate, err := e.z3().Invariant(e.soft, system, effort)
		e.must(err)
		if candidate == nil {
			return
		}
		invariant := make([]*dd.Node, len(candidate))
		for n, f := range candidate {
			invariant[n] = e.From(f)
		}
		proved = e.Implies(start, invariant[from]) && e.inductive(g, invariant)
	})
	return proved
}

// inductive reports whether no step leaves invariant, and it holds no target.
func (e *Engine) inductive(g *Graph, invariant []*dd.Node) bool {
	for n, edges := range g.Edges {
		if !e.Empty(e.And(invariant[n], g.Targets[n].Upper)) {
			return false
		}
		for _, edge := range edges {
			if !e.Empty(e.All(invariant[n], edge.Test.Upper, e.into(edge.Step, e.Not(invariant[edge.To])))) {
				return false
			}
		}
	}
	return true
}
