// Package syntax reads guards and temporal formulas: first into a tree of Nodes that knows no names,
// then, with a Scope, into typed formulas.
package syntax

import (
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/source"
)

// Language says which words are operators.
type Language uint8

// The languages.
const (
	Guards     Language = iota // no temporal operator; A, F and G are names
	Properties                 // CTL*_f
	Streams                    // path formulas with past operators; E and A are names
)

type parser struct {
	text     *source.Text
	language Language
	token    token
	last     source.Span
	depth    int
	nodes    int
}

// maxNodes keeps the tree of a formula within a few hundred megabytes.
const maxNodes = 2_000_000

// Parse reads text as a tree.
func Parse(text *source.Text, language Language) (tree *Node, err error) {
	defer source.Catch(&err)
	if err := source.CheckSize(text.File, len(text.Body)); err != nil {
		return nil, err
	}
	p := &parser{text: text, language: language}
	p.advance()
	tree = p.equivalence()
	if p.token.kind != endToken {
		p.unexpected("an operator")
	}
	return tree, nil
}

func (p *parser) fail(at source.Span, format string, args ...any) {
	source.Refuse(p.text.Errorf(at, format, args...))
}

func (p *parser) unexpected(wanted string) {
	t := p.token
	if t.kind == endToken {
		p.fail(t.span, "expected %s, but the text ends", wanted)
	}
	hint := ""
	switch word := strings.ToLower(t.text); {
	case t.kind == nameToken && word == "and":
		hint = "; write &&"
	case t.kind == nameToken && word == "or":
		hint = "; write ||"
	case p.language == Properties && p.last.To-p.last.From > 1 && strings.Trim(p.text.Body[p.last.From:p.last.To], "AEXFG") == "":
		hint = "; operators stand apart, as in A G p"
	case t.kind == nameToken && p.language == Properties && wanted != operandWanted:
		hint = "; a name with spaces needs double quotes"
	}
	p.fail(t.span, "expected %s, not %.40q%s", wanted, p.text.Body[t.span.From:t.span.To], hint)
}

func (p *parser) at(sign string) bool { return p.token.kind == signToken && p.token.text == sign }

func (p *parser) accept(sign string) bool {
	if !p.at(sign) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(sign string) {
	if !p.accept(sign) {
		p.unexpected(strconv.Quote(sign))
	}
}

// descend counts a level of nesting; the caller restores depth.
func (p *parser) descend() {
	p.depth++
	if p.depth > source.MaxDepth {
		p.fail(p.token.span, "nested deeper than the limit of 10,000")
	}
}

func (p *parser) nested(parse func() *Node) *Node {
	p.descend()
	n := parse()
	p.depth--
	return n
}

// node completes n, which ends with the token just read.
func (p *parser) node(from source.Span, n Node) *Node {
	p.nodes++
	if p.nodes > maxNodes {
		p.fail(p.last, "longer than the limit of 2,000,000 operators and operands")
	}
	n.Span = from.Join(p.last)
	return &n
}

func (p *parser) logic(from source.Span, op ltl.Op, bound int, args ...*Node) *Node {
	return p.node(from, Node{Op: op, Bound: bound, Args: args})
}

func (p *parser) equivalence() *Node {
	left, depth := p.implication(), p.depth
	for p.accept("<->") {
		p.descend()
		left = p.logic(left.Span, ltl.Iff, ltl.Unbounded, left, p.implication())
	}
	p.depth = depth
	return left
}

func (p *parser) implication() *Node {
	left := p.list("||", ltl.Or, func() *Node { return p.list("&&", ltl.And, p.chain) })
	if !p.accept("->") {
		return left
	}
	return p.logic(left.Span, ltl.Implies, ltl.Unbounded, left, p.nested(p.implication))
}

func (p *parser) list(sign string, op ltl.Op, item func() *Node) *Node {
	first := item()
	if !p.at(sign) {
		return first
	}
	args := []*Node{first}
	for p.accept(sign) {
		args = append(args, item())
	}
	return p.logic(first.Span, op, ltl.Unbounded, args...)
}

// operator returns the operator that a bare word is in a language.
func operator(word string, language Language) (op ltl.Op, ok bool) {
	switch word {
	case "X", "next":
		op = ltl.Next
	case "F", "eventually":
		op = ltl.Eventually
	case "G", "always":
		op = ltl.Always
	case "U", "until":
		op = ltl.Until
	case "R", "release":
		op = ltl.Release
	case "W":
		op = ltl.WeakUntil
	case "E":
		return ltl.Exists, language == Properties
	case "A":
		return ltl.Forall, language == Properties
	case "Y":
		return ltl.Yesterday, language == Streams
	case "O":
		return ltl.Once, language == Streams
	case "H":
		return ltl.Historically, language == Streams
	case "S":
		return ltl.Since, language == Streams
	default:
		return op, false
	}
	return op, language != Guards
}

func binary(op ltl.Op) bool {
	return op == ltl.Until || op == ltl.Release || op == ltl.WeakUntil || op == ltl.Since
}

// keyword returns the operator at the current token, and whether it is spelt as Copilot does.
func (p *parser) keyword() (op ltl.Op, copilot, ok bool) {
	if p.token.kind != nameToken || p.token.primed {
		return op, false, false
	}
	op, ok = operator(p.token.text, p.language)
	return op, len(p.token.text) > 1, ok
}

func (p *parser) chain() *Node {
	left := p.unary()
	op, copilot, ok := p.keyword()
	if !ok || copilot || !binary(op) {
		return left
	}
	p.advance()
	bound := p.bound()
	return p.logic(left.Span, op, bound, left, p.nested(p.chain))
}

func (p *parser) bound() int {
	if !p.at("[") || !strings.HasPrefix(strings.TrimSpace(p.text.Body[p.token.span.To:]), "<") {
		return ltl.Unbounded
	}
	p.advance()
	p.expect("<=")
	n := p.steps()
	p.expect("]")
	return n
}

func (p *parser) steps() int {
	n, err := strconv.ParseInt(p.token.text, 10, 32)
	if p.token.kind != numberToken || err != nil {
		p.unexpected("a bound: a whole number of steps, up to 2147483647")
	}
	p.advance()
	return int(n)
}

func (p *parser) unary() *Node {
	from := p.token.span
	if p.accept("!") {
		return p.logic(from, ltl.Not, ltl.Unbounded, p.nested(p.unary))
	}
	if p.language != Guards && (p.at("<") || p.at("[")) {
		return p.modality()
	}
	op, copilot, ok := p.keyword()
	if !ok || binary(op) && !copilot {
		return p.comparison()
	}
	word := p.token
	p.advance()
	if _, compared := p.relation(); compared && !p.at("<") || p.token.kind == endToken {
		p.fail(word.span, "%s is an operator and needs an operand; a variable of that name is written `%[1]s`, and a state or place \"%[1]s\"", word.text)
	}
	bound := ltl.Unbounded
	switch {
	case op == ltl.Exists || op == ltl.Forall:
		return p.logic(from, op, bound, p.nested(p.chain))
	case op == ltl.Next || op == ltl.Yesterday:
	case copilot:
		bound = p.steps()
	default:
		bound = p.bound()
	}
	args := []*Node{p.nested(p.unary)}
	if binary(op) {
		args = append(args, p.nested(p.unary))
	}
	return p.logic(from, op, bound, args...)
}

func (p *parser) modality() *Node {
	from, op, closing := p.token.span, ltl.Diamond, ">"
	if p.at("[") {
		op, closing = ltl.Box, "]"
	}
	p.advance()
	action := p.token
	if action.kind != nameToken && action.kind != quotedToken && action.kind != numberToken || action.primed {
		p.unexpected("the name of an action")
	}
	p.advance()
	p.expect(closing)
	n := p.logic(from, op, ltl.Unbounded, p.nested(p.unary))
	n.Text = action.text
	n.Span = action.span // where an unknown action is pointed out
	return n
}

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
