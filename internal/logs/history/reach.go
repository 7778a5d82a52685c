package history

import (
	"sort"

	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/rules"
)

// ray is the positions from one on, in the direction in which an operator looks. An offset counts along it.
type ray struct {
	start, direction, length int
	clock                    []int64
}

func (e *Evaluator) ray(f *rules.Formula, i int) ray {
	if f.Op == rules.Since {
		return ray{i, -1, i + 1, e.clocks[f.Window.Clock]}
	}
	return ray{i, 1, e.Len() - i, e.clocks[f.Window.Clock]}
}

func (r *ray) position(offset int) int { return r.start + r.direction*offset }

func (r *ray) distance(offset int) int64 {
	return int64(r.direction) * (r.clock[r.position(offset)] - r.clock[r.start])
}

// within returns how many offsets are no further than a distance.
func (r *ray) within(distance int64) int {
	switch {
	case distance < 0:
		return 0
	case r.distance(r.length-1) <= distance:
		return r.length
	default:
		return sort.Search(r.length, func(offset int) bool { return r.distance(offset) > distance })
	}
}

// offsets returns the first offset at which p counts, the first at which q does, and the first beyond the window.
func (r *ray) offsets(w syntax.Window) (first, inside, beyond int) {
	if w.Strict {
		first = 1
	}
	if w.From == 0 && w.To == syntax.Endless {
		return first, first, r.length
	}
	return first, max(first, r.within(w.From-1)), r.within(w.To)
}

// stretch sums up some neighbouring positions for p U q.
type stretch struct {
	passes  truth // p holds at them all
	reaches truth // q holds at one, and p at those before it
}

var emptyStretch = stretch{passes: never, reaches: -never}

func (s stretch) then(t stretch) stretch {
	return stretch{min(s.passes, t.passes), max(s.reaches, min(s.passes, t.reaches))}
}

// walk evaluates f at one position, and returns how many it visited. By masks and stops, it jumps over those
// where p holds and q fails.
func (e *Evaluator) walk(f *rules.Formula, i int, stops *stops) (t truth, walked int) {
	r := e.ray(f, i)
	offset, inside, beyond := r.offsets(f.Window)
	passes, reaches := e.seen(i), -e.seen(i)
	idle := e.idleMask(f)
	for ; offset < beyond && passes > reaches; offset++ {
		if run := r.run(idle, offset); run > 0 {
			offset = min(offset+run, beyond) - 1
			seen := e.seen(r.position(offset))
			passes = min(passes, seen)
			if offset >= inside {
				reaches = max(reaches, min(passes, -seen))
			}
			continue
		}
		if stops != nil {
			// The last position that is jumped over says when the whole jump was settled.
			offset = max(offset, min(stops.next(&r, offset, inside), beyond)-1)
		}
		j := r.position(offset)
		if offset >= inside {
			reaches = max(reaches, min(passes, e.at(f.Args[1], j)))
		}
		if passes > reaches {
			passes = min(passes, e.at(f.Args[0], j))
		}
		walked++
	}
	if passes <= reaches {
		return reaches, walked
	}
	return max(reaches, min(passes, e.unseenInWindow(f, &r, beyond))), walked
}

// unseenInWindow is the truth of q at the steps of the window that have not been seen: false once there can be none.
func (e *Evaluator) unseenInWindow(f *rules.Formula, r *ray, beyond int) truth {
	w := f.Window
	end := r.clock[r.start] + w.To
	switch {
	case f.Op == rules.Since:
		return -never
	case w.Clock == syntax.Steps && end < int64(e.Steps()):
		return -trueAt(end)
	case beyond < r.length:
		return -e.seen(r.position(beyond))
	case e.closed || w.Clock == syntax.Steps:
		return e.noMoreSteps()
	case e.now != nil && [3]int64{0, e.now.Millis, e.now.Day}[w.Clock] > end:
		return -trueAt(int64(e.Steps()))
	default:
		return -trueAt(momentOf(w.Clock, end+1, e.program.Zone))
	}
}

// everywhere evaluates f at every position, by sliding its window along the case.
func (e *Evaluator) everywhere(f *rules.Formula) []truth {
	n := e.Len()
	whole := e.ray(f, 0)
	if f.Op == rules.Since {
		whole = e.ray(f, n-1)
	}
	stretches := make([]stretch, n)
	for offset := range stretches {
		j := whole.position(offset)
		stretches[offset] = stretch{e.at(f.Args[0], j), e.at(f.Args[1], j)}
	}
	truths := make([]truth, n)
	approach, window := slider{stretches: stretches}, slider{stretches: stretches}
	for offset := range n {
		r := e.ray(f, whole.position(offset))
		first, inside, beyond := r.offsets(f.Window)
		s := stretch{approach.sum(offset+first, offset+inside).passes, -never}
		s = s.then(window.sum(offset+inside, offset+beyond))
		s = s.then(stretch{reaches: e.unseenInWindow(f, &r, beyond)})
		truths[r.start] = s.reaches.notBefore(e.seen(r.start))
	}
	return truths
}

// slider sums up ranges whose two ends never move back, at a constant cost on average: it is a queue of two stacks.
type slider struct {
	stretches   []stretch
	middle, end int
	before      []stretch // at k, the sum of the last k+1 stretches before middle
	after       stretch   // the sum of those from middle to end
}

func (s *slider) sum(from, to int) stretch {
	if from >= to {
		return emptyStretch
	}
	if from >= s.middle {
		s.middle, s.end, s.before, s.after = to, to, s.before[:0], emptyStretch
		sum := emptyStretch
		for k := to - 1; k >= from; k-- {
			sum = s.stretches[k].then(sum)
			s.before = append(s.before, sum)
		}
	}
	for ; s.end < to; s.end++ {
		s.after = s.after.then(s.stretches[s.end])
	}
	return s.before[s.middle-1-from].then(s.after)
}
