package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ada/ada/internal/source"
)

// This file reads labels, and decides what an unknown element or attribute means.

func isLayout(name string) bool {
	switch name {
	case "graphics", "toolspecific", "position", "dimension", "arcpath", "orientation", "tagged", "infiniteServer":
		return true
	default:
		return false
	}
}

func isBehaviour(name string) bool {
	switch strings.ToLower(name) {
	case "guard", "update", "condition", "precondition", "postcondition", "model-json":
		return true
	default:
		return false
	}
}

// only returns the child of e with a name, or nil.
func (r *pnmlReader) only(e *element, name string) (found *element) {
	for _, child := range e.children {
		if child.name != name {
			continue
		}
		if found != nil {
			r.fail(child.line, "<%s> has <%s> twice (the first is on line %d)", e.name, name, found.line)
		}
		found = child
	}
	return found
}

// all returns the children of a list element.
func (r *pnmlReader) all(list *element, name string) (items []*element) {
	r.allow(list, "<"+list.name+">", []string{"id"}, name, "name")
	for _, e := range list.children {
		if e.name == name {
			items = append(items, e)
		}
	}
	return items
}

// label returns the value of a label, wherever its dialect keeps it, or "" if e is nil.
func (r *pnmlReader) label(e *element) string {
	if e == nil {
		return ""
	}
	value := ""
	take := func(text string) {
		if value != "" && text != "" && text != value {
			r.fail(e.line, "<%s> has two values, %.40q and %.40q", e.name, value, text)
		}
		value = cmp.Or(value, text)
	}
	take(e.text)
	take(strings.TrimSpace(e.attr("tokens")))
	take(strings.TrimSpace(e.attr("value")))
	for _, child := range e.children {
		if child.name == "text" || child.name == "value" {
			take(r.label(child))
		} else if !isLayout(child.name) && e.name != "name" {
			r.fail(child.line, "<%s> holds <%.80s>, which is not supported", e.name, child.name)
		}
	}
	return value
}

// nameOf returns a node's name, or its id if it has none. A name that an editor has wrapped is one line again.
func (r *pnmlReader) nameOf(n *node) string {
	name := cmp.Or(r.label(r.only(n.element, "name")), strings.TrimSpace(n.attr("name")), n.id)
	if strings.Contains(name, "\n") {
		return strings.Join(strings.Fields(name), " ")
	}
	return name
}

// allow refuses text in e, and each child that is neither listed nor layout. An attribute that is not listed is refused
// if it looks like a typo or like behaviour, and else gets a note.
func (r *pnmlReader) allow(e *element, what string, attrs []string, children ...string) {
	if e.text != "" {
		r.fail(e.line, "%s holds the text %.40q outside any label", what, e.text)
	}
	for _, a := range e.attrs {
		if slices.Contains(attrs, a.name) {
			continue
		}
		switch name := strings.ToLower(a.name); {
		case e.name == "place" && (name == "color" || name == "colour"), e.name == "arc" && name == "inscription":
			r.fail(a.line, "%s has the attribute %s=%.40q: coloured and object-centric nets are not supported", what, a.name, a.value)
		case isBehaviour(name), slices.Contains([]string{"tokens", "initialmarking", "finalmarking", "marking", "capacity", "weight", "invariant", "instance"}, name):
			r.fail(a.line, "%s has the attribute %s, which is not supported there%s", what, a.name, source.Hint(a.name, attrs))
		}
		absent := slices.DeleteFunc(slices.Clone(attrs), func(name string) bool { return e.attr(name) != "" || name == "id" || name == "name" })
		if hint := source.Hint(a.name, absent); hint != "" {
			r.fail(a.line, "%s has the unknown attribute %s%s", what, a.name, hint)
		}
		r.ignore(a.line, "the attribute "+quoted(a.name)+" of <"+e.name+">")
	}
	for _, child := range e.children {
		if slices.Contains(children, child.name) || isLayout(child.name) {
			continue
		}
		hint := source.Hint(child.name, children)
		if child.name == "guard" && e.name == "transition" {
			hint = `; a guard is an attribute, as in <transition guard="x &gt; 0">`
		}
		r.fail(child.line, "%s holds <%.80s>, which is not supported%s", what, child.name, hint)
	}
}

// other handles an unknown element around the nodes of a net: it is refused if it may hold or be a part of the net.
func (r *pnmlReader) other(e, parent *element) {
	if isLayout(e.name) {
		return
	}
	if e.name == "instance" {
		r.fail(e.line, "<instance> stands for a module: modular PNML is not supported; write the module's nodes in place")
	}
	parts := []string{
		"net", "page", "place", "transition", "arc", "referencePlace", "referenceTransition",
		"variables", "variable", "initialmarkings", "finalmarkings", "marking",
	}
	if slices.Contains(parts, e.name) {
		r.fail(e.line, "<%s> can't stand directly in <%s>", e.name, parent.name)
	}
	if hint := source.Hint(e.name, parts); hint != "" && len(e.name) > len("text") {
		r.fail(e.line, "unknown element <%s>%s", e.name, hint)
	}
	if part := e.find(func(inner *element) bool { return slices.Contains(parts, inner.name) || isBehaviour(inner.name) }); part != nil {
		r.fail(part.line, "<%s> stands in <%.80s>, which is not supported", part.name, e.name)
	}
	r.ignore(e.line, "the element "+quoted(e.name))
}

// refuseHiddenBehaviour refuses a net whose guards are in some tool's own elements.
func (r *pnmlReader) refuseHiddenBehaviour(e *element) {
	if e.name != "toolspecific" {
		for _, child := range e.children {
			r.refuseHiddenBehaviour(child)
		}
		return
	}
	e.find(func(inner *element) bool {
		names := []string{inner.name, inner.attr("key")}
		for _, a := range inner.attrs {
			names = append(names, a.name)
		}
		if at := slices.IndexFunc(names, isBehaviour); at >= 0 {
			r.fail(inner.line, "the toolspecific of %.80q holds a %s, which ada can't read; give guards as the guard attribute of <transition>",
				e.attr("tool"), names[at])
		}
		return false
	})
}

// tokens reads a count, plain or as PIPE's pairs of a colour and a count. A label that is absent or empty has none.
func (r *pnmlReader) tokens(e *element, what string) (n int, given bool) {
	text := r.label(e)
	if text == "" {
		return 0, false
	}
	pairs := strings.Split(text, ",")
	if len(pairs)%2 == 1 || isWhole(strings.TrimSpace(pairs[0])) {
		pairs = []string{"Default", text}
	}
	for pair := range slices.Chunk(pairs, 2) {
		tokens, err := count(pair[1])
		if err != nil {
			r.fail(e.line, "%s: <%s>: %v", what, e.name, err)
		}
		if colour := strings.TrimSpace(pair[0]); colour != "Default" && tokens > 0 {
			r.fail(e.line, "%s has tokens of the colour %.40q: coloured nets are not supported, only PIPE's Default", what, colour)
		}
		n += tokens
	}
	return n, true
}

func isWhole(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
