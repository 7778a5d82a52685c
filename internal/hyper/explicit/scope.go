package explicit

import (
	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/logic/ltl"
)

// part is a formula in which each quantifier has the smallest scope that it can:
// a complement then tracks fewer traces, and often meets a simpler class of automaton.
type part struct {
	op     ltl.Op // Atom for a formula with no quantifier; else And, Or, Exists or Forall
	node   *buchi.Node
	args   []*part
	bound  int    // by Exists or Forall
	traces uint64 // the free ones
}

func (*check) leaf(n *buchi.Node) *part { return &part{op: ltl.Atom, node: n, traces: n.Traces} }

// quantify binds a trace in p. `exists` splits over Or, `forall` over And, and either moves past what doesn't read it.
func (c *check) quantify(trace int, exists bool, p *part) *part {
	if p.traces>>trace&1 == 0 {
		return p
	}
	quantifier, splits := ltl.Forall, ltl.And
	if exists {
		quantifier, splits = ltl.Exists, ltl.Or
	}
	if with, without := c.operands(splits, p, trace); len(with)+len(without) > 1 {
		for _, operand := range with {
			without = append(without, c.quantify(trace, exists, operand))
		}
		return c.join(splits, without)
	}
	other := buchi.Dual(splits)
	if with, without := c.operands(other, p, trace); len(without) > 0 {
		return c.join(other, append(without, c.quantify(trace, exists, c.join(other, with))))
	}
	return &part{op: quantifier, args: []*part{p}, bound: trace, traces: p.traces &^ (1 << trace)}
}

// operands takes p apart as a chain of op, and sorts the pieces by whether they read trace.
// It looks into a G for And and an F for Or. On each side, the pieces of the present step stay together, and so do
// those of every step or some step, since apart they would cost a product each.
func (c *check) operands(op ltl.Op, p *part, trace int) (with, without []*part) {
	temporal, constant := ltl.Release, c.formulas.False
	if op == ltl.Or {
		temporal, constant = ltl.Until, c.formulas.True
	}
	var sides [2][]*part
	var plain [2][2][]*buchi.Node // by side, then by whether it is under the G or F
	var sortNode func(n *buchi.Node, under int)
	sortNode = func(n *buchi.Node, under int) {
		switch side := n.Traces >> trace & 1; {
		case n.Op == op:
			for _, arg := range n.Args {
				sortNode(arg, under)
			}
		case n.Op == temporal && n.Args[0] == constant:
			sortNode(n.Args[1], 1)
		case !n.Temporal:
			plain[side][under] = append(plain[side][under], n)
		case under == 1:
			sides[side] = append(sides[side], c.leaf(c.formulas.Make(temporal, constant, n)))
		default:
			sides[side] = append(sides[side], c.leaf(n))
		}
	}
	for _, piece := range p.chain(op) {
		if side := piece.traces >> trace & 1; piece.op == ltl.Atom {
			sortNode(piece.node, 0)
		} else {
			sides[side] = append(sides[side], piece)
		}
	}
	for side, nodes := range plain {
		if nodes[0] != nil {
			sides[side] = append(sides[side], c.leaf(c.formulas.Make(op, nodes[0]...)))
		}
		if nodes[1] != nil {
			sides[side] = append(sides[side], c.leaf(c.formulas.Make(temporal, constant, c.formulas.Make(op, nodes[1]...))))
		}
	}
	return sides[1], sides[0]
}

func (p *part) chain(op ltl.Op) []*part {
	if p.op == op {
		return p.args
	}
	return []*part{p}
}

// join applies And or Or. The operands with no quantifier become one, which comes first.
func (c *check) join(op ltl.Op, operands []*part) *part {
	joined := &part{op: op}
	var nodes []*buchi.Node
	for _, operand := range operands {
		for _, piece := range operand.chain(op) {
			joined.traces |= piece.traces
			if piece.op == ltl.Atom {
				nodes = append(nodes, piece.node)
			} else {
				joined.args = append(joined.args, piece)
			}
		}
	}
	if nodes != nil || joined.args == nil {
		joined.args = append([]*part{c.leaf(c.formulas.Make(op, nodes...))}, joined.args...)
	}
	if len(joined.args) == 1 {
		return joined.args[0]
	}
	return joined
}

// build returns the automaton of p, or of its negation. It reads no state yet.
func (c *check) build(p *part, negated bool) automaton {
	switch p.op {
	case ltl.Atom:
		if negated {
			return c.newBody(c.formulas.Not(p.node))
		}
		return c.newBody(p.node)
	case ltl.And, ltl.Or:
		return c.buildChain(p.args, (p.op == ltl.And) != negated, negated)
	}
	universal := p.op == ltl.Forall
	bound, inner := c.traces[p.bound], c.build(p.args[0], universal)
	if p.traces == 0 {
		return &closed{search: c.newSearch([]*trace{bound}, inner, 1<<p.bound), negated: universal != negated}
	}
	some := c.newProjection(bound, inner, p.traces)
	if universal == negated {
		return some
	}
	return c.complement(some, p.traces)
}

func (c *check) buildChain(args []*part, all, negated bool) automaton {
	if len(args) == 1 {
		return c.build(args[0], negated)
	}
	left, right := c.buildChain(args[:len(args)/2], all, negated), c.buildChain(args[len(args)/2:], all, negated)
	if all {
		return newIntersection(left, right)
	}
	return newUnion(left, right)
}
