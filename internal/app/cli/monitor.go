package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/heap"
	"github.com/ada/ada/internal/logs/monitor"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/table"
	"github.com/ada/ada/internal/source"
)

func init() { commands = append(commands, monitorCommand) }

type monitorCall struct {
	tabular
	options    monitor.Options
	formulas   []string
	books      []string
	closedWhen string
	html       reportFile
}

func monitorCommand(out *outcome) *cobra.Command {
	call := &monitorCall{}
	cmd := &cobra.Command{
		Use:   "monitor STREAM (-p FORMULA | --rules FILE)",
		Short: "Judge a temporal formula or a rule book on a stream or an event log",
		Long: `Judge a temporal formula at every step of a stream, or a rule book on every case of an event log.

STREAM is CSV with a header, JSON Lines or XES, perhaps gzipped; - is standard input. Each row is a step,
and each column a variable. A formula may use X F G U R W and the past operators Y O H S, with bounds
as in F[<=10], F[<=90d] or O[1h,2h], and let, count and sum. "Pay" alone tests the activity.
With -p, a verdict is printed as soon as it and those before it are settled.

A rule book has lines NAME := FORMULA, or is a Declare model. Text output is then a table by rule;
--json, --csv and --only give a line for each case and rule.`,
		Example: `  ada monitor examples/logs/pump.csv -p 'pressure > 8 -> F[<=2] valve'
  ada monitor examples/logs/fines.csv --rules examples/logs/fines.rules --now 2024-06-30
  ada monitor log.xes --per-case --closed -p 'G ("Pay" -> O[<=30d] "Approve")'
  tail -n +1 -f events.jsonl | ada monitor - --case order --only violated -p 'shipped -> O paid'`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return call.run(cmd, out, args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&call.formulas, "property", "p", nil, "the `formula` to judge")
	flags.StringArrayVar(&call.books, "rules", nil, "judge each case by the rule book or Declare model in this `file`")
	flags.StringVar(&call.options.Case, "case", "", "give each value of this `column` its own stream (with --rules, case:concept:name; in XES, each trace has one)")
	flags.StringVar(&call.options.Activity, "activity", "", "the `column` that a name in double quotes tests (default concept:name)")
	flags.StringVar(&call.options.Time, "time", "", "the `column` of the timestamps (default time:timestamp, else timestamp)")
	flags.StringVar(&call.options.Zone, "zone", "", "count calendar days, and read times with no offset, in this `zone`, such as Europe/Rome or +01:00")
	flags.StringVar(&call.options.Now, "now", "", "take it that no open case has a further step before this `timestamp`")
	flags.BoolVar(&call.options.Closed, "closed", false, "take the end of the input as the end of the run, so that nothing stays unknown")
	flags.StringVar(&call.closedWhen, "closed-when", "", "end a case at the first row that meets this `condition`")
	flags.BoolVar(&call.options.PerCase, "per-case", false, "print one verdict per case, that of its step 0, with the step that settled it")
	call.addFlags(cmd, "step, case, or case and rule")
	call.html.addFlag(cmd)
	return cmd
}

func (c *monitorCall) run(cmd *cobra.Command, out *outcome, path string) error {
	switch {
	case len(c.formulas)+len(c.books) != 1:
		return usagef("ada monitor takes one formula, as in -p 'request -> F[<=10] grant', or one file of them with --rules")
	case path == "-" && slices.Contains(c.books, "-"):
		return usagef("the log and the rules can't both come from standard input")
	case cmd.Flags().Changed("now") && c.options.Now == "":
		return usagef("--now is empty; give a timestamp such as 2024-12-31")
	}
	if err := c.html.prepare(cmd, append(c.books, path)...); err != nil {
		return err
	}
	in, err := c.open(cmd, path)
	if err != nil {
		return err
	}
	defer c.close()
	name := source.DisplayName(path)
	log, err := c.openLog(cmd, name, in)
	if err != nil {
		return err
	}
	if log.HasCases() {
		defer heap.Lean()()
	}
	err = c.html.runMonitor(c, log, name, c.printer(cmd.OutOrStdout(), log))
	if err == nil {
		err = c.conclude(cmd.OutOrStdout(), log)
	}
	return c.finish(cmd, out, err, name, log.Notes())
}

func (c *monitorCall) openLog(cmd *cobra.Command, name string, in io.Reader) (*monitor.Log, error) {
	c.options.Keep, c.options.Decimal, c.options.Idle = c.Keep, c.Mark, c.flush
	c.options.NoActivations = c.format() != table.Text && !c.html.wanted()
	if cmd.Flags().Changed("closed-when") {
		c.options.ClosedWhen = &source.Text{Label: "--closed-when", Body: c.closedWhen}
	}
	if c.books == nil {
		return monitor.OpenFormula(cmd.Context(), &source.Text{Label: "property", Body: c.formulas[0]}, name, in, c.options)
	}
	book, err := source.Read(c.books[0], cmd.InOrStdin())
	if err != nil {
		return nil, err
	}
	return monitor.OpenBook(cmd.Context(), book, name, in, c.options)
}

// columns returns the fields of a line of output, in order.
func (c *monitorCall) columns(log *monitor.Log) (columns []string) {
	if log.HasCases() {
		columns = append(columns, "case")
	}
	if c.books != nil {
		columns = append(columns, "rule")
	}
	switch {
	case c.format() == table.Text && (c.options.PerCase || c.books != nil):
		columns = append(columns, "verdict", "settled_at_step")
	case c.books != nil:
		columns = append(columns, "verdict", "step")
	default:
		columns = append(columns, "step", "verdict")
	}
	if c.books != nil || log.HasDeadlines() {
		columns = append(columns, "deadline")
	}
	return columns
}

func (c *monitorCall) printer(stdout io.Writer, log *monitor.Log) func(monitor.Finding) error {
	columns := c.columns(log)
	w := c.begin(stdout, columns...)
	tableOnly := c.books != nil && c.format() == table.Text && len(c.only) == 0
	return func(found monitor.Finding) error {
		if !c.count(found.Verdict) || tableOnly {
			return nil
		}
		for _, column := range columns {
			switch {
			case column == "case":
				w.String(found.Case)
			case column == "rule":
				w.String(found.Rule)
			case column == "verdict":
				w.String(found.Verdict.String())
			case column == "deadline":
				w.String(found.Deadline)
			case found.Step < 0:
				w.Skip()
			default:
				w.Int(found.Step)
			}
		}
		return c.endRow(found.Kept)
	}
}

// conclude ends text output with the counts.
func (c *monitorCall) conclude(stdout io.Writer, log *monitor.Log) error {
	switch {
	case c.books == nil && c.options.PerCase:
		return c.summarise(stdout, "case")
	case c.books == nil:
		return c.summarise(stdout, "step")
	case c.format() != table.Text:
		return nil
	}
	if err := c.flush(); err != nil {
		return err
	}
	_, err := io.WriteString(stdout, report.RuleTable(log.Tallies()))
	return err
}
