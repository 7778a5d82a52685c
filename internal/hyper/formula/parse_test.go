package formula

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/hyperrandom"
	"github.com/ada/ada/internal/testing/seeded"
)

func parse(text string) (*Formula, error) {
	return Parse(&source.Text{File: "f.hq", Line: 1, Body: text})
}

const prefix = "E a. E b. E c. "

var groupings = []struct{ text, want, note string }{
	{"!{a} U X {b} & {c} | {a} -> {b} <-> {c}", "((((!{a} U X {b}) & {c}) | {a}) -> {b}) <-> {c}", ""},
	{"{a} xor {b} -> {c} | {a} & {b} M {c}", "{a} xor ({b} -> ({c} | ({a} & ({b} M {c}))))", ""},
	{"{a} U {b} W {c} R {a}", "(({a} U {b}) W {c}) R {a}", "a chain of U, W, R and M"},
	{"{a} U ({b} U {c})", "{a} U ({b} U {c})", ""},
	{"({a} -> {b}) -> {c}", "({a} -> {b}) -> {c}", ""},
	{"{a} -> {b} & {a} -> {c}", "({a} -> ({b} & {a})) -> {c}", "a chain of ->"},
	{"GF{a}&XXtrue&G1|F!0", "(G F {a} & X X 1 & G 1) | F !0", ""},
	{"{!a = b & c | a}", "{!(a = b) & c | a}", ""},
	{"{-1 * 2 + 3 <= 4 - (5 - 6)}", "{-1 * 2 + 3 <= 4 - (5 - 6)}", ""},
	{"{1 - 2 + 3 == 2}", "{(1 - 2) + 3 = 2}", "a - b + c"},
	{"{1 + 2 - 3 = 0.5}", "{(1 + 2) - 3 = 0.5}", ""},
	{"forall\ta.\r\nexists B .\u00a0\"x y\"_a U {\"s\"_B = \"a\\\"b\"}\r\n", `forall a. exists B. {"x y"_a} U {"s"_B = "a\"b"}`, ""},
}

func TestGrouping(t *testing.T) {
	for _, c := range groupings {
		f, err := parse(prefix + c.text)
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
		} else if notes := strings.Join(f.Notes, ";"); f.String() != prefix+c.want || (notes == "") != (c.note == "") || !strings.Contains(notes, c.note) {
			t.Errorf("%s: read as %s, with the notes %q", c.text, f, notes)
		}
	}
}

func TestRefusals(t *testing.T) {
	const deep = "f.hq:1: nested deeper than the limit of 10,000"
	many := func(text string) string { return strings.Repeat(text, 10_001) }
	var quantifiers string
	for i := range 65 {
		quantifiers += fmt.Sprintf("forall T%d. ", i)
	}
	for text, want := range map[string]string{
		"":                                      "f.hq:1: expected a formula",
		"forall A G 1":                          `f.hq:1: expected ".", found "G"`,
		"forall A. exists A. 1":                 "A is quantified twice",
		"forall A.\nG exists B. 1":              "f.hq:2: a quantifier must stand at the start",
		"forall Left.\n\n\"x\"_Lfet":            `f.hq:3: no quantifier binds the trace "Lfet"; did you mean "Left"?`,
		"forall A. {x}":                         `a variable is written as in "x"_A`,
		"forall A. {\"x_A}\n":                   "this quote is never closed",
		"forall A. \"x\\\n\"_A":                 "f.hq:1: this quote is never closed",
		"forall A. \"x\\":                       "f.hq:1: this quote is never closed",
		"forall A. (G \"x\"_A":                  `expected ")", but the text ends`,
		"1 1":                                   "expected an operator or the end",
		"{1/0 = 1}":                             "f.hq:1: ",
		"{" + strings.Repeat("9", 1001) + "=1}": "limit of 1,000 digits",
		quantifiers + "1":                       "limit of 64",
		strings.Repeat("1&", maxOperands) + "1": "limit of 1,000,000",
		many("(") + "1":                         deep,
		many("X") + "1":                         deep,
		many("1 U ") + "1":                      deep,
		"{" + many("-") + "1":                   deep,
		"{" + many("1 + ") + "1":                deep,
	} {
		if _, err := parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.50q: got %v, want %q", text, err, want)
		}
	}
}

// readsBack fails unless what f prints is read as f.
func readsBack(t rapid.TB, f *Formula) {
	if again, err := parse(f.String()); err != nil || again.String() != f.String() {
		t.Fatalf("%s reads back as %v: %v", f, again, err)
	}
}

func TestWhatIsPrintedReadsBack(t *testing.T) {
	seeded.Check(t, 300, func(t *rapid.T) {
		f, err := parse(hyperrandom.Dice{T: t}.Formula("fEe", 4))
		if err != nil {
			t.Fatal(err)
		}
		readsBack(t, f)
	})
}

func FuzzParse(f *testing.F) {
	for _, c := range groupings {
		f.Add(prefix + c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Printing adds brackets, which could take a long formula past the limit of nesting.
		if f, err := parse(text); err == nil && len(text) < 1000 {
			readsBack(t, f)
		}
	})
}
