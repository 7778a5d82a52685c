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
	hash     uint32
	size     int32 // 0 until Size is asked
	related  bool  // some axis at or below is no single variable
	counting bool  // some axis at or below is a counter
	mask     uint64
	opposite *Node
	chain    *Node // the next in its bucket
}

// The set of all values, and the empty set. Every Store shares them.
var (
	True  = &Node{id: 1}
	False = &Node{id: 0}
)

// Store makes and remembers diagrams. It serves one goroutine at a time, and frees nodes only in Collect.
type Store struct {
	// Poll, if set, is called now and then during long operations, which it may end by a panic.
	Poll func()

	nodes     table
	axes      map[uint64][]*Axis
	levels    map[*expr.Var]int64
	counters  map[*expr.Var]bool
	ands      Cache
	ors       Cache
	minuses   Cache
	subsets   Cache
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
		nodes: table{buckets: make([]*Node, firstBuckets)}, axes: map[uint64][]*Axis{},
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
	if len(cuts) > 0 && !axis.counter { // long numbers are slow to compare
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
	return s.unique(axis, cuts[:n], kids[:n+1])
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
		g := s.MapKids(f, s.Not)
		f.opposite, g.opposite = g, f
	}
	return f.opposite
}

// MapKids replaces the kids of f with diagrams whose axes still come after f's.
func (s *Store) MapKids(f *Node, replace func(*Node) *Node) *Node {
	kids := make([]*Node, 0, 8)
	for _, kid := range f.Kids {
		kids = append(kids, replace(kid))
	}
	return s.node(f.Axis, append(make([]Cut, 0, 7), f.Cuts...), kids)
}
