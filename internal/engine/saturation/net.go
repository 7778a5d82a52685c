// Package saturation keeps a net's configurations as decision diagrams, in which each place is one more axis.
// So a set may hold 10^30 markings, and a transition is a local change of a few axes.
//
// Fixpoints are found by saturation (Ciardo, Lüttgen and Siminiceanu, 2001), constrained to a set where they go
// backwards (Zhao and Ciardo, 2009). Operations abort as those of package symbolic do.
package saturation

import (
	"cmp"
	"context"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// Net is a model whose places and variables are the axes of one engine. It serves one goroutine at a time.
type Net struct {
	*layout
	// Vars are the variables that sets may test. The others are free in every set.
	Vars []*expr.Var

	steps  []*symbolic.Relation // what each transition does to Vars
	single map[singleKey]*event
}

// layout is what a Net shares with its abstractions.
type layout struct {
	*space.System
	// Tokens has the variable that counts the tokens on each place.
	Tokens []*expr.Var

	axes     []*dd.Axis // by place
	placeOf  map[*dd.Axis]int
	inOrder  []int // the places, first axis first
	flow     []int // by transition: how late in the flow it comes
	clusters [][]*expr.Var
	blocks   []*block // in order
	empty    map[*dd.Node]bool
	// collections has the mark of each call of Collect. A cache with a later node is stale.
	collections []dd.Mark
}

// New puts m on an engine that has no set yet. Observed are the formulas that sets will be made from, beside guards.
// Variables that neither they nor the choice of transitions depend on are left out.
func New(e *symbolic.Engine, m *model.Model, order Order, observed []*expr.Formula) *Net {
	l := newLayout(e, m, order)
	l.clusters = clusters(m, observed)
	l.findBlocks()
	n := &Net{layout: l, Vars: m.Vars}
	for _, t := range m.Transitions {
		n.steps = append(n.steps, l.Relation(t))
	}
	return n.withoutIdle(observed)
}

// Markings returns m with its guards ignored, on an engine of its own that needs no solver. Close it after use.
func Markings(ctx context.Context, m *model.Model) *Net { return MarkingsIn(ctx, m, 0) }

// MarkingsIn is Markings in the order of an attempt of OrderOf.
func MarkingsIn(ctx context.Context, m *model.Model, attempt int) *Net {
	l := newLayout(symbolic.New(ctx, nil, false), m, OrderOf(m, nil, attempt))
	return l.withoutData()
}

// PlacesFirst returns m with its guards ignored, on an engine that has no set yet. Its variables come after
// all places, in the order that they have in another store.
func PlacesFirst(e *symbolic.Engine, m *model.Model, other *dd.Store) *Net {
	order := placeOrder(m, 0)
	byLevel := func(v, w *expr.Var) int { return cmp.Compare(other.Level(v), other.Level(w)) }
	for _, v := range slices.SortedFunc(slices.Values(m.Vars), byLevel) {
		order = append(order, len(m.Places)+v.Index)
	}
	return newLayout(e, m, order).withoutData()
}

func newLayout(e *symbolic.Engine, m *model.Model, order Order) *layout {
	l := &layout{System: space.NewSystem(e, m), placeOf: map[*dd.Axis]int{}, empty: map[*dd.Node]bool{}, flow: flowOf(m)}
	for _, p := range m.Places {
		l.Tokens = append(l.Tokens, expr.NewVar("tokens("+p.ID+")", expr.IntType, -1))
	}
	all := slices.Concat(l.Tokens, m.Vars)
	vars := make([]*expr.Var, len(order))
	for i, item := range order {
		vars[i] = all[item]
		if item < len(m.Places) {
			l.inOrder = append(l.inOrder, item)
		}
	}
	e.SetOrder(vars)
	for p, v := range l.Tokens {
		l.axes = append(l.axes, e.Counter(v))
		l.placeOf[l.axes[p]] = p
	}
	return l
}

func (l *layout) withoutData() *Net {
	return &Net{layout: l, steps: slices.Repeat([]*symbolic.Relation{symbolic.NewRelation(dd.True, nil)}, len(l.Model.Transitions))}
}

// WithoutData returns n with its guards ignored. The two share their sets.
func (n *Net) WithoutData() *Net { return n.withoutData() }

// HasData reports whether a guard can keep a transition from firing.
func (n *Net) HasData() bool {
	return len(n.Vars) > 0 || slices.ContainsFunc(n.steps, func(r *symbolic.Relation) bool { return r.Guard != dd.True })
}

// Marking returns the configurations with a marking, whatever their data.
func (n *Net) Marking(k model.Marking) *dd.Node {
	tokens, set := n.tokensOf(k), dd.True
	for _, p := range slices.Backward(n.inOrder) {
		set = n.FromRanges(n.axes[p], []dd.Range{{From: tokens[p], Kid: set}, {From: tokens[p] + 1, Kid: dd.False}})
	}
	return set
}

func (l *layout) tokensOf(k model.Marking) []int {
	tokens := make([]int, len(l.Model.Places))
	for p, count := range k.All() {
		tokens[p] = count
	}
	return tokens
}

// Configuration returns the set with one marking and one value for each of Vars.
func (n *Net) Configuration(k model.Marking, values expr.Values) *dd.Node {
	return n.And(n.Marking(k), n.Point(n.Vars, values))
}

// Start returns the set of the initial configuration.
func (n *Net) Start() *dd.Node { return n.Configuration(n.Model.Start, n.Model.Initial) }

// Final returns the configurations with a final marking.
func (n *Net) Final() *dd.Node {
	final := dd.False
	for _, k := range n.Model.Finals {
		final = n.Or(final, n.Marking(k))
	}
	return final
}

// AtLeast returns the configurations with so many tokens on a place, or more.
func (n *Net) AtLeast(place, tokens int) *dd.Node {
	return n.FromRanges(n.axes[place], []dd.Range{{From: tokens, Kid: dd.True}})
}

// Covering returns the configurations that have at least the tokens of k.
func (n *Net) Covering(k model.Marking) *dd.Node {
	var each []*dd.Node
	for p, tokens := range k.All() {
		each = append(each, n.AtLeast(p, tokens))
	}
	return n.Every(each)
}

// Every is All for sets that each test few axes. It starts with the last, so that each costs only its own nodes.
func (n *Net) Every(sets []*dd.Node) *dd.Node {
	all := dd.True
	for _, set := range lastFirst(sets) {
		all = n.And(all, set)
	}
	return all
}

// Some is Every for the union.
func (n *Net) Some(sets []*dd.Node) *dd.Node {
	union := dd.False
	for _, set := range lastFirst(sets) {
		union = n.Or(union, set)
	}
	return union
}

func lastFirst(sets []*dd.Node) []*dd.Node {
	return slices.SortedStableFunc(slices.Values(sets), func(f, g *dd.Node) int { return cmp.Compare(g.Level(), f.Level()) })
}

// HasTokens returns the markings that let t fire, its guard aside.
func (n *Net) HasTokens(t *model.Transition) *dd.Node {
	var each []*dd.Node
	for _, arc := range t.In {
		each = append(each, n.AtLeast(arc.Place, arc.Weight))
	}
	for _, p := range t.Inhibitors {
		each = append(each, n.Not(n.AtLeast(p, 1)))
	}
	return n.Every(each)
}

// Enabling returns the configurations in which t can fire.
func (n *Net) Enabling(t *model.Transition) *dd.Node {
	return n.And(n.HasTokens(t), n.Engine.Preimage(n.steps[t.Index], dd.True))
}

type singleKey struct {
	transition int
	forward    bool
	collection int
}

func (n *Net) fire(t *model.Transition, forward bool, set *dd.Node) *dd.Node {
	key := singleKey{t.Index, forward, len(n.collections)}
	if n.single == nil {
		n.single = map[singleKey]*event{}
	}
	if n.single[key] == nil {
		n.single[key] = n.newEvent(t, forward, Limits{})
	}
	return n.single[key].fire(set)
}

// Image returns the configurations to which t leads from set.
func (n *Net) Image(t *model.Transition, set *dd.Node) *dd.Node { return n.fire(t, true, set) }

// Preimage returns the configurations from which t leads into set.
func (n *Net) Preimage(t *model.Transition, set *dd.Node) *dd.Node { return n.fire(t, false, set) }

// Collect frees the sets over places that were made since a mark, but for roots.
// It does nothing where the engine itself remembers such sets, which is where places lie between related variables.
func (n *Net) Collect(since dd.Mark, roots ...*dd.Node) {
	if slices.ContainsFunc(n.blocks, func(b *block) bool { return len(b.places) > 0 }) {
		return
	}
	n.Store.Collect(since, roots...)
	n.collections = append(n.collections, since)
	n.single = nil
	clear(n.empty)
	for _, b := range n.blocks {
		clear(b.exits)
	}
}

// Import returns a set of markings of another Net of the same model, as a set of n.
func (n *Net) Import(other *Net, markings *dd.Node) *dd.Node {
	return memoized(func(f *dd.Node, imported func(*dd.Node) *dd.Node) *dd.Node {
		if f.Axis == nil {
			return f
		}
		kids := make([]*dd.Node, len(f.Kids))
		for i, kid := range f.Kids {
			kids[i] = imported(kid)
		}
		return n.Branch(n.axes[other.placeOf[f.Axis]], f.Cuts, kids)
	})(markings)
}

// memoized returns a recursive function on diagrams that is computed once for each node.
func memoized[T any](compute func(f *dd.Node, self func(*dd.Node) T) T) func(*dd.Node) T {
	known := map[*dd.Node]T{}
	var self func(*dd.Node) T
	self = func(f *dd.Node) T {
		value, ok := known[f]
		if !ok {
			value = compute(f, self)
			known[f] = value
		}
		return value
	}
	return self
}
