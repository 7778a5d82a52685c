package syntax

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/source"
)

// AtomKind says what an Atom tests.
type AtomKind uint8

// The kinds of atom.
const (
	DataAtom AtomKind = iota
	PlaceAtom
	FinalAtom
	DeadlockAtom
)

// Atom is a test of one configuration.
type Atom struct {
	Kind  AtomKind
	Data  *expr.Formula // of a DataAtom: a comparison or a Boolean variable
	Place string        // of a PlaceAtom
}

// Formula is a temporal formula with its names resolved.
type Formula = ltl.Formula[Atom]

// ParseProperty reads a CTL*_f state formula, and also spells it as it was read.
func ParseProperty(text *source.Text, scope Scope) (f *Formula, asRead string, err error) {
	tree, err := Parse(text, Properties)
	if err != nil {
		return nil, "", err
	}
	tree = widen(tree, true)
	f, err = Resolve(text, tree, scope)
	if err != nil {
		return nil, "", err
	}
	if stray := unquantified(tree); stray != nil {
		return nil, "", text.Errorf(stray.Span, "a temporal operator is outside every E and A, but a property is a state formula; %s", quantifierHint(tree))
	}
	return f, tree.String(), nil
}

// Resolve types a tree that Parse read from text. In a scope with no model it refuses <a>, final and deadlock.
func Resolve(text *source.Text, tree *Node, scope Scope) (f *Formula, err error) {
	defer source.Catch(&err)
	return (&typer{text: text, scope: scope}).temporal(tree), nil
}

const streamHint = `has no meaning in a stream; test a column, as in concept:name == "a"`

func (ty *typer) temporal(n *Node) *Formula {
	if n.Kind != Logic {
		f := ltl.Leaf(ty.atom(n))
		f.Span = n.Span
		return f
	}
	if n.Op == ltl.Diamond || n.Op == ltl.Box {
		if ty.scope.IsAction == nil {
			ty.fail(n, "an action in <> or [] %s", streamHint)
		}
		if !ty.scope.IsAction(n.Text) {
			ty.fail(n, "unknown action %q%s", n.Text, source.Hint(n.Text, ty.scope.Actions()))
		}
	}
	if n.Window != nil {
		ty.fail(n, "the bound %s is for streams and rule books; a property takes a number of steps, as in [<=10]", n.Window)
	}
	f := &Formula{Op: n.Op, Action: n.Text, Bound: n.Bound, Span: n.Span}
	for _, arg := range n.Args {
		f.Args = append(f.Args, ty.temporal(arg))
	}
	return f
}

func (ty *typer) atom(n *Node) Atom {
	scope, bare := ty.scope, n.Kind == Name && !n.Primed
	if bare && (n.Text == "final" || n.Text == "deadlock") {
		if scope.IsPlace == nil {
			ty.fail(n, "%s %s", n.Text, streamHint)
		}
		if n.Text == "final" {
			return Atom{Kind: FinalAtom}
		}
		return Atom{Kind: DeadlockAtom}
	}
	if n.Kind == Quoted && scope.IsPlace == nil {
		ty.fail(n, "a name in double quotes %s", streamHint)
	}
	if scope.IsPlace == nil || n.Kind != Quoted && (!bare || scope.Variable(n.Text) != nil) {
		return Atom{Data: ty.formula(n)}
	}
	switch {
	case scope.IsPlace(n.Text):
	case scope.IsAction(n.Text):
		ty.fail(n, "%q is an action, not a state or place; write <%s> true for a step that takes it", n.Text, n)
	case bare:
		known := slices.Concat(scope.Places(), scope.Variables(), []string{"final", "deadlock"})
		ty.fail(n, "unknown state, place or variable %q%s", n.Text, source.Hint(n.Text, known))
	default:
		ty.fail(n, "unknown state or place %q%s", n.Text, source.Hint(n.Text, scope.Places()))
	}
	return Atom{Kind: PlaceAtom, Place: n.Text}
}

// unquantified returns a temporal operator in n that is outside every quantifier, or nil.
func unquantified(n *Node) *Node {
	if n.Kind != Logic || n.quantifier() {
		return nil
	}
	if n.Op.Temporal() {
		return n
	}
	for _, arg := range n.Args {
		if stray := unquantified(arg); stray != nil {
			return stray
		}
	}
	return nil
}

// widen lets a quantifier at the start of the property, or of a bracket, take the && and || that follow it,
// where a temporal operator would otherwise be outside every quantifier. The innermost such bracket goes first.
func widen(n *Node, atStart bool) *Node {
	if n.Kind != Logic || n.quantifier() || n.Op.Temporal() {
		return n
	}
	atStart = atStart || n.Bracketed
	list := n.Op == ltl.And || n.Op == ltl.Or
	inner := *n
	inner.Args = make([]*Node, len(n.Args))
	for i, arg := range n.Args {
		inner.Args[i] = widen(arg, atStart && i == 0 && n.infix() && !list)
	}
	if atStart && list {
		if quantifier, rest := detach(&inner, ltl.And, ltl.Or); quantifier != nil && unquantified(&inner) != nil {
			wide := over(quantifier, rest)
			wide.Bracketed, wide.Args[0].Bracketed = n.Bracketed, false
			return wide
		}
	}
	return &inner
}

// detach returns the quantifier with which n starts, below the given infix operators, and n without it.
func detach(n *Node, through ...ltl.Op) (quantifier, rest *Node) {
	if n.quantifier() {
		return n, n.Args[0]
	}
	if !n.infix() || !slices.Contains(through, n.Op) || n.Args[0].Bracketed {
		return nil, nil
	}
	quantifier, first := detach(n.Args[0], through...)
	without := *n
	without.Args = append([]*Node{first}, n.Args[1:]...)
	return quantifier, &without
}

// over returns the operator of a prefix applied to another operand.
func over(prefix, operand *Node) *Node {
	n := *prefix
	n.Args = []*Node{operand}
	return &n
}

func quantifierHint(tree *Node) string {
	quantifier, rest := detach(tree, ltl.And, ltl.Or, ltl.Implies, ltl.Iff)
	if quantifier == nil {
		return "start it with E (on some run) or A (on every run), as in " + over(&Node{Op: ltl.Forall, Bound: ltl.Unbounded}, tree).String()
	}
	if always := quantifier.Args[0]; tree.Op == ltl.Implies && tree.Args[0] == quantifier && always.prefix() && always.Op == ltl.Always {
		rest.Args[0] = always.Args[0]
		rest = over(always, rest)
	}
	return "did you mean " + over(quantifier, rest).String() + "?"
}
