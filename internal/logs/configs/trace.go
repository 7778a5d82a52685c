package configs

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/markings"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// A run is traced backwards through the sets that led to its end. Only the live values of its configurations count.

// Firing is a step of a run.
type Firing struct {
	Transition *model.Transition
	Written    expr.Values // by the index of each variable that the transition writes
}

// Pick returns a configuration of a set.
func (s *Space) Pick(set *Set) runs.Configuration {
	e := set.entries[0]
	s.row.Unpack(e.values, s.Live)
	if e.rest != unconstrained {
		s.fill(s.unknowns.Sample(s.unknowns.node(e.rest)))
	}
	return runs.Configuration{Marking: s.store.First(e.at), Values: s.liveValues()}
}

func (s *Space) fill(sample map[*expr.Var]expr.Value) {
	for v, value := range sample {
		s.row.Set(v, value, true)
	}
}

// liveValues returns those of the row at hand. One that is missing there is free, and gets its initial value.
func (s *Space) liveValues() expr.Values {
	values := slices.Clone(s.Model.Initial)
	for _, v := range s.Live {
		if value, known := s.row.Value(v); known {
			values[v.Index] = value
		}
	}
	return values
}

// admits reports whether an entry has some values.
func (s *Space) admits(e entry, values expr.Values) bool {
	return s.agrees(e, values, nil) && s.unknowns.holds(e.rest, values)
}

// agrees reports whether an entry's known values are the given ones, apart from some variables.
// It leaves the entry's values in the row at hand.
func (s *Space) agrees(e entry, values expr.Values, apart []*expr.Var) bool {
	s.row.Unpack(e.values, s.Live)
	for _, v := range s.Live {
		if value, known := s.row.Value(v); known && !value.Equal(values[v.Index]) && !slices.Contains(apart, v) {
			return false
		}
	}
	return true
}

// Has reports whether a set has a configuration.
func (s *Space) Has(set *Set, c runs.Configuration) bool {
	return set != nil && slices.ContainsFunc(set.entries, func(e entry) bool { return s.store.Has(e.at, c.Marking) && s.admits(e, c.Values) })
}

// Undo returns a configuration of a set from which t leads to after, if there is one. As in Fire, t writes given.
func (s *Space) Undo(set *Set, t *model.Transition, given *kleene.Row, after runs.Configuration) (before runs.Configuration, step Firing, ok bool) {
	for _, e := range set.entries {
		before.Marking, ok = s.store.Source(e.at, t, after.Marking)
		if !ok || !s.agrees(e, after.Values, t.Writes) || !s.setStep(t, given, after.Values) || !s.completeStep(e.rest, t) {
			continue
		}
		before.Values, step = after.Values, Firing{Transition: t}
		if len(t.Writes) > 0 {
			before.Values, step.Written = s.liveValues(), s.written(t)
		}
		return before, step, true
	}
	return before, step, false
}

// setStep puts into the row at hand what is known of a step by t into some values. It fails if given disagrees.
func (s *Space) setStep(t *model.Transition, given *kleene.Row, after expr.Values) bool {
	if !s.setWritten(t, given) {
		return false
	}
	for _, v := range s.Live {
		if !slices.Contains(t.Writes, v) {
			s.row.Set(v, after[v.Index], true)
			continue
		}
		if value, known := s.row.Value(v.Next()); known && !value.Equal(after[v.Index]) || !v.Admits(after[v.Index]) {
			return false
		}
		s.row.Set(v.Next(), after[v.Index], true)
	}
	return true
}

// completeStep finds the values that the row at hand lacks for a step by t from within a constraint, if there are any.
func (s *Space) completeStep(rest *constraint, t *model.Transition) bool {
	u, guard, before := s.unknowns, s.guards[t.Index], rest.condition()
	if both := guard.Judge(s.row).And(before.Judge(s.row)); both == verdict.Violated || both == verdict.Holds && s.writesPlainly(t, rest) {
		return both == verdict.Holds
	}
	u.key = s.signWritten(before.Sign(guard.Sign(appendNumbers(u.key[:0], t.Index, rest.number), s.row), s.row), t)
	sample, known := u.samples[string(u.key)]
	if !known {
		possible := u.All(u.given(guard, s.row), u.given(before, s.row), s.gapBounds(t))
		if !u.Empty(possible) {
			sample = u.Sample(possible)
		}
		u.samples[string(u.key)] = sample
	}
	s.fill(sample)
	return sample != nil
}

// written returns what t writes by the row at hand. A value that is missing there is free.
func (s *Space) written(t *model.Transition) expr.Values {
	values := make(expr.Values, len(s.Model.Vars))
	for _, v := range t.Writes {
		value, known := s.row.Value(v.Next())
		if !known {
			value = Admitted(v)
		}
		values[v.Index] = value
	}
	return values
}

// Admitted returns a value within v's bounds.
func Admitted(v *expr.Var) expr.Value {
	switch {
	case v.Admits(expr.Value{}):
		return expr.Value{}
	case v.Domain != nil:
		return expr.Value{Str: v.Domain[0]}
	case v.Min != nil && v.Type == expr.IntType:
		return expr.Value{Num: v.Min.Ceil()}
	case v.Min != nil:
		return expr.Value{Num: *v.Min}
	case v.Type == expr.IntType:
		return expr.Value{Num: v.Max.Floor()}
	default:
		return expr.Value{Num: *v.Max}
	}
}

// Unwind returns a configuration of a set from which invisible transitions lead to c, which its Closure must have.
// It appends their firings to steps, the last one first.
func (s *Space) Unwind(from *Set, c runs.Configuration, steps []Firing) (runs.Configuration, []Firing) {
	var links []link
	for {
		path, found := s.silentPath(from.entries, c)
		if found {
			return s.unwindPath(path, c, steps)
		}
		if links == nil {
			links = s.linksTo(from, c)
		}
		var last link
		for !found {
			if len(links) == 0 {
				s.Fail(errLost)
			}
			last, links = links[len(links)-1], links[:len(links)-1]
			path, found = s.silentPath([]entry{last.fired}, c)
		}
		c, steps = s.unwindPath(path, c, steps)
		var step Firing
		c, step = s.UndoAny(&Set{entries: []entry{last.from}}, []*model.Transition{last.transition}, c)
		steps = append(steps, step)
	}
}

// linksTo returns the links of a set's chain, up to the first that gets to c.
func (s *Space) linksTo(from *Set, c runs.Configuration) (links []link) {
	found := false
	for chain := s.startChain(from); !found && !chain.done(); {
		chain.round(func(l link) bool {
			links = append(links, l)
			found = s.leadsSilently(l.fired, c)
			return !found
		})
	}
	return links
}

func (s *Space) unwindPath(path markings.Path, c runs.Configuration, steps []Firing) (runs.Configuration, []Firing) {
	c.Marking = path.From
	for _, t := range path.Steps {
		steps = append(steps, s.silentFiring(t))
	}
	return c, steps
}

var errLost = errors.New("internal fault: a configuration has no predecessor in the set that it came from")

// UndoAny is Undo for the first of some transitions for which it works, with any values. One must.
func (s *Space) UndoAny(set *Set, transitions []*model.Transition, after runs.Configuration) (runs.Configuration, Firing) {
	for _, t := range transitions {
		if before, step, ok := s.Undo(set, t, nil, after); ok {
			return before, step
		}
	}
	s.Fail(errLost)
	return after, Firing{}
}

// silentFiring returns a step of a transition that has no guard and writes nothing live.
func (s *Space) silentFiring(t *model.Transition) Firing {
	if len(t.Writes) == 0 {
		return Firing{Transition: t}
	}
	s.setWritten(t, nil)
	return Firing{t, s.written(t)}
}

// leadsSilently reports whether the store's invisible transitions lead from an entry to c.
func (s *Space) leadsSilently(e entry, c runs.Configuration) bool {
	if !s.admits(e, c.Values) {
		return false
	}
	closed, _ := s.store.Close(e.at)
	return s.store.Has(closed, c.Marking)
}

// silentPath returns such a way from one of some entries.
func (s *Space) silentPath(entries []entry, c runs.Configuration) (path markings.Path, found bool) {
	for _, e := range entries {
		switch {
		case !s.leadsSilently(e, c):
		case s.store.Has(e.at, c.Marking):
			return markings.Path{From: c.Marking}, true
		default:
			return s.store.PathTo(e.at, c.Marking), true
		}
	}
	return path, false
}
