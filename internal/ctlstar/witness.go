package ctlstar

import (
	"errors"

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
func shown(f *syntax.Formula, verdictOf func(*syntax.Formula) verdict.Verdict) *syntax.Formula {
	got := verdictOf(f)
	if quantifies(f) {
		if got == verdict.Of(f.Op == ltl.Exists) {
			return f
		}
		return nil
	}
	for i, arg := range f.Args {
		own := verdictOf(arg)
		if f.Op == ltl.Not || f.Op == ltl.Implies && i == 0 {
			own = own.Not()
		}
		if own == got || f.Op == ltl.Iff {
			if g := shown(arg, verdictOf); g != nil {
				return g
			}
		}
	}
	return nil
}

// truthOf is that of a configuration, given a test of whether it is in a set.
func truthOf(b symbolic.Bounds, in func(*dd.Node) bool) verdict.Verdict {
	switch {
	case in(b.Lower):
		return verdict.Holds
	case !in(b.Upper):
		return verdict.Violated
	}
	return verdict.Unknown
}

// showRun puts the run of a quantifier that shown gave into the result, once it is confirmed, or else a note.
// It reports whether the run has to end in a livelock.
func (c *check) showRun(j judge, f *syntax.Formula, find func() (runs.Run, error)) (inLivelock bool) {
	c.Phase("run")
	var run runs.Run
	var err error
	finished := c.WithGracePeriod(func() {
		run, err = find()
		if err == nil {
			inLivelock, err = c.confirm(j, f, run)
		}
	})
	switch {
	case !finished:
		c.Note("there is no run: %s", c.Reason())
	case errors.Is(err, runs.ErrTooLong):
		c.Note("there is no run: it is too long to show")
	case err != nil:
		c.Fail(err)
	default:
		c.Result.Run = run.Steps()
	}
	return inLivelock
}

// witness returns the run of a quantifier that shown gave.
func (v *evaluation) witness(f *syntax.Formula) (runs.Run, error) {
	stretches, ok := v.searches[f].runs.Run(v.Start, v.Model.Initial)
	if !ok {
		return runs.Run{}, runs.ErrTooLong
	}
	return runs.FromStart(v.Model, stretches), nil
}

func (v *evaluation) nodeOf(k model.Marking) int {
	if v.nodes == nil {
		v.nodes = make(map[model.Marking]int, len(v.Markings))
		for n, k := range v.Markings {
			v.nodes[k] = n
		}
	}
	return v.nodes[k]
}

func (v *evaluation) truthAt(f *syntax.Formula, at runs.Configuration) verdict.Verdict {
	return truthOf(v.sets(f)[v.nodeOf(at.Marking)], func(set *dd.Node) bool { return v.Holds(set, at.Values.Env()) })
}

func (v *evaluation) testsAt(f *syntax.Formula, k model.Marking) []*expr.Formula {
	b := v.sets(f)[v.nodeOf(k)]
	return []*expr.Formula{v.Formula(b.Lower), v.Formula(b.Upper)}
}

func (v *evaluation) endsAt(at runs.Configuration) (may, stops bool) {
	n, env := v.nodeOf(at.Marking), at.Values.Env()
	return v.Holds(v.runEnds()[n].Lower, env), v.Holds(v.Stops()[n].Upper, env)
}
