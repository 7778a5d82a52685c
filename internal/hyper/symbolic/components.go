package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// lassoComponent is a single trace. Its locations are its steps.
type lassoComponent struct {
	*task
	length, loop int
	read         func(step int32, v int) symbolicValue
}

func givenLasso(t *task, run *system.Run, vars []system.Var) *lassoComponent {
	return &lassoComponent{t, len(run.Steps), run.Loop, func(step int32, v int) symbolicValue { return constant(vars[v].Type, run.Steps[step][v]) }}
}

// fixedTo returns the trace that the component i of a composition has in a lasso.
func (t *task) fixedTo(f component, i int, lasso *path) *lassoComponent {
	return &lassoComponent{t, len(lasso.points), lasso.loop, func(step int32, v int) symbolicValue {
		at, env := lasso.points[step].at[i], lasso.points[step].values.Env()
		cases := f.value(at, v).cases
		c := cases[slices.IndexFunc(cases, func(c valueCase) bool { return t.Holds(c.when, env) })]
		c = valueCase{dd.True, expr.Constant(c.value.Eval(env)), expr.Str{Literal: c.text.Eval(env)}}
		return symbolicValue{cases: []valueCase{c}, fault: dd.False}
	}}
}

func (*lassoComponent) vars() []*expr.Var { return nil }

func (*lassoComponent) starts() []start { return []start{{0, dd.True}} }

func (f *lassoComponent) moves(at int32) []move {
	at++
	if int(at) == f.length {
		at = int32(f.loop)
	}
	return []move{{at, f.test(dd.True)}}
}

func (f *lassoComponent) value(at int32, v int) symbolicValue { return f.read(at, v) }

// lookaheadComponent has the traces of another component, but has always taken one step more than it shows.
// So in a game it must make each move a round earlier.
type lookaheadComponent struct {
	*task
	component component
	shown     []*expr.Var  // the values of the component's variables a step ago
	locations intern.Pairs // a step ago, and now
	listed    map[int32][]move
}

func (t *task) lookahead(s *composition, i int) component {
	f := &lookaheadComponent{task: t, component: s.components[i], listed: map[int32][]move{}}
	for _, v := range f.component.vars() {
		f.shown = append(f.shown, s.newVar(v))
	}
	return f
}

func (f *lookaheadComponent) vars() []*expr.Var { return slices.Concat(f.shown, f.component.vars()) }

func (f *lookaheadComponent) earlier(v *expr.Var) *expr.Var {
	return f.shown[slices.Index(f.component.vars(), v)]
}

func (f *lookaheadComponent) starts() (starts []start) {
	for _, s := range f.component.starts() {
		for _, m := range f.from(s.at) {
			starts = append(starts, start{m.to, f.Image(f.relation(m.step), s.values)})
		}
	}
	return starts
}

func (f *lookaheadComponent) moves(at int32) []move {
	_, now := f.locations.Get(at)
	return f.from(now)
}

func (f *lookaheadComponent) from(now int32) []move {
	return memo(f.listed, now, func() (moves []move) {
		copied := dd.True
		for i, v := range f.component.vars() {
			copied = f.And(copied, f.From(expr.Same(f.shown[i].Next(), v)))
		}
		copying := newStep(copied, f.shown)
		for _, m := range f.component.moves(now) {
			moves = append(moves, move{f.locations.ID(now, m.to), f.join(m.step, copying)})
		}
		return moves
	})
}

func (f *lookaheadComponent) value(at int32, v int) symbolicValue {
	before, _ := f.locations.Get(at)
	o := symbolicValue{fault: dd.False}
	for _, c := range f.component.value(before, v).cases {
		c.when = f.renamed(c.when, f.component.vars(), f.earlier)
		c.value = c.value.Substitute(func(v *expr.Var) (expr.Term, bool) { return expr.Variable(f.earlier(v)), true })
		if c.text.Var != nil {
			c.text.Var = f.earlier(c.text.Var)
		}
		o.cases = append(o.cases, c)
	}
	return o
}

// extremalComponent has some of the traces of a system: each move writes the greatest values that it can, or the least.
type extremalComponent struct {
	encoding
	t      *task
	better expr.Rel
	stride int64 // a value with no bound must beat the old one by more than this, if it can
	listed map[int32][]move
}

func (f *extremalComponent) starts() []start {
	starts := f.encoding.starts()
	for i := range starts {
		starts[i].values = f.best(starts[i].values, f.vars())
	}
	return starts
}

func (f *extremalComponent) moves(at int32) []move {
	return memo(f.listed, at, func() (moves []move) {
		for _, m := range f.encoding.moves(at) {
			moves = append(moves, move{m.to, newStep(f.best(f.t.guard(m.step), nexts(m.step.writes)), m.step.writes)})
		}
		return moves
	})
}

// best keeps the members of set in which vars are best, one after the other. Where none is best, it keeps those
// that advance, or else all.
func (f *extremalComponent) best(set *dd.Node, vars []*expr.Var) *dd.Node {
	t := f.t
	for i, v := range vars {
		beaten := dd.False
		own := t.Exists(set, vars[i+1:]...)
		switch rival := expr.NewVar(v.Name, v.Type, -1); v.Type {
		case expr.StringType:
		case expr.BoolType:
			patterns := expr.Value{Bool: f.better == expr.Greater}
			beaten = t.Minus(t.Exists(t.And(own, t.From(expr.Is(v, patterns))), v), t.From(expr.Is(v, patterns)))
		default:
			rivals := t.Substitute(own, map[*expr.Var]expr.Term{v: expr.Variable(rival)})
			beaten = t.Exists(t.And(rivals, t.Compare(expr.Variable(rival), f.better, expr.Variable(v))), rival)
		}
		set = t.Minus(set, t.And(beaten, t.Exists(t.Minus(own, beaten), v)))
		if v.Primed && v.Type.Numeric() {
			set = f.advancing(set, vars[i:])
		}
		set = t.Prune(set)
	}
	return set
}

// advancing keeps the members of set in which the first of vars beats its old value by more than the stride,
// wherever some values of vars do.
func (f *extremalComponent) advancing(set *dd.Node, vars []*expr.Var) *dd.Node {
	t, gain := f.t, f.stride
	if f.better == expr.Less {
		gain = -gain
	}
	advances := t.Compare(expr.Variable(vars[0]), f.better, expr.Variable(vars[0].Now()).Plus(expr.Int(gain)))
	if t.Empty(t.Minus(set, advances)) || vars[0].Now().Max != nil {
		return set
	}
	return t.Minus(set, t.Minus(t.Exists(t.And(set, advances), vars...), advances))
}
