package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/intern"
)

// automaton reads the predicates of a buchi.Automaton. Its first state is 0.
type automaton interface {
	Step(q int32, holds func(predicate int) bool) ([]buchi.Edge, error)
	Full(q int32) bool
}

// universal accepts every trace, but never says that it is Full, so a search goes on to a lasso.
type universal struct{}

func (universal) Step(int32, func(int) bool) ([]buchi.Edge, error) {
	return []buchi.Edge{{Accepting: true}}, nil
}

func (universal) Full(int32) bool { return false }

// rejecting has a run on every trace, and accepts none.
type rejecting struct{}

func (rejecting) Step(int32, func(int) bool) ([]buchi.Edge, error) { return []buchi.Edge{{}}, nil }

func (rejecting) Full(int32) bool { return false }

// breakpoints is a weak automaton made deterministic (Miyano and Hayashi, "Alternating finite automata on ω-words",
// 1984), so that a player needs no foresight to choose its edges. A run accepts if from some point on all its edges do.
//
// A state lists each state q that the weak automaton may be in, as 2q+1 if some run has come there by accepting edges
// alone since the last breakpoint, and else as 2q.
type breakpoints struct {
	weak   *buchi.Automaton
	states intern.Lists[int32]
}

func newBreakpoints(weak *buchi.Automaton) *breakpoints {
	b := &breakpoints{weak: weak}
	b.states.Add([]int32{1})
	return b
}

func (b *breakpoints) Full(q int32) bool { return b.weak.Full(b.states.Get(q)[0] / 2) }

func (b *breakpoints) Step(q int32, holds func(int) bool) ([]buchi.Edge, error) {
	var next []int32
	accepting := false
	for _, member := range b.states.Get(q) {
		edges, err := b.weak.Step(member/2, holds)
		if err != nil {
			return nil, err
		}
		for _, edge := range edges {
			if b.weak.Full(edge.To) {
				to, _ := b.states.Add([]int32{2*edge.To + 1})
				return []buchi.Edge{{To: to, Accepting: true}}, nil
			}
			next = append(next, 2*edge.To)
			if member%2 == 1 && edge.Accepting {
				next[len(next)-1]++
				accepting = true
			}
		}
	}
	if next == nil {
		return nil, nil
	}
	for i := 0; i < len(next) && !accepting; i++ {
		next[i]++
	}
	slices.SortFunc(next, func(a, b int32) int { return int(b - a) })
	to, _ := b.states.Add(slices.CompactFunc(next, func(a, b int32) bool { return a/2 == b/2 }))
	return []buchi.Edge{{To: to, Accepting: accepting}}, nil
}
