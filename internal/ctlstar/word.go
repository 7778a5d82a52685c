package ctlstar

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// judge is what the check of a run takes from the computed sets.
type judge interface {
	// truthAt is that of a state formula in a configuration.
	truthAt(f *syntax.Formula, at runs.Configuration) verdict.Verdict
	// testsAt returns formulas over the data that decide truthAt at a marking. Only repeated steps need them.
	testsAt(f *syntax.Formula, k model.Marking) []*expr.Formula
	// endsAt reports whether a run may end in a configuration, and whether that is final or a deadlock.
	endsAt(at runs.Configuration) (may, stops bool)
}

// confirm replays a run that is to show the verdict of a quantifier, and reports whether it has to end in a livelock.
func (q question) confirm(j judge, f *syntax.Formula, run runs.Run) (inLivelock bool, err error) {
	w := newWord(j, q.property, run.Model, f.Args[0])
	if err := run.Replay(runs.Observer{Tests: w.tests, Memory: w.memory, Visit: w.visit}); err != nil {
		return false, err
	}
	wanted := verdict.Of(f.Op == ltl.Exists)
	if !q.finalRuns && w.truths(f.Args[0], verdict.Unknown)[0] == wanted {
		return false, nil
	}
	may, stops := j.endsAt(run.End())
	if !may || w.truths(f.Args[0], verdict.Violated)[0] != wanted {
		return false, errors.New("internal fault: the run doesn't show the verdict")
	}
	return !stops, nil
}

// word is a run as a path formula sees it. It evaluates the formula as it was written, by the semantics and not
// by obligations. Only for nested quantifiers and deadlock does it rely on the computed sets.
type word struct {
	judge
	property  *Property
	model     *model.Model
	leaves    []*syntax.Formula
	byMarking map[*syntax.Formula]func(model.Marking) bool // the leaves that the marking decides
	memory    int

	steps  []*model.Transition                   // into each position but the first
	values map[*syntax.Formula][]verdict.Verdict // of each leaf, by position
}

func newWord(j judge, p *Property, m *model.Model, f *syntax.Formula) *word {
	w := &word{judge: j, property: p, model: m, values: map[*syntax.Formula][]verdict.Verdict{}}
	w.byMarking = map[*syntax.Formula]func(model.Marking) bool{}
	f.Walk(func(g *syntax.Formula) bool {
		if test := markingTest(m, g); test != nil {
			w.leaves, w.byMarking[g] = append(w.leaves, g), test
			return false
		}
		if g.Op.Temporal() {
			w.memory += 1 + min(max(g.Bound, 0), 1<<30)
		} else if g.Op == ltl.Atom || quantifies(g) {
			w.leaves = append(w.leaves, g)
		}
		return !quantifies(g)
	})
	return w
}

func (w *word) tests(k model.Marking) (formulas []*expr.Formula) {
	for _, leaf := range w.leaves {
		if leaf.Atom.Data != nil {
			formulas = append(formulas, w.property.at(leaf.Atom.Data, k))
		} else if w.byMarking[leaf] == nil {
			formulas = append(formulas, w.testsAt(leaf, k)...)
		}
	}
	return formulas
}

func (w *word) visit(t *model.Transition, at runs.Configuration) {
	if t != nil {
		w.steps = append(w.steps, t)
	}
	for _, leaf := range w.leaves {
		w.values[leaf] = append(w.values[leaf], w.leafAt(leaf, at))
	}
}

func (w *word) leafAt(leaf *syntax.Formula, at runs.Configuration) verdict.Verdict {
	switch {
	case w.byMarking[leaf] != nil:
		return verdict.Of(w.byMarking[leaf](at.Marking))
	case leaf.Op != ltl.Atom || leaf.Atom.Kind == syntax.DeadlockAtom:
		return w.truthAt(leaf, at)
	default:
		return verdict.Of(w.property.at(leaf.Atom.Data, at.Marking).Eval(at.Values.Env()))
	}
}

// truths returns f's truth at each position, in Kleene's logic. more says whether the run has another step.
func (w *word) truths(f *syntax.Formula, more verdict.Verdict) []verdict.Verdict {
	if values, isLeaf := w.values[f]; isLeaf {
		return values
	}
	var args [][]verdict.Verdict
	for _, arg := range f.Args {
		args = append(args, w.truths(arg, more))
	}
	all := func(x verdict.Verdict) []verdict.Verdict { return slices.Repeat([]verdict.Verdict{x}, len(w.steps)+1) }
	switch f.Op {
	case ltl.Not:
		return not(args[0])
	case ltl.And:
		return pointwise(verdict.Verdict.And, args...)
	case ltl.Or:
		return pointwise(verdict.Verdict.Or, args...)
	case ltl.Implies:
		return pointwise(verdict.Verdict.Or, not(args[0]), args[1])
	case ltl.Iff:
		return pointwise(func(a, b verdict.Verdict) verdict.Verdict { return a.And(b).Or(a.Or(b).Not()) }, args...)
	case ltl.Next, ltl.Diamond:
		return w.next(f, args[0], more)
	case ltl.Box:
		return not(w.next(f, not(args[0]), more))
	case ltl.Eventually:
		return holdsUntil(all(verdict.Holds), args[0], f.Bound, more)
	case ltl.Always:
		return not(holdsUntil(all(verdict.Holds), not(args[0]), f.Bound, more))
	case ltl.Until:
		return holdsUntil(args[0], args[1], f.Bound, more)
	case ltl.Release:
		return not(holdsUntil(not(args[0]), not(args[1]), f.Bound, more))
	default:
		return not(holdsUntil(not(args[1]), not(pointwise(verdict.Verdict.Or, args...)), f.Bound, more))
	}
}

func (w *word) next(f *syntax.Formula, then []verdict.Verdict, more verdict.Verdict) []verdict.Verdict {
	truths, named := append(slices.Clone(then[1:]), more), w.model.TransitionsNamed(f.Action)
	for i, t := range w.steps {
		if f.Op != ltl.Next && !slices.Contains(named, t) {
			truths[i] = verdict.Violated
		}
	}
	return truths
}

func not(a []verdict.Verdict) []verdict.Verdict {
	return pointwise(func(x, _ verdict.Verdict) verdict.Verdict { return x.Not() }, a, a)
}

func pointwise(op func(a, b verdict.Verdict) verdict.Verdict, args ...[]verdict.Verdict) []verdict.Verdict {
	truths := slices.Clone(args[0])
	for _, arg := range args[1:] {
		for i := range truths {
			truths[i] = op(truths[i], arg[i])
		}
	}
	return truths
}

// holdsUntil goes backwards with the nearest position at which q is reached through p: for sure, and possibly.
func holdsUntil(p, q []verdict.Verdict, bound int, more verdict.Verdict) []verdict.Verdict {
	const never = -1
	truths, sure, possible := make([]verdict.Verdict, len(q)), never, never
	if more == verdict.Unknown {
		possible = len(q)
	}
	for i := len(q) - 1; i >= 0; i-- {
		if q[i] == verdict.Holds {
			sure = i
		} else if p[i] != verdict.Holds {
			sure = never
		}
		if q[i] != verdict.Violated {
			possible = i
		} else if p[i] == verdict.Violated {
			possible = never
		}
		inTime := func(at int) bool { return at != never && (bound == ltl.Unbounded || at-i <= bound) }
		if inTime(sure) || !inTime(possible) {
			truths[i] = verdict.Of(inTime(sure))
		}
	}
	return truths
}
