package align

import (
	"slices"

	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/markings"
)

// layers are the estimates of a net whose markings are diagrams. For each cost and position, they have the markings
// from which the rest of the case costs no more than that. They are found backwards, a cost at a time.
type layers struct {
	*Aligner
	Case
	backward *markings.Backward
	ends     *markings.Set
	byCost   [][]*markings.Set
}

// newLayers returns nil if the markings are too many, or none is final.
func (a *Aligner) newLayers(c Case) estimates {
	backward := a.space.Backward()
	if backward == nil {
		return nil
	}
	l := &layers{Aligner: a, Case: c, backward: backward, ends: backward.All()}
	if a.closed {
		l.ends = backward.Final()
	}
	if l.ends == nil {
		return nil
	}
	return l
}

func (l *layers) least() (cost int) {
	for !l.backward.HasStart(l.at(0, cost)) {
		cost++
	}
	return cost
}

func (l *layers) within(set *configs.Set, position, cost int) *configs.Set {
	return l.space.Among(set, l.at(position, cost))
}

func (l *layers) at(position, cost int) *markings.Set {
	if cost < 0 {
		return nil
	}
	for len(l.byCost) <= cost {
		l.addLayer()
	}
	return l.byCost[cost][position]
}

func (l *layers) addLayer() {
	b, cost := l.backward, len(l.byCost)
	layer := make([]*markings.Set, len(l.Events)+1)
	l.byCost = append(l.byCost, layer)
	for position := range slices.Backward(layer) {
		l.space.Poll()
		cheaper := l.at(position, cost-1)
		layer[position] = b.Union(cheaper, b.Close(b.Union(b.Step(cheaper), l.takingEvent(position, cost))))
	}
}

// takingEvent returns the markings from which a move with the event at a position keeps within a cost.
// After the last event, those are the ends.
func (l *layers) takingEvent(position, cost int) *markings.Set {
	if position == len(l.Events) {
		return l.ends
	}
	e := l.Events[position]
	from := l.at(position+1, cost-logMoveCost(e))
	for _, t := range e.Takes.Transitions {
		from = l.backward.Union(from, l.backward.Fire(l.at(position+1, cost-l.leastSyncCost(e, t)), t))
	}
	return from
}
