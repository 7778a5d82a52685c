package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// maxStretches caps the length of what one accelerated edge unrolls to, and of one round of a nested loop.
const maxStretches = 2000

// unroll turns a step along an accelerated edge back into rounds of its cycle.
func (e *Engine) unroll(l *loop, before, after expr.Values) (run []Stretch, ok bool) {
	goal := e.Point(slices.Concat(l.counters, l.kept), after)
	var end *dd.Node
	if l.last != nil {
		end = e.Point(l.last.Writes, after)
		goal = e.Preimage(l.last, end)
	}
	turn, chosen := e.step(l.middle, before, goal)
	rounds, values := chosen[l.middle.hidden[0]].Num, before
	for done := (expr.Num{}); done.Cmp(rounds) < 0; {
		strides, steady := l.strides(before, turn, rounds, done)
		stretches, taken, ok := e.steadyRounds(l, values, strides, steady)
		run = append(run, stretches...)
		if !ok || len(run) > maxStretches {
			return nil, false
		}
		done, values = done.Add(taken), run[len(run)-1].End()
	}
	if l.last == nil {
		return run, true
	}
	last, ok := e.Along(l.cycle, values, end)
	return append(run, last...), ok
}

// strides returns what each counter gains in the round after done, and for how many rounds that stays so.
// An integer that can't gain the same in all rounds gains one more in the first ones.
func (l *loop) strides(from, to expr.Values, rounds, done expr.Num) (strides expr.Values, steady expr.Num) {
	strides, steady = make(expr.Values, len(from)), rounds.Sub(done)
	for _, v := range l.counters {
		total := to[v.Index].Num.Sub(from[v.Index].Num)
		stride := total.Div(rounds)
		if v.Type == expr.IntType {
			stride = stride.Floor()
			if longer := total.Mod(rounds).Sub(done); longer.Sign() > 0 {
				stride = stride.Add(expr.One)
				if longer.Cmp(steady) < 0 {
					steady = longer
				}
			}
		}
		strides[v.Index].Num = stride
	}
	return strides, steady
}

// steadyRounds takes at least one and up to most rounds with the same strides. It works out two, and goes on
// as from the first to the second for as long as that is possible.
func (e *Engine) steadyRounds(l *loop, values, strides expr.Values, most expr.Num) (run []Stretch, taken expr.Num, ok bool) {
	round := func(from expr.Values) ([]Stretch, bool) {
		to := slices.Clone(from)
		for i, stride := range strides {
			to[i].Num = to[i].Num.Add(stride.Num)
		}
		return e.Along(l.cycle, from, e.Point(slices.Concat(l.counters, l.kept), to))
	}
	first, ok := round(values)
	if !ok || most.Cmp(expr.Int(2)) <= 0 {
		return first, expr.One, ok
	}
	second, ok := round(first[len(first)-1].End())
	if !ok {
		return nil, taken, false
	}
	stretch, ok := extrapolate(flatten(first), flatten(second))
	if !ok {
		return first, expr.One, true
	}
	stretch.Rounds = e.possibleRounds(stretch, most)
	return []Stretch{stretch}, stretch.Rounds, true
}

// flatten lists every move of a run, or returns nil if there are too many.
func flatten(run []Stretch) (moves []Move) {
	for _, s := range run {
		rounds, fits := s.Rounds.Int64()
		if !fits || rounds > maxStretches || len(moves) > maxStretches {
			return nil
		}
		for round := range rounds {
			for i, move := range s.Moves {
				moves = append(moves, Move{move.Edge, s.At(expr.Int(round), i)})
			}
		}
	}
	return moves
}

// extrapolate returns the stretch whose first two rounds are given, if what they don't write can stay put in it.
func extrapolate(first, second []Move) (s Stretch, ok bool) {
	if first == nil || !slices.EqualFunc(first, second, func(a, b Move) bool { return a.Edge == b.Edge }) {
		return s, false
	}
	s.Moves = first
	for i, move := range first {
		drift := make(expr.Values, len(move.Values))
		for v, x := range move.Values {
			y := second[i].Values[v]
			drift[v].Num = y.Num.Sub(x.Num)
			if x.Str != y.Str || x.Bool != y.Bool {
				return s, false
			}
		}
		s.Drift = append(s.Drift, drift)
	}
	for v, drift := range s.Drift[0] {
		written := slices.ContainsFunc(first[0].Edge.Step.Writes, func(w *expr.Var) bool { return w.Index == v })
		if !written && !drift.Equal(s.Drift[len(first)-1][v]) {
			return s, false
		}
	}
	return s, true
}

// possibleRounds returns how many rounds of s, from 2 to most, pass every test and guard.
func (e *Engine) possibleRounds(s Stretch, most expr.Num) expr.Num {
	round := expr.Variable(e.freshVar(roundsVar, "at"))
	possible := dd.True
	for i, move := range s.Moves {
		previous, previousRound := i-1, round
		if i == 0 {
			previous, previousRound = len(s.Moves)-1, round.Plus(expr.Int(-1))
		}
		where := func(v *expr.Var) (int, expr.Term) {
			if v.Primed {
				return i, round
			}
			return previous, previousRound
		}
		step := e.Fix(e.And(move.Edge.Test.Lower, move.Edge.Step.Guard), func(v *expr.Var) (expr.Value, bool) {
			at, _ := where(v)
			return s.Moves[at].Values[v.Index], !v.Type.Numeric()
		})
		by := map[*expr.Var]expr.Term{}
		for _, v := range step.Vars() {
			at, rounds := where(v)
			by[v] = rounds.Scale(s.Drift[at][v.Index].Num).Plus(s.Moves[at].Values[v.Index].Num)
		}
		possible = e.And(possible, e.Substitute(step, by))
	}
	possibleUpTo := func(n expr.Num) bool {
		return e.Implies(e.And(e.Compare(round, expr.Greater, expr.Term{}), e.Compare(round, expr.Less, expr.Constant(n))), possible)
	}
	good, bad := expr.Int(2), most.Add(expr.One)
	for try := most; try.Cmp(good) > 0; try = good.Add(bad).Div(expr.Int(2)).Floor() {
		if possibleUpTo(try) {
			good = try
		} else {
			bad = try
		}
	}
	return good
}
