package symbolic

import (
	"container/heap"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// Shortest tells apart at most maxLevels distances to a target at one node. From plainLevels on, it takes them
// for rounds of a cycle, and spends at most maxCircling steps on those that relate variables.
const (
	maxLevels   = 40
	plainLevels = 6
	maxCircling = 50_000
)

// Shortest returns a shortest run from values at node start to the lower bound of a target, or gives up.
// It is A* backwards: sets are taken in the order of their distance to a target plus their node's from the start.
func (e *Engine) Shortest(g *Graph, start int, values expr.Values) (run []Stretch, ok bool) {
	s := e.newSearch(g, g.incoming(), lower)
	depth := g.depths(start)
	queue := &levels{}
	for n, target := range g.Targets {
		if depth[n] >= 0 && target.Lower != dd.False {
			heap.Push(queue, level{node: n, total: depth[n], onward: target.Lower})
		}
	}
	for seen, circling := make([][]int, len(g.Edges)), 0; queue.Len() > 0; {
		next, steps := heap.Pop(queue).(level), e.Steps()
		n, news := next.node, dd.False
		for more := true; more; {
			p := piece{next.onward, next.onward, next.via}
			if p.via != nil {
				p.set = s.before(p.via, p.onward)
			}
			if !e.Implies(p.set, s.sets[n]) {
				s.add(n, p)
				news = e.Or(news, p.set)
			}
			more = queue.Len() > 0 && (*queue)[0].node == n && (*queue)[0].total == next.total
			if more {
				next = heap.Pop(queue).(level)
			}
		}
		if news == dd.False {
			continue
		}
		if n == start && e.Holds(news, values.Env()) {
			return s.follow(start, values)
		}
		news = e.Prune(news)
		if !slices.Contains(seen[n], next.distance) {
			seen[n] = append(seen[n], next.distance)
		}
		if len(seen[n]) >= plainLevels && !s.sets[n].Canonical() {
			circling += e.Steps() - steps
		}
		if len(seen[n]) > maxLevels || circling > maxCircling+100*len(g.Edges) {
			return nil, false
		}
		for _, a := range s.in[n] {
			if depth[a.from] >= 0 && a.Test.Lower != dd.False {
				heap.Push(queue, level{a.from, next.distance + 1, next.distance + 1 + depth[a.from], a.Edge, news})
			}
		}
	}
	return nil, false
}

// depths returns each node's distance from start, or -1.
func (g *Graph) depths(start int) []int {
	depth := slices.Repeat([]int{-1}, len(g.Edges))
	depth[start] = 0
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, edge := range g.Edges[queue[0]] {
			if depth[edge.To] < 0 && edge.Test.Lower != dd.False {
				depth[edge.To], queue = depth[queue[0]]+1, append(queue, edge.To)
			}
		}
	}
	return depth
}

// level is a pre-image that waits to be taken.
type level struct {
	node, distance, total int
	via                   *Edge
	onward                *dd.Node
}

// levels is a heap. Among equal totals the one nearest to the start comes first, which goes depth first.
type levels []level

func (h levels) Len() int      { return len(h) }
func (h levels) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *levels) Push(x any)   { *h = append(*h, x.(level)) }

func (h levels) Less(i, j int) bool {
	a, b := h[i], h[j]
	if a.total != b.total {
		return a.total < b.total
	}
	if a.distance != b.distance {
		return a.distance > b.distance
	}
	if a.node != b.node || a.via == nil || b.via == nil {
		return a.node < b.node
	}
	return a.via.Label < b.via.Label
}

func (h *levels) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
