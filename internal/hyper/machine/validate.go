package machine

import (
	"context"
	"errors"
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
func (m *Machine) Doubtful(observed []int) []int {
	var doubtful []int
	bounds, c := newIntervals(m), newCompiler(m)
	for v, kept := range m.Cone(observed) {
		slot := &m.Slots[v]
		if !kept || slot.Def != nil && !slices.Contains(observed, v) {
			continue
		}
		if slices.ContainsFunc([]*term.Expr{slot.Init, slot.Next, slot.Def}, func(e *term.Expr) bool {
			return e != nil && !bounds.clear(slot, e) && !c.clearByTrial(v, e)
		}) {
			doubtful = append(doubtful, v)
		}
	}
	return doubtful
}

// clearByTrial reports whether e reads few values, and has no fault for any of them.
func (c *compiler) clearByTrial(v int, e *term.Expr) bool {
	vars, size := c.m.support(e), 1
	for _, u := range vars {
		size = times(size, c.m.Slots[u].Domain.Size())
	}
	if size > maxTried {
		return false
	}
	code := c.assignment(v, e)
	var values []int64
	for i := range size {
		for _, u := range vars {
			domain := &c.m.Slots[u].Domain
			c.cells[u], i = domain.At(i%domain.Size()), i/domain.Size()
		}
		c.changed()
		values = code(values)
		if c.failed {
			return false
		}
	}
	return true
}

// Validate implements system.System. It lists states only for what is Doubtful, and only as far as that depends on them.
func (m *Machine) Validate(ctx context.Context, observed []int) error {
	doubtful := m.Doubtful(observed)
	if doubtful == nil {
		return nil
	}
	g, values := m.unfold(doubtful), make([]int64, len(doubtful))
	err := system.Reachable(ctx, g, func(s system.State) error {
		if g.states.Len()*g.words > maxValidated {
			return system.Undecidedf("%s has too many states to list", m.Name())
		}
		return g.Read(s, doubtful, values)
	})
	if errors.Is(err, system.ErrUndecided) {
		return system.Undecidedf("it is open whether %q always has a value of its type: %v", m.Slots[doubtful[0]].Name, err)
	}
	return err
}
