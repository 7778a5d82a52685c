package monitor

import (
	"slices"

	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/rules"
)

// signal is a node of the network or its negation. It is the index of the set of steps at which that is known to hold,
// and the set at which it is known to fail is at the index signal.not().
type signal int

func (s signal) not() signal { return s ^ 1 }

func (s signal) node() int { return int(s >> 1) }

type operator uint8

const (
	test operator = iota // of one row
	and
	next
	yesterday
	until
	since
)

// node is an operator of a network.
type node struct {
	op          operator
	left, right signal // right is the only operand of next and yesterday
	bound       int    // never, if there is none
	test        *rules.Formula
}

// network is a formula's nodes, each after its operands.
type network struct {
	nodes []node
	root  signal
	built map[*rules.Formula]signal
}

// fitsNetwork reports whether a machine can follow p: there is no let, every bound is a most number of steps,
// and what is counted is about one step.
func fitsNetwork(p *rules.Program) bool {
	otherBound := func(f *rules.Formula) bool { return f.Window.Clock != syntax.Steps || f.Window.From > 0 }
	countsPast := func(v *rules.Variable) bool { return v.Origin == rules.Count && !v.Counted.Local }
	return p.Lets == 0 && !slices.ContainsFunc(p.Formulas, otherBound) && !slices.ContainsFunc(p.Variables, countsPast)
}

func newNetwork(f *rules.Formula) *network {
	n := &network{built: map[*rules.Formula]signal{}}
	n.root = n.signalOf(f)
	return n
}

func (n *network) add(added node) signal {
	n.nodes = append(n.nodes, added)
	return signal(2 * (len(n.nodes) - 1))
}

func (n *network) and(a, b signal) signal { return n.add(node{op: and, left: a, right: b}) }

func (n *network) or(a, b signal) signal { return n.and(a.not(), b.not()).not() }

func (n *network) signalOf(f *rules.Formula) signal {
	s, ok := n.built[f]
	if !ok {
		s = n.build(f)
		n.built[f] = s
	}
	return s
}

func (n *network) build(f *rules.Formula) signal {
	if f.Local {
		return n.add(node{test: f})
	}
	args := make([]signal, len(f.Args))
	for i, arg := range f.Args {
		args[i] = n.signalOf(arg)
	}
	p, q := args[0], args[len(args)-1]
	switch f.Op {
	case rules.Not:
		return p.not()
	case rules.And:
		for _, arg := range args[1:] {
			p = n.and(p, arg)
		}
		return p
	case rules.Or:
		for _, arg := range args[1:] {
			p = n.or(p, arg)
		}
		return p
	case rules.Iff:
		return n.or(n.and(p, q), n.and(p.not(), q.not()))
	case rules.Next:
		return n.add(node{op: next, left: p, right: p, bound: 1})
	case rules.Yesterday:
		return n.add(node{op: yesterday, left: p, right: p})
	case rules.Until:
		return n.add(node{op: until, left: p, right: q, bound: int(min(f.Window.To, never))})
	case rules.Since:
		return n.add(node{op: since, left: p, right: q, bound: int(min(f.Window.To, never))})
	default:
		panic("a formula that doesn't fit a network")
	}
}

// horizons returns the last step at which each node matters, if the root matters up to last.
func (n *network) horizons(last int) []int {
	horizons := make([]int, len(n.nodes))
	horizons[n.root.node()] = last
	for i := len(n.nodes) - 1; i >= 0; i-- {
		if at := n.nodes[i]; at.op != test {
			reach := horizons[i]
			if at.op == next || at.op == until {
				reach = min(reach+at.bound, never)
			}
			horizons[at.left.node()] = max(horizons[at.left.node()], reach)
			horizons[at.right.node()] = max(horizons[at.right.node()], reach)
		}
	}
	return horizons
}
