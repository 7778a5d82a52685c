package bpmn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/feel"
	"github.com/ada/ada/internal/read/xmltree"
)

type flow struct {
	*model.Flow
	xml            *xmltree.Element
	source, target *node
	condition      *feel.Node // nil if it has none that ada reads
	place          place
	choice         []place // at which a wide split comes to it
}

// message is a message flow for which its target waits.
type message struct {
	id, name string
	place    place
}

// connect joins the nodes of a process.
func (f *File) connect(p *process) {
	for _, n := range p.nodes {
		if n.class == boundaryEvent {
			f.attach(n)
		}
	}
	for i, e := range p.xmlFlows {
		f.readFlow(e, p, i)
	}
	for _, n := range p.nodes {
		if link, ok := n.trigger("link"); ok && n.class == throwEvent {
			f.link(n, link.code)
		} else if n.class == throwEvent {
			n.route()
		}
		if n.isHandler() && !n.interrupting {
			p.notes.add(onceNote, n.mention())
		}
	}
	for _, n := range p.nodes {
		n.findLeaders()
	}
}

// attach puts a boundary event beside its activity, wherever the file has it.
func (f *File) attach(n *node) {
	reference := n.xml.Attr("attachedToRef")
	n.host = find(f.nodes, reference)
	if n.host == nil && find(f.leftOut, reference) {
		return // it never happens
	}
	if n.host == nil || !n.host.isActivity() || n.host.scope.process != n.scope.process {
		f.fail(n.Line, "boundary event %.80q is attached to %.80q, which is no activity of its process", n.Label(), reference)
	}
	n.host.boundaries = append(n.host.boundaries, n)
	if n.scope != n.host.scope {
		n.scope.nodes = slices.DeleteFunc(n.scope.nodes, func(other *node) bool { return other == n })
		n.scope, n.Scope = n.host.scope, n.host.Scope
		n.scope.nodes = append(n.scope.nodes, n)
	}
}

func (f *File) readFlow(e *xmltree.Element, p *process, position int) {
	id := cmp.Or(e.Attr("id"), fmt.Sprintf("%s flow %d", p.id, position+1))
	end := func(attribute, side string) *node {
		reference := e.Attr(attribute)
		n := find(f.nodes, reference)
		switch {
		case reference == "":
			f.fail(e.Line, "sequence flow %.80q has no %s", id, side)
		case n == nil && !find(f.leftOut, reference):
			f.fail(e.Line, "sequence flow %.80q: its %s %.80q is no flow node of the file", id, side, reference)
		}
		return n
	}
	from, to := end("sourceRef", "source"), end("targetRef", "target")
	switch {
	case from == nil || to == nil:
		return
	case from.scope != to.scope || from.scope.process != p:
		f.fail(e.Line, "sequence flow %.80q from %.80q to %.80q crosses the border of a process or subprocess", id, from.Label(), to.Label())
	case from.class == eventSubprocess || to.class == eventSubprocess || to.isHandler():
		f.fail(e.Line, "sequence flow %.80q from %.80q to %.80q: no flow enters a boundary event, or enters or leaves an event subprocess", id, from.Label(), to.Label())
	}
	fl := &flow{xml: e, source: from, target: to, Flow: &model.Flow{
		ID: id, Name: feel.OneLine(e.Attr("name")), Line: e.Line, Source: from.Node, Target: to.Node,
	}}
	p.flows = append(p.flows, fl)
	from.out, from.Out = append(from.out, fl), append(from.Out, fl.Flow)
	to.in, to.In = append(to.in, fl), append(to.In, fl.Flow)
}

func (f *File) link(throw *node, name string) {
	for _, n := range throw.scope.nodes {
		if link, ok := n.trigger("link"); ok && n.class == catchEvent && link.code == name {
			throw.target, n.sources = n, append(n.sources, throw)
			return
		}
	}
	f.fail(throw.Line, "link event %.80q leads nowhere: its scope has no catching link event called %.80q", throw.Label(), name)
}

func (n *node) findLeaders() {
	leaders := n.sources
	if n.class == eventSubprocess {
		for _, start := range n.body.all(startEvent) {
			leaders = slices.Concat(leaders, start.sources)
		}
	}
	if leaders == nil && n.in == nil {
		leaders = []*node{cmp.Or(n.host, n.scope.owner)}
	}
	for _, leader := range leaders {
		if leader != nil {
			n.Leaders = append(n.Leaders, leader.Node)
		}
	}
}

// mayWait reports whether nothing but a message makes n happen.
func (n *node) mayWait() bool {
	catches := n.class == startEvent || n.class == catchEvent || n.class == boundaryEvent
	return n.Kind == "receiveTask" ||
		catches && n.triggers != nil && !slices.ContainsFunc(n.triggers, func(t trigger) bool { return t.kind != "message" })
}

// joinByMessages reads the message flows, and returns the groups of processes that they join.
func (f *File) joinByMessages(root *xmltree.Element, processes []*process) (groups [][]*process) {
	flows := grandchildren(root, "collaboration", "messageFlow")
	if len(flows) > maxElements {
		f.fail(flows[maxElements].Line, "more than the limit of 20,000 message flows")
	}
	fromEdge, neighbours := map[*node]bool{}, map[*process][]*process{}
	for _, e := range flows {
		if find(f.nodes, e.Attr("sourceRef")) == nil {
			fromEdge[find(f.nodes, e.Attr("targetRef"))] = true
		}
	}
	for i, e := range flows {
		from, to := find(f.nodes, e.Attr("sourceRef")), find(f.nodes, e.Attr("targetRef"))
		if from == nil || to == nil {
			continue
		}
		sender, receiver := from.scope.process, to.scope.process
		neighbours[sender] = append(neighbours[sender], receiver)
		neighbours[receiver] = append(neighbours[receiver], sender)
		if to.mayWait() && !fromEdge[to] {
			m := &message{id: cmp.Or(e.Attr("id"), fmt.Sprint("message ", i+1)), name: cmp.Or(feel.OneLine(e.Attr("name")), "message to "+to.Label())}
			from.outbox, to.inbox, to.Awaits = append(from.outbox, m), append(to.inbox, m), append(to.Awaits, from.Node)
		}
	}
	group := map[*process]int{}
	var join func(*process)
	join = func(p *process) {
		if _, joined := group[p]; !joined {
			group[p] = len(groups)
			for _, neighbour := range neighbours[p] {
				join(neighbour)
			}
		}
	}
	for _, p := range processes {
		join(p)
		if group[p] == len(groups) {
			groups = append(groups, nil)
		}
		groups[group[p]] = append(groups[group[p]], p)
	}
	return groups
}
