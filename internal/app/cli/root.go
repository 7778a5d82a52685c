// Package cli is ada's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/app/worker"
)

// commands holds a constructor for each subcommand; the command's own file adds it.
var commands []func(*outcome) *cobra.Command

func newRoot(out *outcome) *cobra.Command {
	root := &cobra.Command{
		Use:   "ada",
		Short: "A model checker for processes with data",
		Long: `ada is a model checker for processes with data: data Petri nets (PNML), BPMN diagrams and DDSAs (JSON).

Exit status: 0 holds, 1 violated, 2 bad input or usage, 3 unknown, 4 cannot run.`,
		Example: `  ada check loan.pnml                      is it sound?
  ada check loan.pnml -p "A G E F final"   can it always finish, and for which data?`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, command := range commands {
		root.AddCommand(command(out))
	}
	return root
}

// Commands returns the tree of commands, to be described and not run.
func Commands() *cobra.Command { return newRoot(&outcome{}) }

// Main runs ada with args and returns its exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	worker.Serve()
	ctx, finish := interruptible(ctx)
	defer finish()
	out := &outcome{}
	root := newRoot(out)
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if cmd, err := root.ExecuteContextC(ctx); err != nil {
		if !started {
			err = misuse(cmd, args, err)
		}
		if !errors.Is(err, context.Canceled) {
			fmt.Fprint(stderr, flagtext.Error(err))
		}
		out.fail(err)
	}
	return out.status
}

// misuse words an error in the command line itself, and says how the command is used.
func misuse(cmd *cobra.Command, args []string, err error) error {
	text := strings.TrimSpace(err.Error())
	if number, ok := errors.AsType[*strconv.NumError](err); ok && number.Func == "ParseInt" {
		text = strings.TrimSuffix(text, number.Error()) + "give a whole number"
	}
	switch {
	case cmd.HasParent():
		text += "\nThe form is: " + cmd.UseLine()
	case len(args) > 0 && hasModelEnding(args[0]):
		text += "\nTo check a model: ada check " + args[0]
	}
	return usagef("%s\nRun \"%s --help\" for usage.", text, cmd.CommandPath())
}
