package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// gain is what a step adds to v.
func gain(v *expr.Var) expr.Term { return expr.Variable(v.Next()).Sub(expr.Variable(v)) }

// smallestStride returns what some step of cube adds to v: little, but not 0 if it can be helped.
func (e *Engine) smallestStride(cube *dd.Node, v *expr.Var) expr.Num {
	stride := e.freshVar(v, "stride")
	moving := e.And(cube, e.Compare(gain(v), expr.NotEq, expr.Term{}))
	if e.Empty(moving) {
		return expr.Num{}
	}
	shifted := e.Substitute(moving, map[*expr.Var]expr.Term{v.Next(): expr.Variable(v).Add(expr.Variable(stride))})
	return e.Sample(shifted, stride)[stride].Num
}

// closure returns k rounds of cube, in which the counters move along a line from one end to the other.
// A convex test that holds at both ends holds all along it. A counter whose range of strides doesn't fit
// that argument gets the one stride that pin gives.
func (e *Engine) closure(cube *dd.Node, counters []*expr.Var, pin func(*dd.Node, *expr.Var) expr.Num) *Relation {
	m := &motion{Engine: e, cube: cube, counters: counters, fixed: map[*expr.Var]expr.Num{}}
	for {
		for _, v := range counters {
			if _, ok := m.fixed[v]; !ok {
				if stride, ok := m.onlyStride(v); ok {
					m.fix(v, stride)
				}
			}
		}
		if e.Empty(m.cube) {
			return nil
		}
		r, misfit := m.relation()
		if misfit == nil {
			return r
		}
		m.fix(misfit, pin(m.cube, misfit))
	}
}

// motion is a cube in which the new value of each counter with a fixed stride has been substituted.
type motion struct {
	*Engine
	cube     *dd.Node
	counters []*expr.Var
	fixed    map[*expr.Var]expr.Num
}

func (m *motion) fix(v *expr.Var, stride expr.Num) {
	m.fixed[v] = stride
	m.cube = m.Substitute(m.cube, map[*expr.Var]expr.Term{v.Next(): expr.Variable(v).Plus(stride)})
}

func (m *motion) onlyStride(v *expr.Var) (expr.Num, bool) {
	stride := m.smallestStride(m.cube, v)
	return stride, m.Implies(m.cube, m.Compare(gain(v), expr.Eq, expr.Constant(stride)))
}

func (m *motion) ranges(v *expr.Var) bool {
	_, fixed := m.fixed[v.Now()]
	return !fixed && slices.Contains(m.counters, v.Now())
}

// shift adds rounds strides to each counter that has a fixed one.
func (m *motion) shift(rounds int64) map[*expr.Var]expr.Term {
	by := map[*expr.Var]expr.Term{}
	for v, stride := range m.fixed {
		by[v] = expr.Variable(v).Plus(stride.Mul(expr.Int(rounds)))
	}
	return by
}

// relation returns the closure, or a counter that needs a fixed stride, or neither if there is no closure.
func (m *motion) relation() (r *Relation, misfit *expr.Var) {
	k := m.freshVar(roundsVar, "count")
	rounds := expr.Variable(k)
	steps, states, starts := dd.True, dd.True, dd.True
	for _, test := range m.Factors(m.cube) {
		axis := test.Axis
		ranging := slices.DeleteFunc(slices.Clone(axis.Vars), func(v *expr.Var) bool { return !m.ranges(v) })
		mixed := slices.ContainsFunc(ranging, primed) && slices.ContainsFunc(ranging, func(v *expr.Var) bool { return !v.Primed })
		if misfit := m.misfit(axis, ranging, mixed); misfit != nil {
			return nil, misfit.Now()
		}
		switch {
		case mixed:
			steps = m.And(steps, m.scaled(test, rounds))
		case !m.linear(test):
			return nil, nil
		case slices.ContainsFunc(ranging, primed):
			by := m.shift(-1)
			for _, v := range ranging {
				by[v] = expr.Variable(v.Now())
			}
			states = m.And(states, m.Substitute(test, by))
		case len(ranging) > 0:
			states = m.And(states, test)
		default:
			starts = m.And(starts, test)
		}
	}
	for _, v := range m.counters {
		if stride, ok := m.fixed[v]; ok {
			steps = m.And(steps, m.Compare(expr.Variable(v.Next()), expr.Eq, expr.Variable(v).Add(rounds.Scale(stride))))
		}
	}
	// What reads fixed strides only must hold where each round starts; the rest, also where the last one ends.
	toEnd := renaming(m.counters, (*expr.Var).Next)
	lastStart := m.Substitute(m.Substitute(starts, m.shift(-1)), toEnd)
	r = NewRelation(m.fromNone(steps, m.All(starts, lastStart, states, m.Substitute(states, toEnd)), rounds), m.counters)
	r.hidden = []*expr.Var{k}
	if !m.lasts(r, 1) {
		return nil, nil
	}
	return r, nil
}

// fromNone returns one or more rounds of steps that pass tests. Where it can, it admits no round as well, and
// then drops the tests that the others imply for one round or more. A set and its pre-image are then often
// one convex set: x >= 0 && x + y == 9 in place of x == 0 && y == 9 || x > 0 && x + y == 9.
func (m *motion) fromNone(steps, tests *dd.Node, rounds expr.Term) *dd.Node {
	some, still := m.And(steps, m.Compare(rounds, expr.Greater, expr.Term{})), dd.True
	for _, v := range m.counters {
		still = m.And(still, m.Compare(gain(v), expr.Eq, expr.Term{}))
	}
	none := m.And(steps, m.Compare(rounds, expr.Eq, expr.Term{}))
	if tests == dd.False || !m.Implies(none, still) {
		return m.And(some, tests)
	}
	var sides []*dd.Node
	for _, test := range m.Factors(tests) {
		if len(test.Axes()) == 1 && len(test.Kids) == 3 && oneInterval(test) {
			sides = append(sides, m.sidesOf(test, 1)...)
		} else {
			sides = append(sides, test)
		}
	}
	for i, side := range sides {
		sides[i] = dd.True
		if !m.Implies(m.And(some, m.All(sides...)), side) {
			sides[i] = side
		}
	}
	return m.And(m.Or(none, some), m.All(sides...))
}

// lasts reports whether a closure can take more than so many rounds.
func (e *Engine) lasts(closure *Relation, rounds int64) bool {
	return !e.Empty(e.And(closure.Guard, e.Compare(expr.Variable(closure.hidden[0]), expr.Greater, expr.Constant(expr.Int(rounds)))))
}

// roundsVar is the pattern for the variable that counts rounds.
var roundsVar = &expr.Var{Name: "rounds", Type: expr.IntType}

// misfit returns a counter with a range of strides for which a test on axis might fail between the two ends.
// An integer leaves the line, so a test on it must read nothing else that changes. A test of both old and
// new values (mixed) must bound strides only.
func (m *motion) misfit(axis *dd.Axis, ranging []*expr.Var, mixed bool) *expr.Var {
	for _, v := range ranging {
		company := slices.ContainsFunc(axis.Vars, func(w *expr.Var) bool {
			return w.Now() != v.Now() && (m.ranges(w) || m.fixed[w].Sign() != 0)
		})
		if axis.Encloses(v) || v.Type == expr.IntType && company {
			return v
		}
	}
	for _, p := range axis.Term.Parts {
		if mixed && (p.Var == nil || !m.ranges(p.Var) || axis.Term.Coef(p.Var.Now()).Add(axis.Term.Coef(p.Var.Next())).Sign() != 0) {
			return ranging[0]
		}
	}
	return nil
}

// linear reports whether test is convex along the line: one interval of an axis that moves by the same in each
// round, or any set of one that stays put. A floor or a % moves so only if the strides respect it.
func (m *motion) linear(test *dd.Node) bool {
	by := m.shift(1)
	moved := test.Axis.Term.Substitute(func(v *expr.Var) (expr.Term, bool) { t, ok := by[v]; return t, ok }).Sub(test.Axis.Term)
	still := moved.Const.Sign() == 0 && !slices.ContainsFunc(test.Axis.Vars, m.ranges)
	return moved.IsConstant() && len(test.Axes()) == 1 && (still || oneInterval(test))
}

func oneInterval(test *dd.Node) bool {
	return len(test.Kids) == 2 || len(test.Kids) == 3 && test.Kids[1] == dd.True
}

// scaled turns bounds on a stride into bounds on the sum of some rounds of it.
func (m *motion) scaled(test *dd.Node, rounds expr.Term) *dd.Node {
	if len(test.Axes()) > 1 || !oneInterval(test) {
		return dd.False
	}
	in, sum := test.Interval(slices.Index(test.Kids, dd.True)), dd.True
	if from := in.From; from != nil && from.Above {
		sum = m.Compare(in.Axis.Term, expr.Greater, rounds.Scale(from.At))
	} else if from != nil {
		sum = m.Compare(in.Axis.Term, expr.GreaterEq, rounds.Scale(from.At))
	}
	switch to := in.To; {
	case to == nil:
		return sum
	case to.Above:
		return m.And(sum, m.Compare(in.Axis.Term, expr.LessEq, rounds.Scale(to.At)))
	case in.Axis.Whole:
		return m.And(sum, m.Compare(in.Axis.Term, expr.LessEq, rounds.Scale(to.At.Sub(expr.One))))
	default:
		return m.And(sum, m.Compare(in.Axis.Term, expr.Less, rounds.Scale(to.At)))
	}
}
