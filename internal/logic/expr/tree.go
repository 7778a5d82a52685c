package expr

import "encoding/json"

// Tree spells f as the JSON tree of a result's "condition".
func (f *Formula) Tree() json.RawMessage { return f.TreeWithTokens(nil) }

// TreeWithTokens is Tree for a formula in which some variables count the tokens on places, whose ids are given.
func (f *Formula) TreeWithTokens(places map[*Var]string) json.RawMessage {
	return treeWriter{places}.formula(nil, f)
}

type treeWriter struct{ places map[*Var]string }

func leaf(b []byte, key, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always marshals
	return append(append(append(b, `{"`+key+`":`...), quoted...), '}')
}

func branch(b []byte, op string, n int, arg func(b []byte, i int) []byte) []byte {
	b = append(b, `{"op":"`+op+`","args":[`...)
	for i := range n {
		if i > 0 {
			b = append(b, ',')
		}
		b = arg(b, i)
	}
	return append(b, "]}"...)
}

func (w treeWriter) variable(b []byte, v *Var) []byte {
	if id, ok := w.places[v]; ok {
		return leaf(b, "tokens", id)
	}
	if v.Primed {
		return leaf(b, "var", v.Name+"'")
	}
	return leaf(b, "var", v.Name)
}

func (w treeWriter) formula(b []byte, f *Formula) []byte {
	switch f.Op {
	case OpTrue, OpFalse:
		return append(b, f.String()...)
	case OpVar:
		return w.variable(b, f.Var)
	case OpCompare:
		return branch(b, f.Rel.String(), 2, func(b []byte, i int) []byte { return w.term(b, [2]Term{f.Left, f.Right}[i]) })
	case OpStrings:
		return branch(b, f.Rel.String(), 2, func(b []byte, i int) []byte {
			if v := f.Strings[i].Var; v != nil {
				return w.variable(b, v)
			}
			return leaf(b, "string", f.Strings[i].Literal)
		})
	default:
		args := f.flatArgs()
		op := [...]string{OpNot: "not", OpAnd: "and", OpOr: "or", OpIff: "=="}[f.Op]
		return branch(b, op, len(args), func(b []byte, i int) []byte { return w.formula(b, args[i]) })
	}
}

func (w treeWriter) term(b []byte, t Term) []byte {
	n := len(t.Parts)
	if t.Const.Sign() != 0 || n == 0 {
		n++
	}
	summand := func(b []byte, i int) []byte {
		if i == len(t.Parts) {
			return leaf(b, "number", t.Const.String())
		}
		return w.part(b, t.Parts[i])
	}
	if n == 1 {
		return summand(b, 0)
	}
	return branch(b, "+", n, summand)
}

func (w treeWriter) part(b []byte, p Part) []byte {
	switch {
	case p.Coef != One:
		factor := p
		factor.Coef = One
		return branch(b, "*", 2, func(b []byte, i int) []byte { return w.term(b, [2]Term{Constant(p.Coef), factor.Term()}[i]) })
	case p.Var != nil:
		return w.variable(b, p.Var)
	case p.Modulus.Sign() == 0:
		return branch(b, "floor", 1, func(b []byte, _ int) []byte { return w.term(b, *p.Inner) })
	}
	return branch(b, "%", 2, func(b []byte, i int) []byte { return w.term(b, [2]Term{*p.Inner, Constant(p.Modulus)}[i]) })
}
