package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

func (r *pnmlReader) variable(e *element) {
	d := declaration{line: e.line, name: r.nameOf(&node{element: e}), kind: e.attr("type"), min: e.attr("minValue"), max: e.attr("maxValue")}
	what := "variable " + quoted(d.name)
	r.allow(e, what, []string{"id", "name", "type", "minValue", "maxValue", "initialValue", "initialvalue"}, "name")
	t, _ := typeNamed(d.kind)
	for _, a := range e.attrs {
		if !strings.EqualFold(a.name, "initialValue") || t != expr.StringType && strings.TrimSpace(a.value) == "" {
			continue
		}
		if d.initial != nil && *d.initial != a.value {
			r.fail(e.line, "%s has two initial values, %.40q and %.40q", what, *d.initial, a.value)
		}
		d.initial = &a.value
	}
	r.declare(d)
}

func (r *pnmlReader) readTransitions() {
	var first timing
	var differing listing
	for i, n := range r.transitions {
		r.Transitions = append(r.Transitions, r.transition(n))
		own := r.timingOf(n.element)
		if i == 0 {
			first = own
		}
		for k, label := range timingLabels {
			if own[k] != first[k] {
				differing.add(label.meaning, label.meaning)
			}
		}
	}
	if len(differing.items) > 0 {
		r.note("the transitions differ in %s, which ada doesn't model: any enabled transition may fire", &differing)
	}
	if len(r.primedInRepair.items) > 0 {
		r.note("with <initialmarkings>, a written name is the new value even in a guard that has primes (x_r is the old value): %s", &r.primedInRepair)
	}
}

func (r *pnmlReader) transition(n *node) *model.Transition {
	t := &model.Transition{ID: n.id, Name: r.nameOf(n), Line: n.line}
	what := "transition " + quoted(t.Name)
	r.allow(n.element, what, []string{"id", "name", "guard", "invisible"}, "name", "writeVariable", "readVariable", "priority", "timed", "rate")
	if given := strings.TrimSpace(n.attr("invisible")); given != "" {
		if t.Invisible = given == "1" || strings.EqualFold(given, "true"); !t.Invisible && given != "0" && !strings.EqualFold(given, "false") {
			r.fail(n.line, "%s: invisible is %.40q, not true or false", what, given)
		}
	}
	for _, e := range n.children {
		switch e.name {
		case "writeVariable":
			r.write(t, e.line, r.label(e))
		case "toolspecific":
			t.Invisible = t.Invisible || strings.Contains(e.attr("activity"), "$invisible$") ||
				slices.ContainsFunc(e.children, func(p *element) bool { return p.attr("key") == "invisible" && strings.EqualFold(p.text, "true") })
		}
	}
	guard, _ := n.attribute("guard")
	r.guard(t, guard.line, guard.value, r.lookUp)
	if r.repair && len(t.Writes) > 0 {
		r.rereadAsRepair(t, guard)
	}
	return t
}

// rereadAsRepair reads t's guard again, now that what t writes is known: those names are the new values.
func (r *pnmlReader) rereadAsRepair(t *model.Transition, guard attribute) {
	written := map[string]*expr.Var{}
	for _, v := range t.Writes {
		written[v.Name] = v
	}
	if slices.ContainsFunc(t.Guard.Vars(), func(v *expr.Var) bool { return v.Primed }) {
		r.primedInRepair.add(t.ID, fmt.Sprintf("%.80q (line %d)", t.Name, t.Line))
	}
	r.guard(t, guard.line, guard.value, func(name string) *expr.Var {
		if v := written[name]; v != nil {
			return v.Next()
		}
		return r.lookUp(name)
	})
}

// timingLabels are PIPE's labels and the keys of a stochastic net's properties.
var timingLabels = [...]struct{ key, meaning string }{
	{"priority", "priority"},
	{"timed", "time"}, {"distributionType", "time"}, {"distributionParameters", "time"},
	{"rate", "rate"}, {"weight", "rate"},
}

// timing has a transition's value for each of timingLabels, as text that is only compared.
type timing [len(timingLabels)]string

func (r *pnmlReader) timingOf(transition *element) (own timing) {
	take := func(key, value string) {
		for k, label := range timingLabels {
			if label.key == key {
				own[k] = value
			}
		}
	}
	for _, e := range transition.children {
		switch e.name {
		case "priority", "timed", "rate":
			take(e.name, r.label(e))
		case "toolspecific":
			for _, property := range e.children {
				take(property.attr("key"), property.text)
			}
		}
	}
	return own
}
