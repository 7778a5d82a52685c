package space

import (
	"slices"

	"github.com/ada/ada/internal/engine/dd"
	"github.com/ada/ada/internal/engine/symbolic"
	"github.com/ada/ada/internal/logic/expr"
)

// A table has at most maxCells combinations of values, and maxConfigurations with the control states.
const (
	maxCells          = 50_000
	maxConfigurations = 5_000_000
)

// Tabulated returns s with arithmetic replaced by a case for each value, in guards and in what Set returns.
// Every fixpoint on it ends, but its sets mean nothing outside the variables' bounds, and are long to read.
//
// It returns nil unless s has a cycle, and guards and observed formulas calculate with small integers only.
func (s *Space) Tabulated(observed []*expr.Formula) *Space {
	if !slices.ContainsFunc(s.Model.Vars, func(v *expr.Var) bool { return valuesOf(v) <= maxCells }) {
		return nil
	}
	var guards []*expr.Formula
	for _, t := range s.Model.Transitions {
		guards = append(guards, t.Guard)
	}
	vars, cells := s.calculated(slices.Concat(guards, observed)), 1
	for _, v := range vars {
		cells *= valuesOf(v)
		if cells > maxCells {
			return nil
		}
	}
	if cells*len(s.Markings) > maxConfigurations || !slices.ContainsFunc(guards, s.counts) || !s.Cyclic() {
		return nil
	}
	table := *s
	table.System, table.deadlocks = NewSystem(s.Engine, s.Model), nil
	table.tabled = slices.Clone(vars)
	for _, v := range vars {
		table.tabled = append(table.tabled, v.Next())
	}
	return &table
}

// valuesOf returns how many values a variable may have, or more than maxCells.
func valuesOf(v *expr.Var) int {
	if v.Type == expr.IntType && v.Min != nil && v.Max != nil {
		width, small := v.Max.Floor().Sub(v.Min.Floor()).Int64()
		if small && width < maxCells {
			return int(width) + 1
		}
	}
	return maxCells + 1
}

// calculated returns the variables of the atoms that do more than compare.
func (s *System) calculated(formulas []*expr.Formula) (vars []*expr.Var) {
	for _, f := range formulas {
		f.EachAtom(func(atom *expr.Formula) {
			if symbolic.OrderOnly(s.From(atom)) {
				return
			}
			for _, v := range atom.Vars() {
				if v.Index >= 0 {
					vars = append(vars, v.Now())
				}
			}
		})
	}
	return expr.SortVars(vars)
}

// Calculates reports whether an atom of f does more than compare a variable with a constant, or two rationals.
func (s *System) Calculates(f *expr.Formula) bool { return len(s.calculated([]*expr.Formula{f})) > 0 }

// counts reports whether a guard calculates a new value.
func (s *System) counts(guard *expr.Formula) (counts bool) {
	guard.EachAtom(func(atom *expr.Formula) {
		writes := slices.ContainsFunc(atom.Vars(), func(v *expr.Var) bool { return v.Primed })
		counts = counts || writes && !symbolic.OrderOnly(s.From(atom))
	})
	return counts
}

// Set returns the values that satisfy a formula which the user wrote.
func (s *System) Set(f *expr.Formula) *dd.Node {
	set := s.Written(f)
	if s.tabled == nil {
		return set
	}
	done := make([]dd.Cache, len(s.tabled))
	var split func(i int, f *dd.Node) *dd.Node
	split = func(i int, f *dd.Node) *dd.Node {
		if i == len(s.tabled) || f.Canonical() {
			return f
		}
		if !f.MayTest(s.tabled[i]) {
			return split(i+1, f)
		}
		cases := done[i].Get(f, dd.False)
		if cases == nil {
			cases = s.byValue(f, s.tabled[i], func(fixed *dd.Node) *dd.Node { return split(i+1, fixed) })
			done[i].Put(f, dd.False, cases)
		}
		return cases
	}
	return split(0, set)
}

// byValue returns the union, over each value of v, of what then makes of f with that value.
func (s *System) byValue(f *dd.Node, v *expr.Var, then func(*dd.Node) *dd.Node) *dd.Node {
	var cases []*dd.Node
	for x := v.Now().Min.Floor(); x.Cmp(*v.Now().Max) <= 0; x = x.Add(expr.One) {
		fixed := s.Substitute(f, map[*expr.Var]expr.Term{v: expr.Constant(x)})
		cases = append(cases, s.And(s.From(expr.Is(v, expr.Value{Num: x})), then(fixed)))
	}
	return s.Any(cases...)
}
