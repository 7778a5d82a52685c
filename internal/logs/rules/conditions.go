package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
)

// condition reads an activation or correlation condition of Declare, as a test of the step at hand.
// In a correlation that step is the target, and each attribute of the activation comes from a let.
type condition struct {
	*constraint
	correlates bool
	tokens     []source.Span // those not yet read
	end        int
	lets       []*syntax.Node // with no formula yet
}

var conditionToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|[!<>=]=|[^\s\pZ!<>=(),]+|[^\s\pZ]`)
})

var comparisons = map[string]expr.Rel{
	"=": expr.Eq, "==": expr.Eq, "!=": expr.NotEq, "<": expr.Less, "<=": expr.LessEq, ">": expr.Greater, ">=": expr.GreaterEq,
}

// maxConditionTokens keeps the lets of a correlation, which nest, well within the limit on depth.
const maxConditionTokens = source.MaxDepth

func newCondition(c *constraint, at source.Span, correlates bool) *condition {
	p := &condition{constraint: c, correlates: correlates, end: at.To}
	for _, token := range conditionToken().FindAllStringIndex(c.text(at), maxConditionTokens+1) {
		p.tokens = append(p.tokens, source.Span{From: at.From + token[0], To: at.From + token[1]})
	}
	if len(p.tokens) > maxConditionTokens {
		c.fail(at, "this condition is longer than the limit of 10,000 words and signs")
	}
	return p
}

// peek returns the next token in lower case, or "" at the end.
func (p *condition) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return strings.ToLower(p.text(p.tokens[0]))
}

func (p *condition) accept(word string) bool {
	if p.peek() != word {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *condition) unexpected(wanted string) {
	if len(p.tokens) == 0 {
		p.fail(source.Span{From: p.end, To: p.end}, "expected %s, but the condition ends", wanted)
	}
	p.fail(p.tokens[0], "expected %s, not %.40q", wanted, p.text(p.tokens[0]))
}

func (p *condition) read() *syntax.Node {
	n := p.disjunction()
	if len(p.tokens) > 0 {
		p.unexpected(`"and" or "or"`)
	}
	return n
}

func (p *condition) disjunction() *syntax.Node {
	return p.list("or", ltl.Or, func() *syntax.Node { return p.list("and", ltl.And, p.test) })
}

func (p *condition) list(between string, op ltl.Op, item func() *syntax.Node) *syntax.Node {
	n := logic(op, item())
	for p.accept(between) {
		n.Args = append(n.Args, item())
	}
	if len(n.Args) == 1 {
		return n.Args[0]
	}
	return n
}

func (p *condition) close() {
	if !p.accept(")") {
		p.unexpected(`")"`)
	}
}

// words reads up to one of the stops, a sign of comparison, or a bracket that closes an earlier one.
func (p *condition) words(wanted string, stops ...string) source.Span {
	start, depth := p.tokens, 0
	for len(p.tokens) > 0 {
		token := p.peek()
		_, compares := comparisons[token]
		if depth == 0 && (compares || token == ")" || slices.Contains(stops, token)) {
			break
		}
		switch token {
		case "(":
			depth++
		case ")":
			depth--
		}
		p.tokens = p.tokens[1:]
	}
	if depth > 0 {
		p.unexpected(`")"`)
	}
	if len(p.tokens) == len(start) {
		p.unexpected(wanted)
	}
	return start[0].Join(start[len(start)-len(p.tokens)-1])
}

func (p *condition) test() *syntax.Node {
	if p.accept("(") {
		inner := p.disjunction()
		p.close()
		return inner
	}
	if p.accept("same") {
		return p.correlate(expr.Eq)
	}
	if p.accept("different") {
		return p.correlate(expr.NotEq)
	}
	left := p.words("a test, as in A.amount > 50", "is", "not", "in", "and", "or")
	if rel, compares := comparisons[p.peek()]; compares {
		p.tokens = p.tokens[1:]
		return p.comparison(left, rel, p.words("a value", "and", "or"))
	}
	attribute := p.attribute(left)
	is := p.accept("is")
	rel, between := expr.Eq, ltl.Or
	if p.accept("not") {
		rel, between = expr.NotEq, ltl.And
	}
	if is {
		return compare(attribute, rel, p.literal(p.words("a value", "and", "or")))
	}
	if !p.accept("in") {
		p.unexpected(`a comparison, "is", "in" or "not in"`)
	}
	return p.membership(attribute, rel, between)
}

func compare(left *syntax.Node, rel expr.Rel, right *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Comparison, Rel: rel, Args: []*syntax.Node{left, right}, Span: left.Span}
}

func (p *condition) correlate(rel expr.Rel) *syntax.Node {
	name := p.words("the name of an attribute", "and", "or")
	if !p.correlates {
		p.fail(name, "same and different compare with the target, so they belong in the correlation condition, after the second bar")
	}
	return compare(p.ofActivation(name), rel, p.own(name))
}

func (p *condition) comparison(left source.Span, rel expr.Rel, right source.Span) *syntax.Node {
	if !p.isAttribute(left) && p.isAttribute(right) {
		left, rel, right = right, rel.Mirror(), left
	}
	attribute := p.attribute(left)
	if p.isAttribute(right) {
		return compare(attribute, rel, p.attribute(right))
	}
	value := p.literal(right)
	if rel == expr.Eq || rel == expr.NotEq {
		return compare(attribute, rel, value)
	}
	value = numberOrWords(value)
	if value.Kind == syntax.Quoted {
		p.fail(right, "%s needs a number, a date or an attribute such as T.amount", rel)
	}
	return compare(attribute, rel, value)
}

func (p *condition) membership(attribute *syntax.Node, rel expr.Rel, op ltl.Op) *syntax.Node {
	if !p.accept("(") {
		p.unexpected("a list, as in (web, desk)")
	}
	n := p.list(",", op, func() *syntax.Node { return compare(attribute, rel, p.literal(p.words("a value", ","))) })
	p.close()
	return n
}

func (p *condition) literal(at source.Span) *syntax.Node {
	text := p.text(at)
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = text[1 : len(text)-1]
	}
	return &syntax.Node{Kind: syntax.Quoted, Text: text, Span: at}
}

// numberOrWords returns the number or date that some words spell, or else the words.
func numberOrWords(words *syntax.Node) *syntax.Node {
	if _, err := expr.ParseNum(words.Text); err == nil {
		return &syntax.Node{Kind: syntax.Number, Text: words.Text, Span: words.Span}
	}
	date, err := syntax.Parse(&source.Text{Body: words.Text}, syntax.Guards)
	if err != nil || date.Kind != syntax.Date {
		return words
	}
	date.Span = words.Span
	return date
}

func (p *condition) isAttribute(at source.Span) bool {
	text := p.text(at)
	return len(text) > 2 && (text[:2] == "A." || text[:2] == "T.")
}

func (p *condition) attribute(at source.Span) *syntax.Node {
	if !p.isAttribute(at) {
		p.fail(at, "expected an attribute: A.name for the activation's, or T.name for the target's")
	}
	name, ofTarget := source.Span{From: at.From + 2, To: at.To}, p.text(at)[0] == 'T'
	if strings.ContainsAny(p.text(name), "+*/") || strings.Contains(p.text(name), " - ") {
		p.fail(at, "a condition of Declare has no arithmetic; a rule book's formulas do")
	}
	if ofTarget && !p.correlates {
		p.fail(at, "the target's attributes belong in the correlation condition, after the second bar")
	}
	if p.correlates && !ofTarget {
		return p.ofActivation(name)
	}
	return p.own(name)
}

func (p *condition) own(name source.Span) *syntax.Node {
	return &syntax.Node{Kind: syntax.Backquoted, Text: p.text(name), Span: name}
}

// ofActivation takes a new let for each mention, since two tests may read one attribute as different types.
// No attribute's name has a bar, so the variable hides none.
func (p *condition) ofActivation(name source.Span) *syntax.Node {
	variable := fmt.Sprintf("A.%s|%d", p.text(name), len(p.lets))
	p.lets = append(p.lets, &syntax.Node{Kind: syntax.Let, Text: variable, Args: []*syntax.Node{p.own(name), nil}, Span: name})
	return &syntax.Node{Kind: syntax.Backquoted, Text: variable, Span: name}
}
