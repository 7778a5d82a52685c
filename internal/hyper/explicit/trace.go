package explicit

import (
	"slices"

	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
)

// trace is a quantifier's system as the formula sees it. States that give the same values to all features
// are of one class, and an automaton reads a class once, however many states it has.
//
// The letter that automata read is the class that each trace is on.
type trace struct {
	*check
	index    int
	graph    system.Graph
	vars     []system.Var
	observed []int
	raw      []int64 // the values of observed in the state that is being classed

	features []func() int64 // over raw: the largest parts of predicates that read only this trace
	named    map[string]int // the place of each feature, by its text
	classes  intern.Lists[int64]
	classOf  []int32 // by state: its class plus 1, or 0

	class  int32   // of the present letter
	values []int64 // of the features in that class

	spans   []span // by choice: its groups
	groups  []group
	moves   []move
	scratch []int64
}

type span struct{ from, to int32 }

// group is the members of one choice that have one class. Once it is open, its moves have distinct successors.
type group struct {
	class int32
	open  bool
	span  // in moves
}

// move is a state, with what a trace can go on to from it.
type move struct {
	state system.State
	next  system.Choice // until its group is open, its class
}

func newTrace(c *check, t problem.Trace, g system.Graph) *trace {
	return &trace{
		check: c, index: len(c.traces), graph: g, vars: t.System.Vars(), observed: t.Observed,
		raw: make([]int64, len(t.Observed)), named: map[string]int{},
	}
}

// at returns the address of list[i], which it lengthens with zeros as needed.
func at[T any](list *[]T, i int32) *T {
	if int(i) >= len(*list) {
		*list = append(*list, make([]T, int(i)+1-len(*list))...)
	}
	return &(*list)[i]
}

func (t *trace) start() system.Choice { return must(t.graph.Start(t.meter)) }

func (t *trace) classify(s system.State) int32 {
	class := at(&t.classOf, s)
	if *class == 0 {
		t.spend(4)
		must(0, t.graph.Read(s, t.observed, t.raw))
		t.scratch = t.scratch[:0]
		for _, feature := range t.features {
			t.scratch = append(t.scratch, feature())
		}
		id, _ := t.classes.Add(t.scratch)
		*class = id + 1
	}
	return *class - 1
}

// groupsOf returns the range of c's groups.
func (t *trace) groupsOf(c system.Choice) span {
	if int(c) < len(t.spans) && t.spans[c].to > 0 {
		return t.spans[c]
	}
	first, groups := len(t.moves), span{from: int32(len(t.groups))}
	for _, s := range must(t.graph.Members(c)) {
		t.moves = append(t.moves, move{s, t.classify(s)})
	}
	t.spend(len(t.moves) - first)
	slices.SortFunc(t.moves[first:], func(a, b move) int {
		if a.next != b.next {
			return int(a.next - b.next)
		}
		return int(a.state - b.state)
	})
	for i := first; i < len(t.moves); i++ {
		if i == first || t.moves[i].next != t.moves[i-1].next {
			t.groups = append(t.groups, group{class: t.moves[i].next, span: span{from: int32(i)}})
		}
		t.groups[len(t.groups)-1].to = int32(i + 1)
	}
	groups.to = int32(len(t.groups))
	*at(&t.spans, c) = groups
	return groups
}

// enter makes a group's class the trace's part of the letter.
func (t *trace) enter(g int32) {
	t.class = t.groups[g].class
	t.values = t.classes.Get(t.class)
}

// movesOf opens a group. So no successor is computed for a state that no automaton can read.
func (t *trace) movesOf(index int32) []move {
	g := &t.groups[index]
	if !g.open {
		moves := t.moves[g.from:g.to]
		for i := range moves {
			t.spend(8)
			moves[i].next = must(t.graph.After(moves[i].state))
		}
		slices.SortStableFunc(moves, func(a, b move) int { return int(a.next - b.next) })
		moves = slices.CompactFunc(moves, func(a, b move) bool { return a.next == b.next })
		g.open, g.to = true, g.from+int32(len(moves))
	}
	return t.moves[g.from:g.to]
}

// letters numbers the letters of some traces.
type letters struct {
	traces []*trace
	tuples intern.Pairs
}

func (c *check) lettersOf(traces uint64) letters {
	var l letters
	for i, t := range c.traces {
		if traces>>i&1 == 1 {
			l.traces = append(l.traces, t)
		}
	}
	return l
}

// present returns the number of the present letter.
func (l *letters) present() int32 {
	var id int32
	for i, t := range l.traces {
		if i == 0 {
			id = t.class
		} else {
			id = l.tuples.ID(id, t.class)
		}
	}
	return id
}
