package pnml

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/xmltree"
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

func isArcLike(e *xmltree.Element) bool { return e.Attr("source") != "" && e.Attr("target") != "" }

// only returns the child of e with a name, or nil.
func (r *reader) only(e *xmltree.Element, name string) (found *xmltree.Element) {
	for _, child := range e.Children {
		if child.Name != name {
			continue
		}
		if found != nil {
			r.Fail(child.Line, "<%s> has <%s> twice (the first is on line %d)", e.Name, name, found.Line)
		}
		found = child
	}
	return found
}

// all returns the children of a list element.
func (r *reader) all(list *xmltree.Element, name string) (items []*xmltree.Element) {
	r.allow(list, "<"+list.Name+">", []string{"id"}, name, "name")
	for _, e := range list.Children {
		if e.Name == name {
			items = append(items, e)
		}
	}
	return items
}

// label returns the value of a label, wherever its dialect keeps it, or "" if e is nil.
func (r *reader) label(e *xmltree.Element) string {
	if e == nil {
		return ""
	}
	value := ""
	take := func(text string) {
		if value != "" && text != "" && text != value {
			r.Fail(e.Line, "<%s> has two values, %.40q and %.40q", e.Name, value, text)
		}
		value = cmp.Or(value, text)
	}
	take(e.Text)
	take(strings.TrimSpace(e.Attr("tokens")))
	take(strings.TrimSpace(e.Attr("value")))
	for _, child := range e.Children {
		if child.Name == "text" || child.Name == "value" {
			take(r.label(child))
		} else if !isLayout(child.Name) && e.Name != "name" {
			r.Fail(child.Line, "<%s> holds <%.80s>, which is not supported", e.Name, child.Name)
		}
	}
	return value
}

// nameOf returns a node's name, or its id if it has none. A name that an editor has wrapped is one line again.
func (r *reader) nameOf(n *node) string {
	name := cmp.Or(r.label(r.only(n.Element, "name")), strings.TrimSpace(n.Attr("name")), n.id)
	if strings.Contains(name, "\n") {
		return strings.Join(strings.Fields(name), " ")
	}
	return name
}

// allow refuses text in e, and each child that is neither listed nor layout. An attribute that is not listed is refused
// if it looks like a typo or like behaviour, and else gets a note.
func (r *reader) allow(e *xmltree.Element, what string, attrs []string, children ...string) {
	if e.Text != "" {
		r.Fail(e.Line, "%s holds the text %.40q outside any label", what, e.Text)
	}
	for _, a := range e.Attrs {
		if slices.Contains(attrs, a.Name) {
			continue
		}
		switch name := strings.ToLower(a.Name[strings.IndexByte(a.Name, ':')+1:]); {
		case e.Name == "place" && (name == "color" || name == "colour"), e.Name == "arc" && name == "inscription":
			r.Fail(a.Line, "%s has the attribute %s=%.40q: coloured and object-centric nets are not supported", what, a.Name, a.Value)
		case isBehaviour(name), slices.Contains([]string{"tokens", "initialmarking", "finalmarking", "marking", "capacity", "weight", "invariant", "instance"}, name):
			r.Fail(a.Line, "%s has the attribute %s, which is not supported there%s", what, a.Name, source.Hint(a.Name, attrs))
		}
		absent := slices.DeleteFunc(slices.Clone(attrs), func(name string) bool { return e.Attr(name) != "" || name == "id" || name == "name" })
		if hint := source.Hint(a.Name, absent); hint != "" {
			r.Fail(a.Line, "%s has the unknown attribute %s%s", what, a.Name, hint)
		}
		r.Ignore(a.Line, "the attribute "+build.Quoted(a.Name)+" of <"+e.Name+">")
	}
	for _, child := range e.Children {
		if slices.Contains(children, child.Name) || isLayout(child.Name) {
			continue
		}
		hint := source.Hint(child.Name, children)
		if child.Name == "guard" && e.Name == "transition" {
			hint = `; a guard is an attribute, as in <transition guard="x &gt; 0">`
		}
		r.Fail(child.Line, "%s holds <%.80s>, which is not supported%s", what, child.Name, hint)
	}
}

// other handles an unknown element around the nodes of a net: it is refused if it may hold or be a part of the net.
func (r *reader) other(e, parent *xmltree.Element) {
	if isLayout(e.Name) {
		return
	}
	if e.Name == "instance" {
		r.Fail(e.Line, "<instance> stands for a module: modular PNML is not supported; write the module's nodes in place")
	}
	if isArcLike(e) {
		r.Fail(e.Line, "<%.80s> from %.80q to %.80q is not supported; only normal, reset and inhibitor arcs in a page are",
			e.Name, e.Attr("source"), e.Attr("target"))
	}
	parts := []string{
		"net", "page", "place", "transition", "arc", "referencePlace", "referenceTransition",
		"variables", "variable", "initialmarkings", "finalmarkings", "marking",
	}
	if slices.Contains(parts, e.Name) {
		r.Fail(e.Line, "<%s> can't stand directly in <%s>", e.Name, parent.Name)
	}
	if hint := source.Hint(e.Name, parts); hint != "" && len(e.Name) > len("text") {
		r.Fail(e.Line, "unknown element <%s>%s", e.Name, hint)
	}
	if part := e.Find(func(inner *xmltree.Element) bool {
		return slices.Contains(parts, inner.Name) || isBehaviour(inner.Name) || isArcLike(inner)
	}); part != nil {
		r.Fail(part.Line, "<%s> stands in <%.80s>, which is not supported", part.Name, e.Name)
	}
	r.Ignore(e.Line, "the element "+build.Quoted(e.Name))
}

// refuseHiddenBehaviour refuses a net whose guards are in some tool's own elements.
func (r *reader) refuseHiddenBehaviour(e *xmltree.Element) {
	if e.Name != "toolspecific" {
		for _, child := range e.Children {
			r.refuseHiddenBehaviour(child)
		}
		return
	}
	e.Find(func(inner *xmltree.Element) bool {
		names := []string{inner.Name, inner.Attr("key")}
		for _, a := range inner.Attrs {
			names = append(names, a.Name)
		}
		if at := slices.IndexFunc(names, isBehaviour); at >= 0 {
			r.Fail(inner.Line, "the toolspecific of %.80q holds a %s, which ada can't read; give guards as the guard attribute of <transition>",
				e.Attr("tool"), names[at])
		}
		return false
	})
}

// tokens reads a count, plain or as PIPE's pairs of a colour and a count. A label that is absent or empty has none.
func (r *reader) tokens(e *xmltree.Element, what string) (n int, given bool) {
	text := r.label(e)
	if text == "" {
		return 0, false
	}
	pairs := strings.Split(text, ",")
	if len(pairs)%2 == 1 || isWhole(strings.TrimSpace(pairs[0])) {
		pairs = []string{"Default", text}
	}
	for pair := range slices.Chunk(pairs, 2) {
		tokens, err := build.Tokens(pair[1])
		if err != nil {
			r.Fail(e.Line, "%s: <%s>: %v", what, e.Name, err)
		}
		if colour := strings.TrimSpace(pair[0]); colour != "Default" && tokens > 0 {
			r.Fail(e.Line, "%s has tokens of the colour %.40q: coloured nets are not supported, only PIPE's Default", what, colour)
		}
		n += tokens
	}
	return n, true
}

func isWhole(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
