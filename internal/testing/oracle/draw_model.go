package oracle

import (
	"slices"
	"strconv"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"pgregory.net/rapid"
)

func (c *Case) addPlace() int {
	n := len(c.Model.Places)
	c.Model.Places = append(c.Model.Places, model.Place{ID: "p" + strconv.Itoa(n), Name: "p" + strconv.Itoa(n)})
	return n
}

// addTransition adds one with no guard. Transitions often share a name.
func (d dice) addTransition(c *Case, in, out []int) *model.Transition {
	t := &model.Transition{ID: "t" + strconv.Itoa(len(c.Model.Transitions)), Guard: expr.True, In: arcs(in), Out: arcs(out)}
	t.Name = pick(d, t.ID, t.ID, "a", "b")
	if !c.Model.Net {
		t.ID = t.Name
	}
	c.Model.Transitions = append(c.Model.Transitions, t)
	return t
}

// arcs gives a place that is listed n times the weight n.
func arcs(places []int) []model.Arc {
	var list []model.Arc
	for _, p := range places {
		if i := slices.IndexFunc(list, func(arc model.Arc) bool { return arc.Place == p }); i >= 0 {
			list[i].Weight++
		} else {
			list = append(list, model.Arc{Place: p, Weight: 1})
		}
	}
	return list
}

// automaton gives c a chain of states that ends in a final one, and extra transitions anywhere.
func (d dice) automaton(c *Case, states, extra int) {
	for n := range states {
		c.addPlace()
		if n > 0 {
			d.addTransition(c, []int{n - 1 - d.below(min(n, 2))*d.below(2)}, []int{n})
		}
		if n == states-1 || d.oneIn(8) {
			c.Model.Finals = append(c.Model.Finals, model.State(n))
		}
	}
	for range extra {
		from := d.below(states)
		d.addTransition(c, []int{from}, []int{pick(d, from, d.below(states))})
	}
	c.Model.Start = model.State(0)
}

// DDSAs draws automata with up to 5 states and 3 variables of any type. Their configurations can all be listed.
func DDSAs() *rapid.Generator[*Case] {
	return generator(func(d dice) *Case {
		c := d.newCase(1, 3)
		d.automaton(c, d.between(1, 5), d.between(1, 4))
		for _, t := range c.Model.Transitions {
			d.guard(c, t)
		}
		c.Model.Link()
		return c
	})
}

// Nets draws small nets with data and no structure: weights, inhibitor and reset arcs, several final markings.
// Many are unbounded.
func Nets() *rapid.Generator[*Case] {
	return generator(func(d dice) *Case {
		c := d.newCase(0, 2)
		c.Model.Net = true
		for range d.between(2, 5) {
			c.addPlace()
		}
		for range d.between(1, 6) {
			taken := pick(d, 1, 1, 1, 1, 1, 2, 2, 3, 0)
			t := d.addTransition(c, d.places(c, taken), d.places(c, pick(d, taken, taken, 1, 1, 2, 0)))
			if d.oneIn(2) {
				d.guard(c, t)
			}
			t.Inhibitors, t.Resets = d.places(c, d.below(5)/4), d.places(c, d.below(7)/6)
		}
		c.Model.Start = marking(arcs(d.places(c, d.between(1, 3))))
		c.Model.Link()
		for range pick(d, 1, 1, 2) {
			final := marking(arcs(d.places(c, 1)))
			if markings := Markings(c.Model, 40); markings != nil && !d.oneIn(4) {
				final = pick(d, markings...)
			}
			if !c.Model.IsFinal(final) {
				c.Model.Finals = append(c.Model.Finals, final)
			}
		}
		return c
	})
}

func (d dice) places(c *Case, n int) []int {
	places := make([]int, n)
	for i := range places {
		places[i] = d.below(len(c.Model.Places))
	}
	return places
}

// Workflows draws concurrent nets built from sound blocks, with a few guards and then up to two flaws:
// a stray, inhibitor or reset arc, or a stray transition. About half are sound.
func Workflows() *rapid.Generator[*Case] {
	return generator(func(d dice) *Case {
		c := d.newCase(0, 2)
		c.Model.Net = true
		source, sink := c.addPlace(), c.addPlace()
		d.parallel(c, source, sink, d.between(1, 2))
		for _, t := range c.Model.Transitions {
			if d.oneIn(4) {
				d.guard(c, t)
			}
		}
		for range pick(d, 0, 0, 1, 1, 2) {
			d.flaw(c)
		}
		c.Model.Start, c.Model.Finals = model.State(source), []model.Marking{model.State(sink)}
		c.Model.Link()
		return c
	})
}

func (d dice) parallel(c *Case, from, to, depth int) {
	var starts, ends []int
	for i := range d.between(2, 2+depth/2) {
		starts, ends = append(starts, c.addPlace()), append(ends, c.addPlace())
		d.block(c, starts[i], ends[i], depth)
	}
	d.addTransition(c, []int{from}, starts)
	d.addTransition(c, ends, []int{to})
}

func (d dice) block(c *Case, from, to, depth int) {
	switch kind := d.below(7); {
	case depth == 0 || kind < 2:
		d.addTransition(c, []int{from}, []int{to})
	case kind < 4:
		d.block(c, from, to, depth-1)
		d.block(c, from, to, depth-1)
	case kind < 6:
		middle := c.addPlace()
		d.block(c, from, middle, depth-1)
		d.block(c, middle, to, depth-1)
		if kind == 5 {
			d.addTransition(c, []int{middle}, []int{from})
		}
	default:
		d.parallel(c, from, to, depth-1)
	}
}

func (d dice) flaw(c *Case) {
	t, place := pick(d, c.Model.Transitions...), d.places(c, 1)
	stray := model.Arc{Place: place[0], Weight: 1}
	with := func(list []model.Arc) []model.Arc {
		if slices.Contains(list, stray) {
			return list
		}
		return append(list, stray)
	}
	switch d.below(7) {
	case 0:
		t.Inhibitors = place
	case 1:
		t.Resets = place
	case 2:
		t.In, t.Out = with(t.In), with(t.Out)
	case 3:
		t.In = with(t.In)
	case 4:
		t.Out = with(t.Out)
	case 5:
		d.addTransition(c, place, d.places(c, 1))
	default:
		d.guard(c, d.addTransition(c, place, place))
	}
}
