package rows

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// Cases says to which case each row of a log belongs, and watches that time doesn't go back within one.
type Cases struct {
	reader  *Reader
	column  Column
	named   bool // the caller named the column
	stamps  [2]Column
	back    int
	example string
	numeric string // the column in which Time met a number
}

// Clock is what Cases remembers of one case. The zero Clock has seen no timestamp.
type Clock struct{ last uint64 } // the microseconds since epoch, or wentBack

const (
	epoch    = math.MinInt64
	wentBack = math.MaxUint64
)

// WantCases asks for the column that names the cases. With no name that is CaseName, and in XES each trace is a case.
func (r *Reader) WantCases(name string) *Cases {
	c := &Cases{reader: r, named: name != "" && name != CaseName, stamps: [2]Column{r.Want("time:timestamp"), r.Want("timestamp")}}
	if !c.named {
		name = CaseName
	}
	c.column = r.Want(name)
	return c
}

// WantTime names the column of the timestamps, in place of time:timestamp and timestamp. Call it before Start.
func (c *Cases) WantTime(name string) {
	if name != "" {
		c.stamps = [2]Column{c.reader.Want(name), c.reader.Want(name)}
	}
}

// AbsentTime returns an error if the file has not shown a column of timestamps. purpose follows its name.
func (c *Cases) AbsentTime(purpose string) error {
	if c.reader.Has(c.stamps[0]) || c.reader.Has(c.stamps[1]) {
		return nil
	}
	return c.reader.Absent(c.stamps[0], purpose)
}

// stamp returns the current row's timestamp as it is written, or "" if it is missing.
func (c *Cases) stamp() (text string, column Column) {
	for _, column := range c.stamps {
		if text := strings.TrimSpace(c.reader.cells[column].Text); !NoNumber(text) {
			return text, column
		}
	}
	return "", unwanted
}

// Time returns the current row's timestamp, unless it is missing. Its Date is the row's: that in Options.Zone if there
// is one, else the one that is written. A number counts milliseconds since 1970, as dates do everywhere.
func (c *Cases) Time() (instant time.Time, ok bool, err error) {
	text, column := c.stamp()
	if text == "" {
		return instant, false, nil
	}
	instant, ok, err = c.reader.values.date(text)
	if err != nil {
		return instant, false, c.reader.Errorf("column %q: %v", c.reader.names[column], err)
	}
	if !ok {
		instant, err = c.numericTime(column)
	}
	if zone := c.reader.values.zone; zone != nil {
		instant = instant.In(zone)
	}
	return instant, err == nil, err
}

func (c *Cases) numericTime(column Column) (time.Time, error) {
	r := c.reader
	r.ExpectDates(column)
	value, _, err := r.Value(column, expr.RatType)
	if err != nil {
		return time.Time{}, err
	}
	whole := value.Num.Floor()
	if _, ok := expr.FormatDate(whole); !ok {
		return time.Time{}, r.Errorf("column %q: %.40s milliseconds since 1970 is no date of the years 1 to 9999", r.names[column], value.Num)
	}
	c.numeric = r.names[column]
	millis, _ := whole.Int64()
	nanos, _ := value.Num.Sub(whole).Mul(expr.Int(1e6)).Floor().Int64()
	return time.UnixMilli(millis).Add(time.Duration(nanos)).UTC(), nil
}

// ByTrace reports whether the cases are the traces of an XES file, so that one ends before the next begins.
func (c *Cases) ByTrace() bool { return c.reader.Format == XES && !c.named }

// Absent returns an error if the file has not shown the column.
func (c *Cases) Absent() error {
	if c.ByTrace() || c.reader.Has(c.column) {
		return nil
	}
	return c.reader.Absent(c.column, " for the cases "+string(setting.NameCase))
}

// Name returns the name of the current row's case. A trace with no name goes by its number, from 1.
func (c *Cases) Name() (string, error) {
	r := c.reader
	name := r.cells[c.column].Text
	switch {
	case name != "":
		return name, nil
	case c.ByTrace():
		return "trace " + strconv.Itoa(r.Trace), nil
	case !r.Has(c.column):
		return "", c.Absent()
	default:
		return "", r.Errorf("this row belongs to no case: column %q is empty", r.names[c.column])
	}
}

// Tick compares the current row's timestamp with the one before it in its case.
func (c *Cases) Tick(clock *Clock, name string) {
	text, _ := c.stamp()
	if text == "" || clock.last == wentBack {
		return
	}
	micros, ok := c.order(text)
	if !ok {
		return
	}
	if now := uint64(micros - epoch); now >= clock.last {
		clock.last = now
		return
	}
	clock.last = wentBack
	c.back++
	if c.back == 1 {
		c.example = fmt.Sprintf("first on line %d", c.reader.Line)
		if name != "" {
			c.example += fmt.Sprintf(", in %.60q", name)
		}
	}
}

// order returns a number that grows with a timestamp, be that a date or a number in any unit.
func (c *Cases) order(text string) (n int64, ok bool) {
	if instant, ok, err := c.reader.values.date(text); ok {
		return instant.UnixMicro(), err == nil
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(n) < 1e12 {
		return int64(n * 1e6), true
	}
	n, err := strconv.ParseInt(text, 10, 64)
	return n, err == nil
}

// Notes says whether timestamps went back, or were numbers.
func (c *Cases) Notes() (notes []string) {
	if c.back > 0 {
		notes = append(notes, fmt.Sprintf("timestamps go back within %s (%s); rows are taken in file order", source.Count(c.back, "case"), c.example))
	}
	if c.numeric != "" {
		notes = append(notes, fmt.Sprintf("the timestamps in column %q are numbers, and were read as milliseconds since 1970", c.numeric))
	}
	return notes
}
