package soundness

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/verdict"
)

// Named returns the question that a property's text names, or "" if it is a formula.
// The name safe yields to a variable or a place of m that has it.
func Named(m *model.Model, text string) string {
	switch name := strings.TrimSpace(text); name {
	case result.Sound, result.RelaxedSound, result.RelaxedLazySound:
		return name
	case result.Safe:
		if m.Var(name) == nil && m.PlacesNamed(name) == nil {
			return name
		}
	}
	return ""
}

// CheckNamed answers a question that Named gave. When ctx's deadline passes, the result has what is known by then.
func CheckNamed(ctx context.Context, m *model.Model, name string, o analysis.Options) (*result.Result, error) {
	if name == result.Sound {
		return Check(ctx, m, o)
	}
	if len(m.Finals) == 0 && name != result.Safe {
		return nil, analysis.NeedsFinal(m, name)
	}
	wantsMap := o.Map == analysis.MapAlways || o.Diagram
	o.FinalRuns, o.Map, o.Diagram = false, analysis.MapNever, false
	return analysis.Run(ctx, m, name, o, func(a *analysis.Analysis) error {
		q := newNamed(a, name)
		defer q.conclude() // also if time runs out midway
		if wantsMap {
			a.Note("there is no map: %s is a question about the whole model", name)
		}
		a.Answer(analysis.Question{Listed: q.onList, Deep: q.onDeepPart, Diagrams: q.onDiagrams, Equation: q.onEquation, Settled: q.settled, Finished: q.finished})
		return nil
	})
}

// named is the work on safety, relaxed soundness (Dehnert and Rittgen, 2001) or relaxed lazy soundness. Each asks
// one or both of two things: that no place exceeds its limit, and that every transition is on a run that finishes.
type named struct {
	*analysis.Analysis
	lazy bool // a run finishes where the places of a final marking hold just its tokens, whatever lies elsewhere

	most     []int           // the limit of each place
	excess   *result.Problem // a marking beyond them, once found
	noExcess bool

	on, off []bool // by transition: it is known to be on a run that finishes, or on none
}

const noLimit = math.MaxInt

func newNamed(a *analysis.Analysis, name string) *named {
	m := a.Model
	q := &named{Analysis: a, lazy: name == result.RelaxedLazySound, noExcess: name == result.RelaxedSound}
	q.on, q.off = slices.Repeat([]bool{name == result.Safe}, len(m.Transitions)), make([]bool, len(m.Transitions))
	q.most = slices.Repeat([]int{1}, len(m.Places))
	if q.lazy {
		for p := range q.most {
			q.most[p] = 0
			for _, final := range m.Finals {
				q.most[p] = max(q.most[p], final.Tokens(p))
			}
			if q.most[p] == 0 {
				q.most[p] = noLimit
			}
		}
	}
	return q
}

// exceeded returns the places on which k has more tokens than their limits.
func (q *named) exceeded(k model.Marking) (places []int) {
	for p, tokens := range k.All() {
		if tokens > q.most[p] {
			places = append(places, p)
		}
	}
	return places
}

// finishes reports whether a run that ends in k is one that finishes.
func (q *named) finishes(k model.Marking) bool {
	if !q.lazy {
		return q.Model.IsFinal(k)
	}
	return slices.ContainsFunc(q.Model.Finals, func(final model.Marking) bool {
		for p, tokens := range final.All() {
			if k.Tokens(p) != tokens {
				return false
			}
		}
		return true
	})
}

// excessAt returns the problem of a marking beyond the limits.
func (q *named) excessAt(k model.Marking) result.Problem {
	kind := result.Unsafe
	if q.lazy {
		kind = result.ImproperCompletion
	}
	p := problemAt(kind, q.Model, k)
	p.Places = labels(q.Model, q.exceeded(k))
	return p
}

func (q *named) asksExcess() bool { return q.excess == nil && !q.noExcess }

func (q *named) asksTransitions() bool {
	return slices.ContainsFunc(q.Model.Transitions, func(t *model.Transition) bool { return !q.on[t.Index] && !q.off[t.Index] })
}

func (q *named) violated() bool { return q.excess != nil || slices.Contains(q.off, true) }

func (q *named) finished() bool { return !q.asksExcess() && !q.asksTransitions() }

func (q *named) settled() bool { return q.violated() || q.finished() }

func (q *named) conclude() {
	r := q.Result
	if !q.settled() {
		return
	}
	r.Verdict, r.Complete = verdict.Of(!q.violated()), q.finished()
	if q.excess != nil {
		r.Problems, r.Run = append(r.Problems, *q.excess), q.excess.Run
	}
	for _, t := range q.Model.Transitions {
		if q.off[t.Index] {
			r.Problems = append(r.Problems, problemOf(result.NonFinishing, q.Model, t))
		}
	}
}
