package nusmv

import (
	"maps"
	"slices"
	"strconv"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/source"
)

// instance is one copy of a module.
type instance struct {
	module  *module
	prefix  string // of its variables' full names
	members map[string]object
	aliases []*alias
}

// object is what a name or a reference stands for: a *variable, an *array, an *instance, an *alias, an *element
// or a *term.Expr.
type object any

type variable struct {
	slot    int
	section string
}

type array struct {
	name     string
	least    int64
	elements []object
}

// alias is a definition or a parameter. Its text is read when it is first needed, and again within next(...).
type alias struct {
	name       string // in full
	start      scan.Token
	scope      *instance
	definition bool
	meaning    [2]object // now, and next
	busy       [2]bool
}

// instantiate declares the names of one more copy of mod. The arguments are texts in the present scope.
func (r *reader) instantiate(mod *module, use scan.Token, prefix string, arguments []scan.Token) *instance {
	if mod.unfolding {
		r.Fail(use.Span, "the module %.80q holds an instance of itself", mod.name.Text)
	} else if len(arguments) != len(mod.parameters) {
		r.Fail(use.Span, "the module %.80q takes %s, and is given %d", mod.name.Text, source.Count(len(mod.parameters), "argument"), len(arguments))
	}
	in := &instance{module: mod, prefix: prefix, members: make(map[string]object, len(mod.variables)+len(mod.definitions))}
	r.instances = append(r.instances, in)
	if prefix != "" {
		r.unfold(use.Span, mod.size)
	}
	for i, name := range mod.parameters {
		r.declareAlias(in, name, &alias{start: arguments[i], scope: r.scope})
	}
	for _, d := range mod.definitions {
		r.declareAlias(in, d.name, &alias{start: d.start, scope: in, definition: true})
	}
	mod.unfolding = true
	for _, d := range mod.variables {
		r.visit(d.start, setting{scope: in, inType: true}, func() {
			create := r.readType(d)
			r.Expect(";")
			r.declare(d.name, d.name.Text, create)
		})
	}
	mod.unfolding = false
	return in
}

func (r *reader) declareAlias(in *instance, name scan.Token, a *alias) {
	a.name = r.fullName(in, name.Span, name.Text)
	in.members[name.Text], in.aliases = a, append(in.aliases, a)
}

// fullName claims the name that a member of an instance has in the whole model.
func (r *reader) fullName(in *instance, at source.Span, name string) string {
	full := in.prefix + name
	if r.fullNames[full] {
		r.Fail(at, "%.80q is declared twice", full)
	} else if len(r.fullNames) == machine.MaxVariables {
		r.Fail(at, "more variables, definitions, parameters and instances than the limit of 100,000")
	}
	r.unfold(at, len(full))
	r.fullNames[full] = true
	return full
}

// kind is a type, as what creates a member of the present scope with that type.
type kind func(name string) object

// declare adds a member to the present scope: what a declaration names, or an element of that.
func (r *reader) declare(declared scan.Token, name string, create kind) object {
	o := create(name)
	if _, isArray := o.(*array); isArray {
		// An array is no variable, and one may have its name.
		if r.scope.members[name] != nil {
			return o
		}
	} else {
		r.fullName(r.scope, declared.Span, name)
	}
	r.scope.members[name] = o
	return o
}

func (r *reader) readType(d entry) kind {
	r.Descend()
	defer r.Ascend()
	switch r.Text {
	case "(":
		r.Next()
		inner := r.readType(d)
		r.Expect(")")
		return inner
	case "array":
		return r.arrayType(d)
	case "boolean":
		r.Next()
		return r.variableType(d, system.Var{Type: expr.BoolType}, machine.Domain{Max: 1})
	case "{":
		domain, symbolic := r.enumeration()
		return r.variableType(d, system.Var{Symbol: symbolic}, domain)
	}
	if r.Kind == scan.Name && r.modules[r.Text] == nil {
		r.refuseType()
	}
	if r.Kind == scan.Name && r.modules[r.Text] != nil {
		return r.moduleType(d)
	}
	return r.variableType(d, system.Var{}, r.interval())
}

// refuseType fails on a word that is no module, unless it may start a range.
func (r *reader) refuseType() {
	word, _ := r.declaredPrefix(r.scope)
	if word != nil {
		return
	}
	switch name := r.Text[:cutAt(r.Text)]; name {
	case "process":
		r.Fail(r.Span, "process is not supported: all instances move at every step; let a variable choose the one that runs")
	case "integer", "real":
		r.Fail(r.Span, "the type %s is not supported; give a range, such as 0..1000000000", name)
	case "word", "signed", "unsigned":
		r.Fail(r.Span, "word types are not supported; give a range, such as 0..255")
	}
	if ahead := r.Peek(1).Text; cutAt(r.Text) == len(r.Text) && (ahead == ";" || ahead == "(" && !isFunction(r.Text)) {
		known := append(slices.Sorted(maps.Keys(r.modules)), "boolean")
		r.Fail(r.Span, "unknown module or type %.80q%s", r.Text, source.Hint(r.Text, known))
	}
}

func (r *reader) variableType(d entry, v system.Var, domain machine.Domain) kind {
	return func(name string) object {
		slot := machine.Slot{Var: v, Domain: domain}
		slot.Name = r.scope.prefix + name
		if d.section == "FROZENVAR" {
			slot.Next = &term.Expr{Op: term.Var, Type: v.Type, Int: int64(len(r.m.Slots)), Name: slot.Name, Span: d.name.Span}
		}
		r.m.Slots = append(r.m.Slots, slot)
		return &variable{len(r.m.Slots) - 1, d.section}
	}
}

func (r *reader) arrayType(d entry) kind {
	r.Expect("array")
	indices := r.interval()
	r.Expect("of")
	element := r.readType(d)
	return func(name string) object {
		if indices.Size() > machine.MaxVariables {
			r.Fail(d.name.Span, "this array is past the limit of 100,000 variables")
		}
		r.unfold(d.name.Span, len(name))
		a := &array{name: r.scope.prefix + name, least: indices.Min}
		for i := range indices.Size() {
			a.elements = append(a.elements, r.declare(d.name, name+"["+strconv.FormatInt(indices.At(i), 10)+"]", element))
		}
		return a
	}
}

func (r *reader) moduleType(d entry) kind {
	use := r.Next()
	if d.section != "VAR" {
		r.Fail(use.Span, "an instance of the module %.80q belongs under VAR", use.Text)
	}
	var arguments []scan.Token
	if r.Take("(") && !r.Take(")") {
		for more := true; more; more = r.Take(",") {
			arguments = append(arguments, r.Token)
			r.skipArgument()
		}
		r.Expect(")")
	}
	return func(name string) object {
		return r.instantiate(r.modules[use.Text], use, r.scope.prefix+name+".", arguments)
	}
}

func (r *reader) skipArgument() {
	for open := 0; r.inSection() && (open > 0 || r.Text != "," && r.Text != ")"); r.Next() {
		switch r.Text {
		case "(", "{":
			open++
		case ")", "}":
			open--
		}
	}
}

// symbol returns the value of a symbol, which it declares if it is new.
func (r *reader) symbol(name scan.Token) int64 {
	n, known := r.symbols[name.Text]
	if !known {
		n = machine.FirstSymbol + int64(len(r.m.Symbols))
		r.symbols[name.Text], r.m.Symbols = n, append(r.m.Symbols, name.Text)
	}
	return n
}

// enumeration reads the values of a type in braces, and says whether a symbol is among them.
func (r *reader) enumeration() (domain machine.Domain, symbolic bool) {
	start := r.Next().Span
	var values []int64
	large := false
	for more := true; more; more = r.Take(",") {
		if r.Kind == scan.Name {
			values, symbolic = append(values, r.symbol(r.newName())), true
			continue
		}
		n := r.Integer("a symbol or an integer")
		values, large = append(values, n), large || n >= machine.FirstSymbol
	}
	r.Expect("}")
	if large && symbolic {
		r.Fail(r.Since(start), "this is past the limit of 60 bits for an integer that meets a symbol")
	}
	slices.Sort(values)
	values = slices.Compact(values)
	domain = machine.Domain{Min: values[0], Max: values[len(values)-1]}
	if domain.Size() != len(values) {
		domain.Values = values
	}
	return domain, symbolic
}

// interval reads the range of a type or of an array's indices. Its ends may be worked out from constants.
func (r *reader) interval() machine.Domain {
	start := r.Here()
	if r.Kind != scan.Name && r.Kind != scan.Number && r.Text != "-" && r.Text != "(" {
		r.Unexpected("a type: boolean, 0..9, {on, off}, an array or a module")
	}
	least := r.bound()
	r.Expect("..")
	most := r.bound()
	if least > most {
		r.Fail(r.Since(start), "this range is empty")
	}
	return machine.Domain{Min: least, Max: most}
}

func (r *reader) bound() int64 {
	e := r.integer(r.nested(levelSum))
	if e.Op != term.Const {
		r.Fail(e.Span, "the end of a range must be a constant")
	}
	return e.Int
}
