// Package term is the expressions of hyper atoms and of NuSMV models.
// Unlike package expr it has products of variables, division that truncates, cases and sets of values.
package term

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// Op is the outermost operator of an Expr.
type Op uint8

// The operators. An atom uses those up to Mul. A reader spells `->`, `<->`, `xor`, `? :` and toBool with these.
const (
	Const Op = iota // Int, or Exact if that is set
	Var             // the variable Int of a system; in an atom, on Trace
	Not
	And // of two or more, left to right, stopping at the first that settles it
	Or  // likewise
	Eq
	NotEq
	Less
	GreaterEq
	Greater
	LessEq
	Neg
	Add
	Sub
	Mul
	Div   // truncates toward zero
	Mod   // has the sign of Args[0]
	ToInt // 1 for true
	Case  // guard, value, guard, value...: the value of the first guard that can only be true
	Set   // the union of its arguments' values
	Table // Args[1+i], where Args[0] is a variable with the value i
	Range // the integers from the constant Args[0] to the constant Args[1], which are too many for a Set
)

// Expr is an expression. It is immutable once typed, and expressions may share parts.
// An operator applied to sets of values gives the results of all combinations.
type Expr struct {
	Op      Op
	Type    expr.Type
	Many    bool  // it may have several values
	Partial bool  // it may have none: no guard of a Case holds, a divisor is 0, or a result leaves 64 bits
	Primed  bool  // a variable of the state has its value after the step; anything else reads such a variable
	Height  int32 // 0 for a leaf
	Trace   int   // the index of a quantifier in the prefix
	Int     int64 // a Boolean is 0 or 1
	Exact   *expr.Value
	Name    string // of a Var; of a Case, if set, what it means that no guard holds
	Args    []*Expr
	Span    source.Span
}

// New returns op applied to args. If they are typed, so is the result.
func New(op Op, args ...*Expr) *Expr {
	e := &Expr{Op: op, Args: args}
	if len(args) > 0 {
		e.Span = args[0].Span.Join(args[len(args)-1].Span)
	}
	e.derive()
	return e
}

// derive works out what follows from the arguments.
func (e *Expr) derive() {
	e.Type, e.Many, e.Partial = expr.BoolType, e.Op == Set || e.Op == Range, e.Op >= Neg && e.Op <= Mod
	for i, arg := range e.Args {
		e.Many = e.Many || arg.Many && (e.Op != Case || i%2 == 1)
		e.Partial = e.Partial || arg.Partial
		e.Primed = e.Primed || arg.Primed
		e.Height = max(e.Height, arg.Height+1)
	}
	switch last := len(e.Args) - 1; {
	case last < 0:
	case e.Op >= Case:
		e.Type = e.Args[last].Type
		e.Partial = e.Partial || e.Op == Case && !e.Args[last-1].Is(1)
	case e.Op >= Neg:
		e.Type = expr.IntType
		if e.Args[0].Type == expr.RatType || e.Args[last].Type == expr.RatType {
			e.Type = expr.RatType
		}
	}
}

// Int returns an integer constant.
func Int(n int64) *Expr { return &Expr{Type: expr.IntType, Int: n} }

// Bool returns a Boolean constant.
func Bool(b bool) *Expr { return &Expr{Type: expr.BoolType, Int: Bit(b)} }

// Bit is 1 for true and 0 for false.
func Bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Is reports whether e is the constant n.
func (e *Expr) Is(n int64) bool { return e.Op == Const && e.Exact == nil && e.Int == n }

// Compares reports whether op is a comparison.
func (op Op) Compares() bool { return op >= Eq && op <= LessEq }

// Rel returns the comparison that op is.
func (op Op) Rel() expr.Rel { return expr.Rel(op - Eq) }

// EachVar calls visit on every occurrence of a variable.
func (e *Expr) EachVar(visit func(*Expr)) {
	if e.Op == Var {
		visit(e)
	}
	for _, arg := range e.Args {
		arg.EachVar(visit)
	}
}

// Traces returns the quantifiers that an atom reads, in order.
func (e *Expr) Traces() []int {
	var traces []int
	e.EachVar(func(v *Expr) {
		if at, found := slices.BinarySearch(traces, v.Trace); !found {
			traces = slices.Insert(traces, at, v.Trace)
		}
	})
	return traces
}

// Decode returns the integer or Boolean that n stands for.
func Decode(t expr.Type, n int64) expr.Value {
	if t == expr.BoolType {
		return expr.Value{Bool: n != 0}
	}
	return expr.Value{Num: expr.Int(n)}
}

// Encode undoes Decode. It fails on a number that is no integer of 64 bits.
func Encode(t expr.Type, x expr.Value) (n int64, ok bool) {
	if t == expr.BoolType {
		return Bit(x.Bool), true
	}
	return x.Num.Int64()
}

// Eval returns the exact value of an atom or of a part of one.
func (e *Expr) Eval(read func(v *Expr) expr.Value) expr.Value {
	switch e.Op {
	case Const:
		if e.Exact != nil {
			return *e.Exact
		}
		return Decode(e.Type, e.Int)
	case Var:
		return read(e)
	case Not:
		return expr.Value{Bool: !e.Args[0].Eval(read).Bool}
	case And, Or:
		settles := e.Op == Or
		settled := slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Eval(read).Bool == settles })
		return expr.Value{Bool: settled == settles}
	case Neg:
		return expr.Value{Num: e.Args[0].Eval(read).Num.Neg()}
	}
	a, b := e.Args[0].Eval(read), e.Args[1].Eval(read)
	switch e.Op {
	case Eq, NotEq:
		return expr.Value{Bool: a.Equal(b) == (e.Op == Eq)}
	case Add:
		return expr.Value{Num: a.Num.Add(b.Num)}
	case Sub:
		return expr.Value{Num: a.Num.Sub(b.Num)}
	case Mul:
		return expr.Value{Num: a.Num.Mul(b.Num)}
	default:
		return expr.Value{Bool: e.Op.Rel().Holds(a.Num.Cmp(b.Num))}
	}
}
