package saturation

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Walk is a run in the making, which is at one configuration.
type Walk struct {
	*Net
	from   runs.Configuration
	tokens []int
	At     runs.Configuration
	moves  []move
}

// move is a transition, and the configuration at which a walk is after it.
type move struct {
	transition *model.Transition
	to         runs.Configuration
}

// Walk starts a run at a configuration.
func (n *Net) Walk(from runs.Configuration) *Walk {
	return &Walk{Net: n, from: from, tokens: n.tokensOf(from.Marking), At: from}
}

// WalkFromStart starts a run at the initial configuration.
func (n *Net) WalkFromStart() *Walk {
	return n.Walk(runs.Configuration{Marking: n.Model.Start, Values: n.Model.Initial})
}

// Pick returns a configuration of set with the fewest tokens. The set must have one.
func (n *Net) Pick(set *dd.Node) runs.Configuration {
	k := n.Smallest(set)
	values := make(expr.Values, len(n.Model.Vars))
	for f := n.At(set, k); f.Axis != nil; {
		exits := n.exitsOf(f, n.blockAt(f.Level()))
		x := exits[slices.IndexFunc(exits, func(x exit) bool { return !n.Engine.Empty(x.values) && !n.Empty(x.rest) })]
		for v, value := range n.Sample(x.values) {
			values[v.Index] = value
		}
		f = x.rest
	}
	return runs.Configuration{Marking: k, Values: values}
}

// kid returns the part of f to which the walk's configuration leads.
func (w *Walk) kid(f *dd.Node) *dd.Node {
	if f.Axis.IsCounter() {
		return f.KidAt(f.Axis, w.tokens[w.placeOf[f.Axis]])
	}
	return f.Kids[w.Choose(f, w.At.Values.Env())]
}

// In reports whether the walk is in a set.
func (w *Walk) In(set *dd.Node) bool {
	for set.Axis != nil {
		set = w.kid(set)
	}
	return set == dd.True
}

// Len is the number of steps so far.
func (w *Walk) Len() int { return len(w.moves) }

func (w *Walk) arrive(t *model.Transition, at runs.Configuration) {
	w.Tick(1 + len(w.tokens)/16)
	w.At, w.tokens, w.moves = at, w.tokensOf(at.Marking), append(w.moves, move{t, at})
}

// choices returns what is left of set at the walk's configuration, if some variables may still change.
func (w *Walk) choices(set *dd.Node, writes []*expr.Var) *dd.Node {
	written := func(v *expr.Var) bool { return slices.Contains(writes, v) }
	skip := func(f *dd.Node) *dd.Node {
		for f.Axis != nil && !slices.ContainsFunc(f.Axis.Vars, written) {
			f = w.kid(f)
		}
		return f
	}
	return memoized(func(f *dd.Node, left func(*dd.Node) *dd.Node) *dd.Node {
		if f.Axis == nil {
			return f
		}
		return w.MapKids(f, func(kid *dd.Node) *dd.Node { return left(skip(kid)) })
	})(skip(set))
}

// moveBy goes to a marking, with values that a relation leads to and that put the walk into set.
func (w *Walk) moveBy(t *model.Transition, k model.Marking, r *symbolic.Relation, set *dd.Node) {
	w.tokens = w.tokensOf(k)
	w.arrive(t, runs.Configuration{Marking: k, Values: w.Engine.Step(r, w.At.Values, w.choices(set, r.Writes))})
}

// Take fires t into set, which must be possible.
func (w *Walk) Take(t *model.Transition, set *dd.Node) {
	w.moveBy(t, t.Fire(w.At.Marking), w.Relation(t), set)
}

// CanTake reports whether t can fire into set.
func (w *Walk) CanTake(t *model.Transition, set *dd.Node) bool {
	if !t.HasTokens(w.At.Marking) {
		return false
	}
	after := w.Walk(runs.Configuration{Marking: t.Fire(w.At.Marking), Values: w.At.Values})
	return w.Holds(w.Engine.Preimage(w.Relation(t), after.choices(set, t.Writes)), w.At.Values.Env())
}

// undo goes back over t into set, which must be possible. Only the values of Vars mean something after it.
func (w *Walk) undo(t *model.Transition, set *dd.Node) {
	if len(t.Resets) > 0 { // the marking before is not unique
		w.arrive(t, w.Pick(w.And(w.Preimage(t, w.Configuration(w.At.Marking, w.At.Values)), set)))
		return
	}
	reversed := model.Transition{In: t.Out, Out: t.In}
	w.moveBy(t, reversed.Fire(w.At.Marking), w.Reverse(w.steps[t.Index]), set)
}

// Enter takes a walk that is in g.Close(set, within) into set. The group must go backwards, or be in RunTo.
//
// It follows the history of the saturation, in which each configuration was added after one that it has a step to.
// So it needs no search and always ends, but the run may not be a shortest one.
func (w *Walk) Enter(g *Group, set, within *dd.Node) {
	if !w.In(g.Close(set, within)) {
		w.Fail(errors.New("internal fault: a run starts outside its fixpoint"))
	}
	start := len(w.moves)
	origin := w.At
	w.enter(g, 0, set, within)
	w.moves = append(w.moves[:start], withoutCycles(origin, w.moves[start:])...)
}

func (w *Walk) enter(g *Group, k int, f, within *dd.Node) {
	for ; !w.In(f); k++ {
		l := &g.levels[k]
		for level := min(f.Level(), within.Level()); level < l.top; level = min(f.Level(), within.Level()) {
			f, within = w.firstKids(f, within)
		}
		for _, step := range slices.Backward(l.histories[[2]*dd.Node{f, within}]) {
			if w.In(step.from) {
				continue
			}
			w.enter(g, k+1, step.fired, within)
			i := slices.IndexFunc(step.choice, func(ev *event) bool { return w.In(ev.fire(step.from)) })
			if t := step.choice[i].transition; g.forward {
				w.undo(t, step.from)
			} else {
				w.Take(t, step.from)
			}
		}
	}
}

// firstKids follows the first axis of two diagrams.
func (w *Walk) firstKids(f, g *dd.Node) (fKid, gKid *dd.Node) {
	axis := dd.FirstAxis(f, g)
	if f.Axis == axis {
		f = w.kid(f)
	}
	if g.Axis == axis {
		g = w.kid(g)
	}
	return f, g
}

// withoutCycles drops the steps between two visits of one configuration.
func withoutCycles(from runs.Configuration, moves []move) (kept []move) {
	visits := map[model.Marking][]int{from.Marking: {0}} // lengths of kept, some of them stale
	for _, m := range moves {
		same := func(length int) bool {
			at := from
			if length > len(kept) {
				return false
			} else if length > 0 {
				at = kept[length-1].to
			}
			return at.Marking == m.to.Marking && slices.EqualFunc(at.Values, m.to.Values, expr.Value.Equal)
		}
		if i := slices.IndexFunc(visits[m.to.Marking], same); i >= 0 {
			kept = kept[:visits[m.to.Marking][i]]
			continue
		}
		kept = append(kept, m)
		visits[m.to.Marking] = append(visits[m.to.Marking], len(kept))
	}
	return kept
}

// RunTo returns a walk from the initial configuration into goal, which must meet g.Close(g.Start(), dd.True).
// The group must go forwards.
func (g *Group) RunTo(goal *dd.Node) *Walk {
	start := g.Start()
	back := g.Walk(g.Pick(g.And(g.Close(start, dd.True), goal)))
	back.Enter(g, start, dd.True)
	w := g.WalkFromStart()
	for i, m := range slices.Backward(back.moves) {
		to := back.from
		if i > 0 {
			to = back.moves[i-1].to
		}
		if w.In(goal) {
			break
		}
		w.Take(m.transition, g.Point(g.steps[m.transition.Index].Writes, to.Values))
	}
	return w
}

func (w *Walk) possible() []*model.Transition { return w.Possible(w.At.Marking, w.At.Values) }

// Wander takes up to so many steps at random, the same in every run.
func (w *Walk) Wander(steps int) {
	random := rand.New(rand.NewPCG(0, 0))
	for possible := w.possible(); len(possible) > 0 && steps > 0; possible = w.possible() {
		w.Take(possible[random.IntN(len(possible))], dd.True)
		steps--
	}
}

// maxCircled is the most steps that Circle takes.
const maxCircled = 10_000

// Circle takes w on to a marking that can come again, and returns the way back to it, or nil if it finds none.
func (w *Walk) Circle() *Walk {
	probe, seen := w.Walk(w.At), map[model.Marking]int{w.At.Marking: 0}
	returns := func(t *model.Transition) bool { _, again := seen[t.Fire(probe.At.Marking)]; return again }
	for possible := probe.possible(); len(possible) > 0 && probe.Len() < maxCircled; possible = probe.possible() {
		probe.Take(possible[max(0, slices.IndexFunc(possible, returns))], dd.True)
		first, again := seen[probe.At.Marking]
		if !again {
			seen[probe.At.Marking] = probe.Len()
			continue
		}
		for _, m := range probe.moves[:first] {
			w.arrive(m.transition, m.to)
		}
		probe.from, probe.moves = w.At, probe.moves[first:]
		return probe
	}
	return nil
}

// Transitions returns those of the steps so far.
func (w *Walk) Transitions() (taken []*model.Transition) {
	for _, m := range w.moves {
		taken = append(taken, m.transition)
	}
	return taken
}

// Run returns the steps so far.
func (w *Walk) Run() runs.Run {
	run := runs.Run{Model: w.Model, From: w.from}
	for _, m := range w.moves {
		edge := &symbolic.Edge{Label: m.transition.Index}
		run.Stretches = append(run.Stretches, symbolic.Stretch{Moves: []symbolic.Move{{Edge: edge, Values: m.to.Values}}, Rounds: expr.One})
	}
	return run
}

func (w *Walk) clone() *Walk {
	copied := *w
	copied.moves = slices.Clone(w.moves)
	return &copied
}
