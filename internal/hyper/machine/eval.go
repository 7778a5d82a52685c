package machine

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/ada/ada/internal/hyper/term"
)

// maxListed is how many states a Choice may have, and how many values an expression.
const maxListed = 1 << 22

// arithmetic applies a binary operator to integers. It fails on a divisor of 0 and on a result past 64 bits.
func arithmetic(op term.Op, a, b int64) (n int64, ok bool) {
	switch op {
	case term.Add:
		return a + b, (a+b > a) == (b > 0)
	case term.Sub:
		return a - b, (a-b < a) == (b > 0)
	case term.Mul:
		return a * b, a == 0 || a*b/a == b && (a != -1 || b != math.MinInt64)
	case term.Div, term.Mod:
		if b == 0 {
			return 0, false
		} else if op == term.Mod {
			return a % b, true
		}
		return a / b, b != -1 || a != math.MinInt64
	case term.And:
		return a & b, true
	case term.Or:
		return a | b, true
	default:
		return term.Bit(op.Rel().Holds(cmp.Compare(a, b))), true
	}
}

// fault is why an expression has no value, or one that it must not have.
type fault struct {
	at   *term.Expr
	what string
}

// interpreter evaluates expressions in one state, as the manual defines them and with no regard for speed.
// It replays witnesses and explains faults, and the compiled code leaves it the rare operators on sets.
type interpreter struct {
	m       *Machine
	state   []int64 // see Machine.cell
	defined map[int64][]int64
}

func (m *Machine) interpret(state []int64) *interpreter {
	return &interpreter{m, state, map[int64][]int64{}}
}

// small holds each number at its own index, so that most sets of one value need no allocation.
var small = func() (numbers [256]int64) {
	for i := range numbers {
		numbers[i] = int64(i)
	}
	return numbers
}()

func only(n int64) []int64 {
	if n >= 0 && n < int64(len(small)) {
		return small[n : n+1 : n+1]
	}
	return []int64{n}
}

// values returns e's values, sorted. The caller must not change them.
func (in *interpreter) values(e *term.Expr) ([]int64, *fault) {
	switch e.Op {
	case term.Const:
		return only(e.Int), nil
	case term.Var:
		return in.variable(e)
	case term.Range:
		if values, ok := appendRange(nil, e); ok {
			return values, nil
		}
		return nil, &fault{e, "this range has more values than the limit of " + strconv.Itoa(maxListed) + " for an operand"}
	case term.Case, term.Table:
		arm, f := in.arm(e)
		if f != nil {
			return nil, f
		}
		return in.values(arm)
	}
	result, f := in.values(e.Args[0])
	switch {
	case f != nil || e.Op == term.ToInt:
		return result, f
	case e.Op == term.Not:
		return combine(e, term.Sub, []int64{1}, result)
	case e.Op == term.Neg:
		return combine(e, term.Sub, []int64{0}, result)
	}
	result = slices.Clip(result)
	for _, arg := range e.Args[1:] {
		if e.Op == term.And && result[len(result)-1] == 0 || e.Op == term.Or && result[0] == 1 {
			break
		}
		more, f := in.values(arg)
		if f == nil && e.Op == term.Set {
			result = append(result, more...)
		} else if f == nil {
			result, f = combine(e, e.Op, result, more)
		}
		if f != nil {
			return nil, f
		}
	}
	if e.Op == term.Set {
		result = sorted(result)
	}
	return result, nil
}

// arm returns the argument that a Case or a Table picks.
func (in *interpreter) arm(e *term.Expr) (*term.Expr, *fault) {
	if e.Op == term.Table {
		return e.Args[1+in.state[e.Args[0].Int]], nil
	}
	for i := 0; i < len(e.Args); i += 2 {
		if guard, f := in.values(e.Args[i]); f != nil {
			return nil, f
		} else if guard[0] == 1 {
			return e.Args[i+1], nil
		}
	}
	return nil, &fault{e, cmp.Or(e.Name, "no guard of this case holds")}
}

// appendRange appends the values of a Range, unless they are too many.
func appendRange(list []int64, e *term.Expr) ([]int64, bool) {
	domain := Domain{Min: e.Args[0].Int, Max: e.Args[1].Int}
	if domain.Size() > maxListed {
		return nil, false
	}
	for i := range domain.Size() {
		list = append(list, domain.At(i))
	}
	return list, true
}

func (in *interpreter) variable(e *term.Expr) (values []int64, f *fault) {
	v, def := e.Int, in.m.Slots[e.Int].Def
	if def == nil {
		return only(in.state[in.m.cell(e)]), nil
	}
	values = in.defined[v]
	if values == nil {
		values, f = in.values(def)
		in.defined[v] = values
	}
	return values, f
}

func sorted(values []int64) []int64 {
	slices.Sort(values)
	return slices.Compact(values)
}

func combine(e *term.Expr, op term.Op, left, right []int64) ([]int64, *fault) {
	if len(left)*len(right) > maxListed {
		return nil, &fault{e, "this combines more values than the limit of " + strconv.Itoa(maxListed)}
	}
	if len(left)*len(right) == 1 {
		if n, ok := arithmetic(op, left[0], right[0]); ok {
			return only(n), nil
		}
	}
	results := make([]int64, 0, len(left)*len(right))
	for _, a := range left {
		for _, b := range right {
			n, ok := arithmetic(op, a, b)
			if !ok && b == 0 {
				return nil, &fault{e, "this divides by zero"}
			} else if !ok {
				return nil, &fault{e, "this is past the limit of 64 bits"}
			}
			results = append(results, n)
		}
	}
	return sorted(results), nil
}

// eachSpan calls visit on intervals that make up e's values, so that it need list no Range.
// It passes over the definitions in seen, and adds to them.
func (in *interpreter) eachSpan(e *term.Expr, seen map[int64]bool, visit func(low, high int64)) *fault {
	switch {
	case e.Op == term.Range:
		visit(e.Args[0].Int, e.Args[1].Int)
		return nil
	case e.Op == term.Set:
		for _, arg := range e.Args {
			if f := in.eachSpan(arg, seen, visit); f != nil {
				return f
			}
		}
		return nil
	case e.Op == term.Case:
		arm, f := in.arm(e)
		if f != nil {
			return f
		}
		return in.eachSpan(arm, seen, visit)
	case e.Op == term.Var && e.Many:
		if seen[e.Int] {
			return nil
		}
		seen[e.Int] = true
		return in.eachSpan(in.m.Slots[e.Int].Def, seen, visit)
	}
	values, f := in.values(e)
	for _, n := range values {
		visit(n, n)
	}
	return f
}

// assigned returns the values that e, an expression of the slot v or nil, gives it. A definition must have just one.
func (in *interpreter) assigned(v int, e *term.Expr) (spans []Domain, f *fault) {
	slot := &in.m.Slots[v]
	if e == nil {
		return []Domain{slot.Domain}, nil
	}
	f = in.eachSpan(e, map[int64]bool{}, func(low, high int64) { spans = append(spans, Domain{Min: low, Max: high}) })
	if f != nil {
		return nil, f
	}
	for _, span := range spans {
		if slot.Def != nil && (span.Min != spans[0].Min || span.Max != spans[0].Min) {
			return nil, &fault{e, "the formula reads it, but it has several values"}
		} else if slot.Def == nil && !slot.Domain.covers(span.Min, span.Max) {
			return nil, &fault{e, in.m.outside(slot, span)}
		}
	}
	return spans, nil
}

// Folded returns e as a constant if it is arithmetic on constants that has a value, and else as it is.
func Folded(e *term.Expr) *term.Expr {
	if e.Op < term.Neg || e.Op > term.Mod || slices.ContainsFunc(e.Args, func(arg *term.Expr) bool { return arg.Op != term.Const }) {
		return e
	}
	values, f := (&interpreter{}).values(e)
	if f != nil {
		return e
	}
	return &term.Expr{Type: e.Type, Int: values[0], Span: e.Span}
}
