package bpmn

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/ada/ada/internal/model"
)

// upstream is the places whose tokens hold an inclusive join back in the same way:
// if one of the awaited flows is empty, and none of the excusing flows is full.
type upstream struct {
	places            []place
	awaited, excusing []place
}

// translateJoins comes after all other nodes, since a join looks at every place of its scope.
func (x *translation) translateJoins(joins []*node) {
	exits := make([][]step, len(joins))
	for i, n := range joins {
		exits[i] = x.exits(n)
	}
	for i, n := range joins {
		groups := x.upstreamOf(n)
		var ways []step
		if len(n.in) > maxAtOnce || x.options.stepwise {
			ways = []step{x.groupByGroup(n, groups)}
		} else {
			ways = joinSubsets(placesOf(n.in), groups)
		}
		x.complete(n, combined(ways, []step{n.sending()}), exits[i])
	}
}

// reaching returns, for each node, the join's flows to which a path leads from a token in or before it, as bits.
func (join *node) reaching(throughNonInterrupting bool) map[*model.Node]*big.Int {
	reached := map[*model.Node]*big.Int{}
	var visit func(n *node, bit int)
	visit = func(n *node, bit int) {
		if reached[n.Node] == nil {
			reached[n.Node] = new(big.Int)
		}
		if n == join || reached[n.Node].Bit(bit) == 1 {
			return
		}
		reached[n.Node].SetBit(reached[n.Node], bit, 1)
		for _, fl := range n.in {
			visit(fl.source, bit)
		}
		if n.class == catchEvent {
			for _, link := range n.sources {
				visit(link, bit)
			}
		}
		if n.host != nil && (n.interrupting || throughNonInterrupting) {
			visit(n.host, bit)
		}
	}
	for i, fl := range join.in {
		visit(fl.source, i)
	}
	return reached
}

func (x *translation) upstreamOf(join *node) (groups []*upstream) {
	awaited, excusing := join.reaching(true), join.reaching(false)
	flows := func(bits *big.Int) (places []place) {
		for i, fl := range join.in {
			if bits != nil && bits.Bit(i) == 1 {
				places = append(places, fl.place)
			}
		}
		return places
	}
	byKey := map[string]*upstream{}
	for _, p := range join.scope.tokens {
		at := x.model.BPMN.Places[p.index()].Node
		group := &upstream{awaited: flows(awaited[at]), excusing: flows(excusing[at])}
		switch {
		case x.transient[p] && (group.awaited != nil || at == join.Node):
			group = &upstream{}
		case group.awaited == nil || len(group.excusing) == len(join.in):
			continue
		}
		key := fmt.Sprint(group.awaited, group.excusing)
		if byKey[key] == nil {
			byKey[key], groups = group, append(groups, group)
		}
		byKey[key].places = append(byKey[key].places, p)
		x.spend(join.Line, len(join.in))
	}
	return groups
}

// holdsBack reports whether a token of the group keeps the join from firing when just some flows are full.
// A group with no awaited flow is that of the transient places, which always do.
func (u *upstream) holdsBack(full []place) bool {
	isFull := func(p place) bool { return slices.Contains(full, p) }
	return u.awaited == nil || !slices.ContainsFunc(u.excusing, isFull) && slices.ContainsFunc(u.awaited, func(p place) bool { return !isFull(p) })
}

// joinSubsets returns a way to fire for each set of flows that may be full.
func joinSubsets(flows []place, groups []*upstream) (ways []step) {
	for subset := 1; subset < 1<<len(flows); subset++ {
		var way step
		for i, p := range flows {
			if subset>>i&1 == 1 {
				way.takes = append(way.takes, p)
			} else {
				way.absent = append(way.absent, p)
			}
		}
		for _, group := range groups {
			if group.holdsBack(way.takes) {
				way.absent = append(way.absent, group.places...)
			}
		}
		ways = append(ways, way)
	}
	return ways
}

// groupByGroup adds steps that see to one group after the other that it doesn't hold the join back, and returns
// the way to fire after them. A token that enters a group makes them start again, so what they have seen stays true.
func (x *translation) groupByGroup(join *node, groups []*upstream) step {
	checks := make([]place, len(groups)+1)
	for i := range checks {
		checks[i] = x.record(fmt.Sprintf("%s joining %d", join.ID, i+1), fmt.Sprintf("%s joining %d", join.Label(), i+1), "")
	}
	join.scope.records = append(join.scope.records, checks...)
	for _, fl := range join.in {
		x.add(step{reads: []place{fl.place}, absent: checks, gives: checks[:1]}.as(model.Internal, join))
	}
	groupOf := map[place]*upstream{}
	for i, group := range groups {
		ways := []step{{absent: group.places}}
		for _, p := range group.excusing {
			ways = append(ways, reading(p))
		}
		if group.excusing == nil && group.awaited != nil {
			ways = append(ways, reading(group.awaited...))
		}
		x.addAll(model.Internal, join, combined(ways, []step{taking(checks[i]).and(giving(checks[i+1]))}))
		for _, p := range group.places {
			groupOf[p] = group
		}
	}
	x.amendments = append(x.amendments, func(other *step) {
		enters := func(to place) bool {
			return groupOf[to] != nil && !slices.ContainsFunc(other.takes, func(from place) bool { return groupOf[from] == groupOf[to] })
		}
		if slices.ContainsFunc(other.gives, enters) {
			other.clears = slices.Concat(other.clears, checks)
		}
	})
	return step{takes: checks[len(groups):], clears: placesOf(join.in)}
}
