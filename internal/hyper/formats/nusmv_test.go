package formats

import (
	"fmt"
	"strings"
	"testing"
)

const counter = "\nMODULE counter(top) VAR n : 0..top; ASSIGN init(n) := 0; next(n) := n = top ? 0 : n + 1; DEFINE full := n = top;"

var nusmvReadings = []struct{ text, variable, want string }{
	// Modules.
	{module + "VAR c : counter(1);" + counter, "c.n", "0 1 0"},
	{counter + module + "DEFINE N := 1; VAR c : counter(N + 1); x : N..N; y : 0..N - 1;", "c.full", "0 0 1"},
	{"MODULE only VAR x : 3..3;", "x", "3 3 3"},
	{module + "VAR w : watch(c); c : counter(1); MODULE watch(it) DEFINE seen := it.n * 7;" + counter, "w.seen", "0 7 0"},
	{module + "VAR o : outer(); MODULE outer() VAR i : counter(2);" + counter, "o.i.n", "0 1 2"},
	{module + "VAR x : 0..3; s : set(x, x + 1); MODULE set(v, x) ASSIGN init(v) := 0; next(v) := x mod 4;", "x", "0 1 2"},
	{module + "VAR x : 0..3; s : set(self); MODULE set(top) ASSIGN top.x := 2;", "x", "2 2 2"},
	{module + "VAR x : 0..3; s : step(x + 1); INIT x = 0 MODULE step(e) TRANS next(e) = e mod 3 + 1", "x", "0 1 2"},
	{module + "VAR c : array 0..1 of counter(1); i : 0..1; DEFINE d := c[i].n + c[0].n;" + counter, "d", "0 2 0"},
	// Arrays.
	{module + "VAR a : array -1..0 of 0..9; c : counter(1); ASSIGN a[-1] := 4; a[1 - 1] := 5; DEFINE d := a[c.n - 1]-1;" + counter, "d", "3 4 3"},
	{module + "VAR a : array 0..1 of 0..1; i : 0..0; ASSIGN a[0] := 1; a[1] := 0; DEFINE d := a[a[i]] + a [ i+1 ] + 2 * a[case i = 0 : 0; esac];", "d", "2 2 2"},
	{module + "VAR a : array 0..1 of 0..0; i : 0..1; a[i] : 7..7; DEFINE d := a[i];", "d", "7 7 7"},
	{module + "VAR a : array 0..1 of array 0..0 of 0..1; c : counter(1); r : row(a[c.n]); ASSIGN a[0][0] := 1; a[1][0] := 0; MODULE row(v) DEFINE d := v[0];" + counter, "r.d", "1 0 1"},
	{module + "VAR a : array 0..1 of 0..1; p : put(a, 1); ASSIGN a[0] := 0; MODULE put(v, id) ASSIGN v[id] := 1;", "a[1]", "1 1 1"},
	// Sections.
	{module + "FROZENVAR k : 0..1;", "k", "0 0 0|1 1 1"},
	{module + "IVAR i : 1..1; VAR x : 0..9; INIT x = 0; TRANS next(x) = (x + i) mod 9;", "x", "0 1 2"},
	{module + "VAR x : 0..1; y : 0..1; ASSIGN init(y) := 0; next(y) := next(x); init(x) := 0; next(x) := 1 - x;", "y", "0 1 0"},
	{module + "VAR x : 0..3; y : 1..1; ASSIGN x := y + {1, 1};", "x", "2 2 2"},
	{module + "VAR x : 0..3; DEFINE up := next(x) = x + 1; INIT x = 0 TRANS up | x = 1 & next(x) = 0", "x", "0 1 0"},
	{module + "VAR x : 0..3; INVAR x = 1 SPEC AG (x = 1) LTLSPEC NAME p := G x = 1; COMPUTE MIN[x = 1, x = 2] PSLSPEC {a; b}", "x", "1 1 1"},
	{module + "VAR x : 0..1000000000; y : 0..1000000000; INIT x = y & y = 500000000 TRANS next(x) = next(y) & next(y) = 999999999 - y", "x", "500000000 499999999 500000000"},
	{module + "VAR x : 0..999; ASSIGN x := 100..900; INVAR x in 0..100", "x", "100 100 100"},
	{module + "VAR x : 0..9; DEFINE d := x + 2; INVAR d < 3", "x", "0 0 0"},
	{module + "VAR x : 0..3; INVAR x = {2, 5}", "x", "2 2 2"},
	{module + "VAR INIT : 1..1; in : 1..1; count : 1..1; toint : 1..1; DEFINE TRANS := INIT + in + count + toint + count(in in in);", "TRANS", "5 5 5"},
	{module + "VAR m : {on, 0, off}; ASSIGN init(m) := on; next(m) := m = on ? 0 : off; DEFINE d := count(m = 0, m in {0, off}, m != 1);", "d", "1 3 2"},
}

func TestNuSMVFunctionsAndSets(t *testing.T) {
	for text, want := range map[string]string{
		"abs(-3)": "3", "abs(one - 3)": "2", "abs({-2, 1})": "1|2", "min(one, 4)": "1", "max(one, -4)": "1",
		"min({0, 5}, {1, 3})": "0|1|3", "max({0, 1} * 4, 2)": "2|4", "count(TRUE, one = 1, FALSE)": "2", "-2..0": "-1|-2|0", "1..2 union 4": "1|2|4",
		"toint(bool(one))": "1", "toint(TRUE xnor FALSE)": "0", "toint(FALSE xnor FALSE & FALSE)": "1", "toint(TRUE | TRUE xnor FALSE)": "0",
		"toint(1 in 0 union 1)": "1", "toint(1 in 1 = TRUE)": "1", "toint(one + 1 in 2)": "1", "toint({1, 2} in 1..3)": "1", "toint({1, 4} in 1..3)": "0",
		"toint(0..2 in {2, 1, 0})": "1", "toint(one in -1000000000..1000000000)": "1", "toint({0, 1} + 1 in {1, 2})": "1",
		"toint((one = 1 ? {1, 2} : 7) in (one = 0 ? 7 : 1..2))": "1", "toint(0..100 in 0..99)": "0",
		"toint(a = 1)": "0", "toint(one != a)": "1", "toint(a in {b, 1})": "0", "toint(b in {b, 1})": "1",
	} {
		m, err := parse(module+"CONSTANTS a, b; VAR x : -9..9; one : 1..1; ASSIGN init(x) := "+text+"; next(x) := x;", NuSMV)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if strings.Join(traces(m, 1, "x"), "|") != want {
			t.Errorf("%s: got %s, want %s", text, traces(m, 1, "x"), want)
		}
	}
}

// doubling returns modules each of which holds two of the next, with leaf as the last.
func doubling(depth int, leaf string) string {
	text := module + "VAR top : m0;\n"
	for i := range depth {
		text += fmt.Sprintf("MODULE m%d VAR l : m%d; r : m%[2]d;\n", i, i+1)
	}
	return text + fmt.Sprintf("MODULE m%d %s", depth, leaf)
}

func TestNuSMVRefusals(t *testing.T) {
	const model = module + "VAR x : 0..3; b : boolean; m : {on, off}; a : array 0..1 of boolean;\n"
	for _, c := range [][2]string{
		{model + "VAR p : process user;", "s:3: process is not supported"},
		{model + "COMPASSION (b, b)", "COMPASSION is not supported"},
		{model + "ISA base", "ISA is not supported"},
		{model + "VAR w : unsigned word[8];", "word types are not supported"},
		{model + "VAR w : word[8];", "word types are not supported"},
		{model + "INIT x = 0ud8_5", "word constants are not supported"},
		{model + "VAR n : integer;", "the type integer is not supported"},
		{model + "VAR n : real;", "the type real is not supported"},
		{model + "VAR n : 0..x;", "must be a constant"},
		{model + "VAR p : conter(1);" + counter, `unknown module or type "conter"; did you mean "counter"?`},
		{model + "VAR p : counter;" + counter, `"counter" takes 1 argument, and is given 0`},
		{model + "FROZENVAR p : counter(1);" + counter, "belongs under VAR"},
		{model + "VAR p : ring; MODULE ring VAR q : link; MODULE link VAR r : ring;", `the module "ring" holds an instance of itself`},
		{model + "VAR p : counter(1); p.n : boolean;" + counter, `"p.n" is declared twice`},
		{model + "VAR p : counter(1); INIT p.m = 0" + counter, `unknown variable "m" in the module "counter"`},
		{model + "VAR p : counter(1); INIT p = 0" + counter, "this is an instance of a module"},
		{model + "VAR p : peek; MODULE peek INIT b", `unknown variable "b" in the module "peek"`},
		{model + "VAR p : set(!b); MODULE set(v) ASSIGN init(v) := TRUE;", `"v" is under DEFINE, or a parameter whose argument is no variable`},
		{model + "VAR p : set(b); q : set(b); MODULE set(v) ASSIGN init(v) := TRUE;", "init(b) is assigned twice"},
		{model + "VAR p : id(q.v); q : id(p.v); MODULE id(v)", "depends on itself"},
		{model + "MODULE main", `the module "main" is declared twice`},
		{"MODULE one MODULE two", "must be called main"},
		{"MODULE main(x)", "can't have parameters"},
		{model + "ASSIGN b := TRUE; next(b) := b;", "b is assigned twice"},
		{model + "ASSIGN init(b) := TRUE; b := TRUE;", "b is assigned twice"},
		{model + "ASSIGN b := a[0]; a[0] := d; DEFINE d := !b;", "b depends on itself"},
		{model + "ASSIGN next(b) := next(d); DEFINE d := a[0]; ASSIGN next(a[0]) := next(b);", "next(b) depends on itself"},
		{model + "FROZENVAR k : boolean; ASSIGN k := b;", `"k" is under FROZENVAR`},
		{model + "IVAR i : boolean; ASSIGN next(i) := b;", `"i" is an input`},
		{model + "ASSIGN init(a[x]) := b;", "must be a constant within the bounds"},
		{model + "ASSIGN init(a[2]) := b;", "must be a constant within the bounds"},
		{model + "ASSIGN init(a) := b;", "assign its variables one by one"},
		{model + "INIT next(b)", "this reads next(...)"},
		{model + "DEFINE d := next(b); FAIRNESS d", "this reads next(...)"},
		{model + "TRANS next(next(b))", "can't stand within another"},
		{model + "INIT x", "this is an integer, where a Boolean is needed"},
		{model + "INIT b; b", "each constraint needs its own INIT"},
		{model + "INIT a", `"a" is an array`},
		{model + "INIT b[0]", "this is no array"},
		{model + "INIT m < off", "may be a symbol, which has only =, != and in"},
		{model + "INIT (b ? on : 1) + 1 = 2", "may be a symbol"},
		{model + "INIT m = b", "this is a Boolean, where a symbol or an integer is needed"},
		{model + "INIT m = of", `unknown variable "of"; did you mean`},
		{model + "VAR big : 0..9000000000000000000; INIT m = big", "limit of 60 bits"},
		{model + "INIT min(x) = 0", "min takes 2 arguments"},
		{model + "INIT x in 3..1", "this range is empty"},
		{model + "DEFINE d := b\ne := b;", `s:4: expected ";" before this`},
		{model + "INIT abs(0..1000000000) = 0", "limit of 1,000,000"},
		{model + "INIT " + strings.Repeat("a[", 9000), "limit of 1,000 characters"},
		{doubling(60, ""), "limit of 100,000"},
		{doubling(12, "VAR b : boolean; INIT "+strings.Repeat("b | ", 10_000)+"b"), "limit of 64 MB"},
	} {
		if _, err := parse(c[0], ""); !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("%.250q: got %.300v, want %q", c[0], err, c[1])
		}
	}
}

// Arguments that are used twice would double the work at each level, if they were copied.
func TestSharedPartsAreWalkedOnce(t *testing.T) {
	nested := strings.Repeat("abs(", 60) + "x" + strings.Repeat(")", 60)
	chain := "MODULE main VAR x : 1..1; p : m0(x); DEFINE d := " + nested + " + toint(" + strings.Repeat("{x = 1, x = 0} ? TRUE : ", 60) + "TRUE);"
	for i := range 60 {
		chain += fmt.Sprintf("MODULE m%d(v) VAR p : m%d(v * v); ", i, i+1)
	}
	m, err := parse(chain+"MODULE m60(v) INVAR v = 1", NuSMV)
	if err != nil {
		t.Fatal(err)
	}
	if got := traces(m, 1, "d"); fmt.Sprint(got) != "[2]" {
		t.Errorf("got %v, want 2", got)
	}
}

// BenchmarkNuSMV reads a table that is spelt as a long case, as in generated models.
func BenchmarkNuSMV(b *testing.B) {
	text := []byte(module + "VAR x : 0..99; y : 0..99; ASSIGN next(x) := case\n")
	for i := range 10_000 {
		text = fmt.Appendf(text, "(x = %d) & (y = %d) : {%d, %d};\n", i/100, i%100, i%7, i%11)
	}
	model := string(text) + "esac;"
	b.SetBytes(int64(len(model)))
	for b.Loop() {
		must(parse(model, NuSMV))
	}
}
