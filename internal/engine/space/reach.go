package space

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Reach returns the values with which each node can be reached along the listed arcs. A variable is dropped
// where no guard can read it before it is written, unless it is observed. The upper bounds are closed under steps.
func (s *Space) Reach(observed []*expr.Var, effort int) *symbolic.Fixpoint {
	live := s.live(observed)
	g := &symbolic.Graph{Vars: s.Model.Vars, Edges: make([][]symbolic.Edge, len(s.Arcs))}
	g.Targets = slices.Repeat([]symbolic.Bounds{symbolic.Nothing}, len(s.Arcs))
	g.Targets[s.Start] = symbolic.Exactly(s.Point(s.members(&live[s.Start]), s.Model.Initial))
	var dying big.Int
	for n, arcs := range s.Arcs {
		for _, arc := range arcs {
			dying.AndNot(setBits(dying.Set(&live[n]), arc.Writes, 1), &live[arc.To])
			edge := symbolic.Edge{To: n, Test: symbolic.Everything, Step: s.backward(arc.Transition, s.members(&dying)), Label: arc.Index}
			g.Edges[arc.To] = append(g.Edges[arc.To], edge)
		}
	}
	return s.Solve(g, effort)
}

type forgetKey struct {
	transition int
	vars       string
}

// backward returns the relation whose pre-image is the image under t, without the dying variables.
func (s *System) backward(t *model.Transition, dying []*expr.Var) *symbolic.Relation {
	var indexes []byte
	for _, v := range dying {
		indexes = binary.AppendVarint(indexes, int64(v.Index))
	}
	key := forgetKey{t.Index, string(indexes)}
	if s.forgetting[key] == nil {
		s.forgetting[key] = s.Forgetting(s.Reverse(s.Relation(t)), dying)
	}
	return s.forgetting[key]
}

// live returns, for each node, the indexes of the variables that may still be read, as bits.
func (s *Space) live(observed []*expr.Var) []big.Int {
	live := make([]big.Int, len(s.Arcs))
	var all, after big.Int
	setBits(&all, s.read(), 1)
	if len(s.Model.Vars) == 0 {
		return live
	}
	for n := 0; s.Kind == Reachable && n < len(live); n++ {
		// An arc that the data never takes isn't listed, but it is its guard that keeps it so.
		for _, t := range s.Model.Enabled(s.Markings[n]) {
			setBits(&live[n], s.reads[t.Index], 1)
		}
	}
	for _, component := range s.Components(nil) {
		for changed := true; changed; {
			changed = false
			for _, n := range component {
				before := count(&live[n])
				for _, arc := range s.Arcs[n] {
					live[n].Or(&live[n], setBits(setBits(after.Set(&live[arc.To]), arc.Writes, 0), s.reads[arc.Index], 1))
				}
				setBits(&live[n], observed, 1)
				if s.IsOpen(n) {
					live[n].Or(&live[n], &all)
				}
				changed = changed || len(component) > 1 && count(&live[n]) > before
			}
		}
	}
	return live
}

func setBits(set *big.Int, vars []*expr.Var, bit uint) *big.Int {
	for _, v := range vars {
		set.SetBit(set, v.Index, bit)
	}
	return set
}

func count(set *big.Int) (n int) {
	for _, word := range set.Bits() {
		n += bits.OnesCount(uint(word))
	}
	return n
}

func (s *System) members(set *big.Int) (vars []*expr.Var) {
	for i, word := range set.Bits() {
		for ; word != 0; word &= word - 1 {
			vars = append(vars, s.Model.Vars[i*bits.UintSize+bits.TrailingZeros(uint(word))])
		}
	}
	return vars
}

// Restricts reports whether r leaves out any values for sure.
func (r Region) Restricts() bool {
	return slices.ContainsFunc(r, func(b symbolic.Bounds) bool { return b.Upper != dd.True })
}
