package syntax_test

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
)

func TestFunctionsDatesAndDurations(t *testing.T) {
	for _, text := range []string{
		`abs(i) == 7`, `abs(j) == 2`, `abs(i) % 4 == 3`, `-abs(i + j) * 2 == -10`, `abs(abs(i) - 9) == j`, `!(abs(i) < 7)`,
		`min(i, j) == i`, `max(i, j, x) == x`, `min(j, 2, j) + max(j, j) == 4`, `max(1, 3) * j == 6`, `floor(max(x, i)) == 2`,
		`max(min(i, 0), -3) == -3`, `min(i', i) < max(i', i)`,
		`1970-01-02 == 86400000`, `2024-12-31T10:00:00+01:00 == 2024-12-31T09:00Z`, `2024-12-31T10:00-0130 == 2024-12-31T11:30`,
		`1970-01-01T00:00:00.0015 == 1.5`, `2024-03-01 - 2024-02-28 == 2d`, `2024-01-01T00:00+12h == 2024-01-01T12:00`,
		`2024 - 12 - 31 == 1981`, `24-12-31 == -19`, `5000-20-30 == 4950`, `2024-12-310 == 1702`, `2024-12-31.5 == 1980.5`,
		`500ms == 500`, `30s == 30000`, `15min == 900s`, `36h == 1.5d`, `2w == 14d`,
	} {
		f, _, err := guard(text)
		if err != nil || !f.Eval(point) {
			t.Errorf("%s is read as %v (%v)", text, f, err)
		}
	}
}

func TestADateWithNoOffsetIsInTheZone(t *testing.T) {
	for _, c := range [][2]string{
		{"Europe/Rome", "2024-07-01 == 2024-06-30T22:00Z"},
		{"Europe/Rome", "2024-10-27T02:30 == 2024-10-27T00:30Z"},
		{"Europe/Rome", "2024-10-27T03:00 == 2024-10-27T02:00Z"},
		{"America/Sao_Paulo", "2018-11-04 == 2018-11-04T03:00Z"},
	} {
		zone, err := time.LoadLocation(c[0])
		if err != nil {
			t.Fatal(err)
		}
		f, _, err := syntax.ParseGuard(&source.Text{Body: c[1]}, syntax.Scope{Zone: zone})
		if f != expr.True {
			t.Errorf("%v is read as %v (%v)", c, f, err)
		}
	}
}

func TestTokensAreTheScopesTerm(t *testing.T) {
	scope := syntax.ScopeOf([]*expr.Var{expr.NewVar("tokens", expr.IntType, 0)})
	scope.IsPlace = func(name string) bool { return name != "nowhere" }
	scope.Places = func() []string { return []string{"nowhere2"} }
	scope.Tokens = func(place string) expr.Term { return expr.Constant(expr.Int(int64(len(place)))) }
	f, asRead, err := syntax.ParseProperty(&source.Text{Body: `tokens(A)+tokens("a b")+tokens(12) <= tokens`}, scope)
	if err != nil || f.Atom.Data.String() != "6 <= tokens" || asRead != `tokens(A) + tokens("a b") + tokens(12) <= tokens` {
		t.Errorf("read as %s (%v)", asRead, err)
	}
	_, _, err = syntax.ParseProperty(&source.Text{Body: `tokens(nowhere) > 0`}, scope)
	if err == nil || !strings.Contains(err.Error(), `did you mean "nowhere2"`) {
		t.Errorf("an unknown place gives %v", err)
	}
}

func TestHowStreamFormulasAreRead(t *testing.T) {
	for text, want := range map[string]string{
		`a#1 > 0`:                        `a#1 > 0`,
		`F[<=2w] p && G[0,3] q`:          `F[<=14d] p && G[<=3] q`,
		`p U[90min,2h] q S[>=2] r`:       `p U[90min,2h] (q S[>=2] r)`,
		`O[0,0d] p || O[0d,0] p`:         `O[<=0d] p || O[<=0d] p`,
		`p && let x = a + 1 in q || x>1`: `p && (let x = a + 1 in q || x > 1)`,
		`count("a" && p) <= sum(x)`:      `count("a" && p) <= sum(x)`,
		`let U count && sum > min`:       `(let U count) && sum > min`,
		`until 3 max (p)`:                `max U[<=3] p`,
		`until 3 x > 30s`:                `x > 30 U[<=3] s`,
		`until 3 let x = 5`:              `let U[<=3] x == 5`,
		`always 2d`:                      `G[<=2] d`,
		`always 2 abs(x) < 1d`:           `G[<=2] abs(x) < 1d`,
	} {
		tree, err := syntax.Parse(&source.Text{Body: text}, syntax.Streams)
		if err != nil || tree.String() != want {
			t.Errorf("%s is read as %v, want %s (%v)", text, tree, want, err)
		}
	}
}

func TestRefusedWords(t *testing.T) {
	for text, want := range map[string]string{
		`F[3,2] p`: "empty", `F[1h,2d] p`: "both", `F[1,2d] p`: "both", `F[<=1.5h] p`: "whole", `F[<3] p`: "includes its ends",
		`F[<=90 d] p`: "no space", `F[<=3m] p`: "units are", `F[5] p`: "upper end", `F[-1,2] p`: "whole",
		`min(x) > 0`: "two or more", `abs(x, 1) > 0`: "one argument", `sum(x + 1) > 0`: "name of a column",
		`let x = 1 p`: `"in"`, `let F = 1 in p`: "can't name", `x > 1,5`: "decimal takes a point",
	} {
		_, err := syntax.Parse(&source.Text{Body: text}, syntax.Streams)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
	for text, want := range map[string]string{
		`i < 2024-02-30`: "no date", `i < 2024-13-01`: "no date", `i < 2024-01-01T25:00`: "no date", `abs(i) * j > 0`: "non-linear",
		`abs(p) > 0`: "type mismatch", `tokens(p) > 0`: "a model", strings.Repeat("abs(i) + ", 13) + "1 > 0": "limit",
	} {
		_, _, err := guard(text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
