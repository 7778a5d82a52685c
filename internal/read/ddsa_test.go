package read

import (
	"slices"
	"strings"
	"testing"

	"github.com/ada/ada/internal/model"
)

const (
	twoStates = `{"id": 0, "name": "a", "initial": true}, {"id": "z", "name": "b", "final": true}`
	counter   = `{"name": "x", "type": "int", "initial": 0}`
)

// ddsa puts the states on line 2, the transitions on line 3 and the variables on line 4.
func ddsaFile(states, transitions, variables string) string {
	return "{\n\"states\": [" + states + "],\n\"transitions\": [" + transitions + "],\n\"variables\": [" + variables + "]\n}\n"
}

func going(keys string) string {
	return ddsaFile(twoStates, `{"source": 0, "target": "z", "name": "go", `+keys+`}`, counter)
}

func having(keys string) string { return ddsaFile(twoStates, "", `{"name": "v", `+keys+`}`) }

var ddsaReadings = []reading{
	{"plain", going(`"guard": "x' == x + 1"`), "start a; final b; int x = 0 if true; go: a -> b if x' == x + 1 writes [x];"},
	{"mark and CRLF", "\ufeff" + strings.ReplaceAll(going(`"guard": ""`), "\n", "\r\n"), "go: a -> b if true writes [];"},
	{"UTF-16", utf16(going(`"guard": null`)), "go: a -> b if true writes [];"},
	{"ids", ddsaFile(`{"id": "3", "initial": true}`, `{"source": 3, "target": 3.0}`, ""), "start 3; 3 -> 3: 3 -> 3 if true writes [];"},
	{"only states", `{"$schema": "x", "states": [` + twoStates + `]}`, "start a; final b;"},
	{"schema is no typo", `{"schema": "x", "states": [` + twoStates + `]}`, `the key "schema"`},
	{"written", going(`"guard": "x > 1", "written": ["x"]`), "if x > 1 writes [x]"},
	{"unknown key", going(`"colour": "red"`), `the key "colour" of a transition (line 3)`},
	{"close to a key that is there", going(`"guard": "x > 1", "guards": 1`), `the key "guards"`},
	{"large integer", having(`"type": "INT", "initial": 9007199254740993`), "int v = 9007199254740993"},
	{"decimal", having(`"type": "java.lang.Double", "initial": 0.1`), "rat v = 0.1 "},
	{"past float64", having(`"type": "int", "initial": 1e400`), "int v = 1" + strings.Repeat("0", 400) + " "},
	{"fraction", having(`"type": "rat", "initial": "-1/3"`), "rat v = -1/3"},
	{"Boolean", having(`"type": "Bool", "initial": "True"`), "bool v = true"},
	{"string", having(`"type": "string", "initial": "false"`), "string v = false"},
	{"no initial value", having(`"type": "bool"`), "ada starts with v = false"},
}

func TestDDSAReadings(t *testing.T) { testReadings(t, ddsaReadings) }

var ddsaFaults = []fault{
	{going(`"guard": ""`)[:120], 3, "cut short"},
	{going(`"guard": "",`), 3, "remove the comma"},
	{going(`"guard": "" // none`), 3, "no comments"},
	{going(`"guard": ""`) + "{}", 6, "invalid JSON"},
	{going("\"guard\": \"\xfc\""), 3, "not UTF-8"},
	{"[]", 1, "must be an object"},
	{"{}", 1, `needs "states"`},
	{"{\n\"places\": [], \"arcs\": []}", 2, "YAPNE"},
	{`{"state": []}`, 1, `did you mean "states"`},
	{`{"states": {}}`, 1, "must be a list"},
	{ddsaFile(`{"id": 0}`, "", ""), 2, "no initial state"},
	{ddsaFile(`{"name": "a"}`, "", ""), 2, `no "id"`},
	{ddsaFile(`{"id": 0, "initial": "yes"}`, "", ""), 2, "true or false"},
	{ddsaFile(twoStates+`, {"id": 2, "initial": true}`, "", ""), 2, "two initial states"},
	{ddsaFile(twoStates+`, {"id": "0", "name": "c"}`, "", ""), 2, "duplicate state id"},
	{ddsaFile(twoStates+`, {"id": 2, "name": "b"}`, "", ""), 2, "duplicate state name"},
	{ddsaFile(twoStates, `{"source": 0, "target": 77}`, ""), 3, `no state has the id "77"`},
	{ddsaFile(twoStates, `{"source": "a", "target": 0}`, ""), 3, `write its id, "0"`},
	{ddsaFile(twoStates, `{"source": 0}`, ""), 3, `no "target"`},
	{going(`"gaurd": "false"`), 3, `did you mean "guard"`},
	{going(`"guard": "false", "guard": "true"`), 3, "duplicate key"},
	{going(`"guard": false`), 3, "must be a string"},
	{going(`"guard": "true &&\n y"`), 3, `unknown variable "y"`},
	{going(`"written": ["y"]`), 3, `unknown variable "y"`},
	{ddsaFile(twoStates, "", counter+", "+counter), 4, "declared twice"},
	{having(`"type": "int", "initial": 0.5`), 4, "fraction"},
	{having(`"type": "int", "initial": true`), 4, "not a number"},
	{having(`"type": "bool", "initial": 1`), 4, "not true or false"},
	{having(`"type": "string", "initial": 1`), 4, "must be a string"},
	{having(`"type": "list"`), 4, "unknown type"},
}

func TestDDSAFaults(t *testing.T) { testFaults(t, ddsaFaults) }

func TestProperties(t *testing.T) {
	m, err := Model("m", []byte(`{"states": [`+twoStates+"],\n\"property\": \"E F b\", \"properties\": [\n\"A G a\"]}"))
	if err != nil {
		t.Fatal(err)
	}
	if want := []model.Property{{Text: "E F b", Line: 2}, {Text: "A G a", Line: 3}}; !slices.Equal(m.Properties, want) {
		t.Errorf("got %v, want %v", m.Properties, want)
	}
}
