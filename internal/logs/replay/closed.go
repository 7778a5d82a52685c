package replay

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/align"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// firstTry is how long the search for a final state goes on before the checker is asked whether there is one.
// The search doesn't see that there is none where values or tokens grow for ever.
const firstTry = time.Second

// findEmptyCost finds the cost of a closed case with no events, and refuses a model that can't finish.
// Where that takes other inputs than the initial ones, which a log may give, it takes the cheapest.
func (r *Replay) findEmptyCost(ctx context.Context) error {
	m := r.question.Model
	if len(m.Finals) == 0 {
		return analysis.NeedsFinal(m, string(setting.ClosedCases))
	}
	if r.options.NoMap != "" { // an earlier try has met a limit
		r.emptyCost = finding.NoCost
		return nil
	}
	cost, possible, err := r.shortestRun(ctx)
	if err == nil && !possible && len(r.alphabet.Inputs) > 0 {
		cost, possible, err = newReplay(ctx, withFreeInputs(m, r.alphabet.Inputs), nil, r.options).shortestRun(ctx)
	}
	if err == nil && !possible {
		err = source.Errorf(m.File, 0, "no final state can be reached, so %s is impossible", setting.ClosedCases)
	}
	r.emptyCost = cost
	return err
}

// shortestRun returns the fewest visible transitions of a run to a final state, or NoCost if a limit is in the way.
func (r *Replay) shortestRun(ctx context.Context) (cost int, possible bool, err error) {
	j := r.newJudge(ctx)
	defer j.space.Close()
	found := align.Result{Outcome: align.Endless}
	search := func() { found = j.aligner.Finishes(align.Case{Start: r.alphabet.NoInputs()}) }
	finished, err := j.space.Limited(firstTry, search)
	if err == nil && found.Outcome == align.Endless {
		var v verdict.Verdict
		v, err = r.canFinish(ctx)
		if v == verdict.Violated {
			return 0, false, err
		}
		if err == nil && !finished {
			_, err = j.space.Limited(0, search)
		}
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	if found.Outcome == align.Endless {
		return finding.NoCost, true, err
	}
	return found.Cost, found.Outcome == align.Found, err
}

func (r *Replay) canFinish(ctx context.Context) (verdict.Verdict, error) {
	m := r.question.Model
	p, err := ctlstar.Parse(m, &source.Text{Body: finding.CanFinish})
	if err != nil {
		return verdict.Unknown, err
	}
	checked, err := ctlstar.Check(ctx, m, p, analysis.Options{Map: analysis.MapNever, MaxStates: r.options.MaxStates})
	if err != nil {
		return verdict.Unknown, err
	}
	return checked.Verdict, nil
}

// withFreeInputs returns m with one more invisible transition at each state, or for a net just one,
// which gives the inputs any values.
func withFreeInputs(m *model.Model, inputs []*expr.Var) *model.Model {
	free := *m
	free.Transitions, free.BPMN = nil, nil
	for _, t := range m.Transitions {
		free.Transitions = append(free.Transitions, new(*t))
	}
	loops := [][]model.Arc{nil}
	if !m.Net {
		loops = nil
		for p := range m.Places {
			loops = append(loops, []model.Arc{{Place: p, Weight: 1}})
		}
	}
	for _, loop := range loops {
		free.Transitions = append(free.Transitions, &model.Transition{Invisible: true, In: loop, Out: loop, Guard: expr.True, Writes: slices.Clone(inputs)})
	}
	free.Link()
	return &free
}
