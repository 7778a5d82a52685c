package symbolic

import (
	"slices"

	"github.com/go-air/gini/z"

	"github.com/ada/ada/internal/logic/expr"
)

// newAnswerer returns the problem of lassos of one length that satisfy the answer.
// Each question fixes the outer ones by assumptions.
func (x *lassoSearch) newAnswerer(length int) *unrolling {
	c := x.newCircuit()
	u := c.newUnrolling(x.composition, c.oneOf(length))
	c.assert(u.run(0, len(x.components), u.anyValue))
	c.assert(u.truth(x.answer)[0])
	return u
}

// answerTo returns inner lassos of a length that answer a proposal, or nil.
func (x *lassoSearch) answerTo(proposal *lasso, length int) (answer *lasso, decided bool) {
	if x.answerers[length] == nil && !x.try(func() { x.answerers[length] = x.newAnswerer(length) }) {
		return nil, true
	}
	u := x.answerers[length]
	var assumptions []z.Lit
	for step, loop := range u.loops {
		if proposal.position(step) != proposal.position(length) {
			assumptions = append(assumptions, loop.Not())
		}
		for _, v := range x.outerVars() {
			assumptions = append(assumptions, u.is(u.frames[step][v.Index], proposal.at(step, v)))
		}
	}
	return u.solve(x.innerVars(), slices.Compact(slices.Sorted(slices.Values(assumptions)))...)
}

// ruleOutAnswered forbids the proposals with the same loop that are answered by inner lassos that choose as answer does:
// the same constant, or the value of the same outer variable. All else that the inner machines do follows from that.
func (p *proposer) ruleOutAnswered(proposal, answer *lasso) {
	loops := slices.Repeat([]z.Lit{p.lassos.gates.F}, len(answer.steps))
	loops[answer.loop] = p.lassos.gates.T
	u := p.lassos.newUnrolling(p.composition, loops)
	for step, frame := range u.frames {
		copy(frame, p.lassos.frames[proposal.position(step)])
	}
	runs := u.run(p.outer, len(p.components), func(step int, v *expr.Var, _ []expr.Num) word {
		if w := p.followed(v, answer.position(step), proposal, answer); w != nil {
			return u.frames[step][w.Index]
		}
		return u.constantWord(answer.at(step, v))
	})
	u.assert(p.lassos.loops[proposal.loop].Not(), runs.Not(), u.truth(p.answer)[0].Not())
}

// followed returns an outer variable with the name of an inner one and its value at a step, or nil. Of several it takes
// that of the machine which agrees most with the inner ones at this step and the next.
func (x *lassoSearch) followed(v *expr.Var, step int, proposal, answer *lasso) (best *expr.Var) {
	agrees := func(outer component, inner *expr.Var, step int) bool {
		w := counterpart(outer, inner)
		return w != nil && proposal.at(step, w).Equal(answer.at(step, inner))
	}
	most := 0
	for _, outer := range x.components[:x.outer] {
		if !agrees(outer, v, step) {
			continue
		}
		agreements := 0
		for _, other := range x.innerVars() {
			if agrees(outer, other, step) && agrees(outer, other, step+1) {
				agreements++
			}
		}
		if best == nil || agreements > most {
			best, most = counterpart(outer, v), agreements
		}
	}
	return best
}

// lasso is numbers for some variables of a composition. A Boolean is 0 or 1.
type lasso struct {
	steps [][]expr.Num // by the Index of a variable
	loop  int
}

// position returns which of its steps the lasso is at after any number of them.
func (l *lasso) position(step int) int {
	if step < l.loop {
		return step
	}
	return l.loop + (step-l.loop)%(len(l.steps)-l.loop)
}

func (l *lasso) at(step int, v *expr.Var) expr.Num { return l.steps[l.position(step)][v.Index] }

// path returns l as a path of the components of s, which have no control.
func (l *lasso) path(s *composition) *path {
	p := &path{loop: l.loop}
	for _, step := range l.steps {
		values := make(expr.Values, len(step))
		for i, n := range step {
			if s.vars[i].Type == expr.BoolType {
				values[i].Bool = n.Sign() != 0
			} else {
				values[i].Num = n
			}
		}
		p.points = append(p.points, point{at: make([]int32, len(s.components)), values: values})
	}
	return p
}
