package schemas_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/schemas"
)

// The script holds the command to the lines that this test holds to the schema.
func TestTheLinesOfARuleBookFitTheirSchema(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	text, err := fs.ReadFile(schemas.FS, "finding.schema.json")
	must(err)
	var schema jsonschema.Schema
	must(json.Unmarshal(text, &schema))
	schema.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
	resolved, err := schema.Resolve(nil)
	must(err)
	script, err := os.ReadFile(filepath.Join(seeded.Root(t), "internal/app/cli/testdata/rules.txtar"))
	must(err)
	deadlines := 0
	for line := range strings.Lines(string(script)) {
		if !strings.HasPrefix(line, `{"case"`) {
			continue
		}
		var finding map[string]any
		must(json.Unmarshal([]byte(line), &finding))
		must(resolved.Validate(finding))
		if finding["deadline"] != nil {
			deadlines++
		}
	}
	if deadlines < 2 {
		t.Errorf("only %d lines have a deadline", deadlines)
	}
}
