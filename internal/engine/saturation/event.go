package saturation

import (
	"cmp"
	"math"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/model"
)

// event is a transition as an operation on diagrams, forwards or backwards.
type event struct {
	*Net
	transition *model.Transition
	forward    bool
	limits     Limits
	effects    []effect // in the order of the axes
	changes    []change // likewise
	top        int64    // the first level that it reads or changes
}

// effect is what a transition does to one place.
type effect struct {
	axis           *dd.Axis
	takes, gives   int
	inhibit, reset bool
	done           dd.Cache
}

func (n *Net) newEvent(t *model.Transition, forward bool, limits Limits) *event {
	ev := &event{Net: n, transition: t, forward: forward, limits: limits, top: math.MaxInt64}
	index := map[int]int{}
	on := func(place int) *effect {
		if _, known := index[place]; !known {
			index[place] = len(ev.effects)
			ev.effects = append(ev.effects, effect{axis: n.axes[place]})
		}
		return &ev.effects[index[place]]
	}
	for _, arc := range t.In {
		on(arc.Place).takes = arc.Weight
	}
	for _, arc := range t.Out {
		on(arc.Place).gives = arc.Weight
	}
	for _, p := range t.Inhibitors {
		on(p).inhibit = true
	}
	for _, p := range t.Resets {
		on(p).reset = true
	}
	slices.SortFunc(ev.effects, func(a, b effect) int { return cmp.Compare(a.axis.Level(), b.axis.Level()) })
	ev.changes = n.changesOf(n.steps[t.Index])
	if len(ev.effects) > 0 {
		ev.top = ev.effects[0].axis.Level()
	}
	if len(ev.changes) > 0 {
		ev.top = min(ev.top, ev.changes[0].first)
	}
	return ev
}

// fire returns the image of f, or its pre-image.
func (ev *event) fire(f *dd.Node) *dd.Node {
	step := ev.steps[ev.transition.Index]
	f = ev.moveTokens(0, f)
	if len(step.Writes) == 0 {
		return ev.And(f, step.Guard)
	}
	return ev.changeData(0, step.Guard, f)
}

// moveTokens applies the effects from the i-th on.
func (ev *event) moveTokens(i int, f *dd.Node) *dd.Node {
	if i == len(ev.effects) || f == dd.False {
		return f
	}
	e := &ev.effects[i]
	moved := e.done.Get(f, dd.False)
	switch {
	case moved != nil:
		return moved
	case f.Level() < e.axis.Level():
		moved = ev.MapKids(f, func(kid *dd.Node) *dd.Node { return ev.moveTokens(i, kid) })
	case ev.forward:
		moved = ev.after(i, f)
	default:
		moved = ev.before(i, f)
	}
	e.done.Put(f, dd.False, moved)
	return moved
}

const unlimited = math.MaxInt

// allowed returns the tokens with which a place lets its transition fire, from least to below end.
func (e *effect) allowed() (least, end int) {
	if e.inhibit {
		return e.takes, 1
	}
	return e.takes, unlimited
}

// shifted appends to room the ranges of f from least to below end, moved by so much, with the later effects applied.
func (ev *event) shifted(i int, f *dd.Node, least, end, by int, room []dd.Range) []dd.Range {
	var own [8]dd.Range
	ranges := f.Ranges(ev.effects[i].axis, own[:0])
	for j, r := range ranges {
		from := max(r.From, least)
		if from < end && (j+1 == len(ranges) || ranges[j+1].From > from) {
			room = append(room, dd.Range{From: from + by, Kid: ev.moveTokens(i+1, r.Kid)})
		}
	}
	if end != unlimited {
		room = append(room, dd.Range{From: end + by, Kid: dd.False})
	}
	return room
}

// after is the image under the i-th effect, whose axis is f's or comes before it.
func (ev *event) after(i int, f *dd.Node) *dd.Node {
	e := &ev.effects[i]
	var room [9]dd.Range
	least, end := e.allowed()
	ranges := ev.shifted(i, f, least, end, e.gives-e.takes, room[:0])
	if e.reset {
		ranges = append(room[:0], dd.Range{From: e.gives, Kid: ev.anyOf(ranges)}, dd.Range{From: e.gives + 1, Kid: dd.False})
	}
	if ev.limits.Tokens > 0 && (e.gives > e.takes || e.reset) {
		ranges = ev.capped(ranges)
	}
	return ev.FromRanges(e.axis, ranges)
}

func (ev *event) anyOf(ranges []dd.Range) *dd.Node {
	union := dd.False
	for _, r := range ranges {
		union = ev.Or(union, r.Kid)
	}
	return union
}

// capped drops what has more tokens than the limit, or widens it to any number above the limit.
func (ev *event) capped(ranges []dd.Range) []dd.Range {
	above := dd.Range{From: ev.limits.Tokens + 1, Kid: dd.False}
	kept := 0
	for kept < len(ranges) && ranges[kept].From <= above.From {
		kept++
	}
	if ev.limits.Widen {
		above.Kid = ev.anyOf(ranges[max(kept-1, 0):])
	}
	return append(ranges[:kept], above)
}

// before is the pre-image under the i-th effect, whose axis is f's or comes before it.
func (ev *event) before(i int, f *dd.Node) *dd.Node {
	e := &ev.effects[i]
	var room [9]dd.Range
	least, end := e.allowed()
	switch {
	case least >= end:
		return dd.False
	case e.reset || e.inhibit: // the place is left with just what the transition gives
		ranges := append(room[:0], dd.Range{From: least, Kid: ev.moveTokens(i+1, f.KidAt(e.axis, e.gives))})
		if end != unlimited {
			ranges = append(ranges, dd.Range{From: end, Kid: dd.False})
		}
		return ev.FromRanges(e.axis, ranges)
	}
	return ev.FromRanges(e.axis, ev.shifted(i, f, e.gives, unlimited, e.takes-e.gives, room[:0]))
}
