package pnml

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/xmltree"
)

func (r *reader) variable(e *xmltree.Element) {
	d := build.Declaration{Line: e.Line, Name: r.nameOf(&node{Element: e}), Kind: e.Attr("type"), Min: e.Attr("minValue"), Max: e.Attr("maxValue")}
	what := "variable " + build.Quoted(d.Name)
	r.allow(e, what, []string{"id", "name", "type", "minValue", "maxValue", "initialValue", "initialvalue"}, "name")
	t, _ := build.TypeNamed(d.Kind)
	for _, a := range e.Attrs {
		if !strings.EqualFold(a.Name, "initialValue") || t != expr.StringType && strings.TrimSpace(a.Value) == "" {
			continue
		}
		if d.Initial != nil && *d.Initial != a.Value {
			r.Fail(e.Line, "%s has two initial values, %.40q and %.40q", what, *d.Initial, a.Value)
		}
		d.Initial = &a.Value
	}
	r.Declare(d)
}

func (r *reader) readTransitions() {
	var first timing
	var differing, delayed build.Listing
	for i, n := range r.transitions {
		r.Transitions = append(r.Transitions, r.transition(n))
		if r.only(n.Element, "delay") != nil {
			delayed.Add(n.id, build.Quoted(r.nameOf(n)))
		}
		own := r.timingOf(n.Element)
		if i == 0 {
			first = own
		}
		for k, label := range timingLabels {
			if own[k] != first[k] {
				differing.Add(label.meaning, label.meaning)
			}
		}
	}
	if differing.Len() > 0 {
		r.Note("the transitions differ in %s, which ada doesn't model: any enabled transition may fire", &differing)
	}
	if delayed.Len() > 0 {
		r.Note("ada doesn't model time, so it leaves out the delays of %s: any enabled transition may fire", &delayed)
	}
	if r.primedInRepair.Len() > 0 {
		r.Note("with <initialmarkings>, a written name is the new value even in a guard that has primes (x_r is the old value): %s", &r.primedInRepair)
	}
}

func (r *reader) transition(n *node) *model.Transition {
	t := &model.Transition{ID: n.id, Name: r.nameOf(n), Line: n.Line}
	what := "transition " + build.Quoted(t.Name)
	r.allow(n.Element, what, []string{"id", "name", "guard", "invisible"}, "name", "writeVariable", "readVariable", "priority", "timed", "rate", "delay")
	if given := strings.TrimSpace(n.Attr("invisible")); given != "" {
		t.Invisible = given == "1" || strings.EqualFold(given, "true")
		if !t.Invisible && given != "0" && !strings.EqualFold(given, "false") {
			r.Fail(n.Line, "%s: invisible is %.40q, not true or false", what, given)
		}
	}
	for _, e := range n.Children {
		switch e.Name {
		case "writeVariable":
			r.Write(t, e.Line, r.label(e))
		case "toolspecific":
			t.Invisible = t.Invisible || strings.Contains(e.Attr("activity"), "$invisible$") ||
				slices.ContainsFunc(e.Children, func(p *xmltree.Element) bool {
					return p.Attr("key") == "invisible" && strings.EqualFold(p.Text, "true")
				})
		}
	}
	guard, _ := n.Attribute("guard")
	if !r.hasVariables {
		guard.Value = quoteColumns(guard.Value)
	}
	r.Guard(t, guard.Line, guard.Value, r.LookUp)
	switch {
	case r.mined && !t.Invisible:
		t.Writes = slices.Clone(r.Vars)
	case r.repair && len(t.Writes) > 0:
		r.rereadAsRepair(t, guard)
	}
	return t
}

// rereadAsRepair reads t's guard again, now that what t writes is known: those names are the new values.
func (r *reader) rereadAsRepair(t *model.Transition, guard xmltree.Attribute) {
	written := map[string]*expr.Var{}
	for _, v := range t.Writes {
		written[v.Name] = v
	}
	if slices.ContainsFunc(t.Guard.Vars(), func(v *expr.Var) bool { return v.Primed }) {
		r.primedInRepair.Add(t.ID, fmt.Sprintf("%.80q (line %d)", t.Name, t.Line))
	}
	r.Guard(t, guard.Line, guard.Value, func(name string) *expr.Var {
		if v := written[name]; v != nil {
			return v.Next()
		}
		return r.LookUp(name)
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

func (r *reader) timingOf(transition *xmltree.Element) (own timing) {
	take := func(key, value string) {
		for k, label := range timingLabels {
			if label.key == key {
				own[k] = value
			}
		}
	}
	for _, e := range transition.Children {
		switch e.Name {
		case "priority", "timed", "rate":
			take(e.Name, r.label(e))
		case "toolspecific":
			for _, property := range e.Children {
				take(property.Attr("key"), property.Text)
			}
		}
	}
	return own
}
