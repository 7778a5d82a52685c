package explicit

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/abort"
	"github.com/ada/ada/internal/hyper/system"
)

// maxWalk is how far a trace on which nothing more is owed walks to find a loop.
const maxWalk = 10_000

// witness returns a run of each trace of the block along p.
func (s *search) witness(p *path) []*system.Run {
	states := make([][]system.State, len(s.traces))
	var c cursor
	for _, a := range p.arcs {
		s.retrace(&c, a)
		for i, t := range s.read {
			states[t.index] = append(states[t.index], c.positions[i].moves[c.positions[i].move].state)
		}
	}
	var runs []*system.Run
	for _, t := range s.block {
		steps, loop := states[t.index], p.loop
		if steps == nil || p.arcs[len(p.arcs)-1].to == full {
			steps, loop = t.walkOn(steps, len(p.arcs))
		}
		runs = append(runs, must(t.graph.Run(steps, loop)))
	}
	if aligned := system.Align(runs); aligned != nil {
		return aligned
	}
	for i, run := range runs {
		runs[i] = run.Unrolled(len(p.arcs), system.NoLoop)
	}
	return runs
}

// retrace moves c to a successor that a stands for.
func (s *search) retrace(c *cursor, a arc) {
	for s.open(c, a.from); s.advance(c); {
		if a.to == full && c.atFull() || a.to != full && (c.accepting || !a.accepting) && slices.Equal(c.key, s.nodes.Get(a.to)) {
			return
		}
	}
	abort.With[halt](errors.New("internal fault: the search lost its own path"))
}

// walkOn continues a path in any way until it can loop. If it finds no loop, it returns a prefix of the given length.
func (t *trace) walkOn(steps []system.State, length int) ([]system.State, int) {
	visited := map[system.State]int{}
	for i, s := range steps {
		visited[s] = i
	}
	for len(steps) < length+maxWalk {
		choice := t.start()
		if len(steps) > 0 {
			choice = must(t.graph.After(steps[len(steps)-1]))
		}
		members, err := t.graph.Members(choice)
		if errors.Is(err, system.ErrUndecided) && len(steps) >= length {
			break
		}
		t.spend(len(must(members, err)))
		loop := system.NoLoop
		for _, s := range members {
			if i, seen := visited[s]; seen {
				loop = max(loop, i)
			}
		}
		if loop != system.NoLoop {
			return steps, loop
		}
		visited[members[0]], steps = len(steps), append(steps, members[0])
	}
	return steps[:length], system.NoLoop
}
