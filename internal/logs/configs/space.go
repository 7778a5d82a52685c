// Package configs keeps the sets of configurations in which a case of a log may be, for replay and for alignments.
//
// A set is a short list of entries, each a set of markings with some values. Values that the log gives stay plain
// values, and guards on them are just evaluated. Only the others go into a decision diagram, and only a hard diagram
// goes to Z3. Equal sets are shared, and what a step does to a set is remembered, so a common path costs a look-up.
package configs

import (
	"context"
	"encoding/binary"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/logs/markings"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/smt"
)

// Set is some configurations. The empty set is nil.
type Set struct {
	entries []entry
	// Partial says that a limit was reached on the way, so that configurations may be missing.
	Partial bool
	// astray says that the model by itself may not get here: a guard was ignored, or an input has changed.
	astray bool
	judged *judgement
}

// entry stands for the configurations that have one of its markings and its known values, and whose other values
// meet its constraint. Two entries of a set with the same known values have no marking in common.
type entry struct {
	at     *markings.Set
	values string // of the live variables, packed
	rest   *constraint
}

// Question is what the spaces of one replay share.
type Question struct {
	*markings.Plan
	// Live are the variables that a guard or the property reads. A configuration has no others.
	Live []*expr.Var
	// Map is that of the property. If it is nil, the property holds in every set that will be judged.
	Map *ctlstar.Map
	// ListStates is how many of its states a finding lists, or AllStates.
	ListStates int
}

// AllStates is the ListStates that sets no limit.
const AllStates = -1

// NewQuestion returns the question about a property that reads some variables. It has no map yet.
func NewQuestion(p *markings.Plan, reads []*expr.Var) *Question {
	live := slices.Clone(reads)
	for _, t := range p.Model.Transitions {
		live = append(live, slices.DeleteFunc(t.Guard.Vars(), func(v *expr.Var) bool { return v.Primed })...)
	}
	return &Question{Plan: p, Live: expr.SortVars(live), Map: &ctlstar.Map{}}
}

// Space makes sets. It serves one goroutine at a time, and its operations may be called only within Limited.
type Space struct {
	*Question
	store    markings.Store
	unknowns *unknowns
	solver   *smt.Solver
	// The transitions that read or write data, which the store can't take by itself.
	guardedSilent, guardedVisible []*model.Transition

	guards     []*kleene.Condition
	conditions map[*expr.Formula]*kleene.Condition
	row        *kleene.Row // the values at hand, and what a step from them writes
	given      *kleene.Row // the inputs at hand
	key        []byte
	chain      chain // the one at work

	sets            map[string]*Set
	closed, stepped map[*Set]*Set
	unions          map[[2]*Set]*Set
	remembered      int // about how many bytes these and the caller's caches hold

	parent, ctx context.Context
	cancel      context.CancelFunc
	timer       *time.Timer
}

// New returns a space that works until ctx is done. Close it after use.
func New(ctx context.Context, q *Question) *Space {
	m := q.Model
	s := &Space{
		Question: q, solver: smt.New(), parent: ctx, conditions: map[*expr.Formula]*kleene.Condition{},
		row: kleene.NewRow(len(m.Vars)), given: kleene.NewRow(len(m.Vars)),
		sets: map[string]*Set{}, closed: map[*Set]*Set{}, stepped: map[*Set]*Set{}, unions: map[[2]*Set]*Set{},
	}
	var groups markings.Groups
	for _, t := range m.Transitions {
		s.guards = append(s.guards, kleene.New(t.Guard))
		switch plain := t.Guard == expr.True && !s.writesLive(t); {
		case plain && t.Invisible:
			groups.Silent = append(groups.Silent, t)
		case plain:
			groups.Visible = append(groups.Visible, t)
		case t.Invisible:
			s.guardedSilent = append(s.guardedSilent, t)
		default:
			s.guardedVisible = append(s.guardedVisible, t)
		}
	}
	s.store = q.NewStore(groups, s.Poll)
	s.arm()
	s.unknowns = newUnknowns(s.ctx, s.solver)
	return s
}

// Close frees what the space holds.
func (s *Space) Close() {
	s.cancel()
	s.unknowns.Close()
	s.solver.Close()
}

func (s *Space) writesLive(t *model.Transition) bool {
	return slices.ContainsFunc(t.Writes, func(v *expr.Var) bool { return slices.Contains(s.Live, v) })
}

// arm makes the context that the timer ends. One serves until it has ended, since most work takes microseconds.
func (s *Space) arm() {
	s.ctx, s.cancel = context.WithCancel(s.parent)
	s.timer = time.AfterFunc(time.Hour, s.cancel)
	s.timer.Stop()
}

// Poll ends the work if its time is up.
func (s *Space) Poll() {
	if err := s.ctx.Err(); err != nil {
		s.unknowns.Fail(err)
	}
}

// Limited runs work, and reports whether it finished within a time, if that isn't 0, and without Z3 giving up.
func (s *Space) Limited(limit time.Duration, work func()) (finished bool, err error) {
	if limit > 0 {
		s.timer.Reset(limit)
	}
	err = symbolic.Try(work)
	late := limit > 0 && !s.timer.Stop()
	if late {
		s.cancel()
		s.arm()
		s.unknowns.begin(s.ctx)
		s.remembered = overdue // what was cut short is remembered as partial
	}
	switch {
	case s.parent.Err() != nil:
		return false, s.parent.Err()
	case late && errors.Is(err, context.Canceled), errors.Is(err, smt.ErrGaveUp):
		return false, nil
	}
	return err == nil, err
}

const overdue = 1 << 40

// Remember counts some bytes of the caller's own caches.
func (s *Space) Remember(bytes int) { s.remembered += bytes }

// Tidy frees memory once more than so many bytes are remembered, and reports whether it did.
// After that the caller must use no set but those of keep.
func (s *Space) Tidy(bytes int, keep iter.Seq[*Set]) bool {
	if s.unknowns.crowded() {
		s.unknowns.begin(s.ctx)
		s.remembered = overdue
	}
	crowded := s.store.Crowded()
	if !crowded && s.remembered <= bytes {
		return false
	}
	clear(s.sets)
	clear(s.closed)
	clear(s.stepped)
	clear(s.unions)
	s.remembered = 0
	if crowded {
		s.store.Forget(markingsOf(keep))
	}
	return true
}

func markingsOf(sets iter.Seq[*Set]) iter.Seq[*markings.Set] {
	return func(yield func(*markings.Set) bool) {
		for set := range sets {
			for _, e := range set.entries {
				if !yield(e.at) {
					return
				}
			}
		}
	}
}

func (s *Space) condition(formula *expr.Formula) *kleene.Condition {
	if s.conditions[formula] == nil {
		s.conditions[formula] = kleene.New(formula)
	}
	return s.conditions[formula]
}

// packRow returns the live values of the row at hand, as old if they are the same.
func (s *Space) packRow(old string) string {
	s.key = s.row.Pack(s.key[:0], s.Live)
	if string(s.key) == old {
		return old
	}
	return string(s.key)
}

// intern returns the set with the entries and the flags of draft, whose entries it doesn't keep.
func (s *Space) intern(draft Set) *Set {
	if len(draft.entries) == 0 {
		return nil
	}
	key := expr.Value{Bool: draft.astray}.Pack(expr.Value{Bool: draft.Partial}.Pack(s.key[:0], expr.BoolType), expr.BoolType)
	for _, e := range draft.entries {
		key = append(appendNumbers(key, e.at.Number, e.rest.number), e.values...)
	}
	s.key = key
	set := s.sets[string(key)]
	if set == nil {
		set = &Set{entries: slices.Clone(draft.entries), Partial: draft.Partial, astray: draft.astray}
		s.sets[string(key)] = set
		s.remembered += 2*len(key) + 32*len(set.entries) + 128
	}
	return set
}

func appendNumbers(b []byte, numbers ...int) []byte {
	for _, n := range numbers {
		b = binary.AppendUvarint(b, uint64(n))
	}
	return b
}

// Start returns the set of the initial configuration.
func (s *Space) Start() *Set { return s.At(s.Model.Start) }

// At returns the set with one marking and the initial values.
func (s *Space) At(k model.Marking) *Set {
	for _, v := range s.Live {
		s.row.Set(v, s.Model.Initial[v.Index], true)
	}
	return s.intern(Set{entries: []entry{{s.store.Of(k), s.packRow(""), unconstrained}}})
}

// Backward returns the steps that go backwards through the space's markings, or nil.
func (s *Space) Backward() *markings.Backward { return markings.BackwardIn(s.store) }

// Fail ends the work with an error.
func (s *Space) Fail(err error) { s.unknowns.Fail(err) }

// Guard returns t's guard.
func (s *Space) Guard(t *model.Transition) *kleene.Condition { return s.guards[t.Index] }
