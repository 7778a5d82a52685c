package bpmn

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// These are the most flows whose subsets each get a transition. A wider split or join takes a step for each flow.
// For a split that is dear, since every task that may write what it reads must wait for it.
const (
	maxSplitAtOnce = 5
	maxJoinAtOnce  = 3
)

// writing is what n does to the data when it completes. What its conditions read outside the logic gets new values too.
func (n *node) writing() step {
	s := step{guard: n.effect.guard, writes: slices.Clone(n.Writes)}
	for _, symbol := range n.scope.process.data.Read(n.conditions()...) {
		if symbol.Outside {
			s.writes = append(s.writes, symbol.Vars()...)
		}
	}
	return s
}

// split is the flows out of a node, by their part in its choice.
type split struct {
	*node
	conditional, free, always []*flow
	otherwise                 *flow
	written                   map[*expr.Var]bool
}

func newSplit(n *node) *split {
	s := &split{node: n, written: map[*expr.Var]bool{}}
	for _, v := range n.writing().writes {
		s.written[v] = true
	}
	for _, fl := range n.out {
		switch {
		case fl.Default:
			s.otherwise = fl
		case fl.Free:
			s.free = append(s.free, fl)
		case fl.Condition != nil:
			s.conditional = append(s.conditional, fl)
		default:
			s.always = append(s.always, fl)
		}
	}
	return s
}

// optional returns the flows that may be taken or not, the free ones last.
func (s *split) optional() []*flow { return slices.Concat(s.conditional, s.free) }

// after returns a condition as it is read in the step that completes the node.
func (s *split) after(condition *expr.Formula) step {
	return when(condition.Rename(func(v *expr.Var) *expr.Var {
		if s.written[v] {
			return v.Next()
		}
		return v
	}))
}

func anyTrue(flows []*flow) *expr.Formula {
	conditions := make([]*expr.Formula, len(flows))
	for i, fl := range flows {
		conditions[i] = fl.Condition
	}
	return expr.Or(conditions...)
}

// canBeStuck reports whether nothing but conditions lets a token out.
func (s *split) canBeStuck() bool {
	return s.conditional != nil && s.free == nil && s.always == nil && s.otherwise == nil
}

// ifNone returns the places that get a token if no conditional or free flow is taken, and whether that may be.
func (s *split) ifNone() (places []place, allowed bool) {
	if s.otherwise != nil && (s.class != inclusiveGateway || s.always == nil) {
		return []place{s.otherwise.place}, true
	}
	return nil, s.always != nil || s.out == nil
}

// leave adds the steps in which n gets its turn in one of some ways, writes, and passes tokens on.
func (x *translation) leave(n *node, ways []step) {
	x.complete(n, ways, x.exits(n))
}

// exits returns the ways out of a node, each with its role.
func (x *translation) exits(n *node) (exits []step) {
	s := newSplit(n)
	switch {
	case n.out == nil:
		exits = []step{{}}
	case n.class == eventGateway:
		for _, fl := range n.out {
			exits = append(exits, combined([]step{giving(fl.place)}, fl.target.receiving(reading))...)
		}
	case n.class == exclusiveGateway:
		exits = s.oneFlow()
	case n.choosing != 0:
		exits = []step{x.flowByFlow(s)}
	default:
		exits = s.subsets()
	}
	for i := range exits {
		exits[i].role = model.Completes
	}
	return slices.Concat(exits, s.overlaps(), s.gaps())
}

func (x *translation) complete(n *node, ways, exits []step) {
	writing := n.writing()
	for _, exit := range exits {
		x.addAll(exit.role, n, combined([]step{exit.and(writing)}, ways))
	}
}

func (s *split) oneFlow() (exits []step) {
	for _, fl := range s.out {
		switch exit := giving(fl.place); {
		case fl.Default:
			exits = append(exits, exit.and(s.after(expr.Not(anyTrue(s.conditional)))))
		case fl.Free:
			exits = append(exits, exit)
		default:
			exits = append(exits, exit.and(s.after(fl.Condition)))
		}
	}
	return exits
}

// overlaps repeats the ways out of an exclusive gateway for the data that makes a later flow true too.
// They add no run, and are dead unless conditions overlap.
func (s *split) overlaps() (exits []step) {
	if s.class != exclusiveGateway {
		return nil
	}
	later := expr.False
	for _, fl := range slices.Backward(s.conditional) {
		condition := s.after(fl.Condition).guard
		if both := expr.And(condition, later); both != expr.False {
			exits = append(exits, step{role: model.Overlap, flow: fl, gives: []place{fl.place}, guard: both})
		}
		later = expr.Or(condition, later)
	}
	slices.Reverse(exits)
	return exits
}

func (s *split) gaps() []step {
	stuck := expr.Not(anyTrue(s.conditional))
	if !s.canBeStuck() || stuck == expr.False {
		return nil
	}
	possible, conditions := s.after(stuck).as(model.PossibleGap, s.node), s.conditions()
	for _, condition := range conditions {
		if !condition.InLogic() {
			return []step{possible}
		}
	}
	usual := s.scope.process.data.Usual(conditions)
	certain := s.after(expr.And(stuck, usual)).as(model.Gap, s.node)
	if usual == expr.True {
		return []step{certain}
	}
	return []step{certain, possible}
}

// subsets returns a way out for each set of flows that can be taken together.
func (s *split) subsets() (exits []step) {
	optional := s.optional()
	for subset := range 1 << len(optional) {
		exit := giving(placesOf(s.always)...)
		for i, fl := range optional {
			taken := subset>>i&1 == 1
			if taken {
				exit.gives = append(exit.gives, fl.place)
			}
			if !fl.Free {
				exit = exit.and(s.after(expr.Iff(fl.Condition, expr.Bool(taken))))
			}
		}
		if places, allowed := s.ifNone(); subset > 0 {
			exits = append(exits, exit)
		} else if allowed {
			exits = append(exits, exit.and(giving(places...)))
		}
	}
	return exits
}
