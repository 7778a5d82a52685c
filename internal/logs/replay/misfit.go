package replay

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// misfit says why an event doesn't fit, in the fields of a finding.
type misfit struct {
	reason                           finding.Reason
	condition, failed, known, detail string
	values                           result.Values
}

// explain says why the event at hand has no step from before, the closure of the set from.
func (f *follower) explain(from, before *configs.Set, a *events.Activity) *misfit {
	s := f.space
	var guards []*expr.Formula
	var enabling *configs.Set
	for _, t := range a.Transitions {
		with := s.Enabling(before, t)
		if with == nil {
			continue
		}
		if v := f.outOfBounds(t); v != nil {
			return f.breaks(finding.Bounds, "It", v.Bounds(), with)
		}
		guards, enabling = append(guards, t.Guard), s.Union(enabling, with)
	}
	if enabling != nil {
		return f.breaks(finding.Guard, "It", expr.Or(guards...), enabling)
	}
	t := s.Blocker(before, a.Transitions)
	if t == nil {
		return &misfit{reason: finding.Order, detail: "The model doesn't allow it where the case was", known: "in " + s.Whereabouts(from)}
	}
	event := f.event
	defer func() { f.event = event }()
	f.event = kleene.NewRow(len(s.Model.Vars)) // what t writes doesn't come from the event
	return f.breaks(finding.Guard, "The invisible transition "+expr.Quote(t.Name, `"`)+" before it", t.Guard, s.Enabling(before, t))
}

// outOfBounds returns a primed variable that t writes, and to which the event at hand gives a value that it can't have.
func (f *follower) outOfBounds(t *model.Transition) *expr.Var {
	i := slices.IndexFunc(t.Writes, func(v *expr.Var) bool {
		value, known := f.event.Value(v.Next())
		return known && !v.Admits(value)
	})
	if i < 0 {
		return nil
	}
	return t.Writes[i].Next()
}

// breaks returns the misfit of the event at hand, whose subject needs a condition in a set.
func (f *follower) breaks(reason finding.Reason, subject string, condition *expr.Formula, in *configs.Set) *misfit {
	f.space.FillKnown(f.event, in)
	failed := configs.FailedPart(kleene.New(condition), f.event)
	why := &misfit{reason: reason, condition: condition.String(), failed: "needs " + configs.Unprimed(failed).String()}
	why.detail = subject + " " + why.failed
	why.values, why.known = configs.KnownValues(f.event, condition.Vars())
	reads := failed.Vars()
	switch known, text := configs.KnownValues(f.event, reads); {
	case len(known) == 0:
	case len(reads) == 1:
		value, _ := f.event.Value(reads[0])
		why.failed += ", was " + reads[0].Spell(value)
	default:
		why.failed += ", had " + text
	}
	return why
}
