package audit

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	// Through this import, go test knows that a cached result is stale when the program changes.
	_ "github.com/ada/ada/internal/app/cli"
)

// bin is the folder with the built programs.
var bin string

func TestMain(m *testing.M) {
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(bin)
	m.Run()
}

func build() (err error) {
	bin, err = os.MkdirTemp("", "ada-bin-")
	if err != nil {
		return err
	}
	if out, err := exec.Command("go", "build", "-o", bin, "../../../cmd/...").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}
