package rows

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/setting"
)

// form is what the text of a cell turned out to be.
type form uint8

const (
	plain form = iota
	date
	roundedDate // with a fraction of a millisecond, for an integer
	dayNumber   // a number where a date is expected, which may be a spreadsheet's
	missing
	infinite
	forms
)

func (f form) isValue() bool { return f < missing }

// valueParser reads cells. It learns whether a file writes 1.5 or 1,5, so as never to guess at 1.500 or 1,500.
type valueParser struct {
	mark    byte           // the decimal mark that the user gave, or that the first telling number had
	foreign bool           // the separator is no comma, so a point may stand between thousands
	zone    *time.Location // of a date with no offset; nil is UTC
	order   dateOrder
}

func (p *valueParser) parse(cell Cell, t expr.Type) (expr.Value, form, error) {
	if cell.Kind == Absent || cell == (Cell{"null", Bare}) {
		return expr.Value{}, missing, nil
	}
	if t == expr.StringType {
		return expr.Value{Str: cell.Text}, plain, nil
	}
	text := strings.TrimSpace(cell.Text)
	if t == expr.BoolType {
		return parseBool(text)
	}
	if isMissing(text) {
		return expr.Value{}, missing, nil
	}
	if isInfinite(text) {
		return expr.Value{}, infinite, nil
	}
	if instant, ok, err := p.date(text); err != nil {
		return expr.Value{}, plain, err
	} else if ok {
		return dateValue(instant, t)
	}
	n, err := p.number(text)
	if err == nil && t == expr.IntType && !n.IsInt() {
		err = fmt.Errorf("%.40s is a fraction, not an integer", text)
	}
	return expr.Value{Num: n}, plain, err
}

func parseBool(text string) (expr.Value, form, error) {
	switch text {
	case "true", "1", "1.0", "t", "T":
		return expr.Value{Bool: true}, plain, nil
	case "false", "0", "0.0", "f", "F":
		return expr.Value{}, plain, nil
	}
	if isMissing(text) {
		return expr.Value{}, missing, nil
	}
	value, err := expr.ParseValue(expr.BoolType, text)
	return value, plain, err
}

func dateValue(instant time.Time, t expr.Type) (expr.Value, form, error) {
	n := expr.Millis(instant)
	if t == expr.IntType && !n.IsInt() {
		return expr.Value{Num: n.Floor()}, roundedDate, nil
	}
	return expr.Value{Num: n}, date, nil
}

// isMissing knows how databases, R and pandas write that there is no number, date or Boolean.
func isMissing(text string) bool {
	return text == "" || text == "NA" || text == "<NA>" || text == "NaT" || isWord(text, "null") || isWord(text, "nan")
}

func isInfinite(text string) bool {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		text = text[1:]
	}
	return isWord(text, "inf") || isWord(text, "infinity")
}

// isWord ignores letter case. Most texts are turned away by their length, without a call.
func isWord(text, word string) bool { return len(text) == len(word) && strings.EqualFold(text, word) }

// NoNumber reports whether a text counts as missing in a column of numbers or dates.
func NoNumber(text string) bool { return isMissing(text) || isInfinite(text) }

var grouped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?\d{1,3}([.,' \x{a0}\x{202f}’_]\d{2,3})+([.,]\d+)?$`)
})

// groupedOnce reports whether the mark in a number may stand between thousands.
func groupedOnce(text string, mark int) bool {
	whole := strings.TrimLeft(text[:mark], "+-")
	return len(text)-mark == 4 && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && !strings.ContainsAny(text, "eE/")
}

func (p *valueParser) number(text string) (expr.Num, error) {
	n, err := expr.ParseNum(text)
	if err == nil && p.mark == '.' {
		return n, nil
	}
	mark := strings.IndexByte(text, '.')
	if err != nil && !errors.Is(err, expr.ErrLongNumber) {
		mark = strings.IndexByte(text, ',')
		if mark >= 0 {
			if withPoint, fault := expr.ParseNum(text[:mark] + "." + text[mark+1:]); fault == nil {
				n, err = withPoint, nil
			}
		}
	}
	switch {
	case err != nil && grouped().MatchString(text):
		return n, errThousands(text)
	case err != nil:
		return n, err
	case mark < 0 || text[mark] == p.mark:
	case !groupedOnce(text, mark):
		if p.mark == 0 {
			p.mark = text[mark]
		}
	case p.mark != 0:
		return n, errThousands(text)
	case text[mark] == ',' || p.foreign:
		return n, fmt.Errorf("%q may have a decimal mark or a thousands separator; say which mark the decimals have, %s", text, setting.DecimalMark)
	}
	return n, nil
}

func errThousands(text string) error {
	return fmt.Errorf("%.40q has a thousands separator; save the numbers without one", text)
}
