package space

import (
	"maps"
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

// Repeatable splits the transitions into those that a run with finitely many markings may take for ever, and those
// that it can't. A place that some transitions keep filling must be emptied by others, and the reverse.
func Repeatable(m *model.Model) (may, cannot []*model.Transition) {
	may = slices.Clone(m.Transitions)
	changes := make([]map[int]int, len(may))
	for i, t := range may {
		changes[i] = changesOf(t)
	}
	for round, before := 0, -1; round < maxRounds && len(cannot) > before; round++ {
		before = len(cannot)
		filled, emptied := make([]bool, len(m.Places)), make([]bool, len(m.Places))
		for _, t := range may {
			for p, change := range changes[t.Index] {
				filled[p] = filled[p] || change > 0
				emptied[p] = emptied[p] || change < 0
			}
			for _, p := range t.Resets { // it may do either
				filled[p], emptied[p] = true, true
			}
		}
		may = slices.DeleteFunc(may, func(t *model.Transition) bool {
			for p := range changes[t.Index] {
				if filled[p] != emptied[p] {
					cannot = append(cannot, t)
					return true
				}
			}
			return false
		})
	}
	return may, cannot
}

// maxRounds keeps Repeatable from taking quadratic time on a long chain. Fewer rounds only rule out less.
const maxRounds = 100

// changesOf returns what t's normal arcs add to each place, where that is not 0.
func changesOf(t *model.Transition) map[int]int {
	changes := map[int]int{}
	for _, arc := range t.In {
		changes[arc.Place] -= arc.Weight
	}
	for _, arc := range t.Out {
		changes[arc.Place] += arc.Weight
	}
	maps.DeleteFunc(changes, func(_, change int) bool { return change == 0 })
	return changes
}
