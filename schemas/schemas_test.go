package schemas_test

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/schemas"
)

func TestMain(m *testing.M) {
	worker.Serve()
	os.Exit(m.Run())
}

// closed returns the schema of results without its room for later keys, so that a key which it lacks is a fault.
func closed(t *testing.T) *jsonschema.Resolved {
	t.Helper()
	text, err := fs.ReadFile(schemas.FS, "result.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var schema jsonschema.Schema
	strict := strings.NewReplacer(`"type": "object", "add`, `"type": "object", "add`, `"type": "object",`, `"type": "object", "additionalProperties": false,`)
	if err := json.Unmarshal([]byte(strict.Replace(string(text))), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

const (
	pump = `<pnml><net><place id="i"><initialMarking tokens="1"/></place><place id="o"><finalMarking tokens="1"/></place><place id="p"/>
		<transition id="more"/><arc source="i" target="more"/><arc source="more" target="i"/><arc source="more" target="p"/>
		<transition id="end"/><arc source="i" target="end"/><arc source="end" target="o"/></net></pnml>`
	doubling = `{"states": [{"id": 0, "initial": true}, {"id": 1, "final": true}],
		"transitions": [{"source": 0, "target": 0, "guard": "x' == 2 * x && y' == 3 * y"}, {"source": 0, "target": 1, "guard": "x == y + 7"}],
		"variables": [{"name": "x", "type": "int", "initial": 1}, {"name": "y", "type": "int", "initial": 1}]}`
)

func TestResultsFitTheirSchema(t *testing.T) {
	schema, pool := closed(t), worker.NewPool(1, 0)
	defer pool.Close()
	example := func(name string) string {
		data, err := os.ReadFile(filepath.Join(seeded.Root(t), "examples", name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	for _, c := range []struct {
		model, property, shows string
		timeout                time.Duration
	}{
		{example("order.pnml"), "sound", `"cycle"`, 0},
		{example("loan.pnml"), "A G E F final", `"marking"`, 0},
		{example("auction.json"), "E F (sold && 3 * offer < floor(reserve) + 5)", `"floor"`, 0},
		{example("counter.json"), "E F final", `"%"`, 0},
		{pump, "sound", `"unbounded"`, 0},
		{doubling, "E F final", `"at_least"`, 2 * time.Second},
	} {
		answer, err := check.Run(context.Background(), pool, check.Request{
			File: "m", Data: []byte(c.model), Property: &source.Text{Body: c.property},
			Stats: true, MaxStates: analysis.DefaultMaxStates, Timeout: c.timeout,
		}, nil)
		if err != nil {
			t.Fatal(err)
		}
		var result map[string]any
		if err := json.Unmarshal(answer.Output, &result); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(result); err != nil {
			t.Errorf("%s: %v", c.property, err)
		}
		if cutShort := result["map"] == nil && c.timeout > 0; !cutShort && !strings.Contains(string(answer.Output), c.shows) {
			t.Errorf("%s: no %s in %s", c.property, c.shows, answer.Output)
		}
		result["verdict"] = "true"
		if schema.Validate(result) == nil {
			t.Error("the schema allows any verdict")
		}
	}
}
