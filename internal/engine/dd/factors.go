package dd

import (
	"slices"
)

// Factors splits f into the most sets over separate axes whose intersection it is
// (the conjunctive part of Bertacco and Damiani, "The disjunctive decomposition of logic functions").
func (s *Store) Factors(f *Node) []*Node {
	if f.Axis == nil {
		return nil
	}
	if factors, ok := s.factors[f]; ok {
		return factors
	}
	var common []*Node
	first := true
	for _, kid := range f.Kids {
		if kid == False {
			continue
		}
		own := s.Factors(kid)
		if first {
			common, first = slices.Clone(own), false
		} else {
			common = slices.DeleteFunc(common, func(g *Node) bool { return !slices.Contains(own, g) })
		}
	}
	factors := []*Node{f}
	if len(common) > 0 {
		rest := s.MapKids(f, func(kid *Node) *Node {
			if kid == False {
				return False
			}
			return s.All(slices.DeleteFunc(slices.Clone(s.Factors(kid)), func(g *Node) bool { return slices.Contains(common, g) })...)
		})
		factors = append([]*Node{rest}, common...)
	}
	s.factors[f] = factors
	return factors
}
