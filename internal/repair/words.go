package repair

import (
	"fmt"
	"maps"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// inWords names a problem as the diagnosis does.
func (s *search) inWords(c *candidate, p problem) string {
	if p.kind == result.DeadTransition {
		return deadInWords(c.Model.Transitions[p.transition].Name)
	}
	n := p.nodes[0]
	where := c.where(n)
	switch p.kind {
	case result.Unbounded:
		return "the growth of the marking"
	case result.ImproperCompletion:
		return "the improper completion in " + where
	}
	when := s.Printer.Between(p.stuck[0], s.Or(p.stuck[0], s.Not(c.reach[n].Upper)))
	if when == expr.True {
		return fmt.Sprintf("the %s in %s", p.kind, where)
	}
	return fmt.Sprintf("the %s in %s when %s", p.kind, where, when)
}

func deadInWords(name string) string { return "the dead transition " + expr.Quote(name, `"`) }

// maxNamed is the most places of a marking that are all named.
const maxNamed = 5

// where names the marking of node n, or of a large one the places from which a transition could take tokens.
func (c *candidate) where(n int) string {
	k, waiting := c.Markings[n], map[int]int{}
	for _, t := range c.Model.Enabled(k) {
		for _, arc := range t.In {
			waiting[arc.Place] = k.Tokens(arc.Place)
		}
	}
	others := len(maps.Collect(k.All())) - len(waiting)
	if len(waiting) == 0 || others == 0 || len(waiting)+others <= maxNamed {
		return c.Model.StateName(k)
	}
	return c.Model.StateName(model.NewMarking(waiting)) + " and " + source.Count(others, "more place")
}

// account says what was tried in vain. stopped is why the search ended, if it was cut short.
func (s *search) account(stopped string) string {
	how := map[string]string{result.Restrict: "tightening", result.Extend: "loosening", "": "tightening, loosening and correcting"}[s.options.By]
	text := fmt.Sprintf("%s guards gave %s, and none was found sound", how, source.Count(max(s.tried-1, 0), "changed model"))
	switch {
	case !s.finished:
		return text + "; " + stopped
	case s.original == nil && s.tried == 1:
		return "the reachable data were too hard to compute, so no change was tried"
	case s.options.By == result.Restrict && s.original != nil && !s.original.canFinish():
		return "no run reaches a final state, and tightening guards adds none"
	case s.tried == 1 && s.first != "":
		return fmt.Sprintf("no way was found to cure %s by %s guards", s.first, how)
	}
	return text
}
