package align

import (
	"slices"

	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/model"
)

// direct looks for one run that has all the events of a closed case, on a large net with no data and one final marking.
// No alignment is cheaper, and none ends elsewhere, so a case that fits needs no sets. It fires only the invisible
// transitions that bring the next event a token, as a stubborn set would. Where it fails, nothing follows.
type direct struct {
	space     *configs.Space
	producers [][]*model.Transition // the invisible ones, by place
	states    map[model.Marking]*state
	seen      map[visit]bool
	path      []choice
	tokens    []int // room for helpful
	wanted    []bool
}

// state is a marking, with the steps that are worth trying from it towards each activity. nil is the end.
type state struct {
	marking model.Marking
	towards map[*events.Activity][]successor
}

type successor struct {
	transition *model.Transition
	to         *state
}

type visit struct {
	*state
	position int
}

// choice is a visit, and the successors that are left there. The first is the one being tried.
type choice struct {
	visit
	left []successor
}

// visitsPerEvent is how long the search goes on, beyond the steps that each transition may need once.
const visitsPerEvent = 40

func newDirect(s *configs.Space) *direct {
	m := s.Model
	d := &direct{space: s, producers: make([][]*model.Transition, len(m.Places)), states: map[model.Marking]*state{}, seen: map[visit]bool{}}
	d.tokens, d.wanted = make([]int, len(m.Places)), make([]bool, len(m.Transitions))
	for _, t := range m.Transitions {
		for _, arc := range t.Out {
			if t.Invisible {
				d.producers[arc.Place] = append(d.producers[arc.Place], t)
			}
		}
	}
	return d
}

func (d *direct) state(k model.Marking) *state {
	if d.states[k] == nil {
		d.states[k] = &state{k, map[*events.Activity][]successor{}}
	}
	return d.states[k]
}

// search goes depth first. It takes an event that the model has no transition for alone.
func (d *direct) search(c Case) (steps []Step, cost int, found bool) {
	m := d.space.Model
	clear(d.seen)
	d.path = d.path[:0]
	at := visit{d.state(m.Start), 0}
	for len(d.seen) < visitsPerEvent*len(c.Events)+4*len(m.Transitions) {
		d.space.Poll()
		if at.position == len(c.Events) && m.IsFinal(at.marking) {
			return d.steps(), 0, true
		}
		next := choice{visit: at}
		if !d.seen[at] {
			d.seen[at] = true
			next.left = d.successors(at, c)
		}
		d.path = append(d.path, next)
		for len(d.path[len(d.path)-1].left) == 0 {
			d.path = d.path[:len(d.path)-1]
			if len(d.path) == 0 {
				return nil, 0, false
			}
			d.path[len(d.path)-1].left = d.path[len(d.path)-1].left[1:]
		}
		last := d.path[len(d.path)-1]
		at = visit{last.left[0].to, last.position}
		if last.left[0].takesEvent() {
			at.position++
		}
	}
	return nil, 0, false
}

func (d *direct) forget() { clear(d.states) }

func (s successor) takesEvent() bool { return s.transition == nil || !s.transition.Invisible }

func (d *direct) steps() []Step {
	steps := make([]Step, len(d.path))
	for i, c := range d.path {
		steps[i] = Step{configs.Firing{Transition: c.left[0].transition}, -1}
		if c.left[0].takesEvent() {
			steps[i].Event = c.position
		}
	}
	return steps
}

func (d *direct) successors(at visit, c Case) []successor {
	var goal *events.Activity
	if at.position < len(c.Events) {
		goal = c.Events[at.position].Takes
	}
	next, known := at.towards[goal]
	if known {
		return next
	}
	if goal != nil && goal.Transitions == nil {
		next = []successor{{nil, at.state}}
	}
	for _, t := range d.helpful(at.marking, goal) {
		next = append(next, successor{t, d.state(t.Fire(at.marking))})
	}
	at.towards[goal] = next
	d.space.Remember(64 + 200*len(next))
	return next
}

// helpful returns the enabled transitions that a goal waits for, the nearest first.
// A transition that is not enabled waits for the producers of the first place on which it lacks a token.
func (d *direct) helpful(k model.Marking, goal *events.Activity) (enabled []*model.Transition) {
	m := d.space.Model
	tokens, wanted := d.tokens, d.wanted
	clear(tokens)
	clear(wanted)
	for p, n := range k.All() {
		tokens[p] = n
	}
	var work []*model.Transition
	want := func(transitions []*model.Transition) {
		for _, t := range transitions {
			if !wanted[t.Index] {
				wanted[t.Index], work = true, append(work, t)
			}
		}
	}
	if goal != nil {
		want(goal.Transitions)
	} else {
		for p := range m.Finals[0].All() {
			want(d.producers[p])
		}
	}
	for i := 0; i < len(work); i++ {
		t := work[i]
		lacking := slices.IndexFunc(t.In, func(arc model.Arc) bool { return tokens[arc.Place] < arc.Weight })
		if lacking >= 0 {
			want(d.producers[t.In[lacking].Place])
		} else if t.HasTokens(k) {
			enabled = append(enabled, t)
		}
	}
	return enabled
}
