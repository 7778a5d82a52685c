package bpmn

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/ada/ada/internal/model"
)

// placeSet is a set of indexes of places, as bits.
type placeSet []uint64

func (s placeSet) has(p int) bool { return s[p/64]>>(p%64)&1 == 1 }
func (s placeSet) add(p int)      { s[p/64] |= 1 << (p % 64) }
func (s placeSet) remove(p int)   { s[p/64] &^= 1 << (p % 64) }

// beyond yields the members of s that other lacks. other may be nil.
func (s placeSet) beyond(other placeSet) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			if other != nil {
				word &^= other[i]
			}
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// concurrency has, for each place, those that may be marked together with it, itself included if it may be marked at all.
// It errs only towards more pairs (Kovalyov and Esparza, "A polynomial algorithm to compute the concurrency relation
// of free-choice signal transition graphs", 1996). It holds for a net in which no place gets a second token.
type concurrency []placeSet

func findConcurrency(origins []model.PlaceOrigin, start int, transitions []*model.Transition) concurrency {
	places := len(origins)
	c, inside := make(concurrency, places), make([][]int, places)
	for p, origin := range origins {
		c[p] = make(placeSet, (places+63)/64)
		if origin.Within >= 0 {
			inside[origin.Within] = append(inside[origin.Within], p)
		}
	}
	takers := make([][]*model.Transition, places)
	for _, t := range transitions {
		for _, arc := range t.In {
			takers[arc.Place] = append(takers[arc.Place], t)
		}
	}
	c[start].add(start)
	queue, queued := []int{start}, make([]bool, places)
	pair := func(p, q int) {
		c[p].add(q)
		if !queued[p] {
			queue, queued[p] = append(queue, p), true
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		queued[queue[0]] = false
		for _, t := range takers[queue[0]] {
			after := c.after(t, inside)
			for _, arc := range t.Out {
				for q := range after.beyond(c[arc.Place]) {
					pair(arc.Place, q)
					pair(q, arc.Place)
				}
			}
		}
	}
	return c
}

// beside returns the places that may be marked beside t's inputs, or nil if those are never all marked.
func (c concurrency) beside(t *model.Transition) placeSet {
	all := slices.Clone(c[t.In[0].Place])
	for _, arc := range t.In[1:] {
		for i := range all {
			all[i] &= c[arc.Place][i]
		}
	}
	for _, arc := range t.In {
		if !all.has(arc.Place) {
			return nil
		}
		all.remove(arc.Place)
	}
	return all
}

// after returns the places that may be marked once t has fired. Those inside a place are empty while it is.
func (c concurrency) after(t *model.Transition, inside [][]int) placeSet {
	all := c.beside(t)
	if all == nil {
		return nil
	}
	for _, p := range slices.Concat(t.Inhibitors, t.Resets) {
		all.remove(p)
	}
	for _, p := range t.Inhibitors {
		for _, q := range inside[p] {
			all.remove(q)
		}
	}
	for _, arc := range t.Out {
		all.add(arc.Place)
	}
	return all
}
