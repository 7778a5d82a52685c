package rules_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/source"
)

func TestTheNamesOfRules(t *testing.T) {
	for book, want := range map[string][]string{
		"# a := b\r\n\r\n art. 7 (a) := s == \"#\" # why\rb:=`x#1` > 0":              {"art. 7 (a)", "b"},
		"# a := b\nactivity a\nx, y: integer between 1 and 5\n Init[a] \nInit[a]":    {"Init[a]"},
		"org:role: A, B\nbind a: org:role\nNOT co existence[a,b]|A.org:role is # ||": {"NOT co existence[a,b]|A.org:role is # ||"},
	} {
		read, err := rules.ReadBook(&source.Text{Body: book})
		var names []string
		for _, rule := range read {
			names = append(names, rule.Name)
		}
		if err != nil || !slices.Equal(names, want) {
			t.Errorf("%q has the rules %q, want %q (%v)", book, names, want, err)
		}
	}
}

func TestRefusedRules(t *testing.T) {
	for _, c := range [][3]string{ // the last line of a book, what is marked in it, and a part of the message
		{"a := true\nF p", "F p", "has no :="},
		{":= true", ":", "no name"},
		{"r := A G p", "A", "no E or A"},
		{"r := count(X p) > 1", "X p", "future"},
		{"r := let x = y in sum(x) > 1", "x", "variable of a let"},
		{"r := let x = F p in x", "F p", "temporal"},
		{`r := let x = "a" in x > 1`, "1", "type mismatch"},
		{"r := G (x > 1", "(", "never closed"},
		{"G org:role == 1", "G org:role == 1", "NAME := FORMULA"},
		{"Respons[a, b]", "Respons", `did you mean "Response"`},
		{"Response2[a, b]", "Response2", "unknown template"},
		{"Not Alternate Response[a, b]", "Not Alternate Response", "unknown template"},
		{"Response[a]", "a", "two activities"},
		{"Response[a, b, c]", "a, b, c", "activity NAME"},
		{"Init[a, b]", "a, b", "one activity"},
		{"Choice[a, b] | |same x |", "same x", "no target"},
		{"Existence[a] | |T.x > 1 |0,1,d", "T.x > 1", "no target"},
		{"Response[a, b] |T.x > 1", "T.x", "correlation condition"},
		{"Response[a, b] |same x", "x", "correlation condition"},
		{"Response[a, b] |x > 1", "x", "A.name"},
		{"Response[a, b] |A.x > high", "high", "a number"},
		{"Response[a, b] |A.x is u and v", "v", "A.name"},
		{"Response[a, b] |A.x + 1 > 2", "A.x + 1", "arithmetic"},
		{"Response[a, b] | |T.x = A.x + 1", "A.x + 1", "arithmetic"},
		{"Response[a, b] |A.x in u", "u", "a list"},
		{"Response[a, b] |(A.x = 1))", ")", `"and" or "or"`},
		{"Response[a, b] | | |5,1,d", "5,1,d", "empty"},
		{"Response[a, b] | | |0,1,w", "w", "s, m, h or d"},
		{"Response[a, b] | | |-1,1,d", "-1", "from 0 up"},
		{"Response[a, b] | | | |x", "x", "at most three"},
	} {
		_, err := rules.ReadBook(&source.Text{File: "book", Line: 1, Body: "\n" + c[0]})
		fault, ok := errors.AsType[*source.Error](err)
		if !ok {
			t.Errorf("%s gives %v", c[0], err)
			continue
		}
		marked := fault.Excerpt[strings.Index(fault.Marker, "^"):len(fault.Marker)]
		if marked != c[1] || !strings.Contains(fault.Message, c[2]) || fault.Line != 2+strings.Count(c[0], "\n") {
			t.Errorf("%s gives %v\nwant %q at %q", c[0], err, c[2], c[1])
		}
	}
}
