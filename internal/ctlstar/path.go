package ctlstar

import (
	"slices"

	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
)

// form is the outermost operator of a path formula in negation normal form.
type form uint8

const (
	test     form = iota // a state formula
	and                  // of left and right
	or                   //
	next                 // there is a step, by one of actions if any are given, and left holds after it
	weakNext             // left holds after the step, if there is one and it is by one of actions
	until                // left U right
	release              // left R right
)

// path is a path formula in negation normal form. Equal ones are the same pointer.
type path struct {
	pathKey
	id int
}

type pathKey struct {
	form        form
	left, right *path
	test        int    // index in paths.tests
	action      string // of next and weakNext
	anyAction   bool
	bound       int // of until and release
}

// stateTest is a state formula or its negation.
type stateTest struct {
	formula *syntax.Formula
	negated bool
}

// paths makes the normal form of one path formula.
type paths struct {
	model   *model.Model
	known   map[pathKey]*path
	normals map[stateTest]*path
	tests   []stateTest
	actions map[string][]*model.Transition

	// A bound above limit is cut down to it or lifted, whichever makes the formula harder to satisfy, or easier.
	limit   int
	easier  bool
	changed bool
}

func newPaths(m *model.Model, limit int, easier bool) *paths {
	return &paths{
		model: m, known: map[pathKey]*path{}, normals: map[stateTest]*path{}, actions: map[string][]*model.Transition{},
		limit: limit, easier: easier,
	}
}

func (ps *paths) make(key pathKey) *path {
	if ps.known[key] == nil {
		ps.known[key] = &path{key, len(ps.known)}
	}
	return ps.known[key]
}

func (ps *paths) join(conjunction bool, left, right *path) *path {
	if conjunction {
		return ps.make(pathKey{form: and, left: left, right: right})
	}
	return ps.make(pathKey{form: or, left: left, right: right})
}

func (ps *paths) stateTest(f *syntax.Formula, negated bool) *path {
	i := slices.IndexFunc(ps.tests, func(t stateTest) bool { return t.negated == negated && sameFormula(t.formula, f) })
	if i < 0 {
		i, ps.tests = len(ps.tests), append(ps.tests, stateTest{f, negated})
	}
	return ps.make(pathKey{form: test, test: i})
}

func sameFormula(f, g *syntax.Formula) bool {
	a, b := f.Atom, g.Atom
	return f == g || f.Op == g.Op && f.Bound == g.Bound && f.Action == g.Action && a.Kind == b.Kind && a.Place == b.Place &&
		(a.Data == b.Data || a.Data != nil && b.Data != nil && a.Data.String() == b.Data.String()) &&
		slices.EqualFunc(f.Args, g.Args, sameFormula)
}

var truth = ltl.New[syntax.Atom](ltl.True)

// normal returns the normal form of f, or of its negation.
func (ps *paths) normal(f *syntax.Formula, negated bool) *path {
	key := stateTest{f, negated}
	if ps.normals[key] == nil {
		ps.normals[key] = ps.translate(f, negated)
	}
	return ps.normals[key]
}

func (ps *paths) translate(f *syntax.Formula, negated bool) *path {
	if !isPath(f) {
		return ps.stateTest(f, negated)
	}
	arg := func(i int) *path { return ps.normal(f.Args[i], negated) }
	opposite := func(i int) *path { return ps.normal(f.Args[i], !negated) }
	switch f.Op {
	case ltl.Not:
		return opposite(0)
	case ltl.And, ltl.Or:
		whole := arg(0)
		for i := 1; i < len(f.Args); i++ {
			whole = ps.join(f.Op == ltl.And != negated, whole, arg(i))
		}
		return whole
	case ltl.Implies:
		return ps.join(negated, opposite(0), arg(1))
	case ltl.Iff:
		return ps.join(false, ps.join(true, ps.normal(f.Args[0], false), arg(1)), ps.join(true, ps.normal(f.Args[0], true), opposite(1)))
	case ltl.Next, ltl.Diamond, ltl.Box:
		key := pathKey{form: next, left: arg(0), action: f.Action, anyAction: f.Op == ltl.Next}
		if f.Op == ltl.Box != negated {
			key.form = weakNext
		}
		if !key.anyAction {
			ps.actions[f.Action] = ps.model.TransitionsNamed(f.Action)
		}
		return ps.make(key)
	case ltl.Eventually:
		return ps.bounded(!negated, ps.stateTest(truth, negated), arg(0), f.Bound)
	case ltl.Always:
		return ps.bounded(negated, ps.stateTest(truth, !negated), arg(0), f.Bound)
	case ltl.WeakUntil:
		return ps.bounded(negated, arg(1), ps.join(negated, arg(0), arg(1)), f.Bound)
	default:
		return ps.bounded(f.Op == ltl.Until != negated, arg(0), arg(1), f.Bound)
	}
}

// bounded returns left U right, or left R right.
func (ps *paths) bounded(isUntil bool, left, right *path, bound int) *path {
	if bound > ps.limit {
		bound, ps.changed = ps.limit, true
		if isUntil == ps.easier {
			bound = ltl.Unbounded
		}
	}
	if isUntil {
		return ps.make(pathKey{form: until, left: left, right: right, bound: bound})
	}
	return ps.make(pathKey{form: release, left: left, right: right, bound: bound})
}

// later returns what is left of an until or a release after a step, or nil if its bound is up.
func (ps *paths) later(p *path) *path {
	switch p.bound {
	case ltl.Unbounded:
		return p
	case 0:
		return nil
	}
	key := p.pathKey
	key.bound--
	return ps.make(key)
}

// implies reports whether p and q differ at most in their bounds, and p's is the stricter.
func (p *path) implies(q *path) bool {
	if p == q || p.form != q.form || p.form < until || p.left != q.left || p.right != q.right {
		return p == q
	}
	return uint(p.bound) < uint(q.bound) == (p.form == until) // as unsigned, no bound is the largest
}
