package bpmn

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/model"
)

// token adds a place for a token in or before a node.
func (x *translation) token(n *node, id, name string) place {
	p := x.place(model.Place{ID: id, Name: name, Element: n.ID}, model.PlaceOrigin{Node: n.Node}, n.scope.running)
	n.scope.tokens = append(n.scope.tokens, p)
	return p
}

// record adds a place that holds no token of the diagram, but records that something has happened.
func (x *translation) record(id, name, element string) place {
	return x.place(model.Place{ID: id, Name: name, Element: element}, model.PlaceOrigin{}, 0)
}

func (x *translation) entryOf(n *node) place {
	if n.entry == 0 {
		n.entry = x.token(n, "before "+n.ID, "before "+n.Label())
	}
	return n.entry
}

// addPlaces gives a scope its places, in the order in which a token passes them.
func (x *translation) addPlaces(s *scope, id, label string) {
	if slices.ContainsFunc(s.nodes, func(n *node) bool {
		return n.class == startEvent && !n.isHandler() && (s.owner != nil || n.inbox == nil)
	}) ||
		s.owner == nil && len(s.all(startEvent)) == 0 {
		x.addReady(s, id, label)
	}
	if len(s.all(eventSubprocess)) > 0 {
		s.interrupted = x.record(id+" interrupted", label+" interrupted", "")
		s.records = append(s.records, s.interrupted)
	}
	for _, e := range s.alongFlows() {
		switch e := e.(type) {
		case *node:
			x.addNodePlaces(e)
		case *flow:
			x.addFlowPlaces(e)
		}
	}
}

// alongFlows returns a scope's nodes and flows in reverse postorder, which keeps a branch together between its split
// and its join. Diagrams of markings stay small in that order.
func (s *scope) alongFlows() (elements []any) {
	seen := map[*node]bool{}
	var found []any
	var visit func(*node)
	visit = func(n *node) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, fl := range slices.Backward(n.out) {
			visit(fl.target)
			found = append(found, fl)
		}
		for _, boundary := range slices.Backward(n.boundaries) {
			visit(boundary)
		}
		found = append(found, n)
	}
	for _, n := range slices.Concat(s.all(startEvent), s.implicitStarts(), s.nodes) {
		found = nil
		visit(n)
		slices.Reverse(found)
		elements = append(elements, found...)
	}
	return elements
}

func (x *translation) addFlowPlaces(fl *flow) {
	s := fl.source.scope
	if fl.source.choosing != 0 {
		x.addChoicePlaces(fl)
	}
	fl.place = x.place(model.Place{ID: fl.ID, Name: cmp.Or(fl.Name, fl.route()), Element: fl.ID}, model.PlaceOrigin{Node: fl.Target, Flow: fl.Flow}, s.running)
	s.tokens = append(s.tokens, fl.place)
}

// route tells a flow by its ends.
func (fl *flow) route() string {
	if len(fl.target.in) > 1 {
		return "from " + fl.source.Label() + " to " + fl.target.Label()
	}
	return "to " + fl.target.Label()
}

func (x *translation) addReady(s *scope, id, label string) {
	if s.owner == nil {
		s.ready = x.place(model.Place{ID: id + " not started", Name: label + " not started"}, model.PlaceOrigin{}, x.open)
		return
	}
	s.ready = x.place(model.Place{ID: id + " starting", Name: label + " starting", Element: id}, model.PlaceOrigin{Node: s.all(startEvent)[0].Node}, s.running)
	s.tokens = append(s.tokens, s.ready)
}

func (x *translation) addNodePlaces(n *node) {
	for _, m := range n.inbox {
		m.place = x.record(m.id, m.name, m.id)
	}
	if n.sources != nil || n.isLoose() {
		x.entryOf(n)
	}
	if n.isHandler() && !n.interrupting {
		n.happened = x.record(n.ID+" happened", n.Label()+" happened", "")
		n.scope.process.flags = append(n.scope.process.flags, n.happened)
	}
	if n.isActivity() {
		n.running = x.token(n, n.ID, n.Label())
	}
	if n.body != nil {
		n.body.running = n.running
		x.addPlaces(n.body, n.ID, n.Label())
	}
	if x.splitsStepwise(n) {
		n.choosing = x.token(n, n.ID+" choosing", n.Label()+" choosing")
		x.transient[n.choosing] = true
	}
}

// implicitStarts returns the nodes that get a token when a scope with no start event starts.
func (s *scope) implicitStarts() []*node {
	if len(s.all(startEvent)) > 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool { return !n.isLoose() })
}

// isLoose reports whether n has no incoming flow, though it is of a kind that needs one.
func (n *node) isLoose() bool {
	return n.in == nil && n.class != startEvent && n.class != boundaryEvent && n.class != eventSubprocess && (n.class != catchEvent || !n.has("link"))
}

// marks returns the places at which a property sees a token in n. An event or gateway has one while it lies before it,
// or, as nothing lies before a start or boundary event, just after it.
func (n *node) marks() []place {
	switch {
	case n.isActivity():
		return []place{n.running}
	case n.entry != 0:
		return append(placesOf(n.in), n.entry)
	case n.in != nil:
		return placesOf(n.in)
	}
	return placesOf(n.out)
}

// nameElements says what the names and ids of elements stand for in a property. An id counts only where no name matches.
func (x *translation) nameElements() {
	b := x.model.BPMN
	b.Marks, b.Completes = map[string][]int{}, map[string][]int{}
	byNode, byFlow := map[*model.Node][]int{}, map[*model.Flow][]int{}
	for i, t := range x.model.Transitions {
		if origin := b.Steps[t.ID]; origin.Role == model.Completes || origin.Role == model.Starts || origin.Role == model.Overlap {
			if origin.Role != model.Starts {
				byNode[origin.Node] = append(byNode[origin.Node], i)
			}
			for _, arc := range t.In {
				byFlow[b.Places[arc.Place].Flow] = append(byFlow[b.Places[arc.Place].Flow], i)
			}
		}
	}
	for _, byID := range []bool{false, true} {
		name := func(name, id string, places []place, transitions []int) {
			if byID {
				name = id
			}
			if name == "" || byID && b.Marks[id] != nil {
				return
			}
			b.Marks[name] = append(b.Marks[name], indexes(places)...)
			b.Completes[name] = append(b.Completes[name], transitions...)
		}
		for _, p := range x.processes {
			for _, n := range p.nodes {
				name(n.Name, n.ID, n.marks(), byNode[n.Node])
			}
			for _, fl := range p.flows {
				name(fl.Name, fl.ID, []place{fl.place}, byFlow[fl.Flow])
			}
		}
	}
}
