package repair

import (
	"encoding/json"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/schemas"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readModel(data []byte) (*model.Model, error) { return read.Model("m", data) }

func TestTheUnsoundNetsOfTheCorpusAreRepaired(t *testing.T) {
	wanted := regexp.MustCompile(`^(edited|dpn-repair)/|^dpnverifier/(Casino|Livelock|SimpleAuction|Unbounded|BpmnExample|PackageHandling|RoadFines)$|/VOC$`)
	var schema jsonschema.Schema
	if err := json.Unmarshal(must(fs.ReadFile(schemas.FS, "repair.schema.json")), &schema); err != nil {
		t.Fatal(err)
	}
	valid, tried := must(schema.Resolve(nil)), 0
	for line := range strings.Lines(string(must(os.ReadFile(seeded.Shared(t, "cases/soundness.jsonl"))))) {
		var c struct {
			ID, File, Verdict string
			Edit              []any
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		if c.Verdict != "violated" || !wanted.MatchString(c.ID) {
			continue
		}
		tried++
		file := string(must(os.ReadFile(seeded.Shared(t, c.File))))
		if c.Edit != nil {
			at := int(c.Edit[0].(float64))
			file = file[:at] + c.Edit[2].(string) + file[at+len(c.Edit[1].(string)):]
		}
		found := must(Find(t.Context(), []byte(file), readModel, Options{}))
		if len(found.Files) == 0 {
			t.Errorf("%s: %s", c.ID, found.Answer.Reason)
		}
		var plain any
		if err := json.Unmarshal(must(json.Marshal(found.Answer)), &plain); err != nil || valid.Validate(plain) != nil {
			t.Errorf("%s: %v, %v", c.ID, err, valid.Validate(plain))
		}
	}
	if tried < 30 {
		t.Errorf("only %d nets were tried", tried)
	}
}
