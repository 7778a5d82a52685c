package bpmn

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// splitsStepwise reports whether n may take too many sets of flows for each to get a transition.
func (x *translation) splitsStepwise(n *node) bool {
	optional := len(newSplit(n).optional())
	return n.class != eventGateway && n.class != exclusiveGateway && (optional > maxSplitAtOnce || x.options.stepwise && optional > 0)
}

// addChoicePlaces gives a wide split the places at which it comes to a flow.
// Where it matters whether a flow has been taken yet there are two, and the second says that one has.
func (x *translation) addChoicePlaces(fl *flow) {
	s := newSplit(fl.source)
	position := slices.Index(s.optional(), fl)
	if position < 0 {
		return
	}
	fl.choice = []place{x.choicePlace(s.node, " choosing "+fl.ID)}
	if position > 0 && s.mindsNone() {
		fl.choice = append(fl.choice, x.choicePlace(s.node, " choosing "+fl.ID+" too"))
	}
}

func (x *translation) choicePlace(n *node, suffix string) place {
	p := x.place(model.Place{ID: n.ID + suffix, Name: n.Label() + suffix, Element: n.ID}, model.PlaceOrigin{Node: n.Node}, n.choosing)
	n.scope.records = append(n.scope.records, p)
	return p
}

// mindsNone reports whether something must be done about a choice that takes no flow.
func (s *split) mindsNone() bool {
	ifNone, allowed := s.ifNone()
	return !s.canBeStuck() && (ifNone != nil || !allowed)
}

// flowByFlow adds steps that take or pass each flow in turn, and returns the way into them.
// Until they are done nothing writes what they read, and no token leaves the flows, so they act as one step.
func (x *translation) flowByFlow(s *split) step {
	optional := s.optional()
	for i, next := range optional[1:] {
		x.chooseFlow(optional[i], giving(next.choice[0]), giving(next.choice[len(next.choice)-1]))
	}
	chosen := x.choicePlace(s.node, " chosen")
	ifNone, noneAllowed := s.ifNone()
	none := giving(chosen).and(giving(ifNone...))
	if s.mindsNone() && !noneAllowed {
		none = when(expr.False)
	}
	x.chooseFlow(optional[len(optional)-1], none, giving(chosen))
	x.add(taking(chosen, s.choosing).as(model.Internal, s.node))
	x.amendments = append(x.amendments, s.holdingBack())

	entry := giving(s.choosing, optional[0].choice[0]).and(giving(placesOf(s.always)...))
	if s.canBeStuck() {
		return entry.and(s.after(anyTrue(s.conditional)))
	}
	return entry
}

// chooseFlow adds the steps that take or pass a flow. They go on in one way while no flow is taken, and else in another.
func (x *translation) chooseFlow(fl *flow, none, some step) {
	take, pass := giving(fl.place), step{}
	if !fl.Free {
		take.guard, pass.guard = fl.Condition, expr.Not(fl.Condition)
	}
	passed := []step{none, some}
	for i, p := range fl.choice {
		x.addAll(model.Internal, fl.source, []step{taking(p).and(take).and(some), taking(p).and(pass).and(passed[i])})
	}
}

// holdingBack makes a step wait while the split is choosing, if it would change the choice or see a part of it.
func (s *split) holdingBack() func(*step) {
	flows, read := map[place]bool{}, map[*expr.Var]bool{}
	for _, fl := range s.out {
		flows[fl.place] = true
	}
	for _, v := range anyTrue(s.conditional).Vars() {
		read[v] = true
	}
	return func(other *step) {
		if slices.ContainsFunc(other.takes, func(p place) bool { return flows[p] }) ||
			slices.ContainsFunc(other.writes, func(v *expr.Var) bool { return read[v] }) {
			other.absent = append(slices.Clone(other.absent), s.choosing)
		}
	}
}
