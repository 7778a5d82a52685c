package symbolic

import (
	"math"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// Fixpoint holds, for each node of a graph, the values from which a target can be reached.
type Fixpoint struct {
	Sets []Bounds
	// Growing is a cycle on which the sets were still growing when the effort was spent, or nil.
	Growing *Growth

	least *search
}

// Growth names the edges of a cycle and the variables that it keeps changing.
type Growth struct {
	Labels []int
	Vars   []*expr.Var
	// Hopeless says that no cycle could be accelerated, and that the rounds grew too costly to take them all.
	Hopeless bool
}

// Solve works backwards from g's targets, one strongly connected component at a time.
//
// A component on which that is sure to end gets all the rounds that it needs. In any other, cycles are
// accelerated, and each node gets at most effort rounds, of which a costly one counts as several.
// Where the effort or the engine's time is spent, the Sets are bounds.
func (e *Engine) Solve(g *Graph, effort int) *Fixpoint {
	outer := e.solving
	e.solving = true
	defer func() { e.solving = outer }()
	components, in := g.components(), g.incoming()
	least := e.newSearch(g, in, lower)
	efforts := make([]int, len(components)) // for the upper bound: none where it wasn't enough for the lower
	for i, component := range components {
		if least.settle(component, effort) {
			efforts[i] = effort
		}
	}
	most := least
	if slices.Contains(efforts, 0) || !g.exact() {
		most = e.newSearch(g, in, upper)
		for i, component := range components {
			if !most.settle(component, efforts[i]) {
				e.Limited(budget(component, max(effort, 64)), func() { most.widen(component, nil) })
			}
		}
	}
	f := &Fixpoint{Sets: make([]Bounds, len(g.Edges)), Growing: least.growing, least: least}
	for n := range f.Sets {
		f.Sets[n] = Bounds{least.sets[n], most.sets[n]}
		if !f.Sets[n].Exact() && !e.Late() {
			e.UnlessSolverFails(func() { f.Sets[n] = e.Tighten(f.Sets[n]) })
		}
	}
	if f.Growing == nil {
		f.Growing = most.growing
	}
	return f
}

// Beyond returns other upper bounds, which hold the lower ones and enclose only the rest by guesses. They may be
// much tighter, as for a run that has passed a value and only grows, but they are too long to show.
func (f *Fixpoint) Beyond(effort int) []Bounds {
	e, g := f.least.Engine, f.least.graph
	outer := e.solving
	e.solving = true
	defer func() { e.solving = outer }()
	most, sets := e.newSearch(g, f.least.in, upper), slices.Clone(f.Sets)
	for _, component := range g.components() {
		exact := !slices.ContainsFunc(component, func(n int) bool { return !sets[n].Exact() })
		if !exact {
			e.Limited(budget(component, effort), func() { most.widen(component, f.least.sets) })
		}
		for _, n := range component {
			if exact {
				most.sets[n] = sets[n].Upper
			}
			sets[n].Upper = most.sets[n]
		}
	}
	return sets
}

// piece is a set from which an edge leads into onward, a set found earlier. A target has no edge.
type piece struct {
	set, onward *dd.Node
	via         *Edge
}

// search is one least fixpoint, on one side of the graph's bounds.
type search struct {
	*Engine
	graph    *Graph
	in       [][]arrow
	side     func(Bounds) *dd.Node
	sets     []*dd.Node
	pieces   [][]piece   // of each set, oldest first
	prunable map[int]int // the size at which a set that couldn't be pruned gets another try
	inside   []bool      // the component at work
	growing  *Growth
}

func (e *Engine) newSearch(g *Graph, in [][]arrow, side func(Bounds) *dd.Node) *search {
	n := len(g.Edges)
	return &search{
		Engine: e, graph: g, in: in, side: side,
		sets: slices.Repeat([]*dd.Node{dd.False}, n), pieces: make([][]piece, n), inside: make([]bool, n), prunable: map[int]int{},
	}
}

func (s *search) before(edge *Edge, onward *dd.Node) *dd.Node {
	test := s.side(edge.Test)
	if test == dd.False {
		return dd.False
	}
	return s.And(test, s.Preimage(edge.Step, onward))
}

// add puts a piece into the set of node n, and reports whether the diagram changed.
func (s *search) add(n int, p piece) bool {
	union := s.Or(s.sets[n], p.set)
	if union == s.sets[n] {
		return false
	}
	s.sets[n], s.pieces[n] = union, append(s.pieces[n], p)
	return true
}

// settle computes the sets of a component from those of the components that it leads to.
// If it returns false, they are only lower bounds.
func (s *search) settle(component []int, effort int) (complete bool) {
	for _, n := range component {
		s.inside[n] = true
		s.add(n, piece{set: s.side(s.graph.Targets[n])})
	}
	defer func() {
		for _, n := range component {
			s.inside[n] = false
		}
	}()
	return !s.Late() && s.UnlessSolverFails(func() {
		cyclic := false
		for _, n := range component {
			for i := range s.graph.Edges[n] {
				if edge := &s.graph.Edges[n][i]; s.inside[edge.To] {
					cyclic = true
				} else if s.sets[n] != dd.True {
					s.add(n, piece{s.before(edge, s.sets[edge.To]), s.sets[edge.To], edge})
				}
			}
			s.sets[n] = s.Prune(s.sets[n])
		}
		switch {
		case !cyclic:
			complete = true
		case s.sureToEnd(component):
			complete = s.iterate(component, unlimited)
		default:
			s.Limited(budget(component, effort), func() { complete = s.iterate(component, effort) })
		}
	}) && complete
}

// sureToEnd reports whether the sets of a component can only be among finitely many.
func (s *search) sureToEnd(component []int) bool {
	counts, sets := false, map[*dd.Node]bool{}
	for _, n := range component {
		sets[s.sets[n]] = true
		for _, edge := range s.graph.Edges[n] {
			if s.inside[edge.To] {
				counts = counts || edge.Step.counts
				sets[edge.Step.Guard], sets[s.side(edge.Test)] = true, true
			}
		}
	}
	for set := range sets {
		if counts && !OrderOnly(set) {
			return false
		}
	}
	return true
}

// budget is the most steps of the store that a component may take with an effort.
func budget(component []int, effort int) int {
	return min(effort, unlimited/stepsARound/len(component)) * stepsARound * len(component)
}

const (
	unlimited   = math.MaxInt / 2
	stepsARound = 3000 // of the store, for each node: what a round may cost on average
)

// onward returns the oldest piece of node n that holds values. Following such pieces leads to a target.
func (s *search) onward(n int, values expr.Values) piece {
	env := values.Env()
	i := slices.IndexFunc(s.pieces[n], func(p piece) bool { return s.Holds(p.set, env) })
	s.inhabited(i >= 0)
	return s.pieces[n][i]
}
