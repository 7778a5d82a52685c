package machine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
)

const (
	maxTried     = 1 << 15 // combinations of the values that one expression reads
	maxValidated = 1 << 24 // states
)

// Doubtful returns the slots in the cone of observed that may have a fault in some well-typed state:
// those that neither intervals nor trying a few values can clear. It never looks at what is reachable.
// If a constraint may have one, the last of them is Constraints.
func (m *Machine) Doubtful(observed []int) []int {
	var doubtful []int
	bounds, c := newIntervals(m), newCompiler(m)
	suspect := func(v int, all ...*term.Expr) {
		if slices.ContainsFunc(all, func(e *term.Expr) bool { return e != nil && !bounds.clear(v, e) && !c.clearByTrial(v, e) }) {
			doubtful = append(doubtful, v)
		}
	}
	for v, kept := range m.Cone(observed) {
		slot := &m.Slots[v]
		if kept && (slot.Def == nil || slices.Contains(observed, v)) {
			suspect(v, slot.Init, slot.Next, slot.Def)
		}
	}
	suspect(Constraints, slices.Concat(m.Init, m.Trans)...)
	return doubtful
}

// Doubt words what is open about one of the Doubtful.
func (m *Machine) Doubt(v int) string {
	if v == Constraints {
		return "it is open whether each constraint always has a value"
	}
	return fmt.Sprintf("it is open whether %q always has a value of its type", m.Slots[v].Name)
}

// clearByTrial reports whether e reads few values, and has no fault for any of them.
func (c *compiler) clearByTrial(v int, e *term.Expr) bool {
	vars, size := c.m.support(e), 1
	for _, u := range vars {
		size = times(size, c.m.slotAt(u).Domain.Size())
	}
	if size > maxTried {
		return false
	}
	code, listed := c.set(e), 0
	if v != Constraints {
		code = c.assignment(v, e)
	}
	var values []int64
	for i := range size {
		for _, u := range vars {
			domain := &c.m.slotAt(u).Domain
			c.cells[u], i = domain.At(i%domain.Size()), i/domain.Size()
		}
		c.changed()
		values = code(values[:0])
		listed += len(values)
		if c.failed || listed > maxListed {
			return false
		}
	}
	return true
}

// Validate implements system.System.
func (m *Machine) Validate(ctx context.Context, observed []int) error {
	doubtful := m.Doubtful(observed)
	if doubtful == nil {
		return nil
	}
	err := m.FindFault(system.Until(ctx), doubtful)
	if errors.Is(err, system.ErrUndecided) {
		return system.Undecidedf("%s: %v", m.Doubt(doubtful[0]), err)
	}
	return err
}

// FindFault returns the error of a fault in the Doubtful that can be reached. It lists states only as far as those depend on them.
func (m *Machine) FindFault(meter system.Meter, doubtful []int) error {
	slots := slices.DeleteFunc(slices.Clone(doubtful), func(v int) bool { return v == Constraints })
	g, values := m.unfold(slots), make([]int64, len(slots))
	err := system.Reachable(meter, g, func(s system.State) error {
		if g.states.Len()*g.words > maxValidated {
			return system.Undecidedf("%s has too many states to list", m.Name())
		}
		return g.Read(s, slots, values)
	})
	if errors.Is(err, system.ErrNoTrace) {
		return nil
	}
	return err
}
