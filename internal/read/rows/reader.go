// Package rows is the one streaming reader of CSV, JSON Lines and XES, each perhaps gzipped.
//
// A caller names the columns that it wants, and the reader keeps nothing else. It tells the formats apart by content.
// A trace's attribute k is the column "case:k", as in the tables that process-mining tools export.
package rows

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/ada/ada/internal/source"
)

// MaxRow is the limit on the bytes of one row or event.
const MaxRow = 1 << 20

// The columns that XES standardises.
const (
	CaseName    = TracePrefix + Activity
	Activity    = "concept:name"
	Lifecycle   = "lifecycle:transition"
	TracePrefix = "case:"
)

// Format is the way in which a file spells its rows.
type Format uint8

// The formats.
const (
	CSV Format = iota
	JSONLines
	XES
)

// Column stands for a name that Want was given.
type Column int

const unwanted Column = -1

// Options are the settings of a Reader.
type Options struct {
	// Decimal is '.' or ',' if the user said which mark the numbers have.
	Decimal byte
	// Zone, if set, is that of dates with no offset, and the one in which Cases.Time takes a row's date.
	Zone *time.Location
	// Whole says that the input is a file, though it comes through a pipe.
	Whole bool
	// Idle, if set, is called before the reader waits for input.
	Idle func() error
}

// Reader yields a file's rows one at a time. Call Want, then Start, then Next until it returns false, then Err.
type Reader struct {
	Name   string
	Format Format
	// Line is where the current row starts.
	Line int
	// Trace counts the XES traces that have begun.
	Trace int
	// TraceEnd marks a row that is no event, but the end of an XES trace. It has only the trace's attributes.
	TraceEnd bool
	// EmptyTrace marks the TraceEnd of a trace that had no event.
	EmptyTrace bool
	// DatesAnywhere lets a date stand for a rational too. A model's dates are integers.
	DatesAnywhere bool

	in      *input
	advance func() (bool, error)
	err     error
	notes   func() []string

	columns map[string]Column // also holds some names that the file has and nobody wants, for hints
	names   []string
	seen    []bool
	cells   []Cell
	values  valueParser

	readings   []reading // by column
	decomposed string    // a note
}

// New returns a reader of in, which messages call name. It reads nothing yet.
func New(ctx context.Context, name string, in io.Reader, options Options) *Reader {
	return &Reader{
		Name: name, in: newInput(ctx, in, options), columns: map[string]Column{},
		values: valueParser{mark: options.Decimal, zone: options.Zone},
	}
}

// Want asks for a column. The file need not have it.
func (r *Reader) Want(name string) Column {
	c, ok := r.columns[name]
	if !ok {
		c = Column(len(r.names))
		r.columns[name] = c
		r.names, r.seen, r.cells = append(r.names, name), append(r.seen, false), append(r.cells, Cell{})
		r.readings = append(r.readings, reading{})
	}
	return c
}

// maxHints caps the unwanted names that are remembered.
const maxHints = 1000

// meet records that the file has a column.
func (r *Reader) meet(name string) Column {
	c, ok := r.columns[name]
	switch {
	case !ok && len(r.columns) < len(r.names)+maxHints && len(name) < 200:
		r.columns[strings.Clone(name)] = unwanted
		return unwanted
	case !ok:
		return unwanted
	case c != unwanted:
		r.seen[c] = true
	}
	return c
}

// Start finds the format, and reads the header of a CSV file.
func (r *Reader) Start() error {
	in := bufio.NewReaderSize(r.in, chunk)
	if magic, _ := in.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(in)
		if err != nil {
			return r.unreadable(err)
		}
		in = bufio.NewReaderSize(unzipped, chunk)
	}
	in = bufio.NewReaderSize(source.Unicode(in), chunk)
	var head []byte
	for n := 1; len(head) == 0; n = in.Buffered() + 1 {
		_, err := in.Peek(n)
		if errors.Is(err, io.EOF) || errors.Is(err, bufio.ErrBufferFull) {
			return source.Errorf(r.Name, 0, "it is empty; expected CSV with a header, JSON Lines or XES")
		} else if err != nil {
			return r.unreadable(err)
		}
		head, _ = in.Peek(in.Buffered())
		head = bytes.TrimSpace(head)
	}
	for magic, what := range foreignFormats {
		if bytes.HasPrefix(head, []byte(magic)) {
			return source.Errorf(r.Name, 0, "this is %s; save it as CSV, JSON Lines or XES, plain or gzipped", what)
		}
	}
	switch {
	case head[0] == '<':
		r.Format = XES
		r.startXES(in)
		return nil
	case head[0] == '{' || head[0] == '[' && bytes.HasPrefix(bytes.TrimSpace(head[1:]), []byte("{")):
		r.Format = JSONLines
		r.advance = (&jsonLines{Reader: r, lines: newLines(r, in)}).next
		return nil
	default:
		return r.startCSV(in)
	}
}

var foreignFormats = map[string]string{
	"PK\x03\x04": "a zip file or a spreadsheet", "\xd0\xcf\x11\xe0": "a spreadsheet", "PAR1\x15": "a Parquet file",
	"\xfd7zXZ": "an xz file", "\x28\xb5\x2f\xfd": "a zstd file", "BZh91AY": "a bzip2 file", "SQLite format 3": "a SQLite database",
}

// Next moves to the next row, and reports whether there is one.
func (r *Reader) Next() bool {
	if r.err != nil {
		return false
	}
	var more bool
	more, r.err = r.advance()
	return more && r.err == nil
}

// Err returns the fault that stopped Next, or nil at the end of the input.
func (r *Reader) Err() error { return r.err }

// Notes says what the reader has passed over or assumed so far.
func (r *Reader) Notes() (notes []string) {
	if r.notes != nil {
		notes = r.notes()
	}
	return append(notes, r.valueNotes()...)
}

// Has reports whether the file has shown a column: in CSV by its header, otherwise in some row so far.
func (r *Reader) Has(c Column) bool { return r.seen[c] }

// NameOf returns the name that c stands for.
func (r *Reader) NameOf(c Column) string { return r.names[c] }

func (r *Reader) present() []string {
	var names []string
	for name, c := range r.columns {
		if name != "" && (c == unwanted || r.seen[c]) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Hint suggests a column that the file has, and nobody wants, in place of one that it lacks. It may be empty.
func (r *Reader) Hint(c Column) string {
	return source.Hint(r.names[c], slices.DeleteFunc(r.present(), func(name string) bool { return r.columns[name] != unwanted }))
}

// Absent is the error for a column that the file must have and doesn't. purpose follows its name.
func (r *Reader) Absent(c Column, purpose string) error {
	hint := r.Hint(c)
	if names := r.present(); hint == "" && len(names) > 0 {
		for i, name := range names {
			names[i] = fmt.Sprintf("%.40q", name)
		}
		if len(names) > 20 {
			names = append(names[:20], "...")
		}
		hint = "; the columns are " + strings.Join(names, ", ")
	}
	line := 0
	if r.Format == CSV {
		line = r.Line
	}
	return source.Errorf(r.Name, line, "no column %q%s%s", r.names[c], purpose, hint)
}

// Errorf is an error in the current row.
func (r *Reader) Errorf(format string, args ...any) error {
	return source.Errorf(r.Name, r.Line, format, args...)
}

func (r *Reader) tooLong(line int) error {
	return source.Errorf(r.Name, line, "a row is longer than the limit of 1 MB")
}

// unreadable tells a fault of the input from an interruption, and from a fault that Idle met.
func (r *Reader) unreadable(err error) error {
	switch {
	case r.in.stopped != nil:
		return r.in.stopped
	case errors.Is(err, io.ErrUnexpectedEOF):
		return source.Errorf(r.Name, 0, "the gzip file is cut short")
	default:
		return source.Unreadable(r.Name, err)
	}
}
