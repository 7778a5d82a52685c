// Package dd keeps sets of values as hash-consed decision diagrams, after Chaki, Gurfinkel and Strichman,
// "Decision diagrams for linear arithmetic" (FMCAD 2009). A node splits one Axis into intervals.
//
// A diagram whose axes are all single variables is canonical. With other axes, a path may be one that no
// values take, and only a solver can tell.
package dd

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// Node is a set of values. It is immutable, and equal diagrams of one Store are the same pointer.
type Node struct {
	Axis *Axis   // nil in True and False
	Cuts []Cut   // ascending
	Kids []*Node // one more than Cuts, and no two neighbours alike

	id       uint32
	size     int32 // 0 until Size is asked
	related  bool  // some axis at or below is no single variable
	mask     uint64
	opposite *Node
	chain    *Node // the next with the same hash
}

// The set of all values, and the empty set. Every Store shares them.
var (
	True  = &Node{id: 1}
	False = &Node{id: 0}
)

// Store makes and remembers diagrams. It serves one goroutine at a time, and never frees a node.
type Store struct {
	// Poll, if set, is called now and then during long operations, which it may end by a panic.
	Poll func()

	nodes     map[uint64]*Node
	axes      map[uint64][]*Axis
	ands      map[uint64]*Node
	ors       map[uint64]*Node
	formulas  map[*Node]*expr.Formula
	factors   map[*Node][]*Node
	periodic  map[*Node]periodicForm
	codes     map[string]int64
	literals  []string
	count     uint32
	steps     int
	nextPoll  int
	mentioned map[uint64]bool // the hashes of the constants that the user wrote
}

// NewStore returns an empty Store.
func NewStore() *Store {
	return &Store{
		nodes: map[uint64]*Node{}, axes: map[uint64][]*Axis{}, ands: map[uint64]*Node{}, ors: map[uint64]*Node{},
		formulas: map[*Node]*expr.Formula{True: expr.True, False: expr.False}, factors: map[*Node][]*Node{},
		periodic: map[*Node]periodicForm{}, codes: map[string]int64{}, mentioned: map[uint64]bool{}, count: 1,
	}
}

// Steps counts the work done so far. Unlike time, it is the same in every run.
func (s *Store) Steps() int { return s.steps }

// Tick counts steps of work, each about a microsecond, and polls now and then.
func (s *Store) Tick(steps int) {
	s.steps += steps
	if s.steps >= s.nextPoll && s.Poll != nil {
		s.nextPoll = s.steps + 256
		s.Poll()
	}
}

// Bool returns True or False.
func Bool(b bool) *Node {
	if b {
		return True
	}
	return False
}

// Canonical reports whether f tests single variables only, so that it is empty only if it is False.
func (f *Node) Canonical() bool { return !f.related }

// node returns the diagram with the given parts. The axis must come before those of the kids.
// It overwrites cuts and kids, and keeps neither.
func (s *Store) node(axis *Axis, cuts []Cut, kids []*Node) *Node {
	s.Tick(1 + len(cuts)/8)
	if len(cuts) > 0 { // long numbers are slow to compare
		s.Tick(len(cuts) * (cuts[len(cuts)/2].At.Bits() / 128))
	}
	n := 0
	for i, cut := range cuts {
		if kids[i+1] != kids[n] {
			cuts[n], kids[n+1] = cut, kids[i+1]
			n++
		}
	}
	if n == 0 {
		return kids[0]
	}
	cuts, kids = cuts[:n], kids[:n+1]
	hash := axis.hash + uint64(kids[n].id)
	for i, cut := range cuts {
		hash = (hash*1000003+cut.At.Hash())*1000003 + uint64(kids[i].id)
	}
	first := s.nodes[hash]
	for f := first; f != nil; f = f.chain {
		if f.Axis == axis && slices.Equal(f.Kids, kids) && slices.EqualFunc(f.Cuts, cuts, Cut.equal) {
			return f
		}
	}
	s.count++
	f := &Node{Axis: axis, Cuts: slices.Clone(cuts), Kids: slices.Clone(kids), id: s.count, related: !axis.Single(), mask: axis.mask, chain: first}
	for _, kid := range kids {
		f.related = f.related || kid.related
		f.mask |= kid.mask
	}
	s.nodes[hash] = f
	return f
}

// Branch returns the set that is kids[i] where the axis lies in the i-th interval between cuts.
// The kids may test any axes.
func (s *Store) Branch(axis *Axis, cuts []Cut, kids []*Node) *Node {
	var top *Axis
	for _, kid := range kids {
		if kid.Axis != nil && (top == nil || kid.Axis.before(top)) {
			top = kid.Axis
		}
	}
	if top == nil || axis.before(top) {
		return s.node(axis, slices.Clone(cuts), slices.Clone(kids))
	}
	union := False
	for i, kid := range kids {
		if kid != False && slices.Index(kids, kid) == i {
			union = s.Or(union, s.And(s.where(axis, cuts, kids, kid), kid))
		}
	}
	return union
}

func (s *Store) where(axis *Axis, cuts []Cut, kids []*Node, kid *Node) *Node {
	taken := make([]*Node, len(kids))
	for i := range kids {
		taken[i] = Bool(kids[i] == kid)
	}
	return s.node(axis, slices.Clone(cuts), taken)
}

// Toward returns the set of values of f's axis that lead to kid.
func (s *Store) Toward(f, kid *Node) *Node { return s.where(f.Axis, f.Cuts, f.Kids, kid) }

// Not returns the complement of f.
func (s *Store) Not(f *Node) *Node {
	if f.Axis == nil {
		return Bool(f == False)
	}
	if f.opposite == nil {
		g := s.mapKids(f, s.Not)
		f.opposite, g.opposite = g, f
	}
	return f.opposite
}

// mapKids replaces the kids of f with diagrams whose axes still come after f's.
func (s *Store) mapKids(f *Node, replace func(*Node) *Node) *Node {
	cuts, kids := append(make([]Cut, 0, 4), f.Cuts...), make([]*Node, 0, 5)
	for _, kid := range f.Kids {
		kids = append(kids, replace(kid))
	}
	return s.node(f.Axis, cuts, kids)
}

// And returns the intersection of f and g.
func (s *Store) And(f, g *Node) *Node { return s.apply(f, g, False, s.ands) }

// Or returns the union of f and g.
func (s *Store) Or(f, g *Node) *Node { return s.apply(f, g, True, s.ors) }

// Minus returns what is in f and not in g.
func (s *Store) Minus(f, g *Node) *Node {
	if f == False || f == g {
		return False
	}
	return s.And(f, s.Not(g))
}

// All returns the intersection of sets.
func (s *Store) All(sets ...*Node) *Node { return fold(sets, True, s.And) }

// Any returns the union of sets.
func (s *Store) Any(sets ...*Node) *Node { return fold(sets, False, s.Or) }

// fold joins halves, which keeps a long list from costing its square.
func fold(sets []*Node, neutral *Node, join func(f, g *Node) *Node) *Node {
	switch len(sets) {
	case 0:
		return neutral
	case 1:
		return sets[0]
	}
	return join(fold(sets[:len(sets)/2], neutral, join), fold(sets[len(sets)/2:], neutral, join))
}

func (s *Store) apply(f, g, absorbing *Node, cache map[uint64]*Node) *Node {
	if f.id > g.id {
		f, g = g, f
	}
	switch {
	case f == absorbing || g == absorbing || f.opposite == g:
		return absorbing
	case f.Axis == nil || f == g:
		return g
	}
	key := uint64(f.id)<<32 | uint64(g.id)
	if h, ok := cache[key]; ok {
		return h
	}
	if g.Axis.before(f.Axis) {
		f, g = g, f
	}
	otherCuts, otherKids := g.Cuts, g.Kids
	if f.Axis != g.Axis {
		otherCuts, otherKids = nil, []*Node{g}
	}
	cuts, kids := make([]Cut, 0, 6), make([]*Node, 0, 7)
	for i, j := 0, 0; ; {
		kids = append(kids, s.apply(f.Kids[i], otherKids[j], absorbing, cache))
		if i == len(f.Cuts) && j == len(otherCuts) {
			break
		}
		order := -1
		if i == len(f.Cuts) {
			order = 1
		} else if j < len(otherCuts) {
			order = f.Cuts[i].cmp(otherCuts[j])
		}
		if order <= 0 {
			cuts = append(cuts, f.Cuts[i])
			i++
		} else {
			cuts = append(cuts, otherCuts[j])
		}
		if order >= 0 {
			j++
		}
	}
	h := s.node(f.Axis, cuts, kids)
	cache[key] = h
	return h
}
