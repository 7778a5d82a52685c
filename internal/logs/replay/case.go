package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/verdict"
)

// openCase is a case that may get more events. It is small, because a table's cases all stay open to its end.
type openCase struct {
	name   string
	at     *set // nil once the case doesn't fit
	events int
	clock  rows.Clock
	*remarks
}

// remarks is what few cases have.
type remarks struct {
	event      finding.Event // since which it is violated, or that doesn't fit
	then       *set          // after the first, or before the second; nil if there is neither
	broke      finding.Reason
	blocked    *model.Transition
	given      string // the values of an event that doesn't fit
	deviations []finding.Deviation
	kept       []string
	traced     string // the values of its trace, packed
}

func (c *openCase) remark() *remarks {
	if c.remarks == nil {
		c.remarks = &remarks{}
	}
	return c.remarks
}

// advance takes a case over the event at hand, and returns the variables that it wrote without a value.
func (f *Follower) advance(c *openCase, a *activity, event finding.Event) []*expr.Var {
	m := move{broke: finding.Activity}
	if a != nil {
		m = f.follow(c.at, a)
	}
	switch {
	case m.to == nil:
		r := c.remark()
		r.event, r.then, r.broke, r.blocked = event, c.at, m.broke, m.blocked
		if a != nil {
			r.given = string(f.event.Pack(nil, a.writes))
		}
	case m.to.verdict == verdict.Violated && (c.remarks == nil || c.then == nil):
		r := c.remark()
		r.event, r.then = event, m.to
	case m.to.verdict != verdict.Violated && c.remarks != nil:
		c.then = nil
	}
	c.at = m.to
	if m.to != nil && m.broke != finding.Certain {
		c.remark().deviations = append(c.remark().deviations, finding.Deviation{Event: event, Reason: m.broke.String()})
	}
	return m.gaps
}

func (f *Follower) finding(c *openCase) finding.Case {
	found, r := finding.Case{Name: c.name}, c.remarks
	if r == nil {
		r = &remarks{}
	}
	found.Deviations, found.Kept = r.deviations, r.kept
	if c.at == nil {
		found.Event, found.Reason, found.States = &r.event, r.broke, []string{}
		if r.broke != finding.Limit {
			found.Fits, found.MayBeFinished = verdict.Violated, verdict.Violated
		}
		f.explainMisfit(&found, r)
		return found
	}
	found.Verdict, found.Reason = c.at.verdict, c.at.doubt
	found.Fits, found.MayBeFinished, found.States = verdict.Holds, f.finished(c.at), f.states(c.at)
	switch {
	case f.found.Reachable && r.deviations != nil:
		found.Verdict, found.Reason = verdict.Unknown, finding.Unmapped
		found.Detail = "The map holds only for what the model can reach, and a deviation may lead elsewhere"
	case found.Verdict == verdict.Violated:
		if r.then != nil {
			found.Event = &r.event
		}
		f.explainCondition(&found, cmp.Or(r.then, c.at))
	case found.Reason == finding.Ambiguous:
		f.explainCondition(&found, c.at)
	case found.Reason == finding.Unmapped:
		found.Detail = "The map doesn't settle it: " + cmp.Or(f.found.Reason, "a value is out of bounds, or the state can't be reached")
	case found.Reason == finding.Limit:
		found.Detail = limitDetail
	}
	return found
}

const limitDetail = "Invisible transitions lead to too many configurations, or Z3 gave up"

func (f *Follower) controlsOf(s *set) []*control {
	controls := make([]*control, len(s.configurations))
	for i, c := range s.configurations {
		controls[i] = c.at
	}
	slices.SortFunc(controls, func(a, b *control) int { return cmp.Compare(f.name(a), f.name(b)) })
	return slices.Compact(controls)
}

func (f *Follower) states(s *set) (names []string) {
	for _, c := range f.controlsOf(s) {
		names = append(names, f.name(c))
	}
	return names
}

// some lists the first few of a long list.
func some(items []string, separator string) string {
	if len(items) > 3 {
		return fmt.Sprintf("%s%s%d more", strings.Join(items[:2], separator), separator, len(items)-2)
	}
	return strings.Join(items, separator)
}

// explainCondition gives the map at each control state of a set.
func (f *Follower) explainCondition(found *finding.Case, s *set) {
	var reads []*expr.Var
	var texts, placed, sentences []string
	for _, c := range f.controlsOf(s) {
		if c.most == nil {
			continue
		}
		text, sentence := c.most.String(), "In "+f.name(c)+" it needs "+c.most.String()
		if c.most.Formula == expr.False {
			sentence = "In " + f.name(c) + " no data would do"
		} else if c.least.Formula == expr.True {
			sentence = "In " + f.name(c) + " any data would do"
		}
		reads, texts = append(reads, c.most.Reads...), append(texts, text)
		placed, sentences = append(placed, f.name(c)+": "+text), append(sentences, sentence)
	}
	found.Condition, found.Detail = strings.Join(placed, "; "), some(sentences, "; ")
	if len(slices.Compact(texts)) == 1 {
		found.Condition = texts[0]
	}
	f.addValues(found, s, expr.SortVars(reads))
}

// addValues gives those of vars that have one known value in the whole of a set, or in the event at hand.
func (f *Follower) addValues(found *finding.Case, s *set, vars []*expr.Var) {
	var spelt []string
	for _, v := range vars {
		value, known := f.event.Value(v)
		for i := 0; !v.Primed && i < len(s.configurations) && (known || i == 0); i++ {
			f.row.Unpack(s.configurations[i].values, f.live)
			other, ok := f.row.Value(v)
			value, known = other, ok && (i == 0 || other.Equal(value))
		}
		if known {
			name := v.Name
			if v.Primed {
				name += "'"
			}
			text := value.Format(v.Type)
			found.Values = append(found.Values, result.Value{Name: name, Text: text, Boolean: v.Type == expr.BoolType})
			if v.Type == expr.StringType {
				text = expr.Quote(text, `"`)
			}
			spelt = append(spelt, v.String()+" = "+text)
		}
	}
	found.Known = strings.Join(spelt, ", ")
}

func (f *Follower) explainMisfit(found *finding.Case, r *remarks) {
	a := f.activities[r.event.Activity]
	switch {
	case r.blocked != nil:
		found.Condition = r.blocked.Guard.String()
		found.Detail = "The invisible transition " + expr.Quote(r.blocked.Name, `"`) + " before it needs " + found.Condition
		f.addValues(found, r.then, slices.DeleteFunc(r.blocked.Guard.Vars(), func(v *expr.Var) bool { return v.Primed }))
	case r.broke == finding.Activity:
		found.Detail = "The model has no visible transition of that name" + source.Hint(r.event.Activity, slices.Sorted(maps.Keys(f.activities)))
	case r.broke == finding.Order:
		found.Detail, found.Known = "The model doesn't allow it where the case was", "in "+some(f.states(r.then), " or ")
	case r.broke == finding.Guard || r.broke == finding.Bounds:
		f.event.Unpack(r.given, a.writes)
		var broken []*expr.Formula
		for _, t := range a.transitions {
			if r.broke == finding.Guard {
				broken = append(broken, t.Guard)
			}
		}
		for _, v := range a.writes {
			if value, known := f.event.Value(v); r.broke == finding.Bounds && known && !v.Admits(value) {
				broken = []*expr.Formula{v.Bounds()}
			}
		}
		if r.broke == finding.Guard && len(broken) > 1 {
			broken = f.guardsWithTokens(r.then, a)
		}
		condition := expr.Or(broken...)
		found.Condition = condition.String()
		f.addValues(found, r.then, condition.Vars())
		found.Detail = "It needs " + found.Condition
	default:
		found.Detail = limitDetail
	}
}

// guardsWithTokens returns the guards of those of an activity's transitions that can have their tokens after a set.
func (f *Follower) guardsWithTokens(s *set, a *activity) (guards []*expr.Formula) {
	var reached []configuration
	f.unknowns.within(maxSteps, func() { reached, _ = f.closure(s) })
	for _, t := range a.transitions {
		if reached == nil || slices.ContainsFunc(reached, func(c configuration) bool { return t.HasTokens(c.at.marking) }) {
			guards = append(guards, t.Guard)
		}
	}
	return guards
}
