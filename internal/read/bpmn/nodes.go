package bpmn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/feel"
	"github.com/ada/ada/internal/read/xmltree"
)

// maxElements bounds the nodes and flows of a file. The translation keeps a table of all pairs of places.
const maxElements = 20_000

type process struct {
	id, name string
	line     int
	body     *scope
	nodes    []*node // at any depth, in the file's order
	flows    []*flow
	xmlFlows []*xmltree.Element
	data     feel.Scope
	notes    notes
	flags    []place // which say that a non-interrupting event has happened
}

func (p *process) label() string { return cmp.Or(p.name, p.id) }

// scope is the inside of a process or subprocess.
type scope struct {
	process *process
	owner   *node // nil for a process
	nodes   []*node

	running     place
	ready       place   // it waits for one of its start events
	interrupted place   // its event subprocesses can't start any more
	tokens      []place // directly in it
	records     []place // what else is cleared with it
}

func (s *scope) all(c class) []*node {
	return slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool { return n.class != c })
}

// class is how a node behaves.
type class uint8

const (
	task class = iota + 1
	subprocess
	eventSubprocess
	startEvent
	catchEvent
	boundaryEvent
	throwEvent // or end event
	exclusiveGateway
	inclusiveGateway
	parallelGateway
	eventGateway
)

var classes = map[string]class{
	"task": task, "userTask": task, "manualTask": task, "serviceTask": task, "scriptTask": task, "businessRuleTask": task,
	"sendTask": task, "receiveTask": task, "callActivity": task, "adHocSubProcess": task,
	"subProcess": subprocess, "transaction": subprocess,
	"startEvent": startEvent, "intermediateCatchEvent": catchEvent, "boundaryEvent": boundaryEvent,
	"intermediateThrowEvent": throwEvent, "endEvent": throwEvent,
	"exclusiveGateway": exclusiveGateway, "inclusiveGateway": inclusiveGateway, "parallelGateway": parallelGateway,
	"eventBasedGateway": eventGateway,
}

// isFlowNode reports whether an XML element is a flow node, also one that ada doesn't model.
func isFlowNode(e *xmltree.Element) bool {
	name := strings.ToLower(e.Name)
	return classes[e.Name] != 0 || slices.ContainsFunc([]string{"gateway", "task", "event", "activity", "choreography"},
		func(ending string) bool { return strings.HasSuffix(name, ending) })
}

type node struct {
	*model.Node
	xml      *xmltree.Element
	class    class
	scope    *scope
	body     *scope // of a subprocess
	triggers []trigger

	in, out      []*flow
	host         *node // of a boundary event
	boundaries   []*node
	interrupting bool    // of a boundary event, or the start of an event subprocess
	target       *node   // of a link or a throw
	sources      []*node // the links and throws that lead to it
	inbox        []*message
	outbox       []*message
	effect       effect

	running  place // of an activity
	entry    place // for a token that comes by no flow
	happened place // of a non-interrupting event
	choosing place // of a wide split, while it goes through its flows
}

// trigger is an event definition.
type trigger struct {
	kind      string // as in "message" for a messageEventDefinition
	code, ref string // of an error or escalation; the code of a link is its name
}

func (n *node) trigger(kinds ...string) (trigger, bool) {
	i := slices.IndexFunc(n.triggers, func(t trigger) bool { return slices.Contains(kinds, t.kind) })
	if i < 0 {
		return trigger{}, false
	}
	return n.triggers[i], true
}

func (n *node) has(kinds ...string) bool {
	_, found := n.trigger(kinds...)
	return found
}

func (n *node) isActivity() bool { return n.class <= eventSubprocess }

// isHandler reports whether n is a boundary event, or the start of an event subprocess.
func (n *node) isHandler() bool {
	return n.class == boundaryEvent || n.class == startEvent && n.scope.owner != nil && n.scope.owner.class == eventSubprocess
}

// mention names n in a note.
func (n *node) mention() string { return mention(n.Label(), n.Line) }

func mention(label string, line int) string {
	return fmt.Sprintf("%s (line %d)", build.Quoted(label), line)
}

func (f *File) readScope(container *xmltree.Element, p *process, owner *node) *scope {
	s := &scope{process: p, owner: owner}
	compensating := f.compensationHandlers(container)
	for _, e := range container.Children {
		switch {
		case e.Name == "sequenceFlow":
			p.xmlFlows = append(p.xmlFlows, e)
		case e.Name == "property" || e.Name == "dataObject":
			f.properties[e.Attr("id")] = e.Attr("name")
		case compensating[e] || isFlowNode(e) && flag(e, "triggeredByEvent", false) && !slices.ContainsFunc(e.Children, isFlowNode):
			f.leaveOut(e, p, compensating[e])
		case isFlowNode(e):
			s.nodes = append(s.nodes, f.readNode(e, s))
		}
		if len(f.nodes)+len(p.xmlFlows) > maxElements {
			f.fail(e.Line, "more than the limit of 20,000 flow nodes and sequence flows")
		}
	}
	return s
}

func (f *File) leaveOut(e *xmltree.Element, p *process, compensating bool) {
	f.leftOut[e.Attr("id")] = true
	why := emptyHandlerNote
	if compensating {
		why = compensationNote
	}
	p.notes.add(why, mention(cmp.Or(feel.OneLine(e.Attr("name")), e.Attr("id")), e.Line))
}

// compensationHandlers returns the boundary events of compensation in a container, and the activities that compensate.
func (f *File) compensationHandlers(container *xmltree.Element) map[*xmltree.Element]bool {
	compensates := func(event *xmltree.Element) bool {
		return slices.ContainsFunc(f.triggers(event), func(t trigger) bool { return t.kind == "compensate" })
	}
	found, events, entered, associated := map[*xmltree.Element]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, e := range container.Children {
		switch {
		case e.Name == "boundaryEvent" && compensates(e):
			found[e], events[e.Attr("id")] = true, true
		case e.Name == "sequenceFlow":
			entered[e.Attr("targetRef")] = true
		case flag(e, "triggeredByEvent", false):
			found[e] = slices.ContainsFunc(children(e, "startEvent"), compensates)
		}
	}
	for _, association := range children(container, "association") {
		if events[local(association.Attr("sourceRef"))] {
			associated[local(association.Attr("targetRef"))] = true
		}
	}
	for _, e := range container.Children {
		if id := e.Attr("id"); isFlowNode(e) && !entered[id] && (associated[id] || flag(e, "isForCompensation", false)) {
			found[e] = true
		}
	}
	return found
}

func (f *File) readNode(e *xmltree.Element, s *scope) *node {
	n := &node{xml: e, class: classes[e.Name], scope: s, triggers: f.triggers(e), Node: &model.Node{
		ID: cmp.Or(e.Attr("id"), fmt.Sprintf("%s %d", e.Name, len(f.nodes)+1)), Name: feel.OneLine(e.Attr("name")),
		Kind: e.Name, Line: e.Line, Process: s.process.id,
	}}
	switch {
	case n.class == 0:
		f.fail(e.Line, "<%.80s> %.80q is not supported: ada has no meaning for this kind of flow node", e.Name, n.Label())
	case n.class == eventGateway && e.Attr("eventGatewayType") == "Parallel":
		f.fail(e.Line, "<%s> %.80q is not supported: ada has no meaning for a parallel event-based gateway", e.Name, n.Label())
	case f.nodes[n.ID] != nil:
		f.fail(e.Line, "duplicate id: %.80q is also that of the node in line %d", n.ID, f.nodes[n.ID].Line)
	}
	f.nodes[n.ID], s.process.nodes = n, append(s.process.nodes, n)
	if s.owner != nil {
		n.Scope = s.owner.Node
	}
	n.interrupting = flag(e, "cancelActivity", true) && flag(e, "isInterrupting", true) || n.has("error", "cancel")
	if n.class == subprocess {
		f.readBody(n)
	}
	if e.Name == "callActivity" || e.Name == "adHocSubProcess" {
		s.process.notes.add(opaqueNote, n.mention())
	}
	if n.isMultiInstance() || len(children(e, "standardLoopCharacteristics")) > 0 {
		s.process.notes.add(repeatNote, n.mention())
	}
	return n
}

func (n *node) isMultiInstance() bool {
	return len(children(n.xml, "multiInstanceLoopCharacteristics")) > 0
}

func (f *File) readBody(n *node) {
	if flag(n.xml, "triggeredByEvent", false) {
		n.class = eventSubprocess
	}
	n.body = f.readScope(n.xml, n.scope.process, n)
	if len(n.body.nodes) == 0 {
		n.class, n.body = task, nil
	}
}

func (f *File) triggers(event *xmltree.Element) (triggers []trigger) {
	for _, e := range event.Children {
		if e.Name == "eventDefinitionRef" {
			e = cmp.Or(find(f.roots, e.Text), e)
		}
		kind, isDefinition := strings.CutSuffix(e.Name, "EventDefinition")
		if !isDefinition {
			continue
		}
		t := trigger{kind: kind, ref: local(e.Attr(kind + "Ref"))}
		if thrown := f.roots[t.ref]; thrown != nil {
			t.code = strings.TrimSpace(thrown.Attr(kind + "Code"))
		} else {
			t.code = t.ref // Activiti takes a reference to nothing as the code
		}
		if kind == "link" {
			t.code = feel.OneLine(cmp.Or(e.Attr("name"), event.Attr("name")))
		}
		triggers = append(triggers, t)
	}
	return triggers
}
