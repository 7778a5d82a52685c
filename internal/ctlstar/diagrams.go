package ctlstar

import (
	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/runs"
	"github.com/ada/ada/internal/engine/saturation"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/verdict"
)

// onDiagrams looks for the verdict and the map on a space whose markings are diagrams.
func (c *check) onDiagrams(s *saturation.Space, steps int) {
	f, v := c.property.formula, newDiagramEvaluation(s, c.question, c.TidyAbove())
	p, negated := reachability(f)
	switch {
	case c.WantsMapOn(s):
		if s.Bounded(steps, func() { c.KeepMap(s, v.set(f)) }) {
			c.concludeOn(v, steps)
		}
	case c.settled():
	case p != nil && !c.finalRuns:
		c.reach(v, p, negated, steps)
	case s.Bounded(steps, func() { v.set(f) }):
		c.concludeOn(v, steps)
	}
}

// reach answers a question of reachability, which mostly takes no fixpoint beyond the one that made the space.
func (c *check) reach(v *diagramEvaluation, p *syntax.Formula, negated bool, steps int) {
	var goal symbolic.Bounds
	found, none := dd.False, false
	v.Bounded(steps, func() {
		goal = v.set(p)
		if negated {
			goal = v.Complement(goal)
		}
		found, none = v.Find(goal)
	})
	switch {
	case found != dd.False:
		c.Result.Verdict = verdict.Of(!negated)
		c.showRun(v, c.property.formula, func() (runs.Run, error) { return v.RunTo(goal.Lower).Run(), nil })
	case none:
		c.Result.Verdict = verdict.Of(negated)
	}
}

// concludeOn takes the verdict from v if it has one, with its run and notes.
func (c *check) concludeOn(v *diagramEvaluation, steps int) {
	f := c.property.formula
	if c.settled() || v.verdict(f) == verdict.Unknown {
		return
	}
	c.Result.Verdict = v.verdict(f)
	inLivelock := false
	if g := shown(f, v.verdict); g != nil {
		inLivelock = c.showRun(v, g, func() (runs.Run, error) { return v.searches[g].witness(), nil })
	}
	v.Bounded(steps, func() { c.noteRunEnds(v.verdict, inLivelock, v.verdictWithoutLivelocks) })
}

// diagramEvaluation bounds the sets of state formulas on a space of diagrams.
type diagramEvaluation struct {
	*saturation.Space
	question
	tidyAbove int

	known    map[*syntax.Formula]symbolic.Bounds
	searches map[*syntax.Formula]*layers // of each outermost quantifier: the runs that are sure to satisfy it
	ends     symbolic.Bounds             // zero until needed
	depth    int                         // of the quantifiers at work
}

func newDiagramEvaluation(s *saturation.Space, q question, tidyAbove int) *diagramEvaluation {
	return &diagramEvaluation{
		Space: s, question: q, tidyAbove: tidyAbove,
		known: map[*syntax.Formula]symbolic.Bounds{}, searches: map[*syntax.Formula]*layers{},
	}
}

func (v *diagramEvaluation) verdict(f *syntax.Formula) verdict.Verdict {
	return truthOf(v.set(f), v.WalkFromStart().In)
}

// set returns the configurations in which a state formula holds.
func (v *diagramEvaluation) set(f *syntax.Formula) symbolic.Bounds {
	b, known := v.known[f]
	if !known {
		b = v.evaluate(f)
		v.known[f] = b
	}
	return b
}

func (v *diagramEvaluation) evaluate(f *syntax.Formula) symbolic.Bounds {
	switch f.Op {
	case ltl.Atom:
		return v.atom(f.Atom)
	case ltl.True, ltl.False:
		return symbolic.Exactly(dd.Bool(f.Op == ltl.True))
	case ltl.Not:
		return v.Complement(v.set(f.Args[0]))
	case ltl.Exists:
		return v.quantified(f)
	case ltl.Forall:
		return v.Complement(v.quantified(f))
	}
	for _, arg := range f.Args {
		v.set(arg) // before any set is held that a collection would not know of
	}
	b := v.set(f.Args[0])
	for _, arg := range f.Args[1:] {
		b = connect(v.Engine, f.Op, b, v.set(arg))
	}
	return b
}

func (v *diagramEvaluation) atom(a syntax.Atom) symbolic.Bounds {
	switch a.Kind {
	case syntax.DataAtom:
		return v.Where(a.Data, v.property.places)
	case syntax.PlaceAtom:
		marked := dd.False
		for _, p := range v.Model.PlacesNamed(a.Place) {
			marked = v.Or(marked, v.AtLeast(p, 1))
		}
		return symbolic.Exactly(marked)
	case syntax.FinalAtom:
		return symbolic.Exactly(v.Final())
	default:
		return symbolic.Exactly(v.Deadlocks())
	}
}

// quantified is exists, after which an inner quantifier frees all but its result, since it has no run to show.
func (v *diagramEvaluation) quantified(f *syntax.Formula) symbolic.Bounds {
	since := v.Mark()
	v.depth++
	b, search := v.exists(f)
	v.depth--
	if v.depth == 0 {
		v.searches[f] = search
		return b
	}
	roots := []*dd.Node{b.Lower, b.Upper}
	if v.ends.Lower != nil {
		roots = append(roots, v.ends.Lower, v.ends.Upper)
	}
	for _, known := range v.known {
		roots = append(roots, known.Lower, known.Upper)
	}
	v.Tidy(v.tidyAbove, since, roots...)
	return b
}

// exists bounds the configurations from which a run satisfies the operand of E, or violates that of A.
// It encloses large bounds between small ones and none, as on a list of markings.
func (v *diagramEvaluation) exists(f *syntax.Formula) (symbolic.Bounds, *layers) {
	for limit := firstLimit; ; limit *= 4 {
		build := func(easier bool) *automaton {
			ps := newPaths(v.Model, limit, easier)
			return v.automaton(ps, ps.normal(f.Args[0], f.Op == ltl.Forall))
		}
		harder := build(false)
		least := harder.solve(false)
		most := least
		if harder.changed {
			most = build(true).solve(true)
		} else if !least.cut && !harder.exact() {
			most = harder.solve(true)
		}
		b := symbolic.Bounds{Lower: least.sets[0], Upper: most.sets[0]}
		if most.cut {
			b.Upper = v.Within
		}
		b = v.Tight(b)
		if hazy := least.cut || most.cut || !harder.exact(); b.Exact() || !harder.changed || hazy && limit >= 4*v.Rounds {
			return b, least
		}
	}
}

// runEnds returns the configurations in which a run may end.
func (v *diagramEvaluation) runEnds() symbolic.Bounds {
	switch {
	case v.ends.Lower != nil:
	case v.finalRuns:
		v.ends = symbolic.Exactly(v.Final())
	default:
		canStop := v.CanStop()
		locked := symbolic.Bounds{Lower: v.Minus(v.Within, canStop.Upper), Upper: v.Minus(v.Within, canStop.Lower)}
		v.ends = v.Either(symbolic.Exactly(v.Stops()), locked)
	}
	return v.ends
}

func (v *diagramEvaluation) verdictWithoutLivelocks() verdict.Verdict {
	if v.ends.Lower == nil || v.Implies(v.ends.Upper, v.Stops()) {
		return verdict.Unknown
	}
	without := newDiagramEvaluation(v.Space, v.question, v.tidyAbove)
	without.ends = symbolic.Exactly(v.Stops())
	return without.verdict(v.property.formula)
}

func (v *diagramEvaluation) truthAt(f *syntax.Formula, at runs.Configuration) verdict.Verdict {
	return truthOf(v.set(f), v.Walk(at).In)
}

func (*diagramEvaluation) testsAt(*syntax.Formula, model.Marking) []*expr.Formula { return nil }

func (v *diagramEvaluation) endsAt(at runs.Configuration) (may, stops bool) {
	w := v.Walk(at)
	return w.In(v.runEnds().Lower), w.In(v.Stops())
}
