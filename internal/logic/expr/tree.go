package expr

import "encoding/json"

// Tree spells f as the JSON tree of a result's "condition".
func (f *Formula) Tree() json.RawMessage { return f.appendTree(nil) }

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

func (v *Var) appendTree(b []byte) []byte {
	if v.Primed {
		return leaf(b, "var", v.Name+"'")
	}
	return leaf(b, "var", v.Name)
}

func (f *Formula) appendTree(b []byte) []byte {
	switch f.Op {
	case OpTrue, OpFalse:
		return append(b, f.String()...)
	case OpVar:
		return f.Var.appendTree(b)
	case OpCompare:
		return branch(b, f.Rel.String(), 2, func(b []byte, i int) []byte { return [2]Term{f.Left, f.Right}[i].appendTree(b) })
	case OpStrings:
		return branch(b, f.Rel.String(), 2, func(b []byte, i int) []byte {
			if v := f.Strings[i].Var; v != nil {
				return v.appendTree(b)
			}
			return leaf(b, "string", f.Strings[i].Literal)
		})
	default:
		args := f.flatArgs()
		op := [...]string{OpNot: "not", OpAnd: "and", OpOr: "or", OpIff: "=="}[f.Op]
		return branch(b, op, len(args), func(b []byte, i int) []byte { return args[i].appendTree(b) })
	}
}

func (t Term) appendTree(b []byte) []byte {
	n := len(t.Parts)
	if t.Const.Sign() != 0 || n == 0 {
		n++
	}
	summand := func(b []byte, i int) []byte {
		if i == len(t.Parts) {
			return leaf(b, "number", t.Const.String())
		}
		return t.Parts[i].appendTree(b)
	}
	if n == 1 {
		return summand(b, 0)
	}
	return branch(b, "+", n, summand)
}

func (p Part) appendTree(b []byte) []byte {
	switch {
	case p.Coef != One:
		factor := p
		factor.Coef = One
		return branch(b, "*", 2, func(b []byte, i int) []byte { return [2]Term{Constant(p.Coef), factor.Term()}[i].appendTree(b) })
	case p.Var != nil:
		return p.Var.appendTree(b)
	case p.Modulus.Sign() == 0:
		return branch(b, "floor", 1, func(b []byte, _ int) []byte { return p.Inner.appendTree(b) })
	}
	return branch(b, "%", 2, func(b []byte, i int) []byte { return [2]Term{*p.Inner, Constant(p.Modulus)}[i].appendTree(b) })
}
