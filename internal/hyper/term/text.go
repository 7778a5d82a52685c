package term

import (
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// spellings has the sign of each operator of an atom, and how tightly it binds.
var spellings = [...]struct {
	sign  string
	binds int
}{
	Const: {"", 8}, Var: {"", 8}, Neg: {"-", 7}, Mul: {" * ", 6}, Add: {" + ", 5}, Sub: {" - ", 5},
	Eq: {" = ", 4}, NotEq: {" != ", 4}, Less: {" < ", 4}, GreaterEq: {" >= ", 4}, Greater: {" > ", 4}, LessEq: {" <= ", 4},
	Not: {"!", 3}, And: {" & ", 2}, Or: {" | ", 1},
}

// Text spells an atom, without its braces, so that it reads back the same. It has name spell the variables.
func (e *Expr) Text(name func(v *Expr) string) string {
	var b strings.Builder
	e.write(&b, 0, name)
	return b.String()
}

func (e *Expr) write(b *strings.Builder, around int, name func(*Expr) string) {
	spelling := spellings[e.Op]
	if spelling.binds <= around {
		b.WriteByte('(')
		defer b.WriteByte(')')
	}
	switch {
	case e.Op == Var:
		b.WriteString(name(e))
	case e.Op == Const && e.Type == expr.StringType:
		b.WriteString(expr.Quote(e.Exact.Str, `"`))
	case e.Op == Const && e.Exact != nil:
		b.WriteString(e.Exact.Num.String())
	case e.Op == Const && e.Type == expr.BoolType:
		b.WriteString(strconv.FormatBool(e.Int != 0))
	case e.Op == Const:
		b.WriteString(strconv.FormatInt(e.Int, 10))
	}
	for i, arg := range e.Args {
		if i > 0 || len(e.Args) == 1 {
			b.WriteString(spelling.sign)
		}
		switch {
		case i == 0 && arg.Op == e.Op && (e.Op == Add || e.Op == Mul):
			arg.write(b, 0, name)
		case e.Op == Not:
			arg.write(b, spellings[Eq].binds, name)
		default:
			arg.write(b, spelling.binds, name)
		}
	}
}
