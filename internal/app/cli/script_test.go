package cli

import (
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ada/ada/internal/app/autohyper"
	"github.com/ada/ada/internal/spot"
	"github.com/ada/ada/internal/testing/seeded"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata/*.txtar")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"ada":       func() { os.Exit(Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
		"autohyper": func() { os.Exit(autohyper.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

// TestScripts runs testdata/*.txtar. Beside testscript's own commands, a script has
// "status N PROGRAM ARG...", which demands an exit status, the condition [spot], and $EXAMPLES and $ROOT.
func TestScripts(t *testing.T) {
	root := seeded.Root(t)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": demandStatus},
		Condition:     installed,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", root)
			env.Setenv("ADA_NO_PROGRESS", "1")
			env.Setenv("EXAMPLES", filepath.Join(root, "examples"))
			// A script has no home, and the solvers are in the user's.
			env.Setenv("XDG_DATA_HOME", filepath.Join(os.Getenv("HOME"), ".local", "share"))
			for _, name := range []string{"XDG_DATA_HOME", "CONDA_PREFIX", "ADA_Z3", "ADA_SPOT"} {
				if value := os.Getenv(name); value != "" {
					env.Setenv(name, value)
				}
			}
			return nil
		},
	})
}

func installed(name string) (bool, error) {
	if name != "spot" {
		return false, errors.New("unknown condition " + name)
	}
	_, err := spot.Find()
	return err == nil, nil
}

func demandStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
