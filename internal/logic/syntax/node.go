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
)

// Node is a formula or term as it was written.
type Node struct {
	Kind      Kind
	Op        ltl.Op
	Rel       expr.Rel
	Primed    bool
	Bracketed bool
	Bound     int
	Text      string
	Args      []*Node
	Span      source.Span
}
