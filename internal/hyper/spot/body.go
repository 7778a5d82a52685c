package spot

import (
	"fmt"
	"strings"

	"github.com/ada/ada/internal/hyper/formula"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/spot"
)

// signs spells the operators for Spot. Every operand gets brackets, so that its precedences play no part.
var signs = [...]string{
	ltl.Not: "!", ltl.And: "&", ltl.Or: "|", ltl.Implies: "->", ltl.Iff: "<->", ltl.Xor: "xor", ltl.Next: "X",
	ltl.Eventually: "F", ltl.Always: "G", ltl.Until: "U", ltl.Release: "R", ltl.WeakUntil: "W", ltl.StrongRelease: "M",
}

// spell writes a body or its negation for Spot. Each largest part that speaks of the present step only
// becomes one proposition, whose meaning is the predicate with its number.
func spell(body *formula.Body, negated bool) (text string, predicates []*term.Expr) {
	if negated {
		body = ltl.New(ltl.Not, body)
	}
	temporal := map[*formula.Body]bool{}
	markTemporal(body, temporal)
	var b strings.Builder
	numbers := map[string]int{}
	var write func(f *formula.Body)
	write = func(f *formula.Body) {
		if !temporal[f] && f.Op != ltl.Not {
			e := predicate(f)
			key := e.Text(func(v *term.Expr) string { return fmt.Sprintf("v%d_%d", v.Int, v.Trace) })
			if _, known := numbers[key]; !known {
				numbers[key], predicates = len(predicates), append(predicates, e)
			}
			b.WriteString(spot.Proposition(numbers[key]))
			return
		}
		for i, arg := range f.Args {
			if i > 0 || len(f.Args) == 1 {
				b.WriteString(" " + signs[f.Op] + " ")
			}
			b.WriteByte('(')
			write(arg)
			b.WriteByte(')')
		}
	}
	write(body)
	return b.String(), predicates
}

func markTemporal(f *formula.Body, temporal map[*formula.Body]bool) {
	temporal[f] = f.Op.Temporal()
	for _, arg := range f.Args {
		markTemporal(arg, temporal)
		temporal[f] = temporal[f] || temporal[arg]
	}
}

// predicate returns a formula with no temporal operator as one atom.
func predicate(f *formula.Body) *term.Expr {
	args := make([]*term.Expr, len(f.Args))
	for i, arg := range f.Args {
		args[i] = predicate(arg)
	}
	switch f.Op {
	case ltl.Atom:
		return f.Atom
	case ltl.True, ltl.False:
		return term.Bool(f.Op == ltl.True)
	case ltl.Implies:
		return term.New(term.Or, term.New(term.Not, args[0]), args[1])
	default:
		return term.New([...]term.Op{ltl.Not: term.Not, ltl.And: term.And, ltl.Or: term.Or, ltl.Iff: term.Eq, ltl.Xor: term.NotEq}[f.Op], args...)
	}
}
