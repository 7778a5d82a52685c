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
	excusable         bool // a token of it may be there when the join fires
}

// join is an inclusive join in the making.
type join struct {
	*node
	groups []*upstream
	exits  []step
	wide   bool // it has too many flows for a transition for each subset
}

// translateJoins comes after all other nodes, since a join looks at every place of its scope.
func (x *translation) translateJoins(nodes []*node, start place) {
	joins := make([]*join, len(nodes))
	for i, n := range nodes {
		joins[i] = &join{node: n, exits: x.exits(n), wide: len(n.in) > maxJoinAtOnce || x.options.stepwise}
	}
	for _, j := range joins {
		j.groups = x.upstreamOf(j.node)
	}
	if slices.ContainsFunc(joins, func(j *join) bool { return j.wide }) {
		x.findExcusable(joins, start)
	}
	for _, j := range joins {
		var ways []step
		switch {
		case !j.wide:
			ways = joinSubsets(placesOf(j.in), j.groups)
		case slices.ContainsFunc(j.groups, func(u *upstream) bool { return u.excusable }):
			ways = []step{x.groupByGroup(j).and(j.awaiting())}
		default:
			ways = j.byFirstFlow()
		}
		x.complete(j.node, combined(ways, []step{j.sending()}), j.exits)
	}
}

// reaching returns, for each node, the join's flows to which a path leads from a token in or before it, as bits.
func (gateway *node) reaching(throughNonInterrupting bool) map[*model.Node]*big.Int {
	reached := map[*model.Node]*big.Int{}
	var visit func(n *node, bit int)
	visit = func(n *node, bit int) {
		if reached[n.Node] == nil {
			reached[n.Node] = new(big.Int)
		}
		if n == gateway || reached[n.Node].Bit(bit) == 1 {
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
	for i, fl := range gateway.in {
		visit(fl.source, i)
	}
	return reached
}

func (x *translation) upstreamOf(gateway *node) (groups []*upstream) {
	awaited, excusing := gateway.reaching(true), gateway.reaching(false)
	flows := func(bits *big.Int) (places []place) {
		for i, fl := range gateway.in {
			if bits != nil && bits.Bit(i) == 1 {
				places = append(places, fl.place)
			}
		}
		return places
	}
	byKey := map[string]*upstream{}
	for _, p := range gateway.scope.tokens {
		at := x.model.BPMN.Places[p.index()].Node
		group := &upstream{awaited: flows(awaited[at]), excusing: flows(excusing[at])}
		switch {
		case x.transient[p] && (group.awaited != nil || at == gateway.Node):
			group = &upstream{}
		case group.awaited == nil || len(group.excusing) == len(gateway.in):
			continue
		}
		key := fmt.Sprint(group.awaited, group.excusing)
		if byKey[key] == nil {
			byKey[key], groups = group, append(groups, group)
		}
		byKey[key].places = append(byKey[key].places, p)
		x.spend(gateway.Line, len(gateway.in))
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
