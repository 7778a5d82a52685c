package rows

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/ada/ada/internal/source"
)

// xes reads the events of traces. The log's own attributes, its globals, and attributes of attributes are no data.
type xes struct {
	*Reader
	tags *tags
	open []string // the elements around the current tag
	logs int

	strays, strayLine int // events outside every trace

	key        []byte
	trace      []Cell
	traceLine  int
	traceStart int
	eventStart int

	// A trace's attributes may follow its events, so events are held back until it ends: up to maxHeld, and not on a pipe.
	held       []Cell // event after event
	heldLines  []int
	given      int // how many of them Next has returned
	releasing  bool
	traceEnded bool
	tooLate    bool // for an attribute of this trace
}

const (
	maxHeld      = 4096
	maxHeldBytes = 16 << 20 // of the file
	maxName      = 200      // of an element
)

func (r *Reader) startXES(in io.Reader) {
	x := &xes{Reader: r, tags: newTags(r, in), trace: make([]Cell, len(r.cells))}
	r.advance, r.notes = x.next, x.describe
}

func (x *xes) describe() []string {
	if x.strays == 0 {
		return nil
	}
	return []string{fmt.Sprintf("skipped %s outside every trace (first on line %d)", source.Count(x.strays, "event"), x.strayLine)}
}

func (x *xes) next() (bool, error) {
	for !x.release() {
		more, err := x.tags.scan()
		if err == nil && !more && len(x.open) > 0 {
			err = x.tags.errorf("the file is cut short: <%s> is never closed", x.open[len(x.open)-1])
		} else if err == nil && !more && x.logs == 0 {
			err = x.tags.errorf("this XML has no <log>, so it is not XES")
		}
		if err == nil && more && x.tags.opens {
			err = x.enter()
		}
		if err == nil && more && x.tags.closes {
			err = x.leave()
		}
		if err != nil || !more {
			return false, err
		}
	}
	return true, nil
}

// release makes a held event, or else the end of its trace, the current row.
func (x *xes) release() bool {
	if !x.releasing {
		return false
	}
	x.TraceEnd, x.EmptyTrace = false, false
	if width := len(x.cells); x.given < len(x.heldLines) {
		for i, cell := range x.held[x.given*width:][:width] {
			if cell.Kind == Absent {
				cell = x.trace[i]
			}
			x.cells[i] = cell
		}
		x.Line, x.tooLate = x.heldLines[x.given], true
		x.given++
		return true
	}
	x.held, x.heldLines, x.given, x.releasing = x.held[:0], x.heldLines[:0], 0, false
	x.TraceEnd, x.traceEnded = x.traceEnded, false
	x.EmptyTrace = x.TraceEnd && x.eventStart < x.traceStart
	copy(x.cells, x.trace)
	x.Line = x.traceLine
	return x.TraceEnd
}

func (x *xes) inTrace() bool { return len(x.open) > 1 && x.open[1] == "trace" }

func (x *xes) inEvent() bool { return len(x.open) > 2 && x.open[2] == "event" }

func (x *xes) enter() error {
	t, depth := x.tags, len(x.open)
	if x.inEvent() && t.offset-x.eventStart > MaxRow {
		return x.tooLong(x.heldLines[len(x.heldLines)-1])
	}
	var name string
	var err error
	switch {
	case depth >= source.MaxDepth:
		return t.errorf("nested deeper than the limit of 10,000")
	case len(t.name) > maxName:
		return t.errorf("<%.40s...> is no element of XES", t.name)
	case depth == 0 && string(t.name) != "log":
		return t.errorf("this XML starts with <%.40s>, but an XES event log starts with <log>", t.name)
	case depth == 0:
		x.logs++
	case string(t.name) == "trace":
		name = "trace"
		if depth != 1 {
			return t.errorf("a <trace> stands inside <%s>, not directly in the <log>", x.open[depth-1])
		}
		x.Trace++
		x.traceLine, x.traceStart, x.tooLate = t.line, t.offset, false
		clear(x.trace)
	case string(t.name) == "event" && depth == 1:
		x.strays++
		x.strayLine = cmp.Or(x.strayLine, t.line)
	case string(t.name) == "event":
		name = "event"
		if depth != 2 || !x.inTrace() {
			return t.errorf("an <event> stands inside <%s>, not directly in a <trace>", x.open[depth-1])
		}
		x.held, x.heldLines = append(x.held, make([]Cell, len(x.cells))...), append(x.heldLines, t.line)
		x.eventStart = t.offset
	case depth == 2 && x.inTrace():
		err = x.attribute(TracePrefix, x.trace)
	case depth == 3 && x.inEvent():
		err = x.attribute("", x.held[len(x.held)-len(x.cells):])
	}
	if name == "" && !t.closes {
		name = string(t.name)
	}
	x.open = append(x.open, name)
	return err
}

func (x *xes) leave() error {
	t, depth := x.tags, len(x.open)-1
	if depth < 0 {
		return t.errorf("malformed XML: </%.40s> closes nothing", t.name)
	}
	name := x.open[depth]
	if !t.opens && string(t.name) != name {
		return t.errorf("malformed XML: </%.40s> closes <%.40s>", t.name, name)
	}
	x.open = x.open[:depth]
	switch {
	case name == "trace":
		x.releasing, x.traceEnded = true, true
	case name == "event" && x.inTrace():
		x.releasing = x.in.live || x.tooLate || len(x.heldLines) >= maxHeld || t.offset-x.traceStart > maxHeldBytes
	}
	return nil
}

func (x *xes) attribute(prefix string, into []Cell) error {
	t := x.tags
	key, value, err := t.keyAndValue()
	if err == nil {
		key, err = t.unescape("key", key)
	}
	if err != nil || key == nil {
		return err
	}
	if prefix != "" {
		x.key = append(append(x.key[:0], prefix...), key...)
		key = x.key
	}
	column, known := x.columns[string(key)]
	if !known && !utf8.Valid(key) {
		return x.notUTF8(t.line)
	} else if !known {
		column = x.meet(string(key))
	}
	if column == unwanted {
		return nil
	}
	x.seen[column] = true
	value, err = t.unescape("value", value)
	switch {
	case err != nil:
		return err
	case value == nil:
		return t.errorf("the attribute %q is a <%.40s> with no value", key, t.name)
	case !utf8.Valid(value):
		return x.notUTF8(t.line)
	case prefix != "" && x.tooLate:
		return t.errorf("the trace's attribute %q follows events that were already judged; put it before them", key[len(prefix):])
	case into[column].Kind != Absent && into[column].Text != string(value):
		return t.errorf("the attribute %q is given twice", key[len(prefix):])
	case len(value) == 0 && string(t.name) != "string":
	case string(t.name) == "float" && strings.EqualFold(string(value), "nan"): // pm4py's way to say that there is no value, of any type
	default:
		into[column] = Cell{string(value), Quoted}
	}
	return nil
}
