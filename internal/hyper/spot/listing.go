package spot

import (
	"slices"

	"github.com/ada/ada/internal/hyper/bisimulation"
	"github.com/ada/ada/internal/hyper/intern"
	"github.com/ada/ada/internal/hyper/problem"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// listing is a whole system as one trace sees it. Its nodes are the graph's choices, with 0 the initial one,
// and each state of a choice is an arc that shows a view: the values of the observed variables.
type listing struct {
	graph    system.Graph
	observed []int
	views    []expr.Values // indexed like observed
	full     [][]arc
	state    [][]system.State // of each arc of full
	class    []int32          // of each node of full
	arcs     [][]arc          // of each class, to classes
}

// arc has a view as its label.
type arc = bisimulation.Arc

func (c *checker) listSystems() error {
	traces := c.problem.Traces
	for k, trace := range traces {
		same := func(t problem.Trace) bool {
			return t.System == trace.System && slices.Equal(t.Observed, trace.Observed)
		}
		if first := slices.IndexFunc(traces, same); first < k {
			c.systems = append(c.systems, c.systems[first])
			continue
		}
		l, err := c.list(trace)
		if err != nil {
			return err
		}
		l.merge(c)
		c.Log("%s has %d sets of successors, which make %d classes, and %d views", trace.Name, len(l.full), len(l.arcs), len(l.views))
		c.systems = append(c.systems, l)
	}
	return nil
}

func (c *checker) list(trace problem.Trace) (*listing, error) {
	g, err := trace.System.Unfold(trace.Observed)
	if err != nil {
		return nil, err
	}
	start, err := g.Start(system.Until(c.ctx))
	if err != nil {
		return nil, err
	}
	l, size := &listing{graph: g, observed: trace.Observed}, 0
	var nodes intern.Pairs
	var views intern.Lists[int64]
	nodes.Add(start, 0)
	codes := make([]int64, len(trace.Observed))
	for n := int32(0); int(n) < nodes.Len(); n++ {
		choice, _ := nodes.Get(n)
		members, err := g.Members(choice)
		if err != nil {
			return nil, err
		}
		size += len(members)
		if size > maxSize {
			return nil, system.Undecidedf("%s has too many states to list", trace.System.Name())
		}
		arcs := make([]arc, len(members))
		for i, s := range members {
			if i%256 == 0 && c.ctx.Err() != nil {
				return nil, c.ctx.Err()
			}
			next, err := g.After(s)
			if err == nil {
				err = g.Read(s, trace.Observed, codes)
			}
			if err != nil {
				return nil, err
			}
			view, fresh := views.Add(codes)
			arcs[i] = arc{Label: view, To: nodes.ID(next, 0)}
			if fresh {
				l.addView(codes)
			}
		}
		l.full, l.state = append(l.full, arcs), append(l.state, members)
	}
	return l, nil
}

func (l *listing) addView(codes []int64) {
	values := make(expr.Values, len(codes))
	for i, v := range l.observed {
		values[i] = l.graph.Decode(v, codes[i])
	}
	l.views = append(l.views, values)
}

// merge makes the classes: those of bisimilar nodes, or one for each.
func (l *listing) merge(c *checker) {
	l.class = make([]int32, len(l.full))
	if c.NoBisimulation {
		for n := range l.class {
			l.class[n] = int32(n)
		}
	} else {
		l.class = bisimilar(c.ctx, l.full, l.class)
	}
	l.arcs = bisimulation.Between(l.full, l.class)
}
