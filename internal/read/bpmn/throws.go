package bpmn

import "slices"

// thrownKinds are the events that go to a handler.
var thrownKinds = []string{"error", "cancel", "escalation"}

// route finds the handler of a throw: the nearest one that takes its code.
func (n *node) route() {
	thrown, throws := n.trigger(thrownKinds...)
	if !throws {
		return
	}
	n.Escalates = thrown.kind == "escalation"
	fromEventSubprocess := false
	for s := n.scope; n.target == nil; s = s.owner.scope {
		if !fromEventSubprocess {
			n.target = bestHandler(s.eventStarts(), thrown)
		}
		if s.owner == nil {
			break
		}
		if n.target == nil {
			n.target = bestHandler(s.owner.boundaries, thrown)
		}
		fromEventSubprocess = s.owner.class == eventSubprocess
	}
	if n.target != nil {
		n.target.sources = append(n.target.sources, n)
	}
}

// eventStarts returns the start events of the scope's event subprocesses.
func (s *scope) eventStarts() (starts []*node) {
	for _, sub := range s.all(eventSubprocess) {
		starts = append(starts, sub.body.all(startEvent)...)
	}
	return starts
}

// bestHandler prefers a handler that names what is thrown, or its code, to one with no code.
func bestHandler(handlers []*node, thrown trigger) *node {
	for _, takes := range []func(trigger) bool{
		func(t trigger) bool { return t.code == thrown.code && (t.code != "" || t.ref == thrown.ref) },
		func(t trigger) bool { return t.code == "" && t.ref == "" },
		func(t trigger) bool { return t.code == "" },
	} {
		for _, handler := range handlers {
			if slices.ContainsFunc(handler.triggers, func(t trigger) bool { return t.kind == thrown.kind && takes(t) }) {
				return handler
			}
		}
	}
	return nil
}

// onlyThrown reports whether a handler has no trigger, such as a timer, that can happen by itself.
func (n *node) onlyThrown() bool {
	return n.triggers != nil && !slices.ContainsFunc(n.triggers, func(t trigger) bool { return !slices.Contains(thrownKinds, t.kind) })
}

// tasks returns n if it is a task, and else the tasks in it at any depth.
func (n *node) tasks() []*node {
	if n.class == task {
		return []*node{n}
	}
	if n.body == nil {
		return nil
	}
	return n.body.tasksBeside(nil)
}

// tasksBeside returns the tasks of the scope at any depth, but for those in one of its nodes.
func (s *scope) tasksBeside(except *node) (tasks []*node) {
	for _, n := range s.nodes {
		if n != except {
			tasks = append(tasks, n.tasks()...)
		}
	}
	return tasks
}
