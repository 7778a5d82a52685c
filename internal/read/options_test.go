package read

import (
	"strings"
	"testing"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

func TestListedValuesLimitWrites(t *testing.T) {
	open, err := Model("m", []byte(guarded("s' != s")))
	if err != nil {
		t.Fatal(err)
	}
	listed, err := WithValues(open, "s=a,b")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		m       *model.Model
		written string
		want    bool
	}{{listed, "a", false}, {listed, "b", true}, {listed, "c", false}, {open, "c", true}} {
		step, after := c.m.Transitions[0], expr.Values{{}, {Str: c.written}}
		if step.Allows(c.m.Initial, after) != c.want || step.Relation().Eval(expr.Step(c.m.Initial, after)) != c.want {
			t.Errorf("%s with s' = %q is not %t", step.Relation(), c.written, c.want)
		}
	}
	if read := listed.Transitions[0].Guard.Vars()[0]; read != listed.Var("s") {
		t.Error("the guard reads another model's variable")
	}
}

func TestOptions(t *testing.T) {
	named := func(id, name string) string {
		return `<place id="` + id + `"><name><text>` + name + `</text></name></place>`
	}
	petri := net(plain+named("p", "a, b")+named("q", "twin")+named("r", "twin"),
		`<variables><variable type="int" maxValue="9"><name>x</name></variable><variable type="string"><name>s</name></variable></variables>`)
	sink := net(first+step+arcs, `<place id="o"/>`)
	choice := guarded("s' != &quot;c&quot; &amp;&amp; x &gt; 0")
	startAtB := func(m *model.Model, list string) (*model.Model, error) {
		return Overrides{Init: "s=b", Values: list}.Apply(m)
	}
	for _, c := range []struct {
		option           func(*model.Model, string) (*model.Model, error)
		file, list, want string
	}{
		{WithInit, petri, "x=3", `int x = 3 if x <= 9; string s =  if true; t: [i] -> [o] if true writes []; no transition writes x, s: in a check such a variable keeps its initial value, and in a replay it has the log's; no initial value is given, so ada starts with s = "";`},
		{WithInit, petri, ` x = -1 , s="a,\"b"`, `x = -1 if x <= 9; string s = a,"b if true`},
		{WithInit, petri, "s=a=b", "s = a=b if"},
		{WithInit, petri, "x=10", "outside its bounds"},
		{WithInit, petri, "x=0.5", "fraction"},
		{WithInit, petri, "x", "needs a value"},
		{WithInit, petri, "x=1,x=2", "twice"},
		{WithInit, petri, "xx=1", `did you mean "x"`},
		{WithInit, petri, `s="a`, "close it"},
		{WithInit, petri, `s="a"b`, "expected a comma"},
		{WithValues, petri, `s=a, "b,c" ,a,""`, `string s = a if s == "a" || s == "b,c" || s == ""; t:`},
		{WithValues, petri, "s=a,b", `ada starts with x = 0, s = "a";`},
		{WithValues, choice, "s=b,a", `string s = a if s == "b" || s == "a"; t: [i] -> [o] if s' != "c" && x > 0 writes [s]`},
		{WithValues, choice, "s=b,a", `guards compare s with "c", which its listed values lack`},
		{WithValues, choice, "s=b", `"s" starts as "a", which is not listed`},
		{WithValues, petri, "s=", "has no value"},
		{WithValues, petri, "a,b", "name a variable"},
		{WithValues, petri, "s=a,s=b", "twice"},
		{WithValues, petri, "x=1,2", "only a string"},
		{WithValues, petri, "ss=a", `did you mean "s"`},
		{startAtB, choice, "s=b,c", `string s = b if s == "b" || s == "c"`},
		{startAtB, petri, "s=a,c", `starts as "b", which is not listed`},
		{WithFinal, petri, "o=0", "start [i]; final []; int"},
		{WithFinal, petri, "i,o=2", "start [i]; final [i, 2*o]; int"},
		{WithFinal, petri, "a, b", `final ["a, b"];`},
		{WithFinal, petri, `"a, b"=2,r`, `final [2*"a, b", r];`},
		{WithFinal, petri, "twin", "2 places are called"},
		{WithFinal, petri, "twim", `unknown place "twim"; did you mean "twin"`},
		{WithFinal, petri, "o=-1", "not a whole number"},
		{WithFinal, petri, "o,o", "twice"},
		{WithFinal, petri, ",", "empty"},
		{WithFinal, sink, "i", "start [i]; final [i]; t: [i] -> [o] if true writes [];."},
		{WithFinal, ddsaFile(twoStates, "", ""), "a,z", "start a; final a; final b;"},
		{WithFinal, ddsaFile(twoStates, "", ""), "a=2", "no tokens"},
	} {
		m, err := Model("m", []byte(c.file))
		if err != nil {
			t.Fatal(err)
		}
		before, got := summary(m), ""
		if changed, err := c.option(m, c.list); err != nil {
			got = err.Error()
		} else {
			got = summary(changed) + "."
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", c.list, got, c.want)
		}
		if summary(m) != before {
			t.Errorf("%s changed the model that it was given", c.list)
		}
	}
}
