package analysis

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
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
func (a *Analysis) ShowMap(s *space.Space, sets []symbolic.Bounds) {
	a.Phase("map")
	switch {
	case a.Options.Map == MapNever || s.Open == nil && a.hidesMapOf(s):
	case a.WantsMapOf(s) && sets != nil:
		if !a.WithGracePeriod(func() { a.spellMap(s, sets) }) {
			a.Note("there is no map: %s", a.Reason())
		}
	case s.Kind == space.Reachable && s.Open != nil:
		a.Note("there is no map: the net's markings kept growing, even with the data")
	case a.Options.Map == MapDefault && (len(s.Markings) > MaxMapped || s.Kind == space.Reduced && a.Options.MaxStates >= MaxMapped):
		a.Note("the net has more than 10,000 markings, so there is no map; %s", setting.AskForMap)
	default:
		a.Note("there is no map: %s", a.Reason())
	}
}

func (a *Analysis) spellMap(s *space.Space, sets []symbolic.Bounds) {
	sets = a.WithinBounds(sets)
	m, exact := a.Model, space.Exact(sets)
	entries := make([]result.Entry, len(sets))
	for n, b := range sets {
		entries[n] = result.Entry{State: m.StateName(s.Markings[n]), Marking: m.TokensByID(s.Markings[n])}
		if exact {
			entries[n].Condition = *a.Printer.Condition(b.Lower)
		} else {
			entries[n].AtLeast, entries[n].AtMost = a.Printer.Condition(b.Lower), a.Printer.Condition(b.Upper)
		}
	}
	a.Result.Map, a.Result.Exact = entries, exact
	if s.Kind == space.Reachable {
		a.Note("without its guards the net's markings grow, so the map holds for reachable configurations only")
	}
	if growth := a.growth(); !exact && growth != "" && a.Options.Map != MapAlways && !a.Late() {
		a.Note("the map has only bounds: %s; %s", growth, setting.MapUntilTimeout)
	} else if !exact {
		a.Note("the map has only bounds: %s", a.Reason())
	}
}

// WithinBounds makes bounds one diagram where they differ only in values that no variable may have.
func (a *Analysis) WithinBounds(sets []symbolic.Bounds) []symbolic.Bounds {
	sets = slices.Clone(sets)
	var admitted *dd.Node
	for n, b := range sets {
		if b.Exact() || a.Late() {
			continue
		}
		if admitted == nil {
			var bounds []*expr.Formula
			for _, v := range a.Model.Vars {
				bounds = append(bounds, v.Bounds())
			}
			admitted = a.From(expr.And(bounds...))
		}
		a.WithinBudget(func() {
			if admitted != dd.True && a.Implies(a.And(b.Upper, admitted), b.Lower) {
				sets[n] = symbolic.Exactly(b.Lower)
			}
		})
	}
	return sets
}
