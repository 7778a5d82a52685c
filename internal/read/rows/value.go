package rows

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/setting"
)

// Kind says how a cell was written.
type Kind uint8

// The kinds of cell.
const (
	Absent      Kind = iota
	Bare             // CSV without quotes
	Quoted           // CSV in quotes, or XES
	JSONString       // the only kind whose text may be empty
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
// or NaN where no string is expected.
func (r *Reader) Value(c Column, t expr.Type) (value expr.Value, ok bool, err error) {
	value, ok, err = r.marks.parse(r.cells[c], t)
	if r.marks.dated {
		r.marks.dated = false
		if t == expr.RatType && !r.DatesAnywhere {
			err = fmt.Errorf("%.40q is a date, not a number", r.cells[c].Text)
		} else if !slices.Contains(r.dated, c) {
			r.dated = append(r.dated, c)
		}
	}
	if t == expr.StringType && r.decomposed == "" && !norm.NFC.IsNormalString(value.Str) {
		r.decomposed = fmt.Sprintf("column %q has accents as separate characters (first on line %d), "+
			"and such text differs from the same word with composed ones; convert the file to NFC", r.names[c], r.Line)
	}
	if err != nil {
		err = r.Errorf("column %q: %v", r.names[c], err)
	}
	return value, ok, err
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
	return (&decimalMarks{known: '.'}).parse(cell, t)
}

// Suits reports whether a cell may be of a type, if JSON's own types count: there 1 is no string and no Boolean.
func (c Cell) Suits(t expr.Type) bool {
	if c.Text == "true" || c.Text == "false" {
		return c.Kind != JSONLiteral || t == expr.BoolType
	}
	return c.Kind != JSONLiteral || t.Numeric()
}

// decimalMarks learns whether a file writes 1.5 or 1,5, so as never to guess at 1.500 or 1,500.
type decimalMarks struct {
	known   byte // the mark that the user gave, or that the first telling number had
	foreign bool // the separator is no comma, so a point may stand between thousands
	dated   bool // the last number was a date
}

func (m *decimalMarks) parse(cell Cell, t expr.Type) (value expr.Value, ok bool, err error) {
	if cell.Kind == Absent {
		return value, false, nil
	}
	if t == expr.StringType {
		return expr.Value{Str: cell.Text}, cell.Kind != Bare || cell.Text != "null", nil
	}
	text := strings.TrimSpace(cell.Text)
	if t == expr.BoolType {
		switch text {
		case "true", "1", "1.0", "t", "T":
			return expr.Value{Bool: true}, true, nil
		case "false", "0", "0.0", "f", "F":
			return value, true, nil
		}
		value, err = expr.ParseValue(t, text)
	} else if value.Num, err = m.number(text); err == nil && t == expr.IntType && !value.Num.IsInt() {
		err = fmt.Errorf("%.40s is a fraction, not an integer", text)
	}
	if err != nil && (text == "" || strings.EqualFold(text, "null") || strings.EqualFold(text, "nan")) {
		return expr.Value{}, false, nil
	}
	return value, err == nil, err
}

var grouped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?\d{1,3}([.,' \x{a0}\x{202f}’_]\d{2,3})+([.,]\d+)?$`)
})

// groupedOnce reports whether the mark in a number may stand between thousands.
func groupedOnce(text string, mark int) bool {
	whole := strings.TrimLeft(text[:mark], "+-")
	return len(text)-mark == 4 && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && !strings.ContainsAny(text, "eE/")
}

func (m *decimalMarks) number(text string) (expr.Num, error) {
	n, err := expr.ParseNum(text)
	if err == nil && m.known == '.' {
		return n, nil
	}
	mark := strings.IndexByte(text, '.')
	if err != nil && !errors.Is(err, expr.ErrLongNumber) {
		mark = strings.IndexByte(text, ',')
		if mark >= 0 {
			if withPoint, fault := expr.ParseNum(text[:mark] + "." + text[mark+1:]); fault == nil {
				n, err = withPoint, nil
			}
		}
	}
	switch {
	case err != nil:
		n, err = otherNumber(text, err)
		m.dated = err == nil
		return n, err
	case mark < 0 || text[mark] == m.known:
	case !groupedOnce(text, mark):
		if m.known == 0 {
			m.known = text[mark]
		}
	case m.known != 0:
		return n, errThousands(text)
	case text[mark] == ',' || m.foreign:
		return n, fmt.Errorf("%q may have a decimal mark or a thousands separator; say which mark the decimals have, %s", text, setting.DecimalMark)
	}
	return n, nil
}

func errThousands(text string) error {
	return fmt.Errorf("%.40q has a thousands separator; save the numbers without one", text)
}

// otherNumber reads a date as its milliseconds since 1970, as a net's variables hold it, or names what is wrong.
func otherNumber(text string, err error) (expr.Num, error) {
	if instant, ok := Instant(text); ok {
		return expr.Int(instant.UnixMilli()), nil
	}
	if grouped().MatchString(text) {
		err = errThousands(text)
	}
	return expr.Num{}, err
}

// Instant reads an ISO 8601 date, with or without a time after a T or a space. With no offset it is in UTC.
func Instant(text string) (instant time.Time, ok bool) {
	const date, minutes = len("2006-01-02"), len("2006-01-02T15:04")
	var room [48]byte
	if len(text) < date || len(text) > len(room)-4 || text[4] != '-' {
		return instant, false
	}
	b := append(room[:0], text...)
	if len(b) == date {
		b = append(b, "T00:00"...)
	}
	if len(b) == minutes {
		b = append(b, ":00"...)
	}
	if len(b) <= minutes {
		return instant, false
	}
	if b[date] == ' ' {
		b[date] = 'T'
	}
	zone := minutes
	for zone < len(b) && b[zone] != '+' && b[zone] != '-' && b[zone] != 'Z' {
		zone++
	}
	switch len(b) - zone {
	case 0:
		b = append(b, 'Z')
	case len("+01"):
		b = append(b, ":00"...)
	case len("+0100"):
		b = append(b[:zone+3], ':', b[zone+3], b[zone+4])
	}
	err := instant.UnmarshalText(b)
	return instant, err == nil
}

// Attribute is a variable's place in an event log: a column of the events, and one of their trace.
type Attribute struct{ Event, Trace Column }

// WantAttribute asks for the column name and for "case:name". A trace's name never stands in for an activity.
func (r *Reader) WantAttribute(name string) Attribute {
	if name == Activity || strings.HasPrefix(name, TracePrefix) {
		return Attribute{r.Want(name), r.Want(name)}
	}
	return Attribute{r.Want(name), r.Want(TracePrefix + name)}
}

// HasAttribute reports whether the file has shown either column.
func (r *Reader) HasAttribute(a Attribute) bool { return r.seen[a.Event] || r.seen[a.Trace] }

// AppendKept appends the current row's text in columns that are carried into the output.
func (r *Reader) AppendKept(kept []string, columns []Attribute) []string {
	for _, a := range columns {
		kept = append(kept, strings.Clone(cmp.Or(r.cells[a.Event].Text, r.cells[a.Trace].Text)))
	}
	return kept
}

// AbsentKept returns an error if the file has not shown one of the columns that are carried into the output.
func (r *Reader) AbsentKept(columns []Attribute) error {
	for _, a := range columns {
		if !r.HasAttribute(a) {
			return r.Absent(a.Event, " to keep")
		}
	}
	return nil
}
