package analysis

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/readable"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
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

const tooManyToMap = "the net has more than 10,000 markings, so there is no map; %s"

// ShowMap puts the sets of s into the result, or a note on why it has no map.
func (a *Analysis) ShowMap(s *space.Space, sets []symbolic.Bounds) {
	a.Phase("map")
	switch {
	case a.MapsByDiagram(s, sets):
		a.showDiagramMap()
	case a.diagrams.count != nil && !a.WantsMap():
		a.noteUnwantedMap()
	case a.Options.Map == MapNever:
	case a.isUnbounded():
		a.Note("there is no map: the net's markings kept growing, even with the data")
	case s == nil:
		a.Note("there is no map: %s", a.Reason())
	case s.Open == nil && a.hidesMapOf(s):
	case a.WantsMapOf(s) && sets != nil:
		if !a.WithGracePeriod(func() { a.spellMap(s, sets) }) {
			a.Note("there is no map: %s", a.Reason())
		}
	case s.Kind == space.Reachable && s.Open != nil:
		a.Note("there is no map: without its guards the net's markings grow, and a search with them was stopped after %d", len(s.Markings))
	case a.Options.Map == MapDefault && (len(s.Markings) > MaxMapped || s.Kind == space.Reduced && a.Options.MaxStates >= MaxMapped):
		a.Note(tooManyToMap, setting.AskForMap)
	default:
		a.Note("there is no map: %s", a.Reason())
	}
}

// isUnbounded reports whether the net is known to have a growing run that its guards allow.
func (a *Analysis) isUnbounded() bool {
	return a.diagrams.grows && !a.Model.HasGuards() ||
		slices.ContainsFunc(a.Result.Problems, func(p result.Problem) bool { return p.Kind == result.Unbounded })
}

func (a *Analysis) spellMap(s *space.Space, sets []symbolic.Bounds) {
	sets = a.WithinBounds(sets)
	if a.Options.Diagram {
		a.drawListed(s.Markings, sets)
	} else {
		a.spellEntries(a.Printer, s.Markings, sets)
	}
	a.noteOnMap(s.Kind == space.Reachable)
}

func (a *Analysis) spellEntries(printer *readable.Printer, markings []model.Marking, sets []symbolic.Bounds) {
	m, exact := a.Model, space.Exact(sets)
	entries := make([]result.Entry, len(sets))
	for n, b := range sets {
		entries[n] = result.Entry{State: m.StateName(markings[n]), Marking: m.TokensByID(markings[n])}
		if exact {
			entries[n].Condition = *printer.Condition(b.Lower)
		} else {
			entries[n].AtLeast, entries[n].AtMost = printer.Condition(b.Lower), printer.Condition(b.Upper)
		}
	}
	a.Result.Map, a.Result.Exact = entries, exact
}

func (a *Analysis) noteOnMap(onlyReachable bool) {
	exact := a.Result.Exact
	if onlyReachable {
		a.Result.Scope = result.ScopeReachable
		a.Note("without its guards the net's markings grow, so the map holds for reachable configurations only")
	}
	if growth := a.growth(); !exact && growth != "" && a.Options.Map != MapAlways && !a.Late() {
		a.Note("the map has only bounds: %s; %s", growth, setting.MapUntilTimeout)
	} else if !exact {
		a.Note("the map has only bounds: %s", a.Reason())
	}
}

// admitted says that every variable is within its bounds.
func (a *Analysis) admitted() *expr.Formula {
	var bounds []*expr.Formula
	for _, v := range a.Model.Vars {
		bounds = append(bounds, v.Bounds())
	}
	return expr.And(bounds...)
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
			admitted = a.From(a.admitted())
		}
		a.WithinBudget(func() {
			if admitted != dd.True && a.Implies(a.And(b.Upper, admitted), b.Lower) {
				sets[n] = symbolic.Exactly(b.Lower)
			}
		})
	}
	return sets
}
