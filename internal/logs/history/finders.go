package history

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// finder is a set of positions, which may depend on the values that the lets have now.
type finder interface {
	// find returns the first position of the set from one on, in the direction 1 or -1, or none.
	find(from, direction int) int
}

const none = -1

// positions is a fixed set, in order.
type positions []int

func (p positions) where(keep func(int) bool) (kept positions) {
	for _, i := range p {
		if keep(i) {
			kept = append(kept, i)
		}
	}
	return kept
}

// nearest returns the index of the first position from one on. It is out of range if there is none.
func (p positions) nearest(from, direction int) int {
	k, found := slices.BinarySearch(p, from)
	if !found && direction < 0 {
		return k - 1
	}
	return k
}

func (p positions) find(from, direction int) int {
	if k := p.nearest(from, direction); k >= 0 && k < len(p) {
		return p[k]
	}
	return none
}

type choice struct {
	condition       func() bool
	then, otherwise finder
}

func (c choice) find(from, direction int) int {
	if c.condition() {
		return c.then.find(from, direction)
	}
	return c.otherwise.find(from, direction)
}

type union []finder

func (u union) find(from, direction int) int {
	first := none
	for _, part := range u {
		if j := part.find(from, direction); j != none && (first == none || (j-first)*direction < 0) {
			first = j
		}
	}
	return first
}

type intersection []finder

// find lets the parts leapfrog until they all agree.
func (s intersection) find(from, direction int) int {
	for k, agreeing := 0, 0; agreeing < len(s) && from != none; k++ {
		j := s[k%len(s)].find(from, direction)
		if j != from {
			from, agreeing = j, 0
		}
		agreeing++
	}
	return from
}

func compareValues(a, b *expr.Value) int {
	return cmp.Or(a.Num.Cmp(b.Num), strings.Compare(a.Str, b.Str))
}

// newIndex returns the set of the positions whose key stands in a relation to what probe gives.
func newIndex(among positions, keys []expr.Value, rel expr.Rel, probe func() expr.Value) finder {
	switch {
	case len(among) == 0:
		return among
	case rel == expr.Eq:
		return newSortedIndex(among, keys, probe)
	default:
		t := &treeIndex{among: among, rel: rel, probe: probe, extremes: make([][2]*expr.Value, 4*len(keys))}
		t.build(keys, 1, 0, len(keys))
		return t
	}
}

// sortedIndex has the positions in the order of their keys, so those with one key stand together.
type sortedIndex struct {
	sorted positions
	keys   []*expr.Value
	probe  func() expr.Value
}

func newSortedIndex(among positions, keys []expr.Value, probe func() expr.Value) *sortedIndex {
	order := make([]int, len(among))
	for k := range order {
		order[k] = k
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(compareValues(&keys[a], &keys[b]), a-b) })
	s := &sortedIndex{probe: probe}
	for _, k := range order {
		s.sorted, s.keys = append(s.sorted, among[k]), append(s.keys, &keys[k])
	}
	return s
}

func (s *sortedIndex) find(from, direction int) int {
	probe := s.probe()
	first := sort.Search(len(s.keys), func(k int) bool { return compareValues(s.keys[k], &probe) >= 0 })
	end := sort.Search(len(s.keys), func(k int) bool { return compareValues(s.keys[k], &probe) > 0 })
	return s.sorted[first:end].find(from, direction)
}

// treeIndex is a segment tree of the least and the greatest key. For any relation but ==, some key of a range
// stands in it just if one of those two does.
type treeIndex struct {
	among    positions
	extremes [][2]*expr.Value // by node; the halves of node k are 2k and 2k+1
	rel      expr.Rel
	probe    func() expr.Value
}

func (t *treeIndex) build(keys []expr.Value, node, low, high int) [2]*expr.Value {
	extremes := [2]*expr.Value{&keys[low], &keys[low]}
	if middle := (low + high) / 2; middle > low {
		extremes = t.build(keys, 2*node, low, middle)
		right := t.build(keys, 2*node+1, middle, high)
		if compareValues(right[0], extremes[0]) < 0 {
			extremes[0] = right[0]
		}
		if compareValues(right[1], extremes[1]) > 0 {
			extremes[1] = right[1]
		}
	}
	t.extremes[node] = extremes
	return extremes
}

func (t *treeIndex) find(from, direction int) int {
	start, probe := t.among.nearest(from, direction), t.probe()
	matches := func(key *expr.Value) bool { return t.rel.Holds(compareValues(key, &probe)) }
	var search func(node, low, high int) int
	search = func(node, low, high int) int {
		passed := direction > 0 && high <= start || direction < 0 && low > start
		if passed || !matches(t.extremes[node][0]) && !matches(t.extremes[node][1]) {
			return none
		}
		middle := (low + high) / 2
		if middle == low {
			return t.among[low]
		}
		near, far := [3]int{2 * node, low, middle}, [3]int{2*node + 1, middle, high}
		if direction < 0 {
			near, far = far, near
		}
		if j := search(near[0], near[1], near[2]); j != none {
			return j
		}
		return search(far[0], far[1], far[2])
	}
	return search(1, 0, len(t.among))
}
