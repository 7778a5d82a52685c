package configs

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/logs/markings"
	"github.com/ada/ada/internal/verdict"
)

// judgement is what has been found out about a set.
type judgement struct {
	verdict verdict.Verdict
	doubt   finding.Reason // why the verdict is unknown

	described bool
	finished  verdict.Verdict
	markings  string
	states    []string
}

// Verdict returns the one on which all the configurations of a set agree.
func (s *Space) Verdict(set *Set) verdict.Verdict {
	if set.judged == nil {
		v, doubt := s.judge(set)
		set.judged = &judgement{verdict: v, doubt: doubt}
	}
	return set.judged.verdict
}

func (s *Space) judge(set *Set) (agreed verdict.Verdict, doubt finding.Reason) {
	switch {
	case s.Map == nil:
		return verdict.Holds, finding.Certain
	case set.Partial:
		return verdict.Unknown, finding.Limit
	case set.astray && s.Map.Reachable:
		return verdict.Unknown, finding.Unmapped
	}
	for _, e := range set.entries {
		s.row.Unpack(e.values, s.Live)
		if !s.withinBounds() {
			return verdict.Unknown, finding.Unmapped
		}
		for class := range s.store.Classes(e.at, s.row) {
			v, doubt := s.judgeClass(e, class)
			switch {
			case v == verdict.Unknown:
				return v, doubt
			case agreed != verdict.Unknown && v != agreed:
				return verdict.Unknown, finding.Ambiguous
			}
			agreed = v
		}
	}
	return agreed, finding.Certain
}

// withinBounds reports whether the known values of the row at hand are ones that a map speaks of.
func (s *Space) withinBounds() bool {
	return !slices.ContainsFunc(s.Live, func(v *expr.Var) bool {
		value, known := s.row.Value(v)
		return known && !v.Admits(value)
	})
}

// judgeClass takes the entry's values from the row at hand.
func (s *Space) judgeClass(e entry, class markings.Class) (v verdict.Verdict, doubt finding.Reason) {
	if class.AtLeast == nil {
		return verdict.Unknown, finding.Unmapped
	}
	exact := class.AtLeast == class.AtMost
	decided := s.unknowns.UnlessSolverFails(func() {
		v = s.unknowns.decide(s.condition(class.AtLeast), s.row, e.rest)
		if v != verdict.Holds && !exact {
			v = s.unknowns.decide(s.condition(class.AtMost), s.row, e.rest).And(verdict.Unknown)
		}
	})
	switch {
	case !decided:
		return verdict.Unknown, finding.Limit
	case v != verdict.Unknown:
		return v, finding.Certain
	case exact:
		return v, finding.Ambiguous
	default:
		return v, finding.Unmapped
	}
}

// Described reports whether Describe has no work left for a set whose verdict holds, so that it needs no Limited.
func (set *Set) Described() bool {
	return set.judged != nil && set.judged.described && set.judged.verdict == verdict.Holds
}

// Describe gives a finding the verdict of the set that its case is in, and says where that is.
// since is the set in which the case became violated, or nil.
func (s *Space) Describe(found *finding.Case, set, since *Set) {
	found.Verdict = s.Verdict(set)
	j := set.judged
	found.Reason = j.doubt
	switch {
	case found.Verdict == verdict.Violated:
		s.explainCondition(found, cmp.Or(since, set))
	case found.Reason == finding.Ambiguous:
		s.explainCondition(found, set)
	case found.Reason == finding.Unmapped && set.astray && s.Map.Reachable:
		found.Detail = "The map holds only for what the model can reach, and a deviation or an input may lead elsewhere"
	case found.Reason == finding.Unmapped:
		found.Detail = "The map doesn't settle it: " + cmp.Or(s.Map.Reason, "a value is out of bounds, or the state can't be reached")
	case found.Reason == finding.Limit:
		found.Detail = finding.LimitDetail
	}
	if !j.described {
		at := s.markingsIn(set)
		j.markings, j.states = s.store.Count(at).String(), s.names(at, s.ListStates)
		for _, name := range j.states {
			s.remembered += 16 + len(name)
		}
	}
	found.Markings, found.States = j.markings, j.states
	if !j.described {
		j.finished = s.mayBeFinished(set)
		j.described = true
	}
	found.MayBeFinished = j.finished
}

func (s *Space) mayBeFinished(set *Set) verdict.Verdict {
	closed := s.Closure(set)
	if final := s.Final(closed) != nil; final || !closed.Partial {
		return verdict.Of(final)
	}
	return verdict.Unknown
}

func (s *Space) markingsIn(set *Set) (at *markings.Set) {
	for _, e := range set.entries {
		at = s.store.Union(at, e.at)
	}
	return at
}

// maxSorted is the most markings that are all named to find the first few by name. Of more, the store's order decides.
var maxSorted = big.NewInt(3_000)

// names returns those of so many markings of a set, or of AllStates, in order.
func (s *Space) names(at *markings.Set, most int) []string {
	names := []string{}
	if most == 0 {
		return names
	}
	all := most == AllStates || s.store.Count(at).Cmp(maxSorted) <= 0
	for k := range s.store.All(at) {
		if !all && len(names) == most {
			break
		}
		s.Poll()
		names = append(names, s.Model.StateName(k))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if most != AllStates && most < len(names) {
		return slices.Clone(names[:most])
	}
	return names
}

// Known returns the value that v has throughout a set, if that is known.
func (s *Space) Known(set *Set, v *expr.Var) (value expr.Value, known bool) {
	for i, e := range set.entries {
		s.row.Unpack(e.values, s.Live)
		other, ok := s.row.Value(v)
		if !ok || !slices.Contains(s.Live, v) || i > 0 && !other.Equal(value) {
			return value, false
		}
		value = other
	}
	return value, true
}
