package rows

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// csv is not encoding/csv, which can't say whether a cell was quoted, and holds a row of any length.
type csv struct {
	*Reader
	lines     *lines
	separator byte
	header    string
	wanted    []Column // by position
	fields    []Cell
	early     []passedRow // below the header

	headerLine, titles, emptyRows, repeatedHeaders int

	lastLead string // the first cell of the latest row
	lastLine int
}

// maxTitles is how many rows may come before the header.
const maxTitles = 20

var (
	errOpenQuote  = errors.New("a quoted cell is never closed")
	errAfterQuote = errors.New(`text follows the closing quote of a cell; a quote inside a cell is written ""`)
)

// startCSV takes as the header the first row that names a wanted column, under the separator that finds the most.
// With no such row it takes the first of the widest, so that the caller can say which columns there are.
func (r *Reader) startCSV(in io.Reader) error {
	c := &csv{Reader: r, lines: newLines(r, in)}
	r.advance, r.notes = c.next, c.describe
	var header []Cell
	var passed []passedRow
	for named := 0; named == 0 && len(passed) <= maxTitles; {
		line, more, err := c.lines.next()
		if err != nil {
			return err
		} else if !more {
			break
		}
		start := c.lines.number
		named = c.chooseSeparator(line)
		if strings.Trim(line, ",;|\t \"") == "" {
			continue
		}
		line, err = c.record(line)
		if err != nil && !errors.Is(err, errAfterQuote) {
			return c.malformed(start, err)
		}
		named = max(named, c.chooseSeparator(line))
		passed = append(passed, passedRow{line, start})
		if fields := slices.Clone(c.fields); named > 0 || filled(fields) > filled(header) || len(passed) == 1 {
			header, c.header, c.headerLine, c.titles = fields, line, start, len(passed)-1
		}
		if len(r.names) == 0 {
			break
		}
	}
	c.chooseSeparator(c.header)
	if len(c.fields) == 1 && r.values.mark == ',' {
		c.separator = ';' // a lone column shows no separator
	}
	r.Line, r.values.foreign = c.headerLine, c.separator != ','
	if len(passed) == 0 {
		return source.Errorf(r.Name, 0, "it has no header")
	}
	if err := c.split(c.header); err != nil {
		return c.malformed(c.headerLine, err)
	}
	for _, field := range header {
		name := strings.TrimSpace(field.Text)
		column := r.meet(name)
		if column != unwanted && slices.Contains(c.wanted, column) {
			return r.Errorf("two columns are called %q", name)
		}
		c.wanted = append(c.wanted, column)
	}
	c.early = passed[c.titles+1:]
	return nil
}

// passedRow is a row that the search for the header read.
type passedRow struct {
	text string
	line int
}

func filled(fields []Cell) int {
	n := 0
	for _, field := range fields {
		if field.Text != "" {
			n++
		}
	}
	return n
}

// chooseSeparator splits line in the way that names the most wanted columns, else that gives the most cells.
// A way that names one and respects the quotes comes first, since a quoted name may hold any separator.
func (c *csv) chooseSeparator(line string) (named int) {
	best, rank := byte(','), []int{0, 0, 0}
	for _, c.separator = range []byte(",;\t|") {
		n, respectful := 0, 1
		if errors.Is(c.split(line), errAfterQuote) { // the cells before a fault still count
			respectful = 0
		}
		for _, field := range c.fields {
			if _, ok := c.columns[strings.TrimSpace(field.Text)]; ok {
				n++
			}
			if field.Kind == Bare && strings.Contains(field.Text, `"`) {
				respectful = 0
			}
		}
		if this := []int{min(n, respectful), n, len(c.fields)}; slices.Compare(this, rank) > 0 {
			best, named, rank = c.separator, n, this
		}
	}
	c.separator = best
	_ = c.split(line)
	return named
}

// split fills fields. Spaces around a cell don't count unless they are inside its quotes.
func (c *csv) split(line string) error {
	c.fields = c.fields[:0]
	separator := c.separator
	for at := 0; ; at++ {
		for at < len(line) && line[at] == ' ' {
			at++
		}
		from := at
		if at < len(line) && line[at] == '"' {
			text, length, err := unquote(line[at:])
			if err != nil {
				return err
			}
			for at += length; at < len(line) && line[at] == ' '; {
				at++
			}
			if at < len(line) && line[at] != separator {
				return errAfterQuote
			}
			c.fields = append(c.fields, Cell{text, Quoted})
		} else {
			for at < len(line) && line[at] != separator {
				at++
			}
			text := line[from:at]
			if n := len(text); n > 0 && (text[0]-'!' > '~'-'!' || text[n-1]-'!' > '~'-'!') {
				text = strings.TrimSpace(text)
			}
			c.fields = append(c.fields, Cell{text, Bare})
		}
		if at >= len(line) {
			return nil
		}
	}
}

func unquote(text string) (inner string, length int, err error) {
	for at := 1; ; at++ {
		quote := strings.IndexByte(text[at:], '"')
		if quote < 0 {
			return "", 0, errOpenQuote
		}
		at += quote + 1
		if at == len(text) || text[at] != '"' {
			return strings.ReplaceAll(text[1:at-1], `""`, `"`), at, nil
		}
	}
}

// record splits the row that starts with line, and reads on while a quoted cell is open.
func (c *csv) record(line string) (whole string, err error) {
	err = c.split(line)
	if err == nil {
		return line, nil
	}
	var row strings.Builder
	row.WriteString(line)
	for errors.Is(err, errOpenQuote) {
		line, more, fault := c.lines.next()
		if fault != nil {
			return "", fault
		} else if !more {
			break
		}
		row.WriteString("\n" + line)
		if row.Len() > MaxRow {
			return "", fmt.Errorf("%w within the limit of 1 MB a row", err)
		}
		if !errors.Is(c.split(`"`+line), errOpenQuote) { // the whole row is split only once
			err = c.split(row.String())
		}
	}
	return row.String(), err
}

func (c *csv) malformed(line int, err error) error {
	if errors.Is(err, errOpenQuote) || errors.Is(err, errAfterQuote) {
		return source.Errorf(c.Name, line, "%v", err)
	}
	return err
}

func (c *csv) nextLine() (line string, more bool, err error) {
	if len(c.early) > 0 {
		line, c.Line, c.early = c.early[0].text, c.early[0].line, c.early[1:]
		return line, true, nil
	}
	c.Line = c.lines.number + 1
	return c.lines.next()
}

func (c *csv) next() (bool, error) {
	for blanks := 0; ; {
		line, more, err := c.nextLine()
		if !more {
			return false, err
		}
		line, err = c.record(line)
		if err != nil {
			return false, c.malformed(c.Line, err)
		}
		width := len(c.wanted)
		switch {
		case c.fields[0].Text == "" && filled(c.fields) == 0 && (width > 1 || c.fields[0].Kind == Bare):
			if len(c.fields) > 1 {
				c.emptyRows++
			} else if width == 1 { // it may have been meant as an empty cell, unless it ends the file
				blanks++
			}
			continue
		case width > 1 && strings.TrimPrefix(line, "\ufeff") == c.header:
			c.repeatedHeaders++
			continue
		case len(c.fields) != width:
			if err := c.checkWidth(); err != nil {
				return false, err
			}
		}
		c.emptyRows += blanks
		c.lastLead, c.lastLine = c.fields[0].Text, c.Line
		for i, field := range c.fields[:min(width, len(c.fields))] {
			if column := c.wanted[i]; column != unwanted {
				if field.Text == "" {
					field.Kind = Absent
				}
				c.cells[column] = field
			}
		}
		return true, nil
	}
}

// checkWidth allows only for a separator at the end of the header's line. One at the end of a row alone is refused:
// it can't be told from a cell that was split in two, in a row whose last cell is empty.
func (c *csv) checkWidth() error {
	got, width := len(c.fields), len(c.wanted)
	if got < width && strings.HasSuffix(c.header, strings.Repeat(string(c.separator), width-got)) {
		return nil
	}
	hint := ""
	if got > width {
		hint = fmt.Sprintf("; a cell that holds %q needs double quotes", c.separator)
		if c.separator == ',' && width == 1 {
			hint += "; for decimal commas, " + string(setting.DecimalComma)
		} else if c.separator == ',' {
			hint += ", also for a decimal comma"
		}
	}
	return c.Errorf("this row has %s, but the header on line %d has %d%s", source.Count(got, "cell"), c.headerLine, width, hint)
}

func (c *csv) describe() []string {
	var notes []string
	if c.titles > 0 {
		notes = append(notes, fmt.Sprintf("the header is on line %d; skipped %s above it", c.headerLine, source.Count(c.titles, "row")))
	}
	if c.emptyRows > 0 {
		notes = append(notes, "skipped "+source.Count(c.emptyRows, "row")+" in which every cell is empty")
	}
	if c.repeatedHeaders > 0 {
		notes = append(notes, "skipped "+source.Count(c.repeatedHeaders, "repeat")+" of the header")
	}
	if slices.Contains([]string{"total", "totals", "grand total", "sum"}, strings.TrimSuffix(strings.ToLower(c.lastLead), ":")) {
		notes = append(notes, fmt.Sprintf("line %d starts with %q, and was read as a row like any other", c.lastLine, c.lastLead))
	}
	return notes
}
