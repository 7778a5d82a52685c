package soundness

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/readable"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
)

// describer spells the parts of problems, from the sets of one engine.
type describer struct {
	system  *space.System
	printer *readable.Printer
}

// problemAt returns a problem in a marking.
func problemAt(kind string, m *model.Model, k model.Marking) result.Problem {
	return result.Problem{Kind: kind, State: m.StateName(k), Marking: m.TokensByID(k)}
}

// problemOf returns a problem of a transition.
func problemOf(kind string, m *model.Model, t *model.Transition) result.Problem {
	p := result.Problem{Kind: kind, Transition: t.ID, Name: t.Name, Line: t.Line}
	if !m.Net {
		p.Position = &t.Index
	}
	return p
}

func locate(p *result.Problem, m *model.Model, k model.Marking) {
	p.State, p.Marking = m.StateName(k), m.TokensByID(k)
}

func labels(m *model.Model, places []int) (labels []string) {
	for _, p := range places {
		labels = append(labels, m.PlaceLabel(p))
	}
	return labels
}

// steps replays a run and spells it. It returns nil if the run is too long for that.
func (d describer) steps(run runs.Run) []result.Step {
	err := run.Replay(runs.Observer{})
	if errors.Is(err, runs.ErrTooLong) {
		return nil
	}
	if err != nil {
		d.system.Fail(err)
	}
	return run.Steps()
}

// waiting says what keeps t from firing in a marking.
func (d describer) waiting(t *model.Transition, k model.Marking) result.Waiting {
	m, w := d.system.Model, result.Waiting{Transition: t.ID, Name: t.Name, Line: t.Line}
	if needs := d.system.Needs(t); needs != dd.True {
		w.Needs = d.spellNeeds(t, needs)
	}
	for _, arc := range t.In {
		if k.Tokens(arc.Place) < arc.Weight {
			w.Lacks = append(w.Lacks, m.PlaceLabel(arc.Place))
		}
	}
	for _, p := range t.Inhibitors {
		if k.Tokens(p) > 0 {
			w.Blocks = append(w.Blocks, m.PlaceLabel(p))
		}
	}
	return w
}

// maxRespelt is the largest diagram of a guard that is put in other words.
const maxRespelt = 300

// spellNeeds keeps a large guard as it was written, where it can. A decision tree is short that way,
// and very long in any one order of its variables.
func (d describer) spellNeeds(t *model.Transition, needs *dd.Node) *result.Condition {
	if needs.Size() > maxRespelt {
		writes := func(f *expr.Formula) bool {
			return slices.ContainsFunc(f.Vars(), func(v *expr.Var) bool { return v.Primed })
		}
		written := expr.And(slices.DeleteFunc(t.Guard.Operands(expr.OpAnd), writes)...)
		if d.system.Set(written) == needs {
			return result.ConditionOf(written)
		}
	}
	return d.printer.Condition(needs)
}

// heldBack returns the transitions that have their tokens in k, and then those that have some of them.
// Where the data holds some back, a transition that waits elsewhere is only a consequence, and is left out.
func heldBack(m *model.Model, k model.Marking) []*model.Transition {
	enabled, stuck := m.Enabled(k), map[int]bool{}
	for _, t := range enabled {
		for _, arc := range t.In {
			stuck[arc.Place] = true
		}
	}
	waits := func(arc model.Arc) bool { return k.Tokens(arc.Place) > 0 && (enabled == nil || stuck[arc.Place]) }
	return append(enabled, slices.DeleteFunc(slices.Clone(m.Transitions), func(t *model.Transition) bool {
		return t.HasTokens(k) || !slices.ContainsFunc(t.In, waits)
	})...)
}

// confirmDeadlock checks the end of a run into a deadlock.
func (d describer) confirmDeadlock(run runs.Run) {
	if end := run.End(); d.system.Model.IsFinal(end.Marking) || !d.system.IsStuck(end.Marking, end.Values) {
		d.system.Fail(errors.New("internal fault: the run doesn't end in a deadlock"))
	}
}

// unlistedString returns a string variable whose values aren't listed, and with a value that no guard names
// some of a set holds. It returns nil if there is none.
func (d describer) unlistedString(set *dd.Node) (found *expr.Var) {
	set.Walk(func(f *dd.Node) bool {
		open := f.Axis.Type() == expr.StringType && f.Axis.Single() && !f.Axis.Vars[0].Bounded()
		if found == nil && open && f.Kids[0] != dd.False {
			found = f.Axis.Vars[0]
		}
		return found == nil
	})
	return found
}

// overlap is what a bound on the possible values wrongly has of needs.
func (d describer) overlap(possible, needs *dd.Node) *dd.Node {
	if d.system.Empty(d.system.And(possible, needs)) {
		return dd.False
	}
	return needs
}

// instead spells the values that are possible where a transition has its tokens, none of which it needs.
func (d describer) instead(possible, needs *dd.Node) *result.Condition {
	return d.printer.Condition(d.system.Minus(d.system.Prune(possible), d.overlap(possible, needs)))
}

// leftOver returns the places on which k has more tokens than the first final marking that it covers.
func leftOver(m *model.Model, k model.Marking) (places []int) {
	final := m.Finals[m.CoveredFinal(k)]
	for p, tokens := range k.All() {
		if tokens > final.Tokens(p) {
			places = append(places, p)
		}
	}
	return places
}
