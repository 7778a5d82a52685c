package symbolic

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/hyper/term"
	"github.com/ada/ada/internal/logic/expr"
)

// processVars returns the variables of processes that e reads. All else that a formula can read has finitely many values.
func (s *composition) processVars(e *term.Expr) (vars []*expr.Var) {
	e.EachVar(func(v *term.Expr) {
		if p, ok := s.components[s.of[v.Trace]].(*processComponent); ok && int(v.Int) < p.slice.Final() && v.Type != expr.BoolType {
			vars = append(vars, p.copyOf(p.slice.Model.Vars[v.Int]))
		}
	})
	return vars
}

// takesFinitelyMany reports whether e is shown to take finitely many values on each outer trace.
func (a *alternation) takesFinitelyMany(e *term.Expr) bool {
	return !slices.ContainsFunc(a.processVars(e), func(v *expr.Var) bool { return a.mayOutgrow(v, expr.Greater, expr.Less) })
}

// hasExtrema reports whether e is shown to have a greatest value on each suffix of an outer trace, or a least.
func (a *alternation) hasExtrema(e *term.Expr, better expr.Rel) bool {
	if vars := a.processVars(e); e.Op == term.Var && len(vars) == 1 {
		return !a.mayOutgrow(vars[0], better)
	}
	return a.takesFinitelyMany(e)
}

// mayOutgrow is false only if v comes to rest on each outer trace, or is an integer with a bound in some directions.
func (a *alternation) mayOutgrow(v *expr.Var, directions ...expr.Rel) bool {
	changes := func(s *step) *dd.Node {
		return a.Minus(dd.Bool(slices.Contains(s.writes, v)), a.From(expr.Same(v, v.Next())))
	}
	huge := func(*step) *dd.Node {
		beyond := dd.False
		for _, direction := range directions {
			bound := rankBound
			if direction == expr.Greater {
				bound = bound.Neg()
			}
			beyond = a.Or(beyond, a.Compare(expr.Variable(v), direction, bound))
		}
		return beyond
	}
	return (v.Type != expr.IntType || a.mayRecur(huge)) && a.mayRecur(changes)
}

// mayRecur is false only if no outer trace takes steps in the given sets again and again.
func (a *alternation) mayRecur(steps func(*step) *dd.Node) bool {
	var g *graph
	built := a.try(func() {
		g = a.newProduct(a.outerOnly(), rejecting{}, nil).graph()
		for n, edges := range g.edges[:g.root] {
			for _, e := range edges {
				g.edges[n] = append(g.edges[n], edge{e.to, true, a.only(e.step, steps(e.step))})
			}
		}
	})
	if !built {
		return true
	}
	found, settled := g.search()
	return found != nil || !settled
}
