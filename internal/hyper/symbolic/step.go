package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
)

// step is a symbolic.Relation whose guard is kept as a conjunction. The diagram of the whole can be as large as
// the product of its parts, so it is built only for a pre-image. Z3 gets the parts.
type step struct {
	parts  []*dd.Node
	writes []*expr.Var // in order
	halves [2]*step    // if it joins two
	whole  *symbolic.Relation
}

func newStep(guard *dd.Node, writes []*expr.Var) *step {
	return &step{parts: []*dd.Node{guard}, writes: writes}
}

// join returns the step that takes two at once, which write different variables.
func (t *task) join(a, b *step) *step {
	return memo(t.joined, [2]*step{a, b}, func() *step {
		return &step{parts: slices.Concat(a.parts, b.parts), writes: expr.SortVars(slices.Concat(a.writes, b.writes)), halves: [2]*step{a, b}}
	})
}

// test returns the step that passes the values of f and changes nothing.
func (t *task) test(f *dd.Node) *step {
	return memo(t.tests, f, func() *step { return newStep(f, nil) })
}

// only returns s where its old and new values are in f.
func (t *task) only(s *step, f *dd.Node) *step {
	if f == dd.True {
		return s
	}
	return t.join(s, t.test(f))
}

func (t *task) relation(s *step) *symbolic.Relation {
	if s.whole == nil && s.halves[0] == nil {
		s.whole = symbolic.NewRelation(s.parts[0], s.writes)
	} else if s.whole == nil {
		s.whole = symbolic.NewRelation(t.And(t.guard(s.halves[0]), t.guard(s.halves[1])), s.writes)
	}
	return s.whole
}

func (t *task) guard(s *step) *dd.Node { return t.relation(s).Guard }

func (t *task) reverse(s *step) *step {
	reversed := t.Reverse(t.relation(s))
	return &step{parts: []*dd.Node{reversed.Guard}, writes: s.writes, whole: reversed}
}

func (t *task) formula(s *step) *expr.Formula {
	each := make([]*expr.Formula, len(s.parts))
	for i, part := range s.parts {
		each[i] = t.Formula(part)
	}
	return expr.And(each...)
}

// blocked reports whether s is plainly impossible.
func (s *step) blocked() bool { return slices.Contains(s.parts, dd.False) }

// smallStep is the size up to which the diagram of a step answers sooner than Z3.
const smallStep = 150

// possible reports whether some values can take s.
func (t *task) possible(s *step) bool {
	if s.blocked() {
		return false
	}
	if s.size() <= smallStep {
		return !t.Empty(t.guard(s))
	}
	_, ok := t.model(t.formula(s), s.size())
	return ok
}

// unsatisfiable is Empty, but puts a large set straight to Z3.
func (t *task) unsatisfiable(f *dd.Node) bool {
	if f.Canonical() {
		return f == dd.False
	}
	return !t.possible(t.test(f))
}

func (s *step) size() (size int) {
	for _, part := range s.parts {
		size += part.Size()
	}
	return size
}

// axes lists what the parts of s test.
func (s *step) axes() (axes []*dd.Axis) {
	for _, part := range s.parts {
		axes = append(axes, part.Axes()...)
	}
	return axes
}

// walk is dd.Node.Walk on each part.
func (s *step) walk(visit func(*dd.Node) bool) {
	for _, part := range s.parts {
		part.Walk(visit)
	}
}
