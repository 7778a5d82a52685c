package expr

import (
	"strings"
	"time"
)

// A date is a number: the milliseconds since 1970 in UTC.

// Millis returns the number for an instant, with any fraction of a millisecond.
func Millis(instant time.Time) Num {
	n := Int(instant.UnixMilli())
	if rest := instant.Nanosecond() % 1e6; rest != 0 {
		n = n.Add(Int(int64(rest)).Div(Int(1e6)))
	}
	return n
}

// ParseDate reads a date with or without a time: as in ISO 8601, year first with slashes, or day first with points.
// The instant has the offset that is written. If there is none it is in zone, and in UTC if that is nil.
func ParseDate(text string, zone *time.Location) (instant time.Time, ok bool) {
	s := dateScanner{rest: text}
	year, month, day := s.date()
	if s.failed {
		return instant, false
	}
	var clock, offset time.Duration
	hasClock := s.skip("T") || s.skip(" ")
	if hasClock {
		clock = s.halfDay(s.clock())
	}
	hasOffset := hasClock && s.rest != ""
	if hasOffset {
		offset = s.offset()
	}
	wall := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	switch {
	case s.failed || s.rest != "" || day == 0 || day > 28 && wall.Day() != day:
		return instant, false
	case !hasOffset:
		return InZone(wall.Add(clock), zone), true
	case offset == 0:
		return wall.Add(clock), true
	}
	return wall.Add(clock - offset).In(time.FixedZone("", int(offset/time.Second))), true
}

// InZone returns the instant at which the clocks of zone show what wall shows in UTC. A time that they show twice,
// or jump over, has the offset from before the change. time.Date leaves that choice open. A nil zone is UTC.
func InZone(wall time.Time, zone *time.Location) time.Time {
	if zone == nil || zone == time.UTC {
		return wall
	}
	withOffsetAt := func(near time.Time) (instant time.Time, shown bool) {
		_, offset := near.In(zone).Zone()
		instant = wall.Add(-time.Duration(offset) * time.Second).In(zone)
		_, actual := instant.Zone()
		return instant, actual == offset
	}
	before, shown := withOffsetAt(wall.Add(-24 * time.Hour))
	if shown {
		return before
	}
	if after, shown := withOffsetAt(wall.Add(24 * time.Hour)); shown {
		return after
	}
	return before
}

// dateScanner stands in for time.Parse, which would have to try dozens of layouts on each row of a log.
type dateScanner struct {
	rest   string
	failed bool
}

func (s *dateScanner) skip(prefix string) (found bool) {
	if s.rest != "" && s.rest[0] == prefix[0] { // it spares most calls the comparison
		s.rest, found = strings.CutPrefix(s.rest, prefix)
	}
	return found
}

func (s *dateScanner) need(prefix string) {
	if !s.skip(prefix) {
		s.failed = true
	}
}

func (s *dateScanner) atDigit() bool { return s.rest != "" && s.rest[0]-'0' <= 9 }

// number reads from fewest to most digits, which must give no more than limit.
func (s *dateScanner) number(fewest, most, limit int) (n int) {
	digits, text := 0, s.rest[:min(most, len(s.rest))]
	for ; digits < len(text) && text[digits]-'0' <= 9; digits++ {
		n = n*10 + int(text[digits]-'0')
	}
	s.rest = s.rest[digits:]
	if digits < fewest || n > limit {
		s.failed = true
	}
	return n
}

func (s *dateScanner) date() (year, month, day int) {
	switch text := s.rest; {
	case len(text) < len("2006/1/2"):
	case text[4] == '-' || text[4] == '/':
		mark, fewest := text[4:5], 1
		if mark == "-" {
			fewest = 2
		}
		year = s.number(4, 4, 9999)
		s.need(mark)
		month = s.number(fewest, 2, 12)
		s.need(mark)
		day = s.number(fewest, 2, 31)
	default:
		day = s.number(1, 2, 31)
		s.need(".")
		month = s.number(1, 2, 12)
		s.need(".")
		year = s.number(4, 4, 9999)
	}
	if month == 0 {
		s.failed = true
	}
	return year, month, day
}

// clock reads a time of day, to the nanosecond.
func (s *dateScanner) clock() time.Duration {
	clock := time.Duration(s.number(1, 2, 23)) * time.Hour
	s.need(":")
	clock += time.Duration(s.number(2, 2, 59)) * time.Minute
	if !s.skip(":") {
		return clock
	}
	clock += time.Duration(s.number(2, 2, 59)) * time.Second
	if s.skip(".") || s.skip(",") {
		s.failed = s.failed || !s.atDigit()
		for unit := time.Second / 10; s.atDigit(); unit /= 10 {
			clock += time.Duration(s.number(1, 1, 9)) * unit
		}
	}
	return clock
}

// halfDay reads an AM or PM after a time of day.
func (s *dateScanner) halfDay(clock time.Duration) time.Duration {
	const half = 12 * time.Hour
	afternoon := s.skip(" PM")
	if !afternoon && !s.skip(" AM") {
		return clock
	}
	s.failed = s.failed || clock < time.Hour || clock >= half+time.Hour
	if afternoon {
		return clock%half + half
	}
	return clock % half
}

func (s *dateScanner) offset() time.Duration {
	s.skip(" ")
	if s.skip("Z") || s.skip("UTC") {
		return 0
	}
	sign := -1
	if !s.skip("-") {
		s.need("+")
		sign = 1
	}
	minutes := s.number(2, 2, 23) * 60
	if s.skip(":") || s.atDigit() {
		minutes += s.number(2, 2, 59)
	}
	return time.Duration(sign*minutes) * time.Minute
}

// FormatDate spells n as a formula spells a date, in UTC. It fails on a fraction, and outside the years 1 to 9999.
func FormatDate(n Num) (text string, ok bool) {
	const first, last = -62135596800000, 253402300799999
	millis, ok := n.Int64()
	if !ok || millis < first || millis > last {
		return "", false
	}
	layout := "2006-01-02T15:04:05.000Z"
	if millis%millisPerDay == 0 {
		layout = time.DateOnly
	} else if millis%1000 == 0 {
		layout = time.RFC3339
	}
	return time.UnixMilli(millis).UTC().Format(layout), true
}

const millisPerDay = 24 * 60 * 60 * 1000
