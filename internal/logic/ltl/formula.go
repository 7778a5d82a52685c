// Package ltl is the one temporal syntax tree of check, hyper and monitor.
//
// It holds no rewriting, because the laws differ on finite, infinite and three-valued runs.
package ltl

import "github.com/ada/ada/internal/source"

// Op is an operator of a Formula.
type Op uint8

// The operators. Each language uses some of them.
const (
	Atom Op = iota
	True
	False
	Not
	And // of two or more
	Or  // of two or more
	Implies
	Iff
	Xor
	Exists // E
	Forall // A
	Next
	Diamond // <a>
	Box     // [a]
	Eventually
	Always
	Until
	Release
	WeakUntil
	StrongRelease // M
	Yesterday
	Once
	Historically
	Since
)

// Unbounded is the Bound of an operator that has none.
const Unbounded = -1

// Formula is a temporal formula over atoms of type A.
type Formula[A any] struct {
	Op     Op
	Args   []*Formula[A]
	Atom   A      // of Atom
	Action string // of Diamond and Box
	Bound  int    // in steps, or Unbounded
	Span   source.Span
}

// New returns op applied to args, with no bound.
func New[A any](op Op, args ...*Formula[A]) *Formula[A] {
	return &Formula[A]{Op: op, Args: args, Bound: Unbounded}
}

// Leaf returns an atom as a formula.
func Leaf[A any](atom A) *Formula[A] {
	return &Formula[A]{Op: Atom, Atom: atom, Bound: Unbounded}
}

// Temporal reports whether op speaks of other steps than the present one.
func (op Op) Temporal() bool { return op >= Next }

// Past reports whether op looks back.
func (op Op) Past() bool { return op >= Yesterday }

// Walk calls visit on f and on its subformulas, parents first. It skips those below a visit that returns false.
func (f *Formula[A]) Walk(visit func(*Formula[A]) bool) {
	if visit(f) {
		for _, arg := range f.Args {
			arg.Walk(visit)
		}
	}
}

// Rewrite returns a copy of f in which each atom is replaced by the formula that replace gives for it.
func Rewrite[A, B any](f *Formula[A], replace func(*Formula[A]) (*Formula[B], error)) (*Formula[B], error) {
	if f.Op == Atom {
		return replace(f)
	}
	g := &Formula[B]{Op: f.Op, Action: f.Action, Bound: f.Bound, Span: f.Span, Args: make([]*Formula[B], len(f.Args))}
	for i, arg := range f.Args {
		var err error
		g.Args[i], err = Rewrite(arg, replace)
		if err != nil {
			return nil, err
		}
	}
	return g, nil
}
