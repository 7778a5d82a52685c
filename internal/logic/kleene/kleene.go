// Package kleene evaluates formulas on values of which some are missing. An atom that reads one is unknown.
package kleene

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/verdict"
)

// Row has the values of n variables by their Index, then those of their primed twins.
type Row struct {
	Values expr.Values
	Known  []bool
	env    expr.Env
}

// NewRow returns a row for n variables in which every value is missing.
func NewRow(n int) *Row {
	row := &Row{Values: make(expr.Values, 2*n), Known: make([]bool, 2*n)}
	row.env = func(v *expr.Var) expr.Value { return row.Values[row.At(v)] }
	return row
}

// At returns v's place in Values and Known.
func (row *Row) At(v *expr.Var) int {
	if v.Primed {
		return v.Index + len(row.Known)/2
	}
	return v.Index
}

// Value returns v's value, unless it is missing.
func (row *Row) Value(v *expr.Var) (expr.Value, bool) {
	return row.Values[row.At(v)], row.Known[row.At(v)]
}

// Set gives v a value, or with known false takes it away.
func (row *Row) Set(v *expr.Var, value expr.Value, known bool) {
	row.Values[row.At(v)], row.Known[row.At(v)] = value, known
}

// Pack appends the values of vars in a few bytes. Equal values give equal bytes.
func (row *Row) Pack(b []byte, vars []*expr.Var) []byte {
	for _, v := range vars {
		if at := row.At(v); row.Known[at] {
			b = row.Values[at].Pack(append(b, 1), v.Type)
		} else {
			b = append(b, 0)
		}
	}
	return b
}

// Unpack reads what Pack wrote at the start of packed, and returns the rest.
func (row *Row) Unpack(packed string, vars []*expr.Var) string {
	for _, v := range vars {
		at := row.At(v)
		row.Known[at], packed = packed[0] == 1, packed[1:]
		if row.Known[at] {
			row.Values[at], packed = expr.Unpack(packed, v.Type)
		}
	}
	return packed
}

// Condition is a formula that knows what each of its parts reads.
type Condition struct {
	*expr.Formula
	Parts []*Condition
	Reads []*expr.Var
}

// New takes f as a tree.
func New(f *expr.Formula) *Condition {
	c := &Condition{Formula: f}
	if len(f.Args) == 0 {
		c.Reads = f.Vars()
	}
	for _, arg := range f.Args {
		part := New(arg)
		c.Parts, c.Reads = append(c.Parts, part), append(c.Reads, part.Reads...)
	}
	c.Reads = expr.SortVars(c.Reads)
	return c
}

// Judge returns c's truth.
func (c *Condition) Judge(row *Row) verdict.Verdict {
	switch c.Op {
	case expr.OpNot:
		return c.Parts[0].Judge(row).Not()
	case expr.OpAnd, expr.OpOr:
		deciding := verdict.Of(c.Op == expr.OpOr)
		whole := deciding.Not()
		for _, part := range c.Parts {
			if v := part.Judge(row); v == deciding {
				return v
			} else if v == verdict.Unknown {
				whole = v
			}
		}
		return whole
	case expr.OpIff:
		p, q := c.Parts[0].Judge(row), c.Parts[1].Judge(row)
		return p.And(q).Or(p.Not().And(q.Not()))
	default:
		for _, v := range c.Reads {
			if !row.Known[row.At(v)] {
				return verdict.Unknown
			}
		}
		return verdict.Of(c.Eval(row.env))
	}
}

// Missing adds the names of the missing values for want of which c is unknown.
func (c *Condition) Missing(row *Row, names []string) []string {
	if c.Judge(row) != verdict.Unknown {
		return names
	}
	for _, part := range c.Parts {
		names = part.Missing(row, names)
	}
	for _, v := range c.Reads {
		if c.Parts == nil && !row.Known[row.At(v)] && !slices.Contains(names, v.Name) {
			names = append(names, v.Name)
		}
	}
	return names
}

// Residue returns c with a constant for each atom that row decides.
func (c *Condition) Residue(row *Row) *expr.Formula {
	return c.MapAtoms(func(atom *expr.Formula) *expr.Formula {
		if v := New(atom).Judge(row); v != verdict.Unknown {
			return expr.Bool(v == verdict.Holds)
		}
		return atom
	})
}

// Sign appends bytes that are the same for two rows only if c says the same of their missing values.
// It leaves out the values that only decided parts read, so that many rows share them.
func (c *Condition) Sign(b []byte, row *Row) []byte {
	v := c.Judge(row)
	b = append(b, byte(v))
	if v != verdict.Unknown {
		return b
	} else if c.Parts == nil {
		return row.Pack(b, c.Reads)
	}
	for _, part := range c.Parts {
		b = part.Sign(b, row)
	}
	return b
}
