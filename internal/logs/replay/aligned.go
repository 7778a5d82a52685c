package replay

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/align"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// variant is what the cases with the same activities and values share. It counts events by their index.
type variant struct {
	align.Case
	done chan struct{} // closed once the rest is filled

	found   finding.Case // with no name, and no Event
	aligned align.Result // with no Ends, and with Steps only if runs are wanted
	since   int
	gaps    []*expr.Var // once for each event that wrote one with no value from the log
	err     error
}

// keyOf appends bytes that are the same for two cases only if they are one variant.
func keyOf(key []byte, c align.Case) []byte {
	key = append(key, c.Start...)
	for _, e := range c.Events {
		key = append(binary.AppendUvarint(key, uint64(e.Takes.Number)), e.Values...)
	}
	return key
}

// judge aligns variants and gives them verdicts. It serves one goroutine at a time.
type judge struct {
	*Replay
	space   *configs.Space
	aligner *align.Aligner
	event   *kleene.Row
}

// maxAligned is about how many bytes of sets a judge remembers from case to case.
const maxAligned = 24 << 20

func (r *Replay) newJudge(ctx context.Context) *judge {
	space := configs.New(ctx, r.question)
	return &judge{r, space, align.New(space, r.alphabet, r.options.Closed), kleene.NewRow(len(r.alphabet.Model.Vars))}
}

func (j *judge) fill(v *variant) {
	defer close(v.done)
	if j.space.Tidy(maxAligned, slices.Values([]*configs.Set(nil))) {
		j.aligner.Forget()
	}
	finished, err := j.space.Limited(j.options.CaseTimeout, func() { j.align(v) })
	if !finished {
		v.found, v.err = finding.Case{Reason: finding.Limit, Detail: finding.LimitDetail}, err
	}
	v.Case = align.Case{}
}

func (j *judge) align(v *variant) {
	found, r := &v.found, j.aligner.Align(v.Case)
	switch r.Outcome {
	case align.Endless:
		found.Reason, found.Detail = finding.Limit, finding.LimitDetail
		return
	case align.Impossible:
		found.Fits, found.MayBeFinished, found.Reason = verdict.Violated, verdict.Violated, finding.Guard
		found.Detail = "No final state can be reached with the log's values for the variables that no transition writes"
		return
	case align.Found:
	}
	moves, err := align.Check(j.alphabet, v.Case, r, nil)
	if err != nil {
		j.space.Fail(err)
	}
	found.Fits, found.Alignment = verdict.Of(r.Cost == 0), &finding.Alignment{Cost: r.Cost, Worst: len(v.Events) + j.emptyCost, Moves: moves}
	if j.emptyCost == finding.NoCost {
		found.Alignment.Worst = finding.NoCost
	}
	var then *configs.Set
	if j.space.Verdict(r.Ends) == verdict.Violated {
		v.since, then = j.aligner.ViolatedSince(v.Case, moves)
	}
	j.space.Describe(found, r.Ends, then)
	for _, move := range moves {
		if move.Kind == finding.Sync && len(move.Transition.Writes) > 0 {
			j.event.Unpack(v.Events[move.Event].Values, v.Events[move.Event].Takes.Gives)
			v.gaps = append(v.gaps, addGaps(nil, move.Transition, j.event)...)
		}
	}
	if j.options.Runs {
		v.aligned = align.Result{Closed: r.Closed, Cost: r.Cost, Steps: slices.Clone(r.Steps)}
	}
}

// findingFor returns a variant's finding for one of its cases.
func (v *variant) findingFor(c align.Case) *finding.Case {
	found := v.found
	if found.Verdict == verdict.Violated && v.since >= 0 {
		found.Event = new(c.Events[v.since].Event)
	}
	if found.Alignment == nil {
		return &found
	}
	own := *found.Alignment
	own.Moves, found.Alignment = slices.Clone(own.Moves), &own
	for i, move := range own.Moves {
		if move.Event >= 0 {
			e := c.Events[move.Event]
			own.Moves[i].Event, own.Moves[i].Line, own.Moves[i].Activity = e.Number, e.Line, e.Activity
		}
	}
	return &found
}

func eventsOf(c align.Case) []finding.Event {
	all := make([]finding.Event, len(c.Events))
	for i, e := range c.Events {
		all[i] = e.Event
	}
	return all
}

// runOf spells the run of an alignment, or returns nil if there is none.
func runOf(alphabet *events.Alphabet, c align.Case, r align.Result) (run []finding.Step) {
	m := alphabet.Model
	_, err := align.Check(alphabet, c, r, func(step align.Step, at runs.Configuration) {
		spelt := finding.Step{Event: -1}
		spelt.State, spelt.Marking, spelt.Values = m.StateName(at.Marking), m.TokensByID(at.Marking), result.ValuesOf(m.Vars, at.Values)
		if step.Event >= 0 {
			spelt.Event = c.Events[step.Event].Number
		}
		if t := step.Transition; t != nil {
			spelt.Action = t.Name
			if m.Net {
				spelt.Transition = t.ID
			}
			for _, v := range t.Writes {
				spelt.Written = append(spelt.Written, v.Name)
			}
		}
		run = append(run, spelt)
	})
	if err != nil || r.Outcome != align.Found {
		return nil
	}
	return run
}
