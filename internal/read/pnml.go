package read

import (
	"slices"
	"strings"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/source"
)

// pnmlReader first gathers the parts of a net from all its pages, since they may come in any order.
type pnmlReader struct {
	builder
	nodes                                  map[string]*node // by id
	places, transitions, references        []*node
	arcs, variables, initials, finalBlocks []*element
	subprocesses                           []*node             // of the scope that is being read
	subprocessPages                        map[string]*element // by the id of each subprocess; nil if it has none
	// repair marks the dialect of dpn-repair, in which a written name is the new value and parallel arcs count once.
	repair         bool
	primedInRepair listing
}

// node is a place, a transition or a reference to one.
type node struct {
	*element
	id         string
	index      int // in Model.Places or Model.Transitions
	scope      *scope
	subprocess bool
	target     *node // of a reference, once resolved
	resolving  bool
}

// PNML reads a data Petri net in any of the known dialects.
func PNML(name string, data []byte) (m *model.Model, err error) {
	defer source.Catch(&err)
	r := pnmlReader{builder: newBuilder(name), nodes: map[string]*node{}}
	r.Net = true
	root := r.parseXML(data)
	r.refuseHiddenBehaviour(root)
	net := r.onlyNet(root)
	r.Name = r.label(r.only(net, "name"))
	r.findSubprocessPages(net)
	r.gatherScope(net)
	if len(r.places) == 0 {
		r.fail(net.line, "the net is empty: it has no places")
	}
	r.refuseUnreadSubprocesses()
	for _, reference := range r.references {
		r.resolve(reference)
	}
	for _, v := range r.variables {
		r.variable(v)
	}
	start, final := r.readPlaces()
	r.readTransitions()
	sources := r.readArcs()
	r.readStart(start)
	r.readFinals(final, sources)
	return r.finish(), nil
}

func (r *pnmlReader) onlyNet(root *element) (net *element) {
	for _, e := range root.children {
		switch {
		case e.name != "net":
			r.other(e, root)
		case net != nil:
			r.fail(e.line, "several nets in one file (the first is on line %d); save each in a file of its own", net.line)
		default:
			net = e
		}
	}
	if net == nil {
		r.fail(root.line, "the file is empty: <pnml> holds no <net>")
	}
	return net
}

// gather reads a page and the pages in it, but for those of subprocesses.
func (r *pnmlReader) gather(page *element, in *scope) {
	if page.text != "" {
		r.ignore(page.line, "the text "+quoted(page.text)+" in <"+page.name+">")
	}
	var pages []*element
	for _, e := range page.children {
		switch e.name {
		case "place", "transition", "referencePlace", "referenceTransition":
			r.add(e, in)
		case "arc":
			r.arcs = append(r.arcs, e)
		case "page":
			pages = append(pages, e)
		case "net":
			if page.name != "page" {
				r.fail(e.line, "several nets in one file: this <net> is inside another; save each in a file of its own")
			}
			pages = append(pages, e)
		case "variables":
			r.variables = append(r.variables, r.all(e, "variable")...)
		case "initialmarkings":
			r.initials, r.repair = append(r.initials, r.all(e, "marking")...), true
		case "finalmarkings":
			r.finalBlocks = append(r.finalBlocks, r.all(e, "marking")...)
		case "name", "source", "token", "labels": // captions, and PIPE's list of colours
		default:
			r.other(e, page)
		}
	}
	for _, e := range pages {
		if r.subprocessPages[e.attr("id")] != e {
			r.gather(e, in)
		}
	}
}

func (r *pnmlReader) add(e *element, in *scope) {
	n := &node{element: e, id: e.attr("id"), scope: in}
	if n.id == "" {
		r.fail(e.line, "a <%s> has no id", e.name)
	}
	if first := r.nodes[n.id]; first != nil {
		if e.name != "place" || first.name != "place" || first.scope == in || !first.scope.open {
			r.fail(e.line, "duplicate id: %.80q is also the id of the %s on line %d", n.id, first.name, first.line)
		}
		if start, final := r.place(n); start+final > 0 {
			r.note("place %.80q has the tokens given on line %d, not those of its copy in the subprocess on line %d", n.id, first.line, e.line)
		}
		return
	}
	r.nodes[n.id] = n
	switch {
	case e.name == "place":
		n.index, r.places = len(r.places), append(r.places, n)
	case e.name != "transition":
		r.references = append(r.references, n)
		r.allow(e, e.name+" "+quoted(n.id), []string{"id", "ref"}, "name")
	case isSubprocess(e):
		n.subprocess, r.subprocesses = true, append(r.subprocesses, n)
		r.allow(e, "subprocess "+quoted(n.id), []string{"id"}, "name")
	default:
		n.index, r.transitions = len(r.transitions), append(r.transitions, n)
	}
}

// resolve follows a chain of references to its end, and leaves that end with each of them.
func (r *pnmlReader) resolve(n *node) *node {
	var chain []*node
	for ; strings.HasPrefix(n.name, "reference") && n.target == nil; n = r.node(n.attr("ref"), n.line, n.name+" "+quoted(n.id)+": its ref") {
		if n.resolving {
			r.fail(n.line, "%s %.80q leads back to itself", n.name, n.id)
		}
		n.resolving, chain = true, append(chain, n)
	}
	if n.target != nil {
		n = n.target
	}
	for _, reference := range chain {
		if !strings.EqualFold(reference.name, "reference"+n.name) {
			r.fail(reference.line, "%s %.80q leads to the %s %.80q", reference.name, reference.id, n.name, n.id)
		}
		reference.target = n
	}
	return n
}

func (r *pnmlReader) node(id string, line int, what string) *node {
	n := r.nodes[id]
	if n == nil && id == "" {
		r.fail(line, "%s is missing", what)
	}
	if n == nil {
		var ids []string
		for _, known := range slices.Concat(r.places, r.transitions, r.references) {
			ids = append(ids, known.id)
		}
		r.fail(line, "%s is the unknown node %.80q%s", what, id, source.Hint(id, ids))
	}
	return n
}
