package analysis

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/readable"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/setting"
)

// DiagramMap is a configuration map whose markings are diagrams.
type DiagramMap struct {
	*saturation.Net
	States        *dd.Node // the markings that are its control states
	Holds         symbolic.Bounds
	OnlyReachable bool // it is true for reachable configurations only
}

// WantsMap reports whether the result is to have a map, as far as the number of control states is known.
func (a *Analysis) WantsMap() bool {
	o := a.Options
	if o.Map != MapDefault {
		return o.Map == MapAlways
	}
	return o.AnySize || a.diagrams.within(MaxMapped) && (o.MostMapped == 0 || a.diagrams.count != nil && a.diagrams.within(o.MostMapped))
}

// LacksMap reports whether a map is wanted, and diagrams have given no exact one.
func (a *Analysis) LacksMap() bool {
	return a.WantsMap() && (a.diagrams.best == nil || !a.diagrams.best.Holds.Exact())
}

// WantsMapOn reports whether what a question makes of s would be the map that is lacking.
func (a *Analysis) WantsMapOn(s *saturation.Space) bool {
	return a.LacksMap() && (s.Control || a.diagrams.grows && s.Exact())
}

// KeepMap takes a map on a space that WantsMapOn passes.
func (a *Analysis) KeepMap(s *saturation.Space, holds symbolic.Bounds) {
	holds = s.Tight(symbolic.Bounds{Lower: s.And(holds.Lower, s.Within), Upper: s.And(holds.Upper, s.Within)})
	if !holds.Exact() && s.Implies(s.And(holds.Upper, s.From(a.admitted())), holds.Lower) {
		holds = symbolic.Exactly(holds.Lower)
	}
	a.diagrams.best = &DiagramMap{Net: s.Net, States: s.MarkingsOf(s.Within), Holds: holds, OnlyReachable: !s.Control}
	if a.diagrams.count == nil {
		a.countStates(s.Net, a.diagrams.best.States)
	}
}

// DiagramMap returns the best map that diagrams gave, or nil.
func (a *Analysis) DiagramMap() *DiagramMap { return a.diagrams.best }

// MapsByDiagram reports whether DiagramMap is the map to give, and not some sets of a listed space, which may be nil.
func (a *Analysis) MapsByDiagram(s *space.Space, sets []symbolic.Bounds) bool {
	best := a.diagrams.best
	return best != nil && a.WantsMap() && (best.Holds.Exact() || sets == nil || !a.WantsMapOf(s))
}

func (a *Analysis) noteUnwantedMap() {
	if a.Options.Map == MapDefault && !a.diagrams.within(MaxMapped) {
		a.Note(tooManyToMap, setting.AskForMap)
	}
}

// showDiagramMap gives the map as a diagram if that is asked for or its markings are too many, and else lists them.
func (a *Analysis) showDiagramMap() {
	best := a.diagrams.best
	finished := a.WithGracePeriod(func() {
		if a.Options.Diagram || !a.diagrams.within(a.Options.MaxStates) {
			a.Result.Diagram = best.Diagram(best.States, best.Holds)
			a.Result.Exact = a.Result.Diagram.Holds != nil
			return
		}
		markings := a.markingsOf(best)
		sets := make([]symbolic.Bounds, len(markings))
		for i, k := range markings {
			best.Tick(1)
			sets[i] = best.SetsAt(k)
		}
		a.spellEntries(readable.New(best.Engine), markings, sets)
	})
	if !finished {
		a.Note("there is no map: %s", a.Reason())
		return
	}
	a.noteOnMap(best.OnlyReachable)
}

// markingsOf lists the control states of a map, breadth first if it can.
func (a *Analysis) markingsOf(m *DiagramMap) []model.Marking {
	if !m.OnlyReachable && a.Model.Net {
		if s := a.Explore(a.Options.MaxStates); s.Open == nil {
			return s.Markings
		}
	}
	var markings []model.Marking
	for k := range m.Markings(m.States) {
		m.Tick(1)
		markings = append(markings, k)
	}
	return slices.Clip(markings)
}

// SetsAt bounds the values with which the property holds at a control state.
func (m *DiagramMap) SetsAt(k model.Marking) symbolic.Bounds {
	lower := m.Prune(m.At(m.Holds.Lower, k))
	if m.Holds.Exact() {
		return symbolic.Exactly(lower)
	}
	return m.Tighten(symbolic.Bounds{Lower: lower, Upper: m.Prune(m.At(m.Holds.Upper, k))})
}

// drawListed gives the map of listed markings as a diagram.
func (a *Analysis) drawListed(markings []model.Marking, sets []symbolic.Bounds) {
	e := symbolic.New(a.ctx, a.Options.Solver, false)
	defer e.Close()
	n := saturation.PlacesFirst(e, a.Model, a.Store)
	var all []*dd.Node
	var order []symbolic.Bounds
	with := map[symbolic.Bounds][]*dd.Node{}
	for i, k := range markings {
		if with[sets[i]] == nil {
			order = append(order, sets[i])
		}
		all = append(all, n.Marking(k))
		with[sets[i]] = append(with[sets[i]], all[i])
	}
	var lower, upper []*dd.Node
	for _, b := range order {
		where := n.Any(with[b]...)
		lower = append(lower, n.And(where, n.From(a.Formula(b.Lower))))
		upper = append(upper, n.And(where, n.From(a.Formula(b.Upper))))
	}
	a.Result.Diagram = n.Diagram(n.Any(all...), symbolic.Bounds{Lower: n.Any(lower...), Upper: n.Any(upper...)})
	a.Result.Exact = a.Result.Diagram.Holds != nil
}
