package symbolic

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// iteration is the work on one component with cycles.
type iteration struct {
	*search
	effort int
	loops  map[int][]arrow // the accelerated edges at each node

	queue   []int
	pending map[int]*dd.Node // what is new at each node of the queue
	rounds  map[int]int
	gains   map[*Edge]int
	busiest arrow
}

// iterate passes what is new at a node back along the edges of the component, until nothing is.
//
// Each time it accelerates a cycle it starts afresh: the sets that single rounds have found are now part of
// a larger one, and would only clutter its diagram.
func (s *search) iterate(component []int, effort int) (complete bool) {
	it := &iteration{search: s, effort: effort, loops: map[int][]arrow{}}
	outOfRounds := false
	defer func() {
		if !complete {
			s.noteGrowth(it.busiest)
			s.growing.Hopeless = s.growing.Hopeless || len(it.loops) == 0 && !outOfRounds
		}
	}()
	sets, pieces := make([]*dd.Node, len(component)), make([]int, len(component))
	for i, n := range component {
		sets[i], pieces[i] = s.sets[n], len(s.pieces[n])
	}
	for accelerated := true; accelerated; {
		it.queue, it.pending, it.rounds, it.gains = nil, map[int]*dd.Node{}, map[int]int{}, map[*Edge]int{}
		for i, n := range component {
			s.sets[n], s.pieces[n] = sets[i], s.pieces[n][:pieces[i]]
			it.post(n, sets[i])
		}
		for accelerated = false; len(it.queue) > 0 && !accelerated; it.queue = it.queue[1:] {
			n := it.queue[0]
			it.rounds[n]++
			outOfRounds = it.rounds[n] > effort
			if outOfRounds || s.Late() {
				return false
			}
			accelerated = it.pass(n)
		}
	}
	return true
}

func (it *iteration) post(n int, news *dd.Node) {
	if news == dd.False {
		return
	}
	if earlier, queued := it.pending[n]; !queued {
		it.queue = append(it.queue, n)
	} else if it.effort == unlimited {
		news = smallest(it.sets[n], it.Or(earlier, news))
	} else {
		news = it.Or(earlier, news)
	}
	it.pending[n] = news
}

// pass takes what is new at node n through its accelerated edges, and then one step back.
// It reports whether it found another cycle to accelerate.
func (it *iteration) pass(n int) (accelerated bool) {
	news := it.pending[n]
	delete(it.pending, n)
	for i, a := range it.loops[n] {
		gained := it.grow(n, piece{it.before(a.Edge, news), news, a.Edge})
		news = it.union(news, gained)
		if i > 0 || a.loop.last != nil {
			it.post(n, gained)
		}
	}
	for _, a := range it.in[n] {
		if !it.inside[a.from] || it.sets[a.from] == dd.True {
			continue
		}
		old, p := it.sets[a.from], piece{it.before(a.Edge, news), news, a.Edge}
		gained := it.grow(a.from, p)
		it.post(a.from, gained)
		if gained == dd.False || it.effort == unlimited || len(a.Step.Writes) == 0 {
			continue
		}
		it.gains[a.Edge]++
		if a.Step.counts && it.gains[a.Edge] > it.gains[it.busiest.Edge] {
			it.busiest = a
		}
		if known := it.loops[a.from]; worthAccelerating(it.gains[a.Edge]) && len(known) < maxLoops {
			if edge := it.findLoop(a.from, it.Minus(p.set, old), known); edge != nil {
				it.loops[a.from] = append(known, arrow{a.from, edge})
				return true
			}
		}
	}
	return false
}

// grow is add for a node on a cycle. It returns a set that holds all that is new, or False if nothing is.
func (s *search) grow(n int, p piece) (news *dd.Node) {
	fresh := s.Minus(p.set, s.sets[n])
	if !s.plainlyNew(p.set, fresh) && s.Empty(fresh) {
		return dd.False
	}
	old := s.sets[n]
	s.add(n, p)
	if p.via.loop != nil {
		s.sets[n] = s.union(old, p.set)
	}
	if set := s.sets[n]; !set.Canonical() && set.Size() >= s.prunable[n] {
		s.sets[n] = s.Prune(set)
		if s.sets[n] == set && set.Size() > smallSet/3 {
			s.prunable[n] = 2 * set.Size()
		}
	}
	if p.via.Step.counts { // a union may be smaller, and yet have a much larger pre-image
		return smallest(p.set, fresh)
	}
	return smallest(s.sets[n], p.set, fresh)
}

// plainlyNew reports whether the first member of a small set that comes to hand is in its large fresh part.
func (s *search) plainlyNew(set, fresh *dd.Node) bool {
	return !s.z3Only && !fresh.Canonical() && fresh.Size() > 2*set.Size() && !s.Empty(set) &&
		s.Holds(fresh, s.Member(set, len(s.graph.Vars)).Env())
}

// plainRounds is how often an edge gains before a cycle through it is accelerated.
const plainRounds = 2

// worthAccelerating spaces out the attempts on an edge that goes on gaining.
func worthAccelerating(gains int) bool {
	return gains > plainRounds && (gains <= 8 || gains&(gains-1) == 0)
}

// noteGrowth records a shortest cycle through the edge that gained most often.
func (s *search) noteGrowth(through arrow) {
	if s.growing != nil && s.growing.Labels != nil {
		return
	}
	s.growing = (&Growth{})
	if through.Edge == nil {
		return
	}
	onward := map[int]*Edge{through.from: nil}
	for queue := []int{through.from}; len(queue) > 0; queue = queue[1:] {
		for _, a := range s.in[queue[0]] {
			if _, seen := onward[a.from]; !seen && s.inside[a.from] {
				onward[a.from], queue = a.Edge, append(queue, a.from)
			}
		}
	}
	for edge := through.Edge; edge != nil; edge = onward[edge.To] {
		s.growing.Labels = append(s.growing.Labels, edge.Label)
		if edge.Step.counts {
			s.growing.Vars = expr.SortVars(append(s.growing.Vars, edge.Step.Writes...))
		}
	}
}
