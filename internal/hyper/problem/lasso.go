package problem

import (
	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// HoldsOn evaluates the body by the semantics of LTL, with no automaton. It takes a lasso for every trace,
// at least one, all of one length and one Loop.
func (p *Problem) HoldsOn(lassos []*system.Run) bool { return truth(p.Body, lassos)[0] }

// truth returns f's value at each step.
func truth(f *formula.Body, lassos []*system.Run) []bool {
	length, loop := len(lassos[0].Steps), lassos[0].Loop
	args := make([][]bool, len(f.Args))
	for i, arg := range f.Args {
		args[i] = truth(arg, lassos)
	}
	values := make([]bool, length)
	// A least fixpoint starts from false and a greatest from true. Two passes backwards settle either on a lasso.
	values[loop] = f.Op == ltl.Always || f.Op == ltl.Release || f.Op == ltl.WeakUntil
	for range 2 {
		for now, next := length-1, loop; now >= 0; now, next = now-1, now {
			if f.Op == ltl.Atom {
				values[now] = f.Atom.Eval(func(v *term.Expr) expr.Value { return lassos[v.Trace].Steps[now][v.Int] }).Bool
			} else if f.Op == ltl.Next {
				values[now] = args[0][next]
			} else {
				values[now] = unfold(f.Op, args, now, values[next])
			}
		}
	}
	return values
}

// unfold returns an operator's value at a step, given its value at the one after.
func unfold(op ltl.Op, args [][]bool, now int, later bool) bool {
	count := 0
	for _, arg := range args {
		count += int(term.Bit(arg[now]))
	}
	switch op {
	case ltl.True, ltl.And:
		return count == len(args)
	case ltl.False, ltl.Or:
		return count > 0
	case ltl.Not:
		return count == 0
	case ltl.Iff, ltl.Xor:
		return (count == 1) == (op == ltl.Xor)
	case ltl.Implies:
		return !args[0][now] || args[1][now]
	case ltl.Eventually:
		return args[0][now] || later
	case ltl.Always:
		return args[0][now] && later
	case ltl.Until, ltl.WeakUntil:
		return args[1][now] || args[0][now] && later
	default:
		return args[1][now] && (args[0][now] || later)
	}
}
