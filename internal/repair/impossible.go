package repair

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/space"
)

// whyImpossible returns a proof in words that no change of guards makes an unsound model sound, or "".
// Guards only take steps away from the graph of markings, and a sound net never passes an improper completion.
func whyImpossible(graph *space.Space, keepTransitions bool) string {
	m := graph.Model
	useful, finishes, known := usefulTransitions(graph)
	switch {
	case known && !finishes && (!m.Net || !slices.ContainsFunc(graph.Markings, m.IsFinal) && graph.Open == nil):
		return "no final state can be reached, even with the guards ignored"
	case known && !finishes:
		return "even with the guards ignored, no run reaches a final marking without an improper completion"
	case known && keepTransitions && slices.Contains(useful, false):
		return fmt.Sprintf("%q is on no run that ends properly, even with the guards ignored, so it has to go", m.Transitions[slices.Index(useful, false)].Name)
	}
	return ""
}

// usefulTransitions marks those on a run from the start to a final state, with guards ignored, and reports whether
// there is such a run. It knows neither unless the graph has every run that avoids improper completions.
func usefulTransitions(graph *space.Space) (useful []bool, finishes, known bool) {
	reached, before := map[int]bool{graph.Start: true}, make([][]space.Arc, len(graph.Arcs))
	var ends []int
	for queue := []int{graph.Start}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		switch {
		case improper(graph, n):
			continue
		case graph.IsOpen(n) || graph.Kind == space.Reduced:
			return nil, false, false
		case graph.Model.IsFinal(graph.Markings[n]):
			ends = append(ends, n)
		}
		for _, arc := range graph.Arcs[n] {
			before[arc.To] = append(before[arc.To], space.Arc{Transition: arc.Transition, To: n})
			if !reached[arc.To] {
				reached[arc.To] = true
				queue = append(queue, arc.To)
			}
		}
	}
	useful = make([]bool, len(graph.Model.Transitions))
	for queue := slices.Clone(ends); len(queue) > 0; queue = queue[1:] {
		for _, arc := range before[queue[0]] {
			useful[arc.Index] = true
			queue = append(queue, arc.To)
		}
		before[queue[0]] = nil
	}
	return useful, ends != nil, true
}
