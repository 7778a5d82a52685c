// Package repair proposes changes of guards that make a model sound.
//
// A beam search cures one problem at a time, on a graph of markings that all its candidates share, since guards
// don't change it. It corrects a comparison or a constant, loosens a guard by what is stuck before it, or tightens
// guards to the largest region from which the model can finish (the supervisor of Ramadge and Wonham, 1987).
// Where that graph is too large, the search follows the diagnosis instead (large.go).
//
// The search only proposes. Each repair is written into the file, read again and checked by package soundness.
package repair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rewrite"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/soundness"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

// DefaultMost is how many repairs are proposed if Options.Most is 0.
const DefaultMost = 3

// Options are the settings of a search. The zero value has the defaults.
type Options struct {
	By              string // result.Restrict or result.Extend allows only that kind of change to a guard
	Most            int
	KeepTransitions bool
	// Fit, if set, sets a model against a log.
	Fit      func(context.Context, *model.Model) (result.Fit, error) `json:"-"`
	Progress func(phase string, states int)                          `json:"-"`
}

// Found is the answer, with the file of each of its repairs.
type Found struct {
	Answer *result.Repairs
	Files  [][]byte
}

// Unknown returns the answer that stands where nothing was found.
func Unknown(file, reason string) *Found {
	return &Found{Answer: &result.Repairs{Format: result.RepairFormat, Model: file, Reason: reason, Repairs: []result.Repair{}, Notes: []string{}}}
}

// work is the search for the repairs of one file.
type work struct {
	options Options
	answer  *result.Repairs
	files   [][]byte
	model   *model.Model
	file    *rewrite.File
	read    func([]byte) (*model.Model, error)
	check   analysis.Options
}

// Find looks for repairs of the model that read makes of data. When ctx's deadline passes,
// the answer has those that are checked by then.
func Find(ctx context.Context, data []byte, read func([]byte) (*model.Model, error), o Options) (*Found, error) {
	m, err := read(data)
	if err != nil {
		return nil, err
	}
	if m.BPMN != nil {
		return nil, source.Errorf(m.File, 0, "ada can't repair a BPMN diagram, only a data Petri net or a DDSA; its diagnosis names the conditions to change")
	}
	o.Most = cmp.Or(o.Most, DefaultMost)
	w := &work{options: o, answer: Unknown(m.File, "").Answer, model: m, read: read}
	w.answer.Notes = append(w.answer.Notes, m.Notes...)
	w.check = analysis.Options{Map: analysis.MapNever, Solver: smt.New(), Progress: o.Progress}
	defer w.check.Solver.Close()
	w.file, err = rewrite.Open(m, data)
	if err == nil {
		err = w.run(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &Found{w.answer, w.files}, nil
}

func (w *work) run(ctx context.Context) error {
	if w.options.Fit != nil {
		fit, err := w.options.Fit(ctx, w.model)
		if err != nil {
			return err
		}
		w.answer.Fit = &fit
	}
	diagnosis, err := soundness.Check(ctx, w.model, w.check)
	switch {
	case err != nil:
		return err
	case diagnosis.Verdict == verdict.Holds:
		w.answer.Verdict = verdict.Holds
		return nil
	case diagnosis.Verdict == verdict.Unknown:
		w.answer.Reason = "it is not known whether the model is sound: " + diagnosis.Reason
		return nil
	}
	searching, cancel := halfOf(ctx)
	defer cancel()
	s := &search{work: w, ctx: searching, problem: diagnosis.Problems[0]}
	outcome, err := analysis.Run(searching, w.model, result.Sound, w.check, s.run)
	if err != nil {
		return err
	}
	if s.impossible != "" {
		w.answer.Verdict, w.answer.Reason = verdict.Violated, s.impossible
		return nil
	}
	if err := w.propose(ctx, s.ranked()); err != nil {
		return err
	}
	if w.answer.Verdict == verdict.Unknown {
		w.answer.Reason = s.account(outcome.Reason)
	}
	return nil
}

// halfOf leaves half of ctx's time for checking what the search finds.
func halfOf(ctx context.Context) (context.Context, context.CancelFunc) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(deadline)/2)
	}
	return context.WithCancel(ctx)
}

// maxRejected is how many of the search's repairs may fail their check before the rest are dropped.
const maxRejected = 20

// propose takes the best of the repairs whose files are sound.
func (w *work) propose(ctx context.Context, repairs []proposal) error {
	var taken []proposal
	rejected := 0
	for _, p := range repairs {
		if len(taken) == w.options.Most || rejected == maxRejected {
			break
		}
		if slices.ContainsFunc(taken, p.addsNothingTo) {
			continue
		}
		data, sound, err := w.confirm(ctx, p)
		if err != nil {
			return err
		}
		if !sound {
			rejected++
			continue
		}
		taken = append(taken, p)
		w.answer.Verdict = verdict.Holds
		w.files = append(w.files, data)
		w.answer.Repairs = append(w.answer.Repairs, w.describe(p, len(taken)))
	}
	return nil
}

// confirm writes a repair into the file, and reports whether that reads as the model meant, and is sound.
func (w *work) confirm(ctx context.Context, p proposal) (data []byte, sound bool, err error) {
	guards := map[int]string{}
	var removed []int
	for _, c := range p.changes {
		if c.kind == result.Remove {
			removed = append(removed, c.transition)
		} else {
			guards[c.transition] = c.text
		}
	}
	data, err = w.file.With(guards, removed)
	if err != nil {
		return nil, false, err
	}
	repaired, err := w.read(data)
	if err != nil || !sameButForGuards(w.model, repaired, removed) {
		return nil, false, nil //nolint:nilerr // a dialect may have no way to say the change
	}
	diagnosis, err := soundness.Check(ctx, repaired, w.check)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, false, nil
	}
	return data, err == nil && diagnosis.Verdict == verdict.Holds, err
}

// sameButForGuards compares what a reader may infer from guards and arcs: variables, writes, and markings.
func sameButForGuards(old, repaired *model.Model, removed []int) bool {
	kept := slices.DeleteFunc(slices.Clone(old.Transitions), func(t *model.Transition) bool { return slices.Contains(removed, t.Index) })
	return old.Start == repaired.Start && slices.Equal(old.Finals, repaired.Finals) &&
		slices.EqualFunc(kept, repaired.Transitions, func(t, u *model.Transition) bool {
			return t.ID == u.ID && slices.Equal(names(t.Writes), names(u.Writes))
		})
}

// describe spells the repair with a number, and notes what its tool can't read.
func (w *work) describe(p proposal, number int) result.Repair {
	var r result.Repair
	if w.options.Fit != nil {
		r.Fit = &p.fit
	}
	for _, c := range p.changes {
		t := w.model.Transitions[c.transition]
		r.Changes = append(r.Changes, result.Change{
			Kind: c.kind, Transition: t.ID, Name: t.Name, Line: t.Line, Was: w.file.Guard(t), Guard: c.text, Cures: c.cures,
		})
		if tool := w.file.Foreign(t, c.guard); tool != "" && w.file.Foreign(t, t.Guard) == "" {
			w.answer.Notes = append(w.answer.Notes, fmt.Sprintf("in repair %d, %s has no way to say the guard of %q, so only ada reads it", number, tool, t.Name))
		}
	}
	return r
}
