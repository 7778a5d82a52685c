package history

import (
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
)

// truth is a truth value together with the moment at which it is settled. It is positive for true and negative
// for false, and the further from 0 the sooner; 0 is never. So Kleene's "and" is min, "or" is max and "not" is minus:
// a conjunction is true once the last of its parts is, and false once the first is.
type truth int64

// A moment is the number of a step; or the number after the last, for the end of the input; or, far beyond that,
// an instant to which the clocks of an open case may yet move.
const (
	never = 1 << 61
	// epoch is the moment for 1970. A millisecond takes two moments, and the first is for a day that starts with it.
	epoch = 1 << 60
)

func trueAt(moment int64) truth { return truth(never - moment) }

func (t truth) moment() int64 { return never - int64(max(t, -t)) }

// notBefore returns t, settled no sooner than a truth that is true.
func (t truth) notBefore(soonest truth) truth { return max(min(t, soonest), -soonest) }

// lastDay is 9999-12-31. There is no deadline after it, since none could be written.
const lastDay = 2_932_896

// momentOf returns the moment at which a clock first shows a value.
func momentOf(clock syntax.Clock, shows int64, zone *time.Location) int64 {
	switch {
	case clock == syntax.Days && shows <= lastDay:
		return epoch + 2*expr.InZone(time.UnixMilli(shows*syntax.Day).UTC(), zone).UnixMilli()
	case clock == syntax.Milliseconds && shows < (lastDay+1)*syntax.Day:
		return epoch + 2*shows + 1
	default:
		return never
	}
}

// spellMoment writes what momentOf returned as a date, or as an instant in UTC.
func spellMoment(moment int64, zone *time.Location) string {
	instant := time.UnixMilli((moment - epoch) >> 1).UTC()
	if moment&1 == 1 {
		return instant.Format("2006-01-02T15:04:05.000Z")
	}
	if zone != nil {
		instant = instant.In(zone)
	}
	return instant.Format(time.DateOnly)
}
