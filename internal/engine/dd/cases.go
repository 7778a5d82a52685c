package dd

import "slices"

// Case is a set of values of one axis, and what two diagrams are there.
type Case struct{ Test, F, G *Node }

// Cases splits the first axis of f and g into the fewest sets on which neither tests it further.
// One of the two must test something.
func (s *Store) Cases(f, g *Node) []Case {
	axis := FirstAxis(f, g)
	sides := func(h *Node) (tests, kids []*Node) {
		if h.Axis != axis {
			return []*Node{True}, []*Node{h}
		}
		kids = h.DistinctKids()
		return each(kids, func(kid *Node) *Node { return s.Toward(h, kid) }), kids
	}
	fTests, fKids := sides(f)
	gTests, gKids := sides(g)
	var cases []Case
	for i, fTest := range fTests {
		for j, gTest := range gTests {
			if test := s.And(fTest, gTest); test != False {
				cases = append(cases, Case{test, fKids[i], gKids[j]})
			}
		}
	}
	return slices.Clip(cases)
}
