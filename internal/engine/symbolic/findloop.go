package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

const (
	maxLoops   = 24  // at one node
	maxReturns = 12  // to a node, within one cycle
	maxStarts  = 3   // returns at which a cycle may begin
	maxCycle   = 400 // edges
)

// walk is a run from a node that comes back to it.
type walk struct {
	edges   []*Edge
	returns []int // how many edges lead to each visit of the node, the first one included
	values  []expr.Values
}

// walkFrom follows a member of fresh at node n towards its target, for as long as it stays in the component.
func (s *search) walkFrom(n int, fresh *dd.Node) walk {
	values := s.Member(fresh, len(s.graph.Vars))
	w := walk{returns: []int{0}, values: []expr.Values{values}}
	for at := n; len(w.edges) < maxCycle && len(w.returns) <= maxReturns; {
		p := s.onward(at, values)
		if p.via == nil || !s.inside[p.via.To] {
			break
		}
		w.edges, at, values = append(w.edges, p.via), p.via.To, s.Step(p.via.Step, values, p.onward)
		if at == n {
			w.returns, w.values = append(w.returns, len(w.edges)), append(w.values, values)
		}
	}
	return w
}

// lifetimes are the numbers of rounds by which loops are ranked.
var lifetimes = []int64{16, 1 << 10, 1 << 20}

// findLoop returns an accelerated edge that adds to the set of node n, or nil.
//
// A cycle that passes n once is taken as it is. Of longer ones it takes the one that can repeat most often,
// and none that can't repeat often: they would only clutter the sets.
func (s *search) findLoop(n int, fresh *dd.Node, known []arrow) (found *Edge) {
	s.UnlessSolverFails(func() {
		w, best := s.walkFrom(n, fresh), 0
		for length := 1; length < len(w.returns); length++ {
			for from := 0; from < maxStarts && from+length < len(w.returns); from++ {
				cycle := w.edges[w.returns[from]:w.returns[from+length]]
				for _, l := range s.loopsOf(cycle, w.values[from], w.values[from+length]) {
					rank := len(lifetimes)
					for length > 1 && rank > best && !s.lasts(l.middle, lifetimes[rank-1]) {
						rank--
					}
					if edge := s.edgeOf(n, l); rank > best && s.useful(edge, known, w.values[from+length]) {
						found, best = edge, rank
						if best == len(lifetimes) {
							return
						}
					}
				}
			}
		}
	})
	return found
}

// loopsOf returns the ways to accelerate a cycle that leads from before to after.
func (s *search) loopsOf(cycle []*Edge, before, after expr.Values) []*loop {
	if !s.goesOn(cycle, before, after) {
		return nil
	}
	round := s.test(dd.True)
	for _, edge := range cycle {
		round = s.compose(s.compose(round, s.test(s.side(edge.Test))), edge.Step)
		if round.Guard.Size() > 10*smallSet {
			return nil
		}
	}
	return s.accelerate(cycle, round, before, after)
}

// goesOn reports whether a cycle that leads from before to after has a round with the same strides just before
// that one, or just after it. Most cycles that do more than add constants fail this, at little cost.
func (s *search) goesOn(cycle []*Edge, before, after expr.Values) bool {
	var read, written []*expr.Var // read holds those whose value at the start of a round matters
	for _, edge := range cycle {
		for _, v := range slices.Concat(s.side(edge.Test).Vars(), edge.Step.Guard.Vars()) {
			if !v.Primed && v.Type.Numeric() && !slices.Contains(written, v) {
				read = append(read, v)
			}
		}
		written = expr.SortVars(append(written, edge.Step.Writes...))
	}
	counters := slices.DeleteFunc(written, func(v *expr.Var) bool { return !slices.Contains(read, v) })
	moved := func(values expr.Values, rounds int64) expr.Values {
		values = slices.Clone(values)
		for _, v := range counters {
			values[v.Index].Num = values[v.Index].Num.Add(after[v.Index].Num.Sub(before[v.Index].Num).Mul(expr.Int(rounds)))
		}
		return values
	}
	return slices.ContainsFunc([]int64{-1, 1}, func(rounds int64) bool {
		set := s.Point(counters, moved(after, rounds))
		for _, edge := range slices.Backward(cycle) {
			set = s.before(edge, set)
		}
		return s.Holds(set, moved(before, rounds).Env())
	})
}

func (e *Engine) edgeOf(n int, l *loop) *Edge {
	edge := &Edge{To: n, Test: Everything, Step: l.middle, loop: l}
	if l.last != nil {
		edge.Step = e.compose(l.middle, l.last)
	}
	return edge
}

// useful reports whether an accelerated edge is new, and leads from outside its node's set to values in it or near them.
func (s *search) useful(edge *Edge, known []arrow, values expr.Values) bool {
	if slices.ContainsFunc(known, func(a arrow) bool { return a.Step.Guard == edge.Step.Guard }) {
		return false
	}
	set := s.sets[edge.To]
	gains := func(onward *dd.Node) bool { return !s.Implies(s.before(edge, onward), set) }
	return gains(s.Point(s.graph.Vars, values)) || gains(s.convexPart(set, values.Env()))
}
