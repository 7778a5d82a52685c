package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/jobs/replayjob"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logs/replay"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/cases"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

func init() { commands = append(commands, replayCommand) }

type replayCall struct {
	limits
	table             tabular
	request           replayjob.Request
	formulas, columns []string
	reading           readingFlags
	listStates        int
	runs              string
	html              reportFile
}

func replayCommand(out *outcome) *cobra.Command {
	call := &replayCall{}
	cmd := &cobra.Command{
		Use:   "replay MODEL LOG",
		Short: "Follow an event log's cases through a model, and say which are doomed",
		Long: `Follow an event log's cases through a model, and judge a property from each case's last event on.

LOG is XES, CSV or JSON Lines, perhaps gzipped; - is standard input. The property defaults to E F final,
so a violated case is doomed: it can no longer finish. A case that doesn't fit the model is unknown.

With --align each case is explained by the cheapest run of the model, and judged from there. A skipped step,
an extra event and a value that must differ cost 1 each.`,
		Example: `  ada replay examples/logs/fine.pnml examples/logs/fines.xes
  ada replay examples/logs/fine.pnml examples/logs/fines.csv -p 'A G E F final' --csv
  ada replay examples/logs/fine.pnml examples/logs/fines.csv --align
  ada replay net.pnml log.csv --case case_id --activity activity --column amount=total --keep-going`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return call.run(cmd, out, args[0], args[1]) },
	}
	flags, q := cmd.Flags(), &call.request
	flags.SortFlags = false
	flags.StringArrayVarP(&call.formulas, "property", "p", nil, "the `formula` to judge (default \"E F final\")")
	flags.StringVar(&q.Columns.Case, "case", rows.CaseName, "the `column` that names the cases; in XES each trace is one")
	flags.StringVar(&q.Columns.Activity, "activity", rows.Activity, "the `column` that names the activities")
	flags.StringArrayVar(&call.columns, "column", nil, "read a variable from a column of another name: `VARIABLE=NAME`; repeatable")
	flags.BoolVar(&q.KeepGoing, "keep-going", false, "let an event fire against its guard or bounds, and list it as a deviation")
	flags.BoolVar(&q.Align, "align", false, "explain each case by a cheapest run of the model, and give its cost, fitness and moves")
	flags.BoolVar(&q.Closed, "closed", false, "with --align: the cases are over, so each run must end in a final state")
	flags.IntVarP(&q.Jobs, "jobs", "j", 0, "with --align: `number` of cases at a time (default: one a core)")
	q.CaseTimeout = replay.DefaultCaseTimeout
	flags.Var((*seconds)(&q.CaseTimeout), "case-timeout", "time for one case, after which it is unknown; 0 is none")
	flags.IntVar(&call.listStates, "list-states", 0, "`number` of its states that a case lists (default: all, or 100 in a net past --max-states)")
	call.table.addFlags(cmd, "case")
	call.html.addFlag(cmd)
	flags.StringVar(&call.runs, "runs", result.RunsComplete, "the `kind` of run that E and A range over: complete or final")
	flags.Var((*list)(&q.Init), "init", "other initial values, as in x=3,done=true")
	flags.Var((*list)(&q.Final), "final", "the final marking, as in end or packed,billed=2")
	flags.Var((*list)(&q.Values), "values", "all that a string variable may be, as in result=positive,negative; repeatable")
	flags.BoolVar(&q.WholeMap, "map", false, "work on a map that doesn't converge until the time limit")
	flags.IntVar(&q.MaxStates, "max-states", analysis.DefaultMaxStates, "`number` of markings that may be listed one by one")
	call.reading.addTo(cmd)
	call.addTo(cmd, "map")
	return cmd
}

// maxJobs caps --jobs, since each keeps sets of its own.
const maxJobs = 256

func (c *replayCall) complete(cmd *cobra.Command, modelPath, logPath string) (err error) {
	q := &c.request
	switch {
	case len(c.formulas) > 1:
		return usagef("ada replay takes one property; join several with &&")
	case slices.Contains(c.formulas, result.Sound):
		return usagef("soundness is about a model, not a case; -p 'A G E F final' finds the cases at risk")
	case modelPath == "-" && logPath == "-":
		return usagef("standard input (-) can be read only once")
	case c.runs != result.RunsComplete && c.runs != result.RunsFinal:
		return usagef("--runs is complete or final, not %q", c.runs)
	case q.MaxStates < 1:
		return usagef("--max-states must be 1 or more")
	case q.Closed && !q.Align:
		return usagef("--closed needs --align; without it, may_be_finished says whether a case can end where it is")
	case q.KeepGoing && q.Align:
		return usagef("--keep-going and --align are two ways to go on past a deviation; give one")
	case q.Jobs < 0 || c.listStates < 0:
		return usagef("--jobs and --list-states can't be negative")
	}
	q.Jobs = min(cmp.Or(q.Jobs, runtime.GOMAXPROCS(0)), maxJobs)
	if cmd.Flags().Changed("list-states") {
		q.ListStates = &c.listStates
	}
	q.Model, q.Log, q.FinalRuns = source.DisplayName(modelPath), source.DisplayName(logPath), c.runs == result.RunsFinal
	q.Property, q.Columns.Keep = append(c.formulas, "E F final")[0], c.table.Keep
	q.Columns.Renamed, err = renamings(c.columns)
	if err != nil {
		return err
	}
	q.Reading, err = c.reading.options(cmd)
	return err
}

func (c *replayCall) run(cmd *cobra.Command, out *outcome, modelPath, logPath string) error {
	q := &c.request
	if err := c.complete(cmd, modelPath, logPath); err != nil {
		return err
	}
	if err := c.html.prepare(cmd, modelPath, logPath); err != nil {
		return err
	}
	if c.html.wanted() {
		q.Digest = &replayjob.Digest{}
	}
	log, err := c.table.open(cmd, logPath)
	if err != nil {
		return err
	}
	defer c.table.close()
	data, err := source.ReadBytes(modelPath, cmd.InOrStdin())
	if err != nil {
		return err
	}
	q.Whole, q.Decimal = rows.IsWhole(log), c.table.Mark
	q.Output = cases.Options{Format: c.table.format(), Keep: c.table.Keep, Hidden: c.table.Hidden, Colour: report.ColourFor(cmd.OutOrStdout())}
	// The worker reads a plain file faster by itself. Names such as /dev/stdin would mean something else there.
	if path, err := filepath.EvalSymlinks(logPath); err == nil && q.Whole && logPath != "-" && !strings.HasPrefix(path, "/dev/") && utf8.ValidString(path) {
		q.Path = path
	}
	pool, progress := worker.NewPool(1, int64(c.memory)), report.NewProgress(cmd.ErrOrStderr())
	defer pool.Close()
	defer progress.Close()
	show := progress.For(q.Model)
	call := worker.Call{Timeout: c.timeout, Data: data, Stdin: log, Stdout: progress.Around(cmd.OutOrStdout()), Stderr: progress.Around(cmd.ErrOrStderr())}
	call.Progress = func(phase string, states int) {
		if phase == replayjob.CasesPhase && !q.Align {
			progress.Close()
		} else {
			show(phase, states)
		}
	}
	answer, err := replayjob.Run(cmd.Context(), pool, *q, call)
	progress.Close()
	if answer.Stopped != "" {
		out.verdict(verdict.Unknown)
		fmt.Fprint(cmd.ErrOrStderr(), flagtext.Note(q.Log, "the cases that are not listed are unknown: "+answer.Stopped))
		return nil
	}
	if err == nil && c.html.wanted() {
		err = c.html.writeReplay(*q, data, answer.Digest)
	}
	c.table.counts = answer.Counts
	return c.table.finish(cmd, out, err, q.Log, answer.Notes)
}
