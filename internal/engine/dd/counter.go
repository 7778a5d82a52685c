package dd

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// Counter makes the integer v a counter, which is never negative, and returns its axis.
// It must come before any set over v is made.
func (s *Store) Counter(v *expr.Var) *Axis {
	if s.counters == nil {
		s.counters = map[*expr.Var]bool{}
	}
	s.counters[v] = true
	return s.axis(expr.Variable(v))
}

// IsCounter reports whether the axis is that of a counter.
func (a *Axis) IsCounter() bool { return a.counter }

// Counting reports whether f tests a counter.
func (f *Node) Counting() bool { return f.counting }

// Range is the values of a counter that start at From and end before the next Range, and the set to which they lead.
type Range struct {
	From int
	Kid  *Node
}

// Ranges appends to room the ranges into which f splits a counter. If f's axis is another, that is one range.
func (f *Node) Ranges(counter *Axis, room []Range) []Range {
	if f.Axis != counter {
		return append(room, Range{0, f})
	}
	room = append(room, Range{0, f.Kids[0]})
	for i := range f.Cuts {
		from, _ := f.Cuts[i].At.Int64()
		room = append(room, Range{int(from), f.Kids[i+1]})
	}
	return room
}

// KidAt returns what f is where a counter has a value. No axis of f may come before the counter.
func (f *Node) KidAt(counter *Axis, value int) *Node {
	if f.Axis != counter {
		return f
	}
	return f.Kids[interval(f.Cuts, expr.Int(int64(value)))]
}

// FromRanges is the inverse of Ranges. Values before the first range are left out, and a range may be empty.
func (s *Store) FromRanges(counter *Axis, ranges []Range) *Node {
	cuts, kids := make([]Cut, 0, 7), append(make([]*Node, 0, 8), False)
	from := 0
	for _, r := range ranges {
		if r.From <= from {
			kids[len(kids)-1] = r.Kid
			continue
		}
		from = r.From
		cuts, kids = append(cuts, Cut{At: expr.Int(int64(from))}), append(kids, r.Kid)
	}
	return s.node(counter, cuts, kids)
}

// smallCuts holds the cuts below 0, 1, 2 and so on. Most nodes of a counter share a slice of it.
var smallCuts = func() (cuts [64]Cut) {
	for i := range cuts {
		cuts[i].At = expr.Int(int64(i))
	}
	return cuts
}()

// keepCuts returns cuts as a slice that will never change.
func keepCuts(axis *Axis, cuts []Cut) []Cut {
	if axis.counter {
		first, _ := cuts[0].At.Int64()
		last, _ := cuts[len(cuts)-1].At.Int64()
		if int(last-first) == len(cuts)-1 && last < int64(len(smallCuts)) {
			return smallCuts[first : last+1 : last+1]
		}
	}
	return slices.Clone(cuts)
}
