package symbolic

import (
	"slices"

	"github.com/go-air/gini/z"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// valuation turns the expressions of machines and formulas at one step into gates.
// It is right wherever they have no fault.
type valuation struct {
	*circuit
	now, next []word // by the Index of a variable
	words     map[*term.Expr]word
	// It is for the expressions of one machine or, if that is nil, for those of a formula, which read a valuation for each trace.
	machine *machineComponent
	traces  []*valuation
}

// holds returns the condition that a Boolean is true and nothing else.
func (v *valuation) holds(e *term.Expr) z.Lit {
	w := v.word(e)
	if e.Many {
		return v.gates.And(v.is(w, expr.One), v.is(w, expr.Num{}).Not())
	}
	return v.is(w, expr.One)
}

// word returns the values of e. If it may have many, their cases overlap.
func (v *valuation) word(e *term.Expr) word {
	switch {
	case e.Op == term.Var:
		return v.variable(e)
	case e.Type == expr.StringType:
		v.Fail(system.Undecidedf("the search for a lasso takes no strings"))
	case e.Op == term.Const && e.Exact != nil:
		return v.constantWord(e.Exact.Num)
	case e.Op == term.Const:
		return v.constantWord(expr.Int(e.Int))
	}
	return memo(v.words, e, func() word { return v.operation(e) })
}

func (v *valuation) variable(e *term.Expr) word {
	m := v.machine
	if m == nil {
		return v.traces[e.Trace].variable(e)
	}
	if def := m.m.Slots[e.Int].Def; def != nil {
		return v.word(def)
	}
	x := m.copies[slices.Index(m.data, int(e.Int))]
	if e.Primed {
		return v.next[x.Index]
	}
	return v.now[x.Index]
}

func (v *valuation) operation(e *term.Expr) (w word) {
	switch e.Op {
	case term.ToInt:
		return v.word(e.Args[0])
	case term.Not:
		w = v.apply(v.constantWord(expr.One), term.Sub, v.word(e.Args[0]))
	case term.Neg:
		return v.apply(v.constantWord(expr.Num{}), term.Sub, v.word(e.Args[0]))
	case term.And, term.Or:
		return v.junction(e)
	case term.Range:
		for _, n := range sample(machine.Domain{Min: e.Args[0].Int, Max: e.Args[1].Int}) {
			w = v.with(w, v.gates.T, expr.Int(n))
		}
	case term.Set:
		for _, arg := range e.Args {
			w = v.including(w, v.gates.T, arg)
		}
	case term.Table:
		for _, k := range v.word(e.Args[0]) {
			i, _ := k.value.Int64()
			w = v.including(w, k.when, e.Args[1+i])
		}
	case term.Case:
		open := v.gates.T
		for i := 0; i < len(e.Args) && open != v.gates.F; i += 2 {
			guard := v.holds(e.Args[i])
			w = v.including(w, v.gates.And(open, guard), e.Args[i+1])
			open = v.gates.And(open, guard.Not())
		}
	default:
		w = v.apply(v.word(e.Args[0]), e.Op, v.word(e.Args[1]))
	}
	if e.Type == expr.BoolType && !e.Many {
		return flagWord(v.is(w, expr.One))
	}
	return w
}

// including returns w with the values of e where a condition holds.
func (v *valuation) including(w word, when z.Lit, e *term.Expr) word {
	if when == v.gates.F {
		return w
	}
	for _, k := range v.word(e) {
		w = v.with(w, v.gates.And(when, k.when), k.value)
	}
	return w
}

func (v *valuation) junction(e *term.Expr) word {
	settles := expr.Int(term.Bit(e.Op == term.Or))
	passes := expr.One.Sub(settles)
	settled, open := v.gates.F, v.gates.T
	for _, arg := range e.Args {
		w := v.word(arg)
		settled = v.gates.Or(settled, v.gates.And(open, v.is(w, settles)))
		open = v.gates.And(open, v.is(w, passes))
	}
	if !e.Many {
		settled = open.Not()
	}
	return word{{settled, settles}, {open, passes}}
}

// apply returns the results of an operator on all combinations of two words' values.
func (v *valuation) apply(left word, op term.Op, right word) (w word) {
	for _, a := range left {
		for _, b := range right {
			if result, ok := calculate(a.value, op, b.value); ok {
				w = v.with(w, v.gates.And(a.when, b.when), result)
			}
		}
	}
	return w
}

func calculate(a expr.Num, op term.Op, b expr.Num) (result expr.Num, ok bool) {
	switch {
	case op.Compares():
		return expr.Int(term.Bit(op.Rel().Holds(a.Cmp(b)))), true
	case op == term.Add:
		return a.Add(b), true
	case op == term.Sub:
		return a.Sub(b), true
	case op == term.Mul:
		return a.Mul(b), true
	case b.Sign() == 0:
		return result, false
	}
	quotient := a.Div(b).Abs().Floor().Mul(expr.Int(int64(a.Sign() * b.Sign())))
	if op == term.Div {
		return quotient, true
	}
	return a.Sub(quotient.Mul(b)), true
}
