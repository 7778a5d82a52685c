package ctlstar

import (
	"context"
	"iter"
	"slices"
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
	diagram *analysis.DiagramMap

	lock    sync.Mutex // of the diagram's engine
	printer *readable.Printer
	spelt   map[*dd.Node]*expr.Formula
	since   dd.Mark // the map itself is older
	kept    int     // nodes, by the last collection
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

// Classes splits some markings of n by the map's bounds, in which the variables that given has values for are replaced.
// given may be nil. The markings that the map lacks are a class with no bounds. A whole net may have exponentially
// many classes, so each is found only when it is asked for. It aborts as n does, and the loop must not use the map.
func (m *Map) Classes(n *saturation.Net, among *dd.Node, given func(*expr.Var) (expr.Value, bool)) iter.Seq[Class] {
	if m.diagram == nil {
		return slices.Values(m.listedClasses(n, among))
	}
	return func(yield func(Class) bool) {
		m.lock.Lock()
		defer m.lock.Unlock()
		d := m.diagram
		own := d.Poll
		d.Poll = n.Poll
		defer func() { d.Poll = own }()
		m.tidy()
		all, holds := d.Import(n, among), d.Holds
		if given != nil {
			holds = symbolic.Bounds{Lower: m.fix(holds.Lower, given), Upper: m.fix(holds.Upper, given)}
		}
		for lower, some := range d.Classes(holds.Lower, d.And(all, d.States)) {
			for upper, markings := range d.Classes(holds.Upper, some) {
				if !yield(Class{n.Import(d.Net, markings), m.spell(d.Prune(lower)), m.spell(d.Prune(upper))}) {
					return
				}
			}
		}
		if lacking := d.Minus(all, d.States); lacking != dd.False {
			yield(Class{Markings: n.Import(d.Net, lacking)})
		}
	}
}

func (m *Map) fix(set *dd.Node, given func(*expr.Var) (expr.Value, bool)) *dd.Node {
	return m.diagram.Fix(set, func(v *expr.Var) (expr.Value, bool) {
		if v.Index < 0 { // it counts tokens
			return expr.Value{}, false
		}
		return given(v)
	})
}

// FewClasses returns the classes of all markings, or nil if they are more than so many or the map is a list.
func (m *Map) FewClasses(n *saturation.Net, most int) (classes []Class) {
	if m.diagram == nil {
		return nil
	}
	for class := range m.Classes(n, dd.True, nil) {
		if len(classes) == most {
			return nil
		}
		classes = append(classes, class)
	}
	return classes
}

// listedClasses stops at the first marking that the map lacks, and returns all as one class with no bounds.
func (m *Map) listedClasses(n *saturation.Net, among *dd.Node) (classes []Class) {
	index := map[[2]*expr.Formula]int{}
	for k := range n.Markings(among) {
		entry, known := m.entries[k]
		if !known {
			return []Class{{Markings: among}}
		}
		i, met := index[entry]
		if !met {
			i = len(classes)
			index[entry] = i
			classes = append(classes, Class{dd.False, entry[0], entry[1]})
		}
		classes[i].Markings = n.Or(classes[i].Markings, n.Marking(k))
	}
	return classes
}

// maxGarbage is how many nodes Classes may leave in the diagram's engine between two collections.
const maxGarbage = 400_000

func (m *Map) tidy() {
	d := m.diagram
	if d.Size() > m.kept+maxGarbage {
		d.Collect(m.since)
		m.kept = d.Size()
	}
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
		found.since, found.kept = d.Mark(), d.Size()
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
	m.Exact, m.Reachable, m.entries = space.Exact(sets), c.space.Kind == space.Reachable, entries
	m.printer, m.spelt = nil, nil
}
