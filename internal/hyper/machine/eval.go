package machine

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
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
	state   []int64 // by slot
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
		return in.variable(e.Int)
	case term.Table:
		return in.values(e.Args[1+in.state[e.Args[0].Int]])
	case term.Case:
		for i := 0; i < len(e.Args); i += 2 {
			if guard, f := in.values(e.Args[i]); f != nil {
				return nil, f
			} else if guard[0] == 1 {
				return in.values(e.Args[i+1])
			}
		}
		return nil, &fault{e, "no guard of this case holds"}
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

func (in *interpreter) variable(v int64) (values []int64, f *fault) {
	def := in.m.Slots[v].Def
	if def == nil {
		return only(in.state[v]), nil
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

// assigned returns the values that e, an expression of the slot v, gives it. A definition must have just one.
func (in *interpreter) assigned(v int, e *term.Expr) ([]int64, *fault) {
	slot := &in.m.Slots[v]
	values, f := in.values(e)
	if slot.Def != nil {
		if len(values) > 1 {
			return nil, &fault{e, "the formula reads it, but it has several values"}
		}
		return values, f
	}
	for _, n := range values {
		if !slot.Domain.Has(n) {
			return nil, &fault{e, fmt.Sprintf("the value %d is outside the variable's type %.80s", n, slot.Domain)}
		}
	}
	return values, f
}

// Explain returns the input error for e, the Init, Next or Def of the slot v, in a reachable state; or nil if
// e has no fault there. The state is indexed by slot, and needs values only for what e reads.
func (m *Machine) Explain(v int, e *term.Expr, state []int64) error {
	_, f := m.interpret(state).assigned(v, e)
	if f == nil {
		return nil
	}
	slot, subject := &m.Slots[v], m.Slots[v].Name
	if e == slot.Init {
		subject = "init(" + subject + ")"
	} else if e == slot.Next {
		subject = "next(" + subject + ")"
	}
	var values []string
	for _, u := range m.support(e) {
		value := strconv.FormatInt(state[u], 10)
		if m.Slots[u].Type == expr.BoolType {
			value = [...]string{"FALSE", "TRUE"}[state[u]]
		}
		values = append(values, m.Slots[u].Name+" = "+value)
	}
	if values != nil {
		f.what += ", in a reachable state with " + strings.Join(values, ", ")
	}
	return m.Source.Errorf(f.at.Span, "%s: %s", subject, f.what)
}

// support returns the variables of the state that e reads, in order, through definitions too.
func (m *Machine) support(e *term.Expr) []int {
	var vars []int
	seen := make([]bool, len(m.Slots))
	var visit func(*term.Expr)
	visit = func(v *term.Expr) {
		if seen[v.Int] {
			return
		}
		seen[v.Int] = true
		if m.Slots[v.Int].Def != nil {
			m.Slots[v.Int].Def.EachVar(visit)
		} else {
			vars = append(vars, int(v.Int))
		}
	}
	e.EachVar(visit)
	slices.Sort(vars)
	return vars
}
