package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/report/outline"
	"github.com/ada/ada/internal/source"
)

func init() { commands = append(commands, newInfo) }

func newInfo(*outcome) *cobra.Command {
	var asJSON, asDOT bool
	var reading readingFlags
	cmd := &cobra.Command{
		Use:   "info MODEL",
		Short: "Show what ada reads in a model, or draw it",
		Long: `Show what ada reads in a PNML or DDSA JSON file: its states or places, its variables, each
transition with its guard, and whether checking it is sure to end. It needs no solver.
Of a BPMN file it shows the nodes, what they write and the conditions; of a DMN file, the rules.`,
		Example: `  ada info loan.pnml
  ada info loan.pnml --dot | dot -Tsvg > loan.svg`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one line of JSON")
	cmd.Flags().BoolVar(&asDOT, "dot", false, "print a picture for Graphviz")
	reading.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if asJSON && asDOT {
			return usagef("give --json or --dot, not both")
		}
		data, err := source.ReadBytes(args[0], cmd.InOrStdin())
		if err != nil {
			return err
		}
		if read.KindOf(data) != read.NetOrDDSA {
			return partsInfo{cmd, asJSON, asDOT}.run(&reading, source.DisplayName(args[0]), data)
		}
		m, err := read.Model(source.DisplayName(args[0]), data)
		if err != nil {
			return err
		}
		var ends outline.Termination
		if !asDOT {
			ends.Sure, ends.Reason = ctlstar.Terminates(m, nil)
		}
		if asJSON {
			described := outline.Of(m)
			described.Termination = &ends
			flagtext.SpellAll(described.Notes)
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetEscapeHTML(false)
			return encoder.Encode(described)
		}
		if asDOT {
			_, err = io.WriteString(cmd.OutOrStdout(), outline.DOT(m))
		} else {
			_, err = io.WriteString(cmd.OutOrStdout(), outline.Text(m, ends))
		}
		for _, note := range m.Notes {
			fmt.Fprint(cmd.ErrOrStderr(), flagtext.Note(m.File, note))
		}
		return err
	}
	return cmd
}
