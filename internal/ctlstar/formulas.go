package ctlstar

import (
	"context"
	"sync"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/readable"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Map is a configuration map as formulas. Several goroutines may use it at once.
type Map struct {
	Exact     bool
	Reachable bool   // it holds for reachable configurations only
	Reason    string // why it isn't exact
	Markings  string // the number of control states of a net, if they were all found

	// It has one of the two forms.
	entries map[model.Marking][2]*expr.Formula
	listed  []model.Marking
	diagram *analysis.DiagramMap

	lock    sync.Mutex // of the diagram's engine
	printer *readable.Printer
	spelt   map[*dd.Node]*expr.Formula
}

// Class is the control states at which a map has the same bounds.
type Class struct {
	Markings        *dd.Node
	AtLeast, AtMost *expr.Formula
}

// At returns bounds on the values with which the property holds at a control state, if the map has it.
func (m *Map) At(k model.Marking) (atLeast, atMost *expr.Formula, known bool) {
	if m.diagram == nil {
		entry, known := m.entries[k]
		return entry[0], entry[1], known
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	err := symbolic.Try(func() {
		if m.diagram.Has(m.diagram.States, k) {
			b := m.diagram.SetsAt(k)
			atLeast, atMost = m.spell(b.Lower), m.spell(b.Upper)
		}
	})
	return atLeast, atMost, err == nil && atMost != nil
}

// Classes splits some markings of n by the map's bounds, and leaves out those that the map lacks.
// It takes time by the classes among them, of which a whole net may have exponentially many. It aborts as n does.
func (m *Map) Classes(n *saturation.Net, among *dd.Node) (classes []Class) {
	if m.diagram == nil {
		index := map[[2]*expr.Formula]int{}
		for _, k := range m.listed {
			if !n.Has(among, k) {
				continue
			}
			entry := m.entries[k]
			if _, known := index[entry]; !known {
				index[entry], classes = len(classes), append(classes, Class{dd.False, entry[0], entry[1]})
			}
			c := &classes[index[entry]]
			c.Markings = n.Or(c.Markings, n.Marking(k))
		}
		return classes
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	d := m.diagram
	for lower, some := range d.Classes(d.Holds.Lower, d.And(d.Import(n, among), d.States)) {
		for upper, markings := range d.Classes(d.Holds.Upper, some) {
			classes = append(classes, Class{n.Import(d.Net, markings), m.spell(d.Prune(lower)), m.spell(d.Prune(upper))})
		}
	}
	return classes
}

func (m *Map) spell(set *dd.Node) *expr.Formula {
	if m.spelt[set] == nil {
		m.spelt[set] = m.printer.Formula(set)
	}
	return m.spelt[set]
}

// CheckMap is Check for the map alone. If the control states can't all be found, the map has none of them.
// The map of a large net goes on using o's solver.
func CheckMap(ctx context.Context, m *model.Model, p *Property, o analysis.Options) (*Map, error) {
	found := &Map{spelt: map[*dd.Node]*expr.Formula{}}
	o.AnySize = true
	r, err := analysis.Run(ctx, m, p.asRead, o, func(a *analysis.Analysis) error {
		c := newCheck(a, p)
		c.mapOnly = true
		err := c.run()
		switch {
		case err != nil:
			return err
		case a.MapsByDiagram(c.space, c.sets):
			found.diagram = a.DiagramMap()
		case c.sets != nil:
			a.WithGracePeriod(func() { found.list(c) })
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if d := found.diagram; d != nil {
		d.SetContext(context.WithoutCancel(ctx))
		found.Exact, found.Reachable, found.printer = d.Holds.Exact(), d.OnlyReachable, readable.New(d.Engine)
	}
	found.Markings = r.Markings
	if !found.Exact {
		found.Reason = r.Reason
	}
	return found, nil
}

// list takes the map of a check on listed markings.
func (m *Map) list(c *check) {
	m.printer = c.Printer
	sets, entries := c.WithinBounds(c.sets), map[model.Marking][2]*expr.Formula{}
	for n, b := range sets {
		entries[c.space.Markings[n]] = [2]*expr.Formula{m.spell(b.Lower), m.spell(b.Upper)}
	}
	m.Exact, m.Reachable, m.entries, m.listed = space.Exact(sets), c.space.Kind == space.Reachable, entries, c.space.Markings
	m.printer, m.spelt = nil, nil
}
