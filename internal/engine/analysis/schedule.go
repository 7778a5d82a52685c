package analysis

import (
	"iter"
	"strconv"

	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/result"
)

// Effort counts the rounds that a fixpoint gets at a node of a cycle on which it need not end.
// A check starts with the first, and multiplies it by effortGrowth until it has its answer.
const (
	firstEffort  = 16
	effortGrowth = 4
	// settledEffort is the last that is spent on what a settled verdict doesn't need.
	settledEffort = 256
	// ForwardShare multiplies the effort of a forward search, whose sets are mostly points.
	ForwardShare = 8
	// SpacerShare is about how many milliseconds Spacer gets for each round.
	SpacerShare = 4
	lastEffort  = 1 << 40
)

// Efforts yields growing efforts until time is up.
func (a *Analysis) Efforts() iter.Seq[int] {
	return func(yield func(int) bool) {
		for effort := firstEffort; effort < lastEffort && yield(effort) && !a.Late(); effort *= effortGrowth {
		}
	}
}

// The search with the data starts with so many markings. Once the verdict is settled,
// it goes on up to settledWithData in the hope that it ends, and so gives a map.
// It finds fewer if they cost more than stepsAMarking on average.
const (
	firstWithData   = 256
	settledWithData = 4096
	stepsAMarking   = 500
)

// Spaces yields ever larger parts of the model's control states, until it has them all or meets a limit.
func (a *Analysis) Spaces() iter.Seq[*space.Space] {
	return func(yield func(*space.Space) bool) {
		most, withData := a.Options.MaxStates, false
		for limit := MaxMapped; ; limit *= 4 {
			a.Phase("states")
			var s *space.Space
			if !withData {
				s = a.Explore(min(limit, most))
				if s.Pumps != nil {
					limit, withData, a.diagrams.grows = firstWithData, true, true
				}
			}
			if withData {
				a.Limited(limit*stepsAMarking, func() { s = a.ExploreWithData(min(limit, most), max(firstEffort, limit/16)) })
			}
			a.sought = limit
			a.Use(s)
			if !yield(s) || s.Open == nil || len(s.Markings) >= most || limit > lastEffort || a.Late() {
				return
			}
		}
	}
}

// Use makes s the space that the result is about.
func (a *Analysis) Use(s *space.Space) {
	a.states, a.open = len(s.Markings), s.Open != nil
	if s.Kind == space.Reachable {
		a.Result.Scope = result.ScopeReachable
	}
	if a.Model.Net && s.Open == nil && s.Kind != space.Reduced {
		a.Result.Markings = strconv.Itoa(len(s.Markings))
	}
}

// WantsMapOf reports whether the result is to have a map if s is the last space.
func (a *Analysis) WantsMapOf(s *space.Space) bool {
	return s.Open == nil && s.Kind != space.Reduced && !a.hidesMapOf(s) &&
		(a.Options.Map == MapAlways || a.Options.Map == MapDefault && (len(s.Markings) <= MaxMapped || !a.Model.Net || a.Options.AnySize))
}

func (a *Analysis) hidesMapOf(s *space.Space) bool {
	return a.Options.Map == MapDefault && a.Options.MostMapped > 0 && len(s.Markings) > a.Options.MostMapped
}

// WantsMoreThan reports whether a larger space than s is worth having for the map alone.
func (a *Analysis) WantsMoreThan(s *space.Space) bool {
	if s.Kind == space.Reachable && a.Options.Map == MapDefault {
		return a.sought < settledWithData
	}
	return (a.Options.Map == MapAlways || a.Options.AnySize) && a.diagrams.within(a.Options.MaxStates) ||
		a.Options.Map == MapDefault && a.diagrams.count != nil && a.WantsMap()
}

// WantsMoreEffort reports whether a map of s that isn't exact with an effort is worth a larger one.
func (a *Analysis) WantsMoreEffort(s *space.Space, effort int) bool {
	return a.WantsMapOf(s) && (a.RetriesWhenSettled(effort) || a.Options.Map == MapAlways)
}

// RetriesWhenSettled reports whether what a settled verdict doesn't need gets another try after an effort.
func (a *Analysis) RetriesWhenSettled(effort int) bool {
	if a.Growing != nil && a.Growing.Hopeless {
		return effort < settledEffort/effortGrowth
	}
	return effort < settledEffort
}

// HasMapOf reports whether some sets, which may be nil, are all the map that is wanted of s.
func (a *Analysis) HasMapOf(s *space.Space, sets []symbolic.Bounds) bool {
	return !a.WantsMapOf(s) || sets != nil && space.Exact(a.WithinBounds(sets))
}
