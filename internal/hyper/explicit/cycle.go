package explicit

import "slices"

// root stands for a strongly connected part of the nodes that are still alive: those from first on.
type root struct {
	first   int32
	entered bool // by an accepting arc
	arcs    int  // how many there were before that one
}

// findCycle searches depth first, and stops as soon as the arcs that it has seen hold an accepting cycle
// (Couvreur, "On-the-fly verification of linear temporal logic", 1999). Nodes are numbered in the order of their visits.
func (s *search) findCycle() *path {
	stack, depth := make([]cursor, 1), 0
	roots, alive, dead := []root{{}}, []int32{0}, []bool{false}
	var arcs []arc // between nodes that are alive
	for s.open(&stack[0], 0); depth >= 0; {
		c := &stack[depth]
		if !s.advance(c) {
			if top := roots[len(roots)-1]; top.first == c.from {
				for len(alive) > 0 && alive[len(alive)-1] >= top.first {
					dead[alive[len(alive)-1]], alive = true, alive[:len(alive)-1]
				}
				roots, arcs = roots[:len(roots)-1], arcs[:top.arcs]
			}
			depth--
			continue
		}
		if c.atFull() {
			return &path{arcs: append(s.shortest(arcs, 0, c.from), arc{from: c.from, to: full})}
		}
		to, fresh := s.node(c.key)
		if !fresh && dead[to] {
			continue
		}
		arcs = append(arcs, arc{c.from, to, c.accepting})
		if fresh {
			roots, alive, dead = append(roots, root{to, c.accepting, len(arcs) - 1}), append(alive, to), append(dead, false)
			depth++
			s.open(at(&stack, int32(depth)), to)
			continue
		}
		if c.accepting {
			return s.lasso(arcs, arcs[len(arcs)-1])
		}
		for ; roots[len(roots)-1].first > to; roots = roots[:len(roots)-1] {
			if top := roots[len(roots)-1]; top.entered {
				return s.lasso(arcs, arcs[top.arcs])
			}
		}
	}
	return nil
}

// lasso returns a short path with a cycle through an accepting arc that lies on one.
func (s *search) lasso(arcs []arc, accepting arc) *path {
	stem := s.shortest(arcs, 0, accepting.from)
	return &path{slices.Concat(stem, []arc{accepting}, s.shortest(arcs, accepting.to, accepting.from)), len(stem)}
}

// shortest returns the fewest arcs that lead from one node to another. There must be such a way.
func (s *search) shortest(arcs []arc, from, to int32) []arc {
	first, next := make([]int32, s.nodes.Len()), make([]int32, len(arcs)) // lists of arcs by their start, counted from 1
	for i, a := range slices.Backward(arcs) {
		first[a.from], next[i] = int32(i+1), first[a.from]
	}
	via := make([]int32, s.nodes.Len())
	for queue := []int32{from}; from != to && via[to] == 0; queue = queue[1:] {
		for i := first[queue[0]]; i != 0; i = next[i-1] {
			if end := arcs[i-1].to; via[end] == 0 {
				via[end], queue = i, append(queue, end)
			}
		}
	}
	var way []arc
	for ; to != from; to = way[len(way)-1].from {
		way = append(way, arcs[via[to]-1])
	}
	slices.Reverse(way)
	return way
}
