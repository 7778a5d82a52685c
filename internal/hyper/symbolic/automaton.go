package symbolic

import (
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

// breakpoints is a weak automaton made deterministic, so that a player needs no foresight to choose its edges.
// A run accepts if from some point on all its edges do.
type breakpoints struct {
	weak   *buchi.Automaton
	states intern.Lists[int32] // the sets of buchi.Breakpoint
	step   buchi.Breakpoint
}

func newBreakpoints(weak *buchi.Automaton) *breakpoints {
	b := &breakpoints{weak: weak}
	b.states.Add([]int32{1})
	return b
}

func (b *breakpoints) Full(q int32) bool { return b.weak.Full(b.states.Get(q)[0] / 2) }

func (b *breakpoints) Step(q int32, holds func(int) bool) ([]buchi.Edge, error) {
	b.step.Begin(b.states.Get(q))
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
			b.step.Add(member, edge)
		}
	}
	next, marked := b.step.End()
	if len(next) == 0 {
		return nil, nil
	}
	to, _ := b.states.Add(next)
	return []buchi.Edge{{To: to, Accepting: marked}}, nil
}
