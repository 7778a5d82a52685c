package audit

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ada/ada/ctlstar"
	"github.com/ada/ada/dds"
)

// TestPromisedResultsOfEachVersion runs the calls of each folder in testdata/saved, on the files of that version.
// A line of "calls" is a name, an exit status and a command; results/NAME.json is what that version printed.
func TestPromisedResultsOfEachVersion(t *testing.T) {
	lists, _ := filepath.Glob("testdata/saved/*/calls") // the pattern is well formed
	if len(lists) == 0 {
		t.Fatal("no version is saved")
	}
	for _, list := range lists {
		folder := filepath.Dir(list)
		for line := range strings.Lines(read(t, list)) {
			words := strings.Fields(line)
			name, status := words[0], words[1]
			t.Run(filepath.Base(folder)+"/"+name, func(t *testing.T) {
				call := exec.CommandContext(t.Context(), "sh", "-c", strings.Join(words[2:], " "))
				call.Dir, call.Env = folder, append(os.Environ(), "PATH="+bin)
				var said strings.Builder
				call.Stderr = &said
				now, err := call.Output()
				if strconv.Itoa(call.ProcessState.ExitCode()) != status {
					t.Fatalf("%v, want exit status %s\n%s%s", err, status, now, &said)
				}
				path := filepath.Join(folder, "results", name+".json")
				if _, err := os.Stat(path); *promise && errors.Is(err, fs.ErrNotExist) {
					if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, now, 0o644)); err != nil {
						t.Fatal(err)
					}
				}
				if loss := lost("lines", jsonLines(t, read(t, path)), jsonLines(t, string(now))); loss != "" {
					t.Errorf("%s: %s\nnow: %s", path, loss, now)
				}
			})
		}
	}
}

// TestSavedMapsOpenWhole reads each map that a version has saved, and judges every state of it.
func TestSavedMapsOpenWhole(t *testing.T) {
	printed, _ := filepath.Glob("testdata/saved/*/results/*.json") // the patterns are well formed
	kept, _ := filepath.Glob("testdata/saved/*/*.result.json")
	states := 0
	for _, path := range append(printed, kept...) {
		for line := range strings.Lines(read(t, path)) {
			var saved struct {
				Variables []struct{ Name string }
				Map       []struct{ State, Text string }
			}
			if err := json.Unmarshal([]byte(line), &saved); err != nil || saved.Map == nil {
				continue
			}
			m, err := ctlstar.ReadMap(path, strings.NewReader(line))
			if err != nil {
				t.Fatal(err)
			}
			missing := map[string]any{}
			for _, v := range saved.Variables {
				missing[v.Name] = nil
			}
			for _, entry := range saved.Map {
				want, constant := map[string]dds.Verdict{"true": dds.Holds, "false": dds.Violated}[entry.Text]
				got, err := m.Eval(entry.State, missing)
				if err != nil || constant && got != want {
					t.Errorf("%s: in %s, where the map says %s, the verdict is %v, %v", path, entry.State, entry.Text, got, err)
				}
				states++
			}
		}
	}
	if states < 50 {
		t.Errorf("only %d states were found", states)
	}
}

func jsonLines(t *testing.T, text string) (values []any) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value any
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}

var (
	// settled are the fields whose values have one right answer. A later version may choose other runs and words.
	settled = []string{"format", "verdict", "exact", "scope", "runs", "fits", "may_be_finished", "row", "step", "case", "event", "kind", "type"}
	// open are the fields whose insides depend on such choices.
	open = []string{"condition", "run", "cycle", "notes", "marking", "values", "witness"}
)

// lost says what a script that read the saved value would miss in the new one.
func lost(key string, saved, now any) string {
	if key != "condition" && reflect.TypeOf(saved) != reflect.TypeOf(now) || now == nil && saved != nil ||
		slices.Contains(settled, key) && !reflect.DeepEqual(saved, now) {
		return fmt.Sprintf("%q was %v, and is %v", key, saved, now)
	}
	if slices.Contains(open, key) {
		return ""
	}
	switch saved := saved.(type) {
	case map[string]any:
		for inner, value := range saved {
			if loss := lost(inner, value, now.(map[string]any)[inner]); loss != "" {
				return loss
			}
		}
	case []any:
		items := now.([]any)
		if len(items) != len(saved) {
			return fmt.Sprintf("%q had %d items, and has %d", key, len(saved), len(items))
		}
		for i, item := range saved {
			if loss := lost(key, item, items[i]); loss != "" {
				return loss
			}
		}
	}
	return ""
}

func TestALostFieldOrAnotherVerdictShows(t *testing.T) {
	const saved = `{"verdict": "holds", "map": [{"text": "x > 0", "condition": true}], "run": [1]}`
	for now, kept := range map[string]bool{
		`{"verdict": "holds", "map": [{"text": "0 < x", "condition": {}, "new": 1}], "run": [2, 3]}`: true,
		`{"verdict": "violated", "map": [{"text": "x > 0", "condition": true}], "run": [1]}`:         false,
		`{"verdict": "holds", "map": [{"text": "x > 0"}], "run": [1]}`:                               false,
		`{"verdict": "holds", "map": [{"text": 7, "condition": true}], "run": [1]}`:                  false,
		`{"verdict": "holds", "map": [], "run": [1]}`:                                                false,
	} {
		if loss := lost("lines", jsonLines(t, saved), jsonLines(t, now)); (loss == "") != kept {
			t.Errorf("%s: %q", now, loss)
		}
	}
}
