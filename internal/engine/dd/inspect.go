package dd

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// Paths yields the intervals along each path from f to True. It reuses the slice.
func (f *Node) Paths(yield func([]Interval) bool) {
	var walk func(*Node, []Interval) bool
	walk = func(f *Node, path []Interval) bool {
		if f.Axis == nil {
			return f == False || yield(path)
		}
		for i, kid := range f.Kids {
			if !walk(kid, append(path, f.Interval(i))) {
				return false
			}
		}
		return true
	}
	walk(f, nil)
}

// DistinctKids returns f's kids without repeats.
func (f *Node) DistinctKids() []*Node {
	var kids []*Node
	for _, kid := range f.Kids {
		if !slices.Contains(kids, kid) {
			kids = append(kids, kid)
		}
	}
	return kids
}

// Walk visits each inner node of f once, parents first, and goes below those for which visit returns true.
func (f *Node) Walk(visit func(*Node) bool) {
	seen := map[*Node]bool{}
	var walk func(*Node)
	walk = func(f *Node) {
		if f.Axis == nil || seen[f] {
			return
		}
		seen[f] = true
		if visit(f) {
			for _, kid := range f.Kids {
				walk(kid)
			}
		}
	}
	walk(f)
}

// Size is the number of cuts in f.
func (f *Node) Size() int {
	if f.size == 0 && f.Axis != nil {
		f.Walk(func(g *Node) bool {
			f.size += int32(len(g.Cuts))
			return true
		})
	}
	return int(f.size)
}

// Axes returns the axes that f tests, in order.
func (f *Node) Axes() []*Axis {
	var axes []*Axis
	f.Walk(func(g *Node) bool {
		axes = append(axes, g.Axis)
		return true
	})
	slices.SortFunc(axes, (*Axis).cmp)
	return slices.Compact(axes)
}

// Vars returns the variables that f tests, in order.
func (f *Node) Vars() []*expr.Var {
	var vars []*expr.Var
	for _, axis := range f.Axes() {
		vars = append(vars, axis.Vars...)
	}
	return expr.SortVars(vars)
}

// MayShare is false only if f and g have no variable in common.
func (f *Node) MayShare(g *Node) bool { return f.mask&g.mask != 0 }

// MayTest is false only if f doesn't test v.
func (f *Node) MayTest(v *expr.Var) bool { return f.mask&bit(v) != 0 }

func bit(v *expr.Var) uint64 { return 1 << (v.Serial() % 64) }

// Holds reports whether the values of env are in f.
func (s *Store) Holds(f *Node, env expr.Env) bool {
	for f.Axis != nil {
		f = f.Kids[s.Choose(f, env)]
	}
	return f == True
}

// Choose returns the index of the kid to which the values of env lead from f.
func (s *Store) Choose(f *Node, env expr.Env) int {
	return interval(f.Cuts, f.Axis.Term.Eval(func(v *expr.Var) expr.Value { return expr.Value{Num: s.code(v, env(v))} }))
}
