package monitor

import (
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logic/ltl"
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

// node is an operator of a network. The other operators are written with these, by laws that Kleene's logic keeps.
type node struct {
	op          operator
	left, right signal // right is the only operand of next and yesterday
	bound       int    // never, if there is none
	test        *formula
}

// network is a formula's nodes, each after its operands.
type network struct {
	nodes  []node
	root   signal
	always signal // the test that is true, or -1 before it is needed
}

func newNetwork(f *formula) *network {
	n := &network{always: -1}
	temporal := map[*formula]bool{}
	markTemporal(f, temporal)
	n.root = n.build(f, temporal)
	return n
}

func markTemporal(f *formula, temporal map[*formula]bool) bool {
	found := f.Op.Temporal()
	for _, arg := range f.Args {
		found = markTemporal(arg, temporal) || found
	}
	if found {
		temporal[f] = true
	}
	return found
}

func (n *network) add(added node) signal {
	n.nodes = append(n.nodes, added)
	return signal(2 * (len(n.nodes) - 1))
}

func (n *network) and(a, b signal) signal { return n.add(node{op: and, left: a, right: b}) }

func (n *network) or(a, b signal) signal { return n.and(a.not(), b.not()).not() }

func (n *network) truth() signal {
	if n.always < 0 {
		n.always = n.add(node{test: ltl.New[*kleene.Condition](ltl.True)})
	}
	return n.always
}

func (n *network) build(f *formula, temporal map[*formula]bool) signal {
	if !temporal[f] {
		return n.add(node{test: f})
	}
	args := make([]signal, len(f.Args))
	for i, arg := range f.Args {
		args[i] = n.build(arg, temporal)
	}
	p, q := args[0], args[len(args)-1]
	reach := func(left, right signal) signal {
		added := node{op: until, left: left, right: right, bound: f.Bound}
		if f.Op.Past() {
			added.op = since
		}
		if f.Bound == ltl.Unbounded {
			added.bound = never
		}
		return n.add(added)
	}
	switch f.Op {
	case ltl.Not:
		return p.not()
	case ltl.And:
		for _, arg := range args[1:] {
			p = n.and(p, arg)
		}
		return p
	case ltl.Or:
		for _, arg := range args[1:] {
			p = n.or(p, arg)
		}
		return p
	case ltl.Implies:
		return n.or(p.not(), q)
	case ltl.Iff:
		return n.or(n.and(p, q), n.and(p.not(), q.not()))
	case ltl.Next:
		return n.add(node{op: next, left: p, right: p, bound: 1})
	case ltl.Yesterday:
		return n.add(node{op: yesterday, left: p, right: p})
	case ltl.Eventually, ltl.Once:
		return reach(n.truth(), p)
	case ltl.Always, ltl.Historically:
		return reach(n.truth(), p.not()).not()
	case ltl.Until, ltl.Since:
		return reach(p, q)
	case ltl.Release:
		return reach(p.not(), q.not()).not()
	case ltl.WeakUntil:
		return reach(q.not(), n.or(p, q).not()).not()
	default:
		panic("an operator that streams don't have")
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
