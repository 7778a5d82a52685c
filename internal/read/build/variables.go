package build

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// declared indexes a model's variables by name.
type declared struct {
	byName map[string]*expr.Var
	names  []string
}

// Declaration is a variable as a file spells it.
type Declaration struct {
	Line       int
	Name, Kind string
	Min, Max   string  // empty if there is none
	Initial    *string // nil if there is none
}

// TypeNamed reads the name of a type, in any dialect.
func TypeNamed(name string) (t expr.Type, ok bool) {
	switch plainTypeName(name) {
	case "int", "integer", "long", "date":
		return expr.IntType, true
	case "rat", "real", "double", "float":
		return expr.RatType, true
	case "bool", "boolean":
		return expr.BoolType, true
	case "string":
		return expr.StringType, true
	default:
		return t, false
	}
}

// plainTypeName makes "date" of "java.util.Date".
func plainTypeName(name string) string {
	return strings.ToLower(strings.TrimSpace(name[strings.LastIndexByte(name, '.')+1:]))
}

// Declare adds a variable.
func (b *Builder) Declare(d Declaration) {
	t, ok := TypeNamed(d.Kind)
	switch {
	case d.Name == "":
		b.Fail(d.Line, "a variable has no name")
	case b.byName[d.Name] != nil:
		b.Fail(d.Line, "duplicate variable: %.80q is declared twice", d.Name)
	case d.Kind == "":
		b.Fail(d.Line, "variable %.80q has no type; use int, rat, bool or string", d.Name)
	case !ok:
		b.Fail(d.Line, "variable %.80q: unknown type %.80q; use int, rat, bool or string", d.Name, d.Kind)
	}
	v := expr.NewVar(d.Name, t, len(b.Vars))
	v.Date = plainTypeName(d.Kind) == "date"
	if t.Numeric() {
		v.Min = b.bound(d, t, "minValue", d.Min, "-Infinity", expr.Num.Ceil)
		v.Max = b.bound(d, t, "maxValue", d.Max, "Infinity", expr.Num.Floor)
		if v.Min != nil && v.Max != nil && v.Min.Cmp(*v.Max) > 0 {
			b.Fail(d.Line, "variable %.80q: no %s lies between minValue %.40s and maxValue %.40s", d.Name, t, d.Min, d.Max)
		}
	}
	var start expr.Value
	switch {
	case d.Initial != nil:
		var err error
		start, err = InitialValue(v, *d.Initial)
		if err != nil {
			b.Fail(d.Line, "%v", err)
		}
	case v.Min != nil && v.Min.Sign() > 0:
		start.Num = *v.Min
	case v.Max != nil && v.Max.Sign() < 0:
		start.Num = *v.Max
	}
	if d.Initial == nil {
		b.Assumed = append(b.Assumed, v)
	}
	if b.byName == nil {
		b.byName = map[string]*expr.Var{}
	}
	b.byName[d.Name], b.names = v, append(b.names, d.Name)
	b.Vars, b.Initial = append(b.Vars, v), append(b.Initial, start)
}

// bound reads a limit of a variable. That of an integer moves inwards to a whole number.
func (b *Builder) bound(d Declaration, t expr.Type, label, text, none string, inwards func(expr.Num) expr.Num) *expr.Num {
	text = strings.TrimSpace(text)
	if text == "" || text == none {
		return nil
	}
	x, err := parseValue(expr.RatType, text)
	n := x.Num
	if err != nil {
		b.Fail(d.Line, "variable %.80q: %s: %v", d.Name, label, err)
	}
	if t == expr.IntType {
		n = inwards(n)
	}
	return &n
}

// parseValue lets a date stand for its number, as a guard does.
func parseValue(t expr.Type, text string) (expr.Value, error) {
	if instant, ok := expr.ParseDate(strings.TrimSpace(text), nil); ok && t.Numeric() {
		text = expr.Millis(instant).String()
	}
	return expr.ParseValue(t, text)
}

// InitialValue reads the value with which v starts.
func InitialValue(v *expr.Var, text string) (expr.Value, error) {
	x, err := parseValue(v.Type, text)
	if err != nil {
		return x, fmt.Errorf("the initial value of %.80q: %w", v.Name, err)
	}
	if !v.Admits(x) {
		return x, fmt.Errorf("the initial value %.40s of %.80q is outside its bounds, %s", text, v.Name, v.Bounds())
	}
	return x, nil
}

// AssumedPrefix opens the note of AssumedNote.
const AssumedPrefix = "no initial value is given, so ada starts with "

// AssumedNote lists the initial values that the file does not give, if there are any.
func AssumedNote(m *model.Model) []string {
	if len(m.Assumed) == 0 {
		return nil
	}
	var values Listing
	for _, v := range m.Assumed {
		values.Add(v.Name, v.String()+" = "+v.Spell(m.Initial[v.Index]))
	}
	return []string{AssumedPrefix + values.String() + "; " + string(setting.OtherInitial)}
}

// unwrittenPrefix opens the note on variables that never change in the model.
const unwrittenPrefix = "no transition writes "

// ReadingNotes returns m's notes without that on unwritten variables, which is for a check to give.
func ReadingNotes(m *model.Model) []string {
	return slices.DeleteFunc(slices.Clone(m.Notes), func(note string) bool { return strings.HasPrefix(note, unwrittenPrefix) })
}

func (b *Builder) noteUnwritten() {
	written := make([]bool, len(b.Vars))
	for _, t := range b.Transitions {
		for _, v := range t.Writes {
			written[v.Index] = true
		}
	}
	var unwritten Listing
	for _, v := range b.Vars {
		if !written[v.Index] {
			unwritten.Add(v.Name, v.String())
		}
	}
	if unwritten.Len() > 0 {
		b.Note("%s%s: in a check such a variable keeps its initial value, and in a replay it has the log's", unwrittenPrefix, &unwritten)
	}
}

// Declared reports whether a variable has this very name.
func (d *declared) Declared(name string) bool { return d.byName[name] != nil }

// LookUp finds a declared name, or else reads DPN Verifier's x_r as x and x_w as x'.
func (d *declared) LookUp(name string) *expr.Var {
	return Suffixed(name, func(name string) *expr.Var { return d.byName[name] })
}

// Suffixed is LookUp among the variables that declared finds.
func Suffixed(name string, declared func(string) *expr.Var) *expr.Var {
	if v := declared(name); v != nil {
		return v
	}
	if stem, ok := strings.CutSuffix(name, "_w"); ok && declared(stem) != nil {
		return declared(stem).Next()
	}
	if stem, ok := strings.CutSuffix(name, "_r"); ok {
		return declared(stem)
	}
	return nil
}

// Guard gives t its guard, and adds what that primes to what t writes.
func (b *Builder) Guard(t *model.Transition, line int, text string, lookUp func(string) *expr.Var) {
	if text == "" {
		t.Guard = expr.True
		return
	}
	guard, primed, err := syntax.ParseGuard(
		&source.Text{File: b.File, Line: line, Subject: fmt.Sprintf("transition %.80q", t.Name), Label: "guard", Body: text},
		syntax.Scope{Variable: lookUp, Variables: func() []string { return b.names }})
	if err != nil {
		source.Refuse(err)
	}
	t.Guard, t.Writes = guard, append(t.Writes, primed...)
}

// Write adds the variable of a name to what t writes.
func (b *Builder) Write(t *model.Transition, line int, name string) {
	v := b.byName[name]
	if v == nil {
		b.Fail(line, "transition %.80q writes the unknown variable %.80q%s", t.Name, name, source.Hint(name, b.names))
	}
	t.Writes = append(t.Writes, v)
}

// OneLine keeps line breaks that a file spelt as escapes from counting as lines of the file.
func OneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }
