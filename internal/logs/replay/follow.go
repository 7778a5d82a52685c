package replay

import (
	"context"
	"slices"

	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/align"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// follow is Run for plain replay.
func (r *Replay) follow(ctx context.Context, log *events.Log[position], report func(*finding.Case) error) error {
	space := configs.New(ctx, r.question)
	defer space.Close()
	f := &follower{
		Replay: r, space: space, log: log, event: kleene.NewRow(len(r.alphabet.Model.Vars)),
		moves: map[following]move{}, hints: map[string]string{},
	}
	if _, err := space.Limited(0, func() { f.start = space.Start() }); err != nil {
		return err
	}
	step := f.step
	if r.options.Runs {
		step = nil
	}
	return log.Run(step, func(c *events.Case[position]) error {
		found, err := f.end(c)
		if err != nil {
			return err
		}
		return report(found)
	})
}

// end takes a case over its last events, and says what became of it.
func (f *follower) end(c *events.Case[position]) (*finding.Case, error) {
	var taken []events.Event
	for e := range f.log.Waiting(c) {
		if err := f.step(c, e); err != nil {
			return nil, err
		}
		if f.options.Runs {
			taken = append(taken, e)
		}
	}
	found := &finding.Case{Name: c.Name, Kept: c.Kept()}
	err := f.conclude(found, c)
	if f.options.Runs {
		f.offerRun(found, align.Case{Start: f.log.Start(c), Events: taken})
	}
	c.State = position{} // its sets need not be kept any more
	return found, err
}

func (f *follower) conclude(found *finding.Case, c *events.Case[position]) error {
	p := &c.State
	var r remarks
	if p.remarks != nil {
		r = *p.remarks
	}
	found.Deviations = r.deviations
	if r.misfit != nil {
		f.describeMisfit(found, r.misfit, r.event)
		return nil
	}
	found.Fits = verdict.Holds
	if p.at != nil && p.at.Described() {
		f.space.Describe(found, p.at, nil)
		return nil
	}
	f.tidy()
	finished, err := f.limited(p, func() {
		if p.at == nil {
			p.at = f.space.Assign(f.start, f.alphabet.Inputs, f.log.Start(c))
		}
		f.space.Describe(found, p.at, r.then)
	})
	if !finished && found.Markings == "" {
		found.Verdict, found.Reason, found.Detail = verdict.Unknown, finding.Limit, finding.LimitDetail
	}
	if found.Verdict == verdict.Violated && r.then != nil {
		found.Event = new(r.event)
	}
	return err
}

func (f *follower) describeMisfit(found *finding.Case, why *misfit, event finding.Event) {
	found.Event, found.Reason, found.Detail = &event, why.reason, why.detail
	found.Condition, found.Failed, found.Values, found.Known = why.condition, why.failed, why.values, why.known
	if why.reason != finding.Limit {
		found.Fits, found.MayBeFinished, found.Markings = verdict.Violated, verdict.Violated, "0"
	}
	if why.reason == finding.Activity {
		found.Detail = "The model has no visible transition of that name" + f.hint(event.Activity)
	}
}

// hint suggests an activity of the model for a name that it lacks.
func (f *follower) hint(name string) string {
	hint, known := f.hints[name]
	if !known {
		hint = source.Hint(name, f.alphabet.Names())
		if len(f.hints) < maxHints {
			f.hints[name] = hint
		}
	}
	return hint
}

const maxHints = 1000

// offerRun gives a finding its Events, and as its Run an alignment of those that fit.
func (f *follower) offerRun(found *finding.Case, c align.Case) {
	found.Events = eventsOf(c)
	stops := func(e events.Event) bool {
		return found.Fits != verdict.Holds && e.Number == found.Event.Number || len(found.Deviations) > 0 && e.Number == found.Deviations[0].Number
	}
	if i := slices.IndexFunc(c.Events, stops); i >= 0 {
		c.Events = c.Events[:i]
	}
	found.Run = func() (run []finding.Step) {
		aligner := align.New(f.space, f.alphabet, false)
		_, _ = f.space.Limited(f.options.CaseTimeout, func() { run = runOf(f.alphabet, c, aligner.Align(c)) }) // no run is the answer
		return run
	}
}
