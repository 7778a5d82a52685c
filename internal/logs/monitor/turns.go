package monitor

import "github.com/ada/ada/internal/read/rows"

// state is all that a case remembers of its rows.
type state struct {
	machine *machine
	row     *valuation
}

// openCase is a case that may get more rows. While others have their turn, it rests.
type openCase struct {
	name    string
	serial  int
	resting *state   // nil if it is packed, or the current case
	packed  string   // its values, then its machine unless it is settled
	kept    []string // of the steps that have no verdict yet
	clock   rows.Clock
	settled bool // as a whole, when only that is reported
}

// roomForNodes caps the states that rest as they are, at about the 2 MB that a processor's cache holds.
// The others are packed into a few dozen bytes, which doubles the time for a row when cases interleave.
const roomForNodes = 5_000

// turnTo makes c the current case.
func (l *Log) turnTo(c *openCase) {
	if c == l.current {
		return
	} else if l.current != nil {
		l.rest()
	}
	l.current = c
	if c.resting != nil {
		l.state, c.resting = c.resting, nil
		l.resting--
		return
	}
	if last := len(l.spare) - 1; last >= 0 {
		l.state, l.spare = l.spare[last], l.spare[:last]
	} else {
		l.state = &state{newMachine(l.property.network, l.horizons), newValuation(l.property)}
	}
	clear(l.row.Known)
	if c.packed != "" {
		c.packed = l.row.Unpack(c.packed, l.property.vars)
	}
	l.machine.unpack(c.packed)
	c.packed = ""
}

// rest puts the current case aside. One whose machine is too large to pack stays as it is, room or not.
func (l *Log) rest() {
	c, packs := l.current, false
	if c.settled || l.resting >= l.room {
		l.packed, packs = l.row.Pack(l.packed[:0], l.property.vars), true
		if !c.settled {
			l.packed, packs = l.machine.pack(l.packed)
		}
	}
	if packs {
		c.packed = string(l.packed)
		l.release()
		return
	}
	c.resting = l.state
	l.resting++
}

// release frees the current case's state for another.
func (l *Log) release() {
	if len(l.spare) <= l.room {
		l.spare = append(l.spare, l.state)
	}
	l.current, l.state = nil, nil
}
