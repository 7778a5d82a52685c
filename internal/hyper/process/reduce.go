package process

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/bisimulation"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Reduction is a DDSA that shows a formula the same traces as a net, since it is bisimilar to it.
//
// Traces move in step, so a formula can count the steps of a branch that it doesn't read, and no order of firing
// may be left out. But it sees no more than their number. So the net is put together from small components, and the
// product is reduced after each (Graf and Steffen, "Compositional minimization of finite state systems", 1990):
// n parallel branches then cost a multiple of n states, where they have 3^n markings. No marking is ever listed.
type Reduction struct {
	*Process // with the variables of the original
	Original *Process

	composition
	locals  []*local
	samples []*model.Transition // by kind: what it does to the variables that are not local
}

// The work that a reduction may cost: so much, and more for a larger net.
const (
	baseWork         = 4_000_000
	workPerPlacePair = 100
)

// Reduce returns p as far as observed can tell its states apart. It returns nil for a net that may put two tokens on
// a path, and for one whose reduction is too large.
func (p *Process) Reduce(ctx context.Context, observed []int) (*Reduction, error) {
	m := p.Model
	flags := slices.DeleteFunc(slices.Clone(observed), func(v int) bool { return p.places[v] == nil })
	if len(flags) > 64 || len(m.Finals) > 64 || len(m.Places) == 0 {
		return nil, nil
	}
	r := &Reduction{Original: p}
	err := solving(ctx, func(e *symbolic.Engine) { r.locals = locals(e, m, observed) })
	if err == nil {
		r.findKinds(observed)
		err = r.compose(ctx, flags)
	}
	if errors.Is(err, errNoReduction) || errors.Is(err, system.ErrUndecided) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	r.build(flags)
	return r, nil
}

// findKinds sorts the transitions by what they show, and by what they do to the variables that are not local.
func (r *Reduction) findKinds(observed []int) {
	m, isLocal := r.Original.Model, func(v *expr.Var) bool { return r.locals[v.Index] != nil }
	shows := &Slice{Process: r.Original, activities: slices.DeleteFunc(slices.Clone(observed), func(v int) bool { return !r.Original.IsActivity(v) })}
	var kinds numbering[[3]string]
	for _, t := range m.Transitions {
		rest := slices.DeleteFunc(t.Relation().Conjuncts(), func(f *expr.Formula) bool { return slices.ContainsFunc(f.Vars(), isLocal) })
		sample := &model.Transition{Name: shows.Shown(t), Guard: expr.And(rest...), Writes: slices.DeleteFunc(slices.Clone(t.Writes), isLocal)}
		writes := ""
		for _, v := range sample.Writes {
			writes += fmt.Sprint(v.Index, " ")
		}
		kind := kinds.of([3]string{sample.Name, sample.Guard.SMTLIB(), writes})
		if int(kind) == len(r.samples) {
			r.samples = append(r.samples, sample)
		}
		r.kinds = append(r.kinds, int32(len(m.Transitions))+kind)
	}
}

func (r *Reduction) compose(ctx context.Context, flags []int) error {
	m := r.Original.Model
	parts := ordered(m, chains(m), r.locals)
	r.waiting, r.used = make([]int, len(m.Transitions)), make([]bool, len(m.Transitions))
	for _, part := range parts {
		for _, t := range part.users() {
			r.waiting[t.Index]++
		}
	}
	r.arcs, r.colours = make([][]bisimulation.Arc, 1), []colour{{final: math.MaxUint64}}
	for _, t := range m.Transitions {
		if r.waiting[t.Index] == 0 {
			r.arcs[0] = append(r.arcs[0], bisimulation.Arc{Label: r.labelOf(t)})
		}
	}
	left := baseWork + workPerPlacePair*len(m.Places)*len(m.Places)
	spend := func(work int) error {
		left -= work
		if left < 0 {
			return errNoReduction
		}
		return ctx.Err()
	}
	for _, part := range parts {
		if err := r.add(m, part, r.colourer(part, flags), spend); err != nil {
			return err
		}
	}
	if slices.Contains(r.colours, colour{overflow: true}) {
		return errNoReduction
	}
	return nil
}

// colourer returns the colours of a component's states.
func (r *Reduction) colourer(part component, flags []int) func(state int32) colour {
	if _, isChain := part.(*chain); !isChain {
		return func(int32) colour { return colour{final: math.MaxUint64} }
	}
	colours := map[int32]colour{}
	for i, k := range r.Original.Model.Finals {
		state := part.state(k, nil)
		colours[state] = colour{final: colours[state].final | 1<<i}
	}
	for i, v := range flags {
		for _, place := range r.Original.places[v] {
			c := colours[int32(place+1)]
			colours[int32(place+1)] = colour{marked: c.marked | 1<<i, final: c.final}
		}
	}
	return func(state int32) colour { return colours[state] }
}

// build makes the composition a process. One more state, which is never reached, has a transition of each kind:
// so the variables that matter to a guard are those that do in the net.
func (r *Reduction) build(flags []int) {
	p, first := r.Original, int32(len(r.Original.Model.Transitions))
	m := &model.Model{File: p.Model.File, Vars: p.Model.Vars, Initial: p.Model.Initial, Start: model.State(0)}
	r.Process = &Process{Model: m, vars: p.vars, places: make([][]int, len(p.vars)), action: p.action}
	connect := func(from, to int, t model.Transition) {
		t.In, t.Out, t.Writes = []model.Arc{{Place: from, Weight: 1}}, []model.Arc{{Place: to, Weight: 1}}, slices.Clone(t.Writes)
		m.Transitions = append(m.Transitions, &t)
	}
	for state, c := range r.colours {
		if c.final != 0 {
			m.Finals = append(m.Finals, model.State(state))
		}
		for i, v := range flags {
			if c.marked>>i&1 == 1 {
				r.places[v] = append(r.places[v], state)
			}
		}
		for _, a := range r.arcs[state] {
			connect(state, int(a.To), *r.samples[a.Label-first])
		}
	}
	for _, sample := range r.samples {
		connect(len(r.colours), len(r.colours), *sample)
	}
	for state := range len(r.colours) + 1 {
		m.Places = append(m.Places, model.Place{ID: strconv.Itoa(state), Name: strconv.Itoa(state)})
	}
	m.Link()
}

// HasMoreMarkings reports whether a net can reach more than so many markings, its guards aside.
func (p *Process) HasMoreMarkings(most int) bool {
	var seen numbering[model.Marking]
	seen.of(p.Model.Start)
	for i := 0; i < len(seen.keys) && len(seen.keys) <= most; i++ {
		for _, t := range p.Model.Enabled(seen.keys[i]) {
			seen.of(t.Fire(seen.keys[i]))
		}
	}
	return len(seen.keys) > most
}
