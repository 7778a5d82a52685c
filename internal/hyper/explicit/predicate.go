package explicit

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// predicate compiles a Boolean expression over the present letter.
// It must come before any state is classed, since it gives the traces their features.
func (c *check) predicate(e *term.Expr) func() bool { return compiler{check: c}.test(e) }

// compiler makes closures over the letter or, if within is set, over that trace's raw values.
type compiler struct {
	*check
	within *trace
}

// cell returns where the value of e lies, if it is a feature or a raw value.
func (c compiler) cell(e *term.Expr) (values *[]int64, i int, ok bool) {
	if c.within != nil {
		i, _ := slices.BinarySearch(c.within.observed, int(e.Int))
		return &c.within.raw, i, e.Op == term.Var
	}
	if e.Op != term.Var && e.Type != expr.BoolType {
		return nil, 0, false
	}
	traces := e.Traces()
	if len(traces) != 1 {
		return nil, 0, false
	}
	t := c.traces[traces[0]]
	name := e.Text(func(v *term.Expr) string { return "v" + strconv.Itoa(int(v.Int)) })
	i, known := t.named[name]
	if !known {
		i = len(t.features)
		t.named[name], t.features = i, append(t.features, compiler{c.check, t}.code(e))
	}
	return &t.values, i, true
}

// code compiles a Boolean, a constant of 64 bits, or a variable, for which it gives what the graph does.
func (c compiler) code(e *term.Expr) func() int64 {
	if values, i, ok := c.cell(e); ok {
		return func() int64 { return (*values)[i] }
	} else if e.Op == term.Const {
		return func() int64 { return e.Int }
	}
	test := c.test(e)
	return func() int64 { return term.Bit(test()) }
}

// plain reports whether code gives e's own value.
func (c compiler) plain(e *term.Expr) bool {
	if e.Op == term.Var {
		return !c.traces[e.Trace].vars[e.Int].Coded
	}
	return e.Type == expr.BoolType || e.Op == term.Const && e.Exact == nil
}

func (c compiler) test(e *term.Expr) func() bool {
	if values, i, ok := c.cell(e); ok {
		return func() bool { return (*values)[i] != 0 }
	}
	switch {
	case e.Op == term.Const:
		return func() bool { return e.Int != 0 }
	case e.Op == term.Not:
		operand := c.test(e.Args[0])
		return func() bool { return !operand() }
	case e.Op == term.And || e.Op == term.Or:
		settles, operands := e.Op == term.Or, make([]func() bool, len(e.Args))
		for i, arg := range e.Args {
			operands[i] = c.test(arg)
		}
		return func() bool {
			for _, operand := range operands {
				if operand() == settles {
					return settles
				}
			}
			return !settles
		}
	case c.plain(e.Args[0]) && c.plain(e.Args[1]):
		return c.comparison(e)
	}
	return c.exact(e)
}

func (c compiler) comparison(e *term.Expr) func() bool {
	if e.Op == term.Eq {
		left, i, okLeft := c.cell(e.Args[0])
		right, j, okRight := c.cell(e.Args[1])
		if okLeft && okRight {
			return func() bool { return (*left)[i] == (*right)[j] }
		}
	}
	a, b, rel := c.code(e.Args[0]), c.code(e.Args[1]), e.Op.Rel()
	return func() bool { return rel.Holds(cmp.Compare(a(), b())) }
}

// exact compiles a comparison of sums, rationals or strings, which never overflows.
func (c compiler) exact(e *term.Expr) func() bool {
	var codes []func() int64
	e.EachVar(func(v *term.Expr) { codes = append(codes, c.code(v)) })
	next := 0 // Eval meets the variables of a comparison in the order of EachVar
	read := func(v *term.Expr) expr.Value {
		next++
		return c.traces[v.Trace].graph.Decode(int(v.Int), codes[next-1]())
	}
	return func() bool {
		next = 0
		return e.Eval(read).Bool
	}
}
