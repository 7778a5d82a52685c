package analysis

import (
	"errors"

	"github.com/ada/ada/internal/engine/equation"
	"github.com/ada/ada/internal/engine/readable"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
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
	// Listed works on some listed markings, and reports whether a longer list is of no use,
	// or if the list is whole, whether all that is wanted is known exactly.
	Listed func(*space.Space) (enough bool)
	// Deep works on up to so many markings along runs that go to the end, where a list stays near the start.
	// It reports whether more of them are of no use.
	Deep func(limit int) (enough bool)
	// DeepFirst says that Deep can settle the verdict either way, and is the quickest to try.
	DeepFirst bool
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

func fewFor(m *model.Model) int { return max(fewMarkings, markingsByPlace*len(m.Places)) }

// Tabulates reports whether Answer would fall back on a table, for a model whose control states are s.
func Tabulates(s *space.Space, observed []*expr.Formula) bool {
	return s.Open == nil && len(s.Markings) <= fewFor(s.Model) && s.Tabulated(observed) != nil
}

// Answer works on a question until it is finished or meets a limit. A model with few control states is listed.
// For any other, diagrams, deep searches and lists take turns with growing budgets,
// since each ends on nets where the others don't.
func (a *Analysis) Answer(q Question) {
	if a.Options.Markings == AsDiagrams && a.Model.Net {
		for a.takeTurn(q) {
		}
		return
	}
	a.Phase("states")
	few := fewFor(a.Model)
	most := few
	if a.Model.HasGuards() {
		most = max(few, MaxMapped)
	}
	first := a.ExploreFew(few, min(most, a.Options.MaxStates))
	if first.Open == nil {
		a.Use(first)
		a.answerOnFew(q, first)
		return
	}
	for a.Model.BPMN != nil && a.takeTurn(q) { // it is safe, and its flows give a good order
	}
	a.deepLimit = 2 * few
	if first.Pumps == nil {
		if q.DeepFirst { // the first few runs mostly end in a deadlock if any does
			a.deepLimit /= 2 * effortGrowth
			a.tryDeep(q)
			a.deepLimit *= 2
			a.tryDeep(q)
		}
		a.takeTurn(q)
		a.tryDiagrams(q)
		a.tryEquation(q)
	}
	a.listInTurns(q)
	for a.takeTurn(q) {
	}
}

// listInTurns gives a question ever longer lists, with a turn of the others after each.
func (a *Analysis) listInTurns(q Question) {
	if !a.wantsList(q) {
		return
	}
	for s := range a.Spaces() {
		if q.Listed(s) || s.Open == nil {
			return
		}
		a.takeTurn(q)
		if !a.wantsList(q) {
			return
		}
	}
}

// wantsList reports whether a longer list is worth its time. Without guards, diagrams do better all that a list
// can do, except to find a growing run or a verdict near the start.
func (a *Analysis) wantsList(q Question) bool {
	d := &a.diagrams
	switch {
	case q.Finished():
		return false
	case d.turn == 0 || a.Model.HasGuards() || a.Options.AllProblems:
		return true
	case d.count != nil:
		return d.within(a.Options.MaxStates) && (!q.Settled() || d.within(MaxMapped))
	}
	return !q.Settled() || a.LacksMap()
}

// takeTurn gives diagrams and the deep search one more try each, and reports whether either took it.
func (a *Analysis) takeTurn(q Question) bool {
	diagrams := a.tryDiagrams(q)
	deep := a.tryDeep(q)
	a.tryEquation(q)
	return diagrams || deep
}

// tryDeep gives the deep search one more try, and reports whether it took it.
func (a *Analysis) tryDeep(q Question) bool {
	d, limit := &a.diagrams, min(a.deepLimit, a.Options.MaxStates)
	listable := d.count != nil && d.within(min(MaxMapped, a.Options.MaxStates))
	if limit == 0 || q.Settled() || a.Late() || listable || d.grows && a.Model.HasGuards() {
		return false
	}
	a.Phase("states")
	a.deepLimit *= effortGrowth
	if q.Deep(limit) || limit == a.Options.MaxStates {
		a.deepLimit = 0
	}
	return true
}

// tryEquation gives the state equation its one turn, once diagrams have failed to find the control states.
func (a *Analysis) tryEquation(q Question) {
	d := &a.diagrams
	failed := d.control == nil && (d.turn > 1 || d.turn > 0 && d.grows)
	if failed && q.Equation != nil && !a.hadEquation && !q.Finished() {
		a.hadEquation = true
		a.UseEquation(q.Equation)
	}
}

// maxDeepPart is the most markings of a part that is searched for a witness alone.
const maxDeepPart = 64_000

// DeepPart returns up to about limit markings along runs that go to the end, and whether a larger part is of no use.
// Random runs differ most. But only a reduced graph has every branch of a choice, so that the data may pick one.
func (a *Analysis) DeepPart(limit int) (part *space.Space, last bool) {
	if a.Model.HasGuards() {
		part = a.Reduce(limit)
		last = part.Open == nil || part.Pumps != nil
		part.OpenWhereReduced()
	} else {
		part = a.RandomRuns(limit)
		a.diagrams.grows = a.diagrams.grows || part.Pumps != nil
	}
	return part, last || limit >= maxDeepPart
}

// stepsBeforeTable is the work that a model gets with its arithmetic as it is, if it could have a table instead.
const stepsBeforeTable = 400_000

// answerOnFew works on a short list of all control states. Arithmetic gives short conditions, and a table is sure to end.
func (a *Analysis) answerOnFew(q Question, s *space.Space) {
	table := s.Tabulated(q.Observed)
	if table == nil {
		q.Listed(s)
		return
	}
	blank, enough, steps := *a.Result, false, stepsBeforeTable
	if a.Options.Strain != nil {
		steps = a.Options.Strain.FirstSteps
	}
	a.Limited(steps, func() {
		enough = q.Listed(s)
		if a.Late() && a.ctx.Err() == nil { // runs and conditions may be half done
			*a.Result, a.Printer, enough = blank, readable.New(a.Engine), false
		}
	})
	if !enough && !a.Late() {
		a.Growing = nil
		q.Listed(table)
	}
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
