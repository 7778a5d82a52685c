package repair

import (
	"slices"

	"github.com/agnivade/levenshtein"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// cures returns the lists of changes that may rid c of a problem.
func (s *search) cures(c *candidate, p problem) (lists [][]change) {
	var singles []change
	if s.options.By != result.Restrict {
		s.bounded(func() {
			if p.kind == result.DeadTransition {
				singles = s.revivals(c, c.Model.Transitions[p.transition])
			} else {
				singles = s.waysOn(c, p)
			}
			words := s.inWords(c, p)
			for i := range singles {
				singles[i].cures = words
			}
		})
	}
	if s.options.By != result.Extend && p.kind != result.DeadTransition {
		s.bounded(func() { lists = append(lists, s.restriction(c, c.finishing)) })
		if s.options.By == "" || s.Model.Net {
			s.bounded(func() { lists = append(lists, s.restriction(c, s.safeOnceWritten(c, p))) })
		}
		lists = slices.DeleteFunc(lists, func(changes []change) bool { return changes == nil })
	}
	for _, single := range singles {
		lists = append(lists, []change{single})
	}
	return lists
}

// guardOf returns the text that the guard of t has in p.
func (s *search) guardOf(p proposal, t *model.Transition) string {
	if i := slices.IndexFunc(p.changes, func(c change) bool { return c.transition == t.Index }); i >= 0 {
		return p.changes[i].text
	}
	return s.file.Guard(t)
}

// changesTo makes changes of some texts for the guard of t in p, the smallest first. It drops those that change
// nothing or what t writes, those of a kind that isn't wanted, and those that neither only tighten nor only loosen
// the file's guard, unless they are a small correction of it.
func (s *search) changesTo(p proposal, t *model.Transition, texts []string, small bool) (changes []change) {
	was := s.Model.Transitions[t.Index].Guard
	old, oldText := s.Written(was), s.file.Guard(t)
	for _, text := range texts {
		guard, err := s.file.Parse(t, text)
		if err != nil || !keepsWrites(t, was, guard) {
			continue
		}
		set := s.Written(guard)
		tighter, looser := s.Implies(set, old), s.Implies(old, set)
		kind := result.Replace
		switch {
		case tighter && looser, !tighter && !looser && (!small || s.guardOf(p, t) != oldText):
			continue
		case tighter:
			kind = result.Restrict
		case looser:
			kind = result.Extend
		}
		if s.options.By == "" || s.options.By == kind {
			changes = append(changes, change{transition: t.Index, kind: kind, guard: guard, text: text, size: levenshtein.ComputeDistance(oldText, text)})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return a.size - b.size })
	return changes
}

// keepsWrites reports whether guard primes all that was does, and only what t writes: a prime may be all that says so.
func keepsWrites(t *model.Transition, was, guard *expr.Formula) bool {
	vars := guard.Vars()
	return !slices.ContainsFunc(was.Vars(), func(v *expr.Var) bool { return v.Primed && !slices.Contains(vars, v) }) &&
		!slices.ContainsFunc(vars, func(v *expr.Var) bool { return v.Primed && !slices.Contains(t.Writes, v.Now()) })
}

// needs returns the values with which t could fire if it had another guard.
func (s *search) needs(t *model.Transition, guard *expr.Formula) *dd.Node {
	changed := *t
	changed.Guard = guard
	return s.Preimage(symbolic.NewRelation(s.From(changed.Relation()), t.Writes), dd.True)
}

// synthesise returns a change that gives t a guard between least and most, by joining a condition to its own with op
// or, if that is shorter, by a new one. There is none if changesTo refuses both.
func (s *search) synthesise(p proposal, t *model.Transition, op expr.Op, least, most *dd.Node) []change {
	old := s.From(t.Guard)
	var joined *expr.Formula
	if op == expr.OpAnd {
		joined = s.Printer.Between(least, s.Or(most, s.Not(old)))
	} else {
		joined = s.Printer.Between(s.Minus(least, old), most)
	}
	texts := []string{s.file.Join(t, s.guardOf(p, t), op, joined)}
	if whole := s.file.Spell(t, s.Printer.Between(least, most)); len(whole) < len(texts[0]) {
		texts = append(texts, whole)
	}
	changes := s.changesTo(p, t, texts, false)
	slices.SortStableFunc(changes, func(a, b change) int { return len(a.text) - len(b.text) })
	return changes[:min(len(changes), 1)]
}
