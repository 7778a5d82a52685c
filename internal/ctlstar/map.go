package ctlstar

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// A bound with a larger diagram, or a longer number, is worse to read than a looser one.
const (
	maxShownBound = 60
	maxShownBits  = 100
)

func unreadable(f *dd.Node) bool {
	long := f.Size() > maxShownBound
	f.Walk(func(g *dd.Node) bool {
		long = long || slices.ContainsFunc(g.Cuts, func(cut dd.Cut) bool { return cut.At.Bits() > maxShownBits })
		return !long
	})
	return long
}

// BetterMap returns the newer of two maps of one space, unless it is neither exact nor readable.
func BetterMap(older, newer []symbolic.Bounds) []symbolic.Bounds {
	large := func(b symbolic.Bounds) bool { return !b.Exact() && (unreadable(b.Lower) || unreadable(b.Upper)) }
	if older != nil && slices.ContainsFunc(newer, large) {
		return older
	}
	return newer
}

// ShowMap puts the sets of s into the result, or a note on why it has no map.
func (j *Job) ShowMap(s *space.Space, sets []symbolic.Bounds) {
	j.Phase("map")
	switch {
	case j.Options.Map == MapNever || s.Open == nil && j.hidesMapOf(s):
	case j.WantsMapOf(s) && sets != nil:
		if !j.Spare(func() { j.spellMap(s, sets) }) {
			j.Note("there is no map: %s", j.reason())
		}
	case s.Kind == space.Reachable && s.Open != nil:
		j.Note("there is no map: the net's markings kept growing, even with the data")
	case j.Options.Map == MapDefault && (len(s.Markings) > MaxMapped || s.Kind == space.Reduced && j.Options.MaxStates >= MaxMapped):
		j.Note("the net has more than 10,000 markings, so there is no map; --map asks for it")
	default:
		j.Note("there is no map: %s", j.reason())
	}
}

func (j *Job) spellMap(s *space.Space, sets []symbolic.Bounds) {
	sets = j.withinBounds(sets)
	m, exact := j.Model, space.Exact(sets)
	entries := make([]result.Entry, len(sets))
	for n, b := range sets {
		entries[n] = result.Entry{State: m.StateName(s.Markings[n]), Marking: m.TokensByID(s.Markings[n])}
		if exact {
			entries[n].Condition = *j.Printer.Condition(b.Lower)
		} else {
			entries[n].AtLeast, entries[n].AtMost = j.Printer.Condition(b.Lower), j.Printer.Condition(b.Upper)
		}
	}
	j.Result.Map, j.Result.Exact = entries, exact
	if s.Kind == space.Reachable {
		j.Note("without its guards the net's markings grow, so the map holds for reachable configurations only")
	}
	if growth := j.growth(); !exact && growth != "" && j.Options.Map != MapAlways && !j.Late() {
		j.Note("the map has only bounds: %s; --map goes on until the time limit", growth)
	} else if !exact {
		j.Note("the map has only bounds: %s", j.reason())
	}
}

// withinBounds makes bounds one diagram where they differ only in values that no variable may have.
func (j *Job) withinBounds(sets []symbolic.Bounds) []symbolic.Bounds {
	sets = slices.Clone(sets)
	var admitted *dd.Node
	for n, b := range sets {
		if b.Exact() || j.Late() {
			continue
		}
		if admitted == nil {
			var bounds []*expr.Formula
			for _, v := range j.Model.Vars {
				bounds = append(bounds, v.Bounds())
			}
			admitted = j.From(expr.And(bounds...))
		}
		j.Optional(func() {
			if admitted != dd.True && j.Implies(j.And(b.Upper, admitted), b.Lower) {
				sets[n] = symbolic.Exactly(b.Lower)
			}
		})
	}
	return sets
}
