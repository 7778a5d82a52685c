// Package table is the one writer of the tables that eval, replay and monitor print: as JSON Lines, CSV or plain text.
package table

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/source"
)

// Format is a way to print a table.
type Format uint8

// The formats.
const (
	Text Format = iota
	JSON
	CSV
)

// Writer prints rows. Give it one cell for each column, in order, then call End. A failed write shows in End and Flush.
type Writer struct {
	out    io.Writer
	format Format
	labels []string // what stands before each column's cell
	buffer []byte
	column int
	start  int // of the current row in buffer
	err    error
}

// New returns a writer of a table with its own columns, then those kept from the input, then those that a later
// release added, so that no column moves. A kept column whose name is taken gets the prefix "input:".
func New(out io.Writer, format Format, own, kept []string, added ...string) *Writer {
	names := slices.Clone(own)
	for _, name := range kept {
		for slices.Contains(names, name) || slices.Contains(added, name) {
			name = "input:" + name
		}
		names = append(names, name)
	}
	names = append(names, added...)
	w := &Writer{out: out, format: format, labels: make([]string, len(names))}
	for i, name := range names {
		switch {
		case format == JSON:
			w.labels[i] = string(AppendJSON(nil, name)) + ":"
		case format == CSV:
			w.String(name)
		case i >= len(own):
			w.labels[i] = source.Printable(name) + "="
		case name != "verdict" && name != "reason":
			w.labels[i] = strings.ReplaceAll(name, "_", " ") + " "
		}
	}
	if format == CSV {
		_ = w.End() // Flush reports it
	}
	return w
}

func (w *Writer) cell() {
	switch first := len(w.buffer) == w.start; {
	case w.format == JSON && first:
		w.buffer = append(w.buffer, '{')
	case w.format == JSON || w.format == CSV && w.column > 0:
		w.buffer = append(w.buffer, ',')
	case w.format == Text && !first:
		w.buffer = append(w.buffer, "  "...)
	}
	w.buffer = append(w.buffer, w.labels[w.column]...)
	w.column++
}

// Skip leaves a cell out: in CSV it is empty.
func (w *Writer) Skip() {
	if w.format == CSV {
		w.cell()
	} else {
		w.column++
	}
}

// Int writes a number.
func (w *Writer) Int(n int) {
	w.cell()
	w.buffer = strconv.AppendInt(w.buffer, int64(n), 10)
}

// Float writes a number with the fewest digits that read back as it.
func (w *Writer) Float(x float64) {
	w.cell()
	w.buffer = strconv.AppendFloat(w.buffer, x, 'f', -1, 64)
}

// Bool writes true or false.
func (w *Writer) Bool(b bool) {
	w.cell()
	w.buffer = strconv.AppendBool(w.buffer, b)
}

// String writes text, and is Skip if that is empty.
func (w *Writer) String(text string) {
	if text == "" {
		w.Skip()
		return
	}
	w.cell()
	switch w.format {
	case JSON:
		w.buffer = AppendJSON(w.buffer, text)
	case CSV:
		w.buffer = appendCSV(w.buffer, text)
	case Text:
		w.buffer = append(w.buffer, source.Printable(text)...)
	}
}

// List writes a list in JSON, and its items with semicolons between them in the other formats.
func (w *Writer) List(items []string) {
	if w.format != JSON {
		w.String(strings.Join(items, "; "))
		return
	}
	w.cell()
	w.buffer = append(w.buffer, '[')
	for i, item := range items {
		if i > 0 {
			w.buffer = append(w.buffer, ',')
		}
		w.buffer = AppendJSON(w.buffer, item)
	}
	w.buffer = append(w.buffer, ']')
}

// Nested writes value in JSON, and flat in the other formats.
func (w *Writer) Nested(value any, flat func() string) {
	w.Raw(func(b []byte) []byte { return appendMarshalled(b, value) }, flat)
}

// Raw is Nested for a value that appends its own JSON.
func (w *Writer) Raw(appendValue func([]byte) []byte, flat func() string) {
	if w.format != JSON {
		w.String(flat())
		return
	}
	w.cell()
	w.buffer = appendValue(w.buffer)
}

// End ends a row.
func (w *Writer) End() error {
	if w.format == JSON {
		w.buffer = append(w.buffer, '}')
	}
	w.buffer = append(w.buffer, '\n')
	w.start, w.column = len(w.buffer), 0
	if w.start >= 64<<10 {
		return w.Flush()
	}
	return w.err
}

// Flush writes the rows so far.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.buffer) > 0 {
		_, w.err = w.out.Write(w.buffer)
	}
	w.buffer, w.start = w.buffer[:0], 0
	return w.err
}

// AppendJSON appends text as a JSON string.
func AppendJSON(b []byte, text string) []byte {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			return appendMarshalled(b, text)
		}
	}
	return append(append(append(b, '"'), text...), '"')
}

func appendMarshalled(b []byte, value any) []byte {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // the callers' values are plain data
	}
	return append(b, strings.TrimSuffix(text.String(), "\n")...)
}

// appendCSV puts an apostrophe before text that a spreadsheet would run as a formula. A signed number is none.
// It quotes text with a semicolon or a tab too, where some spreadsheets would start a new cell.
func appendCSV(b []byte, text string) []byte {
	if text[0] <= '@' && looksLikeFormula(text) {
		text = "'" + text
	}
	plain := text[0] != ' ' && text[len(text)-1] != ' '
	for i := 0; plain && i < len(text); i++ {
		c := text[i]
		plain = c > ';' || c >= ' ' && c != '"' && c != ',' && c != ';'
	}
	if plain {
		return append(b, text...)
	}
	return append(append(append(b, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}

func looksLikeFormula(text string) bool {
	lead := strings.TrimLeft(text, " \t\r\n")
	if lead == "" {
		return false
	}
	signed := lead[0] == '+' || lead[0] == '-'
	return lead[0] == '=' || lead[0] == '@' || signed && !isNumber(lead) || text[0] == '\t' || text[0] == '\r'
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return err == nil && strings.Trim(text, "+-0123456789.,eE") == ""
}
