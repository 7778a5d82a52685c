package crosscheck

import (
	"slices"
	"strconv"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logs/eval"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/verdict"
)

const (
	maxMarkings       = 150
	maxConfigurations = 6000
	maxReachable      = 600 // in a net that is unbounded without its guards
)

// explore lists every configuration that a map of c speaks of. They are the reachable ones if states is nil.
func explore(c *oracle.Case) (space *oracle.Space, states []model.Marking) {
	states = oracle.Markings(c.Model, maxMarkings)
	if states == nil {
		return oracle.Explore(c, maxReachable), nil
	}
	for p := range c.Model.Places {
		if !c.Model.Net && !slices.Contains(states, model.State(p)) {
			states = append(states, model.State(p))
		}
	}
	return oracle.Explore(c, maxConfigurations, states...), states
}

func (x *trial) compareVerdict(r *result.Result, holds bool) {
	if r.Verdict == verdict.Of(!holds) {
		x.Fatalf("wrong verdict: %s", r.Verdict)
	}
}

// compareMap demands that at_least implies the truth, and the truth at_most, in every configuration.
func (x *trial) compareMap(r *result.Result, space *oracle.Space, states []model.Marking, truth []bool) {
	m, configs := space.Case.Model, space.Configs
	if r.Scope == result.ScopeReachable {
		configs, states = configs[:space.Reachable], nil
	}
	if r.Markings != "" && states != nil && r.Markings != strconv.Itoa(len(states)) {
		x.Fatalf("%s markings for %d control states", r.Markings, len(states))
	}
	if r.Diagram != nil {
		x.compareDiagram(r, space, configs, states, truth)
	}
	if r.Map == nil {
		return
	}
	if states != nil && len(r.Map) != len(states) {
		x.Fatalf("the map has %d entries for %d control states", len(r.Map), len(states))
	}
	entries := map[string][2]*expr.Formula{}
	for _, entry := range r.Map {
		atLeast, atMost := x.bounds(m, r, entry)
		entries[entry.State] = [2]*expr.Formula{atLeast, atMost}
	}
	for n, c := range configs {
		bounds, known := entries[m.StateName(c.Marking)]
		if env := c.Values.Env(); !known || bounds[0].Eval(env) && !truth[n] || truth[n] && !bounds[1].Eval(env) {
			x.Fatalf("wrong map: at %s the truth is %v, and the bounds are %v", space.Describe(n), truth[n], bounds)
		}
	}
}

// compareDiagram follows a map's diagram from its JSON form, in every configuration and just beside the control states.
func (x *trial) compareDiagram(r *result.Result, space *oracle.Space, configs []oracle.Config, states []model.Marking, truth []bool) {
	m := space.Case.Model
	saved, err := eval.New(r)
	if err != nil {
		x.Fatal(err)
	}
	at := func(k model.Marking, values expr.Values) verdict.Verdict {
		row := map[string]any{}
		for i, v := range m.Vars {
			row[v.Name] = values[i].Format(v.Type)
		}
		got, err := saved.At(m.StateName(k), row)
		if err != nil {
			x.Fatal(err)
		}
		return got
	}
	for n, c := range configs {
		if got := at(c.Marking, c.Values); got == verdict.Of(!truth[n]) || r.Exact && got == verdict.Unknown {
			x.Fatalf("wrong diagram: %s at %s", got, space.Describe(n))
		}
	}
	for _, k := range states {
		more := (&model.Transition{Out: []model.Arc{{Place: len(k) % len(m.Places), Weight: 1}}}).Fire(k)
		if m.Net && !slices.Contains(states, more) && at(more, m.Initial) != verdict.Unknown {
			x.Fatalf("the diagram takes %s for a control state", m.StateName(more))
		}
	}
}

// configuration reads a step of a run.
func (x *trial) configuration(m *model.Model, step result.Step) oracle.Config {
	tokens := map[int]int{}
	for p, place := range m.Places {
		tokens[p] = step.Marking[place.ID]
		if !m.Net && place.Name == step.State {
			tokens[p] = 1
		}
	}
	c := oracle.Config{Marking: model.NewMarking(tokens)}
	if m.StateName(c.Marking) != step.State || len(step.Values) != len(m.Vars) {
		x.Fatalf("malformed step %+v", step)
	}
	for i, v := range m.Vars {
		value, err := expr.ParseValue(v.Type, step.Values[i].Text)
		if err != nil || step.Values[i].Name != v.Name || !v.Admits(value) {
			x.Fatalf("bad value of %s in %+v: %v", v, step, err)
		}
		c.Values = append(c.Values, value)
	}
	return c
}

// follow checks that the model can take steps from a configuration, and returns them as legs, and where they end.
// A leg leads to -1 if the space, being cut short, lacks its end.
func (x *trial) follow(space *oracle.Space, at oracle.Config, steps []result.Step) (legs []oracle.Leg, end oracle.Config) {
	m := space.Case.Model
	for _, step := range steps {
		to, leg := x.configuration(m, step), oracle.Leg{To: -1}
		if n, found := space.Find(to); found {
			leg.To = n
		}
		if step.Repeat == "" {
			leg.Steps = append(leg.Steps, slices.DeleteFunc(m.TransitionsNamed(step.Action), func(t *model.Transition) bool {
				return m.Net && t.ID != step.Transition || !t.HasTokens(at.Marking) || t.Fire(at.Marking) != to.Marking || !t.Allows(at.Values, to.Values)
			}))
		} else if rounds, err := step.Repeat.Int64(); err == nil {
			for i := range int(rounds) * len(step.Actions) {
				leg.Steps = append(leg.Steps, m.TransitionsNamed(step.Actions[i%len(step.Actions)]))
			}
		}
		if len(leg.Steps) == 0 || len(leg.Steps[0]) == 0 || space.Closed && leg.To < 0 {
			x.Fatalf("the step %+v of %+v is impossible", step, steps)
		}
		legs, at = append(legs, leg), to
	}
	return legs, at
}

// followRun is follow for a run whose first step is the initial configuration.
func (x *trial) followRun(space *oracle.Space, run []result.Step) ([]oracle.Leg, oracle.Config) {
	m := space.Case.Model
	start := x.configuration(m, run[0])
	if start.Marking != m.Start || !slices.EqualFunc(start.Values, m.Initial, expr.Value.Equal) {
		x.Fatalf("the run starts with %+v", run[0])
	}
	return x.follow(space, start, run[1:])
}
