package align

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/configs"
	"github.com/ada/ada/internal/logs/events"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// checker plays an alignment in plain arithmetic. It uses no set and no solver, so it doesn't share the search's faults.
type checker struct {
	*events.Alphabet
	Case
	tokens   []int // by place
	values   expr.Values
	event    *kleene.Row
	position int
	cost     int
	moves    []finding.Move
}

// Check returns the moves of an alignment, with the index of each one's event, once it has made sure that they explain
// the case at their cost. It shows the configuration after each step to visit, unless that is nil.
func Check(alphabet *events.Alphabet, c Case, r Result, visit func(Step, runs.Configuration)) ([]finding.Move, error) {
	m := alphabet.Model
	k := &checker{
		Alphabet: alphabet, Case: c, tokens: make([]int, len(m.Places)), values: m.Initial, event: kleene.NewRow(len(m.Vars)),
		moves: make([]finding.Move, 0, len(c.Events)+r.Cost),
	}
	for p, n := range m.Start.All() {
		k.tokens[p] = n
	}
	k.arrive()
	if visit != nil {
		visit(Step{Event: -1}, k.configuration())
	}
	endsWithEvent := true
	for i, step := range r.Steps {
		if err := k.take(step); err != nil {
			return nil, fmt.Errorf("internal fault: step %d of an alignment %w", i, err)
		}
		if step.Transition != nil {
			endsWithEvent = step.Event >= 0
		}
		if step.Transition != nil && visit != nil {
			visit(step, k.configuration())
		}
		if step.Event >= 0 {
			k.position++
			k.arrive()
		}
	}
	switch {
	case k.position != len(c.Events) || k.cost != r.Cost:
		return nil, fmt.Errorf("internal fault: an alignment has %d of %d events, and the cost %d for %d", k.position, len(c.Events), k.cost, r.Cost)
	case r.Closed && !m.IsFinal(k.configuration().Marking) || !r.Closed && !endsWithEvent:
		return nil, errors.New("internal fault: an alignment ends where it may not")
	}
	return k.moves, nil
}

func (k *checker) configuration() runs.Configuration {
	marked := map[int]int{}
	for p, n := range k.tokens {
		if n > 0 {
			marked[p] = n
		}
	}
	return runs.Configuration{Marking: model.NewMarking(marked), Values: k.values}
}

// moveTokens fires t, and reports whether it had its tokens.
func (k *checker) moveTokens(t *model.Transition) (enabled bool) {
	enabled = !slices.ContainsFunc(t.Inhibitors, func(p int) bool { return k.tokens[p] > 0 })
	for _, arc := range t.In {
		k.tokens[arc.Place] -= arc.Weight
		enabled = enabled && k.tokens[arc.Place] >= 0
	}
	for _, p := range t.Resets {
		k.tokens[p] = 0
	}
	for _, arc := range t.Out {
		k.tokens[arc.Place] += arc.Weight
	}
	return enabled
}

// arrive takes the inputs of the next event.
func (k *checker) arrive() {
	if len(k.Inputs) == 0 {
		return
	}
	k.event.Unpack(k.inputs(k.position), k.Inputs)
	k.values = slices.Clone(k.values)
	for _, v := range k.Inputs {
		if value, known := k.event.Value(v); known {
			k.values[v.Index] = value
		}
	}
}

func (k *checker) take(step Step) error {
	t, before := step.Transition, k.values
	if step.Event >= 0 && step.Event != k.position || step.Event < 0 && t == nil {
		return errors.New("has the wrong event")
	}
	if t == nil {
		k.cost++
		k.moves = append(k.moves, finding.Move{Kind: finding.LogMove, Event: step.Event, Foreign: k.Events[step.Event].Takes == k.Foreign()})
		return nil
	}
	if len(t.Writes) > 0 {
		k.values = slices.Clone(before)
	}
	for _, v := range t.Writes {
		k.values[v.Index] = step.Written[v.Index]
	}
	if !t.Allows(before, k.values) || !k.moveTokens(t) {
		return errors.New("is not enabled")
	}
	switch {
	case step.Event >= 0:
		return k.sync(t, before)
	case !t.Invisible:
		k.cost++
		k.moves = append(k.moves, finding.Move{Kind: finding.ModelMove, Activity: events.Name(t.Name), Event: -1, Transition: t})
	}
	return nil
}

func (k *checker) sync(t *model.Transition, before expr.Values) error {
	e := k.Events[k.position]
	if !slices.Contains(e.Takes.Transitions, t) {
		return errors.New("has a transition of another name")
	}
	move := finding.Move{Kind: finding.Sync, Event: k.position, Transition: t}
	k.event.Unpack(e.Values, e.Takes.Gives)
	for _, v := range t.Writes {
		logged, known := k.event.Value(v.Next())
		if written := k.values[v.Index]; known && !logged.Equal(written) {
			move.Values = append(move.Values, finding.Difference{
				Variable: v.Name, Log: logged.Format(v.Type), Model: written.Format(v.Type), Boolean: v.Type == expr.BoolType,
				Was: v.Spell(logged), Needs: broken(t, v, logged, before, k.values),
			})
		}
	}
	k.cost += len(move.Values)
	k.moves = append(k.moves, move)
	return nil
}

// broken returns what a step of t would break if it wrote another value to v: a part of v's bounds or of its guard.
func broken(t *model.Transition, v *expr.Var, value expr.Value, before, after expr.Values) string {
	row := kleene.NewRow(len(before))
	copy(row.Values, before)
	copy(row.Values[len(before):], after)
	for i := range row.Known {
		row.Known[i] = true
	}
	row.Set(v.Next(), value, true)
	for _, f := range []*expr.Formula{v.Next().Bounds(), t.Guard} {
		if c := kleene.New(f); c.Judge(row) == verdict.Violated {
			return configs.Unprimed(configs.FailedPart(c, row)).String()
		}
	}
	return ""
}
