package dd

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// Exists returns the values for which some value of v is in f, by substitution alone: of an equality that f
// forces, or else of each point at which f can become true (Loos and Weispfenning, "Applying linear quantifier
// elimination", 1993). Where v lies under a floor or a % and has no equality, all but the smallest cases fail:
// they are work for a solver.
func (s *Store) Exists(f *Node, v *expr.Var) (g *Node, ok bool) {
	if f.encloses(v) {
		g = s.solve(f, v, true)
		if g != nil {
			return g, true
		}
		g, ok = s.byEqualities(f, v)
		if ok {
			return g, true
		}
		return s.byResidues(f, v)
	}
	return s.rewrite(f, bit(v), func(f *Node, _ func(*Node) *Node) *Node {
		switch {
		case !slices.Contains(f.Axis.Vars, v):
			return nil
		case f.Axis.Single() && !slices.ContainsFunc(f.Kids, func(kid *Node) bool { return kid.related && kid.MayTest(v) }):
			return s.Any(f.Kids...)
		}
		if g := s.solve(f, v, false); g != nil {
			return g
		}
		return s.tryPoints(f, v)
	}), true
}

// maxResidueWork caps the period of an integer, times the size of the diagram, for which residues are tried.
const maxResidueWork = 2000

// byResidues writes an integer v as period*v + r for each r, which brings it out from under floor and %.
func (s *Store) byResidues(f *Node, v *expr.Var) (union *Node, ok bool) {
	period := expr.One
	f.eachTest(v, func(g *Node) {
		for _, p := range g.Axis.Term.Parts {
			if p.Var != nil {
				continue
			}
			slope := p.Inner.Coef(v).Mul(period)
			if p.Modulus.Sign() != 0 {
				slope = slope.Div(p.Modulus)
			}
			period = period.Mul(slope.Denominator())
		}
	})
	n, small := period.Int64()
	if v.Type != expr.IntType || !small || n < 2 || n > 12 && len(f.Vars()) > 2 || int(n)*f.Size() > maxResidueWork {
		return nil, false
	}
	union = False
	for r := range n {
		g := s.Substitute(f, map[*expr.Var]expr.Term{v: expr.Variable(v).Scale(period).Plus(expr.Int(r))})
		if g.encloses(v) {
			return nil, false
		}
		g, _ = s.Exists(g, v)
		union = s.Or(union, g)
	}
	return union, true
}

// maxEqualities caps the substitutions of byEqualities.
const maxEqualities = 8

// byEqualities applies where each path of f has an equality for v, though not the same one. It tries them all.
func (s *Store) byEqualities(f *Node, v *expr.Var) (union *Node, ok bool) {
	var roots []expr.Term
	done := map[*Node]bool{False: true}
	var pinned func(g *Node) bool
	pinned = func(g *Node) bool {
		if done[g] || !g.MayTest(v) {
			return done[g]
		}
		solvable := slices.Contains(g.Axis.Vars, v) && !g.Axis.Encloses(v)
		for i, kid := range g.Kids {
			if x, isPoint := g.Interval(i).Point(); isPoint && solvable && kid != False {
				roots = append(roots, g.Axis.root(v, x))
			} else if !pinned(kid) {
				return false
			}
		}
		done[g] = true
		return true
	}
	if !pinned(f) {
		return nil, false
	}
	slices.SortFunc(roots, expr.Term.Cmp)
	roots = slices.CompactFunc(roots, func(t, u expr.Term) bool { return t.Cmp(u) == 0 })
	if len(roots) > maxEqualities {
		return nil, false
	}
	union = False
	for _, t := range roots {
		if v.Type == expr.IntType {
			t = expr.Floor(t)
		}
		union = s.Or(union, s.Substitute(f, map[*expr.Var]expr.Term{v: t}))
	}
	return union, true
}

func (f *Node) encloses(v *expr.Var) (enclosed bool) {
	f.eachTest(v, func(g *Node) { enclosed = enclosed || g.Axis.Encloses(v) })
	return enclosed
}

func (f *Node) eachTest(v *expr.Var, visit func(*Node)) {
	if !f.MayTest(v) {
		return
	}
	f.Walk(func(g *Node) bool {
		if slices.Contains(g.Axis.Vars, v) {
			visit(g)
		}
		return g.MayTest(v)
	})
}

// root solves axis == x for v.
func (a *Axis) root(v *expr.Var, x expr.Num) expr.Term {
	c := a.Term.Coef(v)
	return a.Term.Sub(expr.Variable(v).Scale(c)).Plus(x.Neg()).Scale(expr.Int(-1).Div(c))
}

// forced returns a term that v equals throughout f, a whole one if it can.
func (s *Store) forced(f *Node, v *expr.Var) (t expr.Term, ok bool) {
	tried := map[*Axis]bool{}
	f.eachTest(v, func(g *Node) {
		if tried[g.Axis] || g.Axis.Encloses(v) || ok && (t.Whole() || v.Type != expr.IntType) {
			return
		}
		tried[g.Axis] = true
		i := slices.IndexFunc(g.Kids, func(kid *Node) bool { return kid != False })
		if x, isPoint := g.Interval(i).Point(); isPoint && s.Minus(f, s.Within(g.Interval(i))) == False {
			t, ok = g.Axis.root(v, x), true
		}
	})
	return t, ok
}

// Defines reports whether f forces v to equal a term that needs no rounding, so that Exists is one substitution.
func (s *Store) Defines(f *Node, v *expr.Var) bool {
	t, ok := s.forced(f, v)
	return ok && (t.Whole() || v.Type != expr.IntType)
}

// solve eliminates v by an equality that f forces, or returns nil.
func (s *Store) solve(f *Node, v *expr.Var, enclosed bool) *Node {
	t, ok := s.forced(f, v)
	if !ok {
		return nil
	}
	whole := True
	if v.Type == expr.IntType {
		whole = s.Compare(expr.Floor(t), expr.Eq, t)
		if enclosed {
			t = expr.Floor(t)
		}
	}
	return s.And(whole, s.Substitute(f, map[*expr.Var]expr.Term{v: t}))
}

// point is a value to try for a variable: a term, or one just past it.
type point struct {
	at   expr.Term
	past bool
}

// tryPoints walks v's line in the direction that has fewer points, from its far end.
func (s *Store) tryPoints(f *Node, v *expr.Var) *Node {
	direction, points := 1, entries(f, v, 1)
	if other := entries(f, v, -1); len(other) < len(points) {
		direction, points = -1, other
	}
	union := s.rewrite(f, bit(v), func(f *Node, below func(*Node) *Node) *Node {
		switch f.Axis.Term.Coef(v).Sign() * direction {
		case 1:
			return below(f.Kids[0])
		case -1:
			return below(f.Kids[len(f.Cuts)])
		}
		return nil
	})
	for _, p := range points {
		if union == True {
			break
		}
		union = s.Or(union, s.at(f, v, p, direction))
	}
	return union
}

// entries returns the points at which f can turn true as v moves in a direction.
func entries(f *Node, v *expr.Var, direction int) []point {
	var points []point
	f.eachTest(v, func(g *Node) {
		rising := g.Axis.Term.Coef(v).Sign() == direction
		for i, cut := range g.Cuts {
			from, to := g.Kids[i], g.Kids[i+1]
			if !rising {
				from, to = to, from
			}
			past := cut.Above == rising
			if from == True || to == False || past && v.Type == expr.StringType {
				continue
			}
			if g.Axis.Whole && past {
				cut, past = Cut{At: cut.At.Sub(expr.One)}, false
			}
			p := point{g.Axis.root(v, cut.At), past}
			if v.Type == expr.IntType {
				p = point{at: firstInteger(p, expr.Int(int64(direction)))}
			}
			if !slices.ContainsFunc(points, func(q point) bool { return q.past == p.past && q.at.Cmp(p.at) == 0 }) {
				points = append(points, p)
			}
		}
	})
	return points
}

// firstInteger is the first one at or after p, in the direction 1 or -1.
func firstInteger(p point, direction expr.Num) expr.Term {
	if p.past {
		return expr.Floor(p.at.Scale(direction)).Plus(expr.One).Scale(direction)
	}
	return expr.Floor(p.at.Scale(direction.Neg())).Scale(direction.Neg())
}

// at substitutes p for v.
func (s *Store) at(f *Node, v *expr.Var, p point, direction int) *Node {
	by := func(w *expr.Var) (expr.Term, bool) { return p.at, w == v }
	return s.rewrite(f, bit(v), func(f *Node, below func(*Node) *Node) *Node {
		slope := f.Axis.Term.Coef(v).Sign() * direction
		if slope == 0 {
			return nil
		}
		cuts := f.Cuts
		if p.past {
			cuts = slices.Clone(cuts)
			for i := range cuts {
				cuts[i].Above = slope < 0
			}
		}
		return s.resplit(f, f.Axis.Term.Substitute(by), cuts, below)
	})
}
