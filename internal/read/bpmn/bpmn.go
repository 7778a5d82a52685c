// Package bpmn reads a BPMN 2.0 diagram, and translates it to nets whose places and transitions remember their elements.
//
// It reads the nodes (nodes.go), connects them by flows, links and messages (connect.go) and throws (throws.go),
// and reads their data (data.go, tables.go). Each node then becomes steps (translate.go, split*.go, join*.go),
// and the steps a net in which no place gets a second token (net.go, concurrency.go).
package bpmn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/dmn"
	"github.com/ada/ada/internal/read/feel"
	"github.com/ada/ada/internal/read/xmltree"
	"github.com/ada/ada/internal/source"
)

// Options say what nodes write.
type Options struct {
	DeclaredWrites bool         // a task writes only the variables that it names
	Tables         []*dmn.Table // for business rule tasks

	stepwise bool // every split and inclusive join takes the form for wide ones; for tests
}

// File is a diagram that has been read. Its processes that message flows join are one model.
type File struct {
	name       string
	options    Options
	namesFEEL  bool
	roots      map[string]*xmltree.Element // errors, escalations and shared event definitions, by id
	nodes      map[string]*node
	leftOut    map[string]bool // the ids of compensation's nodes
	properties map[string]string
	parts      [][]*process
}

// Read reads a diagram. Messages call the file name.
func Read(name string, data []byte, o Options) (f *File, err error) {
	defer source.Catch(&err)
	root := xmltree.Parse(name, data, xmltree.Format{Name: "BPMN", Root: "definitions", Holds: "set of definitions"})
	file := &File{
		name: name, options: o, namesFEEL: namesFEEL(root.Attr("expressionLanguage")),
		roots: map[string]*xmltree.Element{}, nodes: map[string]*node{}, leftOut: map[string]bool{}, properties: map[string]string{},
	}
	for _, e := range root.Children {
		file.roots[e.Attr("id")] = e
	}
	delete(file.roots, "")
	processes := file.readProcesses(root)
	for _, p := range processes {
		file.connect(p)
	}
	file.parts = file.joinByMessages(root, processes)
	return file, nil
}

func (f *File) readProcesses(root *xmltree.Element) (processes []*process) {
	pools := map[string]string{}
	for _, participant := range grandchildren(root, "collaboration", "participant") {
		pools[local(participant.Attr("processRef"))] = participant.Attr("name")
	}
	for _, e := range children(root, "process") {
		p := &process{id: cmp.Or(e.Attr("id"), fmt.Sprint("line ", e.Line)), line: e.Line}
		p.name = feel.OneLine(cmp.Or(e.Attr("name"), pools[p.id]))
		p.body = f.readScope(e, p, nil)
		if len(p.nodes) > 0 {
			processes = append(processes, p)
		}
	}
	if processes == nil {
		f.fail(root.Line, "the file has no process with an activity, event or gateway in it")
	}
	return processes
}

// Processes returns the ids of the processes of each model, in the file's order.
func (f *File) Processes() [][]string {
	ids := make([][]string, len(f.parts))
	for i, part := range f.parts {
		for _, p := range part {
			ids[i] = append(ids[i], p.id)
		}
	}
	return ids
}

// Model translates one of the file's models. It may be called once for each.
func (f *File) Model(part int) (m *model.Model, err error) {
	defer source.Catch(&err)
	processes := f.parts[part]
	first := processes[0]
	m = &model.Model{File: f.name, Name: first.name, Net: true, BPMN: &model.BPMN{Process: first.id}}
	if len(f.parts) > 1 {
		m.BPMN.Part = "process " + expr.Quote(first.label(), `"`)
		if first.name != "" && slices.ContainsFunc(f.parts, func(other []*process) bool { return other[0] != first && other[0].name == first.name }) {
			m.BPMN.Part += " (" + first.id + ")"
		}
	}
	x := &translation{File: f, net: newNet(m), processes: processes, transient: map[place]bool{}}
	x.readData()
	x.translate()
	return m, nil
}

func (f *File) fail(line int, format string, args ...any) {
	source.Refuse(source.Errorf(f.name, line, format, args...))
}

func namesFEEL(language string) bool { return strings.Contains(strings.ToLower(language), "feel") }

// local drops the namespace prefix that a reference may have.
func local(reference string) string {
	return strings.TrimSpace(reference[strings.LastIndexByte(reference, ':')+1:])
}

// find looks a reference up as it is, and else without its prefix.
func find[T comparable](byID map[string]T, reference string) T {
	return cmp.Or(byID[reference], byID[local(reference)])
}

func children(e *xmltree.Element, name string) []*xmltree.Element {
	return slices.DeleteFunc(slices.Clone(e.Children), func(child *xmltree.Element) bool { return child.Name != name })
}

// grandchildren returns the elements at the end of a path of names.
func grandchildren(e *xmltree.Element, path ...string) (found []*xmltree.Element) {
	if len(path) == 0 {
		return []*xmltree.Element{e}
	}
	for _, child := range e.Children {
		if child.Name == path[0] {
			found = append(found, grandchildren(child, path[1:]...)...)
		}
	}
	return found
}

// flag reads an attribute of the type xsd:boolean.
func flag(e *xmltree.Element, name string, otherwise bool) bool {
	switch strings.ToLower(strings.TrimSpace(e.Attr(name))) {
	case "true", "1":
		return true
	case "false", "0":
		return false
	}
	return otherwise
}
