package bpmn

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// place is one more than the index of a place, so that 0 is none.
type place int

func (p place) index() int { return int(p) - 1 }

// step is a transition in the making. It need not mind a token that is already where it puts one:
// the net makes that a lack of synchronisation on a flow, and lets the step wait anywhere else.
type step struct {
	role model.Role
	node *node
	flow *flow
	name string // if it has no node

	takes, reads, absent, clears, gives []place

	awaits  *scope   // must have no token
	cancels []*scope // lose all their tokens
	guard   *expr.Formula
	writes  []*expr.Var
}

// and returns the step that does all of s and of more.
func (s step) and(more step) step {
	s.takes, s.reads = slices.Concat(s.takes, more.takes), slices.Concat(s.reads, more.reads)
	s.absent, s.clears = slices.Concat(s.absent, more.absent), slices.Concat(s.clears, more.clears)
	s.gives, s.cancels = slices.Concat(s.gives, more.gives), slices.Concat(s.cancels, more.cancels)
	s.writes = slices.Concat(s.writes, more.writes)
	s.guard = expr.And(cmp.Or(s.guard, expr.True), cmp.Or(more.guard, expr.True))
	s.awaits = cmp.Or(s.awaits, more.awaits)
	return s
}

func (s step) isGap() bool { return s.role == model.Gap || s.role == model.PossibleGap }

// as returns s in another role.
func (s step) as(role model.Role, n *node) step {
	s.role, s.node = role, n
	return s
}

func taking(places ...place) step   { return step{takes: places} }
func reading(places ...place) step  { return step{reads: places} }
func giving(places ...place) step   { return step{gives: places} }
func when(guard *expr.Formula) step { return step{guard: guard} }

// combined returns each of some alternatives with each of others.
func combined(some, others []step) (all []step) {
	for _, s := range some {
		for _, other := range others {
			all = append(all, s.and(other))
		}
	}
	return all
}

func placesOf(flows []*flow) []place {
	places := make([]place, len(flows))
	for i, fl := range flows {
		places[i] = fl.place
	}
	return places
}

// contents returns the places in a scope, at any depth: those of tokens, and if asked those of records.
func (s *scope) contents(withRecords bool, places []place) []place {
	places = append(places, s.tokens...)
	if withRecords {
		places = append(places, s.records...)
	}
	for _, n := range s.nodes {
		if n.body != nil {
			places = n.body.contents(withRecords, places)
		}
	}
	return places
}
