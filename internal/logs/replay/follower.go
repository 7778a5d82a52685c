package replay

import (
	"slices"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// follower takes cases through a model, an event at a time. Cases share their sets, and what an event does to a set
// is remembered, so a common path costs one look-up an event.
type follower struct {
	*Replay
	space *configs.Space
	log   *events.Log[position]
	start *configs.Set
	event *kleene.Row
	moves map[following]move
	hints map[string]string
}

// position is where an open case is. The zero position is the start.
type position struct {
	at *configs.Set // the last set that it had
	*remarks
}

// remarks is what few cases have.
type remarks struct {
	event      finding.Event // since which it is violated, or that doesn't fit
	then       *configs.Set  // after the first of these
	misfit     *misfit
	deviations []finding.Deviation
	spent      time.Duration
}

func (p *position) remark() *remarks {
	if p.remarks == nil {
		p.remarks = &remarks{}
	}
	return p.remarks
}

type following struct {
	from     *configs.Set
	activity *events.Activity
	values   string
}

// move is what an event does to a set.
type move struct {
	to      *configs.Set // nil if no configuration is left
	verdict verdict.Verdict
	misfit  *misfit     // why none is left, or what was ignored to keep going
	gaps    []*expr.Var // written with no value from the log
}

// maxFollowed keeps a log with ever new values from filling the memory.
const maxFollowed = 6 << 20

// negligible is a time that a case isn't charged, so that it needs no remarks.
const negligible = time.Millisecond

// step takes a case over an event.
func (f *follower) step(c *events.Case[position], e events.Event) error {
	p := &c.State
	if p.remarks != nil && p.misfit != nil {
		return nil
	}
	m, err := f.follow(p, e)
	if err != nil {
		return err
	}
	if m.to == nil {
		p.remark().event, p.misfit, p.then, p.at = e.Event, m.misfit, nil, nil
		return nil
	}
	p.at = m.to
	f.log.CountGaps(m.gaps)
	switch {
	case m.verdict == verdict.Violated && (p.remarks == nil || p.then == nil):
		p.remark().event, p.then = e.Event, m.to
	case m.verdict != verdict.Violated && p.remarks != nil:
		p.then = nil
	}
	if m.misfit != nil {
		p.remark().deviations = append(p.remark().deviations, finding.Deviation{Event: e.Event, Reason: m.misfit.reason.String(), Failed: m.misfit.failed})
	}
	return nil
}

func (f *follower) follow(p *position, e events.Event) (move, error) {
	if p.at == nil {
		p.at = f.start
	}
	key := following{p.at, e.Takes, e.Values}
	m, known := f.moves[key]
	if known {
		return m, nil
	}
	f.tidy()
	fresh := p.remarks == nil || p.spent < f.options.CaseTimeout/2
	finished, err := f.limited(p, func() { m = f.move(p.at, e) })
	if !finished {
		m = move{misfit: &misfit{reason: finding.Limit, detail: finding.LimitDetail}}
	}
	if finished || fresh { // other cases would take as long
		f.moves[key] = m
		f.space.Remember(160 + len(e.Values))
	}
	return m, err
}

// limited runs work on what is left of a case's time.
func (f *follower) limited(p *position, work func()) (finished bool, err error) {
	left, start := f.options.CaseTimeout, time.Now()
	if left > 0 && p.remarks != nil {
		left = max(left-p.spent, 1)
	}
	finished, err = f.space.Limited(left, work)
	if took := time.Since(start); took > negligible {
		p.remark().spent += took
	}
	return finished, err
}

func (f *follower) tidy() {
	inUse := func(yield func(*configs.Set) bool) {
		sets := []*configs.Set{f.start}
		for c := range f.log.Open() {
			sets = append(sets, c.State.at)
			if c.State.remarks != nil {
				sets = append(sets, c.State.then)
			}
		}
		for _, set := range sets {
			if set != nil && !yield(set) {
				return
			}
		}
	}
	if f.space.Tidy(maxFollowed, inUse) {
		clear(f.moves)
	}
}

// move takes any invisible transitions from a set, then a visible one of an event's name.
func (f *follower) move(from *configs.Set, e events.Event) (m move) {
	if e.Takes.Transitions == nil {
		return move{misfit: &misfit{reason: finding.Activity}}
	}
	s := f.space
	before := s.Closure(s.Assign(from, f.alphabet.Inputs, e.Values))
	clear(f.event.Known)
	f.event.Unpack(e.Values, e.Takes.Gives)
	m = f.fire(before, e.Takes, configs.Strict)
	if m.to != nil {
		return m
	}
	if before.Partial {
		return move{misfit: &misfit{reason: finding.Limit, detail: finding.LimitDetail}}
	}
	why := f.explain(from, before, e.Takes)
	for _, lenient := range []configs.Leniency{configs.IgnoreBounds, configs.IgnoreGuard} {
		if f.options.KeepGoing && m.to == nil {
			m = f.fire(before, e.Takes, lenient)
		}
	}
	m.misfit = why
	return m
}

func (f *follower) fire(from *configs.Set, a *events.Activity, lenient configs.Leniency) (m move) {
	after := f.space.Gather()
	for _, t := range a.Transitions {
		if after.Fire(from, t, f.event, lenient) {
			m.gaps = addGaps(m.gaps, t, f.event)
		}
	}
	m.to = f.space.Trim(after.Set())
	if m.to != nil {
		m.verdict = f.space.Verdict(m.to)
	}
	return m
}

// addGaps adds the variables that t writes and an event has no value for.
func addGaps(gaps []*expr.Var, t *model.Transition, event *kleene.Row) []*expr.Var {
	for _, v := range t.Writes {
		if _, known := event.Value(v.Next()); !known && !slices.Contains(gaps, v) {
			gaps = append(gaps, v)
		}
	}
	return gaps
}
