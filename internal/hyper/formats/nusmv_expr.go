package formats

import (
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/term"
)

// The levels of NuSMV's binary operators, loosest first.
const (
	levelImplies = iota + 1
	levelIff
	levelChoice
	levelOr
	levelAnd
	levelCompare
	levelUnion
	levelSum
	levelProduct
)

func (r *nusmvReader) expression() *term.Expr { return r.binary(levelImplies) }

// infix returns the binary operator that the scanner is on and its level, or the level 0.
func (r *nusmvReader) infix() (term.Op, int) {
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
	case "&":
		return term.And, levelAnd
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
func (r *nusmvReader) binary(least int) *term.Expr {
	start, left := r.Here(), r.unary()
	for {
		op, level := r.infix()
		if level < least {
			return left
		}
		var args []*term.Expr
		switch sign := r.Next().Text; sign {
		case "->":
			args = []*term.Expr{term.New(term.Not, left), r.nested(level)}
		case "<->", "xor": // the negations demand Booleans
			args = []*term.Expr{term.New(term.Not, left), term.New(term.Not, r.binary(level+1))}
		case "?":
			then := r.nested(levelImplies)
			r.Expect(":")
			args = []*term.Expr{left, then, term.Bool(true), r.nested(level)}
		default:
			args = []*term.Expr{left, r.binary(level + 1)}
			for (op == term.And || op == term.Or || op == term.Set) && r.Take(sign) {
				args = append(args, r.binary(level+1))
			}
		}
		left = r.Apply(start, op, args...)
		if op == term.Case {
			standIn := &term.Expr{Op: term.Var, Height: left.Height, Span: left.Span}
			r.conditionals[standIn], left = left, standIn
		}
	}
}

// maxCopied bounds the variables and constants that conditionals add to a model.
const maxCopied = 1_000_000

// conditional types a ? : that was read as a case, and puts it in the place of its stand-in.
// They differ where the test has both values: a case goes on to its next guard, but a ? : gives both its sides.
func (r *nusmvReader) conditional(standIn, e *term.Expr) error {
	if err := term.Resolve(r.Source, e, r.lookup); err != nil {
		return err
	}
	if test, yes, otherwise, no := e.Args[0], e.Args[1], e.Args[2], e.Args[3]; test.Many {
		r.copied += leaves(e)
		if r.copied > maxCopied {
			r.Fail(e.Span, "too many nested ? : have a test with several values; put the inner ones under DEFINE")
		}
		e = term.New(term.Case, test, yes, term.New(term.Not, test), no, otherwise, term.New(term.Set, yes, no))
		e.Span = standIn.Span
	}
	*standIn = *e
	return nil
}

func leaves(e *term.Expr) (count int) {
	for _, arg := range e.Args {
		count += leaves(arg)
	}
	return max(count, 1)
}

func (r *nusmvReader) nested(least int) *term.Expr {
	r.Descend()
	defer r.Ascend()
	return r.binary(least)
}

func (r *nusmvReader) unary() *term.Expr {
	start := r.Span
	var e *term.Expr
	switch r.Text {
	case "TRUE", "FALSE":
		e = term.Bool(r.Next().Text == "TRUE")
	case "(":
		return r.bracket()
	case "!":
		r.Next()
		return r.Apply(start, term.Not, r.nested(levelProduct+1))
	case "{":
		return r.set()
	case "case":
		return r.cases()
	case "toInt", "toint":
		r.Next()
		return r.Apply(start, term.ToInt, r.bracket())
	case "toBool", "bool":
		if r.Peek(1).Text != "(" {
			return r.name()
		}
		r.Next()
		operand := r.bracket()
		zero := term.Int(0)
		zero.Span = operand.Span
		return r.Apply(start, term.NotEq, zero, operand)
	case "next", "init":
		r.Fail(start, "%s(...) can't be read in an expression", r.Text)
	case "-":
		if r.Peek(1).Kind != scan.Number {
			r.Next()
			return r.Apply(start, term.Neg, r.nested(levelProduct+1))
		}
		e = term.Int(r.Integer(""))
	default:
		if r.Kind != scan.Number {
			return r.name()
		}
		e = term.Int(r.Integer(""))
	}
	e.Span = r.Since(start)
	if r.Text == ".." {
		r.Fail(r.Span, "a range is no expression; list its values in braces, or leave the variable unassigned")
	}
	return e
}

func (r *nusmvReader) name() *term.Expr {
	if r.Kind != scan.Name || r.Text == "esac" {
		r.Unexpected("an expression")
	}
	name := r.Next()
	return &term.Expr{Op: term.Var, Name: name.Text, Span: name.Span}
}

func (r *nusmvReader) bracket() *term.Expr {
	r.Expect("(")
	inner := r.nested(levelImplies)
	r.Expect(")")
	return inner
}

func (r *nusmvReader) set() *term.Expr {
	start := r.Next().Span
	var members []*term.Expr
	for more := true; more; more = r.Take(",") {
		members = append(members, r.nested(levelImplies))
	}
	r.Expect("}")
	if len(members) == 1 {
		return members[0]
	}
	return r.Apply(start, term.Set, members...)
}

func (r *nusmvReader) cases() *term.Expr {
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
	return r.Apply(start, term.Case, args...)
}
