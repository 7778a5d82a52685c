package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ada/ada/internal/app/flagtext"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/report/table"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// tabular is what eval, replay and monitor share: rows come in, and a table of verdicts goes out.
type tabular struct {
	// These travel to a worker.
	JSON, CSV bool
	Keep      []string
	Hidden    [3]bool // by verdict
	Mark      byte

	only    []string
	decimal string
	counts  [3]int
	table   *table.Writer
	file    *os.File
}

func (t *tabular) addFlags(cmd *cobra.Command, unit string) {
	flags := cmd.Flags()
	flags.BoolVar(&t.JSON, "json", false, "print one JSON line per "+unit)
	flags.BoolVar(&t.CSV, "csv", false, "print a table that can be joined to the input")
	flags.StringArrayVar(&t.Keep, "keep", nil, "carry a `column` of the input along; repeatable")
	flags.StringSliceVar(&t.only, "only", nil, "print only this `verdict`: holds, violated or unknown; repeatable")
	flags.StringVar(&t.decimal, "decimal", "", "the decimal `mark`, point or comma, where 1.234 or 1,234 could be either")
	_ = cmd.RegisterFlagCompletionFunc("only", cobra.FixedCompletions([]string{"holds", "violated", "unknown"}, cobra.ShellCompDirectiveNoFileComp))
}

func (t *tabular) format() table.Format {
	switch {
	case t.JSON:
		return table.JSON
	case t.CSV:
		return table.CSV
	default:
		return table.Text
	}
}

// open checks the flags, and opens path. Call close afterwards.
func (t *tabular) open(cmd *cobra.Command, path string) (io.Reader, error) {
	if t.JSON && t.CSV {
		return nil, usagef("--json and --csv are two formats; give one")
	}
	if len(t.only) > 0 {
		t.Hidden = [3]bool{true, true, true}
	}
	for _, name := range t.only {
		var v verdict.Verdict
		if err := v.UnmarshalText([]byte(name)); err != nil {
			return nil, usagef("--only: %v", err)
		}
		t.Hidden[v] = false
	}
	var ok bool
	t.Mark, ok = map[string]byte{"": 0, "point": '.', ".": '.', "comma": ',', ",": ','}[t.decimal]
	if !ok {
		return nil, usagef("--decimal is point or comma, not %q", t.decimal)
	}
	if path == "-" {
		return cmd.InOrStdin(), nil
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return nil, source.Unreadable(path, syscall.EISDIR)
	}
	t.file, err = os.Open(path)
	if err != nil {
		return nil, source.Unreadable(path, err)
	}
	return t.file, nil
}

// read is open for rows that this process reads.
func (t *tabular) read(cmd *cobra.Command, path string) (*rows.Reader, error) {
	in, err := t.open(cmd, path)
	if err != nil {
		return nil, err
	}
	return rows.New(cmd.Context(), source.DisplayName(path), in, rows.Options{Decimal: t.Mark, Idle: t.flush}), nil
}

func (t *tabular) close() {
	if t.file != nil {
		_ = t.file.Close() // it was only read
	}
}

func (t *tabular) begin(w io.Writer, columns ...string) *table.Writer {
	t.table = table.New(w, t.format(), columns, t.Keep)
	return t.table
}

func (t *tabular) flush() error {
	if t.table == nil {
		return nil
	}
	return t.table.Flush()
}

// count records a verdict, and reports whether it is to be printed.
func (t *tabular) count(v verdict.Verdict) bool {
	t.counts[v]++
	return !t.Hidden[v]
}

func (t *tabular) endRow(kept []string) error {
	for _, text := range kept {
		t.table.String(text)
	}
	return t.table.End()
}

// finish writes the rows that came before a fault too, then the notes, and sets the exit status.
func (t *tabular) finish(cmd *cobra.Command, out *outcome, err error, file string, notes []string) error {
	if flushed := t.flush(); err == nil {
		err = flushed
	}
	for v, n := range t.counts {
		if n > 0 {
			out.verdict(verdict.Verdict(v))
		}
	}
	if err == nil {
		for _, note := range notes {
			fmt.Fprint(cmd.ErrOrStderr(), flagtext.Note(file, note))
		}
	}
	return err
}

// summarise ends text output with the counts.
func (t *tabular) summarise(w io.Writer, unit string) error {
	if t.format() != table.Text {
		return nil
	}
	if err := t.flush(); err != nil {
		return err
	}
	c := t.counts
	_, err := fmt.Fprintf(w, "%s: %s holds, %s violated, %s unknown\n", source.Count(c[0]+c[1]+c[2], unit),
		source.Digits(c[verdict.Holds]), source.Digits(c[verdict.Violated]), source.Digits(c[verdict.Unknown]))
	return err
}

// renamings reads the values of --column.
func renamings(given []string) (map[string]string, error) {
	columns := map[string]string{}
	for _, pair := range given {
		variable, column, _ := strings.Cut(pair, "=")
		if _, twice := columns[variable]; twice {
			return nil, usagef("--column names %q twice", variable)
		} else if variable == "" || column == "" {
			return nil, usagef("--column takes VARIABLE=NAME, not %q", pair)
		}
		columns[variable] = column
	}
	return columns, nil
}
