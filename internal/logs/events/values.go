package events

import (
	"encoding/binary"
	"iter"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/finding"
)

// memory is what a case keeps of its rows. Most cases of most logs need none.
type memory struct {
	// first has the trace's attributes, which hold from the start. latest has them as they are now,
	// and the last values of the inputs and of the categories. Both are packed.
	first, latest string
	waiting       []byte // events, packed
	kept          []string
}

func (c *Case[S]) remember() *memory {
	if c.memory == nil {
		c.memory = &memory{}
	}
	return c.memory
}

// Kept returns the case's text in the columns that are carried along.
func (c *Case[S]) Kept() []string {
	if c.memory == nil {
		return nil
	}
	return c.kept
}

// recall fills first and latest for a case.
func (l *Log[S]) recall(c *Case[S]) {
	if l.recalled == c {
		return
	}
	l.recalled = c
	clear(l.first.Known)
	clear(l.latest.Known)
	if c.memory != nil && c.first != "" {
		l.first.Unpack(c.first, l.Model.Vars)
	}
	if c.memory != nil && c.latest != "" {
		l.latest.Unpack(c.latest, l.Model.Vars)
	}
}

func (l *Log[S]) setLatest(c *Case[S], v *variable, value expr.Value) {
	if old, had := l.latest.Value(v.Var); had && old.Equal(value) {
		return
	}
	l.latest.Set(v.Var, value, true)
	l.packed = l.latest.Pack(l.packed[:0], l.Model.Vars)
	c.remember().latest = string(l.packed)
	l.latest.Unpack(c.latest, l.Model.Vars) // a cell's text doesn't outlive its row
}

// readTrace takes the trace's attributes from the current row. A table may have them on any one row of a case.
func (l *Log[S]) readTrace(c *Case[S]) error {
	l.recall(c)
	for _, v := range l.wanted {
		value, known, err := v.read(l.reader, true)
		if err != nil {
			return err
		}
		if !known {
			continue
		}
		first, had := l.first.Value(v.Var)
		if !had {
			l.first.Set(v.Var, value, true)
			l.packed = l.first.Pack(l.packed[:0], l.Model.Vars)
			c.remember().first = string(l.packed)
			l.first.Unpack(c.first, l.Model.Vars)
			continue
		}
		// To repeat an attribute doesn't undo what an event has given since.
		if !first.Equal(value) || !l.lasts(v) {
			l.setLatest(c, v, value)
		}
	}
	return nil
}

// lasts reports whether an event's value for v holds for the later events too.
func (l *Log[S]) lasts(v *variable) bool { return v.input || v.category(l.reader) != nil }

// readValues returns what the current row gives to an activity, and whether a later row may yet fill a gap in that.
func (l *Log[S]) readValues(c *Case[S], a *Activity) (values string, open bool, err error) {
	for _, v := range l.lasting {
		if !l.lasts(v) {
			continue
		}
		value, known, err := v.read(l.reader, false)
		if err != nil {
			return "", false, err
		}
		if known {
			l.setLatest(c, v, value)
		}
	}
	for _, given := range a.Gives {
		v := l.variables[given.Index]
		value, known, err := v.read(l.reader, false)
		if err != nil {
			return "", false, err
		}
		if !known {
			value, known = l.latest.Value(v.Var)
		}
		if !known {
			value, known = l.first.Value(v.Var)
		}
		switch {
		case known:
		case v.mayBeTraced(l.reader):
			open = true
		default:
			value, known = l.fromStart(v)
		}
		l.row.Set(given, value, known)
	}
	l.packed = l.row.Pack(l.packed[:0], a.Gives)
	return string(l.packed), open, nil
}

// fromStart returns the value that v has before any event gives it one.
func (l *Log[S]) fromStart(v *variable) (value expr.Value, known bool) {
	value, known = l.first.Value(v.Var)
	if known {
		return value, true
	}
	return expr.Value{}, v.category(l.reader) != nil
}

// fill gives the missing ones among the packed values of vars what they have from the start of the case.
func (l *Log[S]) fill(values string, vars []*expr.Var) string {
	l.row.Unpack(values, vars)
	filled := false
	for _, given := range vars {
		if _, known := l.row.Value(given); known {
			continue
		}
		value, known := l.fromStart(l.variables[given.Index])
		l.row.Set(given, value, known)
		filled = filled || known
	}
	if !filled {
		return values
	}
	return string(l.row.Pack(nil, vars))
}

// Start returns the packed values that the trace of a case gives to the alphabet's Inputs.
func (l *Log[S]) Start(c *Case[S]) string {
	l.recall(c)
	return l.fill(l.NoInputs(), l.Inputs)
}

func (c *Case[S]) wait(e *Event) {
	name := ""
	if e.Takes.Transitions == nil {
		name = e.Activity
	}
	b := c.remember().waiting
	for _, n := range [...]int{e.Number, e.Line, e.Takes.Number, len(name), len(e.Values)} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	c.waiting = append(append(b, name...), e.Values...)
}

// Waiting yields the events of a case that no step has had, and forgets them.
func (l *Log[S]) Waiting(c *Case[S]) iter.Seq[Event] {
	return func(yield func(Event) bool) {
		if c.memory == nil {
			return
		}
		l.recall(c)
		packed := string(c.waiting)
		c.waiting = nil
		next := func() int {
			n, rest := expr.Uvarint(packed)
			packed = rest
			return int(n)
		}
		for packed != "" {
			number, line, a, named, valued := next(), next(), l.activities[next()], next(), next()
			e := Event{finding.Event{Number: number, Activity: a.Name, Line: line}, a, l.fill(packed[named:named+valued], a.Gives)}
			if named > 0 {
				e.Activity = packed[:named]
			}
			packed = packed[named+valued:]
			if !yield(e) {
				return
			}
		}
	}
}
