package repair

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// Of the corrections to one guard that may help, so many of each kind are tried. A log can tell more apart.
const (
	correctionsAKind        = 2
	correctionsAKindWithLog = 4
	maxUpstream             = 12
)

// overreach is added to the size of a correction that allows more steps than the stuck values need. Turning == into !=
// is one character, but a person would sooner add the missing case.
const overreach = 60

// waysOn returns changes that each let a transition take the values that are stuck before it.
func (s *search) waysOn(c *candidate, p problem) (changes []change) {
	if p.kind != result.Deadlock && p.kind != result.Livelock {
		return nil
	}
	stuckBefore := make([]*dd.Node, len(c.Model.Transitions))
	for i, n := range p.nodes {
		for _, t := range c.Model.Enabled(c.Markings[n]) {
			if stuckBefore[t.Index] == nil {
				stuckBefore[t.Index] = dd.False
			}
			stuckBefore[t.Index] = s.Or(stuckBefore[t.Index], s.Minus(p.stuck[i], c.Needs(t)))
		}
	}
	for i, stuck := range stuckBefore {
		if stuck == nil || s.Empty(stuck) {
			continue
		}
		t := c.Model.Transitions[i]
		takes := func(guard *expr.Formula) bool { return s.Implies(stuck, s.needs(t, guard)) }
		corrections := s.corrections(c.proposal, t, takes)
		if s.options.Fit != nil {
			corrections = append(corrections, s.fewOfAKind(s.weakenings(c, t), takes)...)
		}
		others := s.Minus(c.before(i), s.loosened(t, stuck))
		for _, correction := range corrections {
			if !s.Empty(s.And(others, s.From(correction.guard))) || correction.kind == result.Replace && p.kind == result.Livelock {
				correction.size += overreach
			}
			changes = append(changes, correction)
		}
		changes = append(changes, s.extension(c, t, stuck)...)
	}
	return changes
}

// onWritesFor returns what t's guard asks of the new values, if the stuck values can meet that.
func (s *search) onWritesFor(t *model.Transition, stuck *dd.Node) *expr.Formula {
	if written := onWrites(t.Guard); s.Implies(stuck, s.needs(t, written)) {
		return written
	}
	return expr.True
}

// loosened returns the least guard that has t's own steps, and one for each of the stuck values.
func (s *search) loosened(t *model.Transition, stuck *dd.Node) *dd.Node {
	return s.Or(s.From(t.Guard), s.And(stuck, s.From(s.onWritesFor(t, stuck))))
}

// extension lets t fire with the stuck values too.
func (s *search) extension(c *candidate, t *model.Transition, stuck *dd.Node) []change {
	least, writes := s.loosened(t, stuck), s.From(s.onWritesFor(t, stuck))
	return s.synthesise(c.proposal, t, expr.OpOr, least, s.Or(least, s.Minus(writes, c.before(t.Index))))
}

// onWrites returns the conjuncts of a guard that read a new value.
func onWrites(guard *expr.Formula) *expr.Formula {
	return expr.And(slices.DeleteFunc(guard.Conjuncts(), func(f *expr.Formula) bool {
		return !slices.ContainsFunc(f.Vars(), func(v *expr.Var) bool { return v.Primed })
	})...)
}

// revivals returns changes that may each let a dead transition fire: to its guard, or to others on its variables.
func (s *search) revivals(c *candidate, t *model.Transition) []change {
	before := c.before(t.Index)
	fires := func(guard *expr.Formula) bool { return !s.Empty(s.And(before, s.needs(t, guard))) }
	changes := append(s.corrections(c.proposal, t, fires), s.fewOfAKind(s.weakenings(c, t), fires)...)
	if changes == nil && !s.Empty(before) {
		changes = s.extension(c, t, before)
	}
	read := c.Needs(t).Vars()
	var upstream []change
	for _, u := range c.Model.Transitions {
		shares := slices.ContainsFunc(u.Guard.Vars(), func(v *expr.Var) bool { return slices.Contains(read, v.Now()) })
		if u == t || !shares || len(upstream) >= maxUpstream || !c.leadsTo(u, t) {
			continue
		}
		// After u, t must be able to fire where it couldn't before.
		wanted := s.Minus(s.And(c.before(u.Index), s.asWritten(u, c.Needs(t))), s.From(u.Guard))
		upstream = append(upstream, s.corrections(c.proposal, u, func(guard *expr.Formula) bool { return !s.Empty(s.And(wanted, s.From(guard))) })...)
	}
	return append(changes, upstream...)
}

// leadsTo reports whether t can get its tokens after u has fired, with guards ignored.
func (c *candidate) leadsTo(u, t *model.Transition) bool {
	seen := make([]bool, len(c.Arcs))
	var queue []int
	for _, arcs := range c.Arcs {
		for _, arc := range arcs {
			if arc.Transition == u {
				queue = append(queue, arc.To)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, arc := range c.Arcs[queue[0]] {
			if arc.Transition == t {
				return true
			}
			if !seen[arc.To] {
				seen[arc.To] = true
				queue = append(queue, arc.To)
			}
		}
	}
	return false
}

// weakenings returns t's guard without each of its conjuncts, and without all that only read old values.
func (s *search) weakenings(c *candidate, t *model.Transition) []change {
	conjuncts := t.Guard.Conjuncts()
	texts := []string{s.file.Spell(t, onWrites(t.Guard))}
	for i := range conjuncts {
		texts = append(texts, s.file.Spell(t, expr.And(slices.Delete(slices.Clone(conjuncts), i, i+1)...)))
	}
	return s.changesTo(c.proposal, t, slices.Compact(texts), false)
}

// corrections returns the smallest edits of t's guard that pass a test.
func (s *search) corrections(p proposal, t *model.Transition, helps func(*expr.Formula) bool) []change {
	return s.fewOfAKind(s.changesTo(p, t, s.constants.edits(s.guardOf(p, t)), true), helps)
}

func (s *search) fewOfAKind(changes []change, helps func(*expr.Formula) bool) (few []change) {
	most := correctionsAKind
	if s.options.Fit != nil {
		most = correctionsAKindWithLog
	}
	taken := map[string]int{}
	for _, c := range changes {
		if c.kind != result.Restrict && taken[c.kind] < most && helps(c.guard) {
			taken[c.kind]++
			few = append(few, c)
		}
	}
	return few
}
