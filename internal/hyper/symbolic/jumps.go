package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// jumps let the inner components revise their past. Having seen the outer move, they may first jump along a backward
// simulation, to where other choices would have brought them (Mayr and Clemente, "Advanced automata minimization",
// POPL 2013: jumping simulation). So a data value that had to be prophesied is chosen when it is needed.
//
// A play with a last jump is a run. For a play with no last jump, see unlimitedJumps.
type jumps struct {
	*backwardSimulation
	allowed *dd.Node // over the revisable variables and their copies
	landing *dd.Node // over the revised values, and the outer ones after their move
	// goals returns where the edge after a jump must lead, given where one without a jump must.
	goals func(plain, accepted region) (region, region)
}

// controllableWithJumps is controllable for a game with jumps.
func (f *gameFixpoint) controllableWithJumps(n int, plain, accepted region) *dd.Node {
	node := f.nodes[n]
	if node.options == nil {
		return dd.False
	}
	jumpPlain, jumpAccepted := f.jumps.goals(plain, accepted)
	safe := f.within[n]
	for i := 0; i < len(node.outer) && safe != dd.False; i++ {
		outer := node.outer[i].step
		unanswered := f.Minus(f.guard(outer), f.answered(n, i, dd.True, plain, accepted))
		for _, m := range f.jumps.targets(n) {
			landing := f.jumps.second(f.answered(m, i, f.jumps.landing, jumpPlain, jumpAccepted))
			unanswered = f.Minus(unanswered, f.Prune(f.Exists(f.All(f.jumps.related[n][m], f.jumps.allowed, landing), f.jumps.copies...)))
		}
		safe = f.Minus(safe, f.Exists(f.Prune(unanswered), nexts(outer.writes)...))
	}
	return f.Prune(safe)
}

// answered returns the values at n, with the new ones of the outer move i, that an edge and an inner move can answer
// from within landing.
func (f *gameFixpoint) answered(n, i int, landing *dd.Node, plain, accepted region) *dd.Node {
	node, all := f.nodes[n], dd.False
	for _, o := range node.options {
		after := f.renamed(f.And(landing, f.innerPreimage(node, o, i, plain, accepted)), node.outer[i].step.writes, (*expr.Var).Next)
		all = f.Or(all, f.And(o.test, after))
	}
	return all
}

// winsWithJumps tries each kind of jumps, on ever more variables. What g has won stays won.
func (a *alternation) winsWithJumps(g *game) bool {
	for _, r := range g.revisions() {
		var plain *backwardSimulation
		a.try(func() { plain = g.newBackwardSimulation(r, false) })
		if plain != nil && (a.unlimitedJumps(g, plain) || a.fewJumps(g, plain) || a.rankedJumps(g, plain)) {
			return true
		}
	}
	return false
}

func (a *alternation) winsBy(g *game, j *jumps) bool {
	g.jumps, g.open = j, true
	defer func() { g.jumps = nil }()
	return a.winsDirectly(g) || j.allowed == dd.True && a.winsWithin(g)
}

// unlimitedJumps is sound if the inner components branch finitely. Every prefix of a play then has a run that accepts
// wherever the play does, and by König's lemma so has the whole play.
func (a *alternation) unlimitedJumps(g *game, b *backwardSimulation) bool {
	if !allFiniteState(g.components[g.outer:]) {
		return false
	}
	if slices.ContainsFunc(g.nodes, (*node).rejects) {
		r := b.revision
		b = nil
		a.try(func() { b = g.newBackwardSimulation(r, true) })
	}
	return b != nil && a.winsBy(g, &jumps{b, dd.True, dd.True, func(plain, accepted region) (region, region) { return plain, accepted }})
}

// allFiniteState reports whether each of components is known to have finitely many configurations.
func allFiniteState(components []component) bool {
	return !slices.ContainsFunc(components, func(c component) bool {
		p, ok := c.(*processComponent)
		return ok && slices.ContainsFunc(p.vars(), func(v *expr.Var) bool { return v.Type != expr.BoolType })
	})
}

// maxJumps is how many jumps a play may have if nothing else bounds them.
const maxJumps = 3

// fewJumps allows a jump into what is already won, and so one more jump each time.
func (a *alternation) fewJumps(g *game, b *backwardSimulation) bool {
	for range maxJumps {
		won := slices.Clone(g.won)
		if a.winsBy(g, &jumps{b, dd.True, dd.True, func(region, region) (region, region) { return won, won }}) {
			return true
		}
		if slices.Equal(won, g.won) {
			break
		}
	}
	return false
}

// maxRanked is how many variables may move in jumps, each up or down.
const maxRanked = 3

// rankedJumps allows the jumps that move bounded integers in fixed directions, if no cycle of steps changes them.
// A play has finitely many of those, so each may count as accepting.
func (a *alternation) rankedJumps(g *game, b *backwardSimulation) bool {
	g.jumps = &jumps{backwardSimulation: b}
	changing := g.writtenOnCycles()
	g.jumps = nil
	rigid := slices.DeleteFunc(except(b.revisable, changing), func(v *expr.Var) bool { return v.Type != expr.IntType })
	rigid = rigid[:min(len(rigid), maxRanked)]
	for upward := 0; len(rigid) > 0 && upward < 1<<len(rigid); upward++ {
		var allowed, landing *dd.Node
		if a.try(func() { allowed, landing = b.descent(rigid, upward), g.boundaries(rigid) }) &&
			a.winsBy(g, &jumps{b, allowed, landing, func(_, accepted region) (region, region) { return accepted, accepted }}) {
			return true
		}
	}
	return false
}

// descent returns the jumps that lower the rank of some of vars, and raise none. The rank of a variable is itself or,
// if upward has its bit, its negation.
func (b *backwardSimulation) descent(vars []*expr.Var, upward int) *dd.Node {
	raisesNone, lowersSome := dd.True, dd.False
	for i, v := range vars {
		before, after := expr.Variable(v), expr.Variable(b.copies[slices.Index(b.revisable, v)])
		if upward&(1<<i) != 0 {
			before, after = before.Neg(), after.Neg()
		}
		raisesNone = b.And(raisesNone, b.Compare(after, expr.LessEq, before))
		lowersSome = b.Or(lowersSome, b.And(b.Compare(after, expr.Less, before), b.Compare(after, expr.GreaterEq, jumpBound(v, upward&(1<<i) != 0))))
	}
	return b.And(raisesNone, lowersSome)
}

// jumpBound returns the least rank to which v may jump. For an unbounded variable any bound is sound.
func jumpBound(v *expr.Var, upward bool) expr.Term {
	switch {
	case upward && v.Max != nil:
		return expr.Constant(v.Max.Neg())
	case !upward && v.Min != nil:
		return expr.Constant(*v.Min)
	}
	return rankBound
}

// boundaries returns the values next to a cut at which the formula compares one of vars with something else, or all
// values if there is none. If a jump could land anywhere, a fixpoint would take a round for each needless one.
func (g *game) boundaries(vars []*expr.Var) *dd.Node {
	near := dd.False
	for _, node := range g.nodes {
		for _, o := range node.options {
			o.test.Walk(func(f *dd.Node) bool {
				if !f.Axis.Single() && slices.ContainsFunc(vars, func(v *expr.Var) bool { return slices.Contains(f.Axis.Vars, v) }) {
					for _, cut := range f.Cuts {
						near = g.Or(near, g.between(f.Axis.Term.Plus(cut.At.Neg()), -1, 0))
					}
				}
				return true
			})
		}
	}
	if near == dd.False {
		return dd.True
	}
	return near
}

// writtenOnCycles returns the inner variables that a step within an SCC writes.
func (g *game) writtenOnCycles() (vars []*expr.Var) {
	sccOf := make([]int, len(g.nodes))
	for i, nodes := range sccsOf(g.successors()) {
		for _, n := range nodes {
			sccOf[n] = i
		}
	}
	for n, node := range g.nodes {
		for _, o := range node.options {
			for _, next := range o.next {
				for j, to := range next {
					if sccOf[to] == sccOf[n] {
						vars = expr.SortVars(append(vars, node.inner[j].step.writes...))
					}
				}
			}
		}
	}
	return vars
}

// revisions returns what jumps might change, the cheaper first: the inner variables that the formula doesn't read,
// without and with the counters; the rigid ones too; then the node as well; and then everything.
func (g *game) revisions() []revision {
	var read []*expr.Var
	var steps []edge
	for _, node := range g.nodes {
		for _, o := range node.options {
			read = expr.SortVars(append(read, o.test.Vars()...))
		}
		for _, move := range node.inner {
			steps = append(steps, edge{step: move.step})
		}
	}
	all, counting := g.innerVars(), counters(steps)
	unread := except(all, read)
	withRigid := except(all, except(g.writtenOnCycles(), unread))
	var revisions []revision
	for _, r := range []revision{
		{except(unread, counting), false}, {unread, false}, {except(withRigid, counting), false},
		{except(withRigid, counting), true}, {withRigid, true}, {all, true},
	} {
		known := slices.ContainsFunc(revisions, func(s revision) bool { return r.anyNode == s.anyNode && slices.Equal(r.revisable, s.revisable) })
		if !known && (r.anyNode || len(r.revisable) > 0) {
			revisions = append(revisions, r)
		}
	}
	return revisions
}

func except(vars, others []*expr.Var) []*expr.Var {
	return slices.DeleteFunc(slices.Clone(vars), func(v *expr.Var) bool { return slices.Contains(others, v) })
}
