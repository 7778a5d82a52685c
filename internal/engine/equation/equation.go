// Package equation answers questions of reachability by the state equation of a net: after a run, each place has
// its initial tokens plus what the transitions gave, less what they took. A goal that no solution meets can't be
// reached, however many markings there are. A solution that can be put in order is a run.
//
// Solutions that are no runs are refined away by traps and siphons (Esparza and Melzer, 2000; Esparza and Meyer, 2015).
// Guards and inhibitor arcs are ignored until a run is checked, and a reset may take any number of tokens.
package equation

import (
	"slices"

	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// System is the state equation of a net, with the refinements so far.
type System struct {
	*space.System
	tokens      []*expr.Var // by place
	firings     []*expr.Var // by transition
	constraints []*expr.Formula
}

// New returns the state equation of a net.
func New(net *space.System) *System {
	s, m := &System{System: net}, net.Model
	changes, reset := make([][]expr.Term, len(m.Places)), make([]bool, len(m.Places))
	for _, t := range m.Transitions {
		fired := s.natural(t.ID, &s.firings)
		for _, arc := range t.In {
			changes[arc.Place] = append(changes[arc.Place], fired.Scale(expr.Int(int64(-arc.Weight))))
		}
		for _, arc := range t.Out {
			changes[arc.Place] = append(changes[arc.Place], fired.Scale(expr.Int(int64(arc.Weight))))
		}
		for _, p := range t.Resets {
			reset[p] = true
		}
	}
	for p, place := range m.Places {
		rel := expr.Eq
		if reset[p] {
			rel = expr.LessEq
		}
		left := expr.Sum(changes[p]...).Plus(expr.Int(int64(m.Start.Tokens(p))))
		s.constraints = append(s.constraints, expr.Compare(s.natural(place.ID, &s.tokens), rel, left))
	}
	return s
}

// natural adds a variable that is never negative to a list.
func (s *System) natural(name string, list *[]*expr.Var) expr.Term {
	v := expr.NewVar(name, expr.IntType, -1)
	*list = append(*list, v)
	s.constraints = append(s.constraints, atLeast(expr.Variable(v), 0))
	return expr.Variable(v)
}

func atLeast(t expr.Term, n int) *expr.Formula {
	return expr.Compare(t, expr.GreaterEq, expr.Constant(expr.Int(int64(n))))
}

// Tokens is the variable for the tokens on a place at the end of the run.
func (s *System) Tokens(place int) *expr.Var { return s.tokens[place] }

// AtLeast says that the run ends with so many tokens on a place, or more.
func (s *System) AtLeast(place, tokens int) *expr.Formula {
	return atLeast(expr.Variable(s.tokens[place]), tokens)
}

// Holds says that the run ends with just so many tokens on a place.
func (s *System) Holds(place, tokens int) *expr.Formula {
	return expr.Is(s.tokens[place], expr.Value{Num: expr.Int(int64(tokens))})
}

// Final says that the run ends in a final marking.
func (s *System) Final() *expr.Formula {
	var finals []*expr.Formula
	for _, k := range s.Model.Finals {
		each := make([]*expr.Formula, len(s.tokens))
		for p := range each {
			each[p] = s.Holds(p, k.Tokens(p))
		}
		finals = append(finals, expr.And(each...))
	}
	return expr.Or(finals...)
}

// Deadlock says that the run ends in a deadlock.
func (s *System) Deadlock() *expr.Formula {
	stuck := []*expr.Formula{expr.Not(s.Final())}
	for _, t := range s.Model.Transitions {
		reasons := []*expr.Formula{s.Formula(s.Not(s.Needs(t)))}
		for _, arc := range t.In {
			reasons = append(reasons, expr.Not(s.AtLeast(arc.Place, arc.Weight)))
		}
		for _, p := range t.Inhibitors {
			reasons = append(reasons, s.AtLeast(p, 1))
		}
		stuck = append(stuck, expr.Or(reasons...))
	}
	return expr.And(stuck...)
}

// Takes says that the run takes one of some transitions.
func (s *System) Takes(transitions []*model.Transition) *expr.Formula {
	terms := make([]expr.Term, len(transitions))
	for i, t := range transitions {
		terms[i] = expr.Variable(s.firings[t.Index])
	}
	return atLeast(expr.Sum(terms...), 1)
}

const (
	maxRefinements = 40     // for one goal
	solverEffort   = 2000   // for one solution
	maxFirings     = 20_000 // in a solution that is put in order
)

// Find looks for a run that meets a goal, which may read the data at its end too.
// If it returns nil, none says whether there is no such run for sure.
func (s *System) Find(goal *expr.Formula) (run *runs.Run, none bool) {
	for range maxRefinements {
		solution, sat := s.Solution(expr.And(append(slices.Clip(s.constraints), goal)...), solverEffort)
		if !sat {
			return nil, true
		}
		counts, marked, total := make([]int, len(s.firings)), make([]bool, len(s.tokens)), 0
		for i, v := range s.firings {
			count, small := solution[v].Num.Int64()
			if !small || count > maxFirings {
				count = maxFirings + 1
			}
			counts[i] = int(count)
			total += int(count)
		}
		for p, v := range s.tokens {
			marked[p] = solution[v].Num.Sign() > 0
		}
		if s.refine(counts, marked) {
			continue
		}
		if total > maxFirings {
			break
		}
		return s.realize(counts, goal), false
	}
	return nil, false
}
