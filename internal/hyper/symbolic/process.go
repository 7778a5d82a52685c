package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/process"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// processComponent is a slice of a process. A location is a marking, with the last activity, unless the net has too many:
// then each place has a variable that counts its tokens, and the marking of a location stays the first.
type processComponent struct {
	*task
	slice     *process.Slice
	declared  []*expr.Var
	copies    []*expr.Var // of the kept variables, and then tokens
	tokens    []*expr.Var // by place, or nil
	locations []processLocation
	numbers   map[processLocation]int32
	steps     map[*model.Transition]*step
	deadlocks map[int32]*dd.Node
	listed    map[int32][]move
}

type processLocation struct {
	marking model.Marking
	shown   string // the activity that led here, as far as the formula can tell
	ended   bool   // the run stays in this final state, though it could have gone on
}

func (t *task) newProcess(p *process.Process, observed []int) *processComponent {
	f := &processComponent{
		task: t, slice: p.Slice(t.Engine, observed), numbers: map[processLocation]int32{},
		steps: map[*model.Transition]*step{}, deadlocks: map[int32]*dd.Node{}, listed: map[int32][]move{},
	}
	for _, v := range f.slice.Kept {
		f.declared = append(f.declared, &expr.Var{Name: v.Name, Type: v.Type})
	}
	if p.Model.Net && !fewMarkings(p.Model, t.owner.MostMarkings) {
		for _, place := range p.Model.Places {
			f.declared = append(f.declared, &expr.Var{Name: "tokens on " + place.ID})
		}
	}
	return f
}

func fewMarkings(m *model.Model, most int) bool {
	seen := map[model.Marking]bool{m.Start: true}
	for queue := []model.Marking{m.Start}; len(queue) > 0 && len(seen) <= most; queue = queue[1:] {
		for _, t := range m.Enabled(queue[0]) {
			if k := t.Fire(queue[0]); !seen[k] {
				seen[k], queue = true, append(queue, k)
			}
		}
	}
	return len(seen) <= most
}

func (f *processComponent) patterns() []*expr.Var { return f.declared }

func (f *processComponent) bind(vars []*expr.Var) {
	f.copies = vars
	if len(vars) > len(f.slice.Kept) {
		f.tokens = vars[len(f.slice.Kept):]
	}
}

func (f *processComponent) vars() []*expr.Var { return f.copies }

// copyOf returns the component's variable for one of the model, primed or not.
func (f *processComponent) copyOf(v *expr.Var) *expr.Var {
	own := f.copies[slices.Index(f.slice.Kept, v.Now())]
	if v.Primed {
		return own.Next()
	}
	return own
}

func (f *processComponent) location(p processLocation) int32 {
	return memo(f.numbers, p, func() int32 {
		f.locations = append(f.locations, p)
		return int32(len(f.locations) - 1)
	})
}

// counts returns where the tokens are those of k.
func (f *processComponent) counts(k model.Marking) *dd.Node {
	all := dd.True
	for p, v := range slices.Backward(f.tokens) {
		all = f.And(all, f.Compare(expr.Variable(v), expr.Eq, number(int64(k.Tokens(p)))))
	}
	return all
}

func (f *processComponent) starts() []start {
	m := f.slice.Model
	values := f.counts(m.Start)
	for _, v := range f.slice.Kept {
		values = f.And(values, f.From(expr.Is(f.copyOf(v), m.Initial[v.Index])))
	}
	return []start{{f.location(processLocation{marking: m.Start}), values}}
}

func (f *processComponent) enabled(at int32) []*model.Transition {
	if f.tokens != nil {
		return f.slice.Model.Transitions
	}
	return f.slice.Model.Enabled(f.locations[at].marking)
}

func (f *processComponent) step(t *model.Transition) *step {
	return memo(f.steps, t, func() *step {
		data := f.slice.Step(t)
		writes := make([]*expr.Var, len(data.Writes))
		for i, v := range data.Writes {
			writes[i] = f.copyOf(v)
		}
		step := newStep(f.renamed(data.Guard, data.Guard.Vars(), f.copyOf), expr.SortVars(writes))
		if f.tokens == nil {
			return step
		}
		return f.join(step, f.firing(t))
	})
}

// firing returns what t does to the tokens.
func (f *processComponent) firing(t *model.Transition) *step {
	weight := func(arcs []model.Arc, p int) int64 {
		if i := slices.IndexFunc(arcs, func(a model.Arc) bool { return a.Place == p }); i >= 0 {
			return int64(arcs[i].Weight)
		}
		return 0
	}
	guard := dd.True
	var writes []*expr.Var
	for p, v := range f.tokens {
		before, in, out := expr.Variable(v), weight(t.In, p), weight(t.Out, p)
		if in > 0 {
			guard = f.And(guard, f.Compare(before, expr.GreaterEq, number(in)))
		}
		if slices.Contains(t.Inhibitors, p) {
			guard = f.And(guard, f.Compare(before, expr.Eq, number(0)))
		}
		after := before.Plus(expr.Int(out - in))
		if slices.Contains(t.Resets, p) {
			after = number(out)
		}
		if after.Cmp(before) != 0 {
			guard, writes = f.And(guard, f.Compare(expr.Variable(v.Next()), expr.Eq, after)), append(writes, v)
		}
	}
	return newStep(guard, expr.SortVars(writes))
}

func (f *processComponent) final(at int32) *dd.Node {
	if f.tokens == nil {
		return dd.Bool(f.slice.Model.IsFinal(f.locations[at].marking))
	}
	final := dd.False
	for _, k := range f.slice.Model.Finals {
		final = f.Or(final, f.counts(k))
	}
	return final
}

func (f *processComponent) deadlock(at int32) *dd.Node {
	return memo(f.deadlocks, at, func() *dd.Node {
		stuck := f.Not(f.final(at))
		for _, t := range f.enabled(at) {
			if stuck != dd.False {
				stuck = f.Minus(stuck, f.Preimage(f.relation(f.step(t)), dd.True))
			}
		}
		return f.Prune(stuck)
	})
}

func (f *processComponent) moves(at int32) []move {
	return memo(f.listed, at, func() (moves []move) {
		k, enabled := f.locations[at].marking, f.enabled(at)
		if f.locations[at].ended || len(enabled) == 0 {
			return []move{{f.location(processLocation{marking: k, ended: f.locations[at].ended}), f.test(dd.True)}}
		}
		if final := f.final(at); final != dd.False {
			moves = append(moves, move{f.location(processLocation{marking: k, ended: true}), f.test(final)})
		}
		if stuck := f.deadlock(at); stuck != dd.False {
			moves = append(moves, move{f.location(processLocation{marking: k}), f.test(stuck)})
		}
		for _, t := range enabled {
			to := processLocation{marking: k, shown: f.slice.Shown(t)}
			if f.tokens == nil {
				to.marking = t.Fire(k)
			}
			if step := f.step(t); !step.blocked() {
				moves = append(moves, move{f.location(to), step})
			}
		}
		return moves
	})
}

func (f *processComponent) value(at int32, v int) symbolicValue {
	switch p := f.slice.Process; {
	case v < p.Final():
		return f.variable(f.copyOf(p.Model.Vars[v]))
	case v == p.Final():
		return f.truth(f.final(at))
	case v == p.Deadlock():
		return f.truth(f.deadlock(at))
	case p.IsActivity(v):
		return constant(p.Vars()[v].Type, p.ActivityValue(v, f.locations[at].shown))
	case f.tokens == nil:
		return f.truth(dd.Bool(p.Marked(v, f.locations[at].marking)))
	}
	marked := dd.False
	for _, p := range f.slice.Places(v) {
		marked = f.Or(marked, f.Compare(expr.Variable(f.tokens[p]), expr.Greater, number(0)))
	}
	return f.truth(marked)
}

func (f *processComponent) run(at []int32, values []expr.Values, loop int) *system.Run {
	markings, data := make([]model.Marking, len(at)), make([]expr.Values, len(at))
	shown := make([]string, len(at))
	for i := range at {
		shown[i] = f.locations[at[i]].shown
		markings[i], data[i] = f.locations[at[i]].marking, make(expr.Values, len(f.slice.Model.Vars))
		for j, v := range f.slice.Kept {
			data[i][v.Index] = values[i][f.copies[j].Index]
		}
		if f.tokens != nil {
			tokens := map[int]int{}
			for p, v := range f.tokens {
				n, _ := values[i][v.Index].Num.Int64()
				tokens[p] = int(n)
			}
			markings[i] = model.NewMarking(tokens)
		}
	}
	return f.slice.RunShowing(markings, data, shown, loop)
}
