package schemas_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ada/ada/internal/app/jobs/replayjob"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/report/table"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/schemas"
)

func TestReplayedCasesFitTheirSchema(t *testing.T) {
	const log = "case:concept:name,concept:name,amount,ruling\n1,Issue,0,\n1,Fax,,\n2,Appeal,,\n2,Decide,,none\n3,Issue,5,\n3,Appeal,,\n3,Decide,,none\n"
	text, err := fs.ReadFile(schemas.FS, "replay.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var schema jsonschema.Schema
	strict := strings.ReplaceAll(string(text), "\"type\": \"object\",\n", `"type": "object", "additionalProperties": false,`)
	if err := json.Unmarshal([]byte(strict), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	net, err := os.ReadFile(filepath.Join(seeded.Root(t), "examples/logs/fine.pnml"))
	if err != nil {
		t.Fatal(err)
	}
	pool := worker.NewPool(1, 0)
	defer pool.Close()
	var out bytes.Buffer
	for _, o := range []replay.Options{{}, {KeepGoing: true}, {Align: true}, {Align: true, Closed: true}} {
		q := replayjob.Request{Options: o, Model: "fine.pnml", Log: "log.csv"}
		q.Property, q.Output.Format = "E F final", table.JSON
		if _, err := replayjob.Run(t.Context(), pool, q, worker.Call{Data: net, Stdin: strings.NewReader(log), Stdout: &out}); err != nil {
			t.Fatal(err)
		}
	}
	for line := range strings.Lines(out.String()) {
		var value any
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(value); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
	for _, key := range []string{"failed", "needs", "moves", "fitness", "condition", "reason"} {
		if !strings.Contains(out.String(), `"`+key+`":`) {
			t.Errorf("no case has %s", key)
		}
	}
}
