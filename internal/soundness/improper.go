package soundness

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// findImproperCompletions takes the cause to be the places with tokens left over.
// Markings to which those tokens move on have the same cause.
func (v *survey) findImproperCompletions() {
	m := v.Model
	nodes := v.confirm(v.Where(func(k model.Marking) bool { return m.CoveredFinal(k) >= 0 }))
	untold, followers := map[int]bool{}, map[int]int{}
	for _, n := range nodes {
		untold[n] = true
	}
	var firsts []int
	for _, first := range nodes {
		if !untold[first] {
			continue
		}
		firsts, untold[first] = append(firsts, first), false
		for stack := []int{first}; len(stack) > 0; stack = stack[1:] {
			for _, arc := range v.Arcs[stack[0]] {
				if untold[arc.To] {
					stack, untold[arc.To] = append(stack, arc.To), false
					followers[first]++
				}
			}
		}
	}
	for _, c := range v.causes(firsts, func(n int) []int { return leftOver(m, v.Markings[n]) }) {
		p := result.Problem{Kind: result.ImproperCompletion, Others: len(c.nodes) - 1, Places: labels(m, c.parts)}
		for _, n := range c.nodes {
			p.Others += followers[n]
		}
		v.report(p, c.nodes[0], dd.True, nil)
	}
}
