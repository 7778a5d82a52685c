package formats

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

// The random programs have a : 2 and b : 1, which a memory holds in that order.
// Each piece is drawn as its text together with what the manual says that it does.
type (
	memory     = []int64
	expression = func(memory) []int64
	// statement takes one step, and calls then with each memory after it and the statements that it leaves to do.
	statement func(m memory, then func(memory, ...statement))
)

func drawExpression(d hyperrandom.Dice, width, depth int) (string, expression) {
	roll := d.Roll(7)
	switch {
	case depth == 0 && width == 2:
		return "a", func(m memory) []int64 { return m[:2] }
	case depth == 0 && roll == 0:
		return "true", func(memory) []int64 { return []int64{1} }
	case depth == 0:
		return "b", func(m memory) []int64 { return m[2:] }
	case roll < 2 && width == 1:
		text, e := drawExpression(d, 2, depth-1)
		return fmt.Sprintf("(%s[%d])", text, roll), func(m memory) []int64 { return e(m)[roll : roll+1] }
	case roll == 0:
		text, e := drawExpression(d, 1, depth-1)
		return "(2 * " + text + ")", func(m memory) []int64 { return slices.Repeat(e(m), 2) }
	case roll < 3 && width == 2:
		left, e := drawExpression(d, 1, depth-1)
		right, f := drawExpression(d, 1, depth-1)
		return "(" + left + " @ " + right + ")", func(m memory) []int64 { return slices.Concat(e(m), f(m)) }
	}
	left, e := drawExpression(d, width, depth-1)
	right, f := drawExpression(d, width, depth-1)
	form := d.Roll(3)
	return fmt.Sprintf([]string{"(%s & !%s)", "(!%s | %s)", "(%[1]s | %[2]s & !%[1]s)"}[form], left, right), func(m memory) (bits []int64) {
		for i, x := range e(m) {
			y := f(m)[i]
			bits = append(bits, []int64{x &^ y, (1 - x) | y, x | y}[form])
		}
		return bits
	}
}

func skip(m memory, then func(memory, ...statement)) { then(m) }

// branch goes on with yes or with no.
func branch(d hyperrandom.Dice, yes, no *[]statement) (string, statement) {
	text, test := drawExpression(d, 1, d.Roll(3))
	if d.Roll(4) == 0 {
		text = "*"
	}
	return text, func(m memory, then func(memory, ...statement)) {
		if text == "*" || test(m)[0] == 1 {
			then(m, *yes...)
		}
		if text == "*" || test(m)[0] == 0 {
			then(m, *no...)
		}
	}
}

func drawIf(d hyperrandom.Dice, depth int) (string, statement) {
	block, yes := drawBlock(d, depth)
	rest, no := "", []statement{skip}
	if roll := d.Roll(3); roll == 0 {
		rest, no = drawBlock(d, depth)
		rest = " else " + rest
	} else if roll == 1 && depth > 0 {
		rest, no[0] = drawIf(d, depth-1)
		rest = " el" + rest
	}
	test, s := branch(d, &yes, &no)
	return "if " + test + " " + block + rest, s
}

func drawStatement(d hyperrandom.Dice, depth int) (string, statement) {
	switch roll := d.Roll(8); {
	case roll == 0:
		return "SKIP;", skip
	case roll == 1:
		return "b = *;", func(m memory, then func(memory, ...statement)) {
			then(memory{m[0], m[1], 0})
			then(memory{m[0], m[1], 1})
		}
	case roll == 2 && depth > 0:
		block, body := drawBlock(d, depth-1)
		test, s := branch(d, &body, new([]statement))
		body = append(body, s)
		return "while " + test + " " + block, s
	case roll < 5 && depth > 0:
		return drawIf(d, depth-1)
	case roll%2 == 0:
		text, e := drawExpression(d, 1, d.Roll(3))
		return "b = " + text + ";", func(m memory, then func(memory, ...statement)) { then(slices.Concat(m[:2], e(m))) }
	}
	text, e := drawExpression(d, 2, 1+d.Roll(2))
	return "a = " + text + ";", func(m memory, then func(memory, ...statement)) { then(slices.Concat(e(m), m[2:])) }
}

func drawBlock(d hyperrandom.Dice, depth int) (block string, statements []statement) {
	for range 1 + d.Roll(2) + depth {
		text, s := drawStatement(d, depth)
		block, statements = block+text+"\n", append(statements, s)
	}
	return "{\n" + block + "}", statements
}

func TestProgramsRunAsAnInterpreterRunsThem(t *testing.T) {
	const steps = 12
	seeded.Check(t, 300, func(t *rapid.T) {
		text, program := drawBlock(hyperrandom.Dice{T: t}, 2)
		want := map[string]bool{}
		var run func(trace string, left int, m memory, todo []statement)
		run = func(trace string, left int, m memory, todo []statement) {
			trace += spell(m)
			if left == 1 {
				want[trace] = true
			} else if len(todo) == 0 {
				run(trace+" ", left-1, m, nil)
			} else {
				todo[0](m, func(m memory, more ...statement) { run(trace+" ", left-1, m, slices.Concat(more, todo[1:])) })
			}
		}
		run("", steps, memory{0, 0, 0}, program)
		got := traces(must(parse("a : 2; b : 1;\n"+text, Program)), steps, "a@0", "a@1", "b@0")
		if !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
			t.Fatalf("%s\ngot %q\nwant %v", text, got, want)
		}
	})
}
