package dd

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// rewrite rebuilds f from the top. It leaves the parts that test no variable in mask, and keeps the axis of
// a node for which change returns nil.
func (s *Store) rewrite(f *Node, mask uint64, change func(f *Node, below func(*Node) *Node) *Node) *Node {
	if f.mask&mask == 0 {
		return f
	}
	done := map[*Node]*Node{}
	var below func(*Node) *Node
	below = func(f *Node) *Node {
		if f.mask&mask == 0 {
			return f
		}
		g := done[f]
		if g == nil && f.Axis.mask&mask != 0 {
			g = change(f, below)
		}
		if g == nil {
			g = s.Branch(f.Axis, f.Cuts, each(f.Kids, below))
		}
		done[f] = g
		return g
	}
	return below(f)
}

func each(kids []*Node, replace func(*Node) *Node) []*Node {
	replaced := make([]*Node, len(kids))
	for i, kid := range kids {
		replaced[i] = replace(kid)
	}
	return replaced
}

// resplit puts the term t in the place of f's axis.
func (s *Store) resplit(f *Node, t expr.Term, cuts []Cut, below func(*Node) *Node) *Node {
	if t.IsConstant() {
		return below(f.Kids[interval(cuts, t.Const)])
	}
	return s.split(t, cuts, each(f.Kids, below))
}

// Substitute replaces variables with terms, all at once. A Boolean or a string may only be replaced with another.
func (s *Store) Substitute(f *Node, by map[*expr.Var]expr.Term) *Node {
	var mask uint64
	for v := range by {
		mask |= bit(v)
	}
	lookup := func(v *expr.Var) (expr.Term, bool) {
		t, ok := by[v]
		return t, ok
	}
	return s.rewrite(f, mask, func(f *Node, below func(*Node) *Node) *Node {
		if !slices.ContainsFunc(f.Axis.Vars, func(v *expr.Var) bool { _, ok := by[v]; return ok }) {
			return nil
		}
		return s.resplit(f, f.Axis.Term.Substitute(lookup), f.Cuts, below)
	})
}

// Fix replaces each variable for which value has one.
func (s *Store) Fix(f *Node, value func(*expr.Var) (expr.Value, bool)) *Node {
	by := map[*expr.Var]expr.Term{}
	for _, v := range f.Vars() {
		if x, ok := value(v); ok {
			by[v] = expr.Constant(s.code(v, x))
		}
	}
	return s.Substitute(f, by)
}
