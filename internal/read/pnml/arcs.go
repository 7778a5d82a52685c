package pnml

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/xmltree"
)

const (
	normalArc    = "normal"
	resetArc     = "reset"
	inhibitorArc = "inhibitor"
)

// readArcs joins the transitions to their places, and returns for each place whether an arc leaves it, and enters it.
func (r *reader) readArcs() (left, entered []bool) {
	type ends struct {
		from, to *node
		kind     string
	}
	left, entered = make([]bool, len(r.places)), make([]bool, len(r.places))
	position := make(map[ends]int, len(r.arcs)) // of a normal arc in its transition's list
	var parallel build.Listing
	for _, e := range r.arcs {
		what := "the arc from " + build.Quoted(e.Attr("source")) + " to " + build.Quoted(e.Attr("target"))
		attrs := []string{"id", "source", "target", "type"}
		if e.Name == "inhibitorArc" {
			attrs = append(attrs, "inscription", "weight")
		}
		r.allow(e, what, attrs, "name", "inscription", "weight", "arctype", "type")
		from := r.resolve(r.node(e.Attr("source"), e.Line, "the source of an arc"))
		to := r.resolve(r.node(e.Attr("target"), e.Line, "the target of an arc"))
		kind, weight := r.arcType(e, what), r.weight(e, what)
		r.checkArc(e, what, from, to, kind, weight)
		if from.subprocess || to.subprocess {
			continue
		}
		at, repeated := position[ends{from, to, kind}]
		place, t := from.index, (*model.Transition)(nil)
		var list *[]model.Arc
		if from.Name == "place" {
			t, left[place] = r.Transitions[to.index], true
			list = &t.In
		} else {
			place, t = to.index, r.Transitions[from.index]
			list, entered[place] = &t.Out, true
		}
		switch {
		case repeated && kind != normalArc:
		case kind == resetArc:
			t.Resets = append(t.Resets, place)
		case kind == inhibitorArc:
			t.Inhibitors = append(t.Inhibitors, place)
		case !repeated:
			at, *list = len(*list), append(*list, model.Arc{Place: place, Weight: weight})
		default:
			if arc := &(*list)[at]; r.repair {
				arc.Weight = max(arc.Weight, weight)
			} else {
				arc.Weight += weight
			}
			parallel.Add(what, fmt.Sprintf("%.80q to %.80q (line %d)", r.nameOf(from), r.nameOf(to), e.Line))
		}
		position[ends{from, to, kind}] = at
	}
	if parallel.Len() > 0 && r.repair {
		r.Note("repeated arcs count once, as in dpn-repair: %s", &parallel)
	} else if parallel.Len() > 0 {
		r.Note("the weights of repeated arcs add up: %s", &parallel)
	}
	return left, entered
}

func (r *reader) checkArc(e *xmltree.Element, what string, from, to *node, kind string, weight int) {
	switch {
	case from.Name == to.Name:
		r.Fail(e.Line, "%s joins two %ss; an arc joins a place and a transition", what, from.Name)
	case kind == normalArc && weight == 0:
		r.Fail(e.Line, "%s has the weight 0; give it 1 or more, or remove it", what)
	case kind != normalArc && from.Name != "place":
		r.Fail(e.Line, "%s: an arc of the type %s leads from a place to a transition; turn it round", what, kind)
	case kind == inhibitorArc && weight > 1:
		r.Fail(e.Line, "%s is an inhibitor arc with the weight %d, which some tools read as a threshold and others ignore; only 1 is supported", what, weight)
	case (from.subprocess || to.subprocess) && (kind != normalArc || weight != 1):
		r.Fail(e.Line, "%s leads to or from a subprocess, whose arcs must be normal and of weight 1", what)
	}
}

func (r *reader) arcType(e *xmltree.Element, what string) string {
	kind := ""
	if e.Name == "inhibitorArc" {
		kind = inhibitorArc
	}
	for _, given := range []string{r.label(r.only(e, "arctype")), r.label(r.only(e, "type")), e.Attr("type")} {
		given = strings.ToLower(strings.TrimSpace(given))
		if !slices.Contains([]string{"", normalArc, resetArc, inhibitorArc}, given) {
			r.Fail(e.Line, "%s has the type %.40q; only normal, reset and inhibitor arcs are supported", what, given)
		}
		if kind != "" && given != "" && given != kind {
			r.Fail(e.Line, "%s has two types, %s and %s", what, kind, given)
		}
		kind = cmp.Or(kind, given)
	}
	return cmp.Or(kind, normalArc)
}

func (r *reader) weight(e *xmltree.Element, what string) int {
	if e.Name == "inhibitorArc" {
		if weight := r.tapaalWeight(e, what); weight > 1 {
			return weight
		}
	}
	for _, label := range []string{"inscription", "weight", "name"} {
		given := r.only(e, label)
		if label == "name" && (r.iso || !isWhole(r.label(given))) {
			break
		}
		if weight, ok := r.tokens(given, what); ok {
			return weight
		}
	}
	return 1
}

// tapaalWeight reads the attributes of an <inhibitorArc>. Its inscription is a weight, or the ages of the tokens that inhibit.
func (r *reader) tapaalWeight(e *xmltree.Element, what string) (weight int) {
	for _, name := range []string{"inscription", "weight"} {
		text := strings.ReplaceAll(e.Attr(name), " ", "")
		if text == "" || name == "inscription" && text == "[0,inf)" {
			continue
		}
		n, err := build.Tokens(text)
		if err != nil {
			r.Fail(e.Line, "%s has the %s %.40q; only an inhibitor arc for one token of any age, [0,inf), is supported", what, name, text)
		}
		weight = max(weight, n)
	}
	return weight
}
