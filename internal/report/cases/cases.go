// Package cases writes what replay found: as a table with a row for each case, or as text that groups them by cause.
package cases

import (
	"io"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/report/table"
	"github.com/ada/ada/internal/verdict"
)

// Options choose how cases are written.
type Options struct {
	Format table.Format
	Keep   []string // the names of each case's Kept
	Hidden [3]bool  // by verdict
	Colour report.Colour
}

// Writer takes the cases of one log. Call Begin, then Add for each, then End.
type Writer struct {
	tally
	out    io.Writer
	table  *table.Writer // nil for text, and before Begin
	causes *causes
}

type tally struct {
	Options
	counts [3]int
}

// count records a verdict, and reports whether it is to be printed.
func (t *tally) count(v verdict.Verdict) bool {
	t.counts[v]++
	return !t.Hidden[v]
}

// New returns a writer of the cases' verdicts on a property.
func New(out io.Writer, property string, o Options) *Writer {
	t := &Writer{tally: tally{Options: o}, out: out}
	t.causes = newCauses(property, &t.tally)
	return t
}

// Begin writes a table's header.
func (t *Writer) Begin() {
	if t.Format != table.Text {
		t.table = table.New(t.out, t.Format, caseColumns, t.Keep)
	}
}

// Add takes the next case.
func (t *Writer) Add(found *finding.Case) error {
	switch {
	case t.table == nil:
		return t.causes.add(found)
	case t.count(found.Verdict):
		return t.row(found)
	default:
		return nil
	}
}

// Flush writes a table's rows so far.
func (t *Writer) Flush() error {
	if t.table == nil {
		return nil
	}
	return t.table.Flush()
}

// End writes the text, or the rest of a table.
func (t *Writer) End() error {
	if t.table == nil {
		return t.causes.write(t.out)
	}
	return t.Flush()
}

// Counts says how many cases had each verdict.
func (t *Writer) Counts() [3]int { return t.counts }
