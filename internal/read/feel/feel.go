package feel

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// Parse reads a FEEL expression.
func Parse(text string) (*Node, error) {
	p := &parser{scanner: scanner{text: text}}
	return p.whole(p.expression)
}

type parser struct {
	scanner
	input      *Node // what "?" stands for in an entry of a table
	inputsRead int   // how often it has occurred
	inEndpoint bool  // "[" closes a range here, and opens no filter
}

func (p *parser) expression() *Node {
	outer := p.inEndpoint
	p.inEndpoint = false
	n := p.spanning(func() *Node { return p.chain(Or, p.conjunction, "or") })
	p.inEndpoint = outer
	return n
}

func (p *parser) conjunction() *Node { return p.chain(And, p.comparison, "and") }

func (p *parser) term() *Node { return p.arithmetic(p.unary) }

func (p *parser) comparison() *Node {
	from := p.now.from
	n := p.term()
	switch {
	case p.now.is("=", "!=", "<", "<=", ">", ">="):
		rel := relations[p.next().text]
		n = comparison(n, rel, p.term())
	case p.take("between"):
		least := p.term()
		p.expect("and")
		n = operation(And, comparison(n, expr.GreaterEq, least), comparison(n, expr.LessEq, p.term()))
	case p.take("in"):
		n = p.membership(n)
	case p.take("instance"):
		p.expect("of")
		p.postfix()
		n = outside()
	}
	return p.since(from, n)
}

func (p *parser) unary() *Node {
	if !p.now.is("-") {
		return p.postfix()
	}
	return p.spanning(func() *Node {
		p.next()
		return scaled(p.unary(), expr.Int(-1))
	})
}

func (p *parser) postfix() *Node {
	from := p.now.from
	for n := p.since(from, p.primary()); ; n = p.since(from, n) {
		switch {
		case !p.inEndpoint && p.take("["):
			p.expression()
			p.expect("]")
			n = outside()
		case p.take("("):
			n = p.call(n.Name)
		case p.take("."):
			n = member(n, p.name())
		default:
			return n
		}
	}
}

// call parses the arguments of a function.
func (p *parser) call(function string) *Node {
	if function == "list contains" && p.take("[") {
		return p.listContains()
	}
	args := p.list(")", p.argument)
	switch {
	case len(args) == 1 && function == "not":
		return operation(Not, args[0])
	case len(args) == 1 && function == "is defined":
		return comparison(args[0], expr.NotEq, null())
	}
	return outside()
}

func (p *parser) listContains() *Node {
	items := p.list("]", p.expression)
	p.expect(",")
	wanted := p.expression()
	p.expect(")")
	var tests []*Node
	for _, item := range items {
		tests = append(tests, comparison(wanted, expr.Eq, item))
	}
	return operation(Or, tests...)
}

// argument parses an expression, which may have a name and a colon before it.
func (p *parser) argument() *Node {
	n := p.expression()
	if p.take(":") {
		return p.expression()
	}
	return n
}

func (p *parser) primary() *Node {
	if n := p.literal(); n != nil {
		return n
	}
	switch {
	case p.take("("):
		n := p.expression()
		if !p.restOfRange() {
			p.expect(")")
			return n
		}
	case p.take("[", "]"):
		p.listOrRange()
	case p.take("{"):
		p.list("}", p.argument)
	case p.take("@"):
		p.expectLiteral()
	case p.take("if"):
		p.clauses("then", "else")
	case p.take("for"):
		p.iteration("return")
	case p.take("some", "every"):
		p.iteration("satisfies")
	case p.now.is("function") && p.peek().is("("):
		p.next()
		p.next()
		p.list(")", p.argument)
		p.expression()
	case p.input != nil && p.take("?"):
		p.inputsRead++
		return p.input
	default:
		return &Node{Op: Name, Name: p.name()}
	}
	return outside()
}

func (p *parser) expectLiteral() {
	if p.literal() == nil {
		stop(ErrSyntax)
	}
}

// clauses parses expressions with keywords between them.
func (p *parser) clauses(keywords ...string) {
	p.expression()
	for _, keyword := range keywords {
		p.expect(keyword)
		p.expression()
	}
}

func (p *parser) iteration(keyword string) {
	p.list(keyword, func() *Node {
		p.name()
		p.expect("in")
		n := p.expression()
		if p.take("..") {
			p.expression()
		}
		return n
	})
	p.expression()
}

func (p *parser) listOrRange() {
	if p.take("]") {
		return
	}
	p.expression()
	if p.restOfRange() {
		return
	}
	for p.take(",") {
		p.expression()
	}
	p.expect("]")
}

// restOfRange passes the end of a range that stands as a value, if one comes next.
func (p *parser) restOfRange() bool {
	if !p.take("..") {
		return false
	}
	p.upperEnd()
	return true
}

var keywords = []string{"and", "or", "in", "between", "then", "else", "return", "satisfies"}

// name parses a name, which may have spaces.
func (p *parser) name() string {
	if p.now.kind == quotedNameToken && p.now.text != "" {
		return p.next().text
	}
	var words []string
	for p.continuesName(words) {
		words = append(words, p.next().text)
	}
	if words == nil || len(words) > 1 && words[0] == "not" {
		stop(ErrSyntax)
	}
	return strings.Join(words, " ")
}

func (p *parser) continuesName(words []string) bool {
	switch {
	case p.now.kind == numberToken:
		return words != nil && digits(p.now.text) == len(p.now.text)
	case p.now.is("and"): // the names of two built-in functions have it
		return slices.Equal(words, []string{"date"}) && p.peek().is("time") && p.scan(p.peek().to).is("(") ||
			slices.Equal(words, []string{"years"}) && p.peek().is("months")
	case p.now.is("instance"):
		return !p.peek().is("of")
	}
	return p.now.kind == wordToken && !p.now.is(keywords...)
}
