package soundness

import "slices"

// cause is what makes some nodes go wrong in the same way: a sorted list of transitions or places.
type cause struct {
	parts []int
	nodes []int // the first is the one to show
}

// causes groups nodes by their parts. A node with several causes at once counts under one of them.
func (v *survey) causes(nodes []int, parts func(n int) []int) []cause {
	byNode := make(map[int][]int, len(nodes))
	for _, n := range nodes {
		byNode[n] = parts(n)
	}
	nodes = slices.Clone(nodes)
	slices.SortStableFunc(nodes, func(a, b int) int { return len(byNode[a]) - len(byNode[b]) })
	var found []cause
	for _, n := range nodes {
		if i := slices.IndexFunc(found, func(c cause) bool { return subset(c.parts, byNode[n]) }); i >= 0 {
			found[i].nodes = append(found[i].nodes, n)
		} else if len(found) <= v.mostProblems() {
			found = append(found, cause{byNode[n], []int{n}})
		}
	}
	slices.SortFunc(found, func(a, b cause) int { return a.nodes[0] - b.nodes[0] })
	return found
}

func subset(some, all []int) bool {
	return !slices.ContainsFunc(some, func(x int) bool { _, found := slices.BinarySearch(all, x); return !found })
}
