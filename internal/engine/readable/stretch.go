package readable

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// maxStretched is the most literals in a formula whose comparisons are stretched.
const maxStretched = 60

// stretch moves the constant of each comparison as far as it can go, so that others may be dropped:
// x == 0 && y == 9 || x >= 1 && x + y == 9 becomes x >= 0 && x + y == 9. A cover alone can't see that,
// since it takes the axes as unrelated.
func (p *Printer) stretch(f *expr.Formula, on, off *dd.Node) *expr.Formula {
	set := p.e.From(f)
	if set.Canonical() || literals(f) > maxStretched || literals(f) < 3 {
		return f
	}
	sides := map[*dd.Axis][]*dd.Node{}
	set.Walk(func(g *dd.Node) bool {
		for i := range g.Cuts {
			above := p.e.Within(dd.Interval{Axis: g.Axis, From: &g.Cuts[i]})
			if g.Axis.Type().Numeric() && !slices.Contains(sides[g.Axis], above) {
				sides[g.Axis] = append(sides[g.Axis], above, p.e.Not(above))
			}
		}
		return true
	})
	for _, widen := range []bool{true, false} {
		moved := p.rework(f, on, off, func(literal *expr.Formula, on, off *dd.Node) *expr.Formula {
			own := p.e.From(literal)
			best := own
			for _, side := range sides[own.Axis] {
				if widen && p.e.Minus(best, side) == dd.False && p.e.Empty(p.e.And(side, off)) ||
					!widen && p.e.Minus(side, best) == dd.False && p.e.Implies(on, side) {
					best = side
				}
			}
			if best == own {
				return literal
			}
			return p.e.Literal(best)
		})
		moved = p.trim(moved, on, off)
		if literals(moved) < literals(f) {
			f = moved
		}
	}
	return f
}

// literals counts the atoms of f as a tree.
func literals(f *expr.Formula) (n int) {
	for _, arg := range f.Args {
		n += literals(arg)
	}
	return max(n, 1)
}
