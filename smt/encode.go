package smt

import "github.com/ada/ada/internal/logic/expr"

// theory says how an encoder shows numbers to Z3.
type theory uint8

const (
	// asTyped keeps every type, floor and %, and shows strings as integers.
	asTyped theory = iota
	// rationalsOnly makes each variable, floor and % a rational constant, and each test of strings a Boolean one.
	rationalsOnly
	// integersOnly does the same with integer constants, and hides each atom that has a rational too.
	integersOnly
)

// encoder turns formulas into Z3's terms within one call, and remembers what each constant stands for.
// Constants are numbered as they are met, so Z3 never sees a user's name.
type encoder struct {
	*z3
	theory    theory
	formulas  map[*expr.Formula]ast
	variables map[*expr.Var]ast
	factors   factorTable[ast]
	literals  map[string]int
	tests     map[[2]expr.Str]ast
	numerals  map[numeralKey]ast
	constants int

	termOf    map[ast]expr.Term
	formulaOf map[ast]*expr.Formula
}

type numeralKey struct {
	value expr.Num
	sort  ast
}

func newEncoder(z *z3, t theory) *encoder {
	return &encoder{
		z3: z, theory: t, formulas: map[*expr.Formula]ast{}, variables: map[*expr.Var]ast{}, factors: factorTable[ast]{},
		literals: map[string]int{}, tests: map[[2]expr.Str]ast{}, numerals: map[numeralKey]ast{},
		termOf: map[ast]expr.Term{}, formulaOf: map[ast]*expr.Formula{},
	}
}

func (e *encoder) freshSymbol() uintptr {
	e.constants++
	return e.call(mkIntSymbol, uintptr(e.constants))
}

func (e *encoder) numberConstant(meaning expr.Term, sort ast) ast {
	a := e.make(mkConst, e.freshSymbol(), sort)
	e.termOf[a] = meaning
	return a
}

func (e *encoder) boolConstant(meaning *expr.Formula) ast {
	a := e.make(mkConst, e.freshSymbol(), e.boolSort)
	e.formulaOf[a] = meaning
	return a
}

// sort returns the sort in which a number is shown.
func (e *encoder) sort(whole bool) ast {
	if whole && e.theory != rationalsOnly {
		return e.intSort
	}
	return e.ratSort
}

func (e *encoder) variable(v *expr.Var) ast {
	if e.variables[v] == 0 {
		if v.Type == expr.BoolType {
			e.variables[v] = e.boolConstant(expr.Flag(v))
		} else {
			e.variables[v] = e.numberConstant(expr.Variable(v), e.sort(v.Type != expr.RatType))
		}
	}
	return e.variables[v]
}

func (e *encoder) each(vars []*expr.Var) []ast {
	constants := make([]ast, len(vars))
	for i, v := range vars {
		constants[i] = e.variable(v)
	}
	return constants
}

func (e *encoder) numeral(n expr.Num, sort ast) ast {
	key := numeralKey{n, sort}
	if e.numerals[key] == 0 {
		e.numerals[key] = e.make(mkNumeral, uintptr(cString(n.Rat().RatString())), sort)
	}
	return e.numerals[key]
}

func (e *encoder) formula(f *expr.Formula) ast {
	if a, done := e.formulas[f]; done {
		return a
	}
	args := make([]ast, len(f.Args))
	for i, arg := range f.Args {
		args[i] = e.formula(arg)
	}
	var a ast
	switch f.Op {
	case expr.OpTrue:
		a = e.make(mkTrue)
	case expr.OpFalse:
		a = e.make(mkFalse)
	case expr.OpVar:
		a = e.variable(f.Var)
	case expr.OpNot:
		a = e.make(mkNot, args...)
	case expr.OpAnd:
		a = e.join(mkAnd, args...)
	case expr.OpOr:
		a = e.join(mkOr, args...)
	case expr.OpIff:
		a = e.make(mkEq, args...)
	case expr.OpCompare:
		a = e.comparison(f)
	case expr.OpStrings:
		a = e.sameString(f.Strings)
		if f.Rel == expr.NotEq {
			a = e.make(mkNot, a)
		}
	}
	e.formulas[f] = a
	return a
}

func (e *encoder) sameString(sides [2]expr.Str) ast {
	if e.theory == asTyped {
		return e.make(mkEq, e.text(sides[0]), e.text(sides[1]))
	}
	if e.tests[sides] == 0 {
		a := e.boolConstant(expr.CompareStrings(sides[0], expr.Eq, sides[1]))
		e.tests[sides], e.tests[[2]expr.Str{sides[1], sides[0]}] = a, a
	}
	return e.tests[sides]
}

func (e *encoder) text(s expr.Str) ast {
	if s.Var != nil {
		return e.variable(s.Var)
	}
	if _, known := e.literals[s.Literal]; !known {
		e.literals[s.Literal] = len(e.literals)
	}
	return e.numeral(expr.Int(int64(e.literals[s.Literal])), e.intSort)
}

func (e *encoder) comparison(f *expr.Formula) ast {
	t := f.Left.Sub(f.Right)
	if t.IsConstant() {
		return e.formula(expr.Compare(t, f.Rel, expr.Term{}))
	}
	t = t.Scale(commonDenominator(t))
	if e.theory == integersOnly && !t.Whole() {
		return e.boolConstant(f)
	}
	sort := e.sort(t.Whole())
	relation := [...]*function{expr.Eq: mkEq, expr.NotEq: mkEq, expr.Less: mkLt, expr.GreaterEq: mkGe, expr.Greater: mkGt, expr.LessEq: mkLe}[f.Rel]
	a := e.make(relation, e.term(expr.Term{Parts: t.Parts}, sort), e.numeral(t.Const.Neg(), sort))
	if f.Rel == expr.NotEq {
		return e.make(mkNot, a)
	}
	return a
}

// commonDenominator returns the least number that makes t's coefficients and its constant whole.
func commonDenominator(t expr.Term) expr.Num {
	k := t.Const.Denominator()
	for _, p := range t.Parts {
		k = k.Mul(p.Coef.Mul(k).Denominator())
	}
	return k
}

// term encodes t, which is not constant, and is whole if sort is that of the integers.
func (e *encoder) term(t expr.Term, sort ast) ast {
	summands := make([]ast, 0, len(t.Parts)+1)
	for _, p := range t.Parts {
		a := e.factor(p)
		if sort != e.sort(p.Whole()) {
			a = e.make(mkInt2real, a)
		}
		if p.Coef != expr.One {
			a = e.join(mkMul, e.numeral(p.Coef, sort), a)
		}
		summands = append(summands, a)
	}
	if t.Const.Sign() != 0 {
		summands = append(summands, e.numeral(t.Const, sort))
	}
	return e.join(mkAdd, summands...)
}

// factor encodes what p's coefficient multiplies.
func (e *encoder) factor(p expr.Part) ast {
	if p.Var != nil {
		return e.variable(p.Var)
	}
	return e.factors.get(p, func(factor expr.Term) ast {
		switch {
		case e.theory != asTyped:
			return e.numberConstant(factor, e.sort(true))
		case p.Modulus.Sign() == 0:
			return e.make(mkReal2int, e.term(*p.Inner, e.ratSort))
		}
		return e.make(mkMod, e.term(*p.Inner, e.intSort), e.numeral(p.Modulus, e.intSort))
	})
}

// factorTable has one value for all the floors, or all the remainders, of one form.
type factorTable[T any] map[uint64][]factorEntry[T]

type factorEntry[T any] struct {
	factor expr.Term
	value  T
}

// get returns the value for what p's coefficient multiplies, and makes it the first time.
func (table factorTable[T]) get(p expr.Part, create func(factor expr.Term) T) T {
	p.Coef = expr.One
	factor := p.Term()
	hash := factor.Hash()
	for _, entry := range table[hash] {
		if entry.factor.Cmp(factor) == 0 {
			return entry.value
		}
	}
	value := create(factor)
	table[hash] = append(table[hash], factorEntry[T]{factor, value})
	return value
}
