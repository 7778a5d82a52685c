package align

import (
	"slices"

	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/model"
)

// estimates know the least cost of the rest of a case if guards read no old values. As in A*, no alignment
// costs less. With data, each needless move would bring new values, and these are what takes time.
type estimates interface {
	// least is that of the whole case.
	least() int
	// within returns the part of a set from which the rest may cost no more than so much.
	within(set *configs.Set, position, cost int) *configs.Set
}

// listedCosts are the estimates of a net whose markings are listed.
type listedCosts struct {
	space *configs.Space
	costs [][]int32 // by position, then by marking
}

func (l listedCosts) least() int { return int(l.costs[0][l.space.Graph.Start]) }

func (l listedCosts) within(set *configs.Set, position, cost int) *configs.Set {
	rest := l.costs[position]
	return l.space.Where(set, func(marking int) bool { return int(rest[marking]) <= cost })
}

// estimate returns nil where estimates wouldn't help, or would be too large.
func (a *Aligner) estimate(c Case) estimates {
	switch {
	case len(a.space.Live) == 0:
		return nil
	case a.estimator == nil:
		return a.newLayers(c)
	}
	if costs := a.estimator.estimate(c, a.leastSyncCost); costs != nil {
		return listedCosts{a.space, costs}
	}
	return nil
}

const unreachable = 1 << 30

// maxEstimates caps the size of the estimates for one case.
const maxEstimates = 8 << 20

// estimator finds shortest paths in a graph of markings.
type estimator struct {
	incoming [][]edge // by marking
	labelled [][]edge // by transition
	atEnd    []int32
	room     []int32
	work     []int32
}

type edge struct{ from, to, cost int32 }

func modelMoveCost(t *model.Transition) int32 {
	if t.Invisible {
		return 0
	}
	return 1
}

func newEstimator(graph *space.Space, closed bool) *estimator {
	m, n := graph.Model, len(graph.Markings)
	e := &estimator{incoming: make([][]edge, n), labelled: make([][]edge, len(m.Transitions)), atEnd: make([]int32, n)}
	for from, arcs := range graph.Arcs {
		if closed && !m.IsFinal(graph.Markings[from]) {
			e.atEnd[from] = unreachable
		}
		for _, arc := range arcs {
			step := edge{from: int32(from), to: int32(arc.To), cost: modelMoveCost(arc.Transition)}
			e.incoming[arc.To], e.labelled[arc.Index] = append(e.incoming[arc.To], step), append(e.labelled[arc.Index], step)
		}
	}
	for marking := range n {
		e.work = append(e.work, int32(marking))
	}
	e.relax(e.atEnd)
	return e
}

// estimate returns the least costs for a case, which the next call overwrites, or nil if they would be too large.
func (e *estimator) estimate(c Case, syncCost func(events.Event, *model.Transition) int) [][]int32 {
	n := len(e.atEnd)
	if n*len(c.Events) > maxEstimates {
		return nil
	}
	e.room = slices.Grow(e.room[:0], n*len(c.Events))
	all := make([][]int32, len(c.Events)+1)
	all[len(c.Events)] = e.atEnd
	for i, event := range slices.Backward(c.Events) {
		after, before := all[i+1], e.room[i*n:(i+1)*n]
		for marking, rest := range after {
			before[marking] = min(rest+int32(logMoveCost(event)), unreachable)
		}
		for _, t := range event.Takes.Transitions {
			cost := int32(syncCost(event, t))
			for _, step := range e.labelled[t.Index] {
				e.lower(before, step.from, cost+after[step.to])
			}
		}
		e.relax(before)
		all[i] = before
	}
	return all
}

func (e *estimator) lower(costs []int32, marking, cost int32) {
	if cost < costs[marking] {
		costs[marking] = cost
		e.work = append(e.work, marking)
	}
}

// relax passes the costs of the markings in work on to those that lead to them without an event.
func (e *estimator) relax(costs []int32) {
	for done := 0; done < len(e.work); done++ {
		for _, step := range e.incoming[e.work[done]] {
			e.lower(costs, step.from, step.cost+costs[step.to])
		}
	}
	e.work = e.work[:0]
}
