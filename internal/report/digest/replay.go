package digest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/report/cases"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// ReplayFormat names the version of Replay's JSON.
const ReplayFormat = "ada-replay-digest/1"

// Replay is a log on a model.
type Replay struct {
	Head
	Model    string `json:"model"`
	Process  string `json:"process,omitempty"` // of a BPMN diagram
	Property string `json:"property"`
	Cases    int    `json:"cases"`
	Events   int    `json:"events"`
	Verdicts
	Fitting int      `json:"fitting"`
	Fitness *float64 `json:"fitness,omitempty"`

	Variables []result.Variable `json:"variables"`
	Places    []result.Place    `json:"places,omitempty"`

	Counts     []*Count `json:"counts"`     // the events that took each transition
	Deviations []*Count `json:"deviations"` // the most frequent first
	Violations []*Count `json:"violations"` // the cases that have been violated since each transition
	Causes     []Cause  `json:"causes"`
	Runs       []Run    `json:"runs"` // of the first cases that are violated, unknown or deviate
}

// Count is how often one thing happened at one activity.
type Count struct {
	Name string `json:"name"`
	// Position and Element are those of the transition. They are left out if several have the name, and nothing says which it was.
	Position *int   `json:"position,omitempty"`
	Element  string `json:"element,omitempty"`
	Kind     string `json:"kind,omitempty"` // of a deviation: a kind of move, "values", or a reason for not fitting
	Variable string `json:"variable,omitempty"`
	Count    int    `json:"count"`
	First    string `json:"first"` // case
}

// Cause is the cases that share a verdict and the reason for it.
type Cause struct {
	Verdict verdict.Verdict `json:"verdict"`
	Heading string          `json:"heading"`
	Detail  string          `json:"detail,omitempty"`
	Cases   []string        `json:"cases"`
}

// NewReplay returns the digest of a replay that has no figures.
func NewReplay(modelName, log, property string) *Replay {
	return &Replay{
		Head: Head{Format: ReplayFormat, Log: log, Notes: []string{}}, Model: modelName, Property: property,
		Variables: []result.Variable{}, Counts: []*Count{}, Deviations: []*Count{}, Violations: []*Count{}, Causes: []Cause{}, Runs: []Run{},
	}
}

// ReplayBuilder takes the cases of a log, which must have their events and runs.
type ReplayBuilder struct {
	replay  *Replay
	summary *cases.Summary
	aligned bool
	byName  map[string][]*model.Transition
	counts  map[countKey]*Count
	runs    runBudget
}

type countKey struct {
	list                 *[]*Count
	transition           *model.Transition
	name, kind, variable string
}

// BuildReplay starts a digest. If runOf names a case, only that one's run is kept.
func BuildReplay(m *model.Model, log, property string, aligned bool, runOf *string) *ReplayBuilder {
	b := &ReplayBuilder{
		replay: NewReplay(m.File, log, property), aligned: aligned, runs: newRunBudget(runOf, property),
		summary: cases.NewSummary(property, cases.Options{Aligned: aligned, Hidden: [3]bool{verdict.Holds: true}}),
		byName:  map[string][]*model.Transition{}, counts: map[countKey]*Count{},
	}
	described := result.New(m, property, "")
	b.replay.Process, b.replay.Variables, b.replay.Places = described.Process, described.Variables, described.Places
	for _, t := range m.Transitions {
		if !t.Invisible {
			b.byName[collapsed(t.Name)] = append(b.byName[collapsed(t.Name)], t)
		}
	}
	return b
}

func collapsed(name string) string { return strings.Join(strings.Fields(name), " ") }

// Add takes the next case.
func (b *ReplayBuilder) Add(found *finding.Case) {
	r := b.replay
	b.summary.Add(found)
	r.Verdicts.add(found.Verdict)
	r.Events += len(found.Events)
	deviations := len(r.Deviations)
	if found.Alignment != nil {
		b.countMoves(found)
	} else if !b.aligned {
		b.countEvents(found)
	}
	if found.Verdict == verdict.Violated && found.Event != nil {
		b.count(countKey{list: &r.Violations, transition: takenBy(found, found.Event.Number), name: found.Event.Activity}, found)
	}
	if b.runs.wants(found, len(r.Deviations) > deviations) {
		r.Runs = append(r.Runs, b.runs.take(found))
	}
}

// takenBy returns the transition that a case's alignment has for an event, if any.
func takenBy(found *finding.Case, event int) *model.Transition {
	if found.Alignment == nil {
		return nil
	}
	for _, move := range found.Alignment.Moves {
		if move.Event == event {
			return move.Transition
		}
	}
	return nil
}

func (b *ReplayBuilder) countMoves(found *finding.Case) {
	r := b.replay
	for _, move := range found.Alignment.Moves {
		key := countKey{list: &r.Deviations, transition: move.Transition, name: move.Activity, kind: string(move.Kind)}
		switch {
		case move.Kind == finding.Sync:
			key.list, key.kind = &r.Counts, ""
		case move.Foreign:
			key.kind = finding.Activity.String()
		}
		b.count(key, found)
		for _, d := range move.Values {
			b.count(countKey{&r.Deviations, move.Transition, move.Activity, "values", d.Variable}, found)
		}
	}
}

func (b *ReplayBuilder) countEvents(found *finding.Case) {
	r := b.replay
	stopped := found.Fits != verdict.Holds && found.Event != nil
	for _, event := range found.Events {
		if stopped && event.Number >= found.Event.Number {
			break
		}
		b.count(countKey{list: &r.Counts, name: event.Activity}, found)
	}
	for _, d := range found.Deviations {
		b.count(countKey{list: &r.Deviations, name: d.Activity, kind: d.Reason}, found)
	}
	if stopped && found.Fits == verdict.Violated {
		b.count(countKey{list: &r.Deviations, name: found.Event.Activity, kind: found.Reason.String()}, found)
	}
}

func (b *ReplayBuilder) count(key countKey, found *finding.Case) {
	if key.transition == nil || key.transition.Element != "" {
		key.transition = b.representative(key)
	}
	c := b.counts[key]
	if c == nil {
		c = &Count{Name: key.name, Kind: key.kind, Variable: key.variable, First: found.Name}
		if key.transition != nil {
			c.Position, c.Element = &key.transition.Index, key.transition.Element
		}
		b.counts[key] = c
		*key.list = append(*key.list, c)
	}
	c.Count++
}

// representative returns the first transition of the key's element, or else the only one of its name.
// A diagram's element may have several transitions, which count as one.
func (b *ReplayBuilder) representative(key countKey) *model.Transition {
	named := b.byName[key.name]
	if named == nil {
		named = b.byName[collapsed(key.name)]
	}
	for _, t := range named {
		if key.transition != nil && t.Element == key.transition.Element {
			return t
		}
	}
	if key.transition != nil || len(named) == 0 {
		return key.transition
	}
	if slices.ContainsFunc(named[1:], func(t *model.Transition) bool { return t.Element == "" || t.Element != named[0].Element }) {
		return nil
	}
	return named[0]
}

// Replay ends the digest.
func (b *ReplayBuilder) Replay() *Replay {
	r := b.replay
	r.Verdict, r.Cases, r.Fitting = r.together(), b.summary.Cases(), b.summary.Fitting
	if fitness, known := b.summary.Fitness(); known && b.aligned {
		r.Fitness = &fitness
	}
	slices.SortStableFunc(r.Deviations, func(x, y *Count) int { return cmp.Compare(y.Count, x.Count) })
	for _, cause := range b.summary.Causes() {
		listed := Cause{Verdict: cause.Verdict, Heading: cause.Heading, Detail: cause.Detail}
		for _, example := range cause.Examples {
			listed.Cases = append(listed.Cases, example.Case)
		}
		if !strings.HasPrefix(cause.Heading, "Deviation") { // Deviations has those
			r.Causes = append(r.Causes, listed)
		}
	}
	return r
}
