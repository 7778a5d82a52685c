package process

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// component is a part of a net's configuration that has few states, numbered from 0. Each transition either leaves it
// alone, or is one of its users, with which it moves in step.
type component interface {
	users() []*model.Transition
	// state returns the component's share of a configuration.
	state(k model.Marking, values expr.Values) int32
	// after returns the states to which one of its users may lead.
	after(state int32, t *model.Transition) []int32
}

// overflow is where a chain gets a second token.
const overflow = -1

// chain is places along a path, which are taken to hold one token at most. Its state is 0, or 1 plus a place's index.
type chain struct {
	places      []int
	transitions []*model.Transition
}

func (c *chain) users() []*model.Transition { return c.transitions }

func (c *chain) state(k model.Marking, _ expr.Values) (state int32) {
	for p, n := range k.All() {
		state = c.with(state, p, n)
	}
	return state
}

// with returns a state after n tokens more on a place.
func (c *chain) with(state int32, place, n int) int32 {
	if n == 0 || !slices.Contains(c.places, place) {
		return state
	} else if state != 0 || n > 1 {
		return overflow
	}
	return int32(place + 1)
}

func (c *chain) after(state int32, t *model.Transition) []int32 {
	marked := int(state - 1)
	if slices.Contains(t.Inhibitors, marked) {
		return nil
	}
	for _, arc := range t.In {
		if arc.Place == marked && arc.Weight == 1 {
			state = 0
		} else if arc.Weight > 0 && slices.Contains(c.places, arc.Place) {
			return nil
		}
	}
	if slices.Contains(t.Resets, marked) {
		state = 0
	}
	for _, arc := range t.Out {
		state = c.with(state, arc.Place, arc.Weight)
	}
	return []int32{state}
}

// chains covers the places of m with the paths of a depth-first search from its initial marking.
// So a branch comes right after the path that forks into it and joins it again.
func chains(m *model.Model) (all []*chain) {
	takers, users := make([][]*model.Transition, len(m.Places)), make([][]*model.Transition, len(m.Places))
	for _, t := range m.Transitions {
		for _, arc := range t.In {
			takers[arc.Place] = append(takers[arc.Place], t)
		}
		for _, arc := range slices.Concat(t.In, t.Out) {
			users[arc.Place] = append(users[arc.Place], t)
		}
		for _, p := range slices.Concat(t.Inhibitors, t.Resets) {
			users[p] = append(users[p], t)
		}
	}
	seen := make([]bool, len(m.Places))
	var visit func(p int, c *chain)
	visit = func(p int, c *chain) {
		if c == nil || m.Start.Tokens(p) > 0 {
			c = &chain{}
			all = append(all, c)
		}
		seen[p], c.places, c.transitions = true, append(c.places, p), append(c.transitions, users[p]...)
		for _, t := range takers[p] {
			for _, arc := range t.Out {
				if !seen[arc.Place] && m.Start.Tokens(arc.Place) == 0 {
					visit(arc.Place, continued(c, p, t))
					c = nil
				}
			}
		}
	}
	for p := range m.Start.All() {
		visit(p, nil)
	}
	for p := range m.Places {
		if !seen[p] {
			visit(p, nil)
		}
	}
	for _, c := range all {
		slices.SortFunc(c.transitions, func(a, b *model.Transition) int { return a.Index - b.Index })
		c.transitions = slices.Compact(c.transitions)
	}
	return all
}

// continued returns c, which ends in the place p, unless t only looks at p's token.
func continued(c *chain, p int, t *model.Transition) *chain {
	if slices.ContainsFunc(t.Out, func(arc model.Arc) bool { return arc.Place == p }) {
		return nil
	}
	return c
}

// local is a variable that the formula doesn't read, and that guards only test against constants, in conjuncts of
// their own. Its state is the index of a value that stands for all which pass the same tests.
type local struct {
	v           *expr.Var
	values      []expr.Value // the first is the initial one
	transitions []*model.Transition
	guards      map[*model.Transition]*expr.Formula
}

// maxLocalValues bounds the classes of a local variable's values.
const maxLocalValues = 32

func (l *local) users() []*model.Transition { return l.transitions }

func (l *local) state(_ model.Marking, values expr.Values) int32 {
	return int32(slices.IndexFunc(l.values, values[l.v.Index].Equal))
}

func (l *local) after(state int32, t *model.Transition) (next []int32) {
	for i, x := range l.values {
		possible := int32(i) == state || slices.Contains(t.Writes, l.v)
		if possible && l.guards[t].Eval(func(v *expr.Var) expr.Value {
			if v.Primed {
				return x
			}
			return l.values[state]
		}) {
			next = append(next, int32(i))
		}
	}
	return next
}

// locals returns the local variables of m, by their index, with nil for each other one.
func locals(e *symbolic.Engine, m *model.Model, observed []int) []*local {
	all := make([]*local, len(m.Vars))
	for i, v := range m.Vars {
		if !slices.Contains(observed, i) {
			all[i] = &local{v: v, guards: map[*model.Transition]*expr.Formula{}}
		}
	}
	for _, t := range m.Transitions {
		for _, v := range t.Writes {
			all[v.Index].add(t, expr.Bool(true))
		}
		for _, conjunct := range t.Relation().Conjuncts() {
			vars := conjunct.Vars()
			alone := len(vars) > 0 && vars[0].Now() == vars[len(vars)-1].Now()
			conjunct.EachAtom(func(atom *expr.Formula) { alone = alone && len(atom.Vars()) <= 1 })
			if alone {
				all[vars[0].Index].add(t, conjunct)
				continue
			}
			for _, v := range vars {
				all[v.Index] = nil
			}
		}
	}
	for i, l := range all {
		if l != nil && !l.findValues(e, m.Initial[i]) {
			all[i] = nil
		}
	}
	return all
}

// add gives t one more conjunct on l, if that is still local.
func (l *local) add(t *model.Transition, conjunct *expr.Formula) {
	if l == nil {
		return
	}
	if l.guards[t] == nil {
		l.transitions, l.guards[t] = append(l.transitions, t), expr.Bool(true)
	}
	l.guards[t] = expr.And(l.guards[t], conjunct)
}

// findValues picks a value of each class, and reports whether those are few.
func (l *local) findValues(e *symbolic.Engine, initial expr.Value) bool {
	classes := []*dd.Node{dd.True}
	for _, t := range l.transitions {
		l.guards[t].EachAtom(func(atom *expr.Formula) {
			if len(classes) > maxLocalValues {
				return
			}
			holds := e.From(atom.Rename((*expr.Var).Now))
			var finer []*dd.Node
			for _, class := range classes {
				finer = append(finer, e.And(class, holds), e.Minus(class, holds))
			}
			classes = slices.DeleteFunc(finer, e.Empty)
		})
	}
	l.values = []expr.Value{initial}
	for _, class := range classes {
		if x := e.Sample(class, l.v)[l.v]; !x.Equal(initial) {
			l.values = append(l.values, x)
		}
	}
	return len(classes) <= maxLocalValues
}
