package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/ada/ada/internal/logic/expr"
)

// Day is a day of 24 hours, in milliseconds.
const Day = 24 * 60 * 60 * 1000

// units has the milliseconds of each suffix of a duration.
var units = map[string]int64{"ms": 1, "s": 1000, "min": 60 * 1000, "h": 60 * 60 * 1000, "d": Day, "w": 7 * Day}

// splitUnit parts a duration into its number and its suffix.
func splitUnit(text string) (number, suffix string) {
	length := numberLength(text)
	return text[:length], text[length:]
}

// The groups are the date, the hour and minute, the seconds, and the offset.
var datePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[-+]\d\d(?::?\d\d)?\b)?)?`)
})

// dateLength measures the date with which text starts, or is 0. Digits that no one would mean as a date,
// as in 5000-20-30, are a subtraction; a slip such as 2024-13-01 counts as a date, so as to be refused.
func dateLength(text string) int {
	if len(text) < len(time.DateOnly) || text[4] != '-' {
		return 0
	}
	date := datePattern().FindString(text)
	if date == "" || isDigit(text, len(date)) || strings.HasPrefix(text[len(date):], ".") {
		return 0
	}
	_, err := time.Parse(time.DateOnly, date)
	meant := len(date) > len(time.DateOnly) || date[:2] == "19" || date[:2] == "20" || strings.Contains(date, "-0")
	if err != nil && !meant {
		return 0
	}
	return len(date)
}

// Value returns the number that a Number, Date or Duration stands for. A date with no offset is in zone, or in UTC for nil.
func (n *Node) Value(zone *time.Location) (expr.Num, error) {
	switch n.Kind {
	case Date:
		return dateValue(n.Text, zone)
	case Duration:
		number, suffix := splitUnit(n.Text)
		value, err := expr.ParseNum(number)
		return value.Mul(expr.Int(units[suffix])), err
	default:
		return expr.ParseNum(n.Text)
	}
}

func dateValue(text string, zone *time.Location) (expr.Num, error) {
	parts := datePattern().FindStringSubmatch(text)
	date, minute, offset := parts[1], parts[2], strings.Replace(parts[4], ":", "", 1)
	second, fraction, _ := strings.Cut(parts[3], ".")
	layout := "2006-01-02" + "15:04"[:len(minute)] + ":05"[:len(second)] + "Z0700"[:len(offset)]
	if offset == "Z" {
		layout += "0700"
	}
	instant, err := time.Parse(layout, date+minute+second+offset)
	if err != nil {
		return expr.Num{}, fmt.Errorf("there is no date %.40s; a subtraction takes spaces, as in 2024 - 13 - 1", text)
	}
	if offset == "" {
		instant = expr.InZone(instant, zone)
	}
	part, err := expr.ParseNum("0." + fraction + "0")
	return expr.Int(instant.UnixMilli()).Add(part.Mul(expr.Int(1000))), err
}
