package readable

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
)

// shape is a formula with no negation but of atoms, its set, and its size as a tree.
type shape struct {
	formula  *expr.Formula
	set      *dd.Node
	literals int
}

var (
	always = &shape{formula: expr.True, set: dd.True}
	never  = &shape{formula: expr.False, set: dd.False}
)

func (p *Printer) and(a, b *shape) *shape {
	return &shape{expr.And(a.formula, b.formula), p.e.And(a.set, b.set), a.literals + b.literals}
}

func (p *Printer) or(a, b *shape) *shape {
	return &shape{expr.Or(a.formula, b.formula), p.e.Or(a.set, b.set), a.literals + b.literals}
}

// literal spells a set that tests one axis.
func (p *Printer) literal(set *dd.Node) *shape {
	s := &shape{formula: p.e.Literal(set), set: set}
	s.formula.EachAtom(func(*expr.Formula) { s.literals++ })
	return s
}

type coverKey struct {
	on, off *dd.Node
	form    form
}

// form says whether a cover is a union of cases, an intersection of exclusions, or the shorter of the two.
type form uint8

const (
	either form = iota
	union
	intersection
)

// shortest returns a shape that holds in all of on and in none of off. It takes the axes as unrelated.
func (p *Printer) shortest(on, off *dd.Node) *shape { return p.cover(on, off, either) }

// smallCover is the size of diagram up to which both forms are tried again below the top.
const smallCover = 16

func (p *Printer) cover(on, off *dd.Node, form form) *shape {
	switch {
	case on == dd.False:
		return never
	case off == dd.False:
		return always
	case on.Size()+off.Size() <= smallCover:
		form = either
	}
	key := coverKey{on, off, form}
	s := p.covers[key]
	if s == nil {
		s = p.byFactors(on, off, form)
		if s == nil {
			s = p.byCases(on, off, form)
		}
		p.covers[key] = s
	}
	return s
}

// byFactors covers each part of a union or an intersection over separate axes alone, or returns nil.
func (p *Printer) byFactors(on, off *dd.Node, form form) *shape {
	exact := on == p.e.Not(off)
	if factors := p.e.Factors(p.e.Not(off)); len(factors) > 1 {
		s := always
		for _, factor := range factors {
			if exact {
				on = factor
			}
			s = p.and(s, p.cover(on, p.e.Not(factor), form))
		}
		return s
	}
	if factors := p.e.Factors(p.e.Not(on)); len(factors) > 1 {
		s := never
		for _, factor := range factors {
			if exact {
				off = factor
			}
			s = p.or(s, p.cover(p.e.Not(factor), off, form))
		}
		return s
	}
	return nil
}

func (p *Printer) byCases(on, off *dd.Node, form form) *shape {
	if form != either {
		return p.split(on, off, form)
	}
	a, b := p.split(on, off, union), p.split(on, off, intersection)
	if b.literals < a.literals {
		return b
	}
	return a
}

// split is one level of Minato's irredundant sum of products ("Fast generation of irredundant sum-of-products
// forms from binary decision diagrams", 1992), with many cases to an axis, and kept factored: what can't be
// covered without a test of the first axis is covered under the widest test that fits, and the rest under none.
// An intersection is the dual.
func (p *Printer) split(on, off *dd.Node, form form) *shape {
	e := p.e
	whole, join, under := never, p.or, p.and
	cover := func(on, off *dd.Node) *shape { return p.cover(on, off, form) }
	covered := func(f *dd.Node) *dd.Node { return f }
	if form == intersection {
		on, off, whole, join, under, covered = off, on, always, p.and, p.or, e.Not
		cover = func(on, off *dd.Node) *shape { return p.cover(off, on, form) }
	}
	cases := e.Cases(on, off)
	anyOff, left := dd.False, dd.False
	for _, c := range cases {
		anyOff = e.Or(anyOff, c.G)
	}
	for i := range cases {
		needsTest := e.And(cases[i].F, anyOff)
		if needsTest == dd.False {
			continue
		}
		part, needed, allowed := cover(needsTest, cases[i].G), dd.False, dd.False
		for j, c := range cases {
			if set := covered(part.set); e.And(set, c.G) == dd.False {
				allowed = e.Or(allowed, c.Test)
				if e.And(set, c.F) != dd.False {
					needed, cases[j].F = e.Or(needed, c.Test), e.Minus(c.F, set)
				}
			}
		}
		test := p.literal(covered(needed))
		if wide := p.literal(covered(allowed)); wide.literals <= test.literals {
			test = wide
		}
		whole = join(whole, under(test, part))
	}
	for _, c := range cases {
		left = e.Or(left, c.F)
	}
	return join(whole, cover(left, anyOff))
}
