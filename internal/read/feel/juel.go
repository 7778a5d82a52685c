package feel

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ada/ada/internal/logic/expr"
)

// ParseJUEL reads what stands between "${" and "}".
func ParseJUEL(text string) (*Node, error) {
	p := &juelParser{scanner{text: text, juel: true}}
	return p.whole(p.expression)
}

type juelParser struct{ scanner }

func (p *juelParser) expression() *Node {
	return p.spanning(func() *Node {
		n := p.chain(Or, p.conjunction, "||", "or")
		if !p.take("?") {
			return n
		}
		p.expression()
		p.expect(":")
		p.expression()
		return outside()
	})
}

func (p *juelParser) conjunction() *Node { return p.chain(And, p.equality, "&&", "and") }

func (p *juelParser) equality() *Node { return p.comparisons(p.ordering, "==", "!=", "eq", "ne") }

func (p *juelParser) ordering() *Node {
	return p.comparisons(func() *Node { return p.arithmetic(p.unary) }, "<", "<=", ">", ">=", "lt", "le", "gt", "ge")
}

func (p *juelParser) comparisons(operand func() *Node, spellings ...string) *Node {
	from := p.now.from
	left := operand()
	for p.now.is(spellings...) {
		rel := relations[p.next().text]
		left = p.since(from, comparison(left, rel, operand()))
	}
	return left
}

func (p *juelParser) unary() *Node {
	if !p.now.is("!", "not", "-", "empty") {
		return p.postfix()
	}
	return p.spanning(func() *Node {
		op, operand := p.next(), p.unary()
		switch {
		case op.is("-"):
			return scaled(operand, expr.Int(-1))
		case op.is("empty"):
			return outside()
		}
		return operation(Not, operand)
	})
}

func (p *juelParser) postfix() *Node {
	from := p.now.from
	for n := p.since(from, p.primary()); ; n = p.since(from, n) {
		switch {
		case p.take("["):
			p.expression()
			p.expect("]")
			n = outside()
		case p.take("("):
			p.list(")", p.expression)
			n = outside()
		case p.take("."):
			n = p.selection(n)
		default:
			return n
		}
	}
}

// selection parses what follows the dot after a receiver.
func (p *juelParser) selection(receiver *Node) *Node {
	name := p.next()
	if name.kind != wordToken {
		stop(ErrSyntax)
	}
	if !p.take("(") {
		return member(receiver, name.text)
	}
	args := p.list(")", p.expression)
	property, isGetter := getter(name.text)
	switch {
	case len(args) == 0 && isGetter:
		return member(receiver, property)
	case len(args) == 1 && name.text == "equals":
		return comparison(receiver, expr.Eq, args[0])
	case len(args) == 1 && name.text == "getVariable" && receiver.Name == "execution" && args[0].Value.Str != "":
		return &Node{Op: Name, Name: args[0].Value.Str}
	}
	return outside()
}

// getter returns the property that a method reads, by the rule of JavaBeans: getTotal reads total, and getURL reads URL.
func getter(method string) (property string, ok bool) {
	property, ok = strings.CutPrefix(method, "get")
	if !ok {
		property, ok = strings.CutPrefix(method, "is")
	}
	first, width := utf8.DecodeRuneInString(property)
	second, _ := utf8.DecodeRuneInString(property[width:])
	if !unicode.IsUpper(second) {
		property = string(unicode.ToLower(first)) + property[width:]
	}
	return property, ok && unicode.IsUpper(first)
}

func (p *juelParser) primary() *Node {
	if n := p.literal(); n != nil {
		return n
	}
	if p.take("(") {
		n := p.expression()
		p.expect(")")
		return n
	}
	name := p.next()
	if name.kind != wordToken || name.is("and", "or", "eq", "ne", "lt", "le", "gt", "ge", "div", "mod", "instanceof") {
		stop(ErrSyntax)
	}
	if function := p.peek(); p.now.is(":") && p.now.from == name.to && function.kind == wordToken && p.scan(function.to).is("(") {
		p.next() // a function with a prefix, as in variables:get(x)
		p.next()
	}
	return Variable(name.text)
}
