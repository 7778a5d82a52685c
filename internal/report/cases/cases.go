// Package cases writes what replay found: as a table with a row for each case, or as text that groups them by cause.
package cases

import (
	"io"
	"slices"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/table"
)

// Options choose how cases are written.
type Options struct {
	Format  table.Format
	Keep    []string // the names of each case's Kept
	Hidden  [3]bool  // by verdict
	Colour  report.Colour
	Aligned bool
}

// Writer takes the cases of one log. Call Begin, then Add for each, then End.
type Writer struct {
	options Options
	out     io.Writer
	table   *table.Writer // nil for text, and before Begin
	summary *Summary      // of a table, only its Counts
}

// New returns a writer of the cases' verdicts on a property.
func New(out io.Writer, property string, o Options) *Writer {
	return &Writer{options: o, out: out, summary: NewSummary(property, o)}
}

// Begin writes a table's header.
func (t *Writer) Begin() {
	columns, added := plainColumns, addedColumns
	if t.options.Aligned {
		columns, added = alignedColumns, nil
	}
	if t.options.Format != table.Text {
		t.table = table.New(t.out, t.options.Format, slices.Concat(commonColumns, columns), t.options.Keep, added...)
	}
}

// Add takes the next case.
func (t *Writer) Add(found *finding.Case) error {
	if t.table == nil {
		t.summary.Add(found)
		return nil
	}
	t.summary.Counts[found.Verdict]++
	if t.options.Hidden[found.Verdict] {
		return nil
	}
	return t.row(found)
}

// Flush writes a table's rows so far.
func (t *Writer) Flush() error {
	if t.table == nil {
		return nil
	}
	return t.table.Flush()
}

// End writes the rest of a table, or the text, which goes through reword.
func (t *Writer) End(reword func(string) string) error {
	if t.table != nil {
		return t.Flush()
	}
	_, err := io.WriteString(t.out, reword(t.summary.Text()))
	return err
}

// Counts says how many cases had each verdict.
func (t *Writer) Counts() [3]int { return t.summary.Counts }
