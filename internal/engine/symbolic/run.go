package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// Move is an edge that a run takes, and the values after it.
type Move struct {
	Edge   *Edge
	Values expr.Values
}

// Stretch is a part of a run: Moves, taken Rounds times. Each round adds Drift[i] to the values of Moves[i].
// A plain step is one round of one move, with no Drift.
type Stretch struct {
	Moves  []Move
	Rounds expr.Num
	Drift  []expr.Values
}

// At returns the values after the i-th move of a round, counted from 0.
func (s Stretch) At(round expr.Num, i int) expr.Values {
	if round.Sign() == 0 {
		return s.Moves[i].Values
	}
	values := slices.Clone(s.Moves[i].Values)
	for v := range values {
		values[v].Num = values[v].Num.Add(s.Drift[i][v].Num.Mul(round))
	}
	return values
}

// End returns the values after the last round.
func (s Stretch) End() expr.Values { return s.At(s.Rounds.Sub(expr.One), len(s.Moves)-1) }

// Run returns a run from values at node start to a target. They must be in the lower bound there.
// It is a shortest run, unless it goes round a cycle very often. It fails if it can't be written in a few stretches.
func (f *Fixpoint) Run(start int, values expr.Values) (run []Stretch, ok bool) {
	if run, ok := f.least.Shortest(f.least.graph, start, values); ok {
		return run, true
	}
	return f.least.follow(start, values)
}

// follow goes from piece to piece.
func (s *search) follow(n int, values expr.Values) (run []Stretch, ok bool) {
	for {
		p := s.onward(n, values)
		if p.via == nil {
			return run, true
		}
		after := s.Step(p.via.Step, values, p.onward)
		run, ok = s.take(run, p.via, values, after)
		if !ok {
			return nil, false
		}
		n, values = p.via.To, after
	}
}

// Along returns a run that takes the edges of path from before into after. There must be one.
func (e *Engine) Along(path []*Edge, before expr.Values, after *dd.Node) (run []Stretch, ok bool) {
	goals := make([]*dd.Node, len(path))
	for i, edge := range slices.Backward(path) {
		goals[i] = after
		if i > 0 {
			after = e.And(edge.Test.Lower, e.Preimage(edge.Step, after))
		}
	}
	for i, edge := range path {
		values := e.Step(edge.Step, before, goals[i])
		run, ok = e.take(run, edge, before, values)
		if !ok {
			return nil, false
		}
		before = values
	}
	return run, true
}

// take adds to run the step along edge from before to after.
func (e *Engine) take(run []Stretch, edge *Edge, before, after expr.Values) ([]Stretch, bool) {
	if edge.loop == nil {
		return append(run, Stretch{Moves: []Move{{edge, after}}, Rounds: expr.One}), true
	}
	rounds, ok := e.unroll(edge.loop, before, after)
	return append(run, rounds...), ok
}
