package ruleoracle

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// Activities are those that a rule tests. Its columns are x and y.
var Activities = []string{"a", "b", "c"}

// Formula is a rule.
type Formula struct {
	op          string
	window      window
	p, q        *Formula
	name        string // of an activity, or of a let's variable
	left, right *term
}

type window struct {
	from, to int
	unit     string
}

const endless = math.MaxInt

type term struct {
	op       string
	name     string
	counted  *Formula
	args     [2]*term
	constant int // is added
}

func (f *Formula) direction() int {
	if strings.Contains("OHS", f.op) {
		return -1
	}
	return 1
}

func (w window) String() string {
	switch {
	case w.to != endless:
		return fmt.Sprintf("[%d%s,%d%[2]s]", w.from, w.unit, w.to)
	case w.from > 0:
		return fmt.Sprintf("[>=%d%s]", w.from, w.unit)
	default:
		return ""
	}
}

func (f *Formula) String() string {
	switch {
	case f.op == "activity":
		return `"` + f.name + `"`
	case f.op == "let":
		return fmt.Sprintf("(let %s = %s in %s)", f.name, f.left, f.p)
	case f.left != nil:
		return fmt.Sprintf("(%s %s %s)", f.left, f.op, f.right)
	case f.p == nil:
		return f.op
	case f.q == nil:
		return fmt.Sprintf("(%s%s %s)", f.op, f.window, f.p)
	default:
		return fmt.Sprintf("(%s %s%s %s)", f.p, f.op, f.window, f.q)
	}
}

func (t *term) String() string {
	text := t.name
	switch t.op {
	case "constant":
		return fmt.Sprint(t.constant)
	case "sum":
		text = "sum(" + t.name + ")"
	case "count":
		text = "count(" + t.counted.String() + ")"
	case "distance":
		text = fmt.Sprintf("abs(%s - (%s))", t.args[0], t.args[1])
	}
	if t.constant != 0 {
		text += fmt.Sprint(" + ", t.constant)
	}
	return text
}

// Dice draws rules.
type Dice struct {
	*rand.Rand
	Units []string // of bounds: "" for steps, "h" and "d"

	variables []string
	pastOnly  bool
}

// Pick returns one of the choices.
func Pick[T any](d Dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// Rule draws a formula, more often than not of the form that people write.
func (d Dice) Rule(depth int) *Formula {
	if d.IntN(3) == 0 {
		return d.formula(depth + 1)
	}
	demand := d.formula(depth)
	if d.IntN(2) == 0 {
		demand = d.let(depth)
	}
	outer := Pick(d, [2]string{"G", "->"}, [2]string{"G", "->"}, [2]string{"F", "&&"})
	whole := window{to: endless}
	return &Formula{op: outer[0], window: whole, p: &Formula{op: outer[1], window: whole, p: d.activity(), q: demand}}
}

func (d Dice) activity() *Formula { return &Formula{op: "activity", name: Pick(d, Activities...)} }

func (d Dice) let(depth int) *Formula {
	f := &Formula{op: "let", name: Pick(d, "v", "w"), left: d.term()}
	d.variables = append(slices.Clone(d.variables), f.name)
	f.p = d.formula(depth)
	return f
}

func (d Dice) formula(depth int) *Formula {
	if depth <= 0 || d.IntN(10) == 0 {
		return d.atom()
	}
	operators := "U F G R W X S O H Y ! && && || -> <-> let"
	if d.pastOnly {
		operators = "S O H Y ! && ||"
	}
	f := &Formula{op: Pick(d, strings.Fields(operators)...), window: window{to: endless}}
	if f.op == "let" {
		return d.let(depth - 1)
	}
	if strings.Contains("USFGOHRW", f.op) && d.IntN(2) == 0 {
		f.window.unit, f.window.from = Pick(d, d.Units...), Pick(d, 0, 0, 1, 2, 3)
		if f.window.from == 0 || d.IntN(3) > 0 {
			f.window.to = f.window.from + Pick(d, 0, 1, 2, 6)
		}
	}
	f.p = d.formula(depth - 1)
	if strings.Contains("U S R W && || <->", f.op) {
		f.q = d.formula(depth - 1)
	}
	return f
}

func (d Dice) atom() *Formula {
	test := &Formula{op: Pick(d, "==", "==", "!=", "<", ">="), left: d.term(), right: &term{op: "constant", constant: d.IntN(4)}}
	switch roll := d.IntN(12); {
	case d.variables != nil && roll < 8:
		test.right = &term{op: "variable", name: Pick(d, d.variables...), constant: Pick(d, 0, 0, 1)}
		if roll < 3 {
			return &Formula{op: "&&", window: window{to: endless}, p: d.activity(), q: test}
		}
		return test
	case roll < 3:
		return test
	case roll == 11:
		return &Formula{op: "true"}
	default:
		return d.activity()
	}
}

func (d Dice) term() *term {
	column := &term{op: "column", name: Pick(d, "x", "x", "y")}
	switch roll := d.IntN(12); {
	case roll == 0:
		return &term{op: "sum", name: column.name}
	case roll == 1:
		d.variables, d.pastOnly = nil, true
		return &term{op: "count", counted: d.formula(d.IntN(3))}
	case roll == 2 && d.variables != nil:
		return &term{op: "distance", args: [2]*term{column, {op: "variable", name: Pick(d, d.variables...)}}}
	default:
		return column
	}
}
