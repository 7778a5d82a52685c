package bpmn_test

import (
	"slices"
	"strconv"
)

// handlerOf returns the nearest handler of what n throws.
func handlerOf(n *element) *element {
	if n.event != "error" && n.event != "escalation" || n.tag != "endEvent" && n.tag != "intermediateThrowEvent" {
		return nil
	}
	for from, scope := n, n.parent; scope != nil; from, scope = scope, scope.parent {
		var starts, boundaries []*element
		for _, child := range scope.children {
			if child.onEvent && !from.onEvent {
				starts = append(starts, child.start())
			}
		}
		if scope.parent != nil {
			boundaries = slices.DeleteFunc(slices.Clone(scope.parent.children), func(b *element) bool { return b.host != scope })
		}
		for _, handlers := range [][]*element{starts, boundaries} {
			for _, code := range []string{n.code, ""} {
				if i := slices.IndexFunc(handlers, func(h *element) bool { return h.event == n.event && h.code == code }); i >= 0 {
					return handlers[i]
				}
			}
		}
	}
	return nil
}

func (n *element) isIn(scope *element) bool { return n != nil && (n == scope || n.parent.isIn(scope)) }

func (g *game) happensByItself(s position, n *element) bool {
	around := n.host
	if around == nil {
		around = n.parent.parent
	}
	if !s.has[around.id] || s.has["happened "+n.id] || n.host == nil && s.has["interrupted "+around.id] {
		return false
	}
	if n.event != "error" && n.event != "escalation" {
		return true
	}
	return !slices.ContainsFunc(g.nodes, func(throw *element) bool { return handlerOf(throw) == n }) &&
		slices.ContainsFunc(g.nodes, func(task *element) bool { return s.has[task.id] && task.tag != "subProcess" && task.isIn(around) })
}

func activated(s position, handler *element) position {
	switch {
	case handler.nonInterrupting && handler.host != nil:
		return s.with("happened " + handler.id)
	case handler.nonInterrupting:
		return s.with("happened "+handler.id, handler.parent.id)
	case handler.host != nil:
		return emptied(s, handler.host).with("-" + handler.host.id)
	}
	scope := handler.parent.parent
	return emptied(s, scope).with("interrupted "+scope.id, handler.parent.id)
}

// fire lets a node whose token has been taken complete.
func (g *game) fire(s position, n *element) { g.next = append(g.next, g.fired(s, n)...) }

func (g *game) fired(s position, n *element) (after []position) {
	writes := n.writes
	if n.tag == "boundaryEvent" || n.tag == "startEvent" && n.parent.onEvent || n.tag != "startEvent" && (n.event == "message" || n.event == "timer") {
		writes = "any"
	} else if n.tag != "task" && n.tag != "receiveTask" {
		writes = ""
	}
	for _, received := range g.receive(s, n) {
		for _, written := range g.write(received, n, writes) {
			next := g.thrown(written, n)
			if next != nil || n.tag != "eventBasedGateway" {
				g.live[n], g.live[n.parent] = true, true
			}
			after = append(after, next...)
		}
	}
	return after
}

func (g *game) thrown(s position, n *element) (after []position) {
	switch handler := handlerOf(n); {
	case n.event == "terminate":
		return []position{emptied(s, n.parent).with("interrupted " + n.parent.id)}
	case handler != nil && !handler.nonInterrupting:
		return g.fired(activated(s, handler), handler)
	case handler != nil && !s.has["happened "+handler.id]:
		for _, passed := range g.leave(s, n) {
			after = append(after, g.fired(activated(passed, handler), handler)...)
		}
		return after
	case n.event == "error" && n.tag == "endEvent":
		return []position{emptied(s, n.process()).with("interrupted " + n.process().id)}
	case n.event == "link" && n.tag == "intermediateThrowEvent":
		return g.pass(s, "before "+n.code)
	}
	return g.leave(s, n)
}

func (g *game) pass(s position, flows ...string) []position {
	if slices.ContainsFunc(flows, func(id string) bool { return s.has[id] }) {
		g.found["lack-of-synchronisation"], g.ended = true, true
		return nil
	}
	return []position{s.with(flows...)}
}

func (e *edge) readable() bool { return e.rel != "" && e.rel != "?" && !e.isDefault }

func (e *edge) holds(x float64) bool {
	c := float64(e.constant)
	return map[string]bool{"<": x < c, "<=": x <= c, ">": x > c, ">=": x >= c, "==": x == c, "!=": x != c}[e.rel]
}

func (g *game) leave(s position, n *element) (after []position) {
	switch {
	case n.tag == "parallelGateway" || n.out == nil:
		return g.pass(s, ids(n.out)...)
	case n.tag == "eventBasedGateway":
		for _, e := range n.out {
			if g.receive(s, e.to) != nil {
				after = append(after, g.pass(s, e.id)...)
			}
		}
		return after
	}
	x, exclusive := s.x[n.process()], n.tag == "exclusiveGateway"
	var isTrue, free, plain, otherwise []string
	for _, e := range n.out {
		switch {
		case e.isDefault:
			otherwise = []string{e.id}
		case e.rel == "?" || e.rel == "" && (exclusive || n.tag == "inclusiveGateway" && !slices.ContainsFunc(n.out, (*edge).readable)):
			free = append(free, e.id)
		case e.rel == "" && n.tag != "inclusiveGateway":
			plain = append(plain, e.id)
		case e.rel == "" || e.holds(x):
			isTrue = append(isTrue, e.id)
		}
	}
	if isTrue == nil && free == nil && plain == nil && otherwise == nil {
		g.ended, g.found[g.kindOfGap(n, x)+" "+n.id] = true, true
	}
	if exclusive && len(isTrue) > 1 {
		g.found["overlap "+n.id] = true
	}
	for subset := range 1 << len(free) {
		taken := slices.Clone(isTrue)
		for i, id := range free {
			if subset>>i&1 == 1 {
				taken = append(taken, id)
			}
		}
		if taken == nil {
			taken = otherwise
		}
		if !exclusive && len(taken)+len(plain) > 0 {
			after = append(after, g.pass(s, slices.Concat(taken, plain)...)...)
		}
		for i := 0; exclusive && i < len(taken); i++ {
			after = append(after, g.pass(s, taken[i])...)
		}
	}
	return after
}

func (g *game) kindOfGap(n *element, x float64) string {
	ordered, isConstant := false, false
	for _, e := range n.out {
		ordered = ordered || e.rel != "==" && e.rel != "!="
		isConstant = isConstant || x == float64(e.constant)
	}
	for _, other := range g.nodes {
		isConstant = isConstant || other.process() == n.process() && other.writes == strconv.FormatFloat(x, 'g', -1, 64)
	}
	if ordered && x >= 0 && x == float64(int(x)) || !ordered && isConstant {
		return "gap"
	}
	return "possible-gap"
}
