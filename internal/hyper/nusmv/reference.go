package nusmv

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/scan"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/source"
)

// element is the one of some objects that an index picks in each state.
type element struct {
	array
	index *term.Expr
}

// maxReference bounds a word that must be cut into names and indices, which takes time quadratic in its length.
const maxReference = 1000

// cutAt returns the length of a word up to its first index or dot.
func cutAt(word string) int {
	if at := strings.IndexAny(word, "[."); at >= 0 {
		return at
	}
	return len(word)
}

// declaredPrefix returns the member of an instance that is the word at hand, or else the longest part of it
// before an index or a dot; and the length of that name.
func (r *reader) declaredPrefix(in *instance) (object, int) {
	for word := r.Text; ; {
		if o := in.members[word]; o != nil {
			return o, len(word)
		} else if word == "self" {
			return in, len(word)
		}
		at := strings.LastIndexAny(word, "[.")
		if at < 0 {
			return nil, 0
		} else if len(word) > maxReference {
			r.Fail(r.Span, "this is no declared name, and is past the limit of 1,000 characters without a space")
		}
		word = word[:at]
	}
}

// reference reads a name with its indices and members. If the name is not declared, it reads nothing and returns nil.
func (r *reader) reference() object {
	start := r.Here()
	o, length := r.declaredPrefix(r.scope)
	if o == nil {
		return nil
	}
	r.Skip(length)
	for o = r.meaning(o, start); ; {
		switch r.Text {
		case "[":
			o = r.indexed(o, r.Since(start))
		case ".":
			o = r.member(o, r.Since(start))
		default:
			return o
		}
	}
}

// apart applies pick to o or, if o is an element, to each object that it may be.
func (r *reader) apart(o object, at source.Span, pick func(object) object) object {
	e, ok := o.(*element)
	if !ok {
		return pick(o)
	}
	r.grow(at, len(e.elements))
	picked := &element{array{e.name, e.least, make([]object, len(e.elements))}, e.index}
	for i, option := range e.elements {
		picked.elements[i] = r.apart(option, at, pick)
	}
	return picked
}

func (r *reader) indexed(o object, at source.Span) object {
	outer := r.Indexing
	r.Indexing = true
	r.Expect("[")
	index := r.integer(r.nested(levelImplies))
	r.Indexing = outer
	r.Expect("]")
	return r.apart(o, at, func(o object) object {
		a, ok := o.(*array)
		if !ok {
			r.Fail(at, "this is no array, so it takes no index")
		}
		if index.Op == term.Const && index.Int >= a.least && uint64(index.Int-a.least) < uint64(len(a.elements)) {
			return a.elements[index.Int-a.least]
		}
		return &element{*a, index}
	})
}

func (r *reader) member(o object, at source.Span) object {
	r.Expect(".")
	if r.Kind != scan.Name {
		r.Unexpected("a name")
	}
	length := 0
	o = r.apart(o, at, func(o object) object {
		in, ok := o.(*instance)
		if !ok {
			r.Fail(at, "this is no instance of a module, so it has no %.80q", r.Text)
		}
		o, length = r.declaredPrefix(in)
		if o == nil {
			r.unknown(in)
		}
		return r.meaning(o, r.Span)
	})
	r.Skip(length)
	return o
}

// unknown fails on the word at hand, which is no member of an instance.
func (r *reader) unknown(in *instance) {
	name := r.Text
	known := slices.Sorted(maps.Keys(in.members))
	if in == r.scope {
		known = append(known, r.m.Symbols...)
	}
	hint := source.Hint(name, known)
	if short := name[:cutAt(name)]; hint == "" && short != name {
		hint = source.Hint(short, known)
	}
	if before, after, hyphen := strings.Cut(name, "-"); hyphen && (hint == "" || in.members[before] != nil) {
		hint = fmt.Sprintf("; a name may hold a hyphen, so a difference needs spaces: %.40s - %.40s", before, after)
	}
	where := ""
	if in.prefix != "" {
		where = fmt.Sprintf(" in the module %.80q", in.module.name.Text)
	}
	r.Fail(r.Span, "unknown variable %.80q%s%s", name, where, hint)
}

// meaning returns what o stands for if it is an alias, and else o.
func (r *reader) meaning(o object, use source.Span) object {
	a, ok := o.(*alias)
	if !ok {
		return o
	}
	when := term.Bit(r.next)
	if a.meaning[when] != nil {
		return a.meaning[when]
	} else if a.busy[when] {
		r.Fail(use, "the definition of %q depends on itself", a.name)
	}
	a.busy[when] = true
	r.visit(a.start, setting{scope: a.scope, next: r.next}, func() {
		if a.definition {
			a.meaning[when] = r.definition(a.name)
		} else {
			a.meaning[when] = r.argument()
		}
	})
	return a.meaning[when]
}

// definition reads a value under DEFINE. A formula can read it, unless it speaks of the next state.
func (r *reader) definition(name string) *term.Expr {
	value := r.expression()
	r.Expect(";")
	use := r.define(system.Var{Name: name, Hidden: r.next || value.Primed}, value)
	if value.Op == term.Const {
		return value
	}
	return use
}

// define adds a definition to the machine, and returns a reading of it.
func (r *reader) define(v system.Var, value *term.Expr) *term.Expr {
	v.Type, v.Symbol, v.Derived = value.Type, r.symbolic[value], true
	use := &term.Expr{
		Op: term.Var, Int: int64(len(r.m.Slots)), Name: v.Name, Span: value.Span,
		Type: value.Type, Many: value.Many, Partial: value.Partial, Primed: value.Primed, Height: value.Height + 1,
	}
	r.m.Slots = append(r.m.Slots, machine.Slot{Var: v, Def: value})
	return r.typedAs(use, value)
}

// share returns a leaf with e's values, so that e can stand in several places and yet be walked once.
func (r *reader) share(e *term.Expr) *term.Expr {
	if len(e.Args) == 0 {
		return e
	}
	if r.shared[e] == nil {
		r.shared[e] = r.define(system.Var{Hidden: true}, e)
	}
	return r.shared[e]
}

// argument reads what a parameter stands for: a reference as it is, since it may be assigned or indexed; else a value.
func (r *reader) argument() object {
	start := r.Token
	if r.Kind == scan.Name {
		if o := r.reference(); o != nil && (r.Text == "," || r.Text == ")") {
			return o
		}
	}
	r.Token = start
	value := r.expression()
	if r.Text != "," {
		r.Expect(")")
	}
	return r.share(value)
}

// value returns an expression for what a reference stands for.
func (r *reader) value(o object, at source.Span) *term.Expr {
	switch o := o.(type) {
	case *variable:
		slot := &r.m.Slots[o.slot]
		e := &term.Expr{Op: term.Var, Type: slot.Type, Int: int64(o.slot), Name: slot.Name, Primed: r.next, Span: at}
		if slot.Symbol {
			r.symbolic[e] = true
		}
		return e
	case *term.Expr:
		use := *o
		use.Span = at
		return r.typedAs(&use, o)
	case *element:
		return r.over(o.index, term.Set, func(index *term.Expr) *term.Expr { return r.lookUp(o, index, at) }, nil)
	case *array:
		r.Fail(at, "%.80q is an array, where a value is needed; give it an index", o.name)
	}
	r.Fail(at, "this is an instance of a module, where a value is needed")
	return nil
}

// lookUp returns a case with an arm for each index of an array, and none for any other.
func (r *reader) lookUp(o *element, index *term.Expr, at source.Span) *term.Expr {
	r.grow(at, len(o.elements))
	var args []*term.Expr
	for i, option := range o.elements {
		args = append(args, r.node(at, term.Eq, r.share(index), term.Int(o.least+int64(i))), r.value(option, at))
	}
	e := r.cases(at, args...)
	e.Name = fmt.Sprintf("the index is outside %d..%d, the bounds of the array %q", o.least, o.least+int64(len(o.elements)-1), o.name)
	return e
}
