package crosscheck

import (
	"context"
	"encoding/json"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/testing/oracle"
	"github.com/ada/ada/internal/verdict"
)

// These tests need no oracle, so their variables may lose their bounds, and their nets may be unbounded.

// unbind drops the bounds of c's variables in half the cases. Nothing can list the configurations after that.
func (x *trial) unbind(c *oracle.Case) *model.Model {
	if rapid.Bool().Draw(x.T, "without bounds") {
		for _, v := range c.Model.Vars {
			v.Min, v.Max = nil, nil
		}
	}
	return c.Model
}

var lawOptions = analysis.Options{MaxStates: 300}

func (x *trial) agree(a, b *result.Result) {
	if a.Verdict != verdict.Unknown && b.Verdict == a.Verdict.Not() {
		x.Fatalf("%s %s, but %s %s", a.Property, a.Verdict, b.Property, b.Verdict)
	}
}

// satisfiable asks Z3 about f within the bounds of m's variables. An open question leaves the trial open.
func (x *trial) satisfiable(m *model.Model, f *expr.Formula) (sat, known bool) {
	for _, v := range m.Vars {
		f = expr.And(f, v.Bounds())
	}
	ctx, cancel := context.WithTimeout(context.Background(), x.patience)
	defer cancel()
	sat, err := x.solver.Sat(ctx, f)
	x.open = x.open || err != nil
	return sat, err == nil
}

// agreeEverywhere also demands that each map's at_least implies the other's at_most.
func (x *trial) agreeEverywhere(m *model.Model, a, b *result.Result) {
	x.agree(a, b)
	if a.Map == nil || b.Map == nil || a.Scope != result.ScopeAll {
		return
	}
	for i := range a.Map {
		leastA, mostA := x.bounds(m, a, a.Map[i])
		leastB, mostB := x.bounds(m, b, b.Map[i])
		if apart, _ := x.satisfiable(m, expr.Or(expr.And(leastA, expr.Not(mostB)), expr.And(leastB, expr.Not(mostA)))); apart {
			x.Fatalf("in %s, %s is between %s and %s, but %s is between %s and %s", a.Map[i].State, a.Property, leastA, mostA, b.Property, leastB, mostB)
		}
	}
}

func not(f *syntax.Formula) *syntax.Formula { return ltl.New(ltl.Not, f) }

// dual writes each operator of f by another: A p as !E !p, G p as !F !p, and so on.
func dual(f *syntax.Formula) *syntax.Formula {
	g := *f
	g.Args = make([]*syntax.Formula, len(f.Args))
	pairs := []ltl.Op{ltl.Exists, ltl.Forall, ltl.Eventually, ltl.Always, ltl.Until, ltl.Release, ltl.Diamond, ltl.Box, ltl.And, ltl.Or}
	at := slices.Index(pairs, f.Op)
	for i, arg := range f.Args {
		g.Args[i] = dual(arg)
		if at >= 0 {
			g.Args[i] = not(g.Args[i])
		}
	}
	if f.Op == ltl.WeakUntil {
		g.Op, g.Args = ltl.Release, []*syntax.Formula{g.Args[1], ltl.New(ltl.Or, g.Args...)}
	}
	if at < 0 {
		return &g
	}
	g.Op = pairs[at^1]
	return not(&g)
}

func TestDualOperators(t *testing.T) {
	each(t, 30, 0.4, everyFamily, func(x *trial, c *oracle.Case) {
		f, m, o := x.property(c), x.unbind(c), lawOptions
		o.FinalRuns = rapid.Bool().Draw(x.T, "final runs")
		x.agreeEverywhere(m, x.check(m, f, o), x.check(m, dual(f), o))
	})
}

func TestGoPathAgainstZ3Only(t *testing.T) {
	each(t, 12, 0.4, everyFamily, func(x *trial, c *oracle.Case) {
		f, m, z3Only := x.property(c), x.unbind(c), lawOptions
		z3Only.Z3Only = true
		x.agreeEverywhere(m, x.check(m, f, lawOptions), x.check(m, f, z3Only))
	})
}

func TestSoundnessComesWithTheMapOfAlwaysFinishing(t *testing.T) {
	each(t, 12, 0.4, everyFamily, func(x *trial, c *oracle.Case) {
		m := x.unbind(c)
		sound, finishes := x.diagnose(m, lawOptions), x.check(m, canAlwaysFinish, lawOptions)
		stuck := slices.ContainsFunc(sound.Problems, func(p result.Problem) bool { return p.Kind == result.Deadlock || p.Kind == result.Livelock })
		sound.Verdict = verdict.Unknown
		if stuck || sound.Complete {
			sound.Verdict = verdict.Of(!stuck)
		}
		x.agreeEverywhere(m, sound, finishes)
	})
}

func TestTheSameInputGivesTheSameResult(t *testing.T) {
	each(t, 20, 0.1, everyFamily, func(x *trial, c *oracle.Case) {
		f := x.property(c)
		var outputs [2]string
		for i := range outputs {
			x.solver.Close()
			output, err := json.Marshal([]*result.Result{x.check(c.Model, f, lawOptions), x.diagnose(c.Model, lawOptions)})
			outputs[i] = string(output)
			if err != nil {
				x.Fatal(err)
			}
		}
		if !x.open && outputs[0] != outputs[1] {
			x.Fatalf("first\n%s\nthen\n%s", outputs[0], outputs[1])
		}
	})
}
