package expr

import (
	"cmp"
	"slices"
)

// Term is a sum of parts and a constant. It is immutable, its parts are sorted, and none has the coefficient 0.
// The zero Term is 0.
type Term struct {
	Parts []Part
	Const Num
}

// Part is Coef times one of: the variable Var; Inner % Modulus; or, if Modulus is 0, floor(Inner).
type Part struct {
	Coef    Num
	Var     *Var
	Inner   *Term
	Modulus Num
}

// Constant returns n as a term.
func Constant(n Num) Term { return Term{Const: n} }

// Variable returns v as a term.
func Variable(v *Var) Term { return Term{Parts: []Part{{Coef: One, Var: v}}} }

// Term returns p as a term.
func (p Part) Term() Term { return Term{Parts: []Part{p}} }

// Whole reports whether what p's coefficient multiplies is always an integer.
func (p Part) Whole() bool { return p.Var == nil || p.Var.Type == IntType }

// compareFactors orders parts by what their coefficients multiply.
func compareFactors(p, q Part) int {
	switch {
	case p.Var != nil && q.Var != nil:
		return cmp.Compare(p.Var.serial, q.Var.serial)
	case p.Var != nil:
		return -1
	case q.Var != nil:
		return 1
	}
	return cmp.Or(p.Modulus.Cmp(q.Modulus), p.Inner.Cmp(*q.Inner))
}

// Cmp is a total order on terms, by their form.
func (t Term) Cmp(u Term) int {
	order := slices.CompareFunc(t.Parts, u.Parts, func(p, q Part) int { return cmp.Or(compareFactors(p, q), p.Coef.Cmp(q.Coef)) })
	return cmp.Or(order, t.Const.Cmp(u.Const))
}

// Hash is the same for terms of the same form.
func (t Term) Hash() uint64 {
	h := t.Const.Hash()
	for _, p := range t.Parts {
		h = h*1000003 + p.Coef.Hash()
		if p.Var != nil {
			h = h*1000003 + uint64(p.Var.serial)
		} else {
			h = h*1000003 + p.Inner.Hash()*31 + p.Modulus.Hash()
		}
	}
	return h
}

// Sum adds terms.
func Sum(terms ...Term) Term {
	var all []Part
	var sum Term
	for _, t := range terms {
		all = append(all, t.Parts...)
		sum.Const = sum.Const.Add(t.Const)
	}
	slices.SortFunc(all, compareFactors)
	sum.Parts = all[:0]
	for i := 0; i < len(all); {
		p := all[i]
		for i++; i < len(all) && compareFactors(p, all[i]) == 0; i++ {
			p.Coef = p.Coef.Add(all[i].Coef)
		}
		if p.Coef.Sign() != 0 {
			sum.Parts = append(sum.Parts, p)
		}
	}
	return sum
}

// Add returns t+u.
func (t Term) Add(u Term) Term { return Sum(t, u) }

// Sub returns t-u.
func (t Term) Sub(u Term) Term { return Sum(t, u.Neg()) }

// Neg returns -t.
func (t Term) Neg() Term { return t.Scale(Int(-1)) }

// Plus returns t+n.
func (t Term) Plus(n Num) Term { return Term{t.Parts, t.Const.Add(n)} }

// Scale returns k*t.
func (t Term) Scale(k Num) Term {
	if k.Sign() == 0 {
		return Term{}
	}
	if k == One {
		return t
	}
	parts := slices.Clone(t.Parts)
	for i := range parts {
		parts[i].Coef = parts[i].Coef.Mul(k)
	}
	return Term{parts, t.Const.Mul(k)}
}

// IsConstant reports whether t has no variable.
func (t Term) IsConstant() bool { return len(t.Parts) == 0 }

// Whole reports whether t's form shows that it is always an integer.
func (t Term) Whole() bool {
	return t.Const.IsInt() && !slices.ContainsFunc(t.Parts, func(p Part) bool { return !p.Whole() || !p.Coef.IsInt() })
}

// Floor returns floor(t), with what is whole moved out of the bracket.
func Floor(t Term) Term {
	outside, inside := Constant(t.Const.Floor()), Constant(t.Const.Mod(One))
	for _, p := range t.Parts {
		if p.Whole() && p.Coef.IsInt() {
			outside.Parts = append(outside.Parts, p)
		} else {
			inside.Parts = append(inside.Parts, p)
		}
	}
	if inside.IsConstant() {
		return outside
	}
	return outside.Add(Part{Coef: One, Inner: &inside}.Term())
}

// Mod returns t % k, with multiples of k dropped from t. t must be Whole, and k a positive integer.
func Mod(t Term, k Num) Term {
	// c * (u % m) differs from c * u by a multiple of c * m. Opening one such part can bring up another.
	opens := func(p Part) bool { return p.Modulus.Sign() != 0 && p.Modulus.Mul(p.Coef).Mod(k).Sign() == 0 }
	for slices.ContainsFunc(t.Parts, opens) {
		terms := []Term{Constant(t.Const)}
		for _, p := range t.Parts {
			if opens(p) {
				terms = append(terms, p.Inner.Scale(p.Coef))
			} else {
				terms = append(terms, p.Term())
			}
		}
		t = Sum(terms...)
	}
	inner := Constant(t.Const.Mod(k))
	for _, p := range t.Parts {
		p.Coef = p.Coef.Mod(k)
		if p.Coef.Add(p.Coef).Cmp(k) > 0 {
			p.Coef = p.Coef.Sub(k)
		}
		if p.Coef.Sign() != 0 {
			inner.Parts = append(inner.Parts, p)
		}
	}
	if inner.IsConstant() {
		return inner
	}
	return Part{Coef: One, Inner: &inner, Modulus: k}.Term()
}

// Coef returns v's coefficient, outside every floor and %.
func (t Term) Coef(v *Var) Num {
	for _, p := range t.Parts {
		if p.Var == v {
			return p.Coef
		}
	}
	return Num{}
}

// EachVar calls visit on every occurrence of a variable.
func (t Term) EachVar(visit func(*Var)) {
	for _, p := range t.Parts {
		if p.Var != nil {
			visit(p.Var)
		} else {
			p.Inner.EachVar(visit)
		}
	}
}

// Substitute replaces the variables for which by has a term. An integer's term must be Whole.
func (t Term) Substitute(by func(*Var) (Term, bool)) Term {
	terms := make([]Term, 0, len(t.Parts)+1)
	for _, p := range t.Parts {
		switch {
		case p.Var != nil:
			if u, ok := by(p.Var); ok {
				terms = append(terms, u.Scale(p.Coef))
			} else {
				terms = append(terms, p.Term())
			}
		case p.Modulus.Sign() == 0:
			terms = append(terms, Floor(p.Inner.Substitute(by)).Scale(p.Coef))
		default:
			terms = append(terms, Mod(p.Inner.Substitute(by), p.Modulus).Scale(p.Coef))
		}
	}
	return Sum(terms...).Plus(t.Const)
}

// Eval returns t's value.
func (t Term) Eval(env Env) Num {
	sum := t.Const
	for _, p := range t.Parts {
		var x Num
		switch {
		case p.Var != nil:
			x = env(p.Var).Num
		case p.Modulus.Sign() == 0:
			x = p.Inner.Eval(env).Floor()
		default:
			x = p.Inner.Eval(env).Mod(p.Modulus)
		}
		if p.Coef != One {
			x = x.Mul(p.Coef)
		}
		sum = sum.Add(x)
	}
	return sum
}
