package replay

import (
	"cmp"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// move is what an event does to a set.
type move struct {
	to    *set           // nil if no configuration is left
	broke finding.Reason // why, or with --keep-going what was ignored
	// blocked is an invisible transition whose guard keeps the event from getting its tokens.
	blocked *model.Transition
	gaps    []*expr.Var // written with no value from the log
}

// leniency is what a step may ignore.
type leniency uint8

const (
	strict leniency = iota
	ignoreBounds
	ignoreGuard // and the bounds of the values that the event gives
)

// fire returns the configuration after a transition. A visible one writes the event's values.
func (f *Follower) fire(from configuration, step arc, lenient leniency) (to configuration, ok bool) {
	t, row := step.Transition, f.row
	guard := f.guards[t.Index]
	if lenient == ignoreGuard {
		guard = f.condition(expr.True)
	}
	to = (configuration{step.to, from.values, from.rest})
	if guard.Formula == expr.True && len(t.Writes) == 0 {
		return to, true
	}
	row.Unpack(from.values, f.live)
	plain := true
	for _, v := range t.Writes {
		value, known := f.event.Value(v.Next())
		known = known && !t.Invisible
		if known && lenient == strict && !v.Admits(value) {
			return to, false
		}
		row.Set(v.Next(), value, known)
		plain = plain && known && (from.rest == unconstrained || row.Known[v.Index])
	}
	allowed := guard.Judge(row)
	if allowed == verdict.Violated {
		return to, false
	}
	after := outcome{rest: from.rest}
	if !plain || allowed == verdict.Unknown {
		u := f.unknowns
		u.key = guard.Sign(appendNumbers(u.key[:0], t.Index, int(lenient), from.rest.number), row)
		for _, v := range t.Writes {
			u.key = expr.Value{Bool: row.Known[row.At(v.Next())]}.Pack(u.key, expr.BoolType)
		}
		var known bool
		after, known = u.outcomes[string(u.key)]
		if !known {
			after = u.write(from.rest, u.And(u.given(guard, row), f.gapBounds(t)), t.Writes, f.live)
			u.outcomes[string(u.key)] = after
		}
	}
	to.rest = after.rest
	if to.rest == nil || len(t.Writes)+len(after.pinned) == 0 {
		return to, to.rest != nil
	}
	for _, v := range t.Writes {
		value, known := row.Value(v.Next())
		row.Set(v, value, known)
	}
	for v, value := range after.pinned {
		row.Set(v, value, true)
	}
	to.values = f.packRow()
	return to, true
}

// gapBounds returns the bounds of what t writes and the event doesn't give.
func (f *Follower) gapBounds(t *model.Transition) *dd.Node {
	var bounds []*expr.Formula
	for _, v := range t.Writes {
		if _, known := f.row.Value(v.Next()); !known {
			bounds = append(bounds, v.Next().Bounds())
		}
	}
	return f.unknowns.From(expr.And(bounds...))
}

// follow returns what the event at hand does to a set.
func (f *Follower) follow(from *set, a *activity) move {
	f.key = f.event.Pack(appendNumbers(f.key[:0], from.number, a.number), a.writes)
	m, known := f.moves[string(f.key)]
	if known {
		return m
	}
	key := string(f.key)
	f.remembered += len(key) + 128
	if f.remembered > maxRemembered {
		clear(f.sets)
		clear(f.moves)
		f.remembered = 0
	}
	f.unknowns.renew()
	if !f.unknowns.within(maxSteps, func() { m = f.move(from, a) }) {
		m = move{broke: finding.Limit}
	}
	f.moves[key] = m
	return m
}

func (f *Follower) move(from *set, a *activity) move {
	before, partial := f.closure(from)
	var m move
	after := gathering{list: f.after[:0]}
	for lenient := strict; lenient <= ignoreGuard && len(after.list) == 0; lenient++ {
		if lenient > strict && (partial || m.broke == finding.Order || !f.keepGoing) {
			break
		}
		broke := finding.Order
		for _, c := range before {
			for _, step := range f.arcs(c.at) {
				if step.Invisible || step.Name != a.name {
					continue
				}
				if to, ok := f.fire(c, step, lenient); ok {
					after.add(f.unknowns, to)
					m.gaps = f.addGaps(m.gaps, step.Transition)
				} else if broke != finding.Bounds {
					broke = f.obstacle(step.Transition)
				}
			}
		}
		if lenient == strict && len(after.list) == 0 {
			m.broke = broke
		}
	}
	f.after = after.list
	switch {
	case len(after.list) == 0 && partial:
		m.broke = finding.Limit
	case m.broke == finding.Order:
		m.blocked = f.blocked(before, a)
		if m.blocked != nil {
			m.broke = finding.Guard
		}
	case partial:
		m.to = f.intern(after.list[:min(len(after.list), maxPartial)], true)
	case len(after.list) > 0:
		m.to = f.intern(after.list, false)
	}
	return m
}

// blocked looks beyond a closure, as if invisible transitions had no guards, for a state in which an activity has its tokens.
// It returns the transition by which the way there leaves the closure.
func (f *Follower) blocked(closure []configuration, a *activity) *model.Transition {
	first := map[*control]*model.Transition{}
	var work []*control
	for _, c := range closure {
		if _, ok := first[c.at]; !ok {
			first[c.at], work = nil, append(work, c.at)
		}
	}
	for done := 0; done < len(work) && done < len(closure)+maxLaps; done++ {
		for _, step := range f.arcs(work[done]) {
			if _, seen := first[step.to]; step.Invisible && !seen {
				first[step.to], work = cmp.Or(first[work[done]], step.Transition), append(work, step.to)
			} else if !step.Invisible && step.Name == a.name {
				return first[work[done]]
			}
		}
	}
	return nil
}

// obstacle says what kept a transition that has its tokens from firing.
func (f *Follower) obstacle(t *model.Transition) finding.Reason {
	for _, v := range t.Writes {
		if value, known := f.event.Value(v.Next()); known && !v.Admits(value) {
			return finding.Bounds
		}
	}
	return finding.Guard
}

func (f *Follower) addGaps(gaps []*expr.Var, t *model.Transition) []*expr.Var {
	for _, v := range t.Writes {
		if _, known := f.event.Value(v.Next()); !known && !slices.Contains(gaps, v) {
			gaps = append(gaps, v)
		}
	}
	return gaps
}
