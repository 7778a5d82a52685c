// Package pnml reads data Petri nets in the dialects of PNML that docs/formats.md lists.
package pnml

import (
	"path"
	"slices"
	"strings"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/xmltree"
	"github.com/ada/ada/internal/source"
)

// reader first gathers the parts of a net from all its pages, since they may come in any order.
type reader struct {
	build.Builder
	nodes                                  map[string]*node // by id
	places, transitions, references        []*node
	arcs, variables, initials, finalBlocks []*xmltree.Element
	subprocesses                           []*node                     // of the scope that is being read
	subprocessPages                        map[string]*xmltree.Element // by the id of each subprocess; nil if it has none
	// repair marks the dialect of dpn-repair, in which a written name is the new value and parallel arcs count once.
	repair         bool
	primedInRepair build.Listing

	iso          bool // the net's type is ISO's place/transition net, in which an arc's name is only a caption
	hasVariables bool // there is a <variables>, even if it is empty
	mined        bool // the variables are the names in the guards
	startGiven   bool // some label or block gives initial tokens, even if none
}

// node is a place, a transition or a reference to one.
type node struct {
	*xmltree.Element
	id         string
	index      int // in Model.Places or Model.Transitions
	scope      *scope
	subprocess bool
	target     *node // of a reference, once resolved
	resolving  bool
}

// Read reads a data Petri net in any of the known dialects.
func Read(name string, data []byte) (m *model.Model, err error) {
	defer source.Catch(&err)
	r := reader{Builder: build.New(name), nodes: map[string]*node{}}
	r.Net = true
	root := xmltree.Parse(name, data, xmltree.Format{Name: "PNML", Root: "pnml", Holds: "net"})
	r.refuseHiddenBehaviour(root)
	net := r.onlyNet(root)
	r.Name = r.label(r.only(net, "name"))
	r.iso = strings.TrimSuffix(path.Base(strings.TrimSpace(net.Attr("type"))), ".pntd") == "ptnet"
	r.findSubprocessPages(net)
	r.gatherScope(net)
	if len(r.places) == 0 {
		r.Fail(net.Line, "the net is empty: it has no places")
	}
	r.refuseUnreadSubprocesses()
	for _, reference := range r.references {
		r.resolve(reference)
	}
	for _, v := range r.variables {
		r.variable(v)
	}
	if !r.hasVariables {
		r.declareMined()
	}
	start, final := r.readPlaces()
	r.readTransitions()
	left, entered := r.readArcs()
	r.readStart(start, entered)
	r.readFinals(final, left)
	return r.Finish(), nil
}

func (r *reader) onlyNet(root *xmltree.Element) (net *xmltree.Element) {
	for _, e := range root.Children {
		switch {
		case e.Name != "net":
			r.other(e, root)
		case net != nil:
			r.Fail(e.Line, "several nets in one file (the first is on line %d); save each in a file of its own", net.Line)
		default:
			net = e
		}
	}
	if net == nil {
		r.Fail(root.Line, "the file is empty: <pnml> holds no <net>")
	}
	return net
}

// gather reads a page and the pages in it, but for those of subprocesses.
func (r *reader) gather(page *xmltree.Element, in *scope) {
	if page.Text != "" {
		r.Ignore(page.Line, "the text "+build.Quoted(page.Text)+" in <"+page.Name+">")
	}
	var pages []*xmltree.Element
	for _, e := range page.Children {
		switch e.Name {
		case "place", "transition", "referencePlace", "referenceTransition":
			r.add(e, in)
		case "arc", "inhibitorArc":
			r.arcs = append(r.arcs, e)
		case "page":
			pages = append(pages, e)
		case "net":
			if page.Name != "page" {
				r.Fail(e.Line, "several nets in one file: this <net> is inside another; save each in a file of its own")
			}
			pages = append(pages, e)
		case "variables":
			r.variables, r.hasVariables = append(r.variables, r.all(e, "variable")...), true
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
		if r.subprocessPages[e.Attr("id")] != e {
			r.gather(e, in)
		}
	}
}

func (r *reader) add(e *xmltree.Element, in *scope) {
	n := &node{Element: e, id: e.Attr("id"), scope: in}
	if n.id == "" {
		r.Fail(e.Line, "a <%s> has no id", e.Name)
	}
	if first := r.nodes[n.id]; first != nil {
		if e.Name != "place" || first.Name != "place" || first.scope == in || !first.scope.open {
			r.Fail(e.Line, "duplicate id: %.80q is also the id of the %s on line %d", n.id, first.Name, first.Line)
		}
		if start, final := r.place(n); start+final > 0 {
			r.Note("place %.80q has the tokens given on line %d, not those of its copy in the subprocess on line %d", n.id, first.Line, e.Line)
		}
		return
	}
	r.nodes[n.id] = n
	switch {
	case e.Name == "place":
		n.index, r.places = len(r.places), append(r.places, n)
	case e.Name != "transition":
		r.references = append(r.references, n)
		r.allow(e, e.Name+" "+build.Quoted(n.id), []string{"id", "ref"}, "name")
	case isSubprocess(e):
		n.subprocess, r.subprocesses = true, append(r.subprocesses, n)
		r.allow(e, "subprocess "+build.Quoted(n.id), []string{"id"}, "name")
	default:
		n.index, r.transitions = len(r.transitions), append(r.transitions, n)
	}
}

// resolve follows a chain of references to its end, and leaves that end with each of them.
func (r *reader) resolve(n *node) *node {
	var chain []*node
	for ; strings.HasPrefix(n.Name, "reference") && n.target == nil; n = r.node(n.Attr("ref"), n.Line, n.Name+" "+build.Quoted(n.id)+": its ref") {
		if n.resolving {
			r.Fail(n.Line, "%s %.80q leads back to itself", n.Name, n.id)
		}
		n.resolving, chain = true, append(chain, n)
	}
	if n.target != nil {
		n = n.target
	}
	for _, reference := range chain {
		if !strings.EqualFold(reference.Name, "reference"+n.Name) {
			r.Fail(reference.Line, "%s %.80q leads to the %s %.80q", reference.Name, reference.id, n.Name, n.id)
		}
		reference.target = n
	}
	return n
}

func (r *reader) node(id string, line int, what string) *node {
	n := r.nodes[id]
	if n == nil && id == "" {
		r.Fail(line, "%s is missing", what)
	}
	if n == nil {
		var ids []string
		for _, known := range slices.Concat(r.places, r.transitions, r.references) {
			ids = append(ids, known.id)
		}
		r.Fail(line, "%s is the unknown node %.80q%s", what, id, source.Hint(id, ids))
	}
	return n
}
