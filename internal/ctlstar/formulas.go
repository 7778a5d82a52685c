package ctlstar

import (
	"context"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Map is a configuration map as formulas.
type Map struct {
	Exact     bool
	Reachable bool   // it holds for reachable configurations only
	Reason    string // why it isn't exact

	entries map[model.Marking][2]*expr.Formula
}

// At returns bounds on the values with which the property holds at a control state, if the map has it.
func (m *Map) At(k model.Marking) (atLeast, atMost *expr.Formula, known bool) {
	entry, known := m.entries[k]
	return entry[0], entry[1], known
}

// CheckMap is Check for the map alone. If the control states can't all be found, the map has none of them.
func CheckMap(ctx context.Context, m *model.Model, p *Property, o analysis.Options) (*Map, error) {
	found := &Map{}
	o.AnySize = true
	r, err := analysis.Run(ctx, m, p.asRead, o, func(a *analysis.Analysis) error {
		c := &check{Analysis: a, property: p, mapOnly: true}
		if err := c.run(); err != nil || c.sets == nil {
			return err
		}
		a.WithGracePeriod(func() {
			spelt := map[*dd.Node]*expr.Formula{}
			spell := func(set *dd.Node) *expr.Formula {
				if spelt[set] == nil {
					spelt[set] = a.Printer.Formula(set)
				}
				return spelt[set]
			}
			sets, entries := a.WithinBounds(c.sets), map[model.Marking][2]*expr.Formula{}
			for n, b := range sets {
				entries[c.space.Markings[n]] = [2]*expr.Formula{spell(b.Lower), spell(b.Upper)}
			}
			*found = Map{Exact: space.Exact(sets), Reachable: c.space.Kind == space.Reachable, entries: entries}
		})
		return nil
	})
	if err != nil {
		return nil, err
	}
	if !found.Exact {
		found.Reason = r.Reason
	}
	return found, nil
}
