package runs

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// leg is a part of a run as it is shown: rounds of some transitions, and the values after them.
type leg struct {
	transitions []*model.Transition
	rounds      expr.Num
	values      expr.Values
}

func (l leg) plain() bool { return l.rounds == expr.One }

// maxListed is the most steps that a stretch may have to be shown one by one.
const maxListed = 12

func (r Run) legs() (legs []leg) {
	for _, s := range r.Stretches {
		var cycle []*model.Transition
		for _, move := range s.Moves {
			cycle = append(cycle, r.transition(move))
		}
		rounds, small := s.Rounds.Int64()
		if !small || rounds > max(1, maxListed/int64(len(cycle))) {
			legs = merge(append(legs, leg{cycle, s.Rounds, s.End()}))
			continue
		}
		for round := range rounds {
			for i := range cycle {
				legs = merge(append(legs, leg{cycle[i : i+1], expr.One, s.At(expr.Int(round), i)}))
			}
		}
	}
	return legs
}

// merge joins the last leg with further rounds of the same cycle that come just before it.
func merge(legs []leg) []leg {
	for {
		n := len(legs) - 1
		last, repeated := legs[n], n
		for repeated >= 0 && legs[repeated].plain() && n-repeated < maxCycle {
			repeated--
		}
		if repeated < 0 || legs[repeated].plain() {
			return legs
		}
		// One more round may lie partly after the repeated leg, and partly before it.
		cycle, rounds, after := legs[repeated].transitions, legs[repeated].rounds, n-repeated
		switch from := repeated + after - len(cycle); {
		case after == 0 && n > 0 && slices.Equal(legs[n-1].transitions, cycle):
			legs = append(legs[:n-1], leg{cycle, rounds.Add(legs[n-1].rounds), last.values})
		case from >= 0 && from <= repeated && spells(slices.Concat(legs[repeated+1:], legs[from:repeated]), cycle):
			legs = append(legs[:from], leg{slices.Concat(cycle[after:], cycle[:after]), rounds.Add(expr.One), last.values})
		default:
			return legs
		}
	}
}

// maxCycle is how far merge looks back for a repeated leg.
const maxCycle = 64

func spells(legs []leg, cycle []*model.Transition) bool {
	return slices.EqualFunc(legs, cycle, func(l leg, t *model.Transition) bool { return l.plain() && l.transitions[0] == t })
}
