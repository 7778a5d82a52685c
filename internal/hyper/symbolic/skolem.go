package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/hyper/buchi"
	"github.com/ada/ada/internal/hyper/machine"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
)

// parameter is a variable of an inner machine that starts at any value and keeps it, with an outer integer that the
// formula compares it with. It can be its own prophecy: a Skolem function of the outer traces gives it a value, and
// what is left is a search with no alternation, on fewer variables than a game would have.
type parameter struct {
	inner, outer *term.Expr
	domain       machine.Domain
}

// maxParameters caps those that get a value. Each multiplies the searches by four.
const maxParameters = 2

// skolemize proves the formula if all inner traces are answers whose parameters are extrema or limits of the outer traces.
func (a *alternation) skolemize() {
	parameters := a.parameters(a.formulas.Automaton(a.answer).Predicates, nil)
	parameters = slices.DeleteFunc(parameters[:min(len(parameters), maxParameters)], func(p parameter) bool { return !a.fits(p) })
	if len(parameters) == 0 {
		return
	}
	var choose func(rest []parameter, chosen *buchi.Node) bool
	choose = func(rest []parameter, chosen *buchi.Node) bool {
		if len(rest) == 0 {
			unanswered, settled := a.search(a.composition, a.formulas.Make(ltl.And, chosen, a.formulas.Not(a.answer)))
			return settled && unanswered == nil
		}
		return slices.ContainsFunc(a.definitions(rest[0]), func(n *buchi.Node) bool {
			return choose(rest[1:], a.formulas.Make(ltl.And, chosen, n))
		})
	}
	a.settled = choose(parameters, a.formulas.True)
}

// parameters appends those of some expressions to found, each with the first integer that it is compared with.
func (a *alternation) parameters(expressions []*term.Expr, found []parameter) []parameter {
	for _, e := range expressions {
		found = a.parameters(e.Args, found)
		for i := 0; i < 2 && e.Op.Compares(); i++ {
			inner, outer := e.Args[i], e.Args[1-i]
			slot := a.parameterSlot(inner)
			known := slices.ContainsFunc(found, func(p parameter) bool { return p.inner.Trace == inner.Trace && p.inner.Int == inner.Int })
			if slot != nil && !known && outer.Type == expr.IntType && len(outer.Traces()) > 0 && !slices.ContainsFunc(outer.Traces(), a.isInner) {
				found = append(found, parameter{inner, outer, slot.Domain})
			}
		}
	}
	return found
}

func (s *composition) isInner(trace int) bool { return s.of[trace] >= s.outer }

// parameterSlot returns the slot of e, if its machine has a trace for each value of a range that keeps it there.
func (a *alternation) parameterSlot(e *term.Expr) *machine.Slot {
	if e.Op != term.Var || e.Type != expr.IntType || !a.isInner(e.Trace) {
		return nil
	}
	c, ok := a.components[a.of[e.Trace]].(*machineComponent)
	if !ok || len(c.m.Init)+len(c.m.Trans) > 0 {
		return nil
	}
	slot := &c.m.Slots[e.Int]
	rigid := slot.Next != nil && slot.Next.Op == term.Var && slot.Next.Int == e.Int && !slot.Next.Primed
	if !rigid || slot.Init != nil || slot.Domain.Values != nil {
		return nil
	}
	return slot
}

// fits reports whether the outer integer is shown to stay within the parameter's range.
func (a *alternation) fits(p parameter) bool {
	outside := a.formulas.Make(ltl.Or, a.compare(term.Less, p.outer, term.Int(p.domain.Min)), a.compare(term.Greater, p.outer, term.Int(p.domain.Max)))
	leaves, settled := a.search(a.outerOnly(), a.eventually(outside))
	return settled && leaves == nil
}

// definitions says that p is the greatest value of its outer integer, the least, the limit superior or the limit inferior.
// Each exists on a trace that stays within a finite range.
func (a *alternation) definitions(p parameter) (all []*buchi.Node) {
	b, attained := a.formulas, a.compare(term.Eq, p.outer, p.inner)
	for _, bound := range []term.Op{term.LessEq, term.GreaterEq} {
		within := a.always(a.compare(bound, p.outer, p.inner))
		all = append(all, b.Make(ltl.And, within, a.eventually(attained)), b.Make(ltl.And, a.eventually(within), a.infinitelyOften(attained)))
	}
	return all
}
