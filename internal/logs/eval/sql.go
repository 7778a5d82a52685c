package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// Dialect is how an SQL engine spells names, strings and types.
type Dialect struct {
	name, str    func(string) string
	text, double string
}

func quoter(mark string, replacements ...string) func(string) string {
	return func(text string) string { return mark + strings.NewReplacer(replacements...).Replace(text) + mark }
}

// Standard is the SQL of PostgreSQL and DuckDB.
func Standard() Dialect {
	return Dialect{quoter(`"`, `"`, `""`), quoter("'", "'", "''"), "VARCHAR", "DOUBLE PRECISION"}
}

// Spark is Spark SQL, which escapes with a backslash, and expands ${...} even in a string.
func Spark() Dialect {
	return Dialect{quoter("`", "`", "``"), quoter("'", "'", `\'`, `\`, `\\`, "$", `\u0024`), "STRING", "DOUBLE"}
}

type sqlWriter struct {
	Dialect
	m         *Map
	layout    *Layout
	precision int    // of a column, leaving room for the arithmetic
	places    int    // of a rational
	mixed     []bool // by variable: it meets a rational in some atom
}

// SQL returns a query that adds the column "verdict" to a table.
func (m *Map) SQL(layout *Layout, dialect Dialect, table string) (string, error) {
	w := &sqlWriter{Dialect: dialect, m: m, layout: layout, mixed: make([]bool, len(m.Vars))}
	if err := w.chooseTypes(); err != nil {
		return "", err
	}
	var texts, values, doubts []string
	number := func(column, alias string, precision, places int) string {
		text, value := "spelt."+w.name(alias), "exact."+w.name(alias)
		texts = append(texts, fmt.Sprintf("NULLIF(LOWER(CAST(given.%s AS %s)), 'nan') AS %s", w.name(column), w.text, w.name(alias)))
		values = append(values, fmt.Sprintf(
			"CASE WHEN ABS(CAST(%s AS %s)) < 1e%d AND (%[1]s LIKE '%%e%%' OR TRIM(TRAILING '0' FROM %[1]s) NOT LIKE '%%.%[4]s%%')\n"+
				"      THEN CAST(%[1]s AS DECIMAL(%[5]d, %[6]d)) END AS %[7]s",
			text, w.double, precision-places, strings.Repeat("_", places+1), precision, places, w.name(alias)))
		doubts = append(doubts, fmt.Sprintf("%s IS NOT NULL AND (%s IS NULL OR %[1]s LIKE '%%e%%'\n"+
			"      AND CAST(CAST(%[2]s AS %s) AS %s) <> CAST(%[1]s AS %[4]s))", text, value, w.text, w.double))
		return value
	}
	for i, v := range m.Vars {
		if layout.vars[i] == "" || !m.matters(v) || !v.Type.Numeric() {
			continue
		}
		switch {
		case v.Type == expr.RatType:
			number(layout.vars[i], v.Name, w.precision, w.places)
		case w.mixed[i]:
			number(layout.vars[i], v.Name, w.precision-w.places, 0)
		default:
			number(layout.vars[i], v.Name, w.precision, 0)
		}
		if v.Min != nil || v.Max != nil {
			doubts = append(doubts, w.condition(expr.Not(v.Bounds()), false))
		}
	}
	state := fmt.Sprintf("CAST(given.%s AS %s)", w.name(layout.state), w.text)
	if layout.state == "" {
		var tokens []string
		for _, column := range layout.places {
			if column != "" {
				tokens = append(tokens, fmt.Sprintf("CAST(%s AS %s)", number(column, "tokens on "+column, 18, 0), w.text))
			}
		}
		state = "(" + strings.Join(tokens, " || ',' || ") + ")"
	}

	var b strings.Builder
	b.WriteString(m.preface("--"))
	if len(texts) > 0 {
		b.WriteString("-- Numbers go through their text into decimals, so that doubles add up as they are written.\n")
		b.WriteString("-- A row with a number that its DECIMAL can't hold is unknown.\n")
	}
	b.WriteString("SELECT given.*,\n  CASE\n")
	for _, doubt := range doubts {
		fmt.Fprintf(&b, "    WHEN %s THEN 'unknown'\n", doubt)
	}
	w.writeStates(&b, state)
	parts := strings.Split(table, ".")
	for i, part := range parts {
		parts[i] = w.name(part)
	}
	fmt.Fprintf(&b, "    ELSE 'unknown'\n  END AS verdict\nFROM %s AS given", strings.Join(parts, "."))
	if len(texts) > 0 {
		fmt.Fprintf(&b, ",\n  LATERAL (SELECT\n    %s) AS spelt,\n  LATERAL (SELECT\n    %s) AS exact",
			strings.Join(texts, ",\n    "), strings.Join(values, ",\n    "))
	}
	return b.String() + "\n", nil
}

// preface says what an export is, in comments.
func (m *Map) preface(comment string) string {
	line := func(format string, args ...any) string {
		return comment + " " + source.Printable(strings.ReplaceAll(fmt.Sprintf(format, args...), "${", "$ {")) + ".\n"
	}
	// The first line holds no user's text, since Python looks for an encoding in the first two.
	preface := line("A configuration map, exported by ada eval") + line("It gives each row a verdict: holds, violated or unknown") +
		line("Model: %.200s", m.model) + line("Property: %.1000s", m.property)
	if m.reachableOnly {
		preface += line("The map holds only for configurations that the model can reach")
	}
	return preface
}

func isRational(v *expr.Var) bool { return v.Type == expr.RatType }

// chooseTypes finds the widest decimals with which no comparison's arithmetic passes maxPrecision.
func (w *sqlWriter) chooseTypes() error {
	growth := 0
	for _, group := range w.m.groups() {
		for _, side := range []*kleene.Condition{group[0].least, group[0].most} {
			side.EachAtom(func(atom *expr.Formula) {
				if atom.Op != expr.OpCompare {
					return
				}
				growth = max(growth, comparisonOf(atom, w.column).growth)
				vars := atom.Vars()
				for _, v := range vars {
					w.mixed[v.Index] = w.mixed[v.Index] || slices.ContainsFunc(vars, isRational)
				}
			})
		}
	}
	w.precision = maxPrecision - growth
	w.places = min(20, w.precision*3/5)
	if w.precision < 10 {
		return source.Errorf("", 0, "the map's coefficients are too long for SQL's decimals of %d digits; %s has no such limit", maxPrecision, setting.ExportPython)
	}
	return nil
}

func (w *sqlWriter) writeStates(b *strings.Builder, state string) {
	for _, group := range w.m.groups() {
		keys := make([]string, len(group))
		for i, e := range group {
			keys[i] = w.str(e.state)
			if w.layout.state == "" {
				keys[i] = w.str(w.m.tokenKey(e, w.layout.places))
			}
		}
		fmt.Fprintf(b, "    WHEN %s IN (%s) THEN", state, strings.Join(keys, ", "))
		switch least, most := group[0].least.Formula, group[0].most.Formula; {
		case least == expr.True:
			b.WriteString(" 'holds'\n")
		case most == expr.False:
			b.WriteString(" 'violated'\n")
		case least == most:
			fmt.Fprintf(b, "\n      CASE (%s)\n        WHEN TRUE THEN 'holds' WHEN FALSE THEN 'violated' ELSE 'unknown' END\n", w.condition(least, false))
		default:
			fmt.Fprintf(b, "\n      CASE WHEN %s THEN 'holds'\n        WHEN NOT (%s) THEN 'violated' ELSE 'unknown' END\n",
				w.condition(least, false), w.condition(most, false))
		}
	}
}

func (w *sqlWriter) column(v *expr.Var) string {
	switch given := "given." + w.name(w.layout.vars[v.Index]); v.Type {
	case expr.BoolType:
		return "CAST(" + given + " AS BOOLEAN)"
	case expr.StringType:
		return "CAST(" + given + " AS " + w.text + ")"
	default:
		return "exact." + w.name(v.Name)
	}
}

// condition needs nothing for missing values: SQL's NULL follows Kleene's logic.
func (w *sqlWriter) condition(f *expr.Formula, bracket bool) (text string) {
	switch f.Op {
	case expr.OpTrue, expr.OpFalse:
		return strings.ToUpper(f.String())
	case expr.OpVar:
		return w.column(f.Var)
	case expr.OpCompare:
		places := 0
		if slices.ContainsFunc(f.Vars(), isRational) {
			places = w.places
		}
		return comparisonOf(f, w.column).spell(places)
	case expr.OpStrings:
		side := func(s expr.Str) string {
			if s.Var == nil {
				return w.str(s.Literal)
			}
			return w.column(s.Var)
		}
		return side(f.Strings[0]) + " " + sqlRelation(f.Rel) + " " + side(f.Strings[1])
	case expr.OpNot:
		return "NOT (" + w.condition(f.Args[0], false) + ")"
	case expr.OpIff:
		return "(" + w.condition(f.Args[0], false) + ") = (" + w.condition(f.Args[1], false) + ")"
	default:
		parts := make([]string, len(f.Args))
		for i, arg := range f.Args {
			parts[i] = w.condition(arg, true)
		}
		text = strings.Join(parts, map[expr.Op]string{expr.OpAnd: " AND ", expr.OpOr: " OR "}[f.Op])
		if bracket {
			return "(" + text + ")"
		}
		return text
	}
}
