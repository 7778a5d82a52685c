package rules

import (
	"regexp"
	"strings"
	"sync"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/source"
)

// declaration matches the lines that say nothing about a case: "activity a", "bind a: x" and "x: its values".
var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:activity[\s\pZ]+(.*)|bind[\s\pZ].*|[^\[|"]+:(?:[\s\pZ][^|]*)?)$`)
})

// readDeclare reads the .decl format of RuM and Declare4Py.
func readDeclare(lines []*source.Text, add func(*Rule)) {
	activities, seen := map[string]bool{}, map[string]bool{}
	var constraints []*source.Text
	for _, line := range lines {
		if match := declaration().FindStringSubmatch(line.Body); match != nil {
			activities[match[1]] = true
		} else if !seen[line.Body] {
			seen[line.Body] = true
			constraints = append(constraints, line)
		}
	}
	for _, line := range constraints {
		c := &constraint{line: line}
		add(&Rule{Name: line.Body, Text: line, tree: c.read(activities), declare: true})
	}
}

// constraint is a line such as Response[a, b] |activation |correlation |time.
type constraint struct {
	line                    *source.Text
	activities              []*syntax.Node
	activation, correlation source.Span
	window                  *syntax.Window // nil if there is no time condition
}

func (c *constraint) fail(at source.Span, format string, args ...any) {
	source.Refuse(c.line.Errorf(at, format, args...))
}

func (c *constraint) text(at source.Span) string { return c.line.Body[at.From:at.To] }

func (c *constraint) trim(at source.Span) source.Span {
	text := strings.TrimSpace(c.text(at))
	at.From += strings.Index(c.text(at), text)
	at.To = at.From + len(text)
	return at
}

// split cuts a span at each mark, and trims the pieces.
func (c *constraint) split(at source.Span, mark string) (pieces []source.Span) {
	from := at.From
	for piece := range strings.SplitSeq(c.text(at), mark) {
		pieces = append(pieces, c.trim(source.Span{From: from, To: from + len(piece)}))
		from += len(piece) + len(mark)
	}
	return pieces
}

func isEmpty(at source.Span) bool { return at.From == at.To }

func (c *constraint) read(declared map[string]bool) *syntax.Node {
	fields := c.split(source.Span{To: len(c.line.Body)}, "|")
	head := fields[0]
	open := strings.IndexByte(c.text(head), '[')
	if open < 0 || !strings.HasSuffix(c.text(head), "]") {
		c.fail(source.Span{To: len(c.line.Body)},
			"expected a rule, as in NAME := FORMULA, or a constraint of Declare, as in Response[a, b] | | |")
	}
	t := c.template(c.trim(source.Span{To: open}))
	c.readActivities(source.Span{From: open + 1, To: head.To - 1}, t.activities, declared)
	c.readConditions(fields[1:], t)
	return t.formula(c)
}

// readActivities finds the comma between two activities. If their names have commas too, they must be declared.
func (c *constraint) readActivities(list source.Span, wanted int, declared map[string]bool) {
	pieces := c.split(list, ",")
	names := []source.Span{c.trim(list)}
	for cut := 1; wanted == 2 && cut < len(pieces); cut++ {
		first, second := pieces[0].Join(pieces[cut-1]), pieces[cut].Join(pieces[len(pieces)-1])
		if len(pieces) == 2 || declared[c.text(first)] && declared[c.text(second)] {
			names = []source.Span{first, second}
		}
	}
	if len(names) != wanted || wanted == 1 && len(pieces) > 1 && !declared[c.text(names[0])] {
		c.fail(list, "this template takes %s; a name with a comma needs a line \"activity NAME\"",
			[...]string{1: "one activity", 2: "two activities"}[wanted])
	}
	for _, name := range names {
		if isEmpty(name) {
			c.fail(list, "the name of an activity is missing")
		}
		c.activities = append(c.activities, &syntax.Node{Kind: syntax.Quoted, Text: c.text(name), Span: name})
	}
}

func (c *constraint) readConditions(fields []source.Span, t template) {
	for len(fields) > 0 && isEmpty(fields[len(fields)-1]) {
		fields = fields[:len(fields)-1]
	}
	if len(fields) > 3 {
		c.fail(fields[3], "a constraint has at most three conditions: on the activation, on the correlation and on the time")
	}
	var conditions [3]source.Span
	copy(conditions[:], fields)
	if t.activities == 1 && len(fields) == 2 {
		conditions[1], conditions[2] = conditions[2], conditions[1]
	}
	c.activation, c.correlation = conditions[0], conditions[1]
	if !t.targeted && !isEmpty(c.correlation) {
		c.fail(c.correlation, "this template has no target, so it takes no correlation condition")
	}
	if !isEmpty(conditions[2]) {
		c.window = c.readWindow(conditions[2])
	}
}

var timeUnits = map[string]int64{"s": 1000, "m": 60 * 1000, "h": 60 * 60 * 1000, "d": syntax.Day}

func (c *constraint) readWindow(at source.Span) *syntax.Window {
	parts := c.split(at, ",")
	if len(parts) != 3 {
		c.fail(at, "expected a time condition, which is min,max,unit, as in 0,90,d")
	}
	unit, ok := timeUnits[strings.ToLower(c.text(parts[2]))]
	if !ok {
		c.fail(parts[2], "the unit of a time condition is s, m, h or d")
	}
	milliseconds := func(end source.Span) int64 {
		n, err := expr.ParseNum(c.text(end))
		whole, fits := n.Mul(expr.Int(unit)).Int64()
		if err != nil || !fits || whole < 0 || whole > syntax.Endless/2 {
			c.fail(end, "an end of a time condition is a number from 0 up, in whole milliseconds, that a calendar can hold")
		}
		return whole
	}
	w := &syntax.Window{Clock: syntax.Milliseconds, From: milliseconds(parts[0]), To: milliseconds(parts[1])}
	if w.From > w.To {
		c.fail(at, "this time condition is empty: its min is above its max")
	}
	return w
}
