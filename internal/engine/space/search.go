package space

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ada/ada/internal/model"
)

// Pump is a growing run: it leads from a node to one with a larger marking, and no place that grew inhibits,
// or is reset by, one of its transitions.
type Pump struct {
	From, To int
	Steps    []*model.Transition
	Places   []int // that grew
}

// search is a space in the making, with the tree along which its nodes were found.
type search struct {
	*Space
	nodes map[model.Marking]int
	tree  []branch
	// acyclic says that the net has no pump to look for.
	acyclic bool
}

// branch places a node in the search tree.
type branch struct {
	parent int // -1 at the root
	via    *model.Transition
	tokens int
	poorer int // the nearest ancestor with fewer tokens, or -1
}

func (s *System) newSearch(kind Kind) *search {
	x := &search{Space: &Space{System: s, Kind: kind}, nodes: map[model.Marking]int{}, acyclic: Acyclic(s.Model)}
	x.node(s.Model.Start)
	x.attach(0, -1, nil)
	return x
}

// node returns the node of a marking. A new one is open, and not yet in the tree.
func (x *search) node(k model.Marking) (n int, isNew bool) {
	n, known := x.nodes[k]
	if !known {
		n = len(x.Markings)
		x.nodes[k] = n
		x.Markings, x.Arcs, x.Open = append(x.Markings, k), append(x.Arcs, nil), append(x.Open, true)
		x.tree = append(x.tree, branch{parent: -1, poorer: -1, tokens: k.Total()})
		if n%4096 == 0 && x.Progress != nil {
			x.Progress(n)
		}
	}
	return n, !known
}

// poorerThan returns n or its nearest ancestor that has fewer than so many tokens, or -1.
func (x *search) poorerThan(tokens, n int) int {
	for n >= 0 && x.tree[n].tokens >= tokens {
		n = x.tree[n].poorer
	}
	return n
}

// Each search keeps a few pumps for each of the first nodes that end one. It looks at no more ancestors
// than maxAncestors at a node, unless the node's number is a power of two, so that a long climb isn't quadratic.
const (
	maxPumps     = 256
	pumpsPerNode = 4
	maxAncestors = 64
)

// attach puts node n into the tree, and notes the pumps that end in it.
func (x *search) attach(n, parent int, via *model.Transition) {
	if x.acyclic {
		return
	}
	b := &x.tree[n]
	b.parent, b.via, b.poorer = parent, via, x.poorerThan(b.tokens, parent)
	room := min(len(x.Pumps)+pumpsPerNode, maxPumps)
	for a, seen := b.poorer, 0; a >= 0 && len(x.Pumps) < room; a = x.poorerThan(b.tokens, x.tree[a].parent) {
		seen++
		if seen > maxAncestors && n&(n-1) != 0 {
			return
		}
		if x.Markings[n].Covers(x.Markings[a]) {
			x.notePump(a, n)
		}
	}
}

func (x *search) notePump(from, to int) {
	pump := Pump{From: from, To: to}
	for p, tokens := range x.Markings[to].All() {
		if tokens > x.Markings[from].Tokens(p) {
			pump.Places = append(pump.Places, p)
		}
	}
	for n := to; n != from; n = x.tree[n].parent {
		if !pump.Allows(x.tree[n].via) {
			return
		}
		pump.Steps = append(pump.Steps, x.tree[n].via)
	}
	slices.Reverse(pump.Steps)
	x.Pumps = append(x.Pumps, pump)
}

// Allows reports whether more tokens on the pump's places change nothing for t.
func (p Pump) Allows(t *model.Transition) bool {
	grew := func(place int) bool { return slices.Contains(p.Places, place) }
	return !slices.ContainsFunc(t.Inhibitors, grew) && !slices.ContainsFunc(t.Resets, grew)
}

// expand gives node n its arcs, and puts the nodes that they find into the tree.
func (x *search) expand(n int, transitions []*model.Transition) {
	arcs := make([]Arc, len(transitions))
	for i, t := range transitions {
		to, isNew := x.node(t.Fire(x.Markings[n]))
		arcs[i] = (Arc{t, to})
		if isNew && x.Kind != Reachable {
			x.attach(to, n, t)
		}
	}
	x.Arcs[n], x.Open[n] = arcs, false
}

func (x *search) finish() *Space {
	if !slices.Contains(x.Open, true) {
		x.Open = nil
	}
	return x.Space
}

// Explore returns every state of a DDSA, or the markings of a net with its guards ignored, breadth first.
// It stops once it has more than limit, at the first growing run, or when the engine is late.
func (s *System) Explore(limit int) *Space {
	return s.explore(limit, func(int) int { return math.MaxInt })
}

// narrow is the concurrency up to which markings are many only because branches are long.
const narrow = 4

// ExploreFew is Explore, but also stops at a marking with so much concurrency that there seem to be more than few.
// Once it has that many, it goes on up to limit as long as the net is narrow.
func (s *System) ExploreFew(few, limit int) *Space {
	return s.explore(limit, func(found int) int {
		if found > few {
			return narrow
		}
		return bits.Len(uint(few))
	})
}

func (s *System) explore(limit int, widest func(found int) int) *Space {
	if !s.Model.Net {
		return s.states()
	}
	x := s.newSearch(Full)
	for n := 0; n < len(x.Markings) && len(x.Markings) <= limit && x.Pumps == nil && !s.Late(); n++ {
		enabled := s.Model.Enabled(x.Markings[n])
		if most := widest(len(x.Markings)); len(enabled) > most && concurrent(enabled) > most {
			break
		}
		x.expand(n, enabled)
	}
	return x.finish()
}

// concurrent counts some transitions that move tokens, and share no input place.
func concurrent(transitions []*model.Transition) (count int) {
	used := map[int]bool{}
	for _, t := range transitions {
		if slices.Equal(t.In, t.Out) || len(t.In) == 0 || slices.ContainsFunc(t.In, func(arc model.Arc) bool { return used[arc.Place] }) {
			continue
		}
		count++
		for _, arc := range t.In {
			used[arc.Place] = true
		}
	}
	return count
}

func (s *System) states() *Space {
	m := s.Model
	space := &Space{System: s, Arcs: make([][]Arc, len(m.Places))}
	for p := range m.Places {
		space.Markings = append(space.Markings, model.State(p))
		if model.State(p) == m.Start {
			space.Start = p
		}
	}
	for _, t := range m.Transitions {
		from := t.In[0].Place
		space.Arcs[from] = append(space.Arcs[from], Arc{t, t.Out[0].Place})
	}
	return space
}
