package examples_test

import (
	"io/fs"
	"testing"

	"github.com/ada/ada/examples"
	"github.com/ada/ada/internal/read"
)

func TestModelsNeedNoAssumption(t *testing.T) {
	names, err := fs.Glob(examples.FS, "*.[jp][sn][om][nl]")
	if err != nil || len(names) < 3 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		data, err := examples.FS.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if m, err := read.Model(name, data); err != nil {
			t.Error(err)
		} else if len(m.Notes) > 0 {
			t.Errorf("%s: %q", name, m.Notes)
		}
	}
}
