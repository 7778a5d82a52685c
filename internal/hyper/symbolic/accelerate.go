package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
)

// An acceleration is any number of rounds of a self-loop in which clocks tick by 1 and all other data stands still.
// The acceleration of package symbolic would find the like, but only after it has worked through the whole guard,
// which in a product of machines is large.

const (
	acceleratedLabel = 1 // of a symbolic.Edge
	maxAccelerations = 3 // of one edge: each has other clocks
)

// clocksOf returns the integers to which some case of a step adds just 1 or -1.
func clocksOf(step *step) (clocks []*expr.Var) {
	step.walk(func(f *dd.Node) bool {
		for i, kid := range f.Kids {
			vars := f.Axis.Vars
			if n, ok := f.Interval(i).Point(); ok && kid != dd.False && n.Abs().Equal(expr.One) && f.Axis.Whole && len(vars) == 2 && vars[1].Now() == vars[0] {
				clocks = append(clocks, vars[0])
			}
		}
		return !f.Canonical()
	})
	return expr.SortVars(clocks)
}

// accelerations returns those of a step that loops.
func (t *task) accelerations(step *step) []*symbolic.Relation {
	return memo(t.accelerated, step, func() (accelerations []*symbolic.Relation) {
		clocks := clocksOf(step)
		if len(clocks) == 0 {
			return nil
		}
		by, ticks, small, moving := map[*expr.Var]expr.Term{}, make([]*expr.Var, len(clocks)), dd.True, dd.False
		for _, v := range step.writes {
			by[v.Next()] = expr.Variable(v)
		}
		for i, v := range clocks {
			ticks[i] = expr.NewVar("tick", expr.IntType, -1)
			tick := expr.Variable(ticks[i])
			by[v.Next()] = expr.Variable(v).Add(tick)
			small, moving = t.And(small, t.between(tick, -1, 1)), t.Or(moving, t.Compare(tick, expr.NotEq, expr.Term{}))
		}
		for rounds := t.All(t.Substitute(t.guard(step), by), small, moving); len(accelerations) < maxAccelerations && !t.Empty(rounds); {
			most := rounds // the more clocks tick, the likelier it is that traces do so
			for _, tick := range ticks {
				if ticking := t.And(most, t.Compare(expr.Variable(tick), expr.NotEq, expr.Term{})); !t.Empty(ticking) {
					most = ticking
				}
			}
			chosen, these, strides := t.Sample(most, ticks...), dd.True, make([]expr.Num, len(ticks))
			for i, tick := range ticks {
				these, strides[i] = t.And(these, t.From(expr.Is(tick, chosen[tick]))), chosen[tick].Num
			}
			round := t.Fix(rounds, func(v *expr.Var) (expr.Value, bool) { return chosen[v], slices.Contains(ticks, v) })
			accelerations, rounds = append(accelerations, t.acceleration(t.Prune(round), clocks, strides)), t.Minus(rounds, these)
		}
		return accelerations
	})
}

// acceleration returns two or more rounds, each of which starts in the set round and adds the strides to the clocks.
func (t *task) acceleration(round *dd.Node, clocks []*expr.Var, strides []expr.Num) *symbolic.Relation {
	lead := slices.IndexFunc(strides, func(n expr.Num) bool { return n.Sign() != 0 })
	count := expr.Variable(clocks[lead].Next()).Sub(expr.Variable(clocks[lead])).Scale(strides[lead])
	i := expr.NewVar("round", expr.IntType, -1)
	guard, later := t.Compare(count, expr.Greater, number(1)), map[*expr.Var]expr.Term{}
	var writes []*expr.Var
	for j, v := range clocks {
		if strides[j].Sign() != 0 {
			guard = t.And(guard, t.Compare(expr.Variable(v.Next()), expr.Eq, expr.Variable(v).Add(count.Scale(strides[j]))))
			later[v], writes = expr.Variable(v).Add(expr.Variable(i).Scale(strides[j])), append(writes, v)
		}
	}
	// Each factor that reads no clock holds in all rounds or in none, and the others are tested one by one.
	among := t.And(t.Compare(expr.Variable(i), expr.GreaterEq, expr.Term{}), t.Compare(expr.Variable(i), expr.Less, count))
	for _, factor := range t.Factors(round) {
		guard = t.And(guard, factor)
		if slices.ContainsFunc(writes, factor.MayTest) {
			guard = t.Minus(guard, t.Exists(t.Minus(among, t.Substitute(factor, later)), i))
		}
	}
	return symbolic.NewRelation(t.Prune(guard), writes)
}

// accelerated returns the rounds of an acceleration at the node n that leads from before to after.
func accelerated(n int, before, after expr.Values) symbolic.Stretch {
	first, strides := slices.Clone(before), make(expr.Values, len(before))
	s := symbolic.Stretch{Moves: []symbolic.Move{{Edge: &symbolic.Edge{To: n}, Values: first}}, Drift: []expr.Values{strides}}
	for v := range before {
		if gain := after[v].Num.Sub(before[v].Num); gain.Sign() != 0 {
			s.Rounds, strides[v].Num = gain.Abs(), expr.Int(int64(gain.Sign()))
			first[v].Num = first[v].Num.Add(strides[v].Num)
		}
	}
	return s
}
