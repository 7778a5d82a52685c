package oracle

import (
	"maps"
	"slices"

	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
)

// Checker evaluates CTL*_f properties on a closed Space.
//
// On a finite run, the truth of every subformula at a step follows from that step and their truth at the next.
// So the checker lists, backwards from the ends of runs, every such vector of truths that a configuration can have.
type Checker struct {
	*Space
	ends []bool
}

// NewChecker ranges over runs that end in a final state if finalRuns is set, and else over complete runs.
func NewChecker(s *Space, finalRuns bool) *Checker {
	ends := s.Livelocks()
	for n := range ends {
		ends[n] = s.Final(n) || !finalRuns && (ends[n] || s.Deadlock(n))
	}
	return &Checker{s, ends}
}

// Truth says of each configuration whether the state formula f holds in it.
func (c *Checker) Truth(f *syntax.Formula) []bool {
	truth := make([]bool, len(c.Configs))
	if f.Op == ltl.Exists || f.Op == ltl.Forall {
		for n, vectors := range c.newPath(f.Args[0]).vectors() {
			truth[n] = f.Op == ltl.Forall
			for v := range vectors {
				if v.holds() == (f.Op == ltl.Exists) {
					truth[n] = v.holds()
				}
			}
		}
		return truth
	}
	p := c.newPath(f)
	for n := range truth {
		truth[n] = p.at(n, nil, "").holds()
	}
	return truth
}

// path is a path formula as a list of subformulas, operands first.
type path struct {
	*Checker
	parts []part
}

type part struct {
	*syntax.Formula
	args    []int
	later   int    // what a temporal operator leaves to the next step: itself, one with a smaller bound, or -1
	truth   []bool // of a quantifier
	actions []*model.Transition
}

// vector has a byte, 0 or 1, for each part of a path. It is empty past the end of a run.
type vector string

func (v vector) holds() bool { return v[len(v)-1] == 1 }

func (c *Checker) newPath(f *syntax.Formula) *path {
	p := &path{Checker: c}
	p.add(f)
	return p
}

func (p *path) add(f *syntax.Formula) int {
	next := part{Formula: f, later: -1, actions: p.Case.Model.TransitionsNamed(f.Action)}
	if f.Op == ltl.Exists || f.Op == ltl.Forall {
		next.truth = p.Truth(f)
	} else {
		for _, arg := range f.Args {
			next.args = append(next.args, p.add(arg))
		}
	}
	if f.Bound == ltl.Unbounded {
		next.later = len(p.parts)
	}
	for range max(f.Bound, 0) + 1 {
		p.parts = append(p.parts, next)
		next.later = len(p.parts) - 1
	}
	return len(p.parts) - 1
}

// at returns the vector at configuration n of a run that goes on by t to the vector next, or ends if t is nil.
func (p *path) at(n int, t *model.Transition, next vector) vector {
	now := make([]byte, len(p.parts))
	for i, f := range p.parts {
		arg := func(j int) bool { return now[f.args[j]] == 1 }
		strong := func(j int) bool { return t != nil && j >= 0 && next[j] == 1 }
		weak := func(j int) bool { return t == nil || j < 0 || next[j] == 1 }
		var holds bool
		switch f.Op {
		case ltl.Atom:
			holds = p.atom(f.Atom, n)
		case ltl.True, ltl.False:
			holds = f.Op == ltl.True
		case ltl.Exists, ltl.Forall:
			holds = f.truth[n]
		case ltl.Not:
			holds = !arg(0)
		case ltl.And:
			holds = !slices.ContainsFunc(f.args, func(j int) bool { return now[j] == 0 })
		case ltl.Or:
			holds = slices.ContainsFunc(f.args, func(j int) bool { return now[j] == 1 })
		case ltl.Implies:
			holds = !arg(0) || arg(1)
		case ltl.Iff:
			holds = arg(0) == arg(1)
		case ltl.Next:
			holds = strong(f.args[0])
		case ltl.Diamond:
			holds = slices.Contains(f.actions, t) && strong(f.args[0])
		case ltl.Box:
			holds = !slices.Contains(f.actions, t) || strong(f.args[0])
		case ltl.Eventually:
			holds = arg(0) || strong(f.later)
		case ltl.Always:
			holds = arg(0) && weak(f.later)
		case ltl.Until:
			holds = arg(1) || arg(0) && strong(f.later)
		case ltl.WeakUntil:
			holds = arg(1) || arg(0) && weak(f.later)
		case ltl.Release:
			holds = arg(1) && (arg(0) || weak(f.later))
		default:
			panic("oracle: an operator that is not of CTL*_f")
		}
		if holds {
			now[i] = 1
		}
	}
	return vector(now)
}

func (p *path) atom(a syntax.Atom, n int) bool {
	switch c := p.Configs[n]; a.Kind {
	case syntax.FinalAtom:
		return p.Final(n)
	case syntax.DeadlockAtom:
		return p.Deadlock(n)
	case syntax.PlaceAtom:
		return slices.ContainsFunc(p.Case.Model.PlacesNamed(a.Place), func(place int) bool { return c.Marking.Tokens(place) > 0 })
	default:
		return a.Data.Eval(c.Values.Env())
	}
}

// position is a step of some run.
type position struct {
	config int
	vector vector
}

// vectors returns, for each configuration, the vectors of all the runs from it.
func (p *path) vectors() []map[vector]bool {
	found := make([]map[vector]bool, len(p.Configs))
	var work []position
	for n := range found {
		found[n] = map[vector]bool{}
		if p.ends[n] {
			work = append(work, position{n, p.at(n, nil, "")})
		}
	}
	for len(work) > 0 {
		here := work[len(work)-1]
		work = work[:len(work)-1]
		if !found[here.config][here.vector] {
			found[here.config][here.vector] = true
			for _, edge := range p.In[here.config] {
				work = append(work, position{edge.From, p.at(edge.From, edge.Transition, here.vector)})
			}
		}
	}
	return found
}

// Leg is a part of a run: for each step the transitions that it may take, and the configuration in which it ends.
type Leg struct {
	Steps [][]*model.Transition
	To    int
}

// Shows reports whether the legs make a run from the initial configuration that settles the path formula f as true:
// it may end where it stops and then satisfies f, or (unless it must end there) so does every way to go on.
func (c *Checker) Shows(f *syntax.Formula, legs []Leg, mustEnd bool) bool {
	p := c.newPath(f)
	legs = append([]Leg{{To: 0}}, legs...)
	last := legs[len(legs)-1].To
	satisfies := func(rest vector) bool {
		positions := map[position]bool{{last, rest}: true}
		for _, leg := range slices.Backward(legs) {
			maps.DeleteFunc(positions, func(here position, _ bool) bool { return here.config != leg.To })
			for _, allowed := range slices.Backward(leg.Steps) {
				before := map[position]bool{}
				for here := range positions {
					for _, edge := range p.In[here.config] {
						if slices.Contains(allowed, edge.Transition) {
							before[position{edge.From, p.at(edge.From, edge.Transition, here.vector)}] = true
						}
					}
				}
				positions = before
			}
		}
		return slices.ContainsFunc(slices.Collect(maps.Keys(positions)), func(here position) bool { return here.vector.holds() })
	}
	if c.ends[last] && satisfies(p.at(last, nil, "")) {
		return true
	}
	rests := slices.Collect(maps.Keys(p.vectors()[last]))
	return !mustEnd && len(rests) > 0 && !slices.ContainsFunc(rests, func(rest vector) bool { return !satisfies(rest) })
}
