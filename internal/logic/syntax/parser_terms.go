package syntax

import (
	"strings"

	"github.com/ada/ada/internal/logic/ltl"
)

func (p *parser) sum() *Node {
	first := p.product()
	if !p.at("+") && !p.at("-") {
		return first
	}
	args := []*Node{first}
	for {
		from := p.token.span
		switch {
		case p.accept("+"):
			args = append(args, p.product())
		case p.accept("-"):
			args = append(args, p.node(from, Node{Kind: Minus, Args: []*Node{p.product()}}))
		default:
			return p.node(first.Span, Node{Kind: Sum, Args: args})
		}
	}
}

func (p *parser) product() *Node {
	left, depth := p.operand(), p.depth
	for p.at("*") || p.at("/") || p.at("%") {
		sign := p.token.text
		p.advance()
		p.descend()
		left = p.node(left.Span, Node{Kind: Product, Text: sign, Args: []*Node{left, p.operand()}})
	}
	p.depth = depth
	return left
}

const operandWanted = "a name, a value or a bracket"

func (p *parser) operand() *Node {
	t := p.token
	switch {
	case p.accept("-"):
		return p.node(t.span, Node{Kind: Minus, Args: []*Node{p.nested(p.operand)}})
	case p.accept("+"):
		return p.nested(p.operand)
	case p.accept("!"):
		return p.logic(t.span, ltl.Not, ltl.Unbounded, p.nested(p.operand))
	case p.at("("):
		return p.bracket()
	}
	if _, _, isOperator := p.keyword(); isOperator || t.kind == endToken || t.kind == signToken {
		p.unexpected(operandWanted)
	}
	p.advance()
	if t.kind == nameToken && !t.primed {
		switch {
		case strings.EqualFold(t.text, "true"):
			return p.logic(t.span, ltl.True, ltl.Unbounded)
		case strings.EqualFold(t.text, "false"):
			return p.logic(t.span, ltl.False, ltl.Unbounded)
		case t.text == "floor" && p.at("("):
			return p.node(t.span, Node{Kind: Floor, Args: []*Node{p.bracket()}})
		case p.language == Guards && p.at("("):
			p.fail(t.span, "the function %s is not supported; floor is the only one", t.text)
		}
	}
	kind := [...]Kind{nameToken: Name, backquotedToken: Backquoted, quotedToken: Quoted, numberToken: Number}[t.kind]
	return p.node(t.span, Node{Kind: kind, Text: t.text, Primed: t.primed})
}

func (p *parser) bracket() *Node {
	open := p.token.span
	p.advance()
	inner := p.nested(p.equivalence)
	if p.token.kind == endToken {
		p.fail(open, "this bracket is never closed")
	}
	if !p.accept(")") {
		p.unexpected(`an operator or ")"`)
	}
	inner.Bracketed = true
	return inner
}
