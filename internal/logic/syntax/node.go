package syntax

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/source"
)

// Kind is the form of a Node.
type Kind uint8

// The kinds, and the fields of Node that each uses.
const (
	Logic      Kind = iota // Op, Args and Bound; Text is the action of <a> and [a]
	Name                   // Text, Primed
	Backquoted             // Text, Primed
	Quoted                 // Text
	Number                 // Text
	Comparison             // Rel and two Args
	Sum                    // Args; one that is subtracted is a Minus
	Minus                  // one of Args
	Product                // two Args; Text is "*", "/" or "%"
	Floor                  // one of Args
	Call                   // Text is the function: abs, min, max, tokens, count or sum
	Date                   // Text
	Duration               // Text
	Let                    // Text is the variable; Args are its term and the formula that may read it
)

// Node is a formula or term as it was written.
type Node struct {
	Kind      Kind
	Op        ltl.Op
	Rel       expr.Rel
	Primed    bool
	Bracketed bool
	Bound     int     // of [<=n] in steps, else ltl.Unbounded
	Window    *Window // of any other bound
	Text      string
	Args      []*Node
	Span      source.Span
}

// IsName reports whether n names a variable, bare or in backquotes.
func (n *Node) IsName() bool { return n.Kind == Name || n.Kind == Backquoted }

// Walk calls visit on n and on the nodes below it, parents first. It skips those below a visit that returns false.
func (n *Node) Walk(visit func(*Node) bool) {
	if visit(n) {
		for _, arg := range n.Args {
			arg.Walk(visit)
		}
	}
}

// IsTally reports whether n is a call of count or sum.
func (n *Node) IsTally() bool { return n.Kind == Call && (n.Text == "count" || n.Text == "sum") }
