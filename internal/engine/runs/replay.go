package runs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
)

// ErrTooLong says that a run can't be replayed, so it must not be shown. Any other error of Replay is a fault.
var ErrTooLong = errors.New("the run is too long to replay")

// maxSteps is the most steps that Replay takes.
const maxSteps = 4_000_000

// Observer watches a replay.
type Observer struct {
	// Tests returns the formulas that Visit evaluates at a marking.
	Tests func(model.Marking) []*expr.Formula
	// Memory is how often a sequence of steps must come in a row before Visit can't tell more from fewer.
	Memory int
	// Visit is called with each configuration, and the transition that led to it.
	Visit func(*model.Transition, Configuration)
}

// Replay checks that the model can take the run, and shows it to an observer, whose functions may be nil.
//
// Of many rounds it skips those that nothing can tell from the ones before. Values move along a line, so every
// term is linear on the rounds that are a period apart, and a comparison that has the same sign in the first and
// the last of those has it in between.
func (r Run) Replay(o Observer) error {
	p := &replay{Run: r, Observer: o, at: r.From}
	if o.Visit != nil {
		o.Visit(nil, p.at)
	}
	for _, s := range r.Stretches {
		if err := p.stretch(s); err != nil {
			return err
		}
	}
	return nil
}

type replay struct {
	Run
	Observer
	at    Configuration
	steps int
}

func (p *replay) stretch(s symbolic.Stretch) error {
	before := p.at.Marking
	if err := p.round(s, expr.Num{}); err != nil || s.Rounds == expr.One {
		return err
	}
	if p.at.Marking != before || !s.Rounds.IsInt() || s.Rounds.Sign() <= 0 {
		return errors.New("internal fault: a repeated step of the run is no cycle")
	}
	gaps := p.gaps(s)
	period, ok := periodOf(gaps)
	if !ok {
		return ErrTooLong
	}
	// Three rounds show what stays put and what stays whole.
	kept := expr.Int(int64(p.Memory) + 3).Mul(period)
	for round := expr.One; round.Cmp(s.Rounds) < 0; {
		// The last steady period is taken too: gaps tell how a round starts, and an observer sees how it ends.
		skipped := steadyPeriods(gaps, round, period, s.Rounds).Sub(expr.One).Mul(period).Sub(kept)
		for end := round.Add(kept); round.Cmp(end) < 0 && round.Cmp(s.Rounds) < 0; round = round.Add(expr.One) {
			if err := p.round(s, round); err != nil {
				return err
			}
		}
		if skipped.Sign() > 0 {
			round = round.Add(skipped)
			p.at.Values = s.At(round.Sub(expr.One), len(s.Moves)-1)
		}
	}
	return nil
}

func (p *replay) round(s symbolic.Stretch, round expr.Num) error {
	for i, move := range s.Moves {
		t, after := p.transition(move), s.At(round, i)
		p.steps++
		if p.steps > maxSteps {
			return ErrTooLong
		}
		if !t.HasTokens(p.at.Marking) || !t.Allows(p.at.Values, after) {
			return fmt.Errorf("internal fault: the run doesn't replay: %q can't fire in %s", t.Name, p.Model.StateName(p.at.Marking))
		}
		p.at = (Configuration{t.Fire(p.at.Marking), after})
		if p.Visit != nil {
			p.Visit(t, p.at)
		}
	}
	return nil
}

// gap is the difference of the sides of a comparison, at one move of each round but the first.
type gap struct {
	term expr.Term
	env  func(round expr.Num) expr.Env
}

// gaps returns those of every guard, bound and test along a round.
func (p *replay) gaps(s symbolic.Stretch) (gaps []gap) {
	k := p.at.Marking
	for i, move := range s.Moves {
		env := func(round expr.Num) expr.Env {
			if i == 0 {
				return expr.Step(s.At(round.Sub(expr.One), len(s.Moves)-1), s.At(round, i))
			}
			return expr.Step(s.At(round, i-1), s.At(round, i))
		}
		t := p.transition(move)
		formulas := []*expr.Formula{t.Relation()}
		if p.Tests != nil {
			formulas = slices.Concat(formulas, p.Tests(k))
		}
		for _, f := range formulas {
			f.EachAtom(func(atom *expr.Formula) {
				if atom.Op == expr.OpCompare {
					gaps = append(gaps, gap{atom.Left.Sub(atom.Right), env})
				}
			})
		}
		k = t.Fire(k)
	}
	return gaps
}

// periodOf returns a number of rounds over which every gap is linear, if there is a small one.
func periodOf(gaps []gap) (period expr.Num, ok bool) {
	period = expr.One
	var fit func(g gap, t expr.Term)
	fit = func(g gap, t expr.Term) {
		for _, part := range t.Parts {
			if part.Var != nil {
				continue
			}
			fit(g, *part.Inner)
			slope := part.Inner.Eval(g.env(period.Add(expr.One))).Sub(part.Inner.Eval(g.env(expr.One)))
			if part.Modulus.Sign() != 0 {
				slope = slope.Div(part.Modulus)
			}
			period = period.Mul(slope.Denominator())
		}
	}
	for _, g := range gaps {
		fit(g, g.term)
	}
	return period, period.Cmp(expr.Int(maxSteps/64)) <= 0
}

// steadyPeriods returns for how many whole periods from a round on, and before end, no gap changes its signs.
func steadyPeriods(gaps []gap, from, period, end expr.Num) expr.Num {
	alike := func(periods expr.Num) bool {
		shift := periods.Sub(expr.One).Mul(period)
		for round := from; round.Cmp(from.Add(period)) < 0; round = round.Add(expr.One) {
			for _, g := range gaps {
				if g.term.Eval(g.env(round)).Sign() != g.term.Eval(g.env(round.Add(shift))).Sign() {
					return false
				}
			}
		}
		return true
	}
	good, most := expr.Num{}, end.Sub(from).Div(period).Floor()
	for try, bad := most, most.Add(expr.One); try.Cmp(good) > 0; try = good.Add(bad).Div(expr.Int(2)).Floor() {
		if alike(try) {
			good = try
		} else {
			bad = try
		}
	}
	return good
}
