package oracle

import (
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"pgregory.net/rapid"
)

// Properties draws CTL*_f state formulas about c, with every operator, nested up to depth below a quantifier.
func Properties(c *Case, depth int) *rapid.Generator[*syntax.Formula] {
	return generator(func(d dice) *syntax.Formula {
		f := d.quantified(c, depth)
		if d.oneIn(8) {
			return ltl.New(pick(d, ltl.And, ltl.Or, ltl.Implies, ltl.Iff), d.quantified(c, depth-1), ltl.New(ltl.Not, f))
		}
		return f
	})
}

func (d dice) quantified(c *Case, depth int) *syntax.Formula {
	return ltl.New(pick(d, ltl.Exists, ltl.Forall), d.temporal(c, depth))
}

func (d dice) temporal(c *Case, depth int) *syntax.Formula {
	f := ltl.New(pick(d, ltl.Eventually, ltl.Always, ltl.Eventually, ltl.Always, ltl.Next, ltl.Diamond, ltl.Box, ltl.Until, ltl.Until, ltl.Release, ltl.WeakUntil),
		d.path(c, depth-1))
	switch f.Op {
	case ltl.Next:
		return f
	case ltl.Diamond, ltl.Box:
		f.Action = pick(d, c.Model.Transitions...).Name
		return f
	case ltl.Until, ltl.Release, ltl.WeakUntil:
		f.Args = append(f.Args, d.path(c, depth-1))
	}
	if d.oneIn(4) {
		f.Bound = pick(d, 1, 0, 2, 3, 5)
	}
	return f
}

func (d dice) path(c *Case, depth int) *syntax.Formula {
	switch kind := d.below(10); {
	case depth <= 0 || kind < 2:
		return d.atom(c)
	case kind < 5:
		return d.temporal(c, depth)
	case kind < 7:
		return d.quantified(c, depth)
	case kind == 7:
		return ltl.New(ltl.Not, d.path(c, depth-1))
	}
	return ltl.New(pick(d, ltl.And, ltl.Or, ltl.And, ltl.Or, ltl.Implies, ltl.Iff), d.path(c, depth), d.path(c, depth-1))
}

func (d dice) atom(c *Case) *syntax.Formula {
	var atom syntax.Atom
	switch kind := d.below(12); {
	case kind < 2:
		atom.Kind = syntax.FinalAtom
	case kind == 10:
		atom.Kind = syntax.DeadlockAtom
	case kind == 11:
		return ltl.New[syntax.Atom](pick(d, ltl.True, ltl.False))
	case kind < 5 || len(c.Model.Vars) == 0:
		atom = syntax.Atom{Kind: syntax.PlaceAtom, Place: pick(d, c.Model.Places...).Name}
	case c.Stride.Sign() != 0:
		atom.Data = d.counterTest(c, len(c.Domains[0])-4)
	default:
		atom.Data = language{d, c.Model.Vars, c.Ordered}.formula(0)
	}
	return ltl.Leaf(atom)
}

// Spell writes a property with every operand in brackets.
func Spell(f *syntax.Formula) string {
	if f.Op == ltl.Atom {
		if f.Atom.Kind == syntax.DataAtom {
			return f.Atom.Data.String()
		}
		return [...]string{syntax.PlaceAtom: expr.Quote(f.Atom.Place, `"`), syntax.FinalAtom: "final", syntax.DeadlockAtom: "deadlock"}[f.Atom.Kind]
	}
	action := expr.Quote(f.Action, `"`)
	word := map[ltl.Op]string{
		ltl.True: "true", ltl.False: "false", ltl.Not: "!", ltl.And: "&&", ltl.Or: "||", ltl.Implies: "->", ltl.Iff: "<->",
		ltl.Exists: "E", ltl.Forall: "A", ltl.Next: "X", ltl.Diamond: "<" + action + ">", ltl.Box: "[" + action + "]",
		ltl.Eventually: "F", ltl.Always: "G", ltl.Until: "U", ltl.Release: "R", ltl.WeakUntil: "W",
	}[f.Op]
	if f.Bound != ltl.Unbounded {
		word += "[<=" + strconv.Itoa(f.Bound) + "]"
	}
	operands := make([]string, len(f.Args))
	for i, arg := range f.Args {
		operands[i] = "(" + Spell(arg) + ")"
	}
	if len(operands) > 1 {
		return strings.Join(operands, " "+word+" ")
	}
	return strings.Join(append([]string{word}, operands...), " ")
}
