package repair

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// The search is bounded by counts, so that it finds the same on every machine.
const (
	maxListed   = 2_000 // markings of a net, above which it is reduced
	maxReduced  = 50_000
	maxUnrolled = 64 // markings of a net that grows
	// maxTried bounds the candidates of one beam, and maxTriedOnceFound those after a repair that removes nothing.
	maxTried          = 3_000
	maxTriedOnceFound = 80
)

// widths are those of the beam. A wider one is tried only while there is no repair.
var widths = []int{2, 8, 32}

type search struct {
	*work
	*analysis.Analysis
	ctx       context.Context
	problem   result.Problem // the first of the file's diagnosis
	original  *candidate
	constants constants
	seen      map[string]bool

	repairs      []proposal
	tried, limit int
	first        string // the first problem, in words
	finished     bool   // no limit on time or on the solver cut it short
	impossible   string // why no change of guards can help, if that is proved
}

func (s *search) run(a *analysis.Analysis) error {
	s.Analysis = a
	a.Phase("states")
	graph := s.markings()
	s.impossible = whyImpossible(graph, s.options.KeepTransitions)
	if s.impossible != "" {
		return nil
	}
	a.Phase("repairs")
	s.constants = s.gatherConstants()
	if graph.Kind == space.Reduced && graph.Open != nil {
		s.followDiagnosis(proposal{}, s.Model, s.problem)
	}
	if len(s.repairs) == 0 {
		s.original = s.evaluate(graph, proposal{})
	}
	if s.original != nil && len(s.original.problems) > 0 {
		s.first = s.inWords(s.original, s.original.problems[0])
	}
	for _, width := range widths {
		if s.original == nil || len(s.repairs) > 0 || s.Late() {
			break
		}
		s.beam(width)
	}
	s.finished = !s.Late()
	return nil
}

// markings returns the graph on which candidates are judged: the full one if it is small, else a part of it.
func (s *search) markings() *space.Space {
	graph := s.Explore(maxListed)
	if graph.Open != nil && graph.Pumps == nil {
		graph = s.Reduce(maxReduced)
	}
	if graph.Pumps != nil {
		return s.Unroll(maxUnrolled + 4*len(s.Model.Transitions))
	}
	return graph
}

// beam cures one problem of each of its candidates in a round, and goes on with those that have the fewest left.
func (s *search) beam(width int) {
	s.seen, s.limit = map[string]bool{}, s.tried+maxTried
	s.finish(s.original)
	for beam := []*candidate{s.original}; len(beam) > 0; {
		var next []*candidate
		for _, c := range beam {
			next = append(next, s.successors(c)...)
		}
		next = slices.DeleteFunc(next, func(c *candidate) bool { return s.outranked(len(c.changes) + 1) })
		slices.SortStableFunc(next, func(a, b *candidate) int {
			return cmp.Or(a.fit.Compare(b.fit), a.toChange()-b.toChange(), a.compare(b.proposal))
		})
		beam = next[:min(len(next), width)]
	}
}

// successors returns the candidates that are rid of c's first problem and have others. It keeps those that have none.
func (s *search) successors(c *candidate) (next []*candidate) {
	if len(c.problems) == 0 {
		return nil
	}
	first := c.problems[0]
	for _, changes := range s.cures(c, first) {
		p := c.with(changes...)
		key := p.key()
		if s.seen[key] || s.outranked(len(p.changes)) || s.tried >= s.limit || s.Late() {
			continue
		}
		s.seen[key] = true
		guards := map[int]*expr.Formula{}
		for _, change := range changes {
			guards[change.transition] = change.guard
		}
		d := s.evaluate(c.WithGuards(guards), p)
		// In a concurrent net a restriction may have to be made again, for the steps that the last one took away.
		if d == nil || d.has(first) && changes[0].kind != result.Restrict {
			continue
		}
		s.finish(d)
		if len(d.problems) > 0 {
			next = append(next, d)
		}
	}
	return next
}

// finish keeps c as a repair if it has no problem, or only dead transitions, which it then removes.
func (s *search) finish(c *candidate) {
	var removals []change
	for _, p := range c.problems {
		if p.kind != result.DeadTransition || s.options.KeepTransitions {
			return
		}
		cures := s.inWords(c, p)
		if i := slices.IndexFunc(c.changes, func(c change) bool { return c.transition == p.transition }); i >= 0 {
			cures = c.changes[i].cures
		}
		removals = append(removals, change{transition: p.transition, kind: result.Remove, guard: expr.False, text: "false", cures: cures})
	}
	repair := c.with(removals...)
	repair.fit = c.fit
	if len(repair.changes) > 0 {
		s.repairs = append(s.repairs, repair)
	}
	if len(repair.changes) > 0 && removals == nil {
		s.limit = min(s.limit, s.tried+maxTriedOnceFound)
	}
}

// outranked reports whether there are enough repairs that are better than any with so many changes.
func (s *search) outranked(changes int) bool {
	best := distinct(s.ranked(), s.options.Most)
	return s.options.Fit == nil && len(best) == s.options.Most && best[s.options.Most-1].removed() == 0 && len(best[s.options.Most-1].changes) < changes
}

func (p proposal) key() string {
	var key strings.Builder
	for _, c := range p.changes {
		fmt.Fprintf(&key, "%d %q", c.transition, c.text)
	}
	return key.String()
}
