package symbolic

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/hyper/system"
	"github.com/ada/ada/internal/logic/expr"
)

// path is a run of the components of a composition: a lasso, or a prefix.
type path struct {
	graph  *graph
	points []point
	loop   int
	last   point    // known even if the path is too long
	omits  expr.Num // if not 0, the path is too long: so many more steps lead to last
	goesOn string   // if not empty, how a prefix continues
}

type point struct {
	node   int
	at     []int32
	values expr.Values
}

const (
	maxSteps   = 250_000 // of a path
	shownSteps = 10      // of one that is longer
	firstWalk  = 16      // rounds of a walk, before Z3 is asked for a short loop
	lastWalk   = 5000
	shortLoop  = 16
	longNumber = 128 // bits; a walk that comes to one is not about to repeat
)

func (g *graph) newPath(n int, values expr.Values) *path {
	p := &path{graph: g, loop: system.NoLoop}
	p.add(n, values)
	return p
}

func (p *path) add(n int, values expr.Values) {
	p.last = (point{node: n, values: values})
	if n != p.graph.root {
		p.last.at = p.graph.nodes[n].at
		p.points = append(p.points, p.last)
	}
}

// goingOn returns found, with words on how a prefix continues.
func goingOn(found lazyPath, words string) lazyPath {
	return func() *path {
		p := found()
		if p != nil {
			p.goesOn = words
		}
		return p
	}
}

// take adds a run, whose edges lead to nodes or, if that is nil, to the graph's own. It fails if the path gets too long.
func (p *path) take(run []symbolic.Stretch, nodes []int) bool {
	node := func(m symbolic.Move) int {
		if nodes == nil {
			return m.Edge.To
		}
		return nodes[m.Edge.To]
	}
	var add func(s symbolic.Stretch)
	add = func(s symbolic.Stretch) {
		steps, most := s.Rounds.Mul(expr.Int(int64(len(s.Moves)))), maxSteps
		if steps.Cmp(expr.Int(int64(maxSteps-len(p.points)))) > 0 {
			most = len(p.points) + shownSteps
		}
		for round := (expr.Num{}); round.Cmp(s.Rounds) < 0 && len(p.points) < most && p.omits.Sign() == 0; round = round.Add(expr.One) {
			for i := 0; i < len(s.Moves) && p.omits.Sign() == 0; i++ {
				steps = steps.Sub(expr.One)
				if s.Moves[i].Edge.Label == acceleratedLabel {
					add(accelerated(s.Moves[i].Edge.To, p.last.values, s.At(round, i)))
				} else {
					p.add(node(s.Moves[i]), s.At(round, i))
				}
			}
		}
		p.omits = p.omits.Add(steps)
	}
	for _, s := range run {
		add(s)
	}
	if p.omits.Sign() > 0 {
		end := run[len(run)-1]
		p.last = point{node: node(end.Moves[len(end.Moves)-1]), values: end.End()}
		p.last.at = p.graph.nodes[p.last.node].at
	}
	return p.omits.Sign() == 0
}

// retrace returns a path to values at the node n, given the fixpoint of the graph turned round. It may return nil.
func (g *graph) retrace(reach *symbolic.Fixpoint, n int, values expr.Values) *path {
	run, ok := reach.Run(n, values)
	if !ok {
		return nil
	}
	p := g.newPath(n, values)
	end := p.last
	run = run[:len(run)-1]
	if !p.take(run, nil) { // the last move only leaves the start for the root
		p.points = []point{p.last}
	}
	slices.Reverse(p.points)
	p.last = end
	return p
}

// complete makes a lasso of a path that ends at a full node or in the fair values of an SCC, if it can.
func (g *graph) complete(p *path, sccs []*scc, rankStable bool) *path {
	if p == nil || p.loop != system.NoLoop || p.omits.Sign() > 0 {
		return p
	} else if g.nodes[p.last.node].full {
		return g.extendToLasso(g.composition, p)
	}
	part := sccs[slices.IndexFunc(sccs, func(part *scc) bool { return slices.Contains(part.nodes, p.last.node) })]
	return g.close(p, g.newPath(p.last.node, p.last.values), part, rankStable)
}

// close returns stem followed by an accepting lasso or, failing that, by some steps of an accepting run.
// The path rest is its last configuration alone, in the fair values of an SCC of g.
func (g *graph) close(stem, rest *path, part *scc, rankStable bool) *path {
	from, lasso := rest.last, rest
	closed := func() bool { return lasso != nil && lasso.loop != system.NoLoop }
	for _, method := range []func(){
		func() { g.walk(rest, part, firstWalk) },
		func() { lasso = g.complete(g.unroll(from.node, from.values, shortLoop), nil, true) },
		func() {
			if !rankStable {
				lasso = g.runWithStableRanks(from)
			}
		},
		func() {
			lasso = rest
			g.walk(rest, part, lastWalk)
		},
	} {
		g.Limited(g.budget/4, func() { g.WithinBudget(method) })
		if closed() {
			return stem.followedBy(lasso)
		}
	}
	rest.points, rest.omits = rest.points[:min(len(rest.points), shownSteps)], expr.Num{}
	return stem.followedBy(rest)
}

// runWithStableRanks returns a run from a configuration that lets every counter run out, or nil.
func (g *graph) runWithStableRanks(from point) *path {
	rooted := &graph{product: g.product, edges: slices.Clone(g.edges), root: g.root, accelerating: true}
	rooted.edges[g.root] = []edge{{to: from.node, step: g.test(g.Point(varsOf(g.components), from.values))}}
	s := &emptiness{graph: rooted, within: rooted.houdiniAll(), rankStable: true}
	s.backward()
	if s.found == nil {
		return nil
	}
	return s.found()
}

// followedBy returns p and then a path that starts where p ends.
func (p *path) followedBy(rest *path) *path {
	whole := *rest
	whole.points = slices.Concat(p.points[:len(p.points)-1], rest.points)
	if rest.loop != system.NoLoop {
		whole.loop += len(p.points) - 1
	}
	return &whole
}

// walk goes from one accepting edge of an SCC to the next, until it comes back to where one has led before.
func (g *graph) walk(p *path, part *scc, rounds int) {
	seen := map[string]int{}
	for ; rounds > 0 && p.omits.Sign() == 0; rounds-- {
		key := fmt.Append(nil, p.last.node, " ")
		for i, x := range p.last.values {
			key = x.Pack(key, g.vars[i].Type)
		}
		if slices.ContainsFunc(p.last.values, func(x expr.Value) bool { return x.Num.Bits() > longNumber }) && len(seen) > firstWalk {
			return
		}
		if loop, again := seen[string(key)]; again {
			p.points, p.loop = p.points[:len(p.points)-1], loop
			return
		}
		seen[string(key)] = len(p.points) - 1
		if g.accept(p, part) {
			continue
		}
		run, ok := part.toAccept.Run(slices.Index(part.nodes, p.last.node), p.last.values)
		if !ok || !p.take(run, part.nodes) || !g.accept(p, part) {
			return
		}
	}
}

// accept takes an accepting edge into the fair values, if there is one. It prefers one that changes nothing.
func (g *graph) accept(p *path, part *scc) bool {
	from, values := slices.Index(part.nodes, p.last.node), p.last.values
	for _, e := range part.edges[from] {
		if e.accepting && e.to == from && g.Holds(g.guard(e.step), values.Env()) {
			p.add(p.last.node, values)
			return true
		}
	}
	for _, e := range part.edges[from] {
		if fair := part.fair[e.to].Lower; e.accepting && g.Holds(g.Preimage(g.relation(e.step), fair), values.Env()) {
			p.add(part.nodes[e.to], g.Step(g.relation(e.step), values, fair))
			return true
		}
	}
	return false
}

// extendToLasso makes a lasso of a prefix of the components of s, in any way. It returns the prefix if it finds none.
func (t *task) extendToLasso(s *composition, prefix *path) *path {
	if whole := t.extend(s, prefix); whole.loop != system.NoLoop {
		return whole
	}
	return prefix
}

// extend is extendToLasso, but failing a lasso it adds a few steps to the prefix.
func (t *task) extend(s *composition, prefix *path) (whole *path) {
	whole = prefix
	t.try(func() {
		end := prefix.points[len(prefix.points)-1]
		p := &product{task: t, composition: s.allOuter(), automaton: universal{}}
		p.outerStarts = []jointMove{{end.at[:len(s.components)], t.test(t.Point(varsOf(s.components), end.values))}}
		p.innerStarts = []jointMove{{nil, t.test(dd.True)}}
		p.explore()
		g := p.graph()
		// Every configuration has a successor, so any walk is fair, and most come to rest at once.
		free := &scc{edges: g.edges, fair: slices.Repeat([]symbolic.Bounds{symbolic.Everything}, len(g.edges))}
		for n := range g.edges {
			free.nodes = append(free.nodes, n)
		}
		whole = g.close(prefix, g.newPath(0, end.values), free, false)
	})
	return whole
}

// witness returns the runs of the first n components on a path, which may be nil, and what must be said about them.
func (s *composition) witness(p *path, n int) (runs []*system.Run, notes []string) {
	if p == nil || len(p.points) == 0 {
		return nil, nil
	} else if p.omits.Sign() > 0 {
		notes = append(notes, fmt.Sprintf("the witness is too long to show: at least %v more steps follow", p.omits))
	}
	if p.goesOn != "" && p.loop == system.NoLoop {
		notes = append(notes, "in the whole witness, "+p.goesOn)
	}
	for i, f := range s.components[:n] {
		at, values := make([]int32, len(p.points)), make([]expr.Values, len(p.points))
		for step, point := range p.points {
			at[step], values[step] = point.at[i], point.values
		}
		runs = append(runs, f.(encoding).run(at, values, p.loop))
	}
	return runs, notes
}

// build gives a lazyPath a budget of its own. The verdict stands whatever becomes of it.
func (t *task) build(found lazyPath) (p *path) {
	t.budget = max(t.budget, witnessBudget)
	if err := symbolic.Try(func() { t.try(func() { p = found() }) }); err != nil {
		t.owner.Log("no witness: %v", err)
	}
	return p
}
