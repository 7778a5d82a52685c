// Package syntax reads guards and temporal formulas: first into a tree of Nodes that knows no names,
// then, with a Scope, into typed formulas.
package syntax

import (
	"strconv"
	"strings"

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
	plain    bool // there are no durations, no let, and no function but floor
	copilot  bool // an operator in Copilot's spelling has taken a bound
}

// maxNodes keeps the tree of a formula within a few hundred megabytes.
const maxNodes = 2_000_000

// Parse reads text as a tree.
//
// Copilot's operands stand side by side, so "until 3 max (p)" and "always 2d" can be read with max and d as names.
// That reading wins wherever it parses.
func Parse(text *source.Text, language Language) (*Node, error) {
	if err := source.CheckSize(text.File, len(text.Body)); err != nil {
		return nil, err
	}
	p := &parser{text: text, language: language}
	tree, err := p.whole()
	if p.copilot {
		plain := &parser{text: text, language: language, plain: true}
		if plainTree, fault := plain.whole(); fault == nil {
			return plainTree, nil
		}
	}
	return tree, err
}

func (p *parser) whole() (tree *Node, err error) {
	defer source.Catch(&err)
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
	if p.at(",") {
		p.fail(t.span, "unexpected character ','; a decimal takes a point")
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
	bound, window := p.bound()
	n := p.logic(left.Span, op, bound, left, p.nested(p.chain))
	n.Window = window
	return n
}

func (p *parser) unary() *Node {
	from := p.token.span
	if p.accept("!") {
		return p.logic(from, ltl.Not, ltl.Unbounded, p.nested(p.unary))
	}
	if p.language != Guards && (p.at("<") || p.at("[")) {
		return p.modality()
	}
	if p.atLet() {
		return p.let()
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
	var window *Window
	switch {
	case op == ltl.Exists || op == ltl.Forall:
		return p.logic(from, op, bound, p.nested(p.chain))
	case op == ltl.Next || op == ltl.Yesterday:
	case copilot:
		p.copilot = true
		bound = p.steps()
	default:
		bound, window = p.bound()
	}
	args := []*Node{p.nested(p.unary)}
	if binary(op) {
		args = append(args, p.nested(p.unary))
	}
	n := p.logic(from, op, bound, args...)
	n.Window = window
	return n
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
