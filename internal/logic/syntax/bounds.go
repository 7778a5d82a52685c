package syntax

import (
	"math"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/source"
)

// Clock is what a bound measures between two steps.
type Clock uint8

// The clocks.
const (
	Steps Clock = iota
	Milliseconds
	Days // of the calendar
)

// Endless is the To of a Window that has no upper end. It is past every step, time and date, with room to add one to it.
const Endless = math.MaxInt64 / 4

// Window is the distances that a temporal operator looks at, both ends included.
type Window struct {
	Clock    Clock
	From, To int64
	Strict   bool // the present step is left out; no formula spells this, but Declare's time conditions need it
}

// Distances returns the bound of a temporal operator in whichever form it was written, or all steps if it has none.
func (n *Node) Distances() Window {
	switch {
	case n.Window != nil:
		return *n.Window
	case n.Bound != ltl.Unbounded:
		return Window{To: int64(n.Bound)}
	default:
		return Window{To: Endless}
	}
}

func (w Window) String() string {
	switch {
	case w.To == Endless:
		return "[>=" + w.spell(w.From) + "]"
	case w.From == 0:
		return "[<=" + w.spell(w.To) + "]"
	default:
		return "[" + w.spell(w.From) + "," + w.spell(w.To) + "]"
	}
}

func (w Window) spell(distance int64) string {
	if w.Clock == Milliseconds && distance > 0 {
		for _, suffix := range []string{"h", "min", "s"} {
			if distance%units[suffix] == 0 {
				return strconv.FormatInt(distance/units[suffix], 10) + suffix
			}
		}
	}
	return strconv.FormatInt(distance, 10) + [...]string{Steps: "", Milliseconds: "ms", Days: "d"}[w.Clock]
}

// atBound tells the bracket of a bound from that of [a].
func (p *parser) atBound() bool {
	if !p.at("[") {
		return false
	}
	rest := strings.TrimSpace(p.text.Body[p.token.span.To:])
	if strings.HasPrefix(rest, "<") || strings.HasPrefix(rest, ">") {
		return true
	}
	if !isDigit(strings.TrimPrefix(rest, "-"), 0) {
		return false
	}
	end := strings.IndexAny(rest, ",]")
	return p.language == Streams || end >= 0 && rest[end] == ','
}

// bound reads the bound of a temporal operator, if it has one, as the fields of a Node.
func (p *parser) bound() (int, *Window) {
	if !p.atBound() {
		return ltl.Unbounded, nil
	}
	from := p.token.span
	p.advance()
	w := Window{To: Endless}
	switch {
	case p.at("<="):
		p.advance()
		w.To, w.Clock = p.distance()
	case p.at(">="):
		p.advance()
		w.From, w.Clock = p.distance()
	case p.at("<") || p.at(">"):
		p.fail(p.token.span, `expected "%s=", not %[1]q; a bound includes its ends`, p.token.text)
	default:
		w = p.bothEnds(from)
	}
	p.expect("]")
	if w.Clock == Steps && w.From == 0 && w.To != Endless {
		return int(w.To), nil
	}
	return ltl.Unbounded, &w
}

func (p *parser) bothEnds(from source.Span) (w Window) {
	var firstClock Clock
	w.From, firstClock = p.distance()
	if !p.accept(",") {
		p.unexpected(`"," and the upper end; a bound is [<=b], [>=a] or [a,b]`)
	}
	w.To, w.Clock = p.distance()
	if w.To == 0 && w.Clock == Steps {
		w.Clock = firstClock
	}
	if w.From == 0 && firstClock == Steps {
		firstClock = w.Clock
	}
	if firstClock != w.Clock {
		p.fail(from.Join(p.token.span), "this bound mixes units: both ends must be steps, or both in ms, s, min or h, or both in calendar days (d or w)")
	}
	if w.From > w.To {
		p.fail(from.Join(p.token.span), "this bound is empty: its lower end is above its upper end")
	}
	return w
}

// distance reads one end of a bound.
func (p *parser) distance() (int64, Clock) {
	if p.token.kind != durationToken {
		number := p.token.span
		steps := p.steps()
		if p.token.kind == nameToken && p.language == Streams {
			p.fail(number.Join(p.token.span), "the units are ms, s, min, h, d and w, with no space before them, as in [<=90d]")
		}
		return int64(steps), Steps
	}
	number, suffix := splitUnit(p.token.text)
	n, err := strconv.ParseInt(number, 10, 64)
	if err != nil || n > Endless/2/units[suffix] {
		p.unexpected("a bound: a whole number, and of a time that a calendar can hold")
	}
	p.advance()
	if units[suffix] >= Day {
		return n * units[suffix] / Day, Days
	}
	return n * units[suffix], Milliseconds
}

func (p *parser) steps() int {
	n, err := strconv.ParseInt(p.token.text, 10, 32)
	if p.token.kind != numberToken || err != nil {
		p.unexpected("a bound: a whole number of steps, up to 2147483647")
	}
	p.advance()
	return int(n)
}
