package dd

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// split is Branch for any term: it brings the term into the form of an axis, and moves the cuts to match.
// The cuts may repeat.
func (s *Store) split(t expr.Term, cuts []Cut, kids []*Node) *Node {
	if t.IsConstant() {
		return kids[interval(cuts, t.Const)]
	}
	scale := content(t)
	cuts, kids = rescale(cuts, kids, t.Const, scale)
	t = expr.Term{Parts: t.Parts}.Scale(expr.One.Div(scale))
	if t.Whole() || t.Parts[0].Var != nil && t.Parts[0].Var.Type == expr.BoolType {
		for i, cut := range cuts {
			cuts[i] = (Cut{At: cut.At.Ceil()})
			if cut.Above {
				cuts[i].At = cut.At.Floor().Add(expr.One)
			}
		}
	}
	if f, ok := s.splitWithoutFloor(t, cuts, kids); ok {
		return f
	}
	if f, ok := s.splitNested(t, cuts, kids); ok {
		return f
	}
	if f, ok := s.splitResidues(t, cuts, kids); ok {
		return f
	}
	axis := s.axis(t)
	cuts, kids = axis.dropEmpty(cuts, kids)
	return s.Branch(axis, cuts, kids)
}

// content is the factor that leaves t's coefficients coprime integers, the first positive.
func content(t expr.Term) expr.Num {
	var g expr.Num
	for _, p := range t.Parts {
		g = g.GCD(p.Coef)
	}
	if t.Parts[0].Coef.Sign() < 0 {
		return g.Neg()
	}
	return g
}

// rescale turns cuts of scale*u + shift into new cuts of u.
func rescale(cuts []Cut, kids []*Node, shift, scale expr.Num) ([]Cut, []*Node) {
	cuts, kids = slices.Clone(cuts), slices.Clone(kids)
	mirrored := scale.Sign() < 0
	for i, cut := range cuts {
		cuts[i] = Cut{At: cut.At.Sub(shift).Div(scale), Above: cut.Above != mirrored}
	}
	if mirrored {
		slices.Reverse(cuts)
		slices.Reverse(kids)
	}
	return cuts, kids
}

// dropEmpty removes, in place, the intervals in which the axis has no value.
func (a *Axis) dropEmpty(cuts []Cut, kids []*Node) ([]Cut, []*Node) {
	n := 0
	for i, cut := range cuts {
		limited := a.limit.Sign() != 0
		if limited && cut.At.Cmp(a.limit) >= 0 {
			break
		}
		if empty := limited && cut.At.Sign() <= 0 || n > 0 && cuts[n-1].equal(cut); !empty {
			cuts[n] = cut
			n++
		}
		kids[n] = kids[i+1]
	}
	return cuts[:n], kids[:n+1]
}

// splitWithoutFloor uses that n + floor(r) >= c is n + r >= c for whole n and c,
// and that floor(n/d) is (n - n%d)/d.
func (s *Store) splitWithoutFloor(t expr.Term, cuts []Cut, kids []*Node) (*Node, bool) {
	isFloor := func(p expr.Part) bool { return p.Var == nil && p.Modulus.Sign() == 0 }
	if !slices.ContainsFunc(t.Parts, isFloor) {
		return nil, false
	}
	for _, p := range t.Parts {
		if isFloor(p) && t.Whole() && p.Coef.Abs() == expr.One {
			if p.Coef.Sign() < 0 {
				cuts, kids = rescale(cuts, kids, expr.Num{}, p.Coef)
				for i := range cuts {
					cuts[i] = Cut{At: cuts[i].At.Add(expr.One)}
				}
			}
			return s.split(t.Sub(p.Term()).Scale(p.Coef).Add(*p.Inner), cuts, kids), true
		}
	}
	for _, p := range t.Parts {
		if !isFloor(p) {
			continue
		}
		d := denominator(*p.Inner)
		if n := p.Inner.Scale(d); n.Whole() {
			return s.split(t.Sub(p.Term()).Add(n.Sub(expr.Mod(n, d)).Scale(p.Coef.Div(d))), cuts, kids), true
		}
	}
	return nil, false
}

// maxNested is the largest divisor within a % whose residues are tried.
const maxNested = 32

// splitNested rids a % of a floor(n/d) or an n%d within it, on which Z3 can go on for ever, by cases on n%d.
func (s *Store) splitNested(t expr.Term, cuts []Cut, kids []*Node) (*Node, bool) {
	for _, outer := range t.Parts {
		if outer.Modulus.Sign() == 0 {
			continue
		}
		for _, p := range outer.Inner.Parts {
			if p.Var != nil {
				continue
			}
			n, d := *p.Inner, p.Modulus
			if d.Sign() == 0 {
				d = denominator(n)
				n = n.Scale(d)
			}
			count, small := d.Int64()
			if !small || count > maxNested || !n.Whole() {
				continue
			}
			residues, cases := make([]Cut, count), make([]*Node, count)
			for r := range count {
				rest := outer.Inner.Sub(p.Term())
				flat := expr.Mod(rest.Plus(p.Coef.Mul(expr.Int(r))), outer.Modulus)
				if p.Modulus.Sign() == 0 {
					flat = expr.Mod(rest.Scale(d).Add(n.Plus(expr.Int(-r)).Scale(p.Coef)), outer.Modulus.Mul(d)).Scale(expr.One.Div(d))
				}
				residues[r], cases[r] = Cut{At: expr.Int(r + 1)}, s.split(t.Sub(outer.Term()).Add(flat.Scale(outer.Coef)), cuts, kids)
			}
			return s.split(expr.Mod(n, d), residues[:count-1], cases), true
		}
	}
	return nil, false
}

// denominator is the least positive number that makes t's coefficients and its constant whole.
func denominator(t expr.Term) expr.Num { return expr.One.Div(content(t).GCD(t.Const).GCD(expr.One)) }

// Coarsest returns f with each % by the least divisor that tells the same values apart.
func (s *Store) Coarsest(f *Node) *Node {
	return s.rewrite(f, f.mask, func(f *Node, below func(*Node) *Node) *Node {
		k, small := f.Axis.limit.Int64()
		if f.Axis.Single() || !small || k > maxResidues {
			return nil
		}
		kids := make([]*Node, k)
		for r := range kids {
			kids[r] = below(f.Kids[interval(f.Cuts, expr.Int(int64(r)))])
		}
		for d := 1; d < len(kids); d++ {
			if len(kids)%d == 0 && slices.Equal(kids[d:], kids[:len(kids)-d]) {
				cuts := make([]Cut, d-1)
				for r := range cuts {
					cuts[r] = Cut{At: expr.Int(int64(r + 1))}
				}
				return s.split(expr.Mod(*f.Axis.Term.Parts[0].Inner, expr.Int(int64(d))), cuts, kids[:d])
			}
		}
		return nil
	})
}

// maxResidues is the largest modulus whose residues are listed.
const maxResidues = 1 << 12

// splitResidues turns a test of (g*u + c) % k into one of u % (k/gcd(g, k)), so that strides share an axis.
func (s *Store) splitResidues(t expr.Term, cuts []Cut, kids []*Node) (*Node, bool) {
	p := t.Parts[0]
	if len(t.Parts) > 1 || p.Modulus.Sign() == 0 {
		return nil, false
	}
	g, c := content(*p.Inner), p.Inner.Const
	k, small := p.Modulus.Div(g.GCD(p.Modulus)).Int64()
	if g == expr.One && c.Sign() == 0 || !small || k > maxResidues {
		return nil, false
	}
	newCuts, newKids := make([]Cut, k), make([]*Node, k)
	for r := range k {
		newCuts[r] = Cut{At: expr.Int(r + 1)}
		newKids[r] = kids[interval(cuts, g.Mul(expr.Int(r)).Add(c).Mod(p.Modulus))]
	}
	u := expr.Term{Parts: p.Inner.Parts}.Scale(expr.One.Div(g))
	return s.split(expr.Mod(u, expr.Int(k)), newCuts[:k-1], newKids), true
}
