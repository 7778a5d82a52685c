package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

const flattenHint = "ada reads a single module; NuSMV's flatten_hierarchy and write_flat_model make one of several"

type nusmvReader struct {
	*scan.Scanner
	m           *machine.Machine
	slots       names
	assignments []assignment
	progress    []progress // of typing each slot's Def or Init

	conditionals map[*term.Expr]*term.Expr // each ? :, by the variable that stands in for it until it is typed
	copied       int
}

type assignment struct {
	next   bool
	target scan.Token
	value  *term.Expr
}

type progress uint8

const (
	untyped progress = iota
	beingTyped
	typed
)

func readNuSMV(m *machine.Machine) error {
	language := scan.Language{
		Starts: "_", Continues: "$#-[].", Comments: true,
		Signs: []string{"<->", "->", "<=", ">=", "!=", ":=", ".."},
	}
	return scan.Run(m.Source, language, func(s *scan.Scanner) {
		r := &nusmvReader{Scanner: s, m: m, slots: names{}, conditionals: map[*term.Expr]*term.Expr{}}
		s.Expect("MODULE")
		if name := s.Need(scan.Name, "main"); s.Text == "(" {
			s.Fail(name.Span, "MODULE %s has parameters: %s", name.Text, flattenHint)
		}
		for s.Kind != scan.End {
			r.section()
		}
		r.resolve()
	})
}

func (r *nusmvReader) onSection() bool {
	switch r.Text {
	case "MODULE", "VAR", "ASSIGN", "DEFINE":
		return true
	case "IVAR", "FROZENVAR", "INIT", "TRANS", "INVAR", "FAIRNESS", "JUSTICE", "COMPASSION", "SPEC", "CTLSPEC", "LTLSPEC",
		"PSLSPEC", "INVARSPEC", "COMPUTE", "CONSTANTS", "ISA", "MDEFINE", "PRED", "PREDICATES", "MIRROR":
		ahead := r.Peek(1).Text // AutoHyper lets these be names
		return ahead != ":" && ahead != ":="
	}
	return false
}

func (r *nusmvReader) section() {
	if !r.onSection() {
		r.Unexpected("VAR, ASSIGN or DEFINE")
	}
	var entry func()
	switch heading := r.Next(); heading.Text {
	case "VAR":
		entry = r.declaration
	case "ASSIGN":
		entry = r.assignment
	case "DEFINE":
		entry = r.definition
	case "MODULE":
		r.Fail(heading.Span, "a second MODULE: %s", flattenHint)
	default:
		r.Fail(heading.Span, "the section %s is not supported; a model has only VAR, ASSIGN and DEFINE", heading.Text)
	}
	for r.Kind != scan.End && !r.onSection() {
		entry()
		r.Expect(";")
	}
}

func (r *nusmvReader) newName() scan.Token {
	if slices.Contains([]string{"TRUE", "FALSE", "case", "esac", "init", "next", "mod", "union"}, r.Text) {
		r.Fail(r.Span, "%s is a keyword, and can't be declared", r.Text)
	}
	return r.Need(scan.Name, "a name")
}

func (r *nusmvReader) declaration() {
	name := r.newName()
	r.Expect(":")
	elements := []string{name.Text}
	brackets := 0
	for r.Text == "array" || r.Text == "(" {
		if r.Next().Text == "(" {
			brackets++
			continue
		}
		indices := r.interval()
		if indices.Size() > maxVariables/len(elements) || len(elements[0]) > source.MaxDigits {
			r.Fail(name.Span, "this array is past the limit of 100,000 variables, or of 1,000 characters a name")
		}
		var inner []string
		for _, element := range elements {
			for i := range indices.Size() {
				inner = append(inner, fmt.Sprintf("%s[%d]", element, indices.At(i)))
			}
		}
		elements = inner
		r.Expect("of")
	}
	kind, domain := r.simpleType()
	for range brackets {
		r.Expect(")")
	}
	for _, element := range elements {
		r.slots.declare(r.Scanner, r.m, name.Span, machine.Slot{Var: system.Var{Name: element, Type: kind}, Domain: domain})
	}
}

func (r *nusmvReader) simpleType() (expr.Type, machine.Domain) {
	switch {
	case r.Take("boolean"):
		return expr.BoolType, machine.Domain{Max: 1}
	case r.Kind == scan.Name:
		r.Fail(r.Span, "the type %.40q is not supported; use boolean, 0..9, {1, 2} or an array. If it is a MODULE: %s", r.Text, flattenHint)
	case !r.Take("{"):
		return expr.IntType, r.interval()
	}
	var values []int64
	for more := true; more; more = r.Take(",") {
		values = append(values, r.Integer("an integer (symbolic constants are not supported)"))
	}
	r.Expect("}")
	slices.Sort(values)
	values = slices.Compact(values)
	domain := machine.Domain{Min: values[0], Max: values[len(values)-1]}
	if domain.Size() != len(values) {
		domain.Values = values
	}
	return expr.IntType, domain
}

func (r *nusmvReader) interval() machine.Domain {
	start, least := r.Here(), r.Integer("a type: boolean, 0..9, {1, 2} or an array")
	r.Expect("..")
	most := r.Integer("the end of the range")
	if least > most {
		r.Fail(r.Since(start), "this range is empty")
	}
	return machine.Domain{Min: least, Max: most}
}

func (r *nusmvReader) assignment() {
	if r.Text != "init" && r.Text != "next" {
		if r.Peek(1).Text == ":=" {
			r.Fail(r.Span, "ASSIGN takes init(%.40s) and next(%.40[1]s); a value that always holds belongs under DEFINE", r.Text)
		}
		r.Unexpected("init or next")
	}
	a := assignment{next: r.Next().Text == "next"}
	r.Expect("(")
	a.target = r.Need(scan.Name, "a variable")
	r.Expect(")", ":=")
	a.value = r.expression()
	r.assignments = append(r.assignments, a)
}

func (r *nusmvReader) definition() {
	name := r.newName()
	r.Expect(":=")
	r.slots.declare(r.Scanner, r.m, name.Span, machine.Slot{Var: system.Var{Name: name.Text, Derived: true}, Def: r.expression()})
}

// resolve gives each variable its assignments, and types all expressions.
func (r *nusmvReader) resolve() {
	for _, a := range r.assignments {
		slot := &r.m.Slots[r.find(a.target.Text, a.target.Span)]
		field, word := &slot.Init, "init"
		if a.next {
			field, word = &slot.Next, "next"
		}
		if slot.Def != nil {
			r.Fail(a.target.Span, "%q is under DEFINE, so it can't be assigned", slot.Name)
		} else if *field != nil {
			r.Fail(a.target.Span, "%s(%s) is assigned twice", word, slot.Name)
		}
		*field = a.value
	}
	r.progress = make([]progress, len(r.m.Slots))
	for v := range r.m.Slots {
		r.typeFirst(v, source.Span{})
		if slot := &r.m.Slots[v]; slot.Next != nil {
			r.Check(term.Resolve(r.Source, slot.Next, r.lookup))
			r.Check(term.Expect(r.Source, slot.Next, slot.Type))
		}
	}
}

func (r *nusmvReader) find(name string, at source.Span) int {
	v, known := r.slots[name]
	if !known {
		hint := r.slots.hint(name, r.m)
		if before, after, hyphen := strings.Cut(name, "-"); hyphen && hint == "" || r.declared(before) {
			hint = fmt.Sprintf("; a name may hold a hyphen, so a difference needs spaces: %.40s - %.40s", before, after)
		}
		r.Fail(at, "unknown variable %.80q%s", name, hint)
	}
	return v
}

func (r *nusmvReader) declared(name string) bool {
	_, known := r.slots[name]
	return known
}

// typeFirst types what gives a slot its first value, which must not depend on itself.
func (r *nusmvReader) typeFirst(v int, use source.Span) {
	slot := &r.m.Slots[v]
	switch r.progress[v] {
	case typed:
		return
	case beingTyped:
		if slot.Def != nil {
			r.Fail(use, "the definition of %q depends on itself", slot.Name)
		}
		r.Fail(use, "init(%s) depends on itself", slot.Name)
	}
	r.progress[v] = beingTyped
	r.Descend()
	if slot.Def != nil {
		r.Check(term.Resolve(r.Source, slot.Def, r.lookup))
		slot.Type = slot.Def.Type
	} else if slot.Init != nil {
		r.Check(term.Resolve(r.Source, slot.Init, r.lookup))
		r.Check(term.Expect(r.Source, slot.Init, slot.Type))
	}
	r.Ascend()
	r.progress[v] = typed
}

func (r *nusmvReader) lookup(e *term.Expr) error {
	if conditional := r.conditionals[e]; conditional != nil {
		return r.conditional(e, conditional)
	}
	v := r.find(e.Name, e.Span)
	r.typeFirst(v, e.Span)
	slot := &r.m.Slots[v]
	e.Int, e.Type = int64(v), slot.Type
	if slot.Def != nil {
		e.Many, e.Partial, e.Height = slot.Def.Many, slot.Def.Partial, slot.Def.Height+1
	}
	return nil
}
