package bpmn_test

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// element is a process or a node of a random diagram. Each process has one variable, x.
type element struct {
	id, tag  string
	parent   *element
	children []*element
	in, out  []*edge

	event, code     string // as in "error" and "A"
	host            *element
	nonInterrupting bool
	onEvent         bool   // an event subprocess
	writes          string // "any", "nothing", or a number
	sendsTo         *element
}

type edge struct {
	id        string
	from, to  *element
	rel       string // as in "<"; "?" for a condition in no language, and "" for none
	constant  int
	isDefault bool
}

// drawing builds a diagram from blocks, most of which are sound, and then moves some flows.
type drawing struct {
	*rapid.T
	processes, nodes []*element
	edges            []*edge
}

func (d *drawing) below(n int) int { return rapid.IntRange(0, n-1).Draw(d.T, "") }

func (d *drawing) oneOf(words ...string) string { return words[d.below(len(words))] }

func (d *drawing) node(in *element, tag, event string) *element {
	n := &element{id: fmt.Sprint("n", len(d.nodes)), tag: tag, parent: in, event: event}
	if event == "error" || event == "escalation" {
		n.code = d.oneOf("", "A", "B")
	}
	d.nodes, in.children = append(d.nodes, n), append(in.children, n)
	return n
}

func (d *drawing) flow(from, to *element) *edge {
	e := &edge{id: fmt.Sprint("f", len(d.edges)), from: from, to: to}
	d.edges, from.out, to.in = append(d.edges, e), append(from.out, e), append(to.in, e)
	return e
}

func (d *drawing) condition(e *edge) {
	e.rel, e.constant = d.oneOf("", "<", ">=", ">", "<=", "==", "!=", "?"), d.below(3)
	e.isDefault = d.below(4) == 3 && !slices.ContainsFunc(e.from.out, func(other *edge) bool { return other.isDefault })
}

func drawDiagram(t *rapid.T) *drawing {
	d := &drawing{T: t}
	for i := range 1 + d.below(4)/3 {
		d.processes = append(d.processes, &element{id: fmt.Sprint("p", i), tag: "process"})
		d.fill(d.processes[i], 3-i, d.oneOf("", "", "message"))
	}
	for range d.below(4) / 2 {
		e := d.edges[d.below(len(d.edges))]
		if to := e.from.parent.children[d.below(len(e.from.parent.children))]; to.in != nil {
			e.to.in = slices.DeleteFunc(e.to.in, func(other *edge) bool { return other == e })
			e.to, to.in = to, append(to.in, e)
		}
	}
	if len(d.processes) > 1 {
		d.drawMessages()
	}
	return d
}

func (d *drawing) drawMessages() {
	for i, to := range d.nodes {
		others := slices.DeleteFunc(slices.Clone(d.nodes), func(n *element) bool {
			return n.process() == to.process() || n.sendsTo != nil || n.tag != "task" && n.tag != "endEvent"
		})
		if len(others) > 0 && (i == 0 || to.event == "message" && to.tag != "endEvent" && !to.parent.onEvent || to.tag == "receiveTask") {
			others[d.below(len(others))].sendsTo = to
		}
	}
}

func (n *element) process() *element {
	if n.parent == nil {
		return n
	}
	return n.parent.process()
}

func (d *drawing) fill(scope *element, depth int, trigger string) {
	var start *element
	if scope.onEvent || d.below(8) < 7 {
		start = d.node(scope, "startEvent", trigger)
		start.nonInterrupting = scope.onEvent && trigger != "error" && d.below(2) == 1
	}
	first, last := d.block(scope, depth)
	if start != nil {
		d.flow(start, first)
	}
	d.flow(last, d.end(scope))
	if depth > 0 && d.below(6) == 5 {
		handler := d.node(scope, "subProcess", "")
		handler.onEvent = true
		d.fill(handler, 0, d.oneOf("timer", "error", "escalation"))
	}
}

func (d *drawing) end(scope *element) *element {
	return d.node(scope, "endEvent", d.oneOf("", "", "", "error", "escalation", "terminate", "message"))
}

func (d *drawing) block(in *element, depth int) (first, last *element) {
	switch kind := d.below(7); {
	case depth == 0 || kind == 0:
		n := d.leaf(in)
		return n, n
	case kind == 1:
		first, middle := d.block(in, depth-1)
		next, last := d.block(in, depth-1)
		d.flow(middle, next)
		return first, last
	case kind == 2:
		sub := d.node(in, "subProcess", "")
		d.fill(sub, depth-1, "")
		return sub, d.withBoundary(sub)
	case kind == 3:
		first, last = d.node(in, "exclusiveGateway", ""), d.node(in, "exclusiveGateway", "")
		from, to := d.block(in, depth-1)
		d.flow(first, from)
		d.flow(to, last)
		d.condition(d.flow(last, first))
		after := d.leaf(in)
		d.condition(d.flow(last, after))
		return first, after
	case kind == 4 && depth == 1:
		throw, catch := d.node(in, "intermediateThrowEvent", "link"), d.node(in, "intermediateCatchEvent", "link")
		throw.code, catch.code = catch.id, catch.id
		return throw, catch
	}
	return d.branches(in, depth)
}

func (d *drawing) branches(in *element, depth int) (split, join *element) {
	kinds := []string{"inclusiveGateway", "exclusiveGateway", "parallelGateway"}
	pair := [][2]string{
		{kinds[0], kinds[0]}, {kinds[1], kinds[1]}, {kinds[2], kinds[2]}, {kinds[2], kinds[0]}, {"task", kinds[0]},
		{"eventBasedGateway", kinds[1]}, {d.oneOf(kinds...), d.oneOf(kinds...)},
	}[d.below(7)]
	split, join = d.node(in, pair[0], ""), d.node(in, pair[1], "")
	split.writes = "any"
	for i := range 2 + d.below(4)/3 {
		first, last := d.block(in, max(0, depth-1-i))
		d.condition(d.flow(split, first))
		if d.below(8) == 7 {
			d.flow(last, d.end(in))
		} else {
			d.flow(last, join)
		}
		if (last.tag == "task" || last.tag == "subProcess") && d.below(4) == 3 {
			d.flow(d.boundary(last), join)
		}
	}
	return split, join
}

func (d *drawing) leaf(in *element) *element {
	switch d.below(8) {
	case 5:
		return d.node(in, "intermediateCatchEvent", d.oneOf("timer", "message"))
	case 6:
		return d.node(in, "intermediateThrowEvent", "escalation")
	}
	n := d.node(in, d.oneOf("task", "task", "task", "receiveTask"), "")
	n.writes = d.oneOf("nothing", "any", "0", "1", "2")
	if d.below(6) == 5 {
		d.flow(d.boundary(n), d.end(in))
	}
	return n
}

func (d *drawing) boundary(host *element) *element {
	n := d.node(host.parent, "boundaryEvent", d.oneOf("timer", "error", "escalation", "message"))
	n.host, n.nonInterrupting = host, n.event != "error" && d.below(2) == 1
	return n
}

// withBoundary may give an activity a boundary event, and returns the node at which their flows meet.
func (d *drawing) withBoundary(host *element) *element {
	if d.below(3) == 0 {
		return host
	}
	join := d.node(host.parent, d.oneOf("inclusiveGateway", "exclusiveGateway"), "")
	d.flow(host, join)
	d.flow(d.boundary(host), join)
	return join
}

func (d *drawing) xml() string {
	var b strings.Builder
	b.WriteString(`<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL">` + "\n")
	for _, kind := range []string{"error", "escalation"} {
		fmt.Fprintf(&b, "<%[1]s id='%[1]sA' %[1]sCode='A'/><%[1]s id='%[1]sB' %[1]sCode='B'/>\n", kind)
	}
	b.WriteString("<collaboration>")
	for _, n := range d.nodes {
		if n.sendsTo != nil {
			fmt.Fprintf(&b, "<messageFlow id='m%[1]s' sourceRef='%[1]s' targetRef='%s'/>", n.id, n.sendsTo.id)
		}
	}
	b.WriteString("</collaboration>\n")
	for _, p := range d.processes {
		p.write(&b)
	}
	return b.String() + "</definitions>"
}

func (n *element) write(b *strings.Builder) {
	fmt.Fprintf(b, "<%s id='%s'", n.tag, n.id)
	for _, e := range n.out {
		if e.isDefault {
			fmt.Fprintf(b, " default='%s'", e.id)
		}
	}
	if n.host != nil {
		fmt.Fprintf(b, " attachedToRef='%s' cancelActivity='%t'", n.host.id, !n.nonInterrupting)
	} else if n.nonInterrupting {
		b.WriteString(" isInterrupting='false'")
	}
	if n.onEvent {
		b.WriteString(" triggeredByEvent='true'")
	}
	b.WriteString(">")
	switch {
	case n.event == "link":
		fmt.Fprintf(b, "<linkEventDefinition name='%s'/>", n.code)
	case n.code != "":
		fmt.Fprintf(b, "<%[1]sEventDefinition %[1]sRef='%[1]s%s'/>", n.event, n.code)
	case n.event != "":
		fmt.Fprintf(b, "<%sEventDefinition/>", n.event)
	case n.writes == "nothing":
		b.WriteString("<extensionElements><ioMapping><output source='=y' target='z'/></ioMapping></extensionElements>")
	case n.writes != "any" && n.writes != "":
		fmt.Fprintf(b, "<extensionElements><script expression='=%s' resultVariable='x'/></extensionElements>", n.writes)
	}
	for _, child := range n.children {
		child.write(b)
	}
	fmt.Fprintf(b, "</%s>\n", n.tag)
	for _, e := range n.out {
		fmt.Fprintf(b, "  <sequenceFlow id='%s' sourceRef='%s' targetRef='%s'>", e.id, n.id, e.to.id)
		if e.rel != "" {
			fmt.Fprintf(b, "<conditionExpression>${x %s %d}</conditionExpression>", html.EscapeString(e.rel), e.constant)
		}
		b.WriteString("</sequenceFlow>\n")
	}
}
