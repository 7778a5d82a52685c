// Package hyperrandom draws systems and formulas for the tests of the hyper engines, as text.
// Every system has the integers x and y and the Boolean b, and those are what a formula reads.
package hyperrandom

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// Dice draws with even odds, which suits grammars better than rapid's bias toward small values.
type Dice struct{ *rapid.T }

// Roll returns a number from 0 to n-1.
func (d Dice) Roll(n int) int {
	roll := 0
	for range 6 {
		roll *= 2
		if rapid.Bool().Draw(d.T, "") {
			roll++
		}
	}
	return roll % n
}

func (d Dice) pick(choices ...string) string { return choices[d.Roll(len(choices))] }

// Explicit draws an explicit system of up to most states. With finite set it has finitely many traces:
// it branches only toward higher numbers, into a cycle of its last states.
func (d Dice) Explicit(most int, finite bool) string {
	n := 1 + d.Roll(most)
	cycle := n - 1 - d.Roll(min(n, 3))
	var b strings.Builder
	fmt.Fprintf(&b, "Variables: (\"x\" Int) (\"y\" Int) (\"b\" Bool)\nInit: 0 %d\n--BODY--\n", d.Roll(n))
	for s := range n {
		fmt.Fprintf(&b, "State: %d {(\"x\" %d) (\"y\" %d) (\"b\" %s)}\n", s, d.Roll(3), d.Roll(2), d.pick("true", "false"))
		for range 1 + d.Roll(3) {
			switch {
			case !finite:
				fmt.Fprintf(&b, "%d ", d.Roll(n))
			case s < cycle:
				fmt.Fprintf(&b, "%d ", s+1+d.Roll(n-s-1))
			default:
				fmt.Fprintf(&b, "%d ", cycle+(s+1-cycle)%(n-cycle))
			}
		}
		b.WriteByte('\n')
	}
	return b.String() + "--END--\n"
}

// NuSMV draws a model. Unless safe is set, it may have range and case errors.
func (d Dice) NuSMV(safe bool) string {
	var b strings.Builder
	b.WriteString("MODULE main\nVAR x : 0..3; y : {0, 1, 3}; b : boolean; z : -2..2;\n")
	fmt.Fprintf(&b, "DEFINE d := %s;\nASSIGN\n", d.condition(1, safe, "b"))
	assign := func(name, init, next string) {
		if d.Roll(5) > 0 {
			fmt.Fprintf(&b, "init(%s) := %s;\n", name, init)
		}
		if d.Roll(6) > 0 {
			fmt.Fprintf(&b, "next(%s) := %s;\n", name, next)
		}
	}
	cases := func(value func() string) string {
		text := "case "
		for range d.Roll(4) * d.Roll(4) {
			text += d.condition(2, safe, "d") + " : " + value() + "; "
		}
		if !safe && d.Roll(4) == 0 {
			return text + d.condition(1, safe, "d") + " : " + value() + "; esac"
		}
		return text + "TRUE : " + value() + "; esac"
	}
	number := func(fitting ...string) func() string {
		return func() string {
			if !safe && d.Roll(5) == 0 {
				return d.number(2, safe)
			}
			return d.pick(fitting...)
		}
	}
	assign("x", d.pick("0", "y", "{1, 2}"), cases(number("0", "y", "x", "(x + 1) mod 4", "3 - x", "{x, 1}", "x / 2", "{0, 1} + {0, 2}", "z + 2 > 3 ? 0 : z + 2", "{x, 1} = y ? 2 : x")))
	assign("y", d.pick("0", "{1, 3}"), cases(number("y", "{0, 1}", "toInt(b)", "3 * toInt(d)", "y union 3")))
	assign("z", d.pick("0", "x - 1"), cases(number("-z", "z", "x - 2", "{-1, 1}")))
	assign("b", d.pick("TRUE", "x = 0"), cases(func() string { return d.pick("{TRUE, FALSE}", "!b", d.condition(1, safe, "d")) }))
	return b.String()
}

func (d Dice) number(depth int, safe bool) string {
	if depth == 0 || d.Roll(2) == 0 {
		return d.pick("x", "y", "z", "x", "0", "1", "2", "-1")
	} else if safe {
		return "(" + d.number(depth-1, safe) + d.pick(" + ", " - ") + d.number(depth-1, safe) + ")"
	}
	return "(" + d.number(depth-1, safe) + d.pick(" + ", " - ", " + ", " * ", " / ", " mod ", " union ") + d.number(depth-1, safe) + ")"
}

func (d Dice) condition(depth int, safe bool, flag string) string {
	switch roll := d.Roll(8); {
	case roll == 0:
		return d.pick("b", "!b", flag)
	case roll < 3:
		return fmt.Sprintf("x = %d", d.Roll(5))
	case roll < 5 || depth == 0:
		return d.number(1, safe) + d.pick(" = ", " != ", " < ", " <= ", " > ", " >= ") + d.number(0, safe)
	}
	return d.pick("(", "(", "!(") + d.condition(depth-1, safe, flag) + d.pick(" & ", " & ", " | ", " -> ", " <-> ") + d.condition(depth-1, safe, flag) + ")"
}

// Formula draws a formula with the given prefix: f is forall and e exists; A and E bind propositions.
// Its body nests up to depth operators.
func (d Dice) Formula(prefix string, depth int) string {
	var text string
	var traces, propositions []string
	for i, letter := range prefix {
		name := fmt.Sprintf("T%d", i)
		if letter == 'f' || letter == 'e' {
			traces = append(traces, name)
		} else {
			propositions = append(propositions, name)
		}
		text += map[rune]string{'f': "forall", 'e': "exists", 'A': "A", 'E': "E"}[letter] + " " + name + ". "
	}
	atom := func() string {
		if propositions != nil && (traces == nil || d.Roll(3) == 0) {
			return "{" + d.pick(propositions...) + "}"
		}
		shape := d.pick(`"b"_%[1]s`, `{"b"_%s = "b"_%s}`, `{"x"_%s = "x"_%s}`, `{"x"_%s < "x"_%s}`, `{"y"_%s != "y"_%s}`,
			`{"x"_%s - "y"_%s >= 1}`, `{"x"_%s = 1 | !"b"_%s}`, `{"y"_%[1]s <= 0}`)
		return fmt.Sprintf(shape, d.pick(traces...), d.pick(traces...))
	}
	return text + d.Body(depth, atom)
}

// Body draws a body over atoms, which nests up to depth operators.
func (d Dice) Body(depth int, atom func() string) string {
	switch roll := d.Roll(10); {
	case depth == 0 || roll == 0:
		return atom()
	case roll < 5:
		return d.pick("!", "X ", "F ", "G ", "G ", "G F ", "F G ") + d.Body(depth-1, atom)
	}
	sign := d.pick(" & ", " & ", " & ", " | ", " | ", " -> ", " <-> ", " xor ", " U ", " U ", " W ", " R ", " M ")
	return "(" + d.Body(depth-1, atom) + sign + d.Body(depth-1, atom) + ")"
}

// Prefix draws one of prefixes.
func (d Dice) Prefix(prefixes ...string) string { return d.pick(prefixes...) }
