package explicit

import (
	"slices"

	"github.com/ada/ada/internal/hyper/intern"
)

// maxCompared is how many earlier nodes reachFull holds a new one against.
const maxCompared = 16

// reachFull searches breadth first, so a bad prefix is a shortest one. It skips a node if an earlier one with the same
// choices covers it (De Wulf, Doyen, Henzinger and Raskin, "Antichains: a new algorithm for checking universality
// of finite automata", 2006).
func (s *search) reachFull() *path {
	type record struct{ parent, earlier int32 } // earlier is the last node kept before with the same choices, or 0
	records, queue := []record{{}}, []int32{0}
	var tuples intern.Lists[int32]
	var latest []int32 // by tuple of choices
	var c cursor
	for last := len(s.read); len(queue) > 0; queue = queue[1:] {
		for s.open(&c, queue[0]); s.advance(&c); {
			if c.atFull() {
				arcs := []arc{{from: c.from, to: full}}
				for node := c.from; node != 0; node = records[node].parent {
					arcs = append(arcs, arc{from: records[node].parent, to: node})
				}
				slices.Reverse(arcs)
				return &path{arcs: arcs}
			}
			node, fresh := s.node(c.key)
			if !fresh {
				continue
			}
			tuple, _ := tuples.Add(c.key[:last])
			newest := at(&latest, tuple)
			records = append(records, record{c.from, *newest})
			covered := false
			for earlier, n := *newest, 0; earlier != 0 && n < maxCompared && !covered; earlier, n = records[earlier].earlier, n+1 {
				covered = s.automaton.covers(s.nodes.Get(earlier)[last], c.key[last])
			}
			if !covered {
				*newest, queue = node, append(queue, node)
			}
		}
	}
	return nil
}
