package bpmn

import (
	"slices"

	"github.com/ada/ada/internal/model"
)

// translation is the work on one model.
type translation struct {
	*File
	*net
	processes []*process

	open  place // of a model with several runs of processes: it has begun, and is not yet finished
	final place
	// Where a split or join takes several steps, the other steps must respect that. These amend them at the end.
	amendments []func(*step)
	transient  map[place]bool // a token there moves on by itself, as part of what the diagram shows as one step
}

func (x *translation) translate() {
	start := x.record("not started", "not started", "")
	if len(x.processes) > 1 || slices.ContainsFunc(x.processes[0].nodes, func(n *node) bool { return n.inbox != nil }) {
		x.open = x.record("no process runs", "no process runs", "")
	}
	for _, p := range x.processes {
		p.body.running = x.place(model.Place{ID: p.id, Name: p.label() + " ending"}, model.PlaceOrigin{}, x.open)
		x.addPlaces(p.body, p.id, p.label())
	}
	x.final = x.record("finished", "finished", "")
	x.begin(start)
	var joins []*node
	for _, p := range x.processes {
		x.translateProcess(p)
		for _, n := range p.nodes {
			x.model.BPMN.Nodes = append(x.model.BPMN.Nodes, n.Node)
			if n.class == inclusiveGateway && len(n.in) > 1 {
				joins = append(joins, n)
			} else {
				x.translateNode(n)
			}
		}
		for _, fl := range p.flows {
			x.model.BPMN.Flows = append(x.model.BPMN.Flows, fl.Flow)
		}
	}
	x.translateJoins(joins, start)
	for i := range x.steps {
		for _, amend := range x.amendments {
			amend(&x.steps[i])
		}
	}
	x.model.Start, x.model.Finals = model.State(start.index()), []model.Marking{model.State(x.final.index())}
	x.model.Notes = spellNotes(x.processes)
	x.finish(start)
	x.nameElements()
}

// begin adds the first step, which gives every variable any value, and for several processes the last.
func (x *translation) begin(start place) {
	first := step{name: "(first values)", takes: []place{start}, writes: x.model.Vars}
	last := step{name: "(all have ended)", takes: []place{x.open}, gives: []place{x.final}}
	for _, p := range x.processes {
		last.absent = append(last.absent, p.body.running)
		if p.body.ready != 0 {
			first.gives = append(first.gives, p.body.ready)
			last.absent = append(last.absent, p.body.ready)
		}
		for _, n := range p.nodes {
			for _, m := range n.inbox {
				last.clears = append(last.clears, m.place)
			}
		}
	}
	if x.open == 0 {
		x.add(first)
		return
	}
	x.add(first.and(giving(x.open)))
	x.add(last)
}

func (x *translation) translateProcess(p *process) {
	s := p.body
	if len(s.all(startEvent)) == 0 {
		x.add(step{name: "(start of " + p.label() + ")", takes: []place{s.ready}}.and(x.starting(s)))
	}
	end := step{name: "(end of " + p.label() + ")", clears: p.flags}.and(s.completion())
	if x.open == 0 {
		end.gives = []place{x.final}
	}
	x.add(end)
}

// starting gives a scope its first tokens.
func (x *translation) starting(s *scope) step {
	first := giving(s.running)
	if s.owner != nil && s.ready != 0 {
		first.gives = append(first.gives, s.ready)
	}
	for _, n := range s.implicitStarts() {
		first.gives = append(first.gives, x.entryOf(n))
	}
	return first
}

func (s *scope) completion() step {
	return step{takes: []place{s.running}, awaits: s, cancels: []*scope{s}}
}

// ending clears a scope, which can then only complete.
func (s *scope) ending() step {
	end := step{cancels: []*scope{s}}
	if s.interrupted != 0 {
		end.gives = []place{s.interrupted}
	}
	return end
}

func (x *translation) translateNode(n *node) {
	if n.class == eventSubprocess {
		x.leave(n, []step{n.body.completion()})
		return
	}
	arrivals := combined(x.arrivals(n), []step{n.sending()})
	switch n.class {
	case task:
		x.addAll(model.Starts, n, combined(arrivals, []step{giving(n.running)}))
		x.leave(n, combined([]step{taking(n.running)}, n.receiving(taking)))
	case subprocess:
		x.addAll(model.Starts, n, combined(arrivals, []step{x.starting(n.body).and(step{writes: n.writesOnStart()})}))
		x.leave(n, []step{n.body.completion()})
	case throwEvent:
		x.throw(n, arrivals)
	default:
		x.leave(n, combined(arrivals, n.receiving(taking)))
	}
}

func (n *node) sending() (send step) {
	for _, m := range n.outbox {
		send.clears, send.gives = append(send.clears, m.place), append(send.gives, m.place)
	}
	return send
}

// receiving returns the ways in which n gets a message, if it waits for one.
func (n *node) receiving(use func(...place) step) (ways []step) {
	if n.inbox == nil {
		return []step{{}}
	}
	for _, m := range n.inbox {
		ways = append(ways, use(m.place))
	}
	return ways
}

// arrivals returns the ways in which a node gets its turn. One that has none gets a way that is never open,
// so that a property can still name it.
func (x *translation) arrivals(n *node) (ways []step) {
	switch {
	case n.isHandler():
		ways = n.occasions()
	case n.class == startEvent:
		ways = n.starts()
	}
	if n.class == parallelGateway && n.in != nil {
		return []step{taking(placesOf(n.in)...)}
	}
	for _, fl := range n.in {
		ways = append(ways, taking(fl.place))
	}
	if n.entry != 0 || ways == nil || len(n.marks()) == 0 {
		ways = append(ways, taking(x.entryOf(n)))
	}
	return ways
}

// starts returns the ways in which a start event starts its process or subprocess.
func (n *node) starts() (ways []step) {
	s := n.scope
	if s.owner != nil {
		return []step{taking(s.ready)}
	}
	again := giving(s.running)
	if s.ready != 0 {
		ways = []step{again.and(taking(s.ready))}
		again.absent = []place{s.ready}
	}
	if n.inbox != nil {
		ways = append(ways, again)
	}
	return ways
}

// occasions returns the ways in which a handler happens with no throw.
func (n *node) occasions() (ways []step) {
	switch {
	case n.class == boundaryEvent && n.host == nil || n.onlyThrown() && n.sources != nil:
		return nil
	case !n.onlyThrown():
		return []step{n.activation()}
	}
	var tasks []*node
	if n.host != nil {
		tasks = n.host.tasks()
	} else {
		tasks = n.scope.owner.scope.tasksBeside(n.scope.owner)
	}
	for _, t := range tasks {
		ways = append(ways, n.activation().and(reading(t.running)))
	}
	return ways
}

// activation is what a handler does to its activity or scope when it happens.
func (n *node) activation() step {
	if n.host == nil {
		around := n.scope.owner.scope
		start := step{reads: []place{around.running}, absent: []place{around.interrupted}, gives: []place{n.scope.running}}
		if n.interrupting {
			return start.and(around.ending())
		}
		return start.and(giving(n.happened))
	}
	switch {
	case !n.interrupting:
		return reading(n.host.running).and(giving(n.happened))
	case n.host.body != nil:
		return taking(n.host.running).and(step{cancels: []*scope{n.host.body}})
	}
	return taking(n.host.running)
}

func (x *translation) throw(n *node, arrivals []step) {
	end := func(last step) {
		x.addAll(model.Completes, n, combined(arrivals, []step{last.and(n.writing())}))
	}
	switch handler := n.target; {
	case n.has("terminate"):
		end(n.scope.ending())
	case handler != nil && !handler.isHandler(): // a link
		x.leave(n, combined(arrivals, []step{giving(handler.entry)}))
	case handler != nil && handler.interrupting:
		x.transient[handler.entry] = true
		end(handler.activation().and(giving(handler.entry)))
	case handler != nil:
		x.transient[handler.entry] = true
		x.leave(n, combined(arrivals, []step{handler.activation().and(giving(handler.entry)), reading(handler.happened)}))
	case n.has("error", "cancel"):
		end(n.scope.process.body.ending())
	default:
		x.leave(n, arrivals)
	}
}
