// Package buchi turns LTL over infinite traces into Büchi automata, on the fly.
package buchi

import (
	"slices"
	"strconv"

	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/ltl"
)

// Node is a formula in negation normal form. Within one Builder, equal formulas are one pointer.
// Its operators are True, False, Atom, Not (of an atom), And, Or, Next, Until and Release:
// F a is true U a, and G a is false R a.
type Node struct {
	Op       ltl.Op
	Args     []*Node
	Atom     *term.Expr // of Atom
	Traces   uint64     // a bit for each trace that it reads
	Temporal bool

	id       int32
	negation *Node
	// Whether there is an Until in it, a Release, and an Until within a Release.
	until, release, recurrence bool
}

// Builder makes nodes.
type Builder struct {
	True, False *Node
	keys        intern.Lists[int32]
	nodes       []*Node
	atoms       map[string]*Node
}

// NewBuilder returns a Builder that has only the constants.
func NewBuilder() *Builder {
	b := &Builder{atoms: map[string]*Node{}}
	b.True, b.False = b.node(ltl.True), b.node(ltl.False)
	b.True.negation, b.False.negation = b.False, b.True
	return b
}

func (b *Builder) node(op ltl.Op, args ...*Node) *Node {
	key := append(make([]int32, 0, 8), int32(op))
	if op == ltl.Atom {
		key = append(key, int32(len(b.atoms)))
	}
	for _, arg := range args {
		key = append(key, arg.id)
	}
	id, fresh := b.keys.Add(key)
	if !fresh {
		return b.nodes[id]
	}
	n := &Node{Op: op, Args: args, id: id, Temporal: op.Temporal(), until: op == ltl.Until, release: op == ltl.Release}
	for _, arg := range args {
		n.Traces, n.Temporal = n.Traces|arg.Traces, n.Temporal || arg.Temporal
		n.until, n.release = n.until || arg.until, n.release || arg.release
		n.recurrence = n.recurrence || arg.recurrence || op == ltl.Release && arg.until
	}
	b.nodes = append(b.nodes, n)
	return n
}

// Convert returns the normal form of a bound body.
func (b *Builder) Convert(f *formula.Body) *Node {
	args := make([]*Node, len(f.Args))
	for i, arg := range f.Args {
		args[i] = b.Convert(arg)
	}
	switch f.Op {
	case ltl.True:
		return b.True
	case ltl.False:
		return b.False
	case ltl.Atom:
		return b.atom(f.Atom)
	case ltl.Not:
		return b.Not(args[0])
	case ltl.Implies:
		return b.Make(ltl.Or, b.Not(args[0]), args[1])
	case ltl.Iff:
		return b.iff(args[0], args[1])
	case ltl.Xor:
		return b.Not(b.iff(args[0], args[1]))
	case ltl.Eventually:
		return b.Make(ltl.Until, b.True, args[0])
	case ltl.Always:
		return b.Make(ltl.Release, b.False, args[0])
	case ltl.WeakUntil:
		return b.Make(ltl.Release, args[1], b.Make(ltl.Or, args[0], args[1]))
	case ltl.StrongRelease:
		return b.Make(ltl.Until, args[1], b.Make(ltl.And, args[0], args[1]))
	default:
		return b.Make(f.Op, args...)
	}
}

// iff keeps an equivalence of the present step as one atom.
func (b *Builder) iff(x, y *Node) *Node {
	if !x.Temporal && !y.Temporal {
		return b.atom(term.New(term.Eq, x.Expr(), y.Expr()))
	}
	return b.Make(ltl.Or, b.Make(ltl.And, x, y), b.Make(ltl.And, b.Not(x), b.Not(y)))
}

func (b *Builder) atom(e *term.Expr) *Node {
	switch e.Op {
	case term.Not:
		return b.Not(b.atom(e.Args[0]))
	case term.NotEq, term.GreaterEq, term.LessEq:
		return b.Not(b.atom(term.New(term.Eq+term.Op(e.Op.Rel().Not()), e.Args...)))
	case term.And, term.Or:
		args := make([]*Node, len(e.Args))
		for i, arg := range e.Args {
			args[i] = b.atom(arg)
		}
		return b.Make([...]ltl.Op{ltl.And, ltl.Or}[e.Op-term.And], args...)
	}
	var traces uint64
	key := e.Text(func(v *term.Expr) string {
		traces |= 1 << v.Trace
		return "v" + strconv.Itoa(int(v.Int)) + "_" + strconv.Itoa(v.Trace)
	})
	if traces == 0 {
		return [...]*Node{b.False, b.True}[term.Bit(e.Eval(nil).Bool)]
	}
	n := b.atoms[key]
	if n == nil {
		n = b.node(ltl.Atom)
		n.Atom, n.Traces, b.atoms[key] = e, traces, n
	}
	return n
}

// Expr returns a node that isn't Temporal as one atom.
func (n *Node) Expr() *term.Expr {
	args := make([]*term.Expr, len(n.Args))
	for i, arg := range n.Args {
		args[i] = arg.Expr()
	}
	switch n.Op {
	case ltl.Atom:
		return n.Atom
	case ltl.Not:
		return term.New(term.Not, args...)
	case ltl.And:
		return term.New(term.And, args...)
	case ltl.Or:
		return term.New(term.Or, args...)
	default:
		return term.Bool(n.Op == ltl.True)
	}
}

// Dual returns the operator that op becomes under a negation.
func Dual(op ltl.Op) ltl.Op {
	return [...]ltl.Op{ltl.And: ltl.Or, ltl.Or: ltl.And, ltl.Next: ltl.Next, ltl.Until: ltl.Release, ltl.Release: ltl.Until}[op]
}

// Not returns the negation of n.
func (b *Builder) Not(n *Node) *Node {
	if n.negation != nil {
		return n.negation
	}
	if n.Op == ltl.Atom {
		n.negation = b.node(ltl.Not, n)
	} else {
		args := make([]*Node, len(n.Args))
		for i, arg := range n.Args {
			args[i] = b.Not(arg)
		}
		n.negation = b.Make(Dual(n.Op), args...)
	}
	if n.negation.negation == nil {
		n.negation.negation = n
	}
	return n.negation
}

// Always reports whether n is G of its last argument.
func (n *Node) Always() bool { return n.Op == ltl.Release && n.Args[0].Op == ltl.False }

// Eventually reports whether n is F of its last argument.
func (n *Node) Eventually() bool { return n.Op == ltl.Until && n.Args[0].Op == ltl.True }

// Make applies And, Or, Next, Until or Release, and simplifies.
func (b *Builder) Make(op ltl.Op, args ...*Node) *Node {
	if op == ltl.And || op == ltl.Or {
		return b.junction(op, args)
	}
	first, last := args[0], args[len(args)-1]
	switch {
	case last == b.True || last == b.False:
		return last
	case op == ltl.Next:
	case first == last, op == ltl.Until && first == b.False, op == ltl.Release && first == b.True:
		return last
	case last.Op == op && last.Args[0] == first: // as in F F a
		return last
	case op == ltl.Until && (last.Eventually() || last.Always() && last.Args[1].Eventually()): // a U F b, a U G F b
		return last
	case op == ltl.Release && (last.Always() || last.Eventually() && last.Args[1].Always()):
		return last
	}
	return b.node(op, args...)
}

func (b *Builder) junction(op ltl.Op, args []*Node) *Node {
	neutral, settles := b.True, b.False
	if op == ltl.Or {
		neutral, settles = settles, neutral
	}
	var flat []*Node
	for _, arg := range args {
		if arg.Op == op {
			flat = append(flat, arg.Args...)
		} else if arg != neutral {
			flat = append(flat, arg)
		}
	}
	slices.SortFunc(flat, byID)
	flat = slices.Compact(flat)
	for _, arg := range flat {
		if arg == settles || arg.negation != nil && has(flat, arg.negation) {
			return settles
		}
	}
	switch len(flat) {
	case 0:
		return neutral
	case 1:
		return flat[0]
	}
	return b.node(op, flat...)
}

func byID(x, y *Node) int { return int(x.id - y.id) }

func has(sorted []*Node, n *Node) bool {
	_, found := slices.BinarySearchFunc(sorted, n, byID)
	return found
}
