package ctlstar

import (
	"context"
	"slices"

	"github.com/ada/ada/internal/engine/analysis"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/space"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/result"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/verdict"
)

// Check answers a property of m. When ctx's deadline passes, the result has what is known by then.
func Check(ctx context.Context, m *model.Model, p *Property, o analysis.Options) (*result.Result, error) {
	return analysis.Run(ctx, m, p.asRead, o, func(a *analysis.Analysis) error {
		c := newCheck(a, p)
		if err := c.run(); err != nil {
			return err
		}
		c.ShowMap(c.space, c.sets)
		return nil
	})
}

// check is the work on one property.
type check struct {
	*analysis.Analysis
	question
	mapOnly bool // the verdict isn't wanted
	space   *space.Space
	sets    []symbolic.Bounds // the best map of space so far
	partial bool              // a reduced graph can't settle the property
}

func newCheck(a *analysis.Analysis, p *Property) *check {
	return &check{Analysis: a, question: question{p, a.Options.FinalRuns}}
}

func (c *check) settled() bool { return c.mapOnly || c.Result.Verdict != verdict.Unknown }

func (c *check) run() error {
	switch m := c.Model; {
	case len(m.Finals) == 0 && c.Options.FinalRuns:
		return analysis.NeedsFinal(m, string(setting.FinalRuns))
	case len(m.Finals) == 0 && m.Net && c.property.atoms(syntax.FinalAtom) != nil:
		return analysis.NeedsFinal(m, `a property with "final"`)
	}
	c.partial = c.finalRuns || !c.keptByReduction()
	c.Answer(analysis.Question{
		Observed: c.property.comparisons(), Listed: c.onList, Diagrams: c.onDiagrams, Equation: c.onEquation(),
		Deep: c.onDeepPart, DeepFirst: !c.partial, Settled: c.settled, Finished: c.finished,
	})
	return nil
}

// finished reports whether there is nothing left to find.
func (c *check) finished() bool {
	return c.settled() && (!c.LacksMap() || c.sets != nil && c.WantsMapOf(c.space))
}

func (c *check) onList(s *space.Space) (enough bool) {
	c.space, c.sets = s, nil
	c.WithGracePeriod(c.solve)
	if s.Open == nil {
		return c.settled() && c.HasMapOf(s, c.sets)
	}
	return c.settled() && !c.WantsMoreThan(s)
}

// solve gives the map and the verdict turns with growing efforts, so that neither starves the other.
func (c *check) solve() {
	s, f := c.space, c.property.formula
	for effort := range c.Efforts() {
		if c.settled() && !c.WantsMapOf(s) {
			return
		}
		c.Phase("fixpoints")
		v := newEvaluation(s, c.question, effort, nil)
		sets := v.sets(f)
		if c.sets == nil || !c.Late() {
			c.sets = analysis.BetterMap(c.sets, sets)
		}
		if v.Growing != nil {
			c.Growing = v.Growing
		}
		if !c.settled() && !c.conclude(v) && !c.Late() {
			c.decideFromStart(v)
		}
		switch {
		case space.Exact(sets), v.Growing == nil, s.Open != nil && effort*effort >= len(s.Markings):
			return
		case c.settled() && !c.WantsMoreEffort(s, effort):
			return
		}
	}
}

// decideFromStart looks for the verdict alone, among the values that can be reached: first within an invariant,
// then within what a forward search has found, then within that and a bound on the rest, then with Spacer.
func (c *check) decideFromStart(v *evaluation) {
	if v.Growing == nil && c.GaveUp == nil {
		return
	}
	c.Phase("invariants")
	effort := analysis.ForwardShare * v.Effort
	forward := v.Reach(c.property.Reads(), effort)
	reach := space.Region(forward.Sets)
	if reach.Restricts() && !space.Exact(reach) {
		v = newEvaluation(v.Space, v.question, v.Effort, reach.Widest())
		if c.conclude(v) {
			return
		}
	}
	if c.conclude(newEvaluation(v.Space, v.question, effort, reach)) || v.Open != nil {
		return
	}
	if !space.Exact(reach) && c.conclude(newEvaluation(v.Space, v.question, v.Effort, space.Region(forward.Beyond(v.Effort)).Widest())) {
		return
	}
	if v.refute(c.property.formula) {
		c.conclude(v)
	}
}

// conclude takes the verdict from v if it has one, with its run and notes.
func (c *check) conclude(v *evaluation) bool {
	f := c.property.formula
	got := v.verdict(f)
	if got == verdict.Unknown {
		return false
	}
	c.Result.Verdict = got
	inLivelock := false
	if g := shown(f, v.verdict); g != nil {
		inLivelock = c.showRun(v, g, func() (runs.Run, error) { return v.witness(g) })
	}
	c.WithGracePeriod(func() { c.noteRunEnds(v.verdict, inLivelock, v.verdictWithoutLivelocks) })
	return true
}

// verdictWithoutLivelocks is that of the property if no run could end in a livelock, or unknown if that is the same.
func (v *evaluation) verdictWithoutLivelocks() verdict.Verdict {
	if v.ends == nil || slices.Equal(v.ends, v.Stops()) {
		return verdict.Unknown
	}
	without := newEvaluation(v.Space, v.question, v.Effort, v.within)
	without.ends = v.Stops()
	return without.verdict(v.property.formula)
}

// noteRunEnds warns of a verdict that rests on where finite runs end.
func (c *check) noteRunEnds(verdictOf func(*syntax.Formula) verdict.Verdict, inLivelock bool, withoutLivelocks func() verdict.Verdict) {
	if c.finalRuns {
		final := ltl.Leaf(syntax.Atom{Kind: syntax.FinalAtom})
		if verdictOf(ltl.New(ltl.Exists, ltl.New(ltl.Eventually, final))) == verdict.Violated {
			c.Note("no final state can be reached, so under %s there is no run: E fails and A holds", setting.FinalRuns)
		}
		return
	}
	if inLivelock || !c.Late() && withoutLivelocks() == c.Result.Verdict.Not() {
		c.Note("the verdict rests on a run that ends in a livelock, where a finite run may stop at once; ada hyper checks infinite runs")
	}
}
