package explicit

import (
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/intern"
)

// search looks for traces that an automaton accepts. A node is a choice for each trace that the automaton reads,
// and then a state of it; the node 0 is the initial one.
type search struct {
	*check
	block     []*trace
	read      []*trace // those of block that the automaton reads
	automaton automaton
	nodes     intern.Lists[int32]
}

// arc is an edge between nodes. One whose end is full ends a search.
type arc struct {
	from, to  int32
	accepting bool
}

// path starts at the initial node. It ends in full, or where the arc at loop starts.
type path struct {
	arcs []arc
	loop int
}

func (c *check) newSearch(block []*trace, a automaton, read uint64) *search {
	s := &search{check: c, block: block, automaton: a}
	for _, t := range block {
		if read>>t.index&1 == 1 {
			s.read = append(s.read, t)
		}
	}
	return s
}

// run returns an accepting path, or nil if there is none.
func (s *search) run() *path {
	var start []int32
	for _, t := range s.read {
		start = append(start, t.start())
	}
	s.nodes.Add(append(start, initial))
	if s.automaton.class().Is(buchi.Guarantee) {
		return s.reachFull()
	}
	return s.findCycle()
}

// node returns the number of a node, and whether it is new.
func (s *search) node(key []int32) (int32, bool) {
	id, fresh := s.nodes.Add(key)
	if fresh {
		s.States++
		s.spend(2)
	}
	return numbered(id), fresh
}

// cursor goes through the successors of a node one at a time, since a product of traces can have millions.
// It counts through the edges, within that the traces' moves, and within those their groups.
type cursor struct {
	from      int32
	positions []position
	edges     []edge // on the present groups' letter
	edge      int
	key       []int32 // the present successor
	accepting bool
}

// position is where a cursor stands within one trace's choice.
type position struct {
	groups span
	group  int32
	moves  []move
	move   int
}

// open points c before the first successor of a node.
func (s *search) open(c *cursor, node int32) {
	c.from, c.positions, c.edges, c.edge = node, c.positions[:0], c.edges[:0], -1
	c.key = append(c.key[:0], s.nodes.Get(node)...)
	for i, t := range s.read {
		groups := t.groupsOf(c.key[i])
		c.positions = append(c.positions, position{groups: groups, group: groups.from})
	}
}

// advance moves c to the next successor, if there is one.
func (s *search) advance(c *cursor) bool {
	started := c.edge >= 0
	c.edge++
	if c.edge >= len(c.edges) {
		c.edge = 0
		if !started && !s.findLetter(c) || started && !c.nextMoves() && !(c.nextGroups() && s.findLetter(c)) {
			return false
		}
	}
	s.spend(1)
	for i := range c.positions {
		w := &c.positions[i]
		c.key[i] = w.moves[w.move].next
	}
	c.key[len(c.positions)], c.accepting = c.edges[c.edge].To, c.edges[c.edge].Accepting
	return true
}

func (c *cursor) atFull() bool { return c.key[len(c.positions)] == full }

// findLetter moves the groups on from where they are, until the automaton has an edge.
func (s *search) findLetter(c *cursor) bool {
	q := s.nodes.Get(c.from)[len(s.read)]
	for more := true; more; more = c.nextGroups() {
		for i, t := range s.read {
			t.enter(c.positions[i].group)
		}
		s.spend(1)
		if edges := s.automaton.step(q); len(edges) > 0 {
			c.edges = append(c.edges[:0], edges...)
			for i, t := range s.read {
				c.positions[i].moves = t.movesOf(c.positions[i].group)
			}
			return true
		}
	}
	return false
}

func (c *cursor) nextMoves() bool {
	for i := len(c.positions) - 1; i >= 0; i-- {
		w := &c.positions[i]
		w.move++
		if w.move < len(w.moves) {
			return true
		}
		w.move = 0
	}
	return false
}

func (c *cursor) nextGroups() bool {
	for i := len(c.positions) - 1; i >= 0; i-- {
		w := &c.positions[i]
		w.group++
		if w.group < w.groups.to {
			return true
		}
		w.group = w.groups.from
	}
	return false
}
