package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/app/jobs/hyperjob"
	"github.com/ada/ada/internal/app/worker"
	"github.com/ada/ada/internal/hyper"
	"github.com/ada/ada/internal/hyper/formats"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/source"
)

func init() { commands = append(commands, hyperCommand) }

type hyperFlags struct {
	limits
	formulas            []string
	engine              string
	reading             readingFlags
	overrides           read.Overrides
	explicit, nusmv, bp bool
	log, json           bool
}

func hyperCommand(out *outcome) *cobra.Command {
	var f hyperFlags
	cmd := &cobra.Command{
		Use:   "hyper SYSTEM... FORMULA_FILE",
		Short: "Check a HyperLTL or HyperQPTL formula, which compares several traces",
		Long: `Check a HyperLTL or HyperQPTL formula over infinite traces, in AutoHyper's syntax.

Give one system, or one for each trace quantifier: a NuSMV model, an explicit-state
system, a Boolean program, a DDSA in JSON, a net in PNML or a BPMN diagram. Each is
recognised by its content, unless a flag names the format. If the outermost quantifiers
have traces that show the verdict, they are printed side by side.`,
		Example: `  ada hyper pin.smv noninterference.hq
  ada hyper pin.smv -p 'forall A. forall B. G {"shown"_A = "shown"_B}'
  ada hyper implementation.smv specification.smv refines.hq --json
  ada hyper new.pnml old.pnml -p 'forall A. exists B. G {"action"_A = "action"_B}'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			request, err := f.request(args, cmd.InOrStdin())
			if err != nil {
				return err
			}
			request.Reading, err = f.reading.options(cmd)
			if err != nil {
				return err
			}
			result, err := f.check(cmd, request)
			if err != nil {
				return err
			}
			out.verdict(result.Verdict)
			return f.print(cmd, result)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&f.formulas, "property", "p", nil, "the `formula`, in place of FORMULA_FILE")
	flags.BoolVar(&f.explicit, "explicit", false, "read the systems as explicit-state systems")
	flags.BoolVar(&f.nusmv, "nusmv", false, "read the systems as NuSMV models")
	flags.BoolVar(&f.bp, "bp", false, "read the systems as Boolean programs")
	flags.StringVar(&f.engine, "engine", "", "use only this `engine`: symbolic, explicit or spot (default: ada chooses)")
	flags.Var((*list)(&f.overrides.Init), "init", "other initial values, as in x=3,done=true, in each DDSA and net that has the variable")
	flags.Var((*list)(&f.overrides.Final), "final", "the final marking of each net, as in end or packed,billed=2")
	flags.Var((*list)(&f.overrides.Values), "values", "all that a string variable may be, as in result=positive,negative; repeatable")
	flags.BoolVar(&f.log, "log", false, "say on standard error what each engine did")
	flags.BoolVar(&f.json, "json", false, "print the result as one line of JSON")
	f.reading.addTo(cmd)
	f.addTo(cmd, "formula")
	return cmd
}

func (f *hyperFlags) request(paths []string, stdin io.Reader) (*hyper.Request, error) {
	r := &hyper.Request{Overrides: f.overrides, Options: hyper.Options{Engine: hyper.Engine(f.engine)}}
	if !slices.Contains([]hyper.Engine{"", hyper.Symbolic, hyper.Explicit, hyper.Spot}, r.Engine) {
		return nil, usagef("--engine takes symbolic, explicit or spot, not %q", f.engine)
	}
	for format, set := range map[formats.Format]bool{formats.Explicit: f.explicit, formats.NuSMV: f.nusmv, formats.Program: f.bp} {
		if set && r.Format != "" {
			return nil, usagef("give only one of --explicit, --nusmv and --bp")
		} else if set {
			r.Format = format
		}
	}
	if len(f.formulas) > 1 {
		return nil, usagef("ada hyper checks one formula at a time")
	} else if len(paths)+len(f.formulas) < 2 {
		return nil, usagef("give a system and a formula: ada hyper SYSTEM... FORMULA_FILE, or ada hyper SYSTEM... -p FORMULA")
	}
	if f.formulas != nil {
		r.Formula = &source.Text{Label: "formula", Body: f.formulas[0]}
	}
	return r, hyperjob.Load(r, paths, stdin)
}

func (f *hyperFlags) check(cmd *cobra.Command, r *hyper.Request) (*hyper.Result, error) {
	pool := worker.NewPool(1, int64(f.memory))
	defer pool.Close()
	call := worker.Call{Timeout: f.timeout}
	if f.log {
		call.Stderr = cmd.ErrOrStderr()
	} else {
		progress := report.NewProgress(cmd.ErrOrStderr())
		defer progress.Close()
		call.Progress = progress.For(r.Systems[0].Name)
	}
	return hyperjob.RunOnce(cmd.Context(), pool, r, call)
}

func (f *hyperFlags) print(cmd *cobra.Command, r *hyper.Result) error {
	stdout := cmd.OutOrStdout()
	flagtext.SpellAll(r.Notes)
	if f.json {
		encoder := json.NewEncoder(stdout)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r)
	}
	for _, note := range r.Notes {
		fmt.Fprint(cmd.ErrOrStderr(), report.Note(r.Systems[0], note))
	}
	_, err := io.WriteString(stdout, flagtext.Spell(r.Text(report.ColourFor(stdout).Verdict)))
	return err
}
