package dd

// And returns the intersection of f and g.
func (s *Store) And(f, g *Node) *Node {
	if f.id > g.id {
		f, g = g, f
	}
	switch {
	case f == False || f.opposite == g:
		return False
	case f == True || f == g:
		return g
	}
	return s.apply(f, g, &s.ands, s.And)
}

// Or returns the union of f and g.
func (s *Store) Or(f, g *Node) *Node {
	if f.id > g.id {
		f, g = g, f
	}
	switch {
	case f == False || f == g:
		return g
	case f == True || f.opposite == g:
		return True
	}
	return s.apply(f, g, &s.ors, s.Or)
}

// Minus returns what is in f and not in g.
func (s *Store) Minus(f, g *Node) *Node {
	switch {
	case f == False || f == g || g == True:
		return False
	case g == False:
		return f
	case f == True || g.opposite != nil || !g.counting:
		return s.And(f, s.Not(g))
	}
	return s.apply(f, g, &s.minuses, s.Minus)
}

// All returns the intersection of sets.
func (s *Store) All(sets ...*Node) *Node { return fold(sets, True, s.And) }

// Any returns the union of sets.
func (s *Store) Any(sets ...*Node) *Node { return fold(sets, False, s.Or) }

// fold joins halves, which keeps a long list from costing its square.
func fold(sets []*Node, neutral *Node, join func(f, g *Node) *Node) *Node {
	switch len(sets) {
	case 0:
		return neutral
	case 1:
		return sets[0]
	}
	return join(fold(sets[:len(sets)/2], neutral, join), fold(sets[len(sets)/2:], neutral, join))
}

func (s *Store) apply(f, g *Node, cache *Cache, op func(f, g *Node) *Node) *Node {
	h := cache.Get(f, g)
	if h == nil {
		h = s.MapPairs(f, g, op)
		cache.Put(f, g, h)
	}
	return h
}

// FirstAxis returns the first axis of f and g, of which one must test something.
func FirstAxis(f, g *Node) *Axis {
	if f.Axis == nil || g.Axis != nil && g.Axis != f.Axis && g.Axis.before(f.Axis) {
		return g.Axis
	}
	return f.Axis
}

// EachPair splits the first axis of f and g at the cuts of both. For each interval it calls visit with what the two
// are there, and the cut above it, which is nil for the last. It stops when visit returns false.
func EachPair(f, g *Node, visit func(f, g *Node, above *Cut) bool) {
	axis := FirstAxis(f, g)
	fCuts, fKids, gCuts, gKids := f.Cuts, f.Kids, g.Cuts, g.Kids
	if f.Axis != axis {
		fCuts, fKids = nil, []*Node{f}
	}
	if g.Axis != axis {
		gCuts, gKids = nil, []*Node{g}
	}
	for i, j := 0, 0; ; {
		fKid, gKid := fKids[i], gKids[j]
		var above *Cut
		order := 0
		switch {
		case i == len(fCuts) && j == len(gCuts):
			visit(fKid, gKid, nil)
			return
		case i == len(fCuts):
			order = 1
		case j == len(gCuts):
			order = -1
		case &fCuts[i] != &gCuts[j]:
			order = fCuts[i].cmp(gCuts[j])
		}
		if order <= 0 {
			above = &fCuts[i]
			i++
		}
		if order >= 0 {
			above = &gCuts[j]
			j++
		}
		if !visit(fKid, gKid, above) {
			return
		}
	}
}

// MapPairs is MapKids for two diagrams at once, split as by EachPair.
func (s *Store) MapPairs(f, g *Node, replace func(f, g *Node) *Node) *Node {
	var cutRoom [7]Cut
	var kidRoom [8]*Node
	cuts, kids := cutRoom[:0], kidRoom[:0]
	EachPair(f, g, func(f, g *Node, above *Cut) bool {
		kids = append(kids, replace(f, g))
		if above != nil {
			cuts = append(cuts, *above)
		}
		return true
	})
	return s.node(FirstAxis(f, g), cuts, kids)
}

// Subset reports whether Minus(f, g) is False, and makes no node.
func (s *Store) Subset(f, g *Node) bool {
	switch {
	case f == False || g == True || f == g:
		return true
	case f == True || g == False:
		return false
	}
	if known := s.subsets.Get(f, g); known != nil {
		return known == True
	}
	s.Tick(1)
	subset := true
	EachPair(f, g, func(f, g *Node, _ *Cut) bool {
		subset = s.Subset(f, g)
		return subset
	})
	s.subsets.Put(f, g, Bool(subset))
	return subset
}
