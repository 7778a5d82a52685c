package digest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/ada/ada/internal/result"
)

func TestARunIsKeptAsItsChanges(t *testing.T) {
	values := func(x, y string) result.Values { return result.Values{{Name: "x", Text: x}, {Name: "y", Text: y}} }
	run := []result.Step{
		{State: "[a, b]", Marking: map[string]int{"a": 1, "b": 1}, Values: values("0", "0")},
		{State: strings.Repeat("b", longState), Marking: map[string]int{"b": 1, "c": 2}, Values: values("0", "7")},
		{State: "[b, 2*c]", Marking: map[string]int{"b": 1, "c": 2}, Values: values("0", "7")},
	}
	r := &result.Result{Property: "E F c", Run: run}
	before, _ := json.Marshal(r)
	got, _ := json.Marshal(NewCheck(r).Result.Run)
	const want = `[{"state":"[a, b]","marking":{"a":1,"b":1},"values":{"x":"0","y":"0"}},` +
		`{"state":"","marking":{"a":0,"c":2},"values":{"y":"7"}},{"state":"[b, 2*c]","marking":{},"values":{}}]`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if after, _ := json.Marshal(r); string(after) != string(before) {
		t.Errorf("the result became %s", after)
	}
}
