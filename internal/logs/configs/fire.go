package configs

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// Leniency is what a step may ignore.
type Leniency uint8

// The leniencies, each greater than the one before.
const (
	Strict Leniency = iota
	IgnoreBounds
	IgnoreGuard // and the bounds of the values that are given
)

// Fire adds the configurations to which t leads from a set, and reports whether there are any.
// It writes the values that given has for primed variables, and else any. given may be nil.
func (g *Gathering) Fire(from *Set, t *model.Transition, given *kleene.Row, lenient Leniency) (fired bool) {
	for _, e := range from.entries {
		to, ok := g.space.fire(e, t, given, lenient)
		if ok {
			g.add(to)
			fired = true
		}
	}
	g.inherit(from)
	g.draft.astray = g.draft.astray || lenient != Strict
	return fired
}

// Enabling returns the entries of a set in which t may have its tokens, whatever its guard.
func (s *Space) Enabling(set *Set, t *model.Transition) *Set {
	var draft Set
	for _, e := range set.entries {
		if s.store.Fire(e.at, t) != nil {
			draft.entries = append(draft.entries, e)
		}
	}
	return s.intern(draft)
}

// Step returns the configurations to which one visible transition leads from a set, with any values.
func (s *Space) Step(from *Set) *Set {
	after, known := s.stepped[from]
	if known || from == nil {
		return after
	}
	g := s.Gather()
	g.inherit(from)
	for _, e := range from.entries {
		if at := s.store.Step(e.at); at != nil {
			g.add(entry{at, e.values, e.rest})
		}
	}
	for _, t := range s.guardedVisible {
		g.Fire(from, t, nil, Strict)
	}
	s.stepped[from] = g.Set()
	s.remembered += 32
	return s.stepped[from]
}

func (s *Space) fire(from entry, t *model.Transition, given *kleene.Row, lenient Leniency) (to entry, ok bool) {
	to = entry{s.store.Fire(from.at, t), from.values, from.rest}
	row, guard := s.row, s.guards[t.Index]
	if lenient == IgnoreGuard {
		guard = s.condition(expr.True)
	}
	if to.at == nil || guard.Formula == expr.True && len(t.Writes) == 0 {
		return to, to.at != nil
	}
	row.Unpack(from.values, s.Live)
	if !s.setWritten(t, given) && lenient == Strict {
		return to, false
	}
	allowed := guard.Judge(row)
	if allowed == verdict.Violated {
		return to, false
	}
	after := outcome{rest: from.rest}
	if allowed == verdict.Unknown || !s.writesPlainly(t, from.rest) {
		after = s.write(from.rest, t, guard, lenient)
	}
	to.rest = after.rest
	if to.rest == nil || len(t.Writes)+len(after.pinned) == 0 {
		return to, to.rest != nil
	}
	for _, v := range t.Writes {
		value, known := row.Value(v.Next())
		row.Set(v, value, known)
	}
	for _, p := range after.pinned {
		row.Set(p.variable, p.value, true)
	}
	to.values = s.packRow(from.values)
	return to, true
}

// setWritten puts what t writes into the row at hand, and reports whether that is within the bounds.
func (s *Space) setWritten(t *model.Transition, given *kleene.Row) (admitted bool) {
	admitted = true
	for _, v := range t.Writes {
		var value expr.Value
		known := false
		if given != nil {
			value, known = given.Value(v.Next())
		}
		s.row.Set(v.Next(), value, known)
		admitted = admitted && (!known || v.Admits(value))
	}
	return admitted
}

// writesPlainly reports whether t leaves a constraint as it is, by the row at hand.
func (s *Space) writesPlainly(t *model.Transition, rest *constraint) bool {
	for _, v := range t.Writes {
		if _, known := s.row.Value(v.Next()); !known || rest != unconstrained && !s.row.Known[v.Index] {
			return false
		}
	}
	return true
}

// write returns the unknown values after t, by the row at hand.
func (s *Space) write(before *constraint, t *model.Transition, guard *kleene.Condition, lenient Leniency) outcome {
	u := s.unknowns
	u.key = s.signWritten(guard.Sign(appendNumbers(u.key[:0], t.Index, int(lenient), before.number), s.row), t)
	after, known := u.outcomes[string(u.key)]
	if !known {
		after = u.write(before, u.And(u.given(guard, s.row), s.gapBounds(t)), t.Writes, s.Live)
		u.outcomes[string(u.key)] = after
	}
	return after
}

// signWritten appends which of the values that t writes are known in the row at hand.
func (s *Space) signWritten(key []byte, t *model.Transition) []byte {
	for _, v := range t.Writes {
		_, known := s.row.Value(v.Next())
		key = expr.Value{Bool: known}.Pack(key, expr.BoolType)
	}
	return key
}

// gapBounds returns the bounds of what t writes and the row at hand doesn't have.
func (s *Space) gapBounds(t *model.Transition) *dd.Node {
	var bounds []*expr.Formula
	for _, v := range t.Writes {
		if _, known := s.row.Value(v.Next()); !known {
			bounds = append(bounds, v.Next().Bounds())
		}
	}
	return s.unknowns.From(expr.And(bounds...))
}
