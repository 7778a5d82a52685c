// Package markings keeps sets of a model's markings, with its guards ignored.
//
// Where the markings are few they are listed, and a set is a row of bits. Otherwise a set is a decision diagram,
// since after a few events of a mined net a case may be in any of a million markings.
package markings

import (
	"context"
	"iter"
	"math/big"
	"sync"

	"github.com/ada/ada/internal/ctlstar"
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/kleene"
	"github.com/ada/ada/internal/model"
)

// Set is some markings. The empty set is nil, and a store has one Set for equal sets until it forgets.
type Set struct {
	Number int // no other set of its store ever has it

	bits  bitset
	node  *dd.Node
	first *model.Marking // once it was asked for
	most  []int          // the tokens on each place, likewise
}

// Class is markings at which a map is the same. Its bounds are nil where the map has none.
type Class struct {
	Markings        *Set
	AtLeast, AtMost *expr.Formula
}

// Path is a way through the Silent transitions.
type Path struct {
	From  model.Marking
	Steps []*model.Transition // the last one first
}

// Store makes sets. It serves one goroutine at a time. Only Union, Intersect, Minus and Has take an empty set.
type Store interface {
	Of(k model.Marking) *Set
	Union(a, b *Set) *Set
	Intersect(a, b *Set) *Set
	Minus(a, b *Set) *Set
	Has(s *Set, k model.Marking) bool
	Count(s *Set) *big.Int
	All(s *Set) iter.Seq[model.Marking]
	// First returns a marking of s that doesn't depend on what the store has done before.
	First(s *Set) model.Marking
	// Classes splits s by the plan's map. The bounds may hold only for the values of given, unless that is nil.
	Classes(s *Set, given *kleene.Row) iter.Seq[Class]

	// Fire returns the markings to which t leads from s.
	Fire(s *Set, t *model.Transition) *Set
	// Source returns a marking of s from which t leads to k.
	Source(s *Set, t *model.Transition, k model.Marking) (model.Marking, bool)
	// Step returns the markings to which one of the Visible transitions leads from s.
	Step(s *Set) *Set
	// Close returns the markings to which the Silent transitions lead from s, its own included.
	// Where they are endless it returns some, and false.
	Close(s *Set) (closed *Set, whole bool)
	// PathTo returns a way from s to k, which Close must have found.
	PathTo(s *Set, k model.Marking) Path

	// Crowded reports whether it is time to Forget.
	Crowded() bool
	// Forget frees memory. Only the sets of keep may be used after it.
	Forget(keep iter.Seq[*Set])
}

// Groups are the transitions that a store takes together.
type Groups struct{ Silent, Visible []*model.Transition }

// Plan is what the stores of one model share. It is safe for concurrent use.
type Plan struct {
	Model *model.Model
	// Graph is all the model's markings, if they are listed and finitely many.
	Graph *space.Space

	listed bool
	found  *ctlstar.Map
	once   sync.Once
	whole  *graph // of Graph
}

// MostListed is the number of markings up to which a list is faster than a diagram.
const MostListed = 3000

// NewPlan chooses the form of m's sets. They are listed if m has at most so many markings, or if it has data that
// may keep a growing net small.
func NewPlan(ctx context.Context, m *model.Model, mostListed int) *Plan {
	e := symbolic.New(ctx, nil, false)
	defer e.Close()
	graph := space.NewSystem(e, m).Explore(mostListed)
	p := &Plan{Model: m, found: &ctlstar.Map{}, listed: graph.Open == nil || graph.Pumps != nil && len(m.Vars) > 0}
	if graph.Open == nil {
		p.Graph = graph
	}
	return p
}

// HasAtMost reports whether the model is known to have at most so many markings, or whether they are listed.
func (p *Plan) HasAtMost(ctx context.Context, most int) bool {
	if p.listed {
		return true
	}
	if count, known := new(big.Int).SetString(p.found.Markings, 10); known {
		return count.Cmp(big.NewInt(int64(most))) <= 0
	}
	n := saturation.Markings(ctx, p.Model)
	defer n.Close()
	all := n.Forward(p.Model.Transitions)
	for _, tokens := range tokenCaps {
		var count *big.Int
		whole := false
		err := symbolic.Try(func() {
			n.Bounded(countSteps, func() {
				reached := all.With(saturation.Limits{Tokens: tokens}).Close(n.Start(), dd.True)
				count, whole = n.Count(reached), n.Subset(all.Step(reached), reached)
			})
		})
		if err != nil || count == nil || count.Cmp(big.NewInt(int64(most))) > 0 {
			return false
		}
		if whole {
			return true
		}
	}
	return false
}

// countSteps caps the work of HasAtMost at about a second.
const countSteps = 2_000_000

// UseMap sets the map by which stores make classes. Call it before NewStore.
func (p *Plan) UseMap(found *ctlstar.Map) { p.found = found }

// NewStore returns an empty store. All those of a plan must have the same groups.
// Long operations call poll, which may abort them.
func (p *Plan) NewStore(groups Groups, poll func()) Store {
	if p.listed {
		return newList(p, groups, poll)
	}
	return newDiagrams(p, groups, poll)
}
