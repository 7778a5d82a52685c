package monitor

import (
	"encoding/binary"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/history"
)

// batchSize is how many rows of a case are stored as they came, before they are reduced to those that still matter.
const batchSize = 256

// backlog is the steps of a case that a verdict may still depend on.
type backlog struct {
	earlier *history.History // what is left of those before the packed rows
	packed  []byte           // a dozen bytes a row, so that a million short cases can be open at once
}

// store appends the current row. A history's clocks are absolute, so the first row after one has its time in full.
func (l *Log) store(b *backlog, elapsed, now history.Time) {
	if b.packed == nil {
		b.packed = make([]byte, 0, 48) // most cases have a few rows, and growing from nothing would take four copies
	}
	if l.program.Timed() {
		if len(b.packed) == 0 {
			elapsed = now
		}
		b.packed = binary.AppendUvarint(b.packed, uint64(elapsed.Millis))
		b.packed = binary.AppendUvarint(b.packed, uint64(elapsed.Day))
	}
	b.packed = l.columns.pack(b.packed)
}

// isDue reports whether it pays to reduce the backlog of a case with some steps. That takes time for the steps that
// are left too, so it waits for as many new ones.
func (l *Log) isDue(b *backlog, steps int) bool {
	return steps-b.earlier.Steps() >= max(l.batch, b.earlier.Len())
}

// load gives the evaluator the steps of a case. It counts the missing values of those from firstNew on.
func (l *Log) load(b *backlog, steps, firstNew int) {
	l.evaluator.Load(b.earlier)
	var now history.Time
	packed := string(b.packed)
	for step := b.earlier.Steps(); step < steps; step++ {
		if l.program.Timed() {
			var millis, days uint64
			millis, packed = expr.Uvarint(packed)
			days, packed = expr.Uvarint(packed)
			now = history.Time{Millis: now.Millis + int64(millis), Day: now.Day + int64(days)}
		}
		packed = l.columns.unpack(packed)
		frame := l.evaluator.Append(l.columns.stored, now)
		if step >= firstNew {
			l.columns.countMissing(frame)
		}
	}
}
