package saturation

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
)

// block is a stretch of levels that holds some variables, and every axis that they can ever occur in.
// So a diagram is a choice between sets of a block's values, each followed by a diagram over later levels.
// Arithmetic is done on those sets alone, which are small and recur, and never on a whole diagram.
type block struct {
	first, last int64
	vars        []*expr.Var
	places      []*expr.Var // the tokens that lie between the variables of a large block

	exits     map[*dd.Node][]exit
	relations map[relationKey]*symbolic.Relation
}

// exit is where some values of a block lead.
type exit struct{ values, rest *dd.Node }

type relationKey struct {
	guard *dd.Node
	step  *symbolic.Relation
}

// findBlocks joins the clusters whose levels overlap.
func (l *layout) findBlocks() {
	var spans []*block
	for _, cluster := range l.clusters {
		b := &block{first: l.Level(cluster[0]), last: l.Level(cluster[0].Next()), vars: slices.Clone(cluster)}
		for _, v := range cluster {
			b.first, b.last = min(b.first, l.Level(v)), max(b.last, l.Level(v.Next()))
		}
		spans = append(spans, b)
	}
	slices.SortFunc(spans, func(a, b *block) int { return cmp.Compare(a.first, b.first) })
	for _, b := range spans {
		if around := l.blockAt(b.first); around != nil {
			around.last, around.vars = max(around.last, b.last), append(around.vars, b.vars...)
			continue
		}
		b.exits, b.relations = map[*dd.Node][]exit{}, map[relationKey]*symbolic.Relation{}
		l.blocks = append(l.blocks, b)
	}
	for _, v := range l.Tokens {
		if b := l.blockAt(l.Level(v)); b != nil {
			b.places = append(b.places, v)
		}
	}
}

// blockAt returns the block that has a level, or nil.
func (l *layout) blockAt(level int64) *block {
	i, _ := slices.BinarySearchFunc(l.blocks, level, func(b *block, level int64) int { return cmp.Compare(b.last, level) })
	if i == len(l.blocks) || l.blocks[i].first > level {
		return nil
	}
	return l.blocks[i]
}

// exitsOf splits f, which tests nothing before b, by what is left of it after b. It leaves out False.
func (l *layout) exitsOf(f *dd.Node, b *block) []exit {
	if f.Level() > b.last {
		return []exit{{dd.True, f}}
	}
	exits, known := b.exits[f]
	if known {
		return exits
	}
	var rests []*dd.Node
	f.Walk(func(g *dd.Node) bool {
		l.Tick(1)
		for _, kid := range g.Kids {
			if g.Level() <= b.last && kid.Level() > b.last && kid != dd.False && !slices.Contains(rests, kid) {
				rests = append(rests, kid)
			}
		}
		return g.Level() <= b.last
	})
	for _, rest := range rests {
		toward := memoized(func(g *dd.Node, toward func(*dd.Node) *dd.Node) *dd.Node {
			if g.Level() > b.last {
				return dd.Bool(g == rest)
			}
			return l.MapKids(g, toward)
		})
		exits = append(exits, exit{toward(f), rest})
	}
	b.exits[f] = exits
	return exits
}

// Empty reports whether a set has no configuration.
func (n *Net) Empty(f *dd.Node) bool {
	if f.Canonical() {
		return f == dd.False
	}
	empty, known := n.empty[f]
	if known {
		return empty
	}
	if b := n.blockAt(f.Level()); b != nil {
		empty = !slices.ContainsFunc(n.exitsOf(f, b), func(x exit) bool { return !n.Empty(x.rest) && !n.Engine.Empty(x.values) })
	} else {
		empty = !slices.ContainsFunc(f.Kids, func(kid *dd.Node) bool { return !n.Empty(kid) })
	}
	n.empty[f] = empty
	return empty
}

// Implies reports whether every configuration of f is in g.
func (n *Net) Implies(f, g *dd.Node) bool {
	return n.Subset(f, g) || !(f.Canonical() && g.Canonical()) && n.Empty(n.Minus(f, g))
}

// Meets reports whether f and g have a configuration in common.
func (n *Net) Meets(f, g *dd.Node) bool { return !n.Empty(n.And(f, g)) }

// change is what a transition does to one block.
type change struct {
	*block
	writes []*expr.Var
	done   dd.Cache
}

// changesOf returns the blocks that a step reads or writes, in order.
func (l *layout) changesOf(step *symbolic.Relation) (changes []change) {
	for _, v := range slices.Concat(step.Guard.Vars(), step.Writes) {
		b := l.blockAt(l.Level(v))
		if !slices.ContainsFunc(changes, func(c change) bool { return c.block == b }) {
			elsewhere := func(w *expr.Var) bool { return l.blockAt(l.Level(w)) != b }
			changes = append(changes, change{block: b, writes: slices.DeleteFunc(slices.Clone(step.Writes), elsewhere)})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.first, b.first) })
	return changes
}

// changeData applies the changes from the i-th on, with what is left of the guard.
func (ev *event) changeData(i int, guard, f *dd.Node) *dd.Node {
	if guard == dd.False {
		return dd.False
	}
	if i == len(ev.changes) || f == dd.False {
		return f
	}
	c := &ev.changes[i]
	changed := c.done.Get(guard, f)
	switch {
	case changed != nil:
		return changed
	case f.Level() < c.first:
		changed = ev.MapKids(f, func(kid *dd.Node) *dd.Node { return ev.changeData(i, guard, kid) })
	default:
		changed = dd.False
		for _, g := range ev.exitsOf(guard, c.block) {
			for _, x := range ev.exitsOf(f, c.block) {
				if values := ev.changeBlock(c, g.values, x.values); !ev.Engine.Empty(values) {
					changed = ev.Or(changed, ev.And(values, ev.changeData(i+1, g.rest, x.rest)))
				}
			}
		}
	}
	c.done.Put(guard, f, changed)
	return changed
}

// changeBlock returns the image or the pre-image of some values of a block, under a guard on that block alone.
func (ev *event) changeBlock(c *change, guard, values *dd.Node) *dd.Node {
	key := relationKey{guard, ev.steps[ev.transition.Index]}
	if c.relations[key] == nil {
		c.relations[key] = symbolic.NewRelation(guard, c.writes)
	}
	r := c.relations[key]
	if ev.forward {
		r = ev.Reverse(r)
	}
	return ev.checked(c.block, ev.Engine.Preimage(r, values))
}

// checked returns values of a block that a solver may have made, in which no sum may hold a place's tokens.
func (l *layout) checked(b *block, values *dd.Node) *dd.Node {
	if len(b.places) == 0 {
		return values
	}
	values.Walk(func(g *dd.Node) bool {
		l.Tick(1)
		if !g.Axis.Single() && slices.ContainsFunc(g.Axis.Vars, func(v *expr.Var) bool { return v.Index < 0 }) {
			l.Fail(errors.New("internal fault: an elimination related tokens with data"))
		}
		return !g.Canonical()
	})
	return values
}
