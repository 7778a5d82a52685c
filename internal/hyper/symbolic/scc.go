package symbolic

import (
	"math/big"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
)

// tail is a strongly connected part of a net, with an accepting edge. Every accepting run that never comes to a full
// node ends in some tail, and takes only its edges from then on.
type tail struct {
	nodes []int    // of the net
	edges [][]edge // by the places in nodes, which they also lead to
	// fair bounds the values from which a run can stay in the tail and accept.
	fair []symbolic.Bounds
	// toAccept leads from those values to an accepting edge into them. It is nil if all edges accept.
	toAccept *symbolic.Fixpoint
}

// split returns the tails within one.
func (whole *tail) split() (tails []*tail) {
	for _, component := range components(whole.edges) {
		if len(component) == 1 && !slices.ContainsFunc(whole.edges[component[0]], func(e edge) bool { return e.to == component[0] }) {
			continue
		}
		part, accepts, places := &tail{edges: make([][]edge, len(component))}, false, map[int]int{}
		for i, n := range component {
			part.nodes, places[n] = append(part.nodes, whole.nodes[n]), i
		}
		for i, n := range component {
			for _, e := range whole.edges[n] {
				if to, inside := places[e.to]; inside {
					part.edges[i], accepts = append(part.edges[i], edge{to, e.accepting, e.step}), accepts || e.accepting
				}
			}
		}
		if accepts {
			tails = append(tails, part)
		}
	}
	return tails
}

// narrowed returns the tail with only those steps of each edge that keep gives.
func (t *turn) narrowed(whole *tail, keep func(from int, e edge) *dd.Node) *tail {
	part := &tail{nodes: whole.nodes, edges: make([][]edge, len(whole.edges))}
	for n, edges := range whole.edges {
		for _, e := range edges {
			e.step = t.only(e.step, keep(n, e))
			if t.possible(e.step) {
				part.edges[n] = append(part.edges[n], e)
			}
		}
	}
	return part
}

// plainRounds is what the fixpoint of a tail gets before a rank is looked for.
const plainRounds = 4

// tails returns the tails of the net within a region. With steady set, they have no step that lowers a rank,
// so their fair values are fewer, but nearer to a loop.
func (g *net) tails(within region, steady bool) (tails []*tail) {
	whole := &tail{edges: g.edges}
	for n := range g.edges {
		whole.nodes = append(whole.nodes, n)
	}
	var pending []*tail
	for _, part := range whole.split() {
		pending = append(pending, g.narrowed(part, func(from int, _ edge) *dd.Node { return within[part.nodes[from]] }).split()...)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		part := pending[0]
		if steady || !g.settle(part, plainRounds) {
			if ranked := g.ranked(part); ranked != nil {
				pending = append(pending, ranked.split()...)
				continue
			}
			g.cut = !g.settle(part, g.effort) || g.cut
		}
		tails = append(tails, part)
	}
	return tails
}

// A rank is taken to be bounded if it stays above abyss, and to fall for good if it falls by leastFall.
// Any other two numbers would be as sound.
var (
	abyss     = expr.Constant(expr.FromRat(new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(-1), 100))))
	leastFall = expr.Constant(expr.Ratio(1, 1<<30))
)

// ranked looks for a term that no step of a tail raises, and that can't fall forever. It returns the tail without the
// steps that lower it, or nil. So a counter costs one test where the fixpoint would take a round for each of its values.
// Ranks found one after the other make a lexicographic one (Bradley, Manna and Sipma, "Linear ranking with reachability").
func (t *turn) ranked(whole *tail) *tail {
	for _, rank := range ranks(whole) {
		fall := func(e edge) expr.Term {
			return rank.Sub(rank.Substitute(func(v *expr.Var) (expr.Term, bool) {
				return expr.Variable(v.Next()), slices.Contains(e.step.writes, v)
			}))
		}
		somewhere := func(set func(fall expr.Term) *dd.Node) bool {
			return slices.ContainsFunc(slices.Concat(whole.edges...), func(e edge) bool { return t.possible(t.only(e.step, set(fall(e)))) })
		}
		if somewhere(func(fall expr.Term) *dd.Node {
			return t.And(t.Compare(fall, expr.Less, leastFall), t.Compare(fall, expr.NotEq, expr.Term{}))
		}) || !somewhere(func(fall expr.Term) *dd.Node { return t.Compare(fall, expr.Greater, expr.Term{}) }) {
			continue
		}
		if t.narrowed(whole, func(int, edge) *dd.Node { return t.Compare(rank, expr.Less, abyss) }).split() == nil {
			return t.narrowed(whole, func(_ int, e edge) *dd.Node { return t.Compare(fall(e), expr.Eq, expr.Term{}) })
		}
	}
	return nil
}

// maxRanks caps the terms that are tried on one tail.
const maxRanks = 32

// ranks returns the counters of a tail and the sums in which its guards test them, each with both signs.
func ranks(whole *tail) (terms []expr.Term) {
	try := func(term expr.Term) {
		if len(terms) < maxRanks && !slices.ContainsFunc(terms, func(known expr.Term) bool { return known.Cmp(term) == 0 }) {
			terms = append(terms, term, term.Neg())
		}
	}
	edges := slices.Concat(whole.edges...)
	counting := counters(edges)
	for _, v := range counting {
		try(expr.Variable(v))
	}
	for _, e := range edges {
		for _, axis := range e.step.axes() {
			if !slices.ContainsFunc(axis.Vars, primed) && slices.ContainsFunc(axis.Vars, func(v *expr.Var) bool { return slices.Contains(counting, v) }) {
				try(axis.Term)
			}
		}
	}
	return terms
}

func primed(v *expr.Var) bool { return v.Primed }

// counters returns the numbers whose new value some edge compares with their old one.
func counters(edges []edge) (vars []*expr.Var) {
	for _, e := range edges {
		for _, axis := range e.step.axes() {
			for _, v := range axis.Vars {
				if v.Primed && v.Type.Numeric() && slices.Contains(axis.Vars, v.Now()) {
					vars = append(vars, v.Now())
				}
			}
		}
	}
	return expr.SortVars(vars)
}

// settle bounds the fair values of a tail by the greatest fixpoint of Emerson and Lei.
// Each round gives an upper bound. There is a lower one only once a round loses nothing.
func (g *net) settle(part *tail, rounds int) (converged bool) {
	sets := everywhere(len(part.nodes))
	g.Limited(g.budget/4, func() {
		g.WithinBudget(func() {
			for round, shrunk := 0, true; round < rounds && shrunk && !converged; round++ {
				stable := true
				shrunk = false
				for n, onward := range g.acceptsAgain(part, sets) {
					if g.Implies(sets[n], onward.Lower) {
						continue
					}
					stable = false
					if onward.Exact() || !g.Implies(sets[n], onward.Upper) {
						sets[n], shrunk = g.Prune(g.And(sets[n], onward.Upper)), true
					}
				}
				converged = stable
			}
		})
	})
	part.fair = nil
	for _, set := range sets {
		if converged {
			part.fair = append(part.fair, symbolic.Exactly(set))
		} else {
			part.fair = append(part.fair, symbolic.Bounds{Lower: dd.False, Upper: set})
		}
	}
	return converged
}

// acceptsAgain bounds the values from which a run within a tail can take an accepting edge into sets.
func (g *net) acceptsAgain(part *tail, sets region) []symbolic.Bounds {
	graph, allAccept := g.graph(part.edges, everywhere(len(sets))), true
	for n, edges := range part.edges {
		before := dd.False
		for _, e := range edges {
			allAccept = allAccept && e.accepting
			if e.accepting && before != dd.True {
				before = g.Or(before, g.Preimage(g.relation(e.step), sets[e.to]))
			}
		}
		graph.Targets[n] = symbolic.Exactly(before)
	}
	if allAccept {
		return graph.Targets
	}
	g.Limited(g.budget/8, func() { part.toAccept = g.solve(graph) })
	return part.toAccept.Sets
}
