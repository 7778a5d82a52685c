package space

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// ExploreWithData returns the markings that the data lets a net reach, up to about limit.
// Where the forward fixpoint doesn't end within effort, it may keep some that can't be reached.
//
// It goes breadth first with the values that first reach each marking. When that stalls, the fixpoint over
// what it has found says whether other values lead further.
func (s *System) ExploreWithData(limit, effort int) *Space {
	x := s.newSearch(Reachable)
	values := map[int]*dd.Node{0: s.Point(s.read(), s.Model.Initial)}
	room := func() bool { return len(values) <= limit && !s.Late() }
	for queue := []int{0}; ; {
		for ; len(queue) > 0 && room(); queue = queue[1:] {
			n := queue[0]
			x.expand(n, s.Model.Enabled(x.Markings[n]))
			for _, arc := range x.Arcs[n] {
				if values[arc.To] != nil {
					continue
				}
				if image := s.Image(s.Relation(arc.Transition), values[n]); !s.Empty(image) {
					values[arc.To], queue = image, append(queue, arc.To)
					x.attach(arc.To, n, arc.Transition)
				}
			}
		}
		reach := x.Reach(nil, effort).Sets
		reachable := func(n int) bool { return values[n] != nil || !s.Empty(reach[n].Upper) }
		if !room() {
			return x.keep(reachable)
		}
		for _, sure := range []bool{true, false} {
			for n := 0; n < len(x.Arcs) && (sure || len(queue) == 0); n++ {
				for _, arc := range x.Arcs[n] {
					set := reach[arc.To].Upper
					if sure {
						set = reach[arc.To].Lower
					}
					if values[arc.To] == nil && !s.Empty(set) {
						values[arc.To], queue = set, append(queue, arc.To)
						x.attach(arc.To, n, arc.Transition)
					}
				}
			}
		}
		if len(queue) == 0 {
			return x.keep(reachable)
		}
	}
}

// read returns the variables that some guard reads.
func (s *System) read() []*expr.Var { return expr.SortVars(slices.Concat(s.reads...)) }

// keep drops the nodes that fail a test, which all that are in the tree must pass.
func (x *search) keep(test func(n int) bool) *Space {
	number, kept := make([]int, len(x.Markings)), 0
	for n := range number {
		number[n] = -1
		if test(n) {
			number[n] = kept
			x.Markings[kept], x.Arcs[kept], x.Open[kept] = x.Markings[n], x.Arcs[n], x.Open[n]
			kept++
		}
	}
	x.Markings, x.Arcs, x.Open = x.Markings[:kept], x.Arcs[:kept], x.Open[:kept]
	for n, arcs := range x.Arcs {
		for i := range arcs {
			arcs[i].To = number[arcs[i].To]
		}
		x.Arcs[n] = slices.DeleteFunc(arcs, func(arc Arc) bool { return arc.To < 0 })
	}
	for i, pump := range x.Pumps {
		x.Pumps[i].From, x.Pumps[i].To = number[pump.From], number[pump.To]
	}
	return x.finish()
}
