package replay

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/verdict"
)

// Limits on the search through invisible transitions. Past one, a case's verdict is unknown.
const (
	maxClosure = 200_000 // configurations
	maxLaps    = 2_000   // new configurations in one control state
	// maxPartial is how many configurations a case keeps after that, to show that it still fits.
	maxPartial = 64
)

// lapsBeforeLeap is how often the search comes back to a control state before it suspects a loop that counts.
const lapsBeforeLeap = 32

// gathering is a growing list of configurations, in which no two differ in their constraint alone.
type gathering struct {
	list  []configuration
	index map[configuration]int // by configuration with no constraint, once the list is long
}

// add returns the index of the configuration that took c in, or -1 if c had nothing new.
func (g *gathering) add(u *unknowns, c configuration) int {
	i, ok := g.index[configuration{c.at, c.values, nil}]
	if g.index == nil {
		i = slices.IndexFunc(g.list, func(d configuration) bool { return d.at == c.at && d.values == c.values })
		ok = i >= 0
	}
	if ok {
		old := g.list[i].rest
		g.list[i].rest = u.union(old, c.rest)
		if g.list[i].rest == old {
			return -1
		}
		return i
	}
	g.list = append(g.list, c)
	if len(g.list) > 16 {
		if g.index == nil {
			g.index = map[configuration]int{}
		}
		for i := len(g.index); i < len(g.list); i++ {
			g.index[configuration{g.list[i].at, g.list[i].values, nil}] = i
		}
	}
	return len(g.list) - 1
}

// closure returns the configurations to which invisible transitions lead from a set, its own included.
// The next call overwrites them.
func (f *Follower) closure(from *set) (reached []configuration, partial bool) {
	g := gathering{list: f.before[:0]}
	defer func() { f.before = g.list }()
	work := make([]int, 0, 32)
	for _, c := range from.configurations {
		work = append(work, g.add(f.unknowns, c))
	}
	limit, allowance := maxClosure, len(work)
	if from.partial {
		limit = maxLaps
	}
	var laps map[*control]int
	leapt := from.partial
	for done := 0; done < len(work); done++ {
		c := g.list[work[done]]
		if done >= lapsBeforeLeap {
			if laps == nil {
				laps = map[*control]int{}
			}
			laps[c.at]++
			if laps[c.at] > allowance+lapsBeforeLeap && !leapt {
				leapt = true
				if f.unknowns.within(maxSteps/2, func() { reached = f.leap(from) }) && reached != nil {
					return reached, false
				}
			}
			if laps[c.at] > allowance+maxLaps || done > limit {
				return g.list, true
			}
		}
		for _, step := range f.arcs(c.at) {
			if !step.Invisible {
				continue
			}
			if to, ok := f.fire(c, step, strict); ok {
				if i := g.add(f.unknowns, to); i >= 0 {
					work = append(work, i)
				}
			}
		}
	}
	return g.list, from.partial
}

// leap is closure as a fixpoint over all values at once, which accelerates loops. It returns nil if that doesn't end.
func (f *Follower) leap(from *set) (reached []configuration) {
	u, graph := f.unknowns, &symbolic.Graph{Vars: f.model.Vars}
	var controls []*control
	nodes := map[*control]int{}
	node := func(c *control) int {
		if _, ok := nodes[c]; !ok {
			nodes[c], controls = graph.AddNode(symbolic.Nothing), append(controls, c)
		}
		return nodes[c]
	}
	for _, c := range from.configurations {
		values, n := u.node(c.rest), node(c.at)
		f.row.Unpack(c.values, f.live)
		for _, v := range f.live {
			if value, known := f.row.Value(v); known {
				values = u.And(values, u.From(expr.Is(v, value)))
			}
		}
		graph.Targets[n] = symbolic.Exactly(u.Or(graph.Targets[n].Lower, values))
	}
	// The engine works backwards from targets, so each step is an edge the other way.
	for n := 0; n < len(controls); n++ {
		if n > maxLaps {
			return nil
		}
		for _, step := range f.arcs(controls[n]) {
			if step.Invisible {
				back, to := u.Reverse(symbolic.NewRelation(u.From(step.Relation()), step.Writes)), node(step.to)
				graph.Edges[to] = append(graph.Edges[to], symbolic.Edge{To: n, Test: symbolic.Everything, Step: back, Label: step.Index})
			}
		}
	}
	dead := slices.DeleteFunc(slices.Clone(f.model.Vars), func(v *expr.Var) bool { return slices.Contains(f.live, v) })
	for n, values := range u.Solve(graph, lapsBeforeLeap).Sets {
		if !values.Exact() {
			return nil
		} else if values.Lower == dd.False {
			continue
		}
		if settled := u.settle(u.Exists(values.Lower, dead...)); settled.rest != nil {
			for _, v := range f.live {
				value, known := settled.pinned[v]
				f.row.Set(v, value, known)
			}
			reached = append(reached, configuration{controls[n], f.packRow(), settled.rest})
		}
	}
	return reached
}

// finished says whether invisible transitions alone can lead from a set to a final state.
func (f *Follower) finished(s *set) verdict.Verdict {
	if !s.finishedKnown {
		f.unknowns.renew()
		s.finishedKnown = true
		f.unknowns.within(maxSteps, func() {
			reached, partial := f.closure(s)
			if final := slices.ContainsFunc(reached, func(c configuration) bool { return c.at.final }); final || !partial {
				s.finished = verdict.Of(final)
			}
		})
	}
	return s.finished
}
