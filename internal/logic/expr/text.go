package expr

import (
	"strings"
	"unicode"
)

// StartsName reports whether a bare name may start with r.
func StartsName(r rune) bool { return r == '_' || unicode.IsLetter(r) }

// ContinuesName reports whether r may follow in a bare name.
func ContinuesName(r rune) bool {
	return StartsName(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '$' || r == ':' || r == '.'
}

// IsBare reports whether name needs no quotes, keywords aside.
func IsBare(name string) bool {
	for i, r := range name {
		if !ContinuesName(r) || i == 0 && !StartsName(r) {
			return false
		}
	}
	return name != ""
}

// Quote puts text between two marks, with a backslash before a mark or a backslash in it.
func Quote(text string, mark string) string {
	return mark + strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), mark, `\`+mark) + mark
}

// String spells v as a guard does.
func (v *Var) String() string {
	name := v.Name
	if !IsBare(name) || strings.EqualFold(name, "true") || strings.EqualFold(name, "false") {
		name = Quote(name, "`")
	}
	if v.Primed {
		return name + "'"
	}
	return name
}

func (s Str) String() string {
	if s.Var != nil {
		return s.Var.String()
	}
	return Quote(s.Literal, `"`)
}

func (t Term) String() string {
	var b strings.Builder
	sign := func(n Num) {
		switch {
		case n.Sign() < 0 && b.Len() == 0:
			b.WriteString("-")
		case n.Sign() < 0:
			b.WriteString(" - ")
		case b.Len() > 0:
			b.WriteString(" + ")
		}
	}
	for _, p := range t.Parts {
		scaled := p.Coef.Abs() != One
		bracket := scaled || p.Coef.Sign() < 0 && b.Len() == 0
		sign(p.Coef)
		if scaled {
			b.WriteString(p.Coef.Abs().String() + " * ")
		}
		b.WriteString(p.factorText(bracket))
	}
	if t.Const.Sign() != 0 || b.Len() == 0 {
		sign(t.Const)
		b.WriteString(t.Const.Abs().String())
	}
	return b.String()
}

func (p Part) factorText(bracket bool) string {
	if p.Var != nil {
		return p.Var.String()
	}
	inner := p.Inner.String()
	if p.Modulus.Sign() == 0 {
		return "floor(" + inner + ")"
	}
	if first := p.Inner.Parts[0]; len(p.Inner.Parts) > 1 || p.Inner.Const.Sign() != 0 || first.Coef != One {
		inner = "(" + inner + ")"
	}
	if bracket {
		return "(" + inner + " % " + p.Modulus.String() + ")"
	}
	return inner + " % " + p.Modulus.String()
}

// String spells f as a guard, which reads back as the same formula.
func (f *Formula) String() string {
	var b strings.Builder
	f.writeText(&b)
	return b.String()
}

func (f *Formula) writeText(b *strings.Builder) {
	operand := func(g *Formula, bracket bool) {
		if bracket {
			b.WriteByte('(')
			defer b.WriteByte(')')
		}
		g.writeText(b)
	}
	switch f.Op {
	case OpTrue:
		b.WriteString("true")
	case OpFalse:
		b.WriteString("false")
	case OpVar:
		b.WriteString(f.Var.String())
	case OpNot:
		b.WriteByte('!')
		operand(f.Args[0], f.Args[0].Op != OpVar)
	case OpAnd, OpOr:
		between := " && "
		if f.Op == OpOr {
			between = " || "
		}
		for i, arg := range f.operands(f.Op, nil) {
			if i > 0 {
				b.WriteString(between)
			}
			operand(arg, arg.Op == OpAnd || arg.Op == OpOr)
		}
	case OpIff:
		operand(f.Args[0], f.Args[0].Op != OpVar)
		b.WriteString(" == ")
		operand(f.Args[1], f.Args[1].Op != OpVar)
	case OpCompare:
		text, ok := f.dateText()
		if !ok {
			text = f.Left.String() + " " + f.Rel.String() + " " + f.Right.String()
		}
		b.WriteString(text)
	case OpStrings:
		b.WriteString(f.Strings[0].String() + " " + f.Rel.String() + " " + f.Strings[1].String())
	}
}
