package read

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// declared indexes a model's variables by name.
type declared struct {
	byName map[string]*expr.Var
	names  []string
}

// declaration is a variable as a file spells it.
type declaration struct {
	line       int
	name, kind string
	min, max   string  // empty if there is none
	initial    *string // nil if there is none
}

func typeNamed(name string) (t expr.Type, ok bool) {
	switch strings.ToLower(strings.TrimSpace(name[strings.LastIndexByte(name, '.')+1:])) {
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

func (b *builder) declare(d declaration) {
	t, ok := typeNamed(d.kind)
	switch {
	case d.name == "":
		b.fail(d.line, "a variable has no name")
	case b.byName[d.name] != nil:
		b.fail(d.line, "duplicate variable: %.80q is declared twice", d.name)
	case d.kind == "":
		b.fail(d.line, "variable %.80q has no type; use int, rat, bool or string", d.name)
	case !ok:
		b.fail(d.line, "variable %.80q: unknown type %.80q; use int, rat, bool or string", d.name, d.kind)
	}
	v := expr.NewVar(d.name, t, len(b.Vars))
	if t.Numeric() {
		v.Min = b.bound(d, t, "minValue", d.min, "-Infinity", expr.Num.Ceil)
		v.Max = b.bound(d, t, "maxValue", d.max, "Infinity", expr.Num.Floor)
		if v.Min != nil && v.Max != nil && v.Min.Cmp(*v.Max) > 0 {
			b.fail(d.line, "variable %.80q: no %s lies between minValue %.40s and maxValue %.40s", d.name, t, d.min, d.max)
		}
	}
	var start expr.Value
	switch {
	case d.initial != nil:
		var err error
		if start, err = initialValue(v, *d.initial); err != nil {
			b.fail(d.line, "%v", err)
		}
	case v.Min != nil && v.Min.Sign() > 0:
		start.Num = *v.Min
	case v.Max != nil && v.Max.Sign() < 0:
		start.Num = *v.Max
	}
	if d.initial == nil {
		b.Assumed = append(b.Assumed, v)
	}
	if b.byName == nil {
		b.byName = map[string]*expr.Var{}
	}
	b.byName[d.name], b.names = v, append(b.names, d.name)
	b.Vars, b.Initial = append(b.Vars, v), append(b.Initial, start)
}

// bound reads a limit of a variable. That of an integer moves inwards to a whole number.
func (b *builder) bound(d declaration, t expr.Type, label, text, none string, inwards func(expr.Num) expr.Num) *expr.Num {
	if text = strings.TrimSpace(text); text == "" || text == none {
		return nil
	}
	n, err := expr.ParseNum(text)
	if err != nil {
		b.fail(d.line, "variable %.80q: %s: %v", d.name, label, err)
	}
	if t == expr.IntType {
		n = inwards(n)
	}
	return &n
}

func initialValue(v *expr.Var, text string) (expr.Value, error) {
	x, err := expr.ParseValue(v.Type, text)
	if err != nil {
		return x, fmt.Errorf("the initial value of %.80q: %w", v.Name, err)
	}
	if !v.Admits(x) {
		return x, fmt.Errorf("the initial value %.40s of %.80q is outside its bounds, %s", text, v.Name, v.Bounds())
	}
	return x, nil
}

const assumedPrefix = "no initial value is given, so ada starts with "

func assumedNote(m *model.Model) []string {
	if len(m.Assumed) == 0 {
		return nil
	}
	var values listing
	for _, v := range m.Assumed {
		value := m.Initial[v.Index].Format(v.Type)
		if v.Type == expr.StringType {
			value = strconv.Quote(value)
		}
		values.add(v.Name, v.String()+" = "+value)
	}
	return []string{assumedPrefix + values.String() + "; --init sets others"}
}

// lookUp finds a declared name, or else reads DPN Verifier's x_r as x and x_w as x'.
func (d *declared) lookUp(name string) *expr.Var {
	if v := d.byName[name]; v != nil {
		return v
	}
	if stem, ok := strings.CutSuffix(name, "_w"); ok && d.byName[stem] != nil {
		return d.byName[stem].Next()
	}
	if stem, ok := strings.CutSuffix(name, "_r"); ok {
		return d.byName[stem]
	}
	return nil
}

// guard gives t its guard, and adds what that primes to what t writes.
func (b *builder) guard(t *model.Transition, line int, text string, lookUp func(string) *expr.Var) {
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

// write adds the variable of a name to what t writes.
func (b *builder) write(t *model.Transition, line int, name string) {
	v := b.byName[name]
	if v == nil {
		b.fail(line, "transition %.80q writes the unknown variable %.80q%s", t.Name, name, source.Hint(name, b.names))
	}
	t.Writes = append(t.Writes, v)
}

// oneLine keeps line breaks that a file spelt as escapes from counting as lines of the file.
func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }
