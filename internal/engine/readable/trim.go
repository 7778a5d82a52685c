package readable

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// trim drops parts of f until none can go, keeping it true in all of on and false in all of off
// (after Dillig, Dillig and Aiken, "Small formulas for large programs", SAS 2010).
func (p *Printer) trim(f *expr.Formula, on, off *dd.Node) *expr.Formula {
	switch {
	case p.e.Empty(off):
		return expr.True
	case p.e.Empty(on):
		return expr.False
	}
	for {
		trimmed := p.rework(f, on, off, nil)
		if trimmed == f {
			return f
		}
		f = trimmed
	}
}

// rework makes one pass, and returns f itself if nothing can go. Neither on nor off is empty.
// If change is given, it may replace each literal with another that is true in its on and false in its off.
// An operand of a conjunction need only be false where the others are true; a disjunction is the dual.
func (p *Printer) rework(f *expr.Formula, on, off *dd.Node, change func(literal *expr.Formula, on, off *dd.Node) *expr.Formula) *expr.Formula {
	if f.Op != expr.OpAnd && f.Op != expr.OpOr {
		if change != nil {
			return change(f, on, off)
		}
		return f
	}
	e, args := p.e, slices.Clone(f.Args)
	join, open := expr.And, off
	passes := e.From
	if f.Op == expr.OpOr {
		join, open = expr.Or, on
		passes = func(g *expr.Formula) *dd.Node { return e.Not(e.From(g)) }
	}
	later := make([]*dd.Node, len(args)+1)
	later[len(args)] = dd.True
	for i := len(args) - 1; i > 0; i-- {
		later[i] = e.And(passes(args[i]), later[i+1])
	}
	for i, arg := range args {
		switch own := e.And(open, later[i+1]); {
		case e.Empty(own):
			args[i] = join()
		case f.Op == expr.OpAnd:
			args[i] = p.rework(arg, on, own, change)
		default:
			args[i] = p.rework(arg, own, off, change)
		}
		open = e.And(open, passes(args[i]))
	}
	if slices.Equal(args, f.Args) {
		return f
	}
	return join(args...)
}
