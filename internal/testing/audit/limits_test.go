package audit

import (
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const million = 1_000_000

func bracketed(text string) string {
	return strings.Repeat("(", million) + text + strings.Repeat(")", million)
}

func process(body string) string {
	return `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="p">` + body + `</process></definitions>`
}

func gateway(condition string) string {
	return process(`<exclusiveGateway id="g"/><endEvent id="e"/><sequenceFlow sourceRef="g" targetRef="e"><conditionExpression>` +
		condition + `</conditionExpression></sequenceFlow>`)
}

func table(entry string) string {
	return `<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/"><decision id="d"><decisionTable>
<input><inputExpression><text>x</text></inputExpression></input><output/>
<rule><inputEntry><text>` + entry + `</text></inputEntry><outputEntry/></rule></decisionTable></decision></definitions>`
}

func TestInputPastALimitIsRefusedByName(t *testing.T) {
	guarded := func(guard string) string {
		return strings.Replace(read(t, endless), "x == 1", guard, 1)
	}
	for name, c := range map[string]struct{ model, property, message string }{
		"brackets in a guard":     {guarded(bracketed("x == 1")), "sound", `10,?000`},
		"brackets in a property":  {guarded("true"), bracketed("final"), `10,?000`},
		"operators in a property": {guarded("true"), strings.Repeat("E X ", million) + "final", `10,?000`},
		"exponent":                {guarded("x == 1e999999999"), "sound", `1,?000 digits`},
		"nested XML":              {"<pnml>" + strings.Repeat("<a>", million) + strings.Repeat("</a>", million) + "</pnml>", "sound", `10,?000`},
		"nested JSON":             {`{"states":` + strings.Repeat("[", million) + strings.Repeat("]", million) + "}", "sound", `10,?000`},
		"brackets in FEEL":        {gateway("=" + bracketed("x > 1")), "sound", `10,000`},
		"negations in JUEL":       {gateway("${" + strings.Repeat("!", million) + "x}"), "sound", `10,000`},
		"exponent in JUEL":        {gateway("${x > 1e999999999}"), "sound", `1,000 digits`},
		"product in FEEL":         {gateway("=x > 1" + strings.Repeat(" * 99999", 20_000)), "sound", `1,000 digits`},
		"nested subprocesses":     {process(strings.Repeat("<subProcess>", 9000) + "<task/>" + strings.Repeat("</subProcess>", 9000)), "sound", `10,000,000 arcs`},
		"negations in a table":    {table(strings.Repeat("not(", million) + "1" + strings.Repeat(")", million)), "sound", `10,000`},
		"70 MB":                   {guarded("true") + strings.Repeat(" ", 70*million), "sound", `64 MB`},
	} {
		t.Run(name, func(t *testing.T) {
			properties := filepath.Join(t.TempDir(), "properties")
			if err := os.WriteFile(properties, []byte(c.property), 0o600); err != nil {
				t.Fatal(err)
			}
			r := ada(t, "check", "-", "--properties", properties, "--max-memory", "1GB")
			r.Stdin = strings.NewReader(c.model)
			r.start().ends("exit status 2", `^$`, c.message)
		})
	}
}

func TestRulesAndSystemsPastALimitAreRefusedByName(t *testing.T) {
	monitor := []string{"monitor", "../../../examples/logs/fines.csv", "--case", "case:concept:name", "--rules"}
	hyper := []string{"hyper", "--max-memory", "1GB", "-p", `forall A. G "x"_A`}
	for _, c := range []struct {
		command             []string
		file, text, message string
	}{
		{monitor, "brackets.rules", "r := " + bracketed(`"a"`), `10,000`},
		{monitor, "bound.rules", `r := F[<=999999999999999999999d] "a"`, `a time that a calendar can hold`},
		{monitor, "brackets.decl", "Response[a, b] |" + bracketed("A.x > 1") + " | |", `10,000`},
		{hyper, "brackets.smv", "MODULE main VAR x : boolean; INIT " + bracketed("x"), `10,000`},
		{hyper, "arrays.smv", "MODULE main VAR a : array 0..99999 of array 0..99999 of boolean;", `100,000`},
	} {
		path := filepath.Join(t.TempDir(), c.file)
		if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		ada(t, append(c.command, path)...).start().ends("exit status 2", `^$`, c.file+`:1: .*`+c.message)
	}
}

func TestAnEndlessRowIsRefusedByName(t *testing.T) {
	for _, start := range []string{"state,amount\n", "state,amount\n\"", `{"amount": "`} {
		for _, args := range [][]string{
			{"monitor", "-", "-p", "amount > 0"},
			{"replay", sound, "-", "--case", "state", "--activity", "state"},
			{"eval", "testdata/saved/v0.1/results/loan.json", "-"},
		} {
			r := ada(t, args...)
			pipe, err := r.StdinPipe()
			if err != nil {
				t.Fatal(err)
			}
			r.start()
			zipped := gzip.NewWriter(pipe)
			for text := start; err == nil; text = strings.Repeat("a", million) {
				if _, err = io.WriteString(zipped, text); err == nil {
					err = zipped.Flush()
				}
			}
			r.ends("exit status 2", ``, `limit of 1 MB`)
		}
	}
}
