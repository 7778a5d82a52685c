package rulecheck

import (
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/rules"
)

// binding gives the variable of a let a value that is guessed at the start of the run, and never changes.
type binding struct {
	variable, guess *expr.Var
	outer           *binding
}

// renaming replaces the variables of lets, counts and sums with the testers' own.
func (t *testers) renaming(bindings *binding) func(*expr.Var) *expr.Var {
	return func(v *expr.Var) *expr.Var {
		for b := bindings; b != nil; b = b.outer {
			if b.variable == v {
				return b.guess
			}
		}
		if tally := t.tallies[v]; tally != nil {
			return tally.Next()
		}
		return v
	}
}

// let is exact at each step where its term has one of the guessed values. So one guess is enough if a violation needs
// it at one step, as for G (p -> let ...). At any other step it hinders the violation, or if t is lenient helps it.
func (t *testers) let(f *rules.Formula, n need) *expr.Formula {
	values := 1
	if !n.once {
		values, t.approximate = t.values, true
	}
	var matches, helping []*expr.Formula
	for range values {
		guess := t.add(f.Var.Name, f.Var.Type)
		t.guessed = append(t.guessed, guess)
		match := f.Value.Equals(guess).Rename(t.renaming(n.bindings))
		inner := n
		inner.bindings, inner.matters = &binding{f.Var, guess, n.bindings}, expr.And(n.matters, match)
		matches = append(matches, match)
		helping = append(helping, t.helps(f.Args[0], inner, match))
	}
	helps := expr.Or(helping...)
	if t.lenient && !n.once {
		helps = expr.Or(helps, expr.Not(expr.Or(matches...)))
		t.guessWell(matches, n.matters)
	}
	if n.holds {
		return helps
	}
	return expr.Not(helps)
}

// helps returns the formula which says that a guess matches, and that f then has the truth that the violation needs.
func (t *testers) helps(f *rules.Formula, n need, match *expr.Formula) *expr.Formula {
	truth := t.truth(f, n)
	if !n.holds {
		truth = expr.Not(truth)
	}
	return expr.And(match, truth)
}

// guessWell keeps a lenient product from evading a let by its guesses: they cover the values at all the steps that
// matter, or else they are different ones of those. Every run allows one or the other.
func (t *testers) guessWell(matches []*expr.Formula, matters *expr.Formula) {
	missed := t.ever(expr.And(matters, expr.Not(expr.Or(matches...))))
	var used []*expr.Formula
	for i := range matches {
		first := expr.And(matters, matches[i], expr.Not(expr.Or(matches[:i]...)))
		used = append(used, expr.Flag(t.ever(first)))
	}
	t.goal = append(t.goal, expr.Implies(expr.Flag(missed), expr.And(used...)))
}
