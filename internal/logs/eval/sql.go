package eval

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

type sqlWriter struct {
	Dialect
	m         *Map
	layout    *Layout
	precision int                // of a column, leaving room for the arithmetic
	places    int                // of a rational
	mixed     map[*expr.Var]bool // it meets a rational in some atom

	stages  [stages]stage
	values  map[*expr.Var]string // the SQL for each variable that matters
	doubts  []string             // conditions that make a row unknown
	aliases map[string]bool      // in lower case
	alike   map[string][]string  // the table's columns by their names in lower case
}

// SQL returns a query that adds the column "verdict" to a table.
func (m *Map) SQL(layout *Layout, dialect Dialect, table string) (string, error) {
	w := &sqlWriter{
		Dialect: dialect, m: m, layout: layout, mixed: map[*expr.Var]bool{}, stages: newStages(),
		values: map[*expr.Var]string{}, aliases: map[string]bool{}, alike: layout.namesByLowerCase(),
	}
	if err := w.chooseTypes(); err != nil {
		return "", err
	}
	for i, v := range m.Vars {
		if layout.vars[i] == "" || !m.matters(v) {
			continue
		}
		w.values[v] = w.readVariable(v, layout.vars[i])
		if v.Bounded() {
			w.doubts = append(w.doubts, w.condition(expr.Not(v.Bounds()), false))
		}
	}
	var cases string
	if m.diagram != nil {
		cases = "    WHEN TRUE THEN " + w.diagramVerdict(m.diagram) + "\n" // a CASE needs one WHEN
	} else {
		cases = w.listedCases() + "    ELSE 'unknown'\n"
	}
	return w.query(cases, table), nil
}

func (w *sqlWriter) query(cases, table string) string {
	var b strings.Builder
	b.WriteString(w.m.preface("--"))
	if len(w.stages[exact].columns) > 0 {
		b.WriteString("-- Numbers go through their text into decimals, so that doubles add up as they are written.\n")
		b.WriteString("-- A row with a number that its DECIMAL can't hold is unknown.\n")
	}
	b.WriteString("SELECT given.*,\n  CASE\n")
	for _, doubt := range w.doubts {
		fmt.Fprintf(&b, "    WHEN %s THEN 'unknown'\n", doubt)
	}
	parts := strings.Split(table, ".")
	for i, part := range parts {
		parts[i] = w.name(part)
	}
	fmt.Fprintf(&b, "%s  END AS verdict\nFROM %s AS given", cases, strings.Join(parts, "."))
	for _, s := range w.stages {
		fence := ""
		if s.fenced {
			fence = w.fence
		}
		if len(s.columns) > 0 {
			fmt.Fprintf(&b, ",\n  LATERAL (SELECT\n    %s%s) AS %s", strings.Join(s.columns, ",\n    "), fence, s.name)
		}
	}
	return b.String() + "\n"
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
	for _, c := range w.m.conditions() {
		c.EachAtom(func(atom *expr.Formula) {
			if atom.Op != expr.OpCompare {
				return
			}
			growth = max(growth, comparisonOf(atom, func(v *expr.Var) string { return v.Name }).growth)
			vars := atom.Vars()
			for _, v := range vars {
				w.mixed[v] = w.mixed[v] || slices.ContainsFunc(vars, isRational)
			}
		})
	}
	w.precision = maxPrecision - growth
	w.places = min(20, w.precision*3/5)
	if w.precision < 10 {
		return source.Errorf("", 0, "the map's coefficients are too long for SQL's decimals of %d digits; %s has no such limit", maxPrecision, setting.ExportPython)
	}
	return nil
}

// stateKey returns the SQL for a row's state, or for its tokens as Map.tokenKey spells them.
func (w *sqlWriter) stateKey() string {
	if w.layout.state != "" {
		return w.cell(w.layout.state)
	}
	var tokens []string
	for _, column := range w.layout.places {
		if column != "" {
			alias := w.alias("tokens on " + column)
			tokens = append(tokens, w.asText(w.decimal(w.spell(column, alias), alias, 18, 0)))
		}
	}
	return "(" + strings.Join(tokens, " || ',' || ") + ")"
}

// listedCases returns a WHEN for each condition of a listed map.
func (w *sqlWriter) listedCases() string {
	b, state := &strings.Builder{}, w.stateKey()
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
	return b.String()
}

func (w *sqlWriter) column(v *expr.Var) string { return w.values[v] }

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
