// Package formula reads and prints HyperLTL and HyperQPTL, in AutoHyper's syntax.
package formula

import (
	"strings"

	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/source"
)

// Body is a formula of LTL over infinite traces. Its operators have no bounds.
type Body = ltl.Formula[*term.Expr]

// Formula is a hyperproperty as it was read. Its variables know their Trace, but have no types yet.
type Formula struct {
	Source *source.Text
	Prefix []Quantifier
	Body   *Body
	Notes  []string // on how it was read
}

// Quantifier binds a trace or a proposition.
type Quantifier struct {
	Name        string
	Exists      bool
	Proposition bool
}

func (q Quantifier) String() string {
	words := [2][2]string{{"forall ", "exists "}, {"A ", "E "}}
	return words[term.Bit(q.Proposition)][term.Bit(q.Exists)] + q.Name + "."
}

// signs spells the operators of a body.
var signs = [...]string{
	ltl.True: "1", ltl.False: "0", ltl.Not: "!", ltl.And: " & ", ltl.Or: " | ", ltl.Implies: " -> ", ltl.Iff: " <-> ",
	ltl.Xor: " xor ", ltl.Next: "X ", ltl.Eventually: "F ", ltl.Always: "G ", ltl.Until: " U ", ltl.Release: " R ",
	ltl.WeakUntil: " W ", ltl.StrongRelease: " M ",
}

// String spells f on one line, with brackets around every operand that has two of its own.
func (f *Formula) String() string {
	var b strings.Builder
	for _, q := range f.Prefix {
		b.WriteString(q.String() + " ")
	}
	f.write(&b, f.Body)
	return b.String()
}

func (f *Formula) write(b *strings.Builder, body *Body) {
	if body.Op == ltl.Atom {
		b.WriteString("{" + body.Atom.Text(f.variable) + "}")
	} else if len(body.Args) < 2 {
		b.WriteString(signs[body.Op])
	}
	for i, arg := range body.Args {
		if i > 0 {
			b.WriteString(signs[body.Op])
		}
		if len(arg.Args) < 2 {
			f.write(b, arg)
			continue
		}
		b.WriteByte('(')
		f.write(b, arg)
		b.WriteByte(')')
	}
}

func (f *Formula) variable(v *term.Expr) string {
	q := f.Prefix[v.Trace]
	if q.Proposition {
		return q.Name
	}
	return expr.Quote(v.Name, `"`) + "_" + q.Name
}
