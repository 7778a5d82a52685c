package eval

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// mapped is a control state with the two bounds of its condition.
type mapped struct {
	marking     model.Marking
	least, most *expr.Formula
}

// asDiagram tests for one state after another, and then for the atoms of its bounds.
func asDiagram(m *model.Model, states []mapped) *result.Diagram {
	var tokens []*expr.Var
	for i := range m.Places {
		tokens = append(tokens, expr.NewVar("tokens", expr.IntType, len(m.Vars)+i))
	}
	b := result.NewDiagramBuilder(m, tokens)
	var branch func(f *expr.Formula, then, otherwise result.Branch) result.Branch
	branch = func(f *expr.Formula, then, otherwise result.Branch) result.Branch {
		switch f.Op {
		case expr.OpTrue:
			return then
		case expr.OpFalse:
			return otherwise
		case expr.OpNot:
			return branch(f.Args[0], otherwise, then)
		case expr.OpAnd:
			return branch(f.Args[0], branch(expr.And(f.Args[1:]...), then, otherwise), otherwise)
		case expr.OpOr:
			return branch(f.Args[0], then, branch(expr.Or(f.Args[1:]...), then, otherwise))
		default:
			return b.If(f, then, otherwise)
		}
	}
	known, least, most := result.False, result.True, result.True
	for _, s := range states {
		var here []*expr.Formula
		for place, v := range tokens {
			count := expr.Constant(expr.Int(int64(s.marking.Tokens(place))))
			here = append(here, expr.Compare(expr.Variable(v), expr.LessEq, count))
			if s.marking.Tokens(place) > 0 { // as in an engine, which has no negative tokens
				here = append(here, expr.Compare(expr.Variable(v), expr.GreaterEq, count))
			}
		}
		known = branch(expr.And(here...), result.True, known)
		least = branch(expr.And(here...), branch(s.least, result.True, result.False), least)
		most = branch(expr.And(here...), branch(s.most, result.True, result.False), most)
	}
	return b.Diagram(known, least, most)
}

// A diagram gives a row the verdict of the listed map. With a missing value it may know more, but never less.
func TestDiagramAgainstListedMap(t *testing.T) {
	counts := map[string]int{}
	seeded.Check(t, 150, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		listed, graph := trialOf(t, seed, false), trialOf(t, seed, true)
		for i, want := range listed.verdicts {
			gap := false
			for _, cell := range listed.Rows[i][:len(listed.m.Vars)] {
				gap = gap || cell == nil || cell == "NA"
			}
			if got := graph.verdicts[i]; got != want && (!gap || want != "unknown") {
				t.Fatalf("%s, but the listed map says %s, for %q = %#v", got, want, listed.Columns, listed.Rows[i])
			}
			counts[want]++
		}
	})
	if min(counts["holds"], counts["violated"], counts["unknown"]) < 500 {
		t.Errorf("too few of a kind: %v", counts)
	}
}

// In [a] it holds for any x, which takes both ways to see; in [2*b] for x > 0; and [a, b] is no control state.
const smallDiagram = `{"format": "ada-result/1", "variables": [{"name": "x", "type": "int"}],
	"places": [{"id": "p", "name": "a"}, {"id": "q", "name": "b"}],
	"diagram": {"states": 1, "holds": 4, "tests": [
		{"op": "==", "args": [{"tokens": "p"}, {"number": "1"}]},
		{"op": "==", "args": [{"op": "+", "args": [{"tokens": "p"}, {"tokens": "p"}, {"tokens": "q"}]}, {"number": "2"}]},
		{"op": ">", "args": [{"var": "x"}, {"number": "0"}]}],
	"nodes": [{"if": 0, "then": true, "else": false}, {"if": 1, "then": true, "else": false}, {"if": 2, "then": true, "else": false},
		{"if": 2, "then": 0, "else": true}, {"if": 0, "then": 3, "else": 2}]}}`

func TestStatesOfADiagram(t *testing.T) {
	m, err := Read("map", strings.NewReader(smallDiagram))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		state string
		x     any
		want  verdict.Verdict
	}{
		{"[a]", nil, verdict.Holds}, {"[2*b]", 1, verdict.Holds}, {"[2*b]", 0, verdict.Violated}, {"[2*b]", nil, verdict.Unknown},
		{"[a, b]", 1, verdict.Unknown}, {"[b, b]", 1, verdict.Unknown}, {"[a, c]", 1, verdict.Unknown}, {"a", 1, verdict.Unknown}, {"[]", 1, verdict.Unknown},
	} {
		if got, err := m.At(c.state, map[string]any{"x": c.x}); got != c.want || err != nil {
			t.Errorf("%s with x = %v: %v, %v", c.state, c.x, got, err)
		}
	}
}

func TestAValueOutOfBoundsIsUnknown(t *testing.T) {
	m, err := Read("map", strings.NewReader(strings.Replace(smallDiagram, `"type": "int"}`, `"type": "int", "max": "5"}, {"name": "s", "type": "string", "values": ["a"]}`, 1)))
	if err != nil {
		t.Fatal(err)
	}
	for want, rows := range map[verdict.Verdict][]map[string]any{
		verdict.Holds:   {{"x": 5, "s": "a"}, {"x": 5}},
		verdict.Unknown: {{"x": 6, "s": "a"}, {"x": 5, "s": "b"}},
	} {
		for _, row := range rows {
			if got, err := m.At("[2*b]", row); got != want || err != nil {
				t.Errorf("%v: %v, %v", row, got, err)
			}
		}
	}
}

func TestBrokenDiagramsAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{`"then": 3`, `"then": 4`, "node 4 must"},
		{`"if": 1`, `"if": 3`, "node 1 must"},
		{`"then": 3`, `"then": -1`, "a branch must be"},
		{`"holds": 4`, `"holds": 5`, "there is no node 5"},
		{`"holds": 4`, `"at_least": 4`, `neither "holds"`},
		{`"states": 1,`, ``, `no "states"`},
		{`, "else": 2`, ``, `a node needs`},
		{`{"tokens": "q"}`, `{"tokens": "b"}`, `test 1: unknown place "b"`},
		{`"id": "q"`, `"id": "p"`, "listed twice"},
	} {
		_, err := Read("map", strings.NewReader(strings.Replace(smallDiagram, c[0], c[1], 1)))
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s for %s: got %v, want %s", c[1], c[0], err, c[2])
		}
	}
}
