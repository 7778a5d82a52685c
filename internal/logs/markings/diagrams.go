package markings

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/model"
)

// diagrams is a Store whose sets are decision diagrams with an axis for each place.
type diagrams struct {
	net      *saturation.Net
	plan     *Plan
	visible  *saturation.Group
	silent   *saturation.Group
	capped   []*saturation.Group // silent, under each of tokenCaps
	heaviest int                 // of the weights with which silent puts tokens
	since    dd.Mark
	kept     int // nodes, by the last Forget

	classes  []ctlstar.Class // of the whole map, if they are few
	hasAsked bool

	backward      *Backward
	triedBackward bool

	sets     map[*dd.Node]*Set
	closed   map[*Set]saturated
	paths    map[arrival]Path
	members  map[arrival]bool
	numbered int
}

// saturated is a closure, and the group that found it.
type saturated struct {
	closure
	by *saturation.Group
}

// tokenCaps are the most tokens that a closure may put on a place, in one try after another.
// Without a cap, invisible transitions that make tokens would never be done. A later try has capSteps.
var tokenCaps = []int{4, 64, 4096}

const capSteps = 300_000

// maxNodes is how many nodes may be made between two collections.
const maxNodes = 100_000

func newDiagrams(p *Plan, groups Groups, poll func()) *diagrams {
	n := saturation.Markings(context.Background(), p.Model)
	own := n.Poll
	n.Poll = func() {
		own()
		poll()
	}
	d := &diagrams{
		net: n, plan: p, visible: n.Forward(groups.Visible), silent: n.Forward(groups.Silent), since: n.Mark(),
		sets: map[*dd.Node]*Set{}, closed: map[*Set]saturated{}, paths: map[arrival]Path{}, members: map[arrival]bool{},
	}
	for _, t := range groups.Silent {
		for _, arc := range t.Out {
			d.heaviest = max(d.heaviest, arc.Weight)
		}
	}
	for _, most := range tokenCaps {
		d.capped = append(d.capped, d.silent.With(saturation.Limits{Tokens: most}))
	}
	return d
}

func (d *diagrams) Crowded() bool {
	return d.net.Size()+len(d.paths)+len(d.members) > d.kept+max(d.kept, maxNodes)
}

func (d *diagrams) Forget(keep iter.Seq[*Set]) {
	clear(d.sets)
	clear(d.closed)
	clear(d.paths)
	clear(d.members)
	var roots []*dd.Node
	for _, c := range d.classes {
		roots = append(roots, c.Markings)
	}
	if d.backward != nil {
		roots = append(roots, d.backward.reachable)
	}
	for s := range keep {
		if d.sets[s.node] == nil {
			d.sets[s.node], roots = s, append(roots, s.node)
		}
	}
	d.net.Collect(d.since, roots...)
	d.kept = d.net.Size()
}

func (d *diagrams) intern(node *dd.Node) *Set {
	s := d.sets[node]
	if s == nil && node != dd.False {
		d.numbered++
		s = &Set{Number: d.numbered, node: node}
		d.sets[node] = s
	}
	return s
}

func nodeOf(s *Set) *dd.Node {
	if s == nil {
		return dd.False
	}
	return s.node
}

func (d *diagrams) Of(k model.Marking) *Set { return d.intern(d.net.Marking(k)) }

func (d *diagrams) Union(a, b *Set) *Set { return d.intern(d.net.Or(nodeOf(a), nodeOf(b))) }

func (d *diagrams) Intersect(a, b *Set) *Set { return d.intern(d.net.And(nodeOf(a), nodeOf(b))) }

func (d *diagrams) Minus(a, b *Set) *Set { return d.intern(d.net.Minus(nodeOf(a), nodeOf(b))) }

func (d *diagrams) Has(s *Set, k model.Marking) bool {
	has, known := d.members[arrival{s, k}]
	if !known {
		has = d.net.Has(nodeOf(s), k)
		d.members[arrival{s, k}] = has
	}
	return has
}

func (d *diagrams) Count(s *Set) *big.Int { return d.net.Count(s.node) }

func (d *diagrams) All(s *Set) iter.Seq[model.Marking] { return d.net.Markings(s.node) }

func (d *diagrams) First(s *Set) model.Marking {
	if s.first == nil {
		s.first = new(d.net.Smallest(s.node))
	}
	return *s.first
}

// fewClasses is the most classes of a whole map that a store keeps, so that a set's own are just intersections.
const fewClasses = 32

func (d *diagrams) Classes(s *Set, given *kleene.Row) iter.Seq[Class] {
	if !d.hasAsked {
		d.classes = d.plan.found.FewClasses(d.net, fewClasses)
		d.hasAsked = true
	}
	classes := slices.Values(d.classes)
	switch {
	case d.classes != nil:
	case given != nil:
		classes = d.plan.found.Classes(d.net, s.node, given.Value)
	default:
		classes = d.plan.found.Classes(d.net, s.node, nil)
	}
	return func(yield func(Class) bool) {
		for c := range classes {
			some := d.intern(d.net.And(s.node, c.Markings))
			if some != nil && !yield(Class{some, c.AtLeast, c.AtMost}) {
				return
			}
		}
	}
}

// mostTokens returns the most that each place has in s.
func (d *diagrams) mostTokens(s *Set) []int {
	if s.most == nil {
		s.most = d.net.MostTokens(s.node)
	}
	return s.most
}

// Fire spares the walk through the diagram for the many transitions that lack a token in all of it.
func (d *diagrams) Fire(s *Set, t *model.Transition) *Set {
	most := d.mostTokens(s)
	if slices.ContainsFunc(t.In, func(arc model.Arc) bool { return most[arc.Place] == 0 }) {
		return nil
	}
	return d.intern(d.net.Image(t, s.node))
}

func (d *diagrams) Source(s *Set, t *model.Transition, k model.Marking) (model.Marking, bool) {
	reversed := model.Transition{In: t.Out, Out: t.In}
	if !reversed.HasTokens(k) {
		return "", false
	}
	if len(t.Resets) == 0 {
		from := reversed.Fire(k)
		return from, t.HasTokens(from) && d.Has(s, from)
	}
	sources := d.net.And(s.node, d.net.Preimage(t, d.net.Marking(k)))
	if sources == dd.False {
		return "", false
	}
	return d.net.Smallest(sources), true
}

func (d *diagrams) Step(s *Set) *Set { return d.intern(d.visible.Step(s.node)) }

func (d *diagrams) Close(s *Set) (closed *Set, whole bool) {
	c, known := d.closed[s]
	if known {
		return c.Set, c.whole
	}
	c = d.saturate(s, 0)
	for try := 1; try < len(tokenCaps); try++ {
		var larger saturated
		if !c.whole && d.net.Bounded(capSteps, func() { larger = d.saturate(s, try) }) && larger.whole {
			c = larger
		}
	}
	d.closed[s] = c
	return c.Set, c.whole
}

// saturate closes s under one of tokenCaps. That has stopped no step unless some place has come near it.
func (d *diagrams) saturate(s *Set, try int) saturated {
	g := d.capped[try]
	closed := d.intern(g.Close(s.node, dd.True))
	near := func(tokens int) bool { return tokens < 0 || tokens+d.heaviest > tokenCaps[try] }
	whole := !slices.ContainsFunc(d.mostTokens(closed), near) || d.net.Subset(d.silent.Step(closed.node), closed.node)
	return saturated{closure{closed, whole}, g}
}

func (d *diagrams) PathTo(s *Set, k model.Marking) Path {
	path, known := d.paths[arrival{s, k}]
	if known {
		return path
	}
	d.Close(s)
	walk := d.net.Walk(runs.Configuration{Marking: k, Values: d.plan.Model.Initial})
	walk.Enter(d.closed[s].by, s.node, dd.True)
	path.From = walk.At.Marking
	for _, stretch := range walk.Run().Stretches {
		path.Steps = append(path.Steps, d.plan.Model.Transitions[stretch.Moves[0].Edge.Label])
	}
	d.paths[arrival{s, k}] = path
	return path
}
