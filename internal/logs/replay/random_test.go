package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/testing/seeded"
	"github.com/ada/ada/internal/verdict"
)

// trial is a random model, with some transitions made invisible and some names shared, and a noisy log of it.
type trial struct {
	*plain
	model   *model.Model
	options Options
	truth   []bool
	cases   [][]plainEvent
	log     bytes.Buffer
}

// drawTrial returns nil for a model whose configurations can't be listed.
func drawTrial(t *rapid.T) *trial {
	c := rapid.OneOf(oracle.Workflows(), oracle.Workflows(), oracle.Nets(), oracle.DDSAs(), oracle.Counters()).Draw(t, "model")
	m := c.Model
	for _, step := range m.Transitions {
		step.Invisible = rapid.IntRange(0, 3).Draw(t, "invisible") == 3
		step.Name = rapid.SampledFrom([]string{step.Name, step.Name, "shared"}).Draw(t, "name")
	}
	markings := oracle.Markings(m, 100)
	if len(m.Finals) == 0 || markings == nil {
		return nil
	}
	space := oracle.Explore(c, 1200, markings...)
	if !space.Closed {
		return nil
	}
	r := &trial{plain: newPlain(space), model: m}
	r.options.Property = rapid.SampledFrom([]string{finding.CanFinish, finding.CanAlwaysFinish, "E X E X true"}).Draw(t, "property")
	r.options.diagrams = m.Net && rapid.Bool().Draw(t, "diagrams")
	r.options.diagramMap = m.Net && rapid.Bool().Draw(t, "diagram of the map")
	r.options.CaseTimeout = time.Minute
	tree, _, err := syntax.ParseProperty(&source.Text{Body: r.options.Property}, syntax.Scope{IsPlace: func(string) bool { return false }})
	r.truth = oracle.NewChecker(space, false).Truth(must(tree, err))
	for number := range 4 {
		events := r.drawCase(t)
		r.cases = append(r.cases, events)
		for _, e := range events {
			row := map[string]string{rows.CaseName: strconv.Itoa(number), rows.Activity: e.name}
			for v, value := range e.given {
				row[v.Name] = value.Format(v.Type)
			}
			must(0, json.NewEncoder(&r.log).Encode(row))
		}
	}
	return r
}

// drawCase takes a run, which at times jumps, and leaves out or changes some of its values.
func (r *trial) drawCase(t *rapid.T) (events []plainEvent) {
	rarely := func(what string) bool { return rapid.IntRange(0, 7).Draw(t, what) == 7 }
	now := 0
	for range rapid.IntRange(2, 9).Draw(t, "steps") {
		if rarely("jump") {
			now = rapid.IntRange(0, len(r.Out)-1).Draw(t, "elsewhere")
		}
		if len(r.Out[now]) == 0 {
			continue
		}
		edge := rapid.SampledFrom(r.Out[now]).Draw(t, "step")
		now = edge.To
		if edge.Transition.Invisible && !rarely("logged") || rarely("lost") {
			continue
		}
		e := plainEvent{edge.Transition.Name, map[*expr.Var]expr.Value{}}
		for _, v := range r.model.Vars {
			value := r.Configs[now].Values[v.Index]
			if rapid.IntRange(0, 3).Draw(t, "noise") == 3 {
				value = rapid.SampledFrom(r.Case.Domains[v.Index]).Draw(t, "value")
			}
			if v.Max != nil && isWritten(r.model, v) && rarely("out of bounds") {
				value = expr.Value{Num: v.Max.Add(expr.One)}
			}
			if rapid.IntRange(0, 2).Draw(t, "given") < 2 && r.loggable(v, value) {
				e.given[v] = value
			}
		}
		events = append(events, e)
	}
	if events == nil {
		events = []plainEvent{{name: "unheard of"}}
	}
	return events
}

// loggable reports whether a value may go into the log. The list lets one stand for those that behave alike,
// and has the inputs that are in their domains.
func (r *trial) loggable(v *expr.Var, value expr.Value) bool {
	alike := v.Type == expr.StringType || v.Type == expr.RatType && r.Case.Ordered
	unlisted := r.Case.Ordered || r.Case.Stride.Sign() != 0 || !v.Admits(value) || slices.ContainsFunc(r.model.Vars, func(w *expr.Var) bool { return w.Type == expr.StringType })
	return !alike && (isWritten(r.model, v) || !unlisted)
}

func (r *trial) run() ([]*finding.Case, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second) // the map of a few random counters never converges
	defer cancel()
	prepared, err := Prepare(ctx, r.model, r.options, nil)
	if err != nil {
		return nil, err
	}
	return findings(prepared, r.log.String()), nil
}

func (r *trial) verdict(set []int) verdict.Verdict {
	if slices.ContainsFunc(set, func(n int) bool { return r.truth[n] != r.truth[set[0]] }) {
		return verdict.Unknown
	}
	return verdict.Of(r.truth[set[0]])
}

// compare holds a finding against the configurations in which its case may be.
func (r *trial) compare(t *rapid.T, got *finding.Case, set []int) {
	var states []string
	for _, n := range set {
		states = append(states, r.model.StateName(r.Configs[n].Marking))
	}
	slices.Sort(states)
	states = slices.Compact(states)
	want, finished := r.verdict(set), verdict.Of(slices.ContainsFunc(r.closure(set), r.Final))
	if got.Verdict != want && got.Reason != finding.Unmapped || got.MayBeFinished != finished ||
		!slices.Equal(got.States, states) || got.Markings != strconv.Itoa(len(states)) {
		t.Fatalf("%+v\n%sgot %+v\nwant %s, finished %s, in %v", r.options, &r.log, got, want, finished, states)
	}
}

func expectMany(t *testing.T, counts map[string]int, kinds ...string) {
	t.Helper()
	t.Log(counts)
	for _, kind := range kinds {
		if counts[kind] < 5 {
			t.Errorf("only %d cases of the kind %q", counts[kind], kind)
		}
	}
}

func TestReplayAgreesWithAList(t *testing.T) {
	counts := map[string]int{}
	seeded.Check(t, 300, func(t *rapid.T) {
		r := drawTrial(t)
		if r == nil {
			return
		}
		for i, got := range must(r.run()) {
			sets := r.follow(r.cases[i])
			counts[got.Reason.String()]++
			switch {
			case got.Reason == finding.Limit:
				continue
			case len(sets) < len(r.cases[i]):
				if got.Fits != verdict.Violated || got.Verdict != verdict.Unknown || got.Event.Number != len(sets) {
					t.Fatalf("event %d doesn't fit:\n%sgot %+v", len(sets), &r.log, got)
				}
				continue
			case got.Fits != verdict.Holds:
				t.Fatalf("the case fits:\n%sgot %+v", &r.log, got)
			}
			r.compare(t, got, sets[len(sets)-1])
			counts[got.Verdict.String()]++
			since := len(sets)
			for since > 0 && r.verdict(sets[since-1]) == verdict.Violated {
				since--
			}
			if got.Verdict == verdict.Violated && got.Event.Number != since {
				t.Fatalf("violated since event %d:\n%sgot %+v", since, &r.log, got.Event)
			}
		}
	})
	expectMany(t, counts, "holds", "violated", "ambiguous", "activity", "order", "guard", "bounds")
}

func TestAlignmentsAgreeWithAShortestPathSearch(t *testing.T) {
	counts := map[string]int{}
	seeded.Check(t, 450, func(t *rapid.T) {
		r := drawTrial(t)
		if r == nil {
			return
		}
		r.options.Align, r.options.Closed = true, rapid.Bool().Draw(t, "closed")
		empty, emptyEnds := r.align(nil, r.options.Closed)
		all, err := r.run()
		if err != nil {
			hasEnds := func(events []plainEvent) bool { _, ends := r.align(events, true); return ends != nil }
			if !strings.Contains(err.Error(), "no final state can be reached") || emptyEnds != nil || slices.ContainsFunc(r.cases, hasEnds) {
				t.Fatal(err)
			}
			counts["refused"]++
			return
		}
		for i, got := range all {
			cost, ends := r.align(r.cases[i], r.options.Closed)
			a := got.Alignment
			switch {
			case got.Reason == finding.Limit:
				counts["limit"]++
				continue
			case ends == nil && a == nil && len(r.model.Vars) > 0 && got.Fits == verdict.Violated:
				continue
			case ends == nil || a == nil || a.Cost != cost || got.Fits != verdict.Of(cost == 0) || emptyEnds != nil && a.Worst != len(r.cases[i])+empty:
				t.Fatalf("%+v\n%sgot %+v %+v\nwant the cost %d, and %d with no events", r.options, &r.log, got, a, cost, empty)
			}
			r.compare(t, got, ends)
			if r.options.Closed && len(r.model.Vars) == 0 && len(r.model.Finals) == 1 {
				counts["closed, with no data"]++
			}
			counts[got.Verdict.String()]++
			for _, move := range a.Moves {
				counts[string(move.Kind)]++
				counts["values"] += len(move.Values)
			}
		}
	})
	expectMany(t, counts, "holds", "violated", "unknown", "sync", "log", "model", "values", "refused", "closed, with no data")
	if counts["limit"] > 10 {
		t.Errorf("%d cases met a limit", counts["limit"])
	}
}
