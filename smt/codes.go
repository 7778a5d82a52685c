package smt

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/horn"
)

// stringCodes stands an integer in for each string variable of a system: the place of its value among the
// system's literals, or -1 for any other value. So whatever Spacer says of the integers can be said of the strings.
type stringCodes struct {
	literals []string
	codeOf   map[*expr.Var]*expr.Var
	stringOf map[*expr.Var]*expr.Var
	// coarse is set once two variables were compared. Two values that are no literals may then count as
	// equal or not, so the coded system has runs that the real one lacks.
	coarse bool
}

func newStringCodes(system *horn.System) *stringCodes {
	c := &stringCodes{codeOf: map[*expr.Var]*expr.Var{}, stringOf: map[*expr.Var]*expr.Var{}}
	formulas := slices.Concat(system.Start, system.Bad)
	for _, rule := range system.Rules {
		formulas = append(formulas, rule.Guard)
	}
	for _, f := range slices.DeleteFunc(formulas, func(f *expr.Formula) bool { return f == nil }) {
		f.EachAtom(func(atom *expr.Formula) {
			for _, side := range atom.Strings {
				if atom.Op == expr.OpStrings && side.Var == nil && !slices.Contains(c.literals, side.Literal) {
					c.literals = append(c.literals, side.Literal)
				}
			}
		})
	}
	return c
}

// variable returns the code of a string variable, and any other variable as it is.
func (c *stringCodes) variable(v *expr.Var) *expr.Var {
	if v.Type != expr.StringType {
		return v
	}
	if c.codeOf[v] == nil {
		c.codeOf[v] = expr.NewVar(v.Name, expr.IntType, -1)
		c.stringOf[c.codeOf[v]] = v
	}
	return c.codeOf[v]
}

func code(n int) expr.Term { return expr.Constant(expr.Int(int64(n))) }

func (c *stringCodes) term(s expr.Str) expr.Term {
	if s.Var == nil {
		return code(slices.Index(c.literals, s.Literal))
	}
	return expr.Variable(c.variable(s.Var))
}

// encode returns f over codes. Of two equal codes that name no literal, a new Boolean says whether the strings are equal.
func (c *stringCodes) encode(f *expr.Formula) *expr.Formula {
	var ranges []*expr.Formula
	for _, v := range f.Vars() {
		if v.Type == expr.StringType {
			x := c.term(expr.Str{Var: v})
			ranges = append(ranges, expr.Compare(x, expr.GreaterEq, code(-1)), expr.Compare(x, expr.Less, code(len(c.literals))))
		}
	}
	return expr.And(append(ranges, f.MapAtoms(func(atom *expr.Formula) *expr.Formula {
		if atom.Op != expr.OpStrings {
			return atom
		}
		a, b := atom.Strings[0], atom.Strings[1]
		same := expr.Compare(c.term(a), expr.Eq, c.term(b))
		if a.Var != nil && b.Var != nil && a != b {
			c.coarse = true
			same = expr.And(same, expr.Or(expr.Compare(c.term(a), expr.GreaterEq, code(0)), expr.Flag(expr.NewVar("same", expr.BoolType, -1))))
		}
		return expr.Iff(same, expr.Bool(atom.Rel == expr.Eq))
	}))...)
}

// decode returns f over strings, by trying every code in each atom that has one.
func (c *stringCodes) decode(f *expr.Formula) *expr.Formula {
	return f.MapAtoms(func(atom *expr.Formula) *expr.Formula {
		vars := atom.Vars()
		i := slices.IndexFunc(vars, func(v *expr.Var) bool { return c.stringOf[v] != nil })
		if i < 0 {
			return atom
		}
		with := func(n int) *expr.Formula {
			t := atom.Left.Sub(atom.Right).Substitute(func(v *expr.Var) (expr.Term, bool) { return code(n), v == vars[i] })
			return c.decode(expr.Compare(t, atom.Rel, expr.Term{}))
		}
		var cases, unnamed []*expr.Formula
		for n, literal := range c.literals {
			is := expr.Is(c.stringOf[vars[i]], expr.Value{Str: literal})
			cases, unnamed = append(cases, expr.And(is, with(n))), append(unnamed, expr.Not(is))
		}
		return expr.Or(append(cases, expr.And(append(unnamed, with(-1))...))...)
	})
}
