package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/spot"
	"github.com/ada/ada/smt"
)

func init() { commands = append(commands, doctorCommand) }

func doctorCommand(out *outcome) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor [z3] [spot]",
		Short: "Say which Z3 and Spot were found, and how to install a missing one",
		Long: `Say which Z3 and Spot were found, and how to install a missing one.

Exit status: 4 if a solver that you name is missing or, if you name none, if Z3 is; else 0.`,
		Example:   "  ada doctor\n  ada doctor spot",
		ValidArgs: []string{"z3", "spot"},
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, named []string) error {
			text := ""
			if len(named) == 0 {
				text = fmt.Sprintf("ada   %s  %s/%s\n", version.String(), runtime.GOOS, runtime.GOARCH)
			}
			if len(named) == 0 || slices.Contains(named, "z3") {
				z3, err := smt.Find()
				text += finding("Z3", z3.Version, z3.Path, err)
				if err != nil {
					out.add(exitCannotRun)
				}
			}
			if len(named) == 0 || slices.Contains(named, "spot") {
				version, folder, err := findSpot(cmd.Context())
				text += finding("Spot", version, folder, err)
				if err != nil && len(named) > 0 {
					out.add(exitCannotRun)
				}
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), text)
			return err
		},
	}
}

func findSpot(ctx context.Context) (version, folder string, err error) {
	tools, err := spot.Find()
	if err != nil {
		return "", "", err
	}
	version, err = tools.Version(ctx)
	return version, filepath.Dir(tools.Autfilt), err
}

func finding(solver, version, path string, err error) string {
	if err != nil {
		return fmt.Sprintf("%-4s  missing: %v\n", solver, err)
	}
	return fmt.Sprintf("%-4s  %s  %s\n", solver, version, path)
}
