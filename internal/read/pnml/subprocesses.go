package pnml

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/read/xmltree"
)

// This file replaces each WoPeD subprocess by the page of its id, wherever in the net that page lies.

// scope is the top of a net or the page of a subprocess. It is open while its own subprocesses are read.
type scope struct{ open bool }

func isSubprocess(transition *xmltree.Element) bool {
	return slices.ContainsFunc(transition.Children, func(tool *xmltree.Element) bool {
		return tool.Name == "toolspecific" && slices.ContainsFunc(tool.Children, func(e *xmltree.Element) bool {
			return e.Name == "subprocess" && strings.EqualFold(e.Text, "true")
		})
	})
}

func (r *reader) findSubprocessPages(net *xmltree.Element) {
	r.subprocessPages = map[string]*xmltree.Element{}
	var pages []*xmltree.Element
	for todo := []*xmltree.Element{net}; len(todo) > 0; todo = todo[1:] {
		for _, e := range todo[0].Children {
			switch {
			case e.Name == "page":
				pages, todo = append(pages, e), append(todo, e)
			case e.Name == "net":
				todo = append(todo, e)
			case e.Name == "transition" && isSubprocess(e):
				r.subprocessPages[e.Attr("id")] = nil
			}
		}
	}
	for _, page := range pages {
		if first, wanted := r.subprocessPages[page.Attr("id")]; first != nil {
			r.Fail(page.Line, "the subprocess %.80q has two pages (the other is on line %d)", page.Attr("id"), first.Line)
		} else if wanted {
			r.subprocessPages[page.Attr("id")] = page
		}
	}
}

// gatherScope reads subprocesses last, so that the places around them are known by then.
func (r *reader) gatherScope(page *xmltree.Element) {
	in := &scope{open: true}
	r.subprocesses = nil
	r.gather(page, in)
	for _, s := range r.subprocesses {
		if r.subprocessPages[s.id] == nil {
			r.Fail(s.Line, "the subprocess %.80q has no <page> of that id", s.id)
		}
		r.gatherScope(r.subprocessPages[s.id])
	}
	in.open = false
}

// refuseUnreadSubprocesses refuses pages that only they themselves lead to, which would else be dropped.
func (r *reader) refuseUnreadSubprocesses() {
	var first *xmltree.Element
	for id, page := range r.subprocessPages {
		if n := r.nodes[id]; (n == nil || !n.subprocess) && page != nil && (first == nil || page.Line < first.Line) {
			first = page
		}
	}
	if first != nil {
		r.Fail(first.Line, "the subprocess %.80q is used only within a subprocess that holds itself", first.Attr("id"))
	}
}
