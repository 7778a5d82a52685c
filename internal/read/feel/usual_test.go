package feel

import (
	"testing"

	"github.com/ada/ada/internal/logic/expr"
)

func TestUsualValues(t *testing.T) {
	for _, c := range []struct {
		condition    string
		usual, other []string // values of x; every other variable is 0
	}{
		{`x = "yes" or x != "no"`, []string{"yes", "no"}, []string{"maybe"}},
		{`x = 1 or x + 1 = 4`, []string{"1", "3"}, []string{"2", "4"}},
		{`x <= 17 or x >= 18`, []string{"0", "17", "100"}, []string{"17.5", "-1"}},
		{`x <= 17 or x > 17.5`, []string{"17.25"}, []string{"-1"}},
		{`x < -5 or x > 3`, []string{"-1"}, nil},
		{`x + y <= 17 or x + y >= 18`, []string{"17"}, []string{"17.5", "3.5", "-1"}},
		{`x < y or x > y`, []string{"-0.5"}, nil},
		{`x = true`, []string{"true", "false"}, nil},
	} {
		n, err := Parse(c.condition)
		if err != nil {
			t.Fatal(err)
		}
		s := declared(n)
		x := s.Lookup("x").Value
		for want, texts := range map[bool][]string{true: c.usual, false: c.other} {
			for _, text := range texts {
				values := make(expr.Values, 2)
				values[x.Index], err = expr.ParseValue(x.Type, text)
				if err != nil || s.Usual([]*Node{n}).Eval(values.Env()) != want {
					t.Errorf("%s: whether %s is usual should be %t (%v)", c.condition, text, want, err)
				}
			}
		}
	}
}

func TestNullIsUsualOnlyWhereItIsTested(t *testing.T) {
	testsNull, _ := Parse(`x = null`)
	testsValue, _ := Parse(`x = "a"`)
	s := declared(testsNull, testsValue)
	for want, conditions := range map[string][]*Node{
		"!`x is null` && x == \"a\"": {testsValue},
		"`x is null` || x == \"a\"":  {testsValue, testsNull},
		"true":                       {testsNull},
	} {
		if got := s.Usual(conditions).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
