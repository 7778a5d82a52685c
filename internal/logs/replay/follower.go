// Package replay takes the cases of an event log through a model, and judges each by a property's map.
//
// A case is the set of its possible configurations. Values that the log gives stay plain values, and guards on them
// are just evaluated. Only the others go into a decision diagram, and only a hard diagram goes to Z3.
// Cases share equal sets, and what an event does to a set is remembered, so a common path costs one look-up an event.
package replay

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/finding"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
	"github.com/ada/ada/smt"
)

// Follower follows cases through one model. It serves one goroutine at a time.
type Follower struct {
	model     *model.Model
	found     *ctlstar.Map
	keepGoing bool

	live       []*expr.Var // those that a guard or the property reads; a configuration has no others
	guards     []*kleene.Condition
	activities map[string]*activity
	controls   map[model.Marking]*control
	conditions map[*expr.Formula]*kleene.Condition
	unknowns   *unknowns
	start      *set

	row   *kleene.Row // the configuration at hand, and what a step from it writes
	event *kleene.Row // the values of the event at hand, as primed variables
	key   []byte

	before, after []configuration // room for a move

	sets       map[string]*set
	moves      map[string]move
	remembered int // about how many bytes sets and moves hold
}

// maxRemembered keeps a log with ever new values from filling the memory.
const maxRemembered = 6 << 20

// activity is the visible transitions of one name.
type activity struct {
	number      int
	name        string
	transitions []*model.Transition
	writes      []*expr.Var // primed
}

// control is a control state, with what has been found out about it.
type control struct {
	number      int
	marking     model.Marking
	name        string
	final       bool
	least, most *kleene.Condition // nil if the map lacks the state
	arcs        []arc
	expanded    bool
}

type arc struct {
	*model.Transition
	to *control
}

// configuration stands for all those that have its known values, and whose other values meet its constraint.
type configuration struct {
	at     *control
	values string // of the live variables, packed
	rest   *constraint
}

// set is where a case may be. Apart from finished, it never changes.
type set struct {
	configurations []configuration
	number         int
	partial        bool // a limit was reached, so the case may be elsewhere too
	verdict        verdict.Verdict
	doubt          finding.Reason // why the verdict is unknown
	finished       verdict.Verdict
	finishedKnown  bool
}

// New returns a follower that judges by found, the map of p. Close it after use; the solver stays the caller's.
func New(ctx context.Context, m *model.Model, p *ctlstar.Property, found *ctlstar.Map, solver *smt.Solver, keepGoing bool) (f *Follower, err error) {
	defer symbolic.Catch(&err)
	f = &Follower{
		model: m, found: found, keepGoing: keepGoing, live: p.Reads(), unknowns: newUnknowns(ctx, solver),
		activities: map[string]*activity{}, controls: map[model.Marking]*control{}, conditions: map[*expr.Formula]*kleene.Condition{},
		row: kleene.NewRow(len(m.Vars)), event: kleene.NewRow(len(m.Vars)), sets: map[string]*set{}, moves: map[string]move{},
	}
	for _, t := range m.Transitions {
		f.guards = append(f.guards, kleene.New(t.Guard))
		f.live = append(f.live, slices.DeleteFunc(t.Guard.Vars(), func(v *expr.Var) bool { return v.Primed })...)
		f.addActivity(t.Name, t)
	}
	f.live = expr.SortVars(f.live)
	for _, v := range f.live {
		f.row.Set(v, m.Initial[v.Index], true)
	}
	f.start = f.intern([]configuration{{f.control(m.Start), f.packRow(), unconstrained}}, false)
	return f, nil
}

// Close frees what the follower holds.
func (f *Follower) Close() { f.unknowns.Close() }

func (f *Follower) addActivity(name string, t *model.Transition) {
	if t.Invisible {
		return
	}
	a := f.activities[name]
	if a == nil {
		a = &activity{number: len(f.activities), name: name}
		f.activities[name] = a
	}
	a.transitions = append(a.transitions, t)
	for _, v := range t.Writes {
		a.writes = append(a.writes, v.Next())
	}
	a.writes = expr.SortVars(a.writes)
}

func (f *Follower) packRow() string {
	f.key = f.row.Pack(f.key[:0], f.live)
	return string(f.key)
}

func (f *Follower) control(k model.Marking) *control {
	c := f.controls[k]
	if c == nil {
		c = &control{number: len(f.controls), marking: k, final: f.model.IsFinal(k)}
		if least, most, known := f.found.At(k); known {
			c.least, c.most = f.condition(least), f.condition(most)
		}
		f.controls[k] = c
	}
	return c
}

func (f *Follower) condition(formula *expr.Formula) *kleene.Condition {
	if f.conditions[formula] == nil {
		f.conditions[formula] = kleene.New(formula)
	}
	return f.conditions[formula]
}

func (f *Follower) arcs(c *control) []arc {
	if !c.expanded {
		c.expanded = true
		for _, t := range f.model.Enabled(c.marking) {
			c.arcs = append(c.arcs, arc{t, f.control(t.Fire(c.marking))})
		}
	}
	return c.arcs
}

func (f *Follower) name(c *control) string {
	if c.name == "" {
		c.name = f.model.StateName(c.marking)
	}
	return c.name
}

// intern returns the set of some configurations, judged.
func (f *Follower) intern(configurations []configuration, partial bool) *set {
	key := expr.Value{Bool: partial}.Pack(f.key[:0], expr.BoolType)
	for _, c := range configurations {
		key = append(appendNumbers(key, c.at.number, c.rest.number), c.values...)
	}
	f.key = key
	s := f.sets[string(key)]
	if s == nil {
		f.unknowns.numbered++
		s = &set{configurations: slices.Clone(configurations), number: f.unknowns.numbered, partial: partial}
		spelt := string(key)
		f.judge(s)
		f.sets[spelt] = s
		f.remembered += 2*len(spelt) + 32*len(configurations) + 128
	}
	return s
}

func appendNumbers(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return b
}

// judge gives a set the verdict on which all its configurations agree.
func (f *Follower) judge(s *set) {
	if s.partial {
		s.doubt = finding.Limit
		return
	}
	for i, c := range s.configurations {
		v, doubt := f.judgeOne(c)
		if v != verdict.Unknown && i > 0 && v != s.verdict {
			v, doubt = verdict.Unknown, finding.Ambiguous
		}
		s.verdict, s.doubt = v, doubt
		if v == verdict.Unknown {
			return
		}
	}
}

func (f *Follower) judgeOne(c configuration) (v verdict.Verdict, doubt finding.Reason) {
	least, most := c.at.least, c.at.most
	if least == nil {
		return verdict.Unknown, finding.Unmapped
	}
	f.row.Unpack(c.values, f.live)
	for _, x := range f.live {
		if value, known := f.row.Value(x); known && !x.Admits(value) {
			return verdict.Unknown, finding.Unmapped
		}
	}
	if !f.unknowns.UnlessSolverFails(func() {
		v = f.unknowns.decide(least, f.row, c.rest)
		if v != verdict.Holds && most != least {
			v = f.unknowns.decide(most, f.row, c.rest)
			if v == verdict.Holds {
				v = verdict.Unknown
			}
		}
	}) {
		return verdict.Unknown, finding.Limit
	}
	switch {
	case v != verdict.Unknown:
		return v, finding.Certain
	case most != least:
		return v, finding.Unmapped
	default:
		return v, finding.Ambiguous
	}
}
