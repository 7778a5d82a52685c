package cli

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

func init() { commands = append(commands, checkCommand) }

type checkFlags struct {
	limits
	diagnosis               diagnosisFlags
	request                 check.Request
	formulas, propertyFiles []string
	books                   []string
	runs, html, markings    string
	jobs                    int
	withMap, noMap, json    bool
}

// markingsFlag has the values of --markings.
var markingsFlag = []string{analysis.AsFits: "auto", analysis.AsList: "list", analysis.AsDiagrams: "diagram"}

func checkCommand(out *outcome) *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check MODEL...",
		Short: "Check properties, or soundness, of data Petri nets, DDSAs, BPMN diagrams and DMN tables",
		Long: `Check CTL*_f properties, or soundness, of data Petri nets (PNML), DDSAs (JSON) and BPMN diagrams,
and the gaps, overlaps and dead rules of DMN tables.

A MODEL is a file, a folder of them, or - for standard input. With no property, ada checks
those that a DDSA file carries, else soundness.

Exit status: 0 holds, 1 violated, 2 bad input or usage, 3 unknown, 4 cannot run.
With several results, the first of 4, 2, 1, 3, 0 that occurs.`,
		Example: `  ada check loan.pnml
  ada check loan.pnml -p "A G E F final" -p "E F (final && amount > 5000)"
  ada check loan.pnml --properties rules.txt --init amount=100 --json
  ada check fine.pnml --rules fines.rules
  ada check order.bpmn shipping.dmn --sarif ada.sarif
  ada check models/ --timeout 10s`,
		Args: func(_ *cobra.Command, models []string) error {
			if len(models) == 0 {
				return usagef("give a model: a PNML, DDSA JSON, BPMN or DMN file, a folder of them, or - for standard input")
			}
			return f.validate(models)
		},
		RunE: func(cmd *cobra.Command, models []string) error {
			properties, err := f.properties(cmd.InOrStdin())
			if err != nil {
				return err
			}
			b := batch{
				request: f.complete(cmd.OutOrStdout()), properties: properties, jobs: f.jobs, memory: f.memory,
				stdin: cmd.InOrStdin(), stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr(), outcome: out,
			}
			if err := f.diagnosis.applyTo(&b, cmd, slices.Concat(models, f.propertyFiles, f.books)); err != nil {
				return err
			}
			if cmd.Flags().Changed("html") {
				return b.runAndSave(cmd.Context(), models, f.html, slices.Concat(f.propertyFiles, f.books))
			}
			return b.run(cmd.Context(), models)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&f.formulas, "property", "p", nil, "a `formula` to check, or sound, safe, relaxed-sound or relaxed-lazy-sound; repeatable")
	flags.StringArrayVar(&f.propertyFiles, "properties", nil, "a `file` with one formula a line, and # comments")
	flags.StringArrayVar(&f.books, "rules", nil, "a rule book or Declare model in a `file`: does every run that ends in a final state keep each rule?")
	flags.StringVar(&f.runs, "runs", result.RunsComplete, "the `kind` of run that E and A range over: complete or final")
	flags.Var((*list)(&f.request.Init), "init", "other initial values, as in x=3,done=true")
	flags.Var((*list)(&f.request.Final), "final", "the final marking, as in end or packed,billed=2")
	flags.Var((*list)(&f.request.Values), "values", "all that a string variable may be, as in result=positive,negative; repeatable")
	flags.BoolVar(&f.withMap, "map", false, "give the configuration map, however many states it has")
	flags.BoolVar(&f.noMap, "no-map", false, "give no configuration map")
	flags.BoolVar(&f.request.Diagram, "diagram", false, "give the configuration map as a decision diagram, which suits any number of markings")
	flags.BoolVar(&f.json, "json", false, "print one JSON line per result")
	flags.StringVar(&f.html, "html", "", "also write the results as a web page, in one `file` that opens offline")
	f.diagnosis.addTo(cmd)
	f.addTo(cmd, "property")
	flags.IntVar(&f.request.MaxStates, "max-states", analysis.DefaultMaxStates, "`number` of markings that are listed for one property; it limits the work on diagrams too")
	flags.IntVarP(&f.jobs, "jobs", "j", 0, "`number` of checks at a time (default: one a core)")
	flags.BoolVar(&f.request.Stats, "stats", false, "print states, solver calls and the time per phase")
	flags.BoolVar(&f.request.Z3Only, "z3-only", false, "send every elimination to Z3, as a second opinion")
	flags.StringVar(&f.markings, "markings", "auto", "keep markings as a list or a diagram, as a second opinion; `how` is auto, list or diagram")
	_ = cmd.RegisterFlagCompletionFunc("runs", cobra.FixedCompletions([]string{result.RunsComplete, result.RunsFinal}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *checkFlags) validate(models []string) error {
	inputs := slices.Concat(models, f.propertyFiles, f.books)
	first := slices.Index(inputs, "-")
	switch {
	case first >= 0 && slices.Contains(inputs[first+1:], "-"):
		return usagef("standard input (-) can be read only once")
	case f.runs != result.RunsComplete && f.runs != result.RunsFinal:
		return usagef("--runs is complete or final, not %q", f.runs)
	case len(f.books) > 1:
		return usagef("--rules takes one file")
	case f.withMap && f.noMap:
		return usagef("give --map or --no-map, not both")
	case f.request.Diagram && f.noMap:
		return usagef("give --diagram or --no-map, not both")
	case !slices.Contains(markingsFlag, f.markings):
		return usagef("--markings is auto, list or diagram, not %q", f.markings)
	case f.jobs < 0:
		return usagef("--jobs can't be negative")
	case f.request.MaxStates < 1:
		return usagef("--max-states must be 1 or more")
	case f.jobs == 0:
		f.jobs = runtime.GOMAXPROCS(0)
	}
	return nil
}

func (f *checkFlags) properties(stdin io.Reader) ([]*source.Text, error) {
	var all []*source.Text
	for _, formula := range f.formulas {
		if info, err := os.Stat(formula); err == nil && info.Mode().IsRegular() && filepath.Ext(formula) != "" {
			return nil, usagef("-p takes a formula, and %s is a file; write --properties %[1]s", formula)
		}
		all = append(all, &source.Text{Body: formula})
	}
	for _, path := range f.propertyFiles {
		file, err := source.Read(path, stdin)
		if err != nil {
			return nil, err
		}
		more, err := check.Properties(file)
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	if f.books == nil {
		return all, nil
	}
	book, err := source.Read(f.books[0], stdin)
	if err != nil {
		return nil, err
	}
	f.request.Book = book
	rules, err := check.Rules(book)
	return append(all, rules...), err
}

// complete returns what every request of the call has in common.
func (f *checkFlags) complete(stdout io.Writer) check.Request {
	q := f.request
	q.FinalRuns, q.Timeout = f.runs == result.RunsFinal, f.timeout
	q.Text, q.Colour, q.NameFlags = !f.json, report.ColourFor(stdout), true
	q.Markings = analysis.Markings(slices.Index(markingsFlag, f.markings))
	switch {
	case f.withMap:
		q.Map = analysis.MapAlways
	case f.noMap:
		q.Map = analysis.MapNever
	}
	return q
}

// list is a flag with commas between its items. Given again, it grows.
type list string

func (l *list) Set(text string) error {
	if *l != "" {
		*l += ","
	}
	*l += list(text)
	return nil
}

func (l *list) String() string { return string(*l) }

func (*list) Type() string { return "list" }
