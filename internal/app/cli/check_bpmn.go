package cli

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/jobs/check"
	"github.com/ada/ada/internal/app/version"
	"github.com/ada/ada/internal/read"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/report/sarif"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
)

// readingFlags are the flags with which any command reads a BPMN diagram.
type readingFlags struct {
	process string
	writes  writesFlag
	tables  []string
}

func (f *readingFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.process, "process", "", "the `id` of the process to take, where a BPMN file has several")
	cmd.Flags().Var(&f.writes, "writes", "what a BPMN task may write: any variable (the default), or those that it has declared")
	cmd.Flags().StringArrayVar(&f.tables, "tables", nil, "a DMN `file` for business rule tasks, which is not checked itself; repeatable")
	_ = cmd.RegisterFlagCompletionFunc("writes", cobra.FixedCompletions([]string{"any", "declared"}, cobra.ShellCompDirectiveNoFileComp))
}

// options loads the tables, and refuses a file that has none.
func (f *readingFlags) options(cmd *cobra.Command) (read.Options, error) {
	o := read.Options{Process: f.process, DeclaredWrites: f.writes == "declared"}
	for _, path := range f.tables {
		data, err := source.ReadBytes(path, cmd.InOrStdin())
		if err != nil {
			return o, err
		}
		file := read.File{Name: source.DisplayName(path), Data: data}
		if _, err := dmn.Read(file.Name, file.Data); err != nil {
			return o, err
		}
		o.Tables = append(o.Tables, file)
	}
	return o, nil
}

type writesFlag string

func (w *writesFlag) Set(text string) error {
	if text != "any" && text != "declared" {
		return errors.New("it is any or declared")
	}
	*w = writesFlag(text)
	return nil
}

func (w *writesFlag) String() string { return string(*w) }

func (*writesFlag) Type() string { return "any|declared" }

// diagnosisFlags are the flags of ada check that came with diagrams. Two serve any model.
type diagnosisFlags struct {
	reading  readingFlags
	allow    []string
	sarif    string
	diagrams bool
}

func (f *diagnosisFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.allow, "allow", nil, "make a `kind` of problem, such as dead-transition, a warning; repeatable")
	cmd.Flags().StringVar(&f.sarif, "sarif", "", "also write the problems with their lines to a `file`, in SARIF 2.1.0")
	cmd.Flags().BoolVar(&f.diagrams, "bpmn", false, "in a folder, take the BPMN and DMN files too")
	f.reading.addTo(cmd)
	_ = cmd.RegisterFlagCompletionFunc("allow", cobra.FixedCompletions(result.Kinds, cobra.ShellCompDirectiveNoFileComp))
}

// applyTo gives a batch what the flags ask for. inputs are the files that it reads.
func (f *diagnosisFlags) applyTo(b *batch, cmd *cobra.Command, inputs []string) error {
	if err := result.CheckKinds(f.allow); err != nil {
		return err
	}
	o, err := f.reading.options(cmd)
	if err != nil {
		return err
	}
	q := &b.request
	q.Process, q.DeclaredWrites, q.Tables, q.Allow, q.EveryPart = o.Process, o.DeclaredWrites, o.Tables, f.allow, true
	b.diagrams = f.diagrams
	if !cmd.Flags().Changed("sarif") {
		return nil
	}
	switch {
	case f.sarif == "" || f.sarif == "-":
		return usagef("--sarif needs the name of a file")
	case slices.ContainsFunc(slices.Concat(inputs, f.reading.tables), func(input string) bool { return sameFile(f.sarif, input) }) ||
		hasModelEnding(f.sarif) && filepath.Ext(f.sarif) != ".json" || hasDiagramEnding(f.sarif):
		return usagef("--sarif would overwrite %s; give the report a name of its own, as in --sarif ada.sarif", f.sarif)
	}
	b.sarif, q.Findings = &sarif.Log{}, true
	b.sarifPath, err = outputTarget("--sarif", f.sarif)
	return err
}

func (b *batch) saveSARIF() error {
	if b.sarif == nil {
		return nil
	}
	var text bytes.Buffer
	if err := b.sarif.Write(&text, version.String()); err != nil {
		return err
	}
	return writeWhole(b.sarifPath, text.Bytes())
}

// tablesAmong returns the DMN files of a call. It looks into those that their names leave in doubt.
func tablesAmong(files []modelFile) (tables []read.File) {
	for _, file := range files {
		if ending := strings.ToLower(filepath.Ext(file.path)); ending == ".bpmn" || ending == ".json" || strings.Contains(ending, "pnml") {
			continue
		}
		if data, err := file.read(); err == nil && read.KindOf(data) == read.DMN {
			tables = append(tables, read.File{Name: source.DisplayName(file.path), Data: data})
		}
	}
	return tables
}

// prepare gives a diagram the tables that it may call, and reports whether there is anything to check:
// beside a model, a table only serves it when the question is a formula.
func (b *batch) prepare(q *check.Request) bool {
	switch read.KindOf(q.Data) {
	case read.BPMN:
		q.Tables = slices.Concat(q.Tables, b.tables())
	case read.DMN:
		return q.AsksSoundness() || len(b.tables()) == b.files
	default:
	}
	return true
}
