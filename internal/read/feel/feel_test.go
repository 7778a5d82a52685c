package feel

import (
	"errors"
	"strings"
	"testing"

	"github.com/ada/ada/internal/logic/expr"
)

// declared types some conditions in a scope of their own.
func declared(conditions ...*Node) *Scope {
	s, index := &Scope{}, 0
	for _, condition := range conditions {
		s.Condition(condition)
	}
	s.Declare(func(_ *Symbol, name string, t expr.Type) *expr.Var {
		index++
		return expr.NewVar(name, t, index-1)
	})
	return s
}

func TestConditions(t *testing.T) {
	const unread = "-"
	for text, want := range map[string]string{
		`${a lt 3 and not b || c ne 'x'}`:                    `(a < 3 && !b) || c != "x"`,
		`#{ !order.isPaid() && order.getTotal() ge 1e2 }`:    `!order.paid && order.total >= 100`,
		`${site.getURL() == "a\"b" or site.issue() > 1}`:     "site.URL == \"a\\\"b\" || `site.issue()` > 1",
		`${execution.getVariable("x").equals('it\'s')}`:      `x == "it's"`,
		`${'a'.equals(x)}`:                                   `"a" == x`,
		`${2 * (a - 1) div 4 >= -b}`:                         `0.5 * a - 0.5 >= -b`,
		`${list.size() > 0 && not empty x}`:                  "`list.size()` > 0 && !`empty x`",
		`${a * b > 1 || a % 2 == 0}`:                         "`a * b` > 1 || `a % 2` == 0",
		`${a ? b : c}`:                                       "`a ? b : c`",
		`${variables:get(x) == 1}`:                           "`variables:get(x)` == 1",
		`${x == 1 || x == 'one'}`:                            "x == 1 || `x == 'one'`",
		`${x != null && x > 1}`:                              "!`x is null` && !`x is null` && x > 1",
		`${x == null || x != 1}`:                             "`x is null` || !(!`x is null` && x == 1)",
		`${x == null || x}`:                                  "`x is null` || (!`x is null` && x)",
		`${a} && ${b}`:                                       unread,
		`${a = 1}`:                                           unread,
		`= credit score between 1 and 5 and not(` + "`a-b`)": "`credit score` >= 1 && `credit score` <= 5 && !`a-b`",
		`=x in [1..5)`:                                       `x >= 1 && x < 5`,
		`=x in ]1..y[ or x in (7..8]`:                        `(x > 1 && x < y) || (x > 7 && x <= 8)`,
		`=x in ("a", "b") /* or c */`:                        `x == "a" || x == "b"`,
		`=x in [1, 2] or x in (< 0, [5..6])`:                 `x == 1 || x == 2 || x < 0 || (x >= 5 && x <= 6)`,
		`=x in list or x in (list)`:                          "`x in list` || `x in (list)`",
		`=list contains(["a"], x)`:                           `x == "a"`,
		`=list contains(list, x)`:                            "`list contains(list, x)`",
		`=is defined(x)`:                                     "!`x is null`",
		"=some r in risks\n  satisfies r = \"red\"":          "`some r in risks satisfies r = \"red\"`",
		`=(if a then 1 else 2) > count(l[item > 1])`:         "`if a then 1 else 2` > `count(l[item > 1])`",
		`=due < date and time("2020-01-01T00:00:00")`:        "due < `date and time(\"2020-01-01T00:00:00\")`",
		`=name < "m"`:                                        "`name < \"m\"`",
		`=x / 0 > 1`:                                         "`x / 0` > 1",
		`=a == 1`:                                            unread,
		`=not approved`:                                      unread,
		`COUNT <25 and COUNT + extra >= 21`:                  `COUNT < 25 && COUNT + extra >= 21`,
		`approved`:                                           unread,
		`true`:                                               unread,
		`done=true`:                                          unread,
		`a > b`:                                              unread,
		`return x > 1;`:                                      unread,
	} {
		got := unread
		n, _, err := ParseCondition(text, false)
		if err == nil {
			got = declared(n).Formula(n).String()
		} else if !errors.Is(err, ErrSyntax) {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s is read as %s, want %s", text, got, want)
		}
	}
}

func TestEntries(t *testing.T) {
	for text, want := range map[string]string{
		``: `true`, `-`: `true`, `-1`: `x == -1`, `[1960.. 1970]`: `x >= 1960 && x <= 1970`, `]3..6]`: `x > 3 && x <= 6`,
		`[6..12[`: `x >= 6 && x < 12`, `0, >5`: `x == 0 || x > 5`, `not ("a", "b")`: `!(x == "a" || x == "b")`,
		`<= 2 * limit + 1`: `x <= 2 * limit + 1`, `== true`: `x`, `? > 1 and ? < y`: `x > 1 && x < y`, `null`: "`x is null`",
	} {
		n, err := ParseEntry(text, Variable("x"))
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := declared(n).Formula(n).String(); got != want {
			t.Errorf("%s is read as %s, want %s", text, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		"=" + strings.Repeat("(", 20_000) + "x":                                        "nested deeper",
		"${" + strings.Repeat("!", 20_000) + "x}":                                      "nested deeper",
		"${x" + strings.Repeat(" == x", 20_000) + "}":                                  "nested deeper",
		"=x" + strings.Repeat(" or x", 60_000):                                         "longer than the limit",
		"=" + strings.Repeat("(", 40) + "x" + strings.Repeat(" in (true, false))", 40): "longer than the limit",
		"x > 1e1001": "1,000 digits",
		"=x > 9" + strings.Repeat(" * 1e900", 100): "1,000 digits",
	} {
		if _, _, err := ParseCondition(text, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %s", text, err, want)
		}
	}
}

// fuzz takes whatever parses through to a formula, which must speak of declared variables only.
func fuzz(f *testing.F, parse func(string) (*Node, error), seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := parse(text)
		if err != nil {
			return
		}
		s := declared(n)
		known := map[*expr.Var]bool{}
		for _, symbol := range s.Symbols {
			known[symbol.Value], known[symbol.IsNull] = true, true
		}
		for _, v := range expr.And(s.Formula(n), s.Usual([]*Node{n})).Vars() {
			if !known[v] || v.Name == "" {
				t.Errorf("%q has the stray variable %q", text, v.Name)
			}
		}
	})
}

func FuzzFEEL(f *testing.F) {
	fuzz(f, Parse, `a b.c in [1..5) and not(x = null)`, `if a then {k: [1]} else for i in 1..2 return f(i)`, `x between -1 and y * 2 or (a = b) = c`)
}

func FuzzJUEL(f *testing.F) {
	fuzz(f, ParseJUEL, `a.getB() ge 1.5 && !c.equals('d')`, `empty x ? y[0] : z mod 2 == null`, `a + 1 != b == c`)
}

func FuzzEntry(f *testing.F) {
	fuzz(f, func(text string) (*Node, error) { return ParseEntry(text, Variable("x")) }, `not(]1..5[, null)`, `? > y, "a"`, `<= 2 * y`)
}
