package align

import (
	"slices"

	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/model"
)

// descent aligns closed cases on a small net with no data and one final marking. There the estimates are the true
// costs, so a cheapest alignment is any path along which they fall by the cost of each move, and no sets are needed.
type descent struct {
	*estimator
	graph *space.Space
	tried []try
	met   []bool // by marking
	steps []Step
}

// try is a marking that a search has reached, by a transition from an earlier try.
type try struct {
	marking, from int
	by            *model.Transition
}

// maxDescended is the number of markings up to which a cost for each is faster than sets of them.
const maxDescended = 500

func newDescent(graph *space.Space) *descent {
	return &descent{estimator: newEstimator(graph, true), graph: graph, met: make([]bool, len(graph.Markings))}
}

// search fails on a case that is too long for the estimates, and on a net that can't finish.
func (d *descent) search(c Case) (steps []Step, cost int, found bool) {
	costs, at := d.estimate(c, func(events.Event, *model.Transition) int { return 0 }), d.graph.Start
	if costs == nil || costs[0][at] == unreachable {
		return nil, 0, false
	}
	cost = int(costs[0][at])
	d.steps = d.steps[:0]
	for i, e := range c.Events {
		taken := Step{Event: i} // alone, unless a transition can take it at no more cost
		d.approach(at, costs[i], func(marking int) bool {
			for _, arc := range d.graph.Arcs[marking] {
				if costs[i+1][arc.To] == costs[i][marking] && slices.Contains(e.Takes.Transitions, arc.Transition) {
					taken.Transition, at = arc.Transition, arc.To
					return true
				}
			}
			return false
		})
		d.steps = append(d.steps, taken)
	}
	d.approach(at, d.atEnd, func(marking int) bool { return d.graph.Model.IsFinal(d.graph.Markings[marking]) })
	return d.steps, cost, true
}

func (d *descent) forget() {}

// approach searches breadth first along the steps by which costs fall, and takes those to the first goal, if there is one.
func (d *descent) approach(start int, costs []int32, isGoal func(marking int) bool) {
	clear(d.met)
	d.met[start] = true
	d.tried = append(d.tried[:0], try{marking: start})
	for i := 0; i < len(d.tried); i++ {
		from := d.tried[i].marking
		if isGoal(from) {
			d.takeStepsTo(i)
			return
		}
		for _, arc := range d.graph.Arcs[from] {
			if !d.met[arc.To] && costs[arc.To]+modelMoveCost(arc.Transition) == costs[from] {
				d.met[arc.To] = true
				d.tried = append(d.tried, try{arc.To, i, arc.Transition})
			}
		}
	}
}

func (d *descent) takeStepsTo(i int) {
	first := len(d.steps)
	for ; i > 0; i = d.tried[i].from {
		d.steps = append(d.steps, Step{configs.Firing{Transition: d.tried[i].by}, -1})
	}
	slices.Reverse(d.steps[first:])
}
