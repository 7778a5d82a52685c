package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ada/ada/internal/testing/seeded"
)

func TestPandasExample(t *testing.T) {
	if !slices.Contains(strings.Fields(os.Getenv("ADA_ENGINES")), "pandas") {
		t.Skip("ADA_ENGINES doesn't name pandas; see mk/logs.mk")
	}
	cmd := exec.CommandContext(t.Context(), "python3", "label_frame.py", "fine.pnml", "open-fines.csv")
	cmd.Dir = filepath.Join(seeded.Root(t), "examples", "logs")
	out, err := cmd.CombinedOutput()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || !slices.EqualFunc(lines, []string{"outlook", "safe", "doomed", "at risk", "safe", "unknown"}, strings.HasSuffix) {
		t.Errorf("%v\n%s", err, out)
	}
}
