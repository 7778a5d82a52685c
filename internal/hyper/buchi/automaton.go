package buchi

import (
	"context"
	"slices"

	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/ltl"
)

// Class says what an automaton's acceptance comes to. The cheaper classes are cheaper to complement.
type Class uint8

// The classes. A run is accepting if it takes accepting edges again and again, whatever the class.
const (
	// Weak: from some point on, a run takes only accepting edges, or none.
	Weak Class = 1 << iota
	// Safety: every edge is accepting. Such an automaton is Weak too.
	Safety
	// Guarantee: an accepting run gets to a Full state. Such an automaton is Weak too.
	Guarantee
)

// Is reports whether c is all of other.
func (c Class) Is(other Class) bool { return c&other == other }

// Edge leads to a state.
type Edge struct {
	To        int32
	Accepting bool
}

// Automaton accepts the traces that satisfy a formula. Its states are numbered from 0, the initial one, as they are met.
//
// It is the tableau of Couvreur ("On-the-fly verification of linear temporal logic", 1999): a state is a set of
// obligations, with the Until that it waits for next. The edges of a state hang in a decision tree over Predicates,
// which grows only along the letters that are read, so the automaton never pays for letters that no system has.
type Automaton struct {
	// Predicates are the formula's largest parts that speak of the present step only.
	Predicates []*term.Expr
	Class      Class

	b        *Builder
	literals map[*Node]Literal
	sets     intern.Lists[int32] // of obligations
	states   intern.Pairs        // a set, and an Until's id
	trees    []*decision         // by state
}

// Literal says that one of the Predicates holds, or that it doesn't.
type Literal struct {
	Predicate int
	Holds     bool
}

// decision is a node of a state's tree. It tests a predicate or, if that is -1, has the edges.
type decision struct {
	predicate int
	edges     []Edge
	below     [2]*decision
}

// Automaton returns the automaton of n.
func (b *Builder) Automaton(n *Node) *Automaton {
	a := &Automaton{b: b, literals: map[*Node]Literal{}}
	if !n.recurrence {
		a.Class |= Weak
	}
	if !n.until {
		a.Class |= Safety
	}
	if !n.release {
		a.Class |= Guarantee
	}
	a.collect(n, map[*Node]bool{})
	a.state(obligations(n), 0)
	return a
}

func (a *Automaton) collect(n *Node, seen map[*Node]bool) {
	if seen[n] || n == a.b.True || n == a.b.False {
		return
	}
	seen[n] = true
	if n.Temporal {
		for _, arg := range n.Args {
			a.collect(arg, seen)
		}
		return
	}
	opposite := a.b.Not(n)
	seen[opposite] = true
	a.literals[n], a.literals[opposite] = Literal{len(a.Predicates), true}, Literal{len(a.Predicates), false}
	a.Predicates = append(a.Predicates, n.Expr())
}

// obligations returns the ids of n's conjuncts.
func obligations(n *Node) []int32 {
	if n.Op == ltl.True {
		return nil
	} else if n.Op != ltl.And || !n.Temporal {
		return []int32{n.id}
	}
	ids := make([]int32, len(n.Args))
	for i, arg := range n.Args {
		ids[i] = arg.id
	}
	return ids
}

func (a *Automaton) state(owed []int32, awaited int32) int32 {
	set, _ := a.sets.Add(owed)
	q, fresh := a.states.Add(set, awaited)
	if fresh {
		a.trees = append(a.trees, nil)
	}
	return q
}

// Len returns how many states have been met.
func (a *Automaton) Len() int { return len(a.trees) }

// Full reports whether q owes nothing, and so accepts every trace.
func (a *Automaton) Full(q int32) bool {
	set, _ := a.states.Get(q)
	return len(a.sets.Get(set)) == 0
}

// Step returns the edges from q on a letter, of which it asks no more than it needs.
// It fails with a system.ErrUndecided if they are too many.
func (a *Automaton) Step(q int32, holds func(predicate int) bool) ([]Edge, error) {
	for d := a.trees[q]; d != nil; d = d.below[term.Bit(holds(d.predicate))] {
		if d.predicate < 0 {
			return d.edges, nil
		}
	}
	return a.grow(q, holds)
}

// Transition is an edge with the letters that take it.
type Transition struct {
	When []Literal
	Edge
}

// Transitions lists the whole automaton, by state. Two conditions of one state are equal or exclude each other,
// so it is deterministic if none occurs twice. It fails with a system.ErrUndecided past most conditions.
func (a *Automaton) Transitions(ctx context.Context, most int) ([][]Transition, error) {
	var all [][]Transition
	for q := int32(0); int(q) < a.Len(); q++ {
		var from []Transition
		for path, more := []Literal(nil), true; more; {
			edges, err := a.Step(q, func(predicate int) bool {
				if !slices.Contains(path, Literal{predicate, true}) && !slices.Contains(path, Literal{predicate, false}) {
					path = append(path, Literal{predicate, false})
				}
				return slices.Contains(path, Literal{predicate, true})
			})
			most--
			if err == nil && most < 0 {
				err = system.Undecidedf("the formula's automaton is too large")
			} else if err == nil {
				err = ctx.Err()
			}
			if err != nil {
				return nil, err
			}
			for _, edge := range edges {
				from = append(from, Transition{slices.Clone(path), edge})
			}
			for len(path) > 0 && path[len(path)-1].Holds {
				path = path[:len(path)-1]
			}
			more = len(path) > 0
			if more {
				path[len(path)-1].Holds = true
			}
		}
		all = append(all, from)
	}
	return all, nil
}
