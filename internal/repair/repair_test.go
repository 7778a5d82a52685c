package repair

import (
	"encoding/json"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/read/rewrite"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/testing/sketch"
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

// twoLimits can finish with x < 20, but with x >= 10 only by way of "b".
const twoLimits = `{"states": [{"id": 0, "initial": true}, {"id": 1}, {"id": 2}, {"id": 3}, {"id": 4, "final": true}],
	"variables": [{"name": "x", "type": "int", "initial": 0}],
	"transitions": [{"source": 0, "target": 1, "name": "set", "guard": "x' > 0"},
		{"source": 1, "target": 2, "name": "a"}, {"source": 2, "target": 4, "name": "low", "guard": "x < 10"},
		{"source": 1, "target": 3, "name": "b"}, {"source": 3, "target": 4, "name": "high", "guard": "x < 20"}]}`

func TestOneChangeThatLosesRunsIsNoRestrictionOfADDSA(t *testing.T) {
	for by, want := range map[string][]string{"": {"x' > 0 && x' < 10"}, result.Restrict: {"x' > 0 && x' < 20", "x < 10"}} {
		var got []string
		for _, c := range must(Find(t.Context(), []byte(twoLimits), readModel, Options{By: by})).Answer.Repairs[0].Changes {
			got = append(got, c.Guard)
		}
		if !slices.Equal(got, want) {
			t.Errorf("by %q: got %q, want %q", by, got, want)
		}
	}
}

func TestAProposalIsJudgedByItsText(t *testing.T) {
	m := must(readModel([]byte(twoLimits)))
	w := &work{model: m, file: must(rewrite.Open(m, []byte(twoLimits))), read: readModel}
	// With "true" the model would be sound, but only because it no longer writes x.
	for text, want := range map[string]bool{"x' < 10": true, "x' < 11": false, "true": false, "x' <": false} {
		_, sound, err := w.confirm(t.Context(), proposal{changes: []change{{kind: result.Restrict, text: text}}})
		if sound != want || err != nil {
			t.Errorf("%s: sound is %t, %v", text, sound, err)
		}
	}
}

func TestANetTooLargeToListGetsItsComparisonsCorrected(t *testing.T) {
	answer := must(Find(t.Context(), asPNML(sketch.SharedScores(t, 24, 2, 4, 9)), readModel, Options{})).Answer
	if len(answer.Repairs) == 0 {
		t.Fatal(answer.Reason)
	}
	var got []string
	for _, c := range answer.Repairs[0].Changes {
		got = append(got, c.Transition+": "+c.Guard)
	}
	if want := []string{"low4: x0 <= 5", "low9: x1 <= 5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
