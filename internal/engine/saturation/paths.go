package saturation

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/model"
)

// Where many branches share variables, a fixpoint with the data is large, though what it looks for may lie on almost
// any run. This file looks by symbolic execution along random paths, which can only show that something is reached.

const (
	// stepsByTransition limits the length of a path.
	stepsByTransition = 2
	// fruitlessPaths is how many paths in a row may show nothing new, and how many PathEnds takes.
	fruitlessPaths = 16
)

// path is some transitions that can fire in turn from the initial configuration, with all the values that they may leave.
type path struct {
	*Net
	random   *rand.Rand
	distance []int // by transition: how far it is from what the path heads for
	gathers  bool  // no token moves on while one is behind it in the flow, so that they pile up

	taken   []*model.Transition
	firings []int // by transition
	marking model.Marking
	values  *dd.Node
}

func (n *Net) newPath(random *rand.Rand, distance []int) *path {
	return &path{
		Net: n, random: random, distance: distance, gathers: random.IntN(2) == 0,
		firings: make([]int, len(n.Model.Transitions)), marking: n.Model.Start, values: n.Point(n.Vars, n.Model.Initial),
	}
}

// compare puts first the transition that the path prefers. To take the one that it has taken less often gets it out of loops.
func (p *path) compare(t, u *model.Transition) int {
	i, j := t.Index, u.Index
	if p.gathers && p.flow[i] != p.flow[j] {
		return p.flow[i] - p.flow[j]
	}
	return cmp.Or(p.firings[i]-p.firings[j], cmp.Compare(p.distance[i], p.distance[j]))
}

// extend takes one more transition and returns it, or nil at the path's end.
func (p *path) extend() *model.Transition {
	if len(p.taken) > stepsByTransition*len(p.firings) {
		return nil
	}
	enabled := p.Model.Enabled(p.marking)
	p.Tick(1 + len(enabled)/4)
	p.random.Shuffle(len(enabled), func(i, j int) { enabled[i], enabled[j] = enabled[j], enabled[i] })
	slices.SortStableFunc(enabled, p.compare)
	for _, t := range enabled {
		if values := p.Engine.Image(p.steps[t.Index], p.values); !p.Engine.Empty(values) {
			p.taken, p.marking, p.values = append(p.taken, t), t.Fire(p.marking), values
			p.firings[t.Index]++
			return t
		}
	}
	return nil
}

// ends returns the values with which the path ends in a set.
func (p *path) ends(set *dd.Node) *dd.Node {
	p.Tick(len(p.Model.Places) / 16)
	return p.And(p.values, p.At(set, p.marking))
}

// walk returns a run along the path into a set, in which it must be able to end.
func (p *path) walk(set *dd.Node) *Walk {
	needs, need := make([]*dd.Node, len(p.taken)), p.ends(set)
	for i, t := range slices.Backward(p.taken) {
		needs[i], need = need, p.Engine.Preimage(p.steps[t.Index], need)
	}
	w := p.WalkFromStart()
	for i, t := range p.taken {
		w.Take(t, needs[i])
	}
	w.moves = withoutCycles(w.from, w.moves)
	return w
}

// PathEnds returns the space of the initial configuration and those in which some paths end.
func (n *Net) PathEnds() *Space {
	s := &Space{Net: n, Reached: n.Start()}
	random, alike := rand.New(rand.NewPCG(0, 0)), make([]int, len(n.steps))
	for range fruitlessPaths {
		p := n.newPath(random, alike)
		for p.extend() != nil {
		}
		s.add(p.walk(dd.True))
	}
	s.Within = s.Reached
	s.Open = n.Minus(s.Within, n.Forward(n.Model.Transitions).Stuck(s.Within))
	return s
}

// findByPaths returns a walk into goal, or nil. Its paths head in turn for one marking of goal, and for any.
func (n *Net) findByPaths(goal *dd.Node) *Walk {
	if n.Empty(goal) {
		return nil
	}
	var distances [][]int
	for _, tokens := range [][]int{n.tokensOf(n.Smallest(goal)), n.MostTokens(goal)} {
		distances = append(distances, n.distancesTo(func(t *model.Transition) bool {
			return slices.ContainsFunc(t.Out, func(arc model.Arc) bool { return tokens[arc.Place] != 0 })
		}))
	}
	random := rand.New(rand.NewPCG(0, 0))
	for i := range fruitlessPaths {
		for p := n.newPath(random, distances[i%2]); p.extend() != nil; {
			if !n.Engine.Empty(p.ends(goal)) {
				return p.walk(goal)
			}
		}
	}
	return nil
}

// coverByPaths marks as on the transitions by which some paths enter a set. Each heads for one that is still open.
func (n *Net) coverByPaths(into *dd.Node, open func() []*model.Transition, on []bool) {
	random := rand.New(rand.NewPCG(0, 0))
	for fruitless := 0; fruitless < fruitlessPaths; fruitless++ {
		wanted := open()
		if len(wanted) == 0 {
			return
		}
		chosen := wanted[random.IntN(len(wanted))]
		distance := n.distancesTo(func(t *model.Transition) bool { return t == chosen })
		for _, t := range wanted {
			distance[t.Index] = 0
		}
		p := n.newPath(random, distance)
		for t := p.extend(); t != nil; t = p.extend() {
			if distance[t.Index] == 0 && !on[t.Index] && !n.Engine.Empty(p.ends(into)) {
				on[t.Index] = true
				fruitless = -1
			}
		}
	}
}

// distancesTo returns, for each transition, the fewest places on a way along arcs from it to a wanted one.
// No way passes a transition whose guard is false.
func (n *Net) distancesTo(wanted func(*model.Transition) bool) []int {
	distance, givers := slices.Repeat([]int{unlimited}, len(n.steps)), make([][]*model.Transition, len(n.Model.Places))
	var queue []*model.Transition
	for _, t := range n.Model.Transitions {
		if n.steps[t.Index].Guard == dd.False {
			continue
		}
		for _, arc := range t.Out {
			givers[arc.Place] = append(givers[arc.Place], t)
		}
		if wanted(t) {
			distance[t.Index], queue = 0, append(queue, t)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, arc := range queue[0].In {
			for _, t := range givers[arc.Place] {
				if distance[t.Index] == unlimited {
					distance[t.Index], queue = distance[queue[0].Index]+1, append(queue, t)
				}
			}
		}
	}
	return distance
}
