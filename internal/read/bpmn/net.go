package bpmn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// maxArcs bounds the size of a translation, which deep nesting or many wide gateways make quadratic.
const maxArcs = 10_000_000

// net turns steps into the transitions of a model.
type net struct {
	model  *model.Model
	steps  []step
	arcs   int
	ids    map[string]int // how many places and transitions have asked for each
	faults map[model.TransitionOrigin]place
}

func newNet(m *model.Model) *net {
	m.BPMN.Steps = map[string]model.TransitionOrigin{}
	return &net{model: m, ids: map[string]int{}, faults: map[model.TransitionOrigin]place{}}
}

func (n *net) spend(line, arcs int) {
	n.arcs += arcs
	if n.arcs > maxArcs {
		source.Refuse(source.Errorf(n.model.File, line, "the diagram translates to more than the limit of 10,000,000 arcs"))
	}
}

func (n *net) unique(kind, id string) string {
	n.ids[kind+id]++
	if uses := n.ids[kind+id]; uses > 1 {
		return n.unique(kind, fmt.Sprintf("%s/%d", id, uses))
	}
	return id
}

func (n *net) declare(name string, t expr.Type) *expr.Var {
	v := expr.NewVar(n.unique("variable ", name), t, len(n.model.Vars))
	n.model.Vars, n.model.Initial = append(n.model.Vars, v), append(n.model.Initial, expr.Value{})
	return v
}

// place adds a place. Whenever it is marked, so is within, unless that is 0.
func (n *net) place(p model.Place, origin model.PlaceOrigin, within place) place {
	p.ID, origin.Within = n.unique("place ", p.ID), within.index()
	n.model.Places, n.model.BPMN.Places = append(n.model.Places, p), append(n.model.BPMN.Places, origin)
	return place(len(n.model.Places))
}

func (n *net) add(s step) {
	n.spend(s.line(), 20+len(s.absent)+len(s.gives)+len(s.writes))
	if s.guard != expr.False || s.role != model.Internal {
		n.steps = append(n.steps, s)
	}
}

func (n *net) addAll(role model.Role, at *node, steps []step) {
	for _, s := range steps {
		n.add(s.as(role, at))
	}
}

func (s step) line() int {
	if s.node == nil {
		return 0
	}
	return s.node.Line
}

// indexes returns those of some places, in order and each once.
func indexes(places []place) []int {
	all := make([]int, len(places))
	for i, p := range places {
		all[i] = p.index()
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func arcs(places []int) []model.Arc {
	all := make([]model.Arc, len(places))
	for i, p := range places {
		all[i] = model.Arc{Place: p, Weight: 1}
	}
	return all
}

func among(sorted []int, p int) bool {
	_, found := slices.BinarySearch(sorted, p)
	return found
}

// transition returns s as a transition that waits while a place on which it puts a token has one.
// It also returns the sequence flows among those places.
func (n *net) transition(s step) (t *model.Transition, flows []int) {
	for _, cancelled := range s.cancels {
		s.clears = cancelled.contents(true, slices.Clone(s.clears))
	}
	if s.awaits != nil {
		s.absent = s.awaits.contents(false, slices.Clone(s.absent))
	}
	if s.isGap() {
		s.reads, s.takes = nil, slices.Concat(s.takes, s.reads)
	}
	n.spend(s.line(), len(s.absent)+len(s.clears))
	in, takes, absent, clears := indexes(slices.Concat(s.takes, s.reads)), indexes(s.takes), indexes(s.absent), indexes(s.clears)
	t = &model.Transition{In: arcs(in), Inhibitors: slices.Clone(absent), Resets: clears, Guard: cmp.Or(s.guard, expr.True), Writes: slices.Clone(s.writes)}
	for _, p := range indexes(s.gives) {
		if among(in, p) || among(clears, p) || among(absent, p) {
			continue
		}
		t.Inhibitors = append(t.Inhibitors, p)
		if n.model.BPMN.Places[p].Flow != nil {
			flows = append(flows, p)
		}
	}
	kept := slices.DeleteFunc(slices.Clone(s.reads), func(p place) bool { return among(takes, p.index()) || among(clears, p.index()) })
	t.Out = arcs(indexes(slices.Concat(s.gives, kept)))
	return t, flows
}

// goingOn returns the transitions of the steps that don't end their run.
func (n *net) goingOn(steps []step) (transitions []*model.Transition) {
	for _, s := range steps {
		if !s.isGap() {
			t, _ := n.transition(s)
			transitions = append(transitions, t)
		}
	}
	return transitions
}

// finish makes the model's transitions. Arcs that can make no difference are left out,
// which in most diagrams are all that guard against a second token.
func (n *net) finish(start place) {
	concurrent := findConcurrency(n.model.BPMN.Places, start.index(), n.goingOn(n.steps))
	for _, s := range n.steps {
		t, flows := n.transition(s)
		beside := concurrent.beside(t)
		never := func(p int) bool { return beside == nil || !beside.has(p) }
		t.Inhibitors, t.Resets = slices.DeleteFunc(t.Inhibitors, never), slices.DeleteFunc(t.Resets, never)
		t.Resets = slices.DeleteFunc(t.Resets, func(p int) bool { return slices.Contains(t.Inhibitors, p) })
		origin := s.origin()
		if s.isGap() {
			n.endRun(t, origin, beside)
		}
		n.name(t, s, origin)
		for _, p := range slices.DeleteFunc(slices.Clone(flows), never) {
			if s.role != model.Overlap {
				n.addSecondToken(*t, s, p, flows, concurrent)
			}
		}
	}
	n.model.Link()
}

func (s step) origin() model.TransitionOrigin {
	origin := model.TransitionOrigin{Role: s.role}
	if s.node != nil {
		origin.Node = s.node.Node
	}
	if s.flow != nil {
		origin.Flow = s.flow.Flow
	}
	return origin
}

// addSecondToken adds a copy of a transition for when one of the flows that it fills has a token already.
func (n *net) addSecondToken(t model.Transition, s step, full int, flows []int, concurrent concurrency) {
	t.In = append(slices.Clone(t.In), model.Arc{Place: full, Weight: 1})
	t.Inhibitors = slices.DeleteFunc(slices.Clone(t.Inhibitors), func(p int) bool { return among(flows, p) })
	origin := s.origin()
	origin.Role, origin.Flow = model.SecondToken, n.model.BPMN.Places[full].Flow
	n.endRun(&t, origin, concurrent.beside(&t))
	n.name(&t, s, origin)
}

// endRun makes t take every token, and mark a place that says why the run has ended.
func (n *net) endRun(t *model.Transition, origin model.TransitionOrigin, beside placeSet) {
	at := model.Place{ID: "gap at " + origin.Node.ID, Name: "gap at " + origin.Node.Label(), Element: origin.Node.ID}
	switch origin.Role {
	case model.PossibleGap:
		at.ID, at.Name = "possible "+at.ID, "possible "+at.Name
	case model.SecondToken:
		origin.Node = origin.Flow.Source
		at = model.Place{ID: "second token on " + origin.Flow.ID, Name: "second token on " + cmp.Or(origin.Flow.Name, origin.Flow.ID), Element: origin.Flow.ID}
	default:
	}
	if n.faults[origin] == 0 {
		n.faults[origin] = n.place(at, model.PlaceOrigin{Node: origin.Node, Flow: origin.Flow, Fault: origin.Role}, 0)
	}
	t.Out = arcs([]int{n.faults[origin].index()})
	t.Resets = slices.DeleteFunc(slices.Collect(beside.beyond(nil)), func(p int) bool { return slices.Contains(t.Inhibitors, p) })
	n.spend(origin.Node.Line, len(t.Resets))
}

// name adds t to the model. Only the completion of a task is visible, as a log has events for those.
func (n *net) name(t *model.Transition, s step, origin model.TransitionOrigin) {
	id := s.name
	t.Name, t.Invisible = s.name, true
	if s.node != nil {
		id, t.Name, t.Element, t.Line = s.node.ID, s.node.Label(), s.node.ID, s.node.Line
		switch s.role {
		case model.Starts:
			id, t.Name = "start of "+id, "start of "+t.Name
		case model.Internal:
			id, t.Name, t.Element = "within "+id, "(within "+t.Name+")", ""
		default:
			t.Invisible = s.node.class != task
		}
	}
	t.ID = n.unique("transition ", id)
	n.model.BPMN.Steps[t.ID] = origin
	n.model.Transitions = append(n.model.Transitions, t)
}
