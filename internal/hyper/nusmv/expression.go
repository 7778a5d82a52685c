package nusmv

import (
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/source"
	"strings"
)

// The levels of the binary operators, loosest first.
const (
	levelImplies = iota + 1
	levelIff
	levelChoice
	levelOr
	levelAnd
	levelCompare
	levelIn
	levelUnion
	levelSum
	levelProduct
)

func (r *reader) expression() *term.Expr { return r.binary(levelImplies) }

// infix returns the binary operator that the scanner is on and its level, or the level 0.
func (r *reader) infix() (term.Op, int) {
	switch r.Text {
	case "->":
		return term.Or, levelImplies
	case "<->":
		return term.Eq, levelIff
	case "?":
		return term.Case, levelChoice
	case "|":
		return term.Or, levelOr
	case "xor":
		return term.NotEq, levelOr
	case "xnor":
		return term.Eq, levelOr
	case "&":
		return term.And, levelAnd
	case "in":
		return term.Eq, levelIn
	case "union":
		return term.Set, levelUnion
	case "+":
		return term.Add, levelSum
	case "-":
		return term.Sub, levelSum
	case "*":
		return term.Mul, levelProduct
	case "/":
		return term.Div, levelProduct
	case "mod":
		return term.Mod, levelProduct
	}
	if op, ok := r.Comparison(); ok {
		return op, levelCompare
	}
	return 0, 0
}

// binary reads operators of the given level and tighter ones.
func (r *reader) binary(least int) *term.Expr {
	start, left := r.Here(), r.unary()
	for {
		op, level := r.infix()
		if level < least {
			return left
		}
		switch sign := r.Next().Text; sign {
		case "->":
			right := r.nested(level)
			left = r.apply(r.Since(start), op, r.apply(left.Span, term.Not, left), right)
		case "<->", "xor", "xnor":
			right := r.binary(level + 1)
			left = r.apply(r.Since(start), op, r.boolean(left), r.boolean(right))
		case "?":
			yes := r.nested(levelImplies)
			r.Expect(":")
			no := r.nested(level)
			left = r.conditional(r.Since(start), left, yes, no)
		case "in":
			right := r.binary(level + 1)
			left = r.among(r.Since(start), left, right)
		default:
			args := []*term.Expr{left, r.binary(level + 1)}
			for (op == term.And || op == term.Or || op == term.Set) && r.Take(sign) {
				args = append(args, r.binary(level+1))
			}
			left = r.apply(r.Since(start), op, args...)
		}
	}
}

func (r *reader) nested(least int) *term.Expr {
	r.Descend()
	defer r.Ascend()
	return r.binary(least)
}

func (r *reader) unary() *term.Expr {
	start := r.Span
	if r.Kind == scan.Number || r.Text == "-" && r.Peek(1).Kind == scan.Number {
		return r.number()
	}
	switch r.Text {
	case "TRUE", "FALSE":
		e := term.Bool(r.Next().Text == "TRUE")
		e.Span = start
		return e
	case "(":
		return r.bracket()
	case "!":
		return r.prefix(term.Not)
	case "-":
		return r.prefix(term.Neg)
	case "{":
		r.Next()
		members := r.list("}")
		if len(members) == 1 {
			return members[0]
		}
		return r.apply(r.Since(start), term.Set, members...)
	case "case":
		return r.readCases()
	case "next":
		return r.nextValue()
	case "init":
		r.Fail(start, "init(...) can't be read in an expression")
	}
	if r.Kind != scan.Name || r.Text == "esac" {
		r.Unexpected("an expression")
	}
	if isFunction(r.Text) && r.Peek(1).Text == "(" {
		return r.call()
	}
	return r.name()
}

func (r *reader) prefix(op term.Op) *term.Expr {
	start := r.Next().Span
	operand := r.nested(levelProduct + 1)
	return r.apply(r.Since(start), op, operand)
}

// number reads an integer, or the range that it starts.
func (r *reader) number() *term.Expr {
	start := r.Here()
	e := term.Int(r.Integer(""))
	e.Span = r.Since(start)
	if r.Kind == scan.Name && r.Span.From == r.Previous.To && r.Source.Body[start.From:r.Span.From] == "0" && isWord(r.Text) {
		r.Fail(start.Join(r.Span), "word constants are not supported; write an integer")
	}
	if r.inType || !r.Take("..") {
		return e
	}
	most := r.Integer("an integer to end the range")
	return r.between(r.Since(start), e.Int, most)
}

// isWord reports whether a 0 and then rest are a constant such as 0ud8_255.
func isWord(rest string) bool {
	return strings.ContainsAny(rest[:1], "usbBoOdDhH") && strings.Contains(rest, "_")
}

func (r *reader) name() *term.Expr {
	start := r.Here()
	if n, known := r.symbols[r.Text]; known && r.scope.members[r.Text] == nil {
		e := term.Int(n)
		e.Span = r.Next().Span
		r.symbolic[e] = true
		return e
	}
	o := r.reference()
	if o == nil {
		r.unknown(r.scope)
	}
	return r.value(o, r.Since(start))
}

func (r *reader) nextValue() *term.Expr {
	if r.next {
		r.Fail(r.Span, "next(...) can't stand within another, or in what holds at every step")
	}
	r.Next()
	r.next = true
	e := r.bracket()
	r.next = false
	return e
}

func (r *reader) bracket() *term.Expr {
	r.Expect("(")
	inner := r.nested(levelImplies)
	r.Expect(")")
	return inner
}

// list reads expressions with commas between them, and the sign that closes them.
func (r *reader) list(closing string) (all []*term.Expr) {
	for more := true; more; more = r.Take(",") {
		all = append(all, r.nested(levelImplies))
	}
	r.Expect(closing)
	return all
}

func (r *reader) readCases() *term.Expr {
	start := r.Next().Span
	var args []*term.Expr
	for more := true; more; more = !r.Take("esac") {
		args = append(args, r.nested(levelImplies))
		r.Expect(":")
		args = append(args, r.nested(levelImplies))
		if r.Text != "esac" {
			r.Expect(";")
		}
	}
	return r.cases(r.Since(start), args...)
}

func isFunction(name string) bool {
	switch name {
	case "toInt", "toint", "toBool", "bool", "abs", "min", "max", "count":
		return true
	}
	return false
}

func (r *reader) call() *term.Expr {
	name := r.Next()
	r.Expect("(")
	args := r.list(")")
	at, wanted := r.Since(name.Span), 1
	switch name.Text {
	case "count":
		return r.count(at, args)
	case "min", "max":
		wanted = 2
	}
	if len(args) != wanted {
		r.Fail(at, "%s takes %s", name.Text, source.Count(wanted, "argument"))
	}
	switch name.Text {
	case "abs":
		return r.abs(at, args[0])
	case "min":
		return r.extreme(at, term.LessEq, args[0], args[1])
	case "max":
		return r.extreme(at, term.GreaterEq, args[0], args[1])
	case "toInt", "toint":
		return r.apply(at, term.ToInt, args[0])
	}
	return r.node(at, term.NotEq, term.Int(0), r.integer(args[0]))
}
