package cli

import (
	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/logs/monitor"
	"github.com/ada/ada/internal/report/table"
	"github.com/ada/ada/internal/source"
)

func init() { commands = append(commands, monitorCommand) }

type monitorCall struct {
	tabular
	options    monitor.Options
	formulas   []string
	closedWhen string
}

func monitorCommand(out *outcome) *cobra.Command {
	call := &monitorCall{}
	cmd := &cobra.Command{
		Use:   "monitor STREAM -p FORMULA",
		Short: "Judge a temporal formula at every step of a stream or an event log",
		Long: `Judge a temporal formula at every step of a stream or an event log.

STREAM is CSV with a header, JSON Lines or XES, perhaps gzipped; - is standard input. Each row is a step,
and each column a variable. The formula may use X F G U R W and the past operators Y O H S, with bounds
as in F[<=10]. A verdict is printed as soon as it and those before it are settled.`,
		Example: `  ada monitor examples/logs/pump.csv -p 'pressure > 8 -> F[<=2] valve'
  ada monitor log.xes --per-case --closed -p 'G (concept:name == "Pay" -> O concept:name == "Approve")'
  tail -n +1 -f events.jsonl | ada monitor - --case order --only violated -p 'shipped -> O paid'`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return call.run(cmd, out, args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&call.formulas, "property", "p", nil, "the `formula` to judge")
	flags.StringVar(&call.options.Case, "case", "", "give each value of this `column` its own stream (in XES, each trace has one)")
	flags.BoolVar(&call.options.Closed, "closed", false, "take the end of the input as the end of the run, so that nothing stays unknown")
	flags.StringVar(&call.closedWhen, "closed-when", "", "end a case at the first row that meets this `condition`")
	flags.BoolVar(&call.options.PerCase, "per-case", false, "print one verdict per case, that of its step 0, with the step that settled it")
	call.addFlags(cmd, "step or case")
	return cmd
}

func (c *monitorCall) run(cmd *cobra.Command, out *outcome, path string) error {
	if len(c.formulas) != 1 {
		return usagef("ada monitor takes one formula, as in -p 'request -> F[<=10] grant'; join several with &&")
	}
	var closedWhen *source.Text
	if cmd.Flags().Changed("closed-when") {
		closedWhen = &source.Text{Label: "--closed-when", Body: c.closedWhen}
	}
	property, err := monitor.Parse(&source.Text{Label: "property", Body: c.formulas[0]}, closedWhen)
	if err != nil {
		return err
	}
	reader, err := c.read(cmd, path)
	if err != nil {
		return err
	}
	defer c.close()
	c.options.Keep = c.Keep
	if c.options.Case != "" {
		defer leanHeap()()
	}
	log, err := monitor.Open(property, reader, c.options)
	if err != nil {
		return err
	}
	unit, columns := "step", []string{"step", "verdict"}
	stepLast := c.options.PerCase && c.format() == table.Text
	if c.options.PerCase {
		unit = "case"
	}
	if stepLast {
		columns = []string{"verdict", "settled_at_step"}
	}
	hasCases := log.HasCases()
	if hasCases {
		columns = append([]string{"case"}, columns...)
	}
	w := c.begin(cmd.OutOrStdout(), columns...)
	err = log.Run(func(found monitor.Finding) error {
		if !c.count(found.Verdict) {
			return nil
		}
		if hasCases {
			w.String(found.Case)
		}
		if stepLast {
			w.String(found.Verdict.String())
		}
		if found.Step < 0 {
			w.Skip()
		} else {
			w.Int(found.Step)
		}
		if !stepLast {
			w.String(found.Verdict.String())
		}
		return c.endRow(found.Kept)
	})
	if err == nil {
		err = c.summarise(cmd.OutOrStdout(), unit)
	}
	return c.finish(cmd, out, err, reader.Name, log.Notes())
}
