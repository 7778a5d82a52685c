package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// prophecies rewrites a formula so that the outer components announce their future: each largest temporal part that reads
// them alone becomes a Boolean of a new outer component, and they lose if it lies (Beutner and Finkbeiner, "Prophecy
// variables for hyperproperty verification", CSF 2022).
type prophecies struct {
	*task
	inner uint64 // the traces
	first int    // the trace of the first prophecy
	parts []*buchi.Node
	later []bool // by part: it is read after the first step too
}

const maxProphecies = 4

func (p *prophecies) flag(i int) *buchi.Node {
	return p.formulas.Convert(ltl.Leaf(&term.Expr{Op: term.Var, Type: expr.BoolType, Trace: p.first + i}))
}

func (p *prophecies) replace(n *buchi.Node, later bool) *buchi.Node {
	if !n.Temporal {
		return n
	} else if n.Traces&p.inner != 0 {
		args := make([]*buchi.Node, len(n.Args))
		for i, arg := range n.Args {
			args[i] = p.replace(arg, later || n.Op.Temporal())
		}
		return p.formulas.Make(n.Op, args...)
	}
	i := slices.IndexFunc(p.parts, func(part *buchi.Node) bool { return part == n || part == p.formulas.Not(n) })
	if i < 0 && len(p.parts) == maxProphecies {
		return n
	} else if i < 0 {
		i, p.parts, p.later = len(p.parts), append(p.parts, n), append(p.later, false)
	}
	p.later[i] = p.later[i] || later
	if p.parts[i] != n {
		return p.formulas.Not(p.flag(i))
	}
	return p.flag(i)
}

// playWithProphecies plays the game with prophecies, if the formula has a part for one.
func (a *alternation) playWithProphecies() {
	b, p := a.formulas, &prophecies{task: a.task, first: len(a.of)}
	for _, trace := range a.traces[a.outer:] {
		p.inner |= 1 << trace
	}
	if p.first+maxProphecies > 64 {
		return
	}
	var g *game
	a.try(func() {
		answer := p.replace(a.answer, false)
		if p.parts == nil {
			return
		}
		s := &composition{components: slices.Clone(a.components), outer: a.outer + len(p.parts), vars: a.vars}
		for _, i := range a.of {
			s.of = append(s.of, i)
			if i >= a.outer {
				s.of[len(s.of)-1] += len(p.parts)
			}
		}
		for i, part := range p.parts {
			lie := b.Make(ltl.Or, b.Make(ltl.And, p.flag(i), b.Not(part)), b.Make(ltl.And, b.Not(p.flag(i)), part))
			if p.later[i] {
				lie = b.Make(ltl.Until, b.True, lie)
			}
			free := a.newMachine(machine.Proposition("prophecy"), []int{0}, 0)
			s.declare([]encoding{free})
			answer, s.components, s.of = b.Make(ltl.Or, answer, lie), slices.Insert(s.components, a.outer+i, component(free)), append(s.of, a.outer+i)
		}
		g = a.newGame(s, answer)
	})
	a.settled = g != nil && a.wins(g)
}
