package ctlstar

import (
	"github.com/ada/ada/internal/engine/equation"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// reachability returns p if f is E F p, or A G p and then negated, where p has no temporal operator. Else it returns nil.
// On complete runs, f then asks whether a configuration with p, or without it, can be reached.
func reachability(f *syntax.Formula) (p *syntax.Formula, negated bool) {
	if !quantifies(f) {
		return nil, false
	}
	path, plain := f.Args[0], true
	if path.Bound != ltl.Unbounded || (f.Op != ltl.Exists || path.Op != ltl.Eventually) && (f.Op != ltl.Forall || path.Op != ltl.Always) {
		return nil, false
	}
	path.Args[0].Walk(func(g *syntax.Formula) bool {
		plain = plain && !g.Op.Temporal() && !quantifies(g)
		return plain
	})
	if !plain {
		return nil, false
	}
	return path.Args[0], f.Op == ltl.Forall
}

// onEquation returns the work on the state equation, or nil if the property is no question of reachability.
func (c *check) onEquation() func(*equation.System) {
	f := c.property.formula
	p, negated := reachability(f)
	if p == nil || c.finalRuns {
		return nil
	}
	return func(s *equation.System) {
		if c.settled() {
			return
		}
		goal := c.overTokens(s, p)
		if negated {
			goal = expr.Not(goal)
		}
		run, none := s.Find(goal)
		switch {
		case run != nil:
			c.Result.Verdict = verdict.Of(!negated)
			c.showRun(plainJudge{c}, f, func() (runs.Run, error) { return c.upTo(*run, p, negated), nil })
		case none:
			c.Result.Verdict = verdict.Of(negated)
		}
	}
}

// overTokens translates a formula with no quantifier and no temporal operator.
func (c *check) overTokens(s *equation.System, f *syntax.Formula) *expr.Formula {
	var args []*expr.Formula
	for _, arg := range f.Args {
		args = append(args, c.overTokens(s, arg))
	}
	if connected := syntax.Connect(f.Op, args); connected != nil {
		return connected
	}
	switch f.Atom.Kind {
	case syntax.DataAtom:
		return f.Atom.Data.Rename(func(v *expr.Var) *expr.Var {
			if c.property.countsTokens(v) {
				return s.Tokens(c.property.places[v])
			}
			return v
		})
	case syntax.PlaceAtom:
		for _, p := range c.Model.PlacesNamed(f.Atom.Place) {
			args = append(args, s.AtLeast(p, 1))
		}
		return expr.Or(args...)
	case syntax.FinalAtom:
		return s.Final()
	default:
		return s.Deadlock()
	}
}

// upTo cuts a run of single steps at the first configuration with p, or without it.
func (c *check) upTo(run runs.Run, p *syntax.Formula, negated bool) runs.Run {
	w := newWord(plainJudge{c}, c.property, c.Model, p)
	if err := run.Replay(runs.Observer{Visit: w.visit}); err != nil {
		c.Fail(err)
	}
	for steps, truth := range w.truths(p, verdict.Unknown) {
		if truth == verdict.Of(!negated) {
			run.Stretches = run.Stretches[:steps]
			break
		}
	}
	return run
}

// plainJudge knows deadlocks, which is all that a question of reachability asks of it.
type plainJudge struct{ *check }

func (j plainJudge) truthAt(_ *syntax.Formula, at runs.Configuration) verdict.Verdict {
	return verdict.Of(!j.Model.IsFinal(at.Marking) && j.IsStuck(at.Marking, at.Values))
}

func (plainJudge) testsAt(*syntax.Formula, model.Marking) []*expr.Formula { return nil }

func (plainJudge) endsAt(runs.Configuration) (may, stops bool) { return false, false }
