package machine

import (
	"github.com/ada/ada/internal/hyper/term"
)

// code computes an expression that has one value, in its compiler's state.
type code func() int64

// setCode appends an expression's values to a list, in any order and perhaps with repeats.
type setCode func([]int64) []int64

// compiler turns expressions into closures over one state. On a fault, code sets failed and gives any value.
type compiler struct {
	m       *Machine
	cells   []int64  // see Machine.cell; that of a definition counts if its stamp is now
	stamps  []uint64 // by slot
	now     uint64
	defs    []code
	setDefs map[int]setCode
	failed  bool
	tooMany bool // the code that failed last met a range that is too long to list
}

func newCompiler(m *Machine) *compiler {
	n := len(m.Slots)
	return &compiler{m: m, cells: make([]int64, 2*n), stamps: make([]uint64, n), defs: make([]code, n), setDefs: map[int]setCode{}, now: 1}
}

// changed must follow every change of cells.
func (c *compiler) changed() { c.now, c.failed, c.tooMany = c.now+1, false, false }

func (c *compiler) fail() int64 {
	c.failed = true
	return 0
}

// isState reports whether e is a variable of the present state.
func (c *compiler) isState(e *term.Expr) bool {
	return e.Op == term.Var && !e.Primed && c.m.Slots[e.Int].Def == nil
}

func (c *compiler) single(e *term.Expr) code {
	switch e.Op {
	case term.Const:
		n := e.Int
		return func() int64 { return n }
	case term.Var:
		return c.variable(e)
	case term.ToInt:
		return c.single(e.Args[0])
	case term.Not:
		operand := c.single(e.Args[0])
		return func() int64 { return 1 - operand() }
	case term.Neg:
		return c.binary(term.Sub, term.Int(0), e.Args[0])
	case term.And, term.Or:
		return c.junction(e)
	case term.Case, term.Table:
		pick, arms := c.selector(e)
		codes := make([]code, len(arms))
		return func() int64 {
			i := pick()
			if i < 0 {
				return c.fail()
			} else if arms[i].Op == term.Const {
				return arms[i].Int
			} else if codes[i] == nil {
				codes[i] = c.single(arms[i])
			}
			return codes[i]()
		}
	default:
		return c.binary(e.Op, e.Args[0], e.Args[1])
	}
}

// variable computes a definition once in each state.
func (c *compiler) variable(e *term.Expr) code {
	v := e.Int
	cell, stamp, def := &c.cells[c.m.cell(e)], &c.stamps[v], c.m.Slots[v].Def
	if def == nil {
		return func() int64 { return *cell }
	}
	if c.defs[v] == nil {
		var compute code
		c.defs[v] = func() int64 {
			if *stamp != c.now {
				if compute == nil {
					compute = c.single(def)
				}
				*cell, *stamp = compute(), c.now
			}
			return *cell
		}
	}
	return c.defs[v]
}

func (c *compiler) binary(op term.Op, left, right *term.Expr) code {
	if op == term.Eq && c.isState(left) && right.Op == term.Const {
		cell, n := &c.cells[left.Int], right.Int
		return func() int64 { return term.Bit(*cell == n) }
	}
	a, b := c.single(left), c.single(right)
	if op == term.Eq {
		return func() int64 { return term.Bit(a() == b()) }
	}
	return func() int64 {
		if n, ok := arithmetic(op, a(), b()); ok {
			return n
		}
		return c.fail()
	}
}

func (c *compiler) junction(e *term.Expr) code {
	settles := term.Bit(e.Op == term.Or)
	if len(e.Args) == 2 {
		a, b := c.single(e.Args[0]), c.single(e.Args[1])
		return func() int64 {
			if a() == settles {
				return settles
			}
			return b()
		}
	}
	pick := c.first(e.Args, 1, settles)
	return func() int64 { return settles ^ term.Bit(pick() < 0) }
}

// selector returns the arms of a Case or a Table, and what picks one of them, or -1.
func (c *compiler) selector(e *term.Expr) (pick func() int, arms []*term.Expr) {
	if e.Op == term.Table {
		cell := &c.cells[e.Args[0].Int]
		return func() int { return int(*cell) }, e.Args[1:]
	}
	arms = make([]*term.Expr, len(e.Args)/2)
	for i := range arms {
		arms[i] = e.Args[2*i+1]
	}
	return c.first(e.Args, 2, 1), arms
}

// guard compiles a Boolean, which counts as true if it can't be false.
func (c *compiler) guard(e *term.Expr) code {
	if !e.Many {
		return c.single(e)
	}
	values := c.set(e)
	return func() int64 {
		all := int64(1)
		for _, n := range values(nil) {
			all &= n
		}
		return all
	}
}

func (c *compiler) set(e *term.Expr) setCode {
	switch {
	case !e.Many:
		value := c.single(e)
		return func(list []int64) []int64 { return append(list, value()) }
	case e.Op == term.Set:
		return c.union(e.Args)
	case e.Op == term.Range:
		return func(list []int64) []int64 {
			longer, ok := appendRange(list, e)
			if !ok {
				c.tooMany = true
				return append(list, c.fail())
			}
			return longer
		}
	case e.Op == term.Var:
		return c.setDefinition(int(e.Int))
	case e.Op == term.Case || e.Op == term.Table:
		pick, arms := c.selector(e)
		codes := make([]setCode, len(arms))
		return func(list []int64) []int64 {
			i := pick()
			if i < 0 {
				return append(list, c.fail())
			} else if codes[i] == nil {
				codes[i] = c.set(arms[i])
			}
			return codes[i](list)
		}
	}
	return func(list []int64) []int64 {
		values, f := c.m.interpret(c.cells).values(e)
		if f != nil {
			return append(list, c.fail())
		}
		return append(list, values...)
	}
}

// setDefinition leaves no repeats, which would double with each definition that names another twice.
func (c *compiler) setDefinition(v int) setCode {
	if c.setDefs[v] == nil {
		var compute setCode
		var values []int64
		var stamp uint64
		c.setDefs[v] = func(list []int64) []int64 {
			if compute == nil {
				compute = c.set(c.m.Slots[v].Def)
			}
			if stamp != c.now {
				values, stamp = sorted(compute(values[:0])), c.now
			}
			return append(list, values...)
		}
	}
	return c.setDefs[v]
}

func (c *compiler) union(args []*term.Expr) setCode {
	var constants []int64
	var others []setCode
	for _, arg := range args {
		if arg.Op == term.Const {
			constants = append(constants, arg.Int)
		} else {
			others = append(others, c.set(arg))
		}
	}
	return func(list []int64) []int64 {
		for _, other := range others {
			list = other(list)
		}
		return append(list, constants...)
	}
}

// assignment compiles the Init, Next or Def of the slot v. The code overwrites its list with the sorted values,
// and fails where interpreter.assigned does.
func (c *compiler) assignment(v int, e *term.Expr) setCode {
	slot, values := &c.m.Slots[v], c.set(e)
	return func(list []int64) []int64 {
		list = values(list[:0])
		if len(list) > 1 {
			list = sorted(list)
		}
		for _, n := range list {
			if slot.Def == nil && !slot.Domain.Has(n) || slot.Def != nil && len(list) > 1 {
				c.fail()
			}
		}
		return list
	}
}
