package machine

import (
	"slices"

	"github.com/ada/ada/internal/hyper/term"
)

// solver lists the values of some variables, in the first state or in the next, that meet their assignments and the
// constraints. It branches and prunes: intervals narrow each variable by the constraints, and what is left is halved.
// So `next(x) = x + 1` costs the same over any range.
//
// An assignment with a fault leaves its variable free, and a constraint with one counts as true. The fault is an
// error only if a solution then exists: no step that the other constraints rule out can be at fault.
type solver struct {
	*graph
	next        bool
	unknowns    []unknown // each after those that its assignment reads
	constraints []constraint
	bounds      *intervals
	packed      []uint64
	fault       func() error // explains the first one on this branch
	found       func(packed []uint64) error
}

type unknown struct {
	*field
	cell   int
	value  *term.Expr // its assignment, or nil
	code   setCode
	values []int64
}

type constraint struct {
	e    *term.Expr
	code code
}

func (g *graph) newSolver(next bool, slots []int, constraints []*term.Expr) *solver {
	s := &solver{graph: g, next: next, bounds: newIntervals(g.m), packed: make([]uint64, g.words)}
	s.bounds.solving = true
	fields := make([]*field, len(g.m.Slots))
	for i := range g.fields {
		fields[g.fields[i].slot] = &g.fields[i]
	}
	for _, v := range slots {
		if fields[v] == nil {
			continue // a definition, or one that is listed twice
		}
		u := unknown{field: fields[v], cell: v, value: g.m.Slots[v].value(next)}
		if next {
			u.cell += len(g.m.Slots)
		}
		if u.value != nil {
			u.code = g.assignment(v, u.value)
		}
		s.unknowns, fields[v] = append(s.unknowns, u), nil
	}
	for _, e := range constraints {
		s.constraints = append(s.constraints, constraint{e, g.single(e)})
	}
	return s
}

// firstSolver returns the solver of the initial states, and how many there are at least if there is one.
func (g *graph) firstSolver() (s *solver, atLeast int) {
	constrained, _ := g.m.Constrained()
	first := g.m.InitOrder(constrained)
	s, atLeast = g.newSolver(false, append(first, g.m.InitOrder(g.kept)...), g.m.Init), 1
	for _, v := range first {
		constrained[v] = true
	}
	for _, u := range s.unknowns {
		switch {
		case constrained[u.slot]:
		case u.value == nil:
			atLeast = times(atLeast, g.m.Slots[u.slot].Domain.Size())
		case u.value.Many && len(g.m.support(u.value)) == 0:
			atLeast = times(atLeast, len(u.code(nil)))
		}
	}
	return s, atLeast
}

// nextSolver marks the coupled fields and returns their solver, or nil if each variable steps on its own.
func (g *graph) nextSolver() *solver {
	_, coupled := g.m.Constrained()
	for _, f := range g.fields {
		if next := g.m.Slots[f.slot].Next; next != nil && next.Primed {
			coupled[f.slot] = true
		}
	}
	order := g.m.NextOrder(coupled)
	if len(order)+len(g.m.Trans) == 0 {
		return nil
	}
	// What the present state alone assigns comes first, since it needs no search and narrows that for the rest.
	assigned := slices.DeleteFunc(slices.Clone(order), func(v int) bool { return g.m.Slots[v].Next == nil || g.m.Slots[v].Next.Primed })
	s := g.newSolver(true, append(assigned, order...), g.m.Trans)
	s.bounds.present = g.compiler
	for _, u := range s.unknowns {
		u.coupled = true
	}
	return s
}

// Constrained says of each variable whether Init reads its first value, and whether Trans reads its next.
func (m *Machine) Constrained() (first, next []bool) {
	first, next = make([]bool, len(m.Slots)), make([]bool, len(m.Slots))
	for _, v := range m.support(m.Init...) {
		first[v] = true
	}
	for _, cell := range m.support(m.Trans...) {
		if cell >= len(m.Slots) {
			next[cell-len(m.Slots)] = true
		}
	}
	return first, next
}

// solve calls found on each solution, packed. For the next state, the present one must be loaded.
func (s *solver) solve(found func(packed []uint64) error) error {
	for i := 0; i < len(s.fields) && s.next; i++ {
		v := s.fields[i].slot
		s.bounds.vars[v] = interval{low: s.cells[v], high: s.cells[v]}
	}
	s.found, s.fault = found, nil
	s.changed()
	defer s.bounds.undo(0)
	open, possible, err := s.prune(s.constraints)
	if !possible {
		return err
	}
	return s.assign(0, open)
}

// prune narrows the variables by constraints. It returns those that may still fail, and whether all may still hold.
func (s *solver) prune(constraints []constraint) (open []constraint, possible bool, err error) {
	for _, c := range constraints {
		s.bounds.budget = fullBudget
		r := s.bounds.of(c.e)
		fails := !r.faulty && (r.high == 0 || r.low == 0 && !s.bounds.assume(c.e, 1))
		if err := s.meter(1 + (fullBudget-s.bounds.budget)/3); err != nil || fails {
			return nil, false, err
		}
		if r.faulty || r.low == 0 {
			open = append(open, c)
		}
	}
	return open, true, nil
}

// assign tries the values of the unknowns from i on.
func (s *solver) assign(i int, open []constraint) error {
	if i == len(s.unknowns) {
		return s.finish(open)
	}
	u := &s.unknowns[i]
	if u.value == nil {
		return s.choose(i, open)
	}
	u.values = u.code(u.values)
	if !s.failed {
		return s.tryEach(i, Domain{Values: u.values}, open)
	} else if s.tooMany {
		return s.unlisted("values in one range")
	}
	s.changed()
	if s.fault == nil {
		s.fault = func() error { return s.explain(u.slot, u.value, false) }
		defer func() { s.fault = nil }()
	}
	return s.choose(i, open)
}

// tried is how many values are tried one by one sooner than halved.
const tried = 4

// choose tries all that the unknown i can still be.
func (s *solver) choose(i int, open []constraint) error {
	u := &s.unknowns[i]
	r, domain := s.bounds.vars[u.cell], s.m.Slots[u.slot].Domain
	if domain.Values == nil {
		domain.Min, domain.Max = r.low, r.high
	}
	if domain.Values != nil || domain.Size() <= tried || len(open) == 0 {
		return s.tryEach(i, domain, open)
	}
	middle := r.low + int64(uint64(r.high-r.low)/2)
	for _, half := range [...]interval{{low: r.low, high: middle}, {low: middle + 1, high: r.high}} {
		if err := s.within(i, half, open, s.choose, i); err != nil {
			return err
		}
	}
	return nil
}

func (s *solver) tryEach(i int, values Domain, open []constraint) error {
	u := &s.unknowns[i]
	for j := range values.Size() {
		n := values.At(j)
		if r := s.bounds.vars[u.cell]; n < r.low || n > r.high {
			continue
		}
		s.cells[u.cell] = n
		s.changed()
		u.put(s.packed, n)
		if err := s.within(i, interval{low: n, high: n}, open, s.assign, i+1); err != nil {
			return err
		}
	}
	return nil
}

// within narrows the unknown i to r, and goes on at the unknown next unless the constraints rule that out.
func (s *solver) within(i int, r interval, open []constraint, goOn func(int, []constraint) error, next int) error {
	cell := s.unknowns[i].cell
	if len(open) == 0 || r == s.bounds.vars[cell] {
		return goOn(next, open)
	}
	defer s.bounds.undo(len(s.bounds.trail))
	s.bounds.set(cell, r)
	open, possible, err := s.prune(open)
	if !possible {
		return err
	}
	return goOn(next, open)
}

// finish puts values for all unknowns to the constraints that intervals have left open.
func (s *solver) finish(open []constraint) error {
	if err := s.meter(4); err != nil {
		return err
	}
	fault := s.fault
	for _, c := range open {
		holds := c.code() == 1
		if s.failed && fault == nil {
			fault = func() error { return s.explain(Constraints, c.e, false) }
		}
		if s.failed {
			s.changed()
		} else if !holds {
			return nil
		}
	}
	if fault != nil {
		return fault()
	}
	return s.found(s.packed)
}
