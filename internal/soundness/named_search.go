package soundness

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/equation"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

func (q *named) onList(s *space.Space) (enough bool) {
	q.examine(s)
	return q.finished() || q.settled() && s.Open != nil && !q.WantsMoreThan(s)
}

func (q *named) onDeepPart(limit int) (enough bool) {
	part, last := q.DeepPart(limit)
	q.examine(part)
	return last
}

// examine surveys one space with growing efforts.
func (q *named) examine(s *space.Space) {
	q.WithGracePeriod(func() {
		for effort := range q.Efforts() {
			v := newSurvey(q.Analysis, s, effort)
			v.findReach()
			if q.asksExcess() {
				q.findExcess(v)
			}
			if q.asksTransitions() {
				q.findFinishing(v)
			}
			if v.Growing != nil {
				q.Growing = v.Growing
			}
			if q.finished() || v.Growing == nil || q.settled() && !q.RetriesWhenSettled(effort) || s.Open != nil && effort*effort >= len(s.Markings) {
				return
			}
		}
	})
}

func (q *named) findExcess(v *survey) {
	nodes := v.confirm(v.Where(func(k model.Marking) bool { return q.exceeded(k) != nil }))
	if nodes == nil {
		q.noExcess = !v.undecided && v.Open == nil
		return
	}
	v.report(q.excessAt(v.Markings[nodes[0]]), nodes[0], dd.True, nil)
	q.excess = &v.problems[0]
}

func (q *named) findFinishing(v *survey) {
	can := v.Fixpoint(v.Graph(v.Where(q.finishes), v.within)).Sets
	may := v.taken(q.on, func(arc space.Arc) symbolic.Bounds {
		step := v.Relation(arc.Transition)
		return symbolic.Bounds{Lower: v.Preimage(step, can[arc.To].Lower), Upper: v.Preimage(step, can[arc.To].Upper)}
	})
	for i := range may {
		q.off[i] = q.off[i] || !may[i] && v.Open == nil
	}
}

func (q *named) onDiagrams(s *saturation.Space, steps int) {
	if q.asksExcess() {
		q.findExcessOn(newInspection(q.Analysis, s, steps))
	}
	if q.asksTransitions() {
		s.Bounded(steps, func() {
			can := s.Reaching(symbolic.Exactly(q.finishing(s.Net)))
			if !s.Closed() { // a step that leaves the space may lead anywhere
				can.Upper = dd.True
			}
			s.Cover(can, q.on, q.off)
		})
	}
}

func (q *named) findExcessOn(x *inspection) {
	var beyond []*dd.Node
	for p, most := range q.most {
		if most != noLimit {
			beyond = append(beyond, x.AtLeast(p, most+1))
		}
	}
	found, last := x.find(symbolic.Exactly(x.Some(beyond))), (*model.Transition)(nil)
	q.noExcess = found == dd.False && !x.undecided
	if found == dd.False && !x.Closed() { // the search may have stopped one step short
		x.try(func() { found, last = x.StepInto(x.Some(beyond)) })
	}
	if found == dd.False {
		return
	}
	k := x.Smallest(found)
	end := k
	if last != nil {
		end = last.Fire(k)
	}
	x.report(q.excessAt(end), x.And(found, x.Marking(k)), dd.False, func(p *result.Problem, w *saturation.Walk) {
		if last != nil {
			w.Take(last, dd.True)
		}
		p.When = x.printer.Condition(dd.True)
	})
	q.excess = &x.problems[0]
}

// finishing returns the markings that finishes passes.
func (q *named) finishing(n *saturation.Net) *dd.Node {
	if !q.lazy {
		return n.Final()
	}
	union := dd.False
	for _, final := range q.Model.Finals {
		just := n.Covering(final)
		for p, tokens := range final.All() {
			just = n.Minus(just, n.AtLeast(p, tokens+1))
		}
		union = n.Or(union, just)
	}
	return union
}

func (q *named) onEquation(s *equation.System) {
	if q.asksExcess() {
		q.findExcessBy(s)
	}
	if !q.asksTransitions() {
		return
	}
	goal := s.Final()
	if q.lazy {
		goal = expr.False
		for _, final := range q.Model.Finals {
			just := expr.True
			for p, tokens := range final.All() {
				just = expr.And(just, s.Holds(p, tokens))
			}
			goal = expr.Or(goal, just)
		}
	}
	s.Cover(goal, q.on, q.off)
}

func (q *named) findExcessBy(s *equation.System) {
	var beyond []*expr.Formula
	for p, most := range q.most {
		if most != noLimit {
			beyond = append(beyond, s.AtLeast(p, most+1))
		}
	}
	run, none := s.Find(expr.Or(beyond...))
	q.noExcess = none
	if run == nil {
		return
	}
	whole, k := slices.Clone(run.Stretches), q.Model.Start
	for run.Stretches = whole[:0]; q.exceeded(k) == nil; run.Stretches = whole[:len(run.Stretches)+1] {
		k = q.Model.Transitions[whole[len(run.Stretches)].Moves[0].Edge.Label].Fire(k)
	}
	p := q.excessAt(k)
	p.Run = describer{q.System, q.Printer}.steps(*run)
	q.excess = &p
}
