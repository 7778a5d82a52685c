package space

import (
	"slices"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
)

// Acyclic reports whether every transition takes a token, and none can come back to a place that it has left.
// Then the net is bounded, and every run ends.
func Acyclic(m *model.Model) bool {
	places := len(m.Places)
	next := make([][]int, places+len(m.Transitions))
	for i, t := range m.Transitions {
		if len(t.In) == 0 {
			return false
		}
		for _, arc := range t.In {
			next[arc.Place] = append(next[arc.Place], places+i)
		}
		for _, arc := range t.Out {
			next[places+i] = append(next[places+i], arc.Place)
		}
	}
	components := symbolic.Components(len(next), func(node, i int) int {
		if i < len(next[node]) {
			return next[node][i]
		}
		return -1
	})
	return !slices.ContainsFunc(components, func(nodes []int) bool { return len(nodes) > 1 })
}
