package dd

import (
	"math"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// table holds each node of a Store once, in chained buckets whose number is a power of two.
type table struct {
	buckets []*Node
	size    int
}

const firstBuckets = 256

func (t *table) bucket(hash uint32) **Node { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

func (t *table) add(f *Node) {
	bucket := t.bucket(f.hash)
	f.chain = *bucket
	*bucket = f
	t.size++
}

// rebuild moves the nodes that keep passes into so many new buckets.
func (t *table) rebuild(buckets int, keep func(*Node) bool) {
	old := t.buckets
	t.buckets, t.size = make([]*Node, buckets), 0
	for _, f := range old {
		for f != nil {
			next := f.chain
			f.chain = nil
			if keep(f) {
				t.add(f)
			}
			f = next
		}
	}
}

// unique returns the one node with the given parts, of which it keeps no slice.
func (s *Store) unique(axis *Axis, cuts []Cut, kids []*Node) *Node {
	sum := axis.hash + uint64(kids[len(cuts)].id)
	for i := range cuts {
		sum = (sum*1000003+cuts[i].At.Hash())*0xff51afd7ed558ccd + uint64(kids[i].id)
	}
	hash := uint32(mix(sum))
	for f := *s.nodes.bucket(hash); f != nil; f = f.chain {
		if f.hash == hash && f.Axis == axis && slices.Equal(f.Kids, kids) && slices.EqualFunc(f.Cuts, cuts, Cut.equal) {
			return f
		}
	}
	if s.count == math.MaxUint32 {
		panic("dd: the store has used up its numbers for nodes")
	}
	s.count++
	f := allocate(kids)
	f.Axis, f.Cuts, f.id, f.hash = axis, keepCuts(axis, cuts), s.count, hash
	f.related, f.counting, f.mask = !axis.Single(), axis.counter, axis.mask
	for _, kid := range kids {
		f.related = f.related || kid.related
		f.counting = f.counting || kid.counting
		f.mask |= kid.mask
	}
	if s.nodes.size >= len(s.nodes.buckets) {
		s.nodes.rebuild(4*len(s.nodes.buckets), func(*Node) bool { return true })
	}
	s.nodes.add(f)
	return f
}

// allocate returns a node with a copy of kids, in one piece of memory if they are few.
func allocate(kids []*Node) *Node {
	type small struct {
		Node
		room [4]*Node
	}
	if len(kids) > len(small{}.room) {
		return &Node{Kids: slices.Clone(kids)}
	}
	f := &small{}
	n := copy(f.room[:], kids)
	f.Kids = f.room[:n:n]
	return &f.Node
}

// Size is the number of nodes that s holds.
func (s *Store) Size() int { return s.nodes.size }

// Mark is a moment in the life of a Store.
type Mark uint32

// Mark returns the present moment.
func (s *Store) Mark() Mark { return Mark(s.count) }

// Collect frees the nodes that test a counter and were made since a mark, but for those in roots.
// The caller must drop every other such node: a set that is made again would be a different pointer.
func (s *Store) Collect(since Mark, roots ...*Node) {
	live := map[*Node]bool{}
	dead := func(f *Node) bool { return f.counting && f.id > uint32(since) && !live[f] }
	var visit func(*Node)
	visit = func(f *Node) {
		if dead(f) {
			live[f] = true
			for _, kid := range f.Kids {
				visit(kid)
			}
		}
	}
	for _, f := range roots {
		visit(f)
	}
	s.nodes.rebuild(len(s.nodes.buckets), func(f *Node) bool {
		if f.opposite != nil && dead(f.opposite) {
			f.opposite = nil
		}
		return !dead(f)
	})
	s.ands, s.ors, s.minuses, s.subsets = Cache{}, Cache{}, Cache{}, Cache{}
	s.formulas = map[*Node]*expr.Formula{True: expr.True, False: expr.False}
	clear(s.factors)
	clear(s.periodic)
}
