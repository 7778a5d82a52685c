package events

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// Columns says where a log has what. An empty name stands for the one that XES standardises.
type Columns struct {
	Case, Activity string
	Renamed        map[string]string // by variable
	Keep           []string
}

// Check refuses the renaming of a variable that m doesn't have.
func (c Columns) Check(m *model.Model) error {
	for _, name := range slices.Sorted(maps.Keys(c.Renamed)) {
		if m.Var(name) == nil {
			var names []string
			for _, v := range m.Vars {
				names = append(names, v.Name)
			}
			return source.Errorf(m.File, 0, "%s the model has no variable %q%s", setting.InColumns, name, source.Hint(name, names))
		}
	}
	return nil
}

// variable is where a log may have the values of one variable.
type variable struct {
	*expr.Var
	input, renamed bool
	own            []rows.Attribute // under its name, and under the one that ProM escaped
	oneHot         []category
	gaps           int
}

// category is one way to read a name as COLUMN_VALUE.
type category struct {
	rows.Attribute
	value string
}

func wantVariable(r *rows.Reader, a *Alphabet, v *expr.Var, renamed string) *variable {
	wanted := &variable{Var: v, input: slices.Contains(a.Inputs, v), renamed: renamed != ""}
	wanted.own = []rows.Attribute{r.WantAttribute(cmp.Or(renamed, v.Name))}
	name := unescaped(v.Name)
	if name != v.Name && !wanted.renamed {
		wanted.own = append(wanted.own, r.WantAttribute(name))
	}
	for _, own := range wanted.own {
		if v.Date {
			r.ExpectDates(own.Event, own.Trace)
		}
	}
	if !wanted.renamed && strings.Contains(name, "_") && isIndicator(a.Model, v) {
		for i := len(name) - 2; i > 0; i-- {
			if name[i] == '_' {
				wanted.oneHot = append(wanted.oneHot, category{r.WantAttribute(name[:i]), name[i+1:]})
			}
		}
	}
	return wanted
}

// unescaped undoes what ProM does to the name of an attribute: it escapes it as for a URL, with $ for %.
func unescaped(name string) string {
	plain, err := url.PathUnescape(strings.ReplaceAll(name, "$", "%"))
	if err != nil {
		return name
	}
	return plain
}

// isIndicator reports whether guards test a number, and only in ways that tell 0 from 1. Without that test,
// a log that lacks amount_paid and has a column amount would set it to 0.
func isIndicator(m *model.Model, v *expr.Var) bool {
	tested, only := false, v.Type.Numeric()
	at := func(n int64) expr.Env { return func(*expr.Var) expr.Value { return expr.Value{Num: expr.Int(n)} } }
	for _, t := range m.Transitions {
		t.Guard.EachAtom(func(atom *expr.Formula) {
			if reads := atom.Vars(); slices.Contains(reads, v) || slices.Contains(reads, v.Next()) {
				tested = true
				only = only && len(reads) == 1 && atom.Eval(at(0)) != atom.Eval(at(1))
			}
		})
	}
	return tested && only
}

func (v *variable) hasOwn(r *rows.Reader) bool { return slices.ContainsFunc(v.own, r.HasAttribute) }

// category returns the column of which v stands for one value, or nil. A column of v's own comes first.
func (v *variable) category(r *rows.Reader) *category {
	for i := range v.oneHot {
		if r.HasAttribute(v.oneHot[i].Attribute) && !v.hasOwn(r) {
			return &v.oneHot[i]
		}
	}
	return nil
}

// read returns v's value in the current row: the event's, or else the trace's.
func (v *variable) read(r *rows.Reader, ofTrace bool) (value expr.Value, known bool, err error) {
	column := func(a rows.Attribute) rows.Column {
		if ofTrace {
			return a.Trace
		}
		return a.Event
	}
	for _, a := range v.own {
		if r.Cell(column(a)).Kind != rows.Absent {
			return r.Value(column(a), v.Type)
		}
	}
	c := v.category(r)
	if c == nil {
		return value, false, nil
	}
	text, known, err := r.Value(column(c.Attribute), expr.StringType)
	if known && c.has(text.Str) {
		value.Num = expr.One
	}
	return value, known, err
}

// has reports whether a cell has the category's value. pm4py drops the spaces from the names that it makes.
func (c *category) has(text string) bool {
	return text == c.value || strings.ReplaceAll(text, " ", "") == c.value
}

// mayBeTraced reports whether a later row could give v a value from the start of its case.
func (v *variable) mayBeTraced(r *rows.Reader) bool {
	return r.Format != rows.CSV || slices.ContainsFunc(v.own, func(a rows.Attribute) bool { return r.Has(a.Trace) }) ||
		slices.ContainsFunc(v.oneHot, func(c category) bool { return r.Has(c.Trace) })
}

// note says what a reader of the verdicts should know about v's values, if anything.
func (v *variable) note(r *rows.Reader) string {
	absent := "the log has no such column" + r.Hint(v.own[0].Event)
	gaps := fmt.Sprintf("%s has no value at %s that wrote it, so it may be any that the guard allows", v, source.Count(v.gaps, "event"))
	switch c := v.category(r); {
	case c != nil:
		return fmt.Sprintf("%s is read as 1 while column %q is %q, and else as 0", v, r.NameOf(c.Event), c.value)
	case v.input && v.hasOwn(r):
		return fmt.Sprintf("no transition writes %s, so it takes the log's values as they arrive", v)
	case v.input:
		return fmt.Sprintf("no transition writes %s, and it keeps its initial value: %s", v, absent)
	case v.gaps == 0:
		return ""
	case v.hasOwn(r):
		return gaps
	default:
		return gaps + "; " + absent
	}
}
