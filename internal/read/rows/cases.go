package rows

import (
	"fmt"
	"math"
	"strconv"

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
	text := c.reader.cells[c.stamps[0]].Text
	if text == "" {
		text = c.reader.cells[c.stamps[1]].Text
	}
	if text == "" || clock.last == wentBack {
		return
	}
	var micros int64
	if instant, ok := Instant(text); ok {
		micros = instant.UnixMicro()
	} else if n, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(n) < 1e12 {
		micros = int64(n * 1e6)
	} else if micros, err = strconv.ParseInt(text, 10, 64); err != nil {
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

// Notes says whether timestamps went back.
func (c *Cases) Notes() []string {
	if c.back == 0 {
		return nil
	}
	return []string{fmt.Sprintf("timestamps go back within %s (%s); rows are taken in file order", source.Count(c.back, "case"), c.example)}
}
