package analysis

import (
	"errors"

	"github.com/ada/ada/internal/engine/equation"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/smt"
)

// Markings says how the markings of a net are kept.
type Markings uint8

// The ways.
const (
	AsFits     Markings = iota // Answer chooses
	AsList                     // one by one, with a set of values for each
	AsDiagrams                 // as axes of the diagrams, beside the variables
)

// Question is what a checker does with each way of looking at a model. Each puts what it finds into the result.
type Question struct {
	// Observed are the formulas that the question reads.
	Observed []*expr.Formula
	// Listed works on some listed markings, and reports whether a longer list is of no use.
	Listed func(*space.Space) (enough bool)
	// Diagrams works on a space of diagrams, with about so many steps for each fixpoint.
	Diagrams func(s *saturation.Space, steps int)
	// Equation, if set, works on the state equation.
	Equation func(*equation.System)
	// Settled reports whether the verdict is known, and Finished whether all else is too.
	Settled, Finished func() bool
}

// Up to fewMarkings are listed without a try of diagrams first, or markingsByPlace for each place: a net with no more
// has little concurrency. A list has the better means against loops that count, and gives shortest runs.
const (
	fewMarkings     = 1000
	markingsByPlace = 4
)

// Answer works on a question until it is finished or meets a limit. A model with few control states is listed.
// For any other, diagrams and lists take turns with growing budgets, since each ends on nets where the other doesn't.
func (a *Analysis) Answer(q Question) {
	if a.Options.Markings == AsDiagrams && a.Model.Net {
		a.turnsOfDiagrams(q, lastTurn)
		return
	}
	a.Phase("states")
	first := a.Explore(min(max(fewMarkings, markingsByPlace*len(a.Model.Places)), a.Options.MaxStates))
	if first.Open == nil {
		a.Use(first)
		q.Listed(first)
		return
	}
	if first.Pumps == nil {
		a.turnsOfDiagrams(q, 2)
	}
	if q.Finished() {
		return
	}
	for s := range a.Spaces() {
		if q.Listed(s) || s.Open == nil {
			break
		}
		a.turnsOfDiagrams(q, 1)
		if q.Finished() {
			return
		}
	}
	a.turnsOfDiagrams(q, lastTurn)
}

// UseEquation runs work on the state equation. That is an extra, so it is left out if there is no Z3.
func (a *Analysis) UseEquation(work func(*equation.System)) {
	a.Phase("state equation")
	err := symbolic.Try(func() { a.WithinBudget(func() { work(equation.New(a.System)) }) })
	a.GaveUp = nil
	if err != nil && !errors.Is(err, smt.ErrMissing) {
		a.Fail(err)
	}
}
