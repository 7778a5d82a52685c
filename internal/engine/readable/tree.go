package readable

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
)

// A decision tree, as mined guards are, tests its variables in another order on each path. So its diagram is wide,
// and a cover that follows the diagram's order is very long. This file finds the tree again.

const (
	nodesByAxis    = 20      // above which a diagram is wide
	stepsOfCover   = 100_000 // that a wide diagram gets for a plain cover
	candidateTests = 12
	smallTree      = 30 // nodes
)

// spell returns a shape that holds in all of on and in none of off.
func (p *Printer) spell(on, off *dd.Node) (s *shape) {
	if !on.Canonical() || !off.Canonical() || off.Size() <= nodesByAxis*len(off.Axes()) {
		return p.shortest(on, off)
	}
	p.e.Bounded(stepsOfCover, func() { s = p.shortest(on, off) })
	if s != nil && s.literals <= maxTrimmed {
		return s
	}
	tree := p.tree(on, off)
	if s == nil || tree.literals < s.literals {
		return tree
	}
	return s
}

// tree splits on the test that leaves the smallest diagrams, as long as those are hardly larger than the whole.
func (p *Printer) tree(on, off *dd.Node) *shape {
	if on == dd.False || off.Size() <= smallTree {
		return p.shortest(on, off)
	}
	var best *dd.Node
	least := off.Size() + off.Size()/4
	for _, test := range p.commonTests(off) {
		if size := p.given(off, test).Size() + p.given(off, p.e.Not(test)).Size(); size < least {
			best, least = test, size
		}
	}
	if best == nil {
		return p.shortest(on, off)
	}
	side := func(test *dd.Node) *shape {
		return p.and(p.literal(test), p.tree(p.given(on, test), p.given(off, test)))
	}
	return p.or(side(p.e.Not(best)), side(best))
}

// commonTests returns the cut that most nodes of an axis have, for the axes where that is the largest share.
// Each is the set above the cut. The root of a tree is in nearly all of them.
func (p *Printer) commonTests(f *dd.Node) (tests []*dd.Node) {
	nodes, uses := map[*dd.Axis]int{}, map[*dd.Node]int{}
	f.Walk(func(g *dd.Node) bool {
		nodes[g.Axis]++
		for i := range g.Cuts {
			test := p.e.Within(dd.Interval{Axis: g.Axis, From: &g.Cuts[i]})
			if uses[test] == 0 {
				tests = append(tests, test)
			}
			uses[test]++
		}
		return true
	})
	slices.SortStableFunc(tests, func(a, b *dd.Node) int { return uses[b]*nodes[a.Axis] - uses[a]*nodes[b.Axis] })
	taken := map[*dd.Axis]bool{}
	tests = slices.DeleteFunc(tests, func(test *dd.Node) bool {
		again := taken[test.Axis]
		taken[test.Axis] = true
		return again
	})
	return tests[:min(len(tests), candidateTests)]
}

// given returns f where a test of one cut passes, with the intervals next to the cut stretched over the other side.
func (p *Printer) given(f, test *dd.Node) *dd.Node {
	done := map[*dd.Node]*dd.Node{}
	var given func(g *dd.Node) *dd.Node
	given = func(g *dd.Node) *dd.Node {
		if g.Level() > test.Level() {
			return g
		}
		if done[g] == nil && g.Axis != test.Axis {
			done[g] = p.e.MapKids(g, given)
		} else if done[g] == nil {
			done[g] = p.stretched(g, test)
		}
		return done[g]
	}
	return given(f)
}

// stretched is given for a diagram that starts with the test's axis.
func (p *Printer) stretched(f, test *dd.Node) *dd.Node {
	var cuts []dd.Cut
	var kids []*dd.Node
	dd.EachPair(f, test, func(kid, passes *dd.Node, above *dd.Cut) bool {
		if passes == dd.True {
			kids = append(kids, kid)
			if above != nil {
				cuts = append(cuts, *above)
			}
		}
		return true
	})
	return p.e.Branch(f.Axis, cuts[:len(kids)-1], kids)
}
