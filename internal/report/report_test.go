package report

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

var update = flag.Bool("update", false, "rewrite the expected text in testdata")

// TestText takes each file in testdata, which has a result and then its text.
func TestText(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var r result.Result
		if err := json.Unmarshal(archive.Files[0].Data, &r); err != nil {
			t.Fatal(path, err)
		}
		got := Text(&r, Options{})
		if *update {
			archive.Files[1].Data = []byte(got)
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got != string(archive.Files[1].Data) {
			t.Errorf("%s: got\n%s", path, got)
		}
	}
}

func TestNamesCannotSteerATerminalOrForgeALine(t *testing.T) {
	const name = "a\x1b[2J\u009b\r\nb is sound"
	run := []result.Step{{State: name}, {Action: name, State: name, Values: result.Values{{Name: name, Text: name}}}}
	for _, property := range []string{name, result.Sound} {
		text := Note(name, name) + Text(&result.Result{
			Model: name, Property: property, Reason: name, Run: run, Map: []result.Entry{{State: name, Condition: result.Condition{Text: name}}},
			Problems: []result.Problem{{Kind: result.Livelock, State: name, Run: run, Waiting: []result.Waiting{{Name: name, Lacks: []string{name}}}}},
		}, Options{})
		if strings.ContainsAny(text, "\x1b\r\u009b") || strings.Contains(text, "\nb is sound") {
			t.Errorf("%q", text)
		}
	}
}

func TestColourIsForTerminals(t *testing.T) {
	r := &result.Result{Model: "m", Property: result.Sound, Verdict: verdict.Holds}
	if got := Text(r, Options{Colour: true}); got != "m is \x1b[1;32msound\x1b[0m\n" || bool(ColourFor(&bytes.Buffer{})) {
		t.Errorf("%q", got)
	}
}

func TestSoundnessShowsALargeMapOnlyIfAsked(t *testing.T) {
	r := &result.Result{Property: result.Sound, Exact: true, Map: make([]result.Entry, SoundnessMapLimit+1)}
	if strings.Contains(Text(r, Options{}), "31 states") || !strings.Contains(Text(r, Options{WholeMap: true}), "31 states") {
		t.Error(Text(r, Options{}), Text(r, Options{WholeMap: true}))
	}
}

func TestALongRunIsShownByItsEnds(t *testing.T) {
	r := &result.Result{Run: make([]result.Step, 3001)}
	for i := range r.Run {
		r.Run[i] = result.Step{Action: fmt.Sprint("t", i), State: "s"}
	}
	if text := Text(r, Options{}); !strings.Contains(text, "  50. t50    to s\n  ... 2,900 more steps, which the JSON result lists\n  2951. t2951  to s\n") {
		t.Error(text)
	}
}

func TestWrappingKeepsAConditionWhole(t *testing.T) {
	condition := strings.Repeat(`(s == "a \" || (b" && x > 1) || `, 20) + "y"
	lines := formula("", 0, condition)
	if len(lines) != 21 || strings.Join(lines, " ") != condition {
		t.Errorf("%q", lines)
	}
}

func TestProgressWaitsASecondAndIsSparingInALog(t *testing.T) {
	t.Setenv("ADA_NO_PROGRESS", "")
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		p := NewProgress(&log)
		p.For("m.pnml")("fixpoints", 1200)
		time.Sleep(45 * time.Second)
		p.Close()
		time.Sleep(time.Minute)
		if want := "[1 s] m.pnml: fixpoints (1,200 states)\n[31 s] m.pnml: fixpoints (1,200 states)\n"; log.String() != want {
			t.Errorf("%q", &log)
		}
	})
}
