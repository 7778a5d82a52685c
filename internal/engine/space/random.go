package space

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/ada/ada/internal/model"
)

// stepsByTransition limits the length of a random run.
const stepsByTransition = 4

// RandomRuns returns a part of the markings, with guards ignored: those on random runs of about so many steps in all.
// They are the same in every call. A node that lacks some arcs is open.
//
// Each transition has a random priority, which it keeps until it fires, so one branch may get far ahead of another
// (after Burckhardt and others, "A randomized scheduler with probabilistic guarantees of finding bugs", 2010).
// A transition that no run has taken yet goes first.
func (s *System) RandomRuns(steps int) *Space {
	m, x, random := s.Model, s.newSearch(Reduced), rand.New(rand.NewPCG(0, 0))
	priority, taken := make([]float64, len(m.Transitions)), make([]bool, len(m.Transitions))
	byPriority := func(t, u *model.Transition) int { return cmp.Compare(priority[t.Index], priority[u.Index]) }
	for steps > 0 && !s.Late() {
		for i := range priority {
			priority[i] = random.Float64()
			if !taken[i] {
				priority[i]++
			}
		}
		for n, end := 0, steps-stepsByTransition*len(m.Transitions); steps >= max(end, 0); {
			steps--
			enabled := m.Enabled(x.Markings[n])
			if len(enabled) == 0 {
				x.Open[n] = false
				break
			}
			t := slices.MaxFunc(enabled, byPriority)
			priority[t.Index], taken[t.Index] = random.Float64(), true
			to := x.follow(n, t)
			x.Open[n] = len(x.Arcs[n]) < len(enabled)
			n = to
		}
	}
	return x.Space
}

// follow returns the node to which t leads from node n, and adds that arc if it is new.
func (x *search) follow(n int, t *model.Transition) int {
	to, isNew := x.node(t.Fire(x.Markings[n]))
	if isNew {
		x.attach(to, n, t)
	}
	if !slices.Contains(x.Arcs[n], Arc{t, to}) {
		x.Arcs[n] = append(x.Arcs[n], Arc{t, to})
	}
	return to
}
