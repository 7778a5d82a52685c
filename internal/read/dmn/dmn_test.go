package dmn

import (
	"os"
	"strings"
	"testing"
)

func file(inside string) []byte {
	return []byte(`<definitions xmlns="urn:dmn"><decision id="d">` + "\n" + inside + `</decision></definitions>`)
}

func TestRefusals(t *testing.T) {
	for inside, want := range map[string]string{
		`<literalExpression/>`:                                                                         "t.dmn:1: the file has no decision table",
		`<decisionTable hitPolicy="LAST"/>`:                                                            `t.dmn:2: table "d": unknown hit policy "LAST"`,
		"<decisionTable><input/>\n<rule id='r'/></decisionTable>":                                      `t.dmn:3: table "d" has 1 input, and its rule "r" has entries for 0`,
		"<decisionTable><output/>\n<rule/></decisionTable>":                                            `t.dmn:3: table "d" has 1 output, and its rule "1" has entries for 0`,
		`<decisionTable><input><inputValues><text>1e1001</text></inputValues></input></decisionTable>`: "t.dmn:2: <inputValues>: a number is longer than the limit",
	} {
		if _, err := Read("t.dmn", file(inside)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFindsTablesInContextsAndNamesColumnsWithNoExpression(t *testing.T) {
	const table = `<decisionTable><input/><input/><rule><inputEntry><text>1</text></inputEntry><inputEntry><text>2</text></inputEntry></rule></decisionTable>`
	tables, err := Read("t.dmn", file("<context><contextEntry>"+table+"</contextEntry>\n<contextEntry>"+table+"</contextEntry></context>"))
	if err != nil || len(tables) != 2 || tables[1].Whole || tables[1].Part != `table "d" (line 3)` {
		t.Fatal(tables, err)
	}
	if got := tables[0].Logic().Matches[0].String(); got != "`input 1` == 1 && `input 2` == 2" {
		t.Errorf("the rule is read as %s", got)
	}
}

func FuzzRead(f *testing.F) {
	example, err := os.ReadFile("../../../examples/shipping.dmn")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(example)
	f.Fuzz(func(t *testing.T, data []byte) {
		tables, _ := Read("t.dmn", data)
		for _, table := range tables {
			if len(table.Logic().Matches) != len(table.Rules) {
				t.Error("a rule is lost")
			}
		}
	})
}
