package feel

import (
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// ParseEntry reads the unary tests of an entry of a decision table, as a condition on its input.
func ParseEntry(text string, input *Node) (*Node, error) {
	text = strings.TrimSpace(text)
	if text == "" || text == "-" {
		return boolean(true), nil
	}
	p := &parser{scanner: scanner{text: text}, input: input}
	return p.whole(func() *Node {
		if !p.now.is("not") || !p.peek().is("(") {
			return p.tests(p.input)
		}
		p.next()
		p.next()
		n := operation(Not, p.tests(p.input))
		p.expect(")")
		return n
	})
}

// tests parses unary tests with commas between them, of which subject must pass one.
func (p *parser) tests(subject *Node) *Node {
	var each []*Node
	for more := true; more; more = p.take(",") {
		each = append(each, p.test(subject))
	}
	return operation(Or, each...)
}

func (p *parser) test(subject *Node) *Node {
	if p.now.is("=", "==", "!=", "<", "<=", ">", ">=") {
		rel := relations[p.next().text]
		return comparison(subject, rel, p.term())
	}
	if p.atRange() {
		return p.interval(subject)
	}
	read := p.inputsRead
	n := p.expression()
	if p.inputsRead > read {
		return n
	}
	return comparison(subject, expr.Eq, n)
}

// atRange reports whether a range comes next. It looks no further than a range of plain ends needs.
func (p *parser) atRange() bool {
	const farthest = 100
	if !p.now.is("(", "[", "]") {
		return false
	}
	open := 1
	for t, seen := p.peek(), 0; t.kind != endToken && open > 0 && seen < farthest; t, seen = p.scan(t.to), seen+1 {
		switch {
		case t.is("..") && open == 1:
			return true
		case t.is("(", "["):
			open++
		case t.is(")", "]"):
			open--
		}
	}
	return false
}

func (p *parser) interval(subject *Node) *Node {
	above := expr.Greater
	if p.next().is("[") {
		above = expr.GreaterEq
	}
	least := p.expression()
	p.expect("..")
	most, below := p.upperEnd()
	return operation(And, comparison(subject, above, least), comparison(subject, below, most))
}

// upperEnd parses what follows the dots of a range.
func (p *parser) upperEnd() (most *Node, below expr.Rel) {
	outer := p.inEndpoint
	p.inEndpoint = true
	most = p.spanning(p.term)
	p.inEndpoint = outer
	if p.take("]") {
		return most, expr.LessEq
	}
	p.expect(")", "[")
	return most, expr.Less
}

// membership parses what follows "in". A variable there may hold a list, so it is outside the logic.
func (p *parser) membership(subject *Node) *Node {
	switch {
	case p.atRange():
		return p.interval(subject)
	case p.now.is("(", "["):
		closing := map[string]string{"(": ")", "[": "]"}[p.next().text]
		each := p.list(closing, func() *Node { return p.test(subject) })
		if closing == ")" && len(each) == 1 && each[0].Op == Compare && each[0].Rel == expr.Eq && !each[0].Args[1].IsConstant() {
			return outside()
		}
		return operation(Or, each...)
	case p.now.is("=", "!=", "<", "<=", ">", ">="):
		return p.test(subject)
	}
	if value := p.term(); value.IsConstant() {
		return comparison(subject, expr.Eq, value)
	}
	return outside()
}
