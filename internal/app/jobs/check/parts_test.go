package check

import (
	"strings"
	"testing"
)

func TestOnlyTheSameFileWithTheSameOptionsIsNotReadAgain(t *testing.T) {
	const file = `<definitions xmlns="urn:bpmn"><process id="p"><task id="a"/></process><process id="q"><task id="b"/></process></definitions>`
	for name, c := range map[string]struct {
		q    Request
		data string
		same bool
	}{
		"another part":  {Request{File: "f", Part: 1}, file, true},
		"another name":  {Request{File: "g"}, file, false},
		"other options": {Request{File: "f", DeclaredWrites: true}, file, false},
		"other bytes":   {Request{File: "f"}, strings.Replace(file, `"b"`, `"c"`, 1), false},
	} {
		first, err := Request{File: "f"}.reopen([]byte(file))
		if err != nil {
			t.Fatal(err)
		}
		second, err := c.q.reopen([]byte(c.data))
		if err != nil || (second == first) != c.same {
			t.Errorf("%s: the same document: %t, %v", name, second == first, err)
		}
	}
}
