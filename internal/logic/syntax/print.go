package syntax

import (
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

var spelling = [...]string{
	ltl.True: "true", ltl.False: "false", ltl.Not: "!", ltl.And: "&&", ltl.Or: "||", ltl.Implies: "->", ltl.Iff: "<->",
	ltl.Exists: "E", ltl.Forall: "A", ltl.Next: "X", ltl.Eventually: "F", ltl.Always: "G", ltl.Until: "U", ltl.Release: "R",
	ltl.WeakUntil: "W", ltl.Yesterday: "Y", ltl.Once: "O", ltl.Historically: "H", ltl.Since: "S",
}

// String spells n with brackets that leave no doubt about how it was read.
func (n *Node) String() string {
	var b strings.Builder
	n.write(&b)
	return b.String()
}

func (n *Node) infix() bool { return n.Kind == Logic && len(n.Args) > 1 }

func (n *Node) prefix() bool { return n.Kind == Logic && len(n.Args) == 1 }

func (n *Node) quantifier() bool {
	return n.Kind == Logic && (n.Op == ltl.Exists || n.Op == ltl.Forall)
}

// endsInQuantifier reports whether a U after n would fall to a quantifier in n.
func (n *Node) endsInQuantifier() bool {
	return n.quantifier() || n.prefix() && n.Args[0].endsInQuantifier()
}

func (n *Node) writeOperand(b *strings.Builder, bracket bool) {
	if bracket {
		b.WriteByte('(')
		defer b.WriteByte(')')
	}
	n.write(b)
}

func (n *Node) write(b *strings.Builder) {
	compound := func(arg *Node, loosest Kind) bool {
		return arg.Kind == Logic && len(arg.Args) > 0 || arg.Kind >= Comparison && arg.Kind <= loosest
	}
	switch n.Kind {
	case Logic:
		n.writeLogic(b)
	case Name, Number, Date, Duration:
		b.WriteString(n.Text)
	case Backquoted:
		b.WriteString(expr.Quote(n.Text, "`"))
	case Quoted:
		b.WriteString(expr.Quote(n.Text, `"`))
	case Comparison:
		n.Args[0].writeOperand(b, compound(n.Args[0], Comparison))
		b.WriteString(" " + n.Rel.String() + " ")
		n.Args[1].writeOperand(b, compound(n.Args[1], Comparison))
	case Sum:
		for i, arg := range n.Args {
			if i > 0 && arg.Kind == Minus {
				b.WriteString(" - ")
				arg = arg.Args[0]
			} else if i > 0 {
				b.WriteString(" + ")
			}
			arg.writeOperand(b, compound(arg, Sum))
		}
	case Minus:
		b.WriteByte('-')
		n.Args[0].writeOperand(b, compound(n.Args[0], Product))
	case Product:
		n.Args[0].writeOperand(b, compound(n.Args[0], Sum))
		b.WriteString(" " + n.Text + " ")
		n.Args[1].writeOperand(b, compound(n.Args[1], Product))
	case Floor:
		b.WriteString("floor")
		n.Args[0].writeOperand(b, true)
	case Call:
		b.WriteString(n.Text + "(")
		for i, arg := range n.Args {
			if i > 0 {
				b.WriteString(", ")
			}
			arg.write(b)
		}
		b.WriteByte(')')
	case Let:
		n.writeLet(b)
	}
	if n.Primed {
		b.WriteByte('\'')
	}
}

// writeLet always writes brackets, since a let takes all that follows it.
func (n *Node) writeLet(b *strings.Builder) {
	name := n.Text
	if _, isOperator := operator(name, Streams); isOperator || !expr.IsBare(name) {
		name = expr.Quote(name, "`")
	}
	b.WriteString("(let " + name + " = ")
	n.Args[0].write(b)
	b.WriteString(" in ")
	n.Args[1].write(b)
	b.WriteByte(')')
}

func (n *Node) writeLogic(b *strings.Builder) {
	word := spelling[n.Op]
	if n.Op == ltl.Diamond || n.Op == ltl.Box {
		action := n.Text
		if !expr.IsBare(action) {
			action = expr.Quote(action, `"`)
		}
		word = "<" + action + ">"
		if n.Op == ltl.Box {
			word = "[" + action + "]"
		}
	}
	if n.Bound != ltl.Unbounded {
		word += "[<=" + strconv.Itoa(n.Bound) + "]"
	}
	if n.Window != nil {
		word += n.Window.String()
	}
	if n.infix() {
		for i, arg := range n.Args {
			if i > 0 {
				b.WriteString(" " + word + " ")
			}
			arg.writeOperand(b, arg.infix() || i == 0 && binary(n.Op) && arg.endsInQuantifier())
		}
		return
	}
	b.WriteString(word)
	if n.prefix() {
		if n.Op != ltl.Not {
			b.WriteByte(' ')
		}
		arg := n.Args[0]
		arg.writeOperand(b, arg.infix() || arg.Kind == Comparison && (n.Op == ltl.Not || arg.Bracketed))
	}
}
