package symbolic

import (
	"slices"
	"strconv"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// prophecies is one more outer component, whose variables announce the future of the others (Abadi and Lamport, "The
// existence of refinement mappings", 1991; Beutner and Finkbeiner, "Prophecy variables for hyperproperty verification",
// CSF 2022). Its assumptions leave only the traces on which the announcements are true. Every outer trace must have
// such an extension, or a game that is won proves nothing.
type prophecies struct {
	*task
	assumptions
	base     *composition // with the prophecies' variables
	trace    int          // under which a formula reads them
	declared []*expr.Var
	free     []*expr.Var // those that take any value at each step; the others keep their first
	testers  map[*buchi.Node]*term.Expr
}

// assumptions restrict the traces of the outer components of a composition. They may leave a configuration no move.
type assumptions struct {
	steps    []func(s *composition, from []int32, m jointMove) *dd.Node
	fairness []*term.Expr // each holds again and again
}

// maxTraces is how many a buchi.Node can read.
const maxTraces = 64

// newProphecies returns nil if the formula has no trace to spare.
func (t *task) newProphecies(s *composition) *prophecies {
	if len(s.of) >= maxTraces {
		return nil
	}
	base := *s
	return &prophecies{task: t, base: &base, trace: len(s.of), testers: map[*buchi.Node]*term.Expr{}}
}

func (p *prophecies) vars() []*expr.Var { return p.declared }

func (p *prophecies) starts() []start { return []start{{0, dd.True}} }

func (p *prophecies) moves(int32) []move { return []move{{0, newStep(dd.True, p.free)}} }

func (p *prophecies) value(_ int32, v int) symbolicValue { return p.variable(p.declared[v]) }

// declare returns a new prophecy variable, as a formula reads it.
func (p *prophecies) declare(t expr.Type, free bool) *term.Expr {
	v := p.base.newVar(&expr.Var{Name: "prophecy " + strconv.Itoa(len(p.declared)), Type: t})
	p.declared = append(p.declared, v)
	if free {
		p.free = append(p.free, v)
	}
	return &term.Expr{Op: term.Var, Type: t, Trace: p.trace, Int: int64(len(p.declared) - 1)}
}

// composed returns the composition with p as its last outer component.
func (p *prophecies) composed() *composition {
	s := &composition{outer: p.base.outer + 1, vars: p.base.vars, assumed: &p.assumptions}
	s.components = slices.Insert(slices.Clone(p.base.components), p.base.outer, component(p))
	for _, i := range p.base.of {
		if i >= p.base.outer {
			i++
		}
		s.of = append(s.of, i)
	}
	s.of = append(s.of, p.base.outer)
	return s
}

// assumedMoves returns the outer moves from some locations that meet the assumptions of s.
func (t *task) assumedMoves(s *composition, from []int32, moves []jointMove) []jointMove {
	for i, m := range moves {
		for _, constraint := range s.assumed.steps {
			moves[i].step = t.only(moves[i].step, constraint(s, from, m))
		}
	}
	return moves
}

// maxTesters caps the temporal operators that become prophecies.
const maxTesters = 12

// announce returns n with each largest temporal part that reads only outer traces replaced by its prophecy.
func (p *prophecies) announce(n *buchi.Node) *buchi.Node {
	if !n.Temporal {
		return n
	}
	if n.Traces&p.base.innerTraces() == 0 && len(p.testers)+operators(n) <= maxTesters {
		return p.formulas.Convert(ltl.Leaf(p.truthOf(n)))
	}
	args := make([]*buchi.Node, len(n.Args))
	for i, arg := range n.Args {
		args[i] = p.announce(arg)
	}
	return p.formulas.Make(n.Op, args...)
}

// operators counts the temporal operators of n, and stops soon after maxTesters.
func operators(n *buchi.Node) (count int) {
	if n.Op.Temporal() {
		count++
	}
	for _, arg := range n.Args {
		if arg.Temporal && count <= maxTesters {
			count += operators(arg)
		}
	}
	return count
}

// truthOf returns a condition on the present step that holds where n does. It makes a temporal tester for each
// operator of n (Kesten, Pnueli and Raviv, "Algorithmic verification of linear temporal logic specifications", 1998).
func (p *prophecies) truthOf(n *buchi.Node) *term.Expr {
	switch {
	case !n.Temporal:
		return n.Expr()
	case n.Op == ltl.Release:
		return term.New(term.Not, p.truthOf(p.formulas.Not(n)))
	case n.Op == ltl.Next:
		return memo(p.testers, n, func() *term.Expr {
			next := p.declare(expr.BoolType, true)
			p.predicts(next, p.truthOf(n.Args[0]))
			return next
		})
	case n.Op == ltl.Until:
		return memo(p.testers, n, func() *term.Expr {
			next, goal := p.declare(expr.BoolType, true), p.truthOf(n.Args[1])
			holds := term.New(term.Or, goal, term.New(term.And, p.truthOf(n.Args[0]), next))
			p.predicts(next, holds)
			p.fairness = append(p.fairness, term.New(term.Or, goal, term.New(term.Not, holds)))
			return holds
		})
	}
	args := make([]*term.Expr, len(n.Args))
	for i, arg := range n.Args {
		args[i] = p.truthOf(arg)
	}
	if n.Op == ltl.And {
		return term.New(term.And, args...)
	}
	return term.New(term.Or, args...)
}

// predicts assumes that flag is true just if later holds at the next step.
func (p *prophecies) predicts(flag, later *term.Expr) {
	p.steps = append(p.steps, func(s *composition, from []int32, m jointMove) *dd.Node {
		now, then := p.where(s, from, flag), p.renamed(p.where(s, m.to, later), m.step.writes, (*expr.Var).Next)
		return p.iff(now, then)
	})
}

func (t *task) iff(f, g *dd.Node) *dd.Node { return t.Or(t.And(f, g), t.Not(t.Or(f, g))) }

// gameWithProphecies returns the game with the prophecies that add declares, and with one for each temporal part of
// the formula that reads only outer traces. It returns nil if there are none, or the game is too large.
func (a *alternation) gameWithProphecies(add func(*prophecies)) (g *game) {
	p := a.newProphecies(a.composition)
	if p == nil {
		return nil
	}
	a.try(func() {
		answer := p.announce(a.answer)
		add(p)
		if len(p.declared) > 0 {
			g = a.newGame(p.composed(), answer)
		}
	})
	return g
}
