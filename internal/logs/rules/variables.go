package rules

import (
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/read/rows"
)

// columnUse is a way to read a column. Rules that read one in the same way share a variable.
type columnUse struct {
	column string
	origin Origin
	kind   expr.Type
	loose  bool
}

// scope resolves the names in an atom or a term, and adds what they stand for to reads.
func (c *compiler) scope(n *syntax.Node, reads *[]*expr.Var) syntax.Scope {
	named, tallies := map[string]*expr.Var{}, map[*syntax.Node]*expr.Var{}
	n.Walk(func(part *syntax.Node) bool {
		switch {
		case part.IsName():
			named[part.Text] = c.named(part)
			*reads = append(*reads, named[part.Text])
		case part.IsTally():
			tallies[part] = c.tally(part).Var
			*reads = append(*reads, tallies[part])
		}
		return !part.IsTally()
	})
	*reads = expr.SortVars(*reads)
	return syntax.Scope{
		Variable: func(name string) *expr.Var { return named[name] },
		Tally:    func(call *syntax.Node) *expr.Var { return tallies[call] },
		Zone:     c.Zone,
	}
}

func (c *compiler) named(name *syntax.Node) *expr.Var {
	if let := c.binders[name.Text]; let != nil {
		return c.bound[let]
	}
	use := c.useOf(name)
	if c.rule.declare {
		use.origin = Own
	}
	return c.column(use, name).Var
}

func (c *compiler) useOf(name *syntax.Node) columnUse {
	if c.TypeOf != nil {
		if kind, ok := c.TypeOf(name.Text); ok {
			return columnUse{column: name.Text, kind: kind}
		}
	}
	kind, typed := c.types[c.symbolOf(name)]
	if !typed || c.rule.declare && kind == expr.StringType {
		return columnUse{column: name.Text, kind: expr.StringType, loose: true}
	}
	return columnUse{column: name.Text, kind: kind}
}

func (c *compiler) column(use columnUse, at *syntax.Node) *Variable {
	if use.origin == Own && strings.HasPrefix(use.column, rows.TracePrefix) {
		use.origin = Carried
	}
	if v := c.columns[use]; v != nil {
		v.StandsIn = false
		return v
	}
	v := &Variable{Origin: use.origin, Column: use.column, Loose: use.loose, Optional: c.rule.declare}
	if use.origin == Own && use.column != rows.Activity {
		ofTrace := use
		ofTrace.column = rows.TracePrefix + use.column
		known := c.columns[ofTrace] != nil
		v.Fallback = c.column(ofTrace, at)
		v.Fallback.StandsIn = !known
	}
	if c.columns == nil {
		c.columns = map[columnUse]*Variable{}
	}
	c.columns[use] = v
	return c.addVariable(v, use.column, use.kind, at)
}

func (c *compiler) addVariable(v *Variable, name string, kind expr.Type, at *syntax.Node) *Variable {
	v.Var = expr.NewVar(name, kind, len(c.Variables))
	v.text, v.span = c.rule.Text, at.Span
	c.Variables = append(c.Variables, v)
	return v
}

func (c *compiler) tally(call *syntax.Node) *Variable {
	operand := call.Args[0]
	operand.Walk(func(n *syntax.Node) bool {
		if n.IsName() && c.binders[n.Text] != nil {
			c.fail(n, "%s can't read %s, which is the variable of a let; it may read columns only", call.Text, n)
		}
		if n.Kind == syntax.Logic && n.Op.Temporal() && !n.Op.Past() {
			c.fail(n, "count looks back, so it can't hold a future operator; there are Y, O, H and S for the past")
		}
		return true
	})
	if call.Text == "sum" {
		use := c.useOf(operand)
		if !use.kind.Numeric() {
			c.fail(operand, "type mismatch: sum needs a column of numbers, but %s is a %s", operand, use.kind)
		}
		use.origin = Sum
		return c.column(use, operand)
	}
	text := operand.String()
	if c.counts[text] == nil {
		counted := c.formula(operand)
		c.counts[text] = c.addVariable(&Variable{Origin: Count, Counted: counted}, call.String(), expr.IntType, call)
	}
	return c.counts[text]
}
