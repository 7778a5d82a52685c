package rows

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/ada/ada/internal/logic/expr"
)

// This file reads the dates that spreadsheets write with the year last.

// dateOrder is what a file has shown about dates such as 01/02/2024.
type dateOrder uint8

const (
	unsettled dateOrder = iota
	dayFirst
	monthFirst
)

// yearLast matches such a date. The groups are its two other parts, as numbers or names, its year, and its time.
var yearLast = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{1,2}|[A-Za-z]{3,9})[-/. ](\d{1,2}|[A-Za-z]{3,9})(?:[-/. ]|, )(\d{4}|\d\d)(?:,? (\d.*))?$`)
})

// spreadsheetDate reads a date with the year last. It never guesses at the order of day and month, which this date or an
// earlier one must settle. ok is false for a text that is nothing like a date.
func (p *valueParser) spreadsheetDate(text string) (instant time.Time, ok bool, err error) {
	parts := yearLast().FindStringSubmatch(text)
	if parts == nil {
		return instant, false, nil
	}
	first, second, year, clock := parts[1], parts[2], parts[3], parts[4]
	if !isDatePart(first) || !isDatePart(second) {
		return instant, false, nil
	}
	day, month, err := p.dayAndMonth(first, second)
	if len(year) < 4 {
		err = errShortYear
	}
	if err != nil {
		return instant, true, fmt.Errorf("%.40q %w; save dates year first, as in 2024-12-31", text, err)
	}
	instant, ok = expr.ParseDate(strings.TrimSpace(fmt.Sprintf("%s/%d/%d %s", year, month, day, clock)), p.zone)
	if !ok {
		return instant, true, errNoDate(text)
	}
	return instant, true, nil
}

var (
	errShortYear  = errors.New("has a year of two digits")
	errOpenOrder  = errors.New("doesn't show which of its numbers is the month")
	errOtherOrder = errors.New("has its day and month in another order than an earlier date")
)

// dayAndMonth gives zeros for two names.
func (p *valueParser) dayAndMonth(first, second string) (day, month int, err error) {
	a, aIsName := datePart(first)
	b, bIsName := datePart(second)
	shown := p.order
	switch {
	case aIsName && bIsName:
		return 0, 0, nil
	case aIsName:
		return b, a, nil
	case bIsName || a == b:
		return a, b, nil
	case a > 12:
		shown = dayFirst
	case b > 12:
		shown = monthFirst
	}
	if shown == unsettled {
		return 0, 0, errOpenOrder
	}
	if p.order != unsettled && shown != p.order {
		return 0, 0, errOtherOrder
	}
	p.order = shown
	if shown == monthFirst {
		return b, a, nil
	}
	return a, b, nil
}

func isDatePart(text string) bool {
	n, _ := datePart(text)
	return 1 <= n && n <= 31
}

// datePart reads a number, or a month's English name.
func datePart(text string) (n int, isName bool) {
	if n, err := strconv.Atoi(text); err == nil {
		return n, false
	}
	for month := time.January; month <= time.December; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(text)) {
			return int(month), true
		}
	}
	return 0, true
}

func errNoDate(text string) error {
	return fmt.Errorf("%.40q is no date of the calendar in a form such as 2024-12-31 or 2024-12-31T10:00:00+01:00", text)
}

// date reads a date in any form. ok is false for a text that is nothing like one.
func (p *valueParser) date(text string) (instant time.Time, ok bool, err error) {
	instant, ok = expr.ParseDate(text, p.zone)
	if ok {
		return instant, true, nil
	}
	if len(text) >= len(time.DateOnly) && (text[4] == '-' || text[4] == '/') && text[7] == text[4] {
		return instant, true, errNoDate(text)
	}
	if len(text) < len("1/2/24") || !strings.ContainsAny(text[1:], "-/ ") && strings.Count(text, ".") < 2 { // spares numbers the pattern
		return instant, false, nil
	}
	return p.spreadsheetDate(text)
}

// ExpectDates says that a column stands for a date, so that a note can warn of a spreadsheet's day numbers in it.
func (r *Reader) ExpectDates(columns ...Column) {
	for _, c := range columns {
		r.readings[c].ofDates = true
	}
}

// isDayNumber reports whether a spreadsheet would show n as a date between 1954 and 2119.
func isDayNumber(n expr.Num) bool { return n.Cmp(expr.Int(20_000)) >= 0 && n.Cmp(expr.Int(80_000)) < 0 }
