package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
)

// This file reads a table's columns as ada eval reads cells: by their text, whatever their SQL type.

// stage is a subquery that is joined to each row. It may use the columns of the stages before it.
type stage struct {
	name    string
	columns []string
	fenced  bool
}

// The stages, in their order.
const (
	spelt   = iota // a cell's text in lower case, or NULL if it is missing
	dated          // a date's instant
	counted        // a date's milliseconds, as text
	exact          // a number as a DECIMAL, or a Boolean
	named          // for a diagram: what a state's text gives each place
	marked         // the tokens on each place
	tested         // the truth of each test
	stages
)

func newStages() [stages]stage {
	return [stages]stage{
		{name: "spelt"}, {name: "dated"}, {name: "counted"}, {name: "exact"},
		{name: "named", fenced: true}, {name: "marked", fenced: true}, {name: "tested", fenced: true},
	}
}

// define adds a column to a stage, and returns how later ones refer to it.
func (w *sqlWriter) define(at int, alias, value string) string {
	s := &w.stages[at]
	s.columns = append(s.columns, value+" AS "+w.name(alias))
	return s.name + "." + w.name(alias)
}

// alias returns a name that no other alias has, though DuckDB ignores letter case and PostgreSQL all past 63 bytes.
func (w *sqlWriter) alias(wanted string) string {
	alias := wanted
	for n := len(w.aliases); len(alias) > 63 || w.aliases[strings.ToLower(alias)]; n++ {
		alias = fmt.Sprintf("%.12s %d", wanted, n)
	}
	w.aliases[strings.ToLower(alias)] = true
	return alias
}

// cell returns the text in a column of the table.
//
// DuckDB takes "X" for the column x, and calls a second column of that name X_1. The keys of a row in JSON
// are exact in both databases.
func (w *sqlWriter) cell(column string) string {
	alike := w.alike[strings.ToLower(column)]
	if len(alike) < 2 || w.spark {
		return w.asText("given." + w.name(column))
	}
	text := "CASE"
	for n := range alike {
		key := w.str(column)
		if n > 0 {
			key = w.str(fmt.Sprintf("%s_%d", column, n))
		}
		text += fmt.Sprintf(" WHEN (TO_JSON(given) -> %s) IS NOT NULL THEN TO_JSON(given) ->> %[1]s", key)
	}
	return text + " END"
}

// namesByLowerCase groups the layout's columns.
func (l *Layout) namesByLowerCase() map[string][]string {
	groups := map[string][]string{}
	for _, name := range slices.Concat(l.vars, l.places, []string{l.state}) {
		if key := strings.ToLower(name); name != "" && !slices.Contains(groups[key], name) {
			groups[key] = append(groups[key], name)
		}
	}
	return groups
}

// spell defines a cell's text, with NULL for each way of writing that there is no value.
func (w *sqlWriter) spell(column, alias string) string {
	text := "LOWER(TRIM(" + w.cell(column) + "))"
	return w.define(spelt, alias, fmt.Sprintf(
		"CASE WHEN %s NOT IN ('', 'null', 'nan', 'na', '<na>', 'nat', 'inf', '-inf', 'infinity', '-infinity')\n      THEN %[1]s END", text))
}

// decimal defines the number in a text. A row whose number the type can't hold is unknown.
func (w *sqlWriter) decimal(text, alias string, precision, places int) string {
	value := w.define(exact, alias, fmt.Sprintf(
		"CASE WHEN ABS(CAST(%s AS %s)) < 1e%d AND (%[1]s LIKE '%%e%%' OR TRIM(TRAILING '0' FROM %[1]s) NOT LIKE '%%.%[4]s%%')\n"+
			"      THEN CAST(%[1]s AS DECIMAL(%[5]d, %[6]d)) END",
		text, w.double, precision-places, strings.Repeat("_", places+1), precision, places))
	w.doubts = append(w.doubts, fmt.Sprintf("%s IS NOT NULL AND (%s IS NULL OR %[1]s LIKE '%%e%%'\n"+
		"      AND CAST(CAST(%[2]s AS %s) AS %s) <> CAST(%[1]s AS %[4]s))", text, value, w.text, w.double))
	return value
}

func (w *sqlWriter) boolean(text, alias string) string {
	value := w.define(exact, alias, fmt.Sprintf(
		"CASE WHEN %s IN ('true', 't', '1', '1.0') THEN TRUE WHEN %[1]s IN ('false', 'f', '0', '0.0') THEN FALSE END", text))
	w.doubts = append(w.doubts, fmt.Sprintf("%s IS NOT NULL AND %s IS NULL", text, value))
	return value
}

// millis defines the text of a date's whole milliseconds since 1970, and leaves a number as it is.
// A date with no offset is in UTC, whatever the session's time zone.
func (w *sqlWriter) millis(column, text, alias string) string {
	withOffset := fmt.Sprintf("CASE WHEN LENGTH(%s) = 10 THEN %[1]s || ' 00:00:00+00:00'\n"+
		"        WHEN %[1]s LIKE '%%:%%+%%' OR %[1]s LIKE '%%:%%-%%' OR %[1]s LIKE '%%z' THEN UPPER(%[1]s) ELSE UPPER(%[1]s) || '+00:00' END", text)
	var count string
	if w.spark { // its text of a timestamp is in the session's zone, and doesn't say so
		instant := w.define(dated, alias, fmt.Sprintf("CASE WHEN TYPEOF(given.%s) = 'timestamp' THEN CAST(given.%[1]s AS TIMESTAMP)\n"+
			"      WHEN %s LIKE '____-__-__%%' THEN CAST(%s AS TIMESTAMP) END", w.name(column), text, withOffset))
		count = "UNIX_MILLIS(" + instant + ")"
	} else {
		instant := w.define(dated, alias, fmt.Sprintf(
			"CASE WHEN %s LIKE '____-__-__%%'\n      THEN CAST(%s AS TIMESTAMPTZ) AT TIME ZONE 'UTC' END", text, withOffset))
		count = fmt.Sprintf("CAST(EXTRACT(EPOCH FROM DATE_TRUNC('minute', %s)) AS BIGINT) * 1000\n"+
			"      + CAST(FLOOR(EXTRACT(MICROSECONDS FROM %[1]s) / 1000) AS BIGINT)", instant)
	}
	return w.define(counted, alias, fmt.Sprintf("COALESCE(%s, %s)", w.asText(count), text))
}

// readVariable returns the SQL for a variable's value in a column.
func (w *sqlWriter) readVariable(v *expr.Var, column string) string {
	if v.Type == expr.StringType {
		return w.cell(column)
	}
	alias := w.alias(v.Name)
	text := w.spell(column, alias)
	if v.Date {
		text = w.millis(column, text, alias)
	}
	switch {
	case v.Type == expr.BoolType:
		return w.boolean(text, alias)
	case v.Type == expr.RatType:
		return w.decimal(text, alias, w.precision, w.places)
	case w.mixed[v]:
		return w.decimal(text, alias, w.precision-w.places, 0)
	default:
		return w.decimal(text, alias, w.precision, 0)
	}
}
