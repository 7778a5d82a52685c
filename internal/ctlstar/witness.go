package ctlstar

import (
	"errors"
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// shown returns the quantifier whose run shows the verdict of f: an outermost E that holds or A that fails. It may be nil.
func (v *evaluation) shown(f *syntax.Formula) *syntax.Formula {
	got := v.verdict(f)
	if quantifies(f) {
		if got == verdict.Of(f.Op == ltl.Exists) {
			return f
		}
		return nil
	}
	for i, arg := range f.Args {
		own := v.verdict(arg)
		if f.Op == ltl.Not || f.Op == ltl.Implies && i == 0 {
			own = own.Not()
		}
		if own == got || f.Op == ltl.Iff {
			if g := v.shown(arg); g != nil {
				return g
			}
		}
	}
	return nil
}

// witness returns a replayed run for a quantifier that shown gave, and whether it has to end in a livelock.
func (v *evaluation) witness(f *syntax.Formula) (run runs.Run, inLivelock bool, err error) {
	stretches, ok := v.searches[f].runs.Run(v.Start, v.Model.Initial)
	if !ok {
		return run, false, runs.ErrTooLong
	}
	run = runs.FromStart(v.Model, stretches)
	w := v.newWord(f.Args[0])
	if err := run.Replay(runs.Observer{Tests: w.tests, Memory: w.memory, Visit: w.visit}); err != nil {
		return run, false, err
	}
	wanted, end := verdict.Of(f.Op == ltl.Exists), run.End()
	if !v.finalRuns && w.truths(f.Args[0], verdict.Unknown)[0] == wanted {
		return run, false, nil
	}
	n, env := w.nodes[end.Marking], end.Values.Env()
	if w.truths(f.Args[0], verdict.Violated)[0] != wanted || !v.Holds(v.runEnds()[n].Lower, env) {
		return run, false, errors.New("internal fault: the run doesn't show the verdict")
	}
	return run, !v.Holds(v.Stops()[n].Upper, env), nil
}

func (v *evaluation) truth(b symbolic.Bounds, env expr.Env) verdict.Verdict {
	switch {
	case v.Holds(b.Lower, env):
		return verdict.Holds
	case !v.Holds(b.Upper, env):
		return verdict.Violated
	}
	return verdict.Unknown
}

// word is a run as a path formula sees it. It evaluates the formula as it was written, by the semantics and not
// by obligations. Only for nested quantifiers and deadlock does it rely on the computed sets.
type word struct {
	*evaluation
	nodes  map[model.Marking]int
	leaves []*syntax.Formula
	memory int

	steps  []*model.Transition                   // into each position but the first
	values map[*syntax.Formula][]verdict.Verdict // of each leaf, by position
}

func (v *evaluation) newWord(f *syntax.Formula) *word {
	w := &word{evaluation: v, nodes: map[model.Marking]int{}, values: map[*syntax.Formula][]verdict.Verdict{}}
	for n, k := range v.Markings {
		w.nodes[k] = n
	}
	f.Walk(func(g *syntax.Formula) bool {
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
			formulas = append(formulas, leaf.Atom.Data)
			continue
		}
		b := w.sets(leaf)[w.nodes[k]]
		for _, set := range []*dd.Node{b.Lower, b.Upper} {
			formulas = append(formulas, w.Formula(set))
		}
	}
	return formulas
}

func (w *word) visit(t *model.Transition, at runs.Configuration) {
	if t != nil {
		w.steps = append(w.steps, t)
	}
	env := at.Values.Env()
	for _, leaf := range w.leaves {
		if leaf.Atom.Data != nil {
			w.values[leaf] = append(w.values[leaf], verdict.Of(leaf.Atom.Data.Eval(env)))
		} else {
			w.values[leaf] = append(w.values[leaf], w.truth(w.sets(leaf)[w.nodes[at.Marking]], env))
		}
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
	case ltl.True, ltl.False:
		return all(verdict.Of(f.Op == ltl.True))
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
	truths, named := append(slices.Clone(then[1:]), more), w.Model.TransitionsNamed(f.Action)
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
