package syntax

import (
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

func (p *parser) relation() (expr.Rel, bool) {
	for rel := expr.Eq; rel <= expr.LessEq; rel++ {
		if p.at(rel.String()) {
			return rel, true
		}
	}
	return expr.Eq, p.at("=")
}

func (p *parser) comparison() *Node {
	left := p.sum()
	rel, ok := p.relation()
	if !ok || p.atModality() {
		return left
	}
	p.advance()
	right := p.sum()
	if _, chained := p.relation(); chained && !p.atModality() {
		p.fail(p.token.span, "comparisons don't chain; write a < b && b < c")
	}
	return p.node(left.Span, Node{Kind: Comparison, Rel: rel, Args: []*Node{left, right}})
}

// atModality tells the <a> in "until 3 p <a> q" from a comparison.
func (p *parser) atModality() bool {
	if p.language == Guards || !p.at("<") {
		return false
	}
	ahead := *p
	ahead.advance()
	ahead.advance()
	return ahead.at(">")
}

func (p *parser) sum() *Node {
	first := p.product()
	if !p.at("+") && !p.at("-") {
		return first
	}
	args := []*Node{first}
	for p.at("+") || p.at("-") {
		sign := p.token
		p.advance()
		arg := p.product()
		if sign.text == "-" {
			arg = p.node(sign.span, Node{Kind: Minus, Args: []*Node{arg}})
		}
		args = append(args, arg)
	}
	return p.node(first.Span, Node{Kind: Sum, Args: args})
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
	case p.at("-"):
		p.advance()
		return p.node(t.span, Node{Kind: Minus, Args: []*Node{p.nested(p.operand)}})
	case p.at("+"):
		p.advance()
		return p.nested(p.operand)
	case p.at("!"):
		p.advance()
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
		case p.at("(") && p.isFunction(t.text):
			return p.call(t)
		case p.language == Guards && p.at("("):
			p.fail(t.span, "the function %s is not supported; there are floor, abs, min and max", t.text)
		}
	}
	kind := [...]Kind{
		nameToken: Name, backquotedToken: Backquoted, quotedToken: Quoted,
		numberToken: Number, dateToken: Date, durationToken: Duration,
	}[t.kind]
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

func (p *parser) isFunction(name string) bool {
	switch name {
	case "abs", "min", "max", "tokens":
		return !p.plain
	case "count", "sum":
		return !p.plain && p.language == Streams
	default:
		return false
	}
}

// call reads the bracket after the name of a function.
func (p *parser) call(name token) *Node {
	open := p.token.span
	p.advance()
	var args []*Node
	switch name.text {
	case "tokens":
		args = append(args, p.place())
	case "min", "max":
		args = append(args, p.nested(p.equivalence))
		for p.accept(",") {
			args = append(args, p.nested(p.equivalence))
		}
	default:
		args = append(args, p.nested(p.equivalence))
	}
	switch {
	case p.token.kind == endToken:
		p.fail(open, "this bracket is never closed")
	case p.at(","):
		p.fail(p.token.span, "%s takes one argument", name.text)
	case !p.at(")"):
		p.unexpected(`an operator or ")"`)
	}
	p.advance()
	n := p.node(name.span, Node{Kind: Call, Text: name.text, Args: args})
	if len(args) == 1 && (n.Text == "min" || n.Text == "max") {
		p.fail(n.Span, "%s takes two or more arguments, as in %[1]s(x, 0)", n.Text)
	}
	if n.Text == "sum" && !args[0].IsName() {
		p.fail(args[0].Span, "sum takes the name of a column, as in sum(amount) or sum(`paid amount`)")
	}
	return n
}

// place reads the argument of tokens, where no word is an operator.
func (p *parser) place() *Node {
	t := p.token
	if t.kind != nameToken && t.kind != quotedToken && t.kind != numberToken || t.primed {
		p.unexpected("the name of a place")
	}
	p.advance()
	if t.kind == quotedToken {
		return p.node(t.span, Node{Kind: Quoted, Text: t.text})
	}
	return p.node(t.span, Node{Kind: Name, Text: t.text})
}

// atLet tells "let x =" from a column that is called let.
func (p *parser) atLet() bool {
	if p.language != Streams || p.plain || p.token.kind != nameToken || p.token.text != "let" || p.token.primed {
		return false
	}
	ahead := *p
	ahead.advance()
	if ahead.token.kind != nameToken && ahead.token.kind != backquotedToken {
		return false
	}
	ahead.advance()
	return ahead.at("=")
}

func (p *parser) let() *Node {
	from := p.token.span
	p.advance()
	name := p.token
	if _, _, isOperator := p.keyword(); isOperator || name.primed {
		p.fail(name.span, "this can't name a variable; take another, or put it in backquotes")
	}
	p.advance()
	p.expect("=")
	term := p.nested(p.equivalence)
	if p.token.kind != nameToken || p.token.text != "in" {
		p.unexpected(`"in", as in let x = amount in F paid >= x`)
	}
	p.advance()
	body := p.nested(p.equivalence)
	return p.node(from, Node{Kind: Let, Text: name.text, Args: []*Node{term, body}})
}
