package ctlstar

import (
	"iter"

	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/result"
)

// Effort counts the rounds that a fixpoint gets at a node of a cycle on which it need not end.
// A check starts with the first, and multiplies it by effortGrowth until it has its answer.
const (
	firstEffort  = 16
	effortGrowth = 4
	// spareEffort is the last that is spent on what a settled verdict doesn't need.
	spareEffort = 256
	// ForwardShare multiplies the effort of a forward search, whose sets are mostly points.
	ForwardShare = 8
	// SpacerShare is about how many milliseconds Spacer gets for each round.
	SpacerShare = 4
	lastEffort  = 1 << 40
)

// Efforts yields growing efforts until time is up.
func (j *Job) Efforts() iter.Seq[int] {
	return func(yield func(int) bool) {
		for effort := firstEffort; effort < lastEffort && yield(effort) && !j.Late(); effort *= effortGrowth {
		}
	}
}

// The search with the data starts with so many markings. Once the verdict is settled,
// it goes on up to spareWithData in the hope that it ends, and so gives a map.
// It finds fewer if they cost more than stepsAMarking on average.
const (
	firstWithData = 256
	spareWithData = 4096
	stepsAMarking = 500
)

// Spaces yields ever larger parts of the model's control states, until it has them all or meets a limit.
func (j *Job) Spaces() iter.Seq[*space.Space] {
	return func(yield func(*space.Space) bool) {
		most, withData := j.Options.MaxStates, false
		for limit := MaxMapped; ; limit *= 4 {
			j.Phase("states")
			var s *space.Space
			if !withData {
				if s = j.Explore(min(limit, most)); s.Pumps != nil {
					limit, withData = firstWithData, true
				}
			}
			if withData {
				j.Limited(limit*stepsAMarking, func() { s = j.ExploreWithData(min(limit, most), max(firstEffort, limit/16)) })
			}
			j.sought = limit
			if j.Use(s); !yield(s) || s.Open == nil || len(s.Markings) >= most || limit > lastEffort || j.Late() {
				return
			}
		}
	}
}

// Use makes s the space that the result is about.
func (j *Job) Use(s *space.Space) {
	j.states, j.open = len(s.Markings), s.Open != nil
	if s.Kind == space.Reachable {
		j.Result.Scope = result.ScopeReachable
	}
}

// WantsMapOf reports whether the result is to have a map if s is the last space.
func (j *Job) WantsMapOf(s *space.Space) bool {
	return s.Open == nil && s.Kind != space.Reduced && !j.hidesMapOf(s) &&
		(j.Options.Map == MapAlways || j.Options.Map == MapDefault && (len(s.Markings) <= MaxMapped || !j.Model.Net || j.anySize))
}

func (j *Job) hidesMapOf(s *space.Space) bool {
	return j.Options.Map == MapDefault && j.Options.MostMapped > 0 && len(s.Markings) > j.Options.MostMapped
}

// WantsMoreThan reports whether a larger space than s is worth having for the map alone.
func (j *Job) WantsMoreThan(s *space.Space) bool {
	if s.Kind == space.Reachable && j.Options.Map == MapDefault {
		return j.sought < spareWithData
	}
	return j.Options.Map == MapAlways || j.anySize
}

// WantsMoreEffort reports whether a map of s that isn't exact with an effort is worth a larger one.
func (j *Job) WantsMoreEffort(s *space.Space, effort int) bool {
	return j.WantsMapOf(s) && (j.CanSpareMore(effort) || j.Options.Map == MapAlways)
}

// CanSpareMore reports whether what a settled verdict doesn't need gets another try after an effort.
func (j *Job) CanSpareMore(effort int) bool {
	if j.Growing != nil && j.Growing.Hopeless {
		return effort < spareEffort/effortGrowth
	}
	return effort < spareEffort
}
