package buchi

import (
	"slices"

	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/ltl"
)

// maxWays bounds the edges of one state on one letter.
const maxWays = 4096

// way is one way to meet a formula at the present step: what it leaves owed, and which Untils it puts off.
// Both are sorted ids.
type way struct{ owed, putOff []int32 }

// expansion works out the ways of one state on one letter. It asks for predicates in an order that depends only
// on the answers so far, which is why the questions of all letters form a tree.
type expansion struct {
	*Automaton
	holds   func(predicate int) bool
	place   **decision // where the next question hangs
	answers map[int]bool
	ways    map[*Node][]way
	tooMany bool
}

// grow adds a letter's branch to q's tree, and returns its edges.
func (a *Automaton) grow(q int32, holds func(int) bool) ([]Edge, error) {
	root := a.trees[q]
	x := &expansion{Automaton: a, holds: holds, place: &root, answers: map[int]bool{}, ways: map[*Node][]way{}}
	set, awaited := a.states.Get(q)
	ways := []way{{}}
	for _, id := range a.sets.Get(set) {
		ways = x.both(ways, a.b.nodes[id])
	}
	if x.tooMany {
		return nil, system.Undecidedf("the formula's automaton has more than %d edges for one state and letter", maxWays)
	}
	slices.SortStableFunc(ways, func(v, w way) int { return len(v.putOff) - len(w.putOff) })
	leaf := &decision{predicate: -1}
	for _, w := range ways {
		if edge := a.edge(w, awaited); !slices.Contains(leaf.edges, edge) {
			leaf.edges = append(leaf.edges, edge)
		}
	}
	*x.place = leaf
	a.trees[q] = root
	return leaf.edges, nil
}

// edge accepts when the wait has passed the last Until, each at a step that didn't put it off.
// In a weak automaton no Until comes back, so it is enough that none is left.
func (a *Automaton) edge(w way, awaited int32) Edge {
	var implied []int32
	for _, id := range w.owed {
		if n := a.b.nodes[id]; n.Op == ltl.Release {
			implied = merge(implied, obligations(n.Args[1]))
		}
	}
	owed := slices.DeleteFunc(slices.Clone(w.owed), func(id int32) bool { return slices.Contains(implied, id) })
	if a.Class.Is(Weak) {
		return Edge{a.state(owed, 0), !slices.ContainsFunc(owed, func(id int32) bool { return a.b.nodes[id].until })}
	}
	if at, _ := slices.BinarySearch(w.putOff, awaited); at < len(w.putOff) {
		return Edge{a.state(owed, w.putOff[at]), false}
	}
	return Edge{a.state(owed, 0), true}
}

func (x *expansion) ask(predicate int) bool {
	answer, known := x.answers[predicate]
	if !known {
		answer = x.holds(predicate)
		if *x.place == nil {
			*x.place = &decision{predicate: predicate}
		}
		x.answers[predicate], x.place = answer, &(*x.place).below[term.Bit(answer)]
	}
	return answer
}

func (x *expansion) of(n *Node) []way {
	if !n.Temporal {
		if n == x.b.True || n != x.b.False && x.ask(x.literals[n].Predicate) == x.literals[n].Holds {
			return []way{{}}
		}
		return nil
	}
	ways, known := x.ways[n]
	if known {
		return ways
	}
	self := []int32{n.id}
	switch n.Op {
	case ltl.Next:
		ways = []way{{owed: obligations(n.Args[0])}}
	case ltl.And:
		ways = []way{{}}
		for _, arg := range n.Args {
			ways = x.both(ways, arg)
		}
	case ltl.Or:
		for _, arg := range n.Args {
			if !free(ways) {
				ways = x.either(ways, x.of(arg))
			}
		}
	case ltl.Until:
		ways = x.of(n.Args[1])
		if !free(ways) {
			ways = x.either(ways, x.both([]way{{self, self}}, n.Args[0]))
		}
	default:
		ways = x.of(n.Args[1])
		if ways != nil {
			ways = x.product(ways, x.either(x.of(n.Args[0]), []way{{owed: self}}))
		}
	}
	x.ways[n] = ways
	return ways
}

// free reports whether there is a way that owes nothing, which makes all others needless.
func free(ways []way) bool { return len(ways) == 1 && len(ways[0].owed) == 0 }

func (x *expansion) both(ways []way, n *Node) []way {
	if ways == nil {
		return nil
	}
	return x.product(ways, x.of(n))
}

func (x *expansion) product(left, right []way) []way {
	var ways []way
	x.tooMany = x.tooMany || len(left)*len(right) > maxWays
	if x.tooMany {
		return nil
	}
	for _, v := range left {
		for _, w := range right {
			ways = add(ways, way{merge(v.owed, w.owed), merge(v.putOff, w.putOff)})
		}
	}
	return ways
}

func (x *expansion) either(left, right []way) []way {
	x.tooMany = x.tooMany || len(left)+len(right) > maxWays
	if x.tooMany {
		return nil
	}
	ways := slices.Clone(left)
	for _, w := range right {
		ways = add(ways, w)
	}
	return ways
}

// add keeps only the ways that no other undercuts.
func add(ways []way, w way) []way {
	if slices.ContainsFunc(ways, func(v way) bool { return v.undercuts(w) }) {
		return ways
	}
	return append(slices.DeleteFunc(ways, w.undercuts), w)
}

func (w way) undercuts(other way) bool {
	return Subset(w.owed, other.owed) && Subset(w.putOff, other.putOff)
}

// Subset reports whether all of one sorted list is in another.
func Subset(part, whole []int32) bool {
	for i, n := range part {
		for len(whole) > 0 && whole[0] < n {
			whole = whole[1:]
		}
		if len(whole) < len(part)-i || whole[0] != n {
			return false
		}
	}
	return true
}

func merge(a, b []int32) []int32 {
	if len(a) == 0 {
		return b
	} else if len(b) == 0 {
		return a
	}
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}
