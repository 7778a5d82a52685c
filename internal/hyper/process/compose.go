package process

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/hyper/bisimulation"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// composition is the product of some components, up to bisimulation. Its first state is the initial one.
//
// A transition that a later component still uses labels its arcs with its index. Once none does, it takes the label
// of its kind, which it shares with all that look the same to the formula, and states can merge.
type composition struct {
	arcs    [][]bisimulation.Arc
	colours []colour
	stages  []stage
	waiting []int // by transition: how many of the components to come use it
	used    []bool
	kinds   []int32 // by transition: the label of its kind, which is past every index
}

// colour is what the formula sees of a state's tokens.
type colour struct {
	marked   uint64 // a bit for each observed name of places that hold a token
	final    uint64 // a bit for each final marking that the tokens agree with
	overflow bool
}

// stage remembers the addition of one component, so that a configuration can be followed to its state.
type stage struct {
	component
	pairs intern.Pairs // of a state before this stage and one of the component
	class []int32      // by pair
}

// maxComposed bounds the states of one product, before it is reduced.
const maxComposed = 1 << 16

var errNoReduction = errors.New("the net doesn't reduce")

// stateOf returns the state of a configuration that can be reached.
func (c *composition) stateOf(k model.Marking, values expr.Values) (state int32) {
	for i := range c.stages {
		s := &c.stages[i]
		state = s.class[s.pairs.ID(state, s.state(k, values))]
	}
	return state
}

// add composes one more component, whose states have the given colours, and reduces the result.
func (c *composition) add(m *model.Model, part component, colourOf func(state int32) colour, spend func(int) error) error {
	uses := make(map[int32]*model.Transition, len(part.users()))
	var fresh []*model.Transition // those that no earlier component uses
	for _, t := range part.users() {
		uses[int32(t.Index)] = t
		if !c.used[t.Index] {
			fresh = append(fresh, t)
		}
		c.used[t.Index] = true
		c.waiting[t.Index]--
	}
	s := stage{component: part}
	s.pairs.Add(0, part.state(m.Start, m.Initial))
	var arcs [][]bisimulation.Arc
	var colours []colour
	for len(arcs) < s.pairs.Len() {
		if len(arcs) == maxComposed {
			return errNoReduction
		}
		before, own := s.pairs.Get(int32(len(arcs)))
		if c.colours[before].overflow || own == overflow {
			arcs, colours = append(arcs, nil), append(colours, colour{overflow: true})
			continue
		}
		var out []bisimulation.Arc
		fire := func(t *model.Transition, to int32) {
			for _, next := range part.after(own, t) {
				out = append(out, bisimulation.Arc{Label: c.labelOf(t), To: s.pairs.ID(to, next)})
			}
		}
		for _, a := range c.arcs[before] {
			if t := uses[a.Label]; t != nil {
				fire(t, a.To)
			} else {
				out = append(out, bisimulation.Arc{Label: a.Label, To: s.pairs.ID(a.To, own)})
			}
		}
		for _, t := range fresh {
			fire(t, before)
		}
		if err := spend(1 + len(fresh) + len(c.arcs[before])); err != nil {
			return err
		}
		a, b := c.colours[before], colourOf(own)
		arcs, colours = append(arcs, out), append(colours, colour{marked: a.marked | b.marked, final: a.final & b.final})
	}
	return c.reduce(s, arcs, colours, spend)
}

func (c *composition) labelOf(t *model.Transition) int32 {
	if c.waiting[t.Index] > 0 {
		return int32(t.Index)
	}
	return c.kinds[t.Index]
}

// reduce makes the quotient of a product the composition.
func (c *composition) reduce(s stage, arcs [][]bisimulation.Arc, colours []colour, spend func(int) error) (err error) {
	var distinct numbering[colour]
	numbers := make([]int32, len(colours))
	for n, colour := range colours {
		numbers[n] = distinct.of(colour)
	}
	s.class, err = bisimulation.Classes(arcs, numbers, spend)
	if err != nil {
		return err
	}
	c.arcs, c.stages = bisimulation.Between(arcs, s.class), append(c.stages, s)
	c.colours = make([]colour, len(c.arcs))
	for n, class := range s.class {
		c.colours[class] = colours[n]
	}
	return nil
}

// ordered returns the chains in their order, with each local variable right after the last that shares a user with it.
func ordered(m *model.Model, chains []*chain, locals []*local) (all []component) {
	last := make([]int, len(m.Transitions))
	for i, c := range chains {
		for _, t := range c.transitions {
			last[t.Index] = i
		}
	}
	following := make([][]component, len(chains))
	for _, l := range locals {
		if l != nil && l.transitions != nil {
			latest := slices.MaxFunc(l.transitions, func(a, b *model.Transition) int { return last[a.Index] - last[b.Index] })
			following[last[latest.Index]] = append(following[last[latest.Index]], l)
		}
	}
	for i, c := range chains {
		all = append(append(all, c), following[i]...)
	}
	return all
}
