package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// lassoFlow is a single trace. Its locations are its steps.
type lassoFlow struct {
	*turn
	length, loop int
	read         func(step int32, v int) outcome
}

func givenLasso(t *turn, run *system.Run, vars []system.Var) *lassoFlow {
	return &lassoFlow{t, len(run.Steps), run.Loop, func(step int32, v int) outcome { return constant(vars[v].Type, run.Steps[step][v]) }}
}

// pinned returns the trace that the flow i of a scene has in a lasso.
func (t *turn) pinned(f flow, i int, lasso *path) *lassoFlow {
	return &lassoFlow{t, len(lasso.points), lasso.loop, func(step int32, v int) outcome {
		at, env := lasso.points[step].at[i], lasso.points[step].values.Env()
		cases := f.value(at, v).cases
		c := cases[slices.IndexFunc(cases, func(c valueCase) bool { return t.Holds(c.when, env) })]
		c = valueCase{dd.True, expr.Constant(c.value.Eval(env)), expr.Str{Literal: c.text.Eval(env)}}
		return outcome{[]valueCase{c}, dd.False}
	}}
}

func (*lassoFlow) vars() []*expr.Var { return nil }

func (*lassoFlow) starts() []start { return []start{{0, dd.True}} }

func (f *lassoFlow) moves(at int32) []move {
	at++
	if int(at) == f.length {
		at = int32(f.loop)
	}
	return []move{{at, f.test(dd.True)}}
}

func (f *lassoFlow) value(at int32, v int) outcome { return f.read(at, v) }

// aheadFlow has the traces of another flow, but has always taken one step more than it shows.
// So in a game it must make each move a round earlier.
type aheadFlow struct {
	*turn
	flow      flow
	shown     []*expr.Var  // the values of the flow's variables a step ago
	locations intern.Pairs // a step ago, and now
	listed    map[int32][]move
}

func (t *turn) ahead(s *scene, i int) flow {
	f := &aheadFlow{turn: t, flow: s.flows[i], listed: map[int32][]move{}}
	for _, v := range f.flow.vars() {
		f.shown = append(f.shown, s.newVar(v))
	}
	return f
}

func (f *aheadFlow) vars() []*expr.Var { return slices.Concat(f.shown, f.flow.vars()) }

func (f *aheadFlow) earlier(v *expr.Var) *expr.Var { return f.shown[slices.Index(f.flow.vars(), v)] }

func (f *aheadFlow) starts() (starts []start) {
	for _, s := range f.flow.starts() {
		for _, m := range f.from(s.at) {
			starts = append(starts, start{m.to, f.Image(f.relation(m.step), s.values)})
		}
	}
	return starts
}

func (f *aheadFlow) moves(at int32) []move {
	_, now := f.locations.Get(at)
	return f.from(now)
}

func (f *aheadFlow) from(now int32) []move {
	return memo(f.listed, now, func() (moves []move) {
		copied := dd.True
		for i, v := range f.flow.vars() {
			copied = f.And(copied, f.From(expr.Same(f.shown[i].Next(), v)))
		}
		copying := newStep(copied, f.shown)
		for _, m := range f.flow.moves(now) {
			moves = append(moves, move{f.locations.ID(now, m.to), f.join(m.step, copying)})
		}
		return moves
	})
}

func (f *aheadFlow) value(at int32, v int) outcome {
	before, _ := f.locations.Get(at)
	o := outcome{fault: dd.False}
	for _, c := range f.flow.value(before, v).cases {
		c.when = f.renamed(c.when, f.flow.vars(), f.earlier)
		c.value = c.value.Substitute(func(v *expr.Var) (expr.Term, bool) { return expr.Variable(f.earlier(v)), true })
		if c.text.Var != nil {
			c.text.Var = f.earlier(c.text.Var)
		}
		o.cases = append(o.cases, c)
	}
	return o
}

// greedyFlow has some of the traces of a source: each move writes the greatest values that it can, or the least.
type greedyFlow struct {
	source
	t      *turn
	better expr.Rel
	listed map[int32][]move
}

func (f *greedyFlow) starts() []start {
	starts := f.source.starts()
	for i := range starts {
		starts[i].values = f.best(starts[i].values, f.vars())
	}
	return starts
}

func (f *greedyFlow) moves(at int32) []move {
	return memo(f.listed, at, func() (moves []move) {
		for _, m := range f.source.moves(at) {
			moves = append(moves, move{m.to, newStep(f.best(f.t.guard(m.step), nexts(m.step.writes)), m.step.writes)})
		}
		return moves
	})
}

// best keeps the members of set in which vars are best, one after the other. Where none is best, it keeps all.
func (f *greedyFlow) best(set *dd.Node, vars []*expr.Var) *dd.Node {
	t := f.t
	for i, v := range vars {
		beaten := dd.False
		own := t.Exists(set, vars[i+1:]...)
		switch rival := expr.NewVar(v.Name, v.Type, -1); v.Type {
		case expr.StringType:
		case expr.BoolType:
			wanted := expr.Value{Bool: f.better == expr.Greater}
			beaten = t.Minus(t.Exists(t.And(own, t.From(expr.Is(v, wanted))), v), t.From(expr.Is(v, wanted)))
		default:
			rivals := t.Substitute(own, map[*expr.Var]expr.Term{v: expr.Variable(rival)})
			beaten = t.Exists(t.And(rivals, t.Compare(expr.Variable(rival), f.better, expr.Variable(v))), rival)
		}
		set = t.Prune(t.Minus(set, t.And(beaten, t.Exists(t.Minus(own, beaten), v))))
	}
	return set
}
