package formats

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/source"
)

func parse(text string, format Format) (*machine.Machine, error) {
	decoded, err := Decode("s", []byte(text))
	if err != nil {
		return nil, err
	}
	return Machine(decoded, format)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// traces lists, in order, the values that some variables can take over the first steps, as in "0,1 2,1".
func traces(m *machine.Machine, steps int, names ...string) []string {
	var vars []int
	for _, name := range names {
		vars = append(vars, slices.IndexFunc(m.Vars(), func(v system.Var) bool { return v.Name == name && !v.Hidden }))
	}
	g := must(m.Unfold(slices.Sorted(slices.Values(vars))))
	type end struct {
		trace string
		next  system.Choice
	}
	ends, values := map[end]bool{{"", must(g.Start(system.Until(context.Background())))}: true}, make([]int64, len(vars))
	for range steps {
		longer := map[end]bool{}
		for e := range ends {
			for _, s := range must(g.Members(e.next)) {
				must(0, g.Read(s, vars, values))
				longer[end{e.trace + " " + spell(values), must(g.After(s))}] = true
			}
		}
		ends = longer
	}
	var all []string
	for e := range ends {
		all = append(all, e.trace[1:])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func spell(values []int64) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(values), "[]"), " ", ",")
}

const (
	module   = "MODULE main\n"
	explicit = "Variables: (\"x\" Int) (\"b\" Bool)\nInit: 5\n--BODY--\n"
)

var readings = []struct{ text, variable, want string }{
	{module + "VAR x : {7, 2}; ASSIGN init(x) := 7;", "x", "7 2 2|7 2 7|7 7 2|7 7 7"},
	{module + "ASSIGN next(x) := x; init(x) := y - 1; VAR x : -1..3; y : 0..1;", "x", "-1 -1 -1|0 0 0"},
	{"-- é, and in Latin-1: \xe9\r\nMODULE main--\rVAR x-1 : 0..3; ASSIGN init(x-1) := 2; next(x-1) := x-1 / 2;--", "x-1", "2 1 0"},
	{module + "VAR a : array 1..2 of array -1..0 of 4..4; DEFINE p.q$# := a[2][-1];", "p.q$#", "4 4 4"},
	{explicit + `State: 9 {("b" false) ("x" -3)} 9 5 State: 5 {("x" 1) ("b" true)} 9 --END--`, "x", "1 -3 -3|1 -3 1"},
	{explicit + `State: 5 {("x" 1) } 6 State: 6 {"b" ("x" 1) } 5 --END--`, "b", "0 1 0"},
	{"\xff\xfea\x00:\x001\x00;\x00a\x00=\x00t\x00;\x00", "a@0", "0 1 1"},
	{"t : 1; x : 1; x = !f; x = t;", "x@0", "0 1 0"},
	{"a : 3; a = (2 * t @ f)[1, 3]; -- 1 0 1 0", "a@1", "0 1 1"},
	{"a : 1; if * { a = true; }", "a@0", "0 0 0|0 0 1"},
}

func TestReadings(t *testing.T) {
	for _, c := range slices.Concat(readings, nusmvReadings) {
		if m, err := parse(c.text, ""); err != nil {
			t.Errorf("%s: %v", c.text, err)
		} else if got := strings.Join(traces(m, 3, c.variable), "|"); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

// Each expression has another value, or none, if two neighbouring levels of operators change places.
func TestNuSMVOperators(t *testing.T) {
	for text, want := range map[string]string{
		"-7 / 2": "-3", "-7 mod 2": "-1", "7 mod -2": "1", "1 + 2 * 3": "7", "9 - 3 + 2": "8", "8 / 2 * 2": "8", "-(1) + 3": "2",
		"1 + 1 union 5": "2|5", "{1, 2} + {0, 1}": "1|2|3", "toInt(1 union 2 = 1)": "0|1", "toInt(TRUE)": "1", "toInt(toBool(-2))": "1",
		"toInt(!FALSE & FALSE)": "0", "toInt(FALSE = FALSE & FALSE)": "0", "toInt(TRUE | TRUE & FALSE)": "1",
		"TRUE | FALSE ? 1 : 2": "1", "FALSE ? 1 : TRUE ? 2 : 3": "2", "toInt(TRUE ? TRUE : FALSE <-> FALSE)": "0",
		"toInt(FALSE -> TRUE <-> FALSE)": "1", "toInt(FALSE -> FALSE -> FALSE)": "1", "toInt(TRUE xor TRUE)": "0",
		"case {TRUE, FALSE} : 1; TRUE : 2; TRUE : 3; esac": "2",
		"{TRUE, FALSE} ? 1 : 2":                            "1|2", "{1, 2} > 0 ? 1 : 2": "1", "{1, 2} < 0 ? 1 / 0 : 2": "2", "1 + ({0, 1} = 1 ? 1 : {3, 4})": "2|4|5",
	} {
		if m, err := parse(module+"VAR x : -9..9; ASSIGN init(x) := "+text+"; next(x) := x;", NuSMV); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := strings.Join(traces(m, 1, "x"), "|"); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const (
		model = module + "VAR count : 0..3; b : boolean;\n"
		state = `State: 5 {("x" 1) ("b" true)}`
		deep  = "nested deeper than the limit of 10,000"
	)
	many := func(text string) string { return strings.Repeat(text, 10_001) }
	chain := []byte(model + "DEFINE ")
	for i := range 10_001 {
		chain = fmt.Appendf(chain, "d%d := d%d; ", i, i+1)
	}
	for _, c := range [][2]string{
		{"", "no system that ada knows"},
		{model + "ASSIGN next(count) := cuont;", `s:3: unknown variable "cuont"; did you mean "count"?`},
		{model + "ASSIGN next(count) := count-1;", "a difference needs spaces: count - 1"},
		{model + "ASSIGN next(count) := b;", "s:3: this is a Boolean, where an integer is needed"},
		{model + "ASSIGN init(b) := 1 <-> 1;", "this is an integer, where a Boolean is needed"},
		{model + "ASSIGN next(b) := b;\nnext(b) := b;", "s:4: next(b) is assigned twice"},
		{model + "ASSIGN init(b) := d; DEFINE d := !b;", "init(b) depends on itself"},
		{model + "ASSIGN next(b) := b", `expected ";", but the text ends`},
		{model + "DEFINE d := e; e := d;", `the definition of "d" depends on itself`},
		{model + "VAR caf\xe9 : 0..1;", "s:3: this is not UTF-8"},
		{"Variables: (\"caf\xe9\" Int)", "s:1: this is not UTF-8"},
		{model + "VAR b : 0..1;", `"b" is declared twice`},
		{model + "VAR r : 3..2;", "this range is empty\n    VAR r : 3..2;\n            ^^^^"},
		{model + "ASSIGN init(b) := count\n+ 1;", "s:3: this is an integer"},
		{model + "VAR r : 0..9223372036854775808;", "limit of 64 bits"},
		{model + "VAR a : array 0..999 of array 0..999 of boolean;", "limit of 100,000"},
		{model + "DEFINE d := " + many("("), deep},
		{model + "DEFINE d := " + many("count + ") + "1;", deep},
		{model + "DEFINE d := " + many("b -> ") + "b;", deep},
		{model + "DEFINE d := " + many("b ? b : ") + "b;", deep},
		{string(chain), deep},
		{explicit + state + "\n--END--", "s:4: state 5 has no successor"},
		{explicit + state + "\n5 6\n--END--", "s:5: state 6 is never defined"},
		{explicit + state + " 5\n" + state + " 5 --END--", "s:5: state 5 is defined twice"},
		{explicit + state + " 5", `expected "State:" or --END--, but the text ends`},
		{explicit + state + " 5 --END-- 5", "nothing after --END--"},
		{explicit + `State: 5 {("b" true)} 5 --END--`, `state 5 gives "x" no value`},
		{explicit + `State: 5 {("x" 1) ("x" 1)} 5 --END--`, `gives "x" two values`},
		{explicit + `State: 5 {("x" true)} 5 --END--`, "expected an integer for x"},
		{explicit + `State: 5 {("y" 1)} 5 --END--`, `unknown variable "y"`},
		{"Variables:\nInit:\n--BODY--\n--END--", "s:3: expected the number of an initial state"},
		{"high : 2;\nhihg = *;", `s:2: unknown variable "hihg"; did you mean "high"?`},
		{"a : 2; a = true;", `"a" has 2 bits, and this has 1`},
		{"a : 2; a = a & true;", "2 bits before &, and 1 after it"},
		{"a : 2; while a { SKIP; }", "a condition needs one bit"},
		{"a : 2; if a[2] { SKIP; }", "this index is out of range"},
		{"a : 2; if a[0] & a[1] { SKIP; }", "use brackets"},
		{"a : 999999999999;", "limit of 100,000"},
		{"a : 1; a = (9999 * 9999 * a)[0];", "limit of 5,000,000"},
		{"a : 1; " + many("{"), deep},
		{"a : 1; a = " + many("!"), deep},
	} {
		if _, err := parse(c[0], ""); !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("%.150q: got %v, want %q", c[0], err, c[1])
		}
	}
}

// fuzz demands that a text is refused as bad input, or gives a system that validates and then runs without a fault.
func fuzz(f *testing.F, format Format) {
	for _, c := range readings {
		f.Add(c.text)
	}
	for _, c := range nusmvReadings {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ctx, cancel := context.WithTimeout(context.Background(), 50*time.Millisecond)
		defer cancel()
		m, err := parse(text, format)
		if err == nil {
			var observed []int
			for v, slot := range m.Slots {
				if !slot.Hidden {
					observed = []int{v}
				}
			}
			err = m.Validate(ctx, observed)
			if err == nil {
				g := must(m.Unfold(observed))
				err = system.Reachable(system.Until(ctx), g, func(s system.State) error { return g.Read(s, observed, []int64{0}) })
				if errors.As(err, new(*source.Error)) {
					t.Fatalf("it validates, but: %v", err)
				}
			}
		}
		if err != nil && ctx.Err() == nil && !errors.Is(err, system.ErrUndecided) && !errors.Is(err, system.ErrNoTrace) && !errors.As(err, new(*source.Error)) {
			t.Fatal(err)
		}
	})
}

func FuzzExplicit(f *testing.F) { fuzz(f, Explicit) }
func FuzzNuSMV(f *testing.F)    { fuzz(f, NuSMV) }
func FuzzProgram(f *testing.F)  { fuzz(f, Program) }
