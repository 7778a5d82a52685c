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

func TestInputPastALimitIsRefusedByName(t *testing.T) {
	guarded := func(guard string) string {
		return strings.Replace(read(t, endless), "x == 1", guard, 1)
	}
	for name, c := range map[string]struct{ model, property, message string }{
		"brackets in a guard":     {guarded(strings.Repeat("(", million) + "x == 1" + strings.Repeat(")", million)), "sound", `10,?000`},
		"brackets in a property":  {guarded("true"), strings.Repeat("(", million) + "final" + strings.Repeat(")", million), `10,?000`},
		"operators in a property": {guarded("true"), strings.Repeat("E X ", million) + "final", `10,?000`},
		"exponent":                {guarded("x == 1e999999999"), "sound", `1,?000 digits`},
		"nested XML":              {"<pnml>" + strings.Repeat("<a>", million) + strings.Repeat("</a>", million) + "</pnml>", "sound", `10,?000`},
		"nested JSON":             {`{"states":` + strings.Repeat("[", million) + strings.Repeat("]", million) + "}", "sound", `10,?000`},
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
