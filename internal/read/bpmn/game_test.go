package bpmn_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// The token game plays a drawn diagram by the rules of docs/bpmn.md, one value at a time, and shares no code with the translation.

// values has one of each class that the constants 0, 1 and 2 tell apart.
var values = []float64{-1, 0, 0.5, 1, 1.5, 2, 3}

// position is the tokens, by the id of their flow or element; what has happened, by a word and an id; and each process's x.
type position struct {
	has map[string]bool
	x   map[*element]float64
}

func (s position) with(ids ...string) position {
	s.has = maps.Clone(s.has)
	for _, id := range ids {
		if gone, removes := strings.CutPrefix(id, "-"); removes {
			delete(s.has, gone)
		} else {
			s.has[id] = true
		}
	}
	return s
}

type game struct {
	*drawing
	found map[string]bool // as in "gap n3"
	live  map[*element]bool

	next  []position // of the position at work
	ended bool       // a run can end there in a gap or with a second token
}

// play reports false if the diagram has too many positions.
func (g *game) play() bool {
	first := position{has: map[string]bool{}, x: map[*element]float64{}}
	all := []position{first}
	for _, p := range g.processes {
		var written []position
		for _, s := range all {
			written = append(written, g.write(s, p, "any")...)
		}
		all = written
	}
	index, before, stops := map[string]int{}, map[int][]int{}, []int{}
	for i := 0; i < len(all); i++ {
		if len(all) > 3000 {
			return false
		}
		g.next, g.ended = nil, false
		g.moves(all[i])
		final := g.isFinal(all[i])
		if g.next == nil && !g.ended && !final {
			g.found["deadlock"] = true
		}
		if g.next == nil || g.ended || final {
			stops = append(stops, i)
		}
		for _, s := range g.next {
			key := fmt.Sprint(slices.Sorted(maps.Keys(s.has)), s.x[g.processes[0]], s.x[g.processes[len(g.processes)-1]])
			if _, known := index[key]; !known {
				index[key], all = len(all), append(all, s)
			}
			before[index[key]] = append(before[index[key]], i)
		}
	}
	canStop := map[int]bool{}
	for ; len(stops) > 0; stops = stops[1:] {
		if !canStop[stops[0]] {
			canStop[stops[0]], stops = true, append(stops, before[stops[0]]...)
		}
	}
	if len(canStop) < len(all) {
		g.found["livelock"] = true
	}
	return true
}

func (g *game) isFinal(s position) bool {
	return !slices.ContainsFunc(g.processes, func(p *element) bool {
		waits := p.start() != nil && g.senders(p.start()) != nil
		return s.has[p.id] || !waits && !s.has["started "+p.id]
	})
}

func (n *element) start() *element {
	if first := n.children[0]; first.tag == "startEvent" {
		return first
	}
	return nil
}

// senders returns those for whose messages n waits.
func (g *game) senders(n *element) (senders []*element) {
	for _, other := range g.nodes {
		if other.sendsTo == n && (n.tag == "receiveTask" || n.event == "message" && n.tag != "endEvent") {
			senders = append(senders, other)
		}
	}
	return senders
}

func (g *game) receive(s position, n *element) (after []position) {
	if g.senders(n) == nil {
		return []position{s}
	}
	for _, sender := range g.senders(n) {
		if s.has["message "+sender.id] {
			after = append(after, s.with("-message "+sender.id))
		}
	}
	return after
}

func (g *game) write(s position, n *element, what string) (after []position) {
	choices := values
	if constant, err := strconv.Atoi(what); err == nil {
		choices = []float64{float64(constant)}
	} else if what != "any" {
		return []position{s}
	}
	for _, x := range choices {
		s.x = maps.Clone(s.x)
		s.x[n.process()] = x
		after = append(after, s)
	}
	return after
}

// tokensIn returns the tokens directly in a scope, each with the node in or before which it is.
func tokensIn(s position, scope *element) map[string]*element {
	tokens := map[string]*element{}
	for _, n := range scope.children {
		for _, id := range append(ids(n.in), n.id, "before "+n.id) {
			if s.has[id] {
				tokens[id] = n
			}
		}
	}
	return tokens
}

func ids(edges []*edge) (all []string) {
	for _, e := range edges {
		all = append(all, e.id)
	}
	return all
}

func emptied(s position, scope *element) position {
	for id, n := range tokensIn(s, scope) {
		s = emptied(s.with("-"+id), n)
	}
	return s.with("-interrupted " + scope.id)
}

func opened(s position, scope *element) position {
	s = s.with(scope.id)
	for _, n := range scope.children {
		if n.tag == "startEvent" && scope.parent != nil || scope.start() == nil && len(n.in) == 0 && n.host == nil && !n.onEvent && !(n.event == "link" && n.tag == "intermediateCatchEvent") {
			s = s.with("before " + n.id)
		}
	}
	return s
}

func (g *game) moves(s position) {
	for _, p := range g.processes {
		switch start := p.start(); {
		case s.has[p.id] && len(tokensIn(s, p)) == 0:
			done := s.with("-"+p.id, "-interrupted "+p.id)
			for _, n := range g.nodes {
				if n.process() == p {
					delete(done.has, "happened "+n.id)
				}
			}
			g.next = append(g.next, done)
		case s.has[p.id]:
		case start == nil && !s.has["started "+p.id]:
			g.next = append(g.next, opened(s.with("started "+p.id), p))
		case start != nil && (!s.has["started "+p.id] || g.senders(start) != nil):
			g.fire(s.with(p.id, "started "+p.id), start)
		}
	}
	for _, n := range g.nodes {
		if s.has[n.parent.id] || n.parent.onEvent {
			g.movesOf(s, n)
		}
	}
}

func (g *game) movesOf(s position, n *element) {
	full := slices.DeleteFunc(append(ids(n.in), "before "+n.id), func(id string) bool { return !s.has[id] })
	all := s
	for _, id := range full {
		all = all.with("-" + id)
	}
	switch {
	case n.host != nil || n.tag == "startEvent" && n.parent.onEvent:
		if g.happensByItself(s, n) {
			g.fire(activated(s, n), n)
		}
	case s.has[n.id] && len(tokensIn(s, n)) == 0:
		g.fire(s.with("-"+n.id, "-interrupted "+n.id), n)
	case s.has[n.id] || len(full) == 0:
	case n.tag == "parallelGateway" && len(full) >= len(n.in), n.tag == "inclusiveGateway" && g.mayJoin(s, n):
		g.fire(all, n)
	case n.tag != "parallelGateway" && n.tag != "inclusiveGateway":
		for _, id := range full {
			g.enter(s.with("-"+id), n)
		}
	}
}

func (g *game) enter(s position, n *element) {
	if n.sendsTo != nil && g.senders(n.sendsTo) != nil {
		s = s.with("message " + n.id)
	}
	if n.tag == "subProcess" || n.writes != "" && !strings.HasSuffix(n.tag, "Gateway") {
		g.live[n] = true
		if n.tag == "subProcess" {
			s = opened(s, n)
		}
		g.next = append(g.next, s.with(n.id))
		return
	}
	g.fire(s, n)
}

// mayJoin is the rule of the inclusive join.
func (g *game) mayJoin(s position, join *element) bool {
	for _, at := range tokensIn(s, join.parent) {
		toEmpty := slices.ContainsFunc(join.in, func(e *edge) bool { return !s.has[e.id] && leads(at, e, true, map[*element]bool{}) })
		toFull := slices.ContainsFunc(join.in, func(e *edge) bool { return s.has[e.id] && leads(at, e, false, map[*element]bool{}) })
		if toEmpty && !toFull {
			return false
		}
	}
	return true
}

func leads(from *element, to *edge, anyBoundary bool, seen map[*element]bool) bool {
	if from == to.to || seen[from] {
		return false
	}
	seen[from] = true
	return slices.ContainsFunc(from.out, func(e *edge) bool { return e == to || leads(e.to, to, anyBoundary, seen) }) ||
		slices.ContainsFunc(from.parent.children, func(n *element) bool {
			return (n.host == from && (anyBoundary || !n.nonInterrupting) || from.linksTo(n)) && leads(n, to, anyBoundary, seen)
		})
}

func (n *element) linksTo(other *element) bool {
	return n.event == "link" && n.tag == "intermediateThrowEvent" && n.code == other.id
}
