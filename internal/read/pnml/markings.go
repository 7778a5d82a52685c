package pnml

import (
	"slices"

	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/xmltree"
	"github.com/ada/ada/internal/setting"
)

// readPlaces returns the two markings that are given inside the places.
func (r *reader) readPlaces() (start, final model.Marking) {
	starts, finals := map[int]int{}, map[int]int{}
	for i, n := range r.places {
		r.Places = append(r.Places, model.Place{ID: n.id, Name: r.nameOf(n)})
		if atStart, atEnd := r.place(n); atStart+atEnd > 0 {
			starts[i], finals[i] = atStart, atEnd
		}
	}
	return model.NewMarking(starts), model.NewMarking(finals)
}

func (r *reader) place(n *node) (start, final int) {
	what := "place " + build.Quoted(r.nameOf(n))
	r.allow(n.Element, what, []string{"id", "name"}, "name", "initialMarking", "finalMarking", "capacity")
	label := r.only(n.Element, "capacity")
	if capacity, _ := r.tokens(label, what); capacity > 0 {
		r.Fail(label.Line, "%s has the capacity %d: capacities are not supported; add a place that counts the free room", what, capacity)
	}
	start, given := r.tokens(r.only(n.Element, "initialMarking"), what)
	r.startGiven = r.startGiven || given
	final, _ = r.tokens(r.only(n.Element, "finalMarking"), what)
	return start, final
}

// block reads a <marking>.
func (r *reader) block(marking *xmltree.Element) model.Marking {
	tokens := map[int]int{}
	for _, e := range r.all(marking, "place") {
		n := r.resolve(r.node(e.Attr("idref"), e.Line, "the idref in a <marking>"))
		if n.Name != "place" {
			r.Fail(e.Line, "a <marking> names %.80q, which is a transition", n.id)
		}
		count, given := r.tokens(e, "a <marking>")
		if !given {
			r.Fail(e.Line, "a <marking> gives no number of tokens for %.80q; add <text>1</text>", n.id)
		}
		if earlier, twice := tokens[n.index]; twice && earlier != count {
			r.Fail(e.Line, "a <marking> names %.80q twice, with %d and %d tokens", n.id, earlier, count)
		}
		tokens[n.index] = count
	}
	return model.NewMarking(tokens)
}

// readStart takes entered, which says for each place whether an arc enters it.
func (r *reader) readStart(inline model.Marking, entered []bool) {
	r.Start = inline
	for _, e := range r.initials {
		marking := r.block(e)
		r.startGiven = r.startGiven || len(e.Children) > 0
		if marking == "" {
			continue
		}
		if r.Start != "" && marking != r.Start {
			r.Fail(e.Line, "two different initial markings, %.200s and %.200s; a net has one", r.StateName(r.Start), r.StateName(marking))
		}
		r.Start = marking
	}
	switch place, single := onlyWithout(entered); {
	case r.Start != "":
	case r.startGiven:
		r.Note("the initial marking is empty, so the net starts with no tokens")
	case single:
		r.Start = model.State(place)
		r.Note("the net has no initial marking, so ada takes one token on its only source, %.80q", r.Places[place].Name)
	default:
		r.Note("the net has no initial marking and no single source, so it starts with no tokens")
	}
}

// onlyWithout finds the place that has no arc of some direction, if there is just one.
func onlyWithout(hasArc []bool) (place int, single bool) {
	place = slices.Index(hasArc, false)
	return place, place >= 0 && !slices.Contains(hasArc[place+1:], false)
}

// NoFinalPrefix opens the notes on a final marking that the file does not give.
const NoFinalPrefix = "the net has no final marking"

// readFinals takes left, which says for each place whether an arc leaves it.
func (r *reader) readFinals(inline model.Marking, left []bool) {
	seen := map[model.Marking]bool{"": true}
	add := func(marking model.Marking) {
		if !seen[marking] {
			seen[marking], r.Finals = true, append(r.Finals, marking)
		}
	}
	for _, e := range r.finalBlocks {
		add(r.block(e))
	}
	add(inline)
	if len(r.Finals) > 0 {
		return
	}
	if sink, single := onlyWithout(left); single {
		add(model.State(sink))
		r.Note("%s, so ada takes one token on its only sink, %.80q; %s", NoFinalPrefix, r.Places[sink].Name, setting.OtherFinal)
	}
}
