package expr

import (
	"fmt"
	"slices"
	"strings"
)

// SMTLIB spells f as one SMT-LIB 2 term.
func (f *Formula) SMTLIB() string {
	var b strings.Builder
	f.writeSMTLIB(&b)
	return b.String()
}

func (f *Formula) writeSMTLIB(b *strings.Builder) {
	switch f.Op {
	case OpTrue, OpFalse:
		f.writeText(b)
	case OpVar:
		b.WriteString(f.Var.symbol())
	case OpCompare:
		asReal := !f.Left.Whole() || !f.Right.Whole()
		b.WriteString(f.Rel.smtlib(f.Left.smtlib(asReal), f.Right.smtlib(asReal)))
	case OpStrings:
		b.WriteString(f.Rel.smtlib(f.Strings[0].smtlib(), f.Strings[1].smtlib()))
	default:
		b.WriteString([...]string{OpNot: "(not", OpAnd: "(and", OpOr: "(or", OpIff: "(="}[f.Op])
		for _, arg := range f.flatArgs() {
			b.WriteByte(' ')
			arg.writeSMTLIB(b)
		}
		b.WriteByte(')')
	}
}

// flatArgs is Args, with a conjunction in a conjunction, or a disjunction in a disjunction, opened.
func (f *Formula) flatArgs() []*Formula {
	if f.Op == OpAnd || f.Op == OpOr {
		return f.operands(f.Op, nil)
	}
	return f.Args
}

func (r Rel) smtlib(a, b string) string {
	switch r {
	case Eq:
		return "(= " + a + " " + b + ")"
	case NotEq:
		return "(not (= " + a + " " + b + "))"
	default:
		return "(" + r.String() + " " + a + " " + b + ")"
	}
}

var reservedSymbols = []string{
	"_", "as", "let", "exists", "forall", "match", "par", "assert", "echo", "exit", "pop", "push", "reset",
	"BINARY", "DECIMAL", "HEXADECIMAL", "NUMERAL", "STRING", "true", "false",
	"and", "or", "not", "xor", "ite", "distinct", "div", "mod", "abs", "to_int", "to_real", "is_int",
}

// symbol is v's name in SMT-LIB, which has no way to write | or \ in one: they become %7C and %5C.
func (v *Var) symbol() string {
	name := v.Name
	if v.Primed {
		name += "'"
	}
	odd := func(r rune) bool { return r > '~' || r == ':' }
	if IsBare(name) && !strings.ContainsFunc(name, odd) && !slices.Contains(reservedSymbols, name) {
		return name
	}
	return "|" + strings.ReplaceAll(strings.ReplaceAll(name, "|", "%7C"), `\`, "%5C") + "|"
}

func (s Str) smtlib() string {
	if s.Var != nil {
		return s.Var.symbol()
	}
	var b strings.Builder
	for _, r := range s.Literal {
		switch {
		case r == '"':
			b.WriteString(`""`)
		case r < ' ' || r > '~' || r == '\\':
			fmt.Fprintf(&b, `\u{%x}`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

func (a Num) smtlib(asReal bool) string {
	switch {
	case a.Sign() < 0:
		return "(- " + a.Neg().smtlib(asReal) + ")"
	case !a.IsInt():
		return "(/ " + a.Rat().Num().String() + ".0 " + a.Rat().Denom().String() + ".0)"
	case asReal:
		return a.String() + ".0"
	}
	return a.String()
}

func (t Term) smtlib(asReal bool) string {
	var summands []string
	for _, p := range t.Parts {
		var s string
		switch {
		case p.Var != nil:
			s = p.Var.symbol()
		case p.Modulus.Sign() == 0:
			s = "(to_int " + p.Inner.smtlib(true) + ")"
		default:
			s = "(mod " + p.Inner.smtlib(false) + " " + p.Modulus.String() + ")"
		}
		if asReal && p.Whole() {
			s = "(to_real " + s + ")"
		}
		if p.Coef != One {
			s = "(* " + p.Coef.smtlib(asReal) + " " + s + ")"
		}
		summands = append(summands, s)
	}
	if t.Const.Sign() != 0 || len(summands) == 0 {
		summands = append(summands, t.Const.smtlib(asReal))
	}
	if len(summands) == 1 {
		return summands[0]
	}
	return "(+ " + strings.Join(summands, " ") + ")"
}
