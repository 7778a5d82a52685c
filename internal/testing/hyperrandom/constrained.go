package hyperrandom

import (
	"fmt"
	"slices"
	"strings"
)

// State is x, y and b of a Constrained model.
type State [3]int

var (
	names   = [...]string{"x", "y", "b"}
	domains = [...][]int{{0, 1, 2, 3, 4, 5}, {0, 1, 3}, {0, 1}}
)

// part is an expression, as text and as a function of a state and the next. At a fault it has no values.
type part struct {
	text   string
	values func(now, next State) []int
}

// Constrained is a NuSMV model with constraints and fairness, together with its meaning as plain functions.
type Constrained struct {
	Text string

	init, next                [3]*part
	always                    [3]bool
	first, invar, trans, fair []part
}

// grammar draws expressions. They read the variables below now in this state, and those below next in the next.
type grammar struct {
	Dice
	now, next int
	faulty    bool
}

func constant(text string, values ...int) part {
	return part{text, func(State, State) []int { return values }}
}

// apply is an operator on parts that have one value.
func apply(format string, op func(a, b int) []int, left, right part) part {
	return part{fmt.Sprintf(format, left.text, right.text), func(now, next State) []int {
		a, b := left.values(now, next), right.values(now, next)
		if a == nil || b == nil {
			return nil
		}
		return op(a[0], b[0])
	}}
}

// choice is test ? yes : no, written in any way that means that.
func choice(text string, test, yes, no part) part {
	return part{text, func(now, next State) []int {
		switch holds := test.values(now, next); {
		case holds == nil:
			return nil
		case holds[0] == 1:
			return yes.values(now, next)
		}
		return no.values(now, next)
	}}
}

func truth(holds bool) []int {
	if holds {
		return []int{1}
	}
	return []int{0}
}

func (g grammar) variable(v int, otherwise part) part {
	if v < g.next && (v >= g.now || g.Roll(2) == 0) {
		return part{"next(" + names[v] + ")", func(_, next State) []int { return []int{next[v]} }}
	} else if v < g.now {
		return part{names[v], func(now, _ State) []int { return []int{now[v]} }}
	}
	return otherwise
}

// table has the values of the array t, whose first index is -1.
var table = []int{4, 1, 0, 3, 1}

func (g grammar) number(depth int) part {
	n := g.Roll(4)
	literal := constant(fmt.Sprint(n), n)
	if depth == 0 || g.Roll(2) == 0 {
		return g.variable([]int{0, 0, 0, 1, 1, 3}[g.Roll(6)], literal)
	}
	a, b := g.number(depth-1), g.number(0)
	switch roll := g.Roll(8); {
	case roll == 0:
		return apply("abs(%s - %s)", func(a, b int) []int { return []int{max(a-b, b-a)} }, a, b)
	case roll == 1:
		return apply("min(%s, %s)", func(a, b int) []int { return []int{min(a, b)} }, a, b)
	case roll == 2:
		test := g.condition(0)
		return choice(fmt.Sprintf("(%s ? %s : %s)", test.text, a.text, b.text), test, a, b)
	case roll == 3 && g.faulty:
		return apply("t[%s - %s]", func(a, b int) []int {
			if a-b < -1 || a-b > 3 {
				return nil
			}
			return []int{table[a-b+1]}
		}, a, b)
	case roll == 3:
		return apply("t[(%s + %s) mod 4]", func(a, b int) []int { return []int{table[(a+b)%4+1]} }, a, b)
	}
	return apply("(%s + %s)", func(a, b int) []int { return []int{a + b} }, a, literal)
}

func (g grammar) condition(depth int) part {
	yes, no := constant("TRUE", 1), constant("FALSE", 0)
	if depth == 0 || g.Roll(4) == 0 {
		a, b := g.number(min(depth, 1)), g.number(1)
		switch g.Roll(7) {
		case 0, 1:
			return g.variable(2, yes)
		case 2:
			return apply("%s < %s", func(a, b int) []int { return truth(a < b) }, a, b)
		case 3:
			return apply("%s != %s", func(a, b int) []int { return truth(a != b) }, a, b)
		case 4:
			return apply("%s in %s union 3..5", func(a, b int) []int { return truth(a == b || a >= 3 && a <= 5) }, a, g.number(0))
		}
		return apply("%s = %s", func(a, b int) []int { return truth(a == b) }, a, b)
	}
	a, b := g.condition(depth-1), g.condition(depth-1)
	switch g.Roll(5) {
	case 0:
		return choice(fmt.Sprintf("!(%s & %s)", a.text, b.text), a, choice("", b, no, yes), yes)
	case 1:
		return choice(fmt.Sprintf("(%s -> %s)", a.text, b.text), a, b, yes)
	case 2:
		return apply("((%s) xnor (%s))", func(a, b int) []int { return truth(a == b) }, a, b)
	}
	return choice(fmt.Sprintf("(%s | %s)", a.text, b.text), a, yes, b)
}

// value draws what is assigned to a variable.
func (g grammar) value(v int) *part {
	one := func() part {
		switch a, b := g.number(1), g.number(0); {
		case v == 2 && g.Roll(3) == 0:
			return constant("{TRUE, FALSE}", 0, 1)
		case v == 2:
			return g.condition(0)
		case g.Roll(4) == 0:
			return constant("0..1", 0, 1)
		case g.faulty && g.Roll(4) == 0:
			return a
		case v == 0:
			return apply("{%s mod 6, %s}", func(a, b int) []int { return []int{a % 6, b} }, a, b)
		default:
			return apply("(%s + %s) mod 2 * 3", func(a, b int) []int { return []int{(a + b) % 2 * 3} }, a, b)
		}
	}
	test, yes, no := g.condition(0), one(), one()
	return new(choice(fmt.Sprintf("case %s : %s; TRUE : %s; esac", test.text, yes.text, no.text), test, yes, no))
}

// Constrained draws a model. If faulty is set, it may have values outside their types and indices outside their array.
func (d Dice) Constrained(faulty bool) *Constrained {
	c := &Constrained{}
	var lines []string
	for v, name := range names {
		if d.Roll(8) == 0 {
			c.init[v], c.always[v] = grammar{d, v, 0, faulty}.value(v), true
			lines = append(lines, "ASSIGN "+name+" := "+c.init[v].text+";")
			continue
		}
		if d.Roll(2) == 0 {
			c.init[v] = grammar{d, v, 0, faulty}.value(v)
			lines = append(lines, "ASSIGN init("+name+") := "+c.init[v].text+";")
		}
		if d.Roll(2) == 0 {
			c.next[v] = grammar{d, 3, v, faulty}.value(v)
			lines = append(lines, "ASSIGN next("+name+") := "+c.next[v].text+";")
		}
	}
	sections := []struct {
		word       string
		parts      *[]part
		most, next int
	}{{"INIT", &c.first, 1, 0}, {"INVAR", &c.invar, d.Roll(2), 0}, {"TRANS", &c.trans, 3, 3}, {"FAIRNESS", &c.fair, 1 + d.Roll(2), 0}}
	for _, s := range sections {
		for range d.Roll(s.most + 1) {
			e := grammar{d, 3, s.next, faulty && s.word != "FAIRNESS"}.condition(d.Roll(3))
			*s.parts, lines = append(*s.parts, e), append(lines, s.word+" "+e.text)
		}
	}
	c.Text = "MODULE main VAR b : boolean; y : {0, 1, 3}; x : 0..5; t : array -1..3 of 0..4;\n"
	for i, n := range table {
		c.Text += fmt.Sprintf("ASSIGN t[%d] := %d; ", i-1, n)
	}
	if at := d.Roll(len(lines) + 1); d.Roll(2) == 0 {
		lines = slices.Insert(lines, at, "VAR p : part(x, y, b, t);\nMODULE part(x, y, b, t)")
	}
	c.Text += "\n" + strings.Join(lines, "\n")
	return c
}
