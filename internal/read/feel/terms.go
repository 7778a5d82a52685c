package feel

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// The rules of grammar that FEEL and JUEL have in common.

// literal parses a constant, or returns nil if none comes next.
func (s *scanner) literal() *Node {
	switch {
	case s.now.kind == stringToken:
		return &Node{Op: String, Value: expr.Value{Str: s.next().text}}
	case s.now.kind == numberToken:
		n, err := expr.ParseNum(s.next().text)
		if err != nil {
			stop(expr.ErrLongNumber)
		}
		return number(n)
	case s.now.is("true", "false"):
		return boolean(s.next().text == "true")
	case s.take("null"):
		return null()
	}
	return nil
}

// chain parses operands with one of the separators between them.
func (s *scanner) chain(op Op, operand func() *Node, separators ...string) *Node {
	from := s.now.from
	operands := []*Node{operand()}
	for s.take(separators...) {
		operands = append(operands, operand())
	}
	return s.since(from, operation(op, operands...))
}

// arithmetic parses sums of products of factors.
func (s *scanner) arithmetic(factor func() *Node) *Node {
	from := s.now.from
	terms := []*Node{s.product(factor)}
	for s.now.is("+", "-") {
		minus := s.next().is("-")
		term := s.product(factor)
		if minus {
			term = scaled(term, expr.Int(-1))
		}
		terms = append(terms, term)
	}
	return s.since(from, sum(terms))
}

func (s *scanner) product(factor func() *Node) *Node {
	from := s.now.from
	left := factor()
	for s.now.is("*", "/", "**") || s.juel && s.now.is("%", "div", "mod") {
		op, right := s.next(), factor()
		switch {
		case op.is("*") && right.Op == Number:
			left = scaled(left, right.Value.Num)
		case op.is("*") && left.Op == Number:
			left = scaled(right, left.Value.Num)
		case op.is("/", "div") && right.Op == Number && right.Value.Num.Sign() != 0:
			left = scaled(left, expr.One.Div(right.Value.Num))
		default:
			left = outside()
		}
		if left.Value.Num.Bits() > maxBits {
			stop(expr.ErrLongNumber)
		}
		left = s.since(from, left)
	}
	return left
}

// maxBits is about twice the length of a number with source.MaxDigits, as a fraction has two.
const maxBits = 7 * source.MaxDigits

var relations = map[string]expr.Rel{
	"=": expr.Eq, "==": expr.Eq, "!=": expr.NotEq, "<": expr.Less, "<=": expr.LessEq, ">": expr.Greater, ">=": expr.GreaterEq,
	"eq": expr.Eq, "ne": expr.NotEq, "lt": expr.Less, "le": expr.LessEq, "gt": expr.Greater, "ge": expr.GreaterEq,
}

// member returns the expression for a property of n.
func member(n *Node, name string) *Node {
	if n.Op != Name || len(n.Name) > maxPath {
		return outside()
	}
	return &Node{Op: Name, Name: n.Name + "." + name}
}

// maxPath keeps the cost of a very long path linear.
const maxPath = 1000
