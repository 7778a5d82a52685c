package markings

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/model"
)

// Backward takes steps the other way, among the markings that can be reached with guards ignored.
// Its sets are those of its store, and may be empty.
type Backward struct {
	store           *diagrams
	reachable       *dd.Node
	visible, silent *saturation.Group
}

// BackwardIn returns that of a store of diagrams. It returns nil for a list, and if the markings are too many to find.
func BackwardIn(s Store) *Backward {
	d, ok := s.(*diagrams)
	if !ok {
		return nil
	}
	if !d.triedBackward {
		d.net.Bounded(countSteps, func() { d.backward = newBackward(d) })
		d.triedBackward = true
	}
	return d.backward
}

func newBackward(d *diagrams) *Backward {
	var visible, silent []*model.Transition
	for _, t := range d.plan.Model.Transitions {
		if t.Invisible {
			silent = append(silent, t)
		} else {
			visible = append(visible, t)
		}
	}
	return &Backward{d, d.net.ControlStates().Within, d.net.Backward(visible), d.net.Backward(silent)}
}

func (b *Backward) within(markings *dd.Node) *Set {
	return b.store.intern(b.store.net.And(markings, b.reachable))
}

// All returns every marking.
func (b *Backward) All() *Set { return b.within(dd.True) }

// Final returns the final markings.
func (b *Backward) Final() *Set { return b.within(b.store.net.Final()) }

// Fire returns the markings from which t leads into s.
func (b *Backward) Fire(s *Set, t *model.Transition) *Set {
	return b.within(b.store.net.Preimage(t, nodeOf(s)))
}

// Step returns the markings from which one visible transition leads into s.
func (b *Backward) Step(s *Set) *Set { return b.within(b.visible.Step(nodeOf(s))) }

// Close returns the markings from which invisible transitions lead into s, its own included.
func (b *Backward) Close(s *Set) *Set { return b.store.intern(b.silent.Close(nodeOf(s), b.reachable)) }

// Union is that of the store.
func (b *Backward) Union(s, other *Set) *Set { return b.store.Union(s, other) }

// HasStart reports whether s has the initial marking.
func (b *Backward) HasStart(s *Set) bool { return b.store.Has(s, b.store.plan.Model.Start) }
