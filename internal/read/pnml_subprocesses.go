package read

import (
	"slices"
	"strings"
)

// This file replaces each WoPeD subprocess by the page of its id, wherever in the net that page lies.

// scope is the top of a net or the page of a subprocess. It is open while its own subprocesses are read.
type scope struct{ open bool }

func isSubprocess(transition *element) bool {
	return slices.ContainsFunc(transition.children, func(tool *element) bool {
		return tool.name == "toolspecific" && slices.ContainsFunc(tool.children, func(e *element) bool {
			return e.name == "subprocess" && strings.EqualFold(e.text, "true")
		})
	})
}

func (r *pnmlReader) findSubprocessPages(net *element) {
	r.subprocessPages = map[string]*element{}
	var pages []*element
	for todo := []*element{net}; len(todo) > 0; todo = todo[1:] {
		for _, e := range todo[0].children {
			switch {
			case e.name == "page":
				pages, todo = append(pages, e), append(todo, e)
			case e.name == "net":
				todo = append(todo, e)
			case e.name == "transition" && isSubprocess(e):
				r.subprocessPages[e.attr("id")] = nil
			}
		}
	}
	for _, page := range pages {
		if first, wanted := r.subprocessPages[page.attr("id")]; first != nil {
			r.fail(page.line, "the subprocess %.80q has two pages (the other is on line %d)", page.attr("id"), first.line)
		} else if wanted {
			r.subprocessPages[page.attr("id")] = page
		}
	}
}

// gatherScope reads subprocesses last, so that the places around them are known by then.
func (r *pnmlReader) gatherScope(page *element) {
	in := &scope{open: true}
	r.subprocesses = nil
	r.gather(page, in)
	for _, s := range r.subprocesses {
		if r.subprocessPages[s.id] == nil {
			r.fail(s.line, "the subprocess %.80q has no <page> of that id", s.id)
		}
		r.gatherScope(r.subprocessPages[s.id])
	}
	in.open = false
}

// refuseUnreadSubprocesses refuses pages that only they themselves lead to, which would else be dropped.
func (r *pnmlReader) refuseUnreadSubprocesses() {
	var first *element
	for id, page := range r.subprocessPages {
		if n := r.nodes[id]; (n == nil || !n.subprocess) && page != nil && (first == nil || page.line < first.line) {
			first = page
		}
	}
	if first != nil {
		r.fail(first.line, "the subprocess %.80q is used only within a subprocess that holds itself", first.attr("id"))
	}
}
