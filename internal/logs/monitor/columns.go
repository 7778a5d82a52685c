package monitor

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// columns reads what each row has for the variables of a program.
type columns struct {
	program *rules.Program
	reader  *rows.Reader
	inputs  []*input
	row     []rules.Given // by variable: what was read last
	stored  []rules.Given // what was unpacked last
}

// input is a variable that reads a column.
type input struct {
	*rules.Variable
	attribute rows.Attribute
	words     *words // of a string
	word      int    // the number of the last string that was read, or -1
	early     int    // the steps before its first value in their case
}

func (c *columns) want(r *rows.Reader) {
	c.reader = r
	c.row = make([]rules.Given, len(c.program.Variables))
	c.stored = slices.Clone(c.row)
	for _, v := range c.program.Variables {
		if v.Origin == rules.Count {
			continue
		}
		in := &input{Variable: v, attribute: rows.Attribute{Event: r.Want(v.Column), Trace: r.Want(v.Column)}}
		if v.Origin == rules.Carried {
			in.attribute = r.WantAttribute(v.Column)
		}
		if v.Dated {
			r.ExpectDates(in.attribute.Event, in.attribute.Trace)
		}
		if v.Type == expr.StringType {
			in.words = newWords(v, c.program.Zone)
		}
		c.inputs = append(c.inputs, in)
	}
}

// absent refuses a table that lacks a column. For a book, the error points at the rule that reads it.
func (c *columns) absent(activity string, inBook bool) error {
	for _, in := range c.inputs {
		if in.Optional || c.reader.HasAttribute(in.attribute) {
			continue
		}
		column := in.attribute.Event
		switch {
		case in.Column == rows.Activity && activity == "" || in.Column == activity:
			return c.reader.Absent(column, " for the activities "+string(setting.NameActivity))
		case inBook && in.Type == expr.BoolType:
			return in.Errorf("%s has no column %q (an activity takes double quotes)%s", c.reader.Name, in.Column, c.reader.Hint(column))
		case inBook:
			return in.Errorf("%s has no column %q%s", c.reader.Name, in.Column, c.reader.Hint(column))
		default:
			return c.reader.Absent(column, ", which the formula reads")
		}
	}
	return nil
}

// read fills c.row from the current row.
func (c *columns) read() (err error) {
	for _, in := range c.inputs {
		given := &c.row[in.Index]
		given.By, err = c.readCell(in, in.attribute.Event, rules.Event)
		if err == nil && given.By == rules.Nobody && in.attribute.Trace != in.attribute.Event {
			given.By, err = c.readCell(in, in.attribute.Trace, rules.Trace)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *columns) readCell(in *input, column rows.Column, giver rules.Giver) (rules.Giver, error) {
	if c.reader.Cell(column).Kind == rows.Absent {
		return rules.Nobody, nil
	}
	value, ok, err := c.reader.Value(column, in.Type)
	if ok && in.words != nil {
		ok = value.Str != "" || c.reader.Format == rows.XES
	}
	if ok && in.words != nil {
		value.Str, in.word, ok = in.words.meet(value.Str)
	}
	if !ok {
		return rules.Nobody, err
	}
	c.row[in.Index].Value = value
	return giver, nil
}

// advance gives a case's frame the current row.
func (c *columns) advance(values *rules.Valuation) {
	c.program.Advance(values, c.row)
	c.countMissing(values.Step)
}

func (c *columns) countMissing(frame rules.Frame) {
	for _, in := range c.inputs {
		if !frame[in.Index].Known {
			in.early++
		}
	}
}

// pack appends the current row in a few bytes. A variable's first number is its giver, with room above it for a string's number.
func (c *columns) pack(b []byte) []byte {
	for _, in := range c.inputs {
		switch given := &c.row[in.Index]; {
		case given.By == rules.Nobody:
			b = append(b, 0)
		case in.words != nil && in.word >= 0:
			b = binary.AppendUvarint(b, uint64(in.word+1)<<2|uint64(given.By))
		default:
			b = given.Pack(append(b, byte(given.By)), in.Type)
		}
	}
	return b
}

// unpack fills c.stored with what pack wrote at the start of packed, and returns the rest.
func (c *columns) unpack(packed string) string {
	for _, in := range c.inputs {
		var head uint64
		head, packed = expr.Uvarint(packed)
		given := &c.stored[in.Index]
		given.By = rules.Giver(head & 3)
		if word := head >> 2; word > 0 {
			given.Str = in.words.all[word-1].value
		} else if given.By != rules.Nobody {
			given.Value, packed = expr.Unpack(packed, in.Type)
		}
	}
	return packed
}

func (c *columns) notes() (notes []string) {
	r := c.reader
	for _, in := range c.inputs {
		if in.StandsIn {
			continue
		}
		sources := []*input{in}
		for _, other := range c.inputs {
			if other.Variable == in.Fallback {
				sources = append(sources, other)
			}
		}
		switch {
		case !slices.ContainsFunc(sources, func(s *input) bool { return r.HasAttribute(s.attribute) }):
			effect := "every atom on it is false"
			if in.Origin == rules.Sum {
				effect = "its sum is 0"
			}
			notes = append(notes, fmt.Sprintf("no row has %q, so %s%s", in.Column, effect, r.Hint(in.attribute.Event)))
			continue
		case in.Origin == rules.Carried && in.early > 0:
			notes = append(notes, fmt.Sprintf("%q has no value yet at %s; an atom on it is false there", in.Column, source.Count(in.early, "step")))
		}
		notes = append(notes, unmetLiterals(sources)...)
	}
	return notes
}
