package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/jobs/repairjob"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/repair"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

func init() { commands = append(commands, repairCommand) }

type repairCall struct {
	limits
	request         repairjob.Request
	log             replay.Sample
	logPath, output string
	table           tabular
	columns         []string
	choice          int
	json            bool
}

func repairCommand(out *outcome) *cobra.Command {
	call := &repairCall{}
	cmd := &cobra.Command{
		Use:   "repair MODEL",
		Short: "Propose changes of guards that make a model sound",
		Long: `Propose changes of guards that make an unsound data Petri net or DDSA sound. Each is checked before it is shown.
With -o, the repaired file differs from MODEL only in the changed guards and the removed transitions.

Exit status: 0 there is a repair or none is needed, 1 no change of guards can help, 2 bad input or usage,
3 none was found, 4 cannot run.`,
		Example: `  ada repair loan.pnml
  ada repair loan.pnml --choose 2 -o loan-mended.pnml
  ada repair fine.pnml --log fines.csv --by extend`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return call.run(cmd, out, args[0]) },
	}
	flags, q := cmd.Flags(), &call.request
	flags.SortFlags = false
	flags.StringVarP(&call.output, "output", "o", "", "write the repaired model to a `file`; - is standard output")
	flags.IntVar(&call.choice, "choose", 1, "the `number` of the repair that -o writes")
	flags.IntVar(&q.Most, "most", repair.DefaultMost, "`number` of repairs to propose")
	flags.StringVar(&q.By, "by", "", "allow only one `kind` of change to a guard: restrict or extend")
	flags.BoolVar(&q.KeepTransitions, "keep-transitions", false, "never remove a dead transition")
	flags.StringVar(&call.logPath, "log", "", "prefer the repairs that most cases of an event log in a `file` fit")
	flags.StringVar(&call.log.Columns.Case, "case", rows.CaseName, "the log's `column` that names the cases")
	flags.StringVar(&call.log.Columns.Activity, "activity", rows.Activity, "the log's `column` that names the activities")
	flags.StringArrayVar(&call.columns, "column", nil, "read a variable from a column of another name: `VARIABLE=NAME`; repeatable")
	flags.StringVar(&call.table.decimal, "decimal", "", "the decimal `mark` of the log's numbers: point or comma")
	flags.Var((*list)(&q.Init), "init", "other initial values, as in x=3,done=true")
	flags.Var((*list)(&q.Final), "final", "the final marking, as in end or packed,billed=2")
	flags.Var((*list)(&q.Values), "values", "all that a string variable may be, as in result=positive,negative; repeatable")
	flags.BoolVar(&call.json, "json", false, "print one JSON line")
	call.addTo(cmd, "model")
	_ = cmd.RegisterFlagCompletionFunc("by", cobra.FixedCompletions([]string{result.Restrict, result.Extend}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (c *repairCall) validate(cmd *cobra.Command, path string) (err error) {
	q, given := &c.request, cmd.Flags().Changed
	if !given("most") {
		q.Most = max(q.Most, c.choice)
	}
	switch {
	case !slices.Contains([]string{"", result.Restrict, result.Extend}, q.By):
		return usagef("--by is restrict or extend, not %q", q.By)
	case q.Most < 1:
		return usagef("--most must be 1 or more")
	case c.choice < 1 || c.choice > q.Most:
		return usagef("--choose is the number of a repair, from 1 to --most (%d)", q.Most)
	case given("choose") && c.output == "":
		return usagef("--choose says which repair to write; add -o FILE")
	case given("output") && c.output == "":
		return usagef("-o needs the name of a file")
	case c.output == "-" && c.json:
		return usagef("--json and -o - would both write to standard output; give -o a file")
	case path == "-" && c.logPath == "-":
		return usagef("standard input (-) can be read only once")
	case c.output != "" && c.output != "-":
		c.output, err = outputTarget("-o", c.output)
		if err == nil && sameFile(c.output, c.logPath) {
			return usagef("-o would overwrite the log %s", c.logPath)
		}
	}
	return err
}

func (c *repairCall) readLog(cmd *cobra.Command) error {
	in, err := c.table.open(cmd, c.logPath)
	if err != nil {
		return err
	}
	defer c.table.close()
	c.log.Name, c.log.Decimal, c.request.Log = source.DisplayName(c.logPath), c.table.Mark, &c.log
	c.log.Data, err = io.ReadAll(in)
	if err != nil {
		return source.Unreadable(c.logPath, err)
	}
	c.log.Columns.Renamed, err = renamings(c.columns)
	return err
}

func (c *repairCall) run(cmd *cobra.Command, out *outcome, path string) error {
	q := &c.request
	err := c.validate(cmd, path)
	if err == nil && c.logPath != "" {
		err = c.readLog(cmd)
	}
	if err == nil {
		q.Data, err = source.ReadBytes(path, cmd.InOrStdin())
	}
	if err != nil {
		return err
	}
	q.File, q.Timeout = source.DisplayName(path), c.timeout
	pool, progress := worker.NewPool(1, int64(c.memory)), report.NewProgress(cmd.ErrOrStderr())
	defer pool.Close()
	found, err := repairjob.Run(cmd.Context(), pool, *q, progress.For(q.File))
	progress.Close()
	if err != nil {
		return err
	}
	out.verdict(found.Answer.Verdict)
	if err := c.print(cmd, found.Answer); err != nil {
		return err
	}
	return c.write(cmd, found)
}

func (c *repairCall) print(cmd *cobra.Command, r *result.Repairs) error {
	r.Reason = flagtext.Spell(r.Reason)
	flagtext.SpellAll(r.Notes)
	to := cmd.OutOrStdout()
	if c.json {
		encoder := json.NewEncoder(to)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r)
	}
	for _, note := range r.Notes {
		fmt.Fprint(cmd.ErrOrStderr(), report.Note(r.Model, note))
	}
	if c.output == "-" {
		to = cmd.ErrOrStderr()
	}
	text := report.Repairs(r, report.ColourFor(to))
	if len(r.Repairs) > 0 && c.output == "" {
		text += "\nTo write one: add -o FILE, and --choose N for another than the first.\n"
	}
	_, err := io.WriteString(to, text)
	return err
}

// write saves the chosen repair, or a sound model as it is.
func (c *repairCall) write(cmd *cobra.Command, found *repair.Found) error {
	data, what := c.request.Data, "The model"
	switch {
	case c.output == "":
		return nil
	case found.Answer.Verdict != verdict.Holds:
		fmt.Fprint(cmd.ErrOrStderr(), report.Note(c.output, "not written, since there is no repair"))
		return nil
	case len(found.Files) > 0 && c.choice > len(found.Files):
		return usagef("--choose %d: ada found only %s, so nothing is written", c.choice, report.Count(len(found.Files), "repair"))
	case len(found.Files) > 0:
		data, what = found.Files[c.choice-1], fmt.Sprintf("Repair %d", c.choice)
	}
	if c.output == "-" {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	if err := writeWhole(c.output, data); err != nil || c.json {
		return err
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "\n%s is written to %s\n", what, source.Printable(c.output))
	return err
}
