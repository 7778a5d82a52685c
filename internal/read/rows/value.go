package rows

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ada/ada/internal/logic/expr"
)

// Kind says how a cell was written.
type Kind uint8

// The kinds of cell.
const (
	Absent      Kind = iota
	Bare             // CSV without quotes
	Quoted           // CSV in quotes, or XES, where a string may be empty
	JSONString       // it may be empty
	JSONLiteral      // a number, true or false
)

// Cell is what a row has in one column.
type Cell struct {
	Text string
	Kind Kind
}

// Cell returns a cell of the current row. Its text may share memory with the whole row.
func (r *Reader) Cell(c Column) Cell { return r.cells[c] }

// Value reads a cell of the current row as a value of a type. ok is false if it is missing: empty, null,
// or where no string is expected NA, NaN, NaT or an infinity. An integer takes the whole milliseconds of a date.
func (r *Reader) Value(c Column, t expr.Type) (value expr.Value, ok bool, err error) {
	value, form, err := r.values.parse(r.cells[c], t)
	reading := &r.readings[c]
	if reading.ofDates && form == plain && isDayNumber(value.Num) {
		form = dayNumber
	}
	if form == date && t == expr.RatType && !r.DatesAnywhere {
		err = fmt.Errorf("%.40q is a date, not a number", r.cells[c].Text)
	} else if reading.firstLines[form] == 0 {
		reading.firstLines[form] = r.Line
	}
	if t == expr.StringType && r.decomposed == "" && isDecomposed(value.Str) {
		r.decomposed = fmt.Sprintf("column %q has accents as separate characters (first on line %d), "+
			"and such text differs from the same word with composed ones; convert the file to NFC", r.names[c], r.Line)
	}
	if err != nil {
		err = r.Errorf("column %q: %v", r.names[c], err)
	}
	return value, err == nil && form.isValue(), err
}

// isDecomposed looks for a byte beyond ASCII first, which takes a tenth of the time.
func isDecomposed(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return !norm.NFC.IsNormalString(text)
		}
	}
	return false
}

// reading is how a column's cells have been read.
type reading struct {
	ofDates    bool
	firstLines [forms]int // where a cell first had each form
}

// valueNotes says how the cells that were no plain values were read.
func (r *Reader) valueNotes() (notes []string) {
	for c, reading := range r.readings {
		lines := reading.firstLines
		if lines[date]+lines[roundedDate] > 0 {
			notes = append(notes, fmt.Sprintf("the dates in column %q were read as milliseconds since 1970", r.names[c]))
		}
		if line := lines[roundedDate]; line > 0 {
			notes = append(notes, fmt.Sprintf("column %q fills an integer, so its dates lost their fractions of a millisecond (first on line %d)", r.names[c], line))
		}
		if line := lines[dayNumber]; line > 0 {
			notes = append(notes, fmt.Sprintf("column %q has what may be a spreadsheet's number for a day (first on line %d), "+
				"but a number there counts milliseconds since 1970; save it as a date, such as 2024-12-31", r.names[c], line))
		}
		if line := lines[infinite]; line > 0 {
			notes = append(notes, fmt.Sprintf("column %q has INF, an infinite number (first on line %d), which counts as missing", r.names[c], line))
		}
	}
	if r.decomposed != "" {
		notes = append(notes, r.decomposed)
	}
	return notes
}

// FromGo is Value for a Go value. nil is missing, and a float counts as the shortest decimal that gives it.
func FromGo(given any, t expr.Type) (value expr.Value, ok bool, err error) {
	cell := Cell{Kind: JSONLiteral}
	switch given := given.(type) {
	case nil:
		cell.Kind = Absent
	case string:
		cell = Cell{given, JSONString}
	case time.Time:
		cell.Text = strconv.FormatInt(given.UnixMilli(), 10)
	case bool, int, int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64, float32, float64, json.Number, *big.Int, *big.Rat:
		cell.Text = fmt.Sprint(given)
	default:
		return value, false, fmt.Errorf("a %T is no number, Boolean or string", given)
	}
	if cell.Text == "NaN" && cell.Kind == JSONLiteral {
		return value, false, nil
	}
	value, form, err := (&valueParser{mark: '.'}).parse(cell, t)
	return value, err == nil && form.isValue(), err
}

// Suits reports whether a cell may be of a type, if JSON's own types count: there 1 is no string and no Boolean.
func (c Cell) Suits(t expr.Type) bool {
	if c.Text == "true" || c.Text == "false" {
		return c.Kind != JSONLiteral || t == expr.BoolType
	}
	return c.Kind != JSONLiteral || t.Numeric()
}
