package smt

import (
	"math/big"

	"github.com/ada/ada/internal/logic/expr"
)

// decoder reads Z3's terms over an encoder's constants. It gives up on a quantifier, and on all that expr can't say.
type decoder struct {
	*encoder
	terms map[ast][]branch
}

// branch is the value of a term under a condition. A term without if-then-else has one branch.
type branch struct {
	when *expr.Formula
	is   expr.Term
}

// maxBranches stops a sum of if-then-else terms from growing without end.
const maxBranches = 4096

func (e *encoder) decode(a ast) *expr.Formula {
	d := &decoder{e, map[ast][]branch{}}
	return d.truth(a)
}

func (z *z3) numeralOf(a ast) expr.Num {
	text := goString(z.call(getNumeralString, a))
	r, ok := new(big.Rat).SetString(text)
	if !ok {
		giveUp("%.40q is not a rational", text)
	}
	return expr.FromRat(r)
}

// application takes a term apart.
func (z *z3) application(a ast) (op int, args []ast) {
	if z.number(getAstKind, a) != appAST {
		giveUp("a quantifier is left in its answer")
	}
	args = make([]ast, z.number(getAppNumArgs, a))
	for i := range args {
		args[i] = z.make(getAppArg, a, uintptr(i))
	}
	return z.number(getDeclKind, z.make(getAppDecl, a)), args
}

func (d *decoder) truth(a ast) *expr.Formula {
	if d.formulaOf[a] == nil {
		op, args := d.application(a)
		if len(args) > 0 && d.make(getSort, args[0]) != d.boolSort {
			d.formulaOf[a] = d.relation(op, args)
		} else {
			d.formulaOf[a] = d.connective(op, args)
		}
	}
	return d.formulaOf[a]
}

func (d *decoder) connective(op int, args []ast) *expr.Formula {
	fs := make([]*expr.Formula, len(args))
	for i, arg := range args {
		fs[i] = d.truth(arg)
	}
	switch {
	case op == opTrue || op == opFalse:
		return expr.Bool(op == opTrue)
	case op == opAnd:
		return expr.And(fs...)
	case op == opOr:
		return expr.Or(fs...)
	case op == opNot:
		return expr.Not(fs[0])
	case op == opIte:
		return expr.Or(expr.And(fs[0], fs[1]), expr.And(expr.Not(fs[0]), fs[2]))
	case len(fs) == 2 && op == opImplies:
		return expr.Implies(fs[0], fs[1])
	case len(fs) == 2 && (op == opEq || op == opIff):
		return expr.Iff(fs[0], fs[1])
	case len(fs) == 2 && (op == opXor || op == opDistinct):
		return expr.Not(expr.Iff(fs[0], fs[1]))
	}
	giveUp("its answer has a Boolean operator of kind %#x", op)
	return nil
}

func (d *decoder) relation(op int, args []ast) *expr.Formula {
	var cases []*expr.Formula
	if op == opIsInt {
		for _, x := range d.value(args[0]) {
			cases = append(cases, expr.And(x.when, expr.Compare(x.is, expr.Eq, expr.Floor(x.is))))
		}
		return expr.Or(cases...)
	}
	rel, known := map[int]expr.Rel{opEq: expr.Eq, opDistinct: expr.NotEq, opLe: expr.LessEq, opGe: expr.GreaterEq, opLt: expr.Less, opGt: expr.Greater}[op]
	if !known || len(args) != 2 {
		giveUp("its answer has a relation of kind %#x", op)
	}
	for _, x := range d.combine(opSub, d.value(args[0]), d.value(args[1])) {
		cases = append(cases, expr.And(x.when, expr.Compare(expr.Term{Parts: x.is.Parts}, rel, expr.Constant(x.is.Const.Neg()))))
	}
	return expr.Or(cases...)
}

func (d *decoder) value(a ast) []branch {
	if t, known := d.termOf[a]; known {
		return []branch{{expr.True, t}}
	}
	if d.terms[a] == nil {
		d.terms[a] = d.compute(a)
	}
	return d.terms[a]
}

func (d *decoder) compute(a ast) []branch {
	if d.number(getAstKind, a) == numeralAST {
		return []branch{{expr.True, expr.Constant(d.numeralOf(a))}}
	}
	op, args := d.application(a)
	var branches []branch
	switch {
	case op == opIte:
		test := d.truth(args[0])
		for i, when := range []*expr.Formula{test, expr.Not(test)} {
			for _, x := range d.value(args[i+1]) {
				branches = append(branches, branch{expr.And(when, x.when), x.is})
			}
		}
	case op == opToReal:
		branches = d.value(args[0])
	case op == opUminus:
		branches = d.combine(opSub, []branch{{when: expr.True}}, d.value(args[0]))
	case op == opToInt:
		branches = d.combine(opIdiv, d.value(args[0]), []branch{{expr.True, expr.Constant(expr.One)}})
	case len(args) > 1 || len(args) == 1 && (op == opAdd || op == opMul):
		branches = d.value(args[0])
		for _, arg := range args[1:] {
			branches = d.combine(op, branches, d.value(arg))
		}
	default:
		giveUp("its answer has a term of kind %#x", op)
	}
	return branches
}

func (d *decoder) combine(op int, xs, ys []branch) []branch {
	if len(xs)*len(ys) > maxBranches {
		giveUp("its answer has too many cases")
	}
	var branches []branch
	for _, x := range xs {
		for _, y := range ys {
			branches = append(branches, branch{expr.And(x.when, y.when), arithmetic(op, x.is, y.is)})
		}
	}
	return branches
}

// arithmetic applies an operator as SMT-LIB defines it: div and mod leave a remainder that is never negative.
func arithmetic(op int, x, y expr.Term) expr.Term {
	divisor := y.IsConstant() && y.Const.Sign() != 0
	switch {
	case op == opAdd:
		return x.Add(y)
	case op == opSub:
		return x.Sub(y)
	case op == opMul && x.IsConstant():
		return y.Scale(x.Const)
	case op == opMul && y.IsConstant():
		return x.Scale(y.Const)
	case op == opDiv && divisor:
		return x.Scale(expr.One.Div(y.Const))
	case op == opIdiv && divisor:
		return expr.Floor(x.Scale(expr.One.Div(y.Const.Abs()))).Scale(expr.Int(int64(y.Const.Sign())))
	case op == opMod && divisor && x.Whole():
		return expr.Mod(x, y.Const.Abs())
	}
	giveUp("its answer has a term of kind %#x that is not linear", op)
	return expr.Term{}
}
