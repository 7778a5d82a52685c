// Package feel reads the expressions of BPMN and DMN, in FEEL or JUEL, and turns them into formulas.
// It parses more than it understands: a form outside linear arithmetic becomes a variable that is named by its text.
// Nothing is ever run.
package feel

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// Op is what a Node is.
type Op uint8

// The operators, and the fields of Node that each uses.
const (
	Null    Op = iota
	Number     // Value.Num
	String     // Value.Str
	Boolean    // Value.Bool
	Name       // Name, a variable or a path
	Outside    // a form outside the logic
	Not        // Args[0]
	And        // Args
	Or         // Args, perhaps none
	Compare    // Args[0] Rel Args[1]
	Sum        // Args
	Scale      // Value.Num times Args[0]
)

// Node is an expression of either language.
type Node struct {
	Op    Op
	Rel   expr.Rel
	Args  []*Node
	Name  string
	Value expr.Value
	text  string // as it was written; empty if the parser put it together from a shorthand
	depth int
	size  int // as a tree: shorthands share their subject
}

// Variable returns the expression that reads a variable.
func Variable(name string) *Node { return &Node{Op: Name, Name: name, text: name} }

func operation(op Op, args ...*Node) *Node {
	if len(args) == 1 && op != Not && op != Scale {
		return args[0]
	}
	n := &Node{Op: op, Args: args}
	for _, arg := range args {
		n.depth = max(n.depth, arg.depth+1)
		n.size += arg.size + 1
	}
	return n
}

func comparison(left *Node, rel expr.Rel, right *Node) *Node {
	n := operation(Compare, left, right)
	n.Rel = rel
	return n
}

func number(n expr.Num) *Node { return &Node{Op: Number, Value: expr.Value{Num: n}, text: n.String()} }

func boolean(b bool) *Node { return &Node{Op: Boolean, Value: expr.Value{Bool: b}} }

func null() *Node { return &Node{Op: Null, text: "null"} }

func outside() *Node { return &Node{Op: Outside} }

func scaled(n *Node, by expr.Num) *Node {
	if n.Op == Number {
		return number(n.Value.Num.Mul(by))
	}
	product := operation(Scale, n)
	product.Value.Num = by
	return product
}

// sum adds terms, at once if all are numbers.
func sum(terms []*Node) *Node {
	if len(terms) == 1 || slices.ContainsFunc(terms, func(n *Node) bool { return n.Op != Number }) {
		return operation(Sum, terms...)
	}
	var total expr.Num
	for _, term := range terms {
		total = total.Add(term.Value.Num)
	}
	return number(total)
}

// Text spells n on one line.
func (n *Node) Text() string {
	if n.text == "" && n.Op == Compare {
		return n.Args[0].Text() + " " + n.Rel.String() + " " + n.Args[1].Text()
	}
	return OneLine(n.text)
}

// OneLine collapses the white space of a text.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// IsConstant reports whether n is null, a number, a string or a truth value.
func (n *Node) IsConstant() bool { return n.Op <= Boolean }

func (n *Node) isVariable() bool { return n.Op == Name || n.Op == Outside }

// Walk visits n and all below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, arg := range n.Args {
		arg.Walk(visit)
	}
}

// InLogic reports whether no part of n is outside the logic.
func (n *Node) InLogic() bool {
	return n.Op != Outside && !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !arg.InLogic() })
}
