package read

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ada/ada/internal/testing/seeded"
)

func TestCorpus(t *testing.T) {
	refused := map[string]string{
		"cocomot-hand/object_centric": "object-centric",
		"pipe/Coloured":               "colour",
		"dpn-discovery/":              "toolspecific",
		"yapne/":                      "YAPNE",
	}
	root := seeded.Shared(t, "corpus/nets")
	files, err := filepath.Glob(filepath.Join(root, "*", "*"))
	if err != nil || len(files) == 0 {
		t.Fatal("no nets", err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name, cause := filepath.ToSlash(file[len(root)+1:]), ""
		for prefix, word := range refused {
			if strings.HasPrefix(name, prefix) {
				cause = word
			}
		}
		m, err := Model(name, data)
		switch {
		case cause != "":
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want a refusal that names %q", name, err, cause)
			}
		case err != nil:
			t.Error(err)
		case m.Start == "" || len(m.Transitions) == 0 || strings.Contains(strings.Join(m.Notes, ""), "ignored"):
			t.Errorf("%s: start %q, %d transitions, notes %q", name, m.Start, len(m.Transitions), m.Notes)
		}
	}
}
