package rules

import (
	"github.com/ada/ada/internal/logic/expr"
)

// Cell is the value of a variable, unless it is missing.
type Cell struct {
	expr.Value
	Known bool
}

// Pack appends c, of a variable of type t, in a few bytes. Equal cells give equal bytes.
func (c *Cell) Pack(b []byte, t expr.Type) []byte {
	if !c.Known {
		return append(b, 0)
	}
	return c.Value.Pack(append(b, 1), t)
}

// Frame has a cell for each variable of a program, at one step.
type Frame []Cell

// Pack appends the cells of vars.
func (f Frame) Pack(b []byte, vars ...*expr.Var) []byte {
	for _, v := range vars {
		b = f[v.Index].Pack(b, v.Type)
	}
	return b
}

// Unpack reads what Pack wrote at the start of packed, and returns the rest.
func (f Frame) Unpack(packed string, vars ...*expr.Var) string {
	for _, v := range vars {
		cell := &f[v.Index]
		cell.Known, packed = packed[0] == 1, packed[1:]
		if cell.Known {
			cell.Value, packed = expr.Unpack(packed, v.Type)
		}
	}
	return packed
}

// Giver says where a row found a value.
type Giver uint8

// The givers.
const (
	Nobody Giver = iota
	Event
	Trace
)

// Given is what a row has for a variable.
type Given struct {
	expr.Value
	By Giver
}

// Valuation evaluates atoms and terms.
type Valuation struct {
	Step  Frame
	Bound []Cell // the variables of the lets, by their numbers
	Env   expr.Env
}

// NewValuation returns a valuation in which every variable is missing.
func (p *Program) NewValuation() *Valuation {
	v := &Valuation{Step: make(Frame, len(p.Variables)), Bound: make([]Cell, p.Lets)}
	v.Env = func(x *expr.Var) expr.Value { return v.Cell(x).Value }
	return v
}

// Cell returns the cell of a variable of either kind.
func (v *Valuation) Cell(x *expr.Var) *Cell {
	if IsBound(x) {
		return &v.Bound[^x.Index]
	}
	return &v.Step[x.Index]
}

// Knows reports whether each of vars has a value.
func (v *Valuation) Knows(vars []*expr.Var) bool {
	for _, x := range vars {
		if !v.Cell(x).Known {
			return false
		}
	}
	return true
}

// Holds evaluates an atom, or a formula that is Local. An atom on a variable that has no value is false.
func (v *Valuation) Holds(f *Formula) bool {
	switch f.Op {
	case Atom:
		if sides := &f.Test.Strings; sides[0].Var != nil && sides[1].Var == nil && len(f.Reads) == 1 { // most atoms test the activity
			cell := v.Cell(sides[0].Var)
			return cell.Known && (cell.Str == sides[1].Literal) == (f.Test.Rel == expr.Eq)
		}
		return v.Knows(f.Reads) && f.Test.Eval(v.Env)
	case Not:
		return !v.Holds(f.Args[0])
	case And, Or:
		deciding := f.Op == Or
		for _, arg := range f.Args {
			if v.Holds(arg) == deciding {
				return deciding
			}
		}
		return !deciding
	case Iff:
		return v.Holds(f.Args[0]) == v.Holds(f.Args[1])
	default:
		return true
	}
}

// Advance turns v.Step from the frame of one step into that of the next, which has a row. Before the first step
// every cell is missing. A count of a formula that is not Local is left to the caller.
func (p *Program) Advance(v *Valuation, row []Given) {
	for i, variable := range p.Variables {
		cell, given := &v.Step[i], &row[i]
		switch variable.Origin {
		case Carried, Own:
			switch {
			case given.By == Event, given.By == Trace && !cell.Known:
				*cell = Cell{given.Value, true}
			case variable.Fallback != nil:
				*cell = v.Step[variable.Fallback.Index]
			case variable.Origin == Own:
				cell.Known = false
			}
		case Sum:
			cell.Known = true
			if given.By == Event {
				cell.Num = cell.Num.Add(given.Num)
			}
		case Count:
			cell.Known = true
			if variable.Counted.Local && v.Holds(variable.Counted) {
				cell.Num = cell.Num.Add(expr.One)
			}
		}
	}
}
