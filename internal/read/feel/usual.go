package feel

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
)

// tested is what the conditions of one node or table do with a variable.
type tested struct {
	constants []expr.Value
	null      bool // it is among the constants
	ordered   bool // some test is more than == or != with a value
}

func (t *tested) add(constant *Node) {
	if constant.Op == Null {
		t.null = true
	} else {
		t.constants = append(t.constants, constant.Value)
	}
}

// Usual returns the values that whoever wrote the conditions of one node or table will have thought of.
// A gap for other values may well be meant, as between "yes" and "no", or between x <= 17 and x >= 18.
func (s *Scope) Usual(conditions []*Node) *expr.Formula {
	read, tests := s.Read(conditions...), map[*Symbol]*tested{}
	for _, symbol := range read {
		tests[symbol] = &tested{}
		for _, constant := range symbol.written {
			tests[symbol].add(constant)
		}
	}
	for _, condition := range conditions {
		condition.Walk(func(n *Node) {
			if n.Op == Compare {
				s.noteTest(n, tests)
			}
		})
	}
	usual := make([]*expr.Formula, len(read))
	for i, symbol := range read {
		t := tests[symbol]
		usual[i] = symbol.usualValues(t)
		if symbol.IsNull != nil && t.null {
			usual[i] = expr.Or(expr.Flag(symbol.IsNull), usual[i])
		} else if symbol.IsNull != nil {
			usual[i] = expr.And(expr.Not(expr.Flag(symbol.IsNull)), usual[i])
		}
	}
	return expr.And(usual...)
}

func (s *Scope) noteTest(n *Node, tests map[*Symbol]*tested) {
	left, right := n.Args[0], n.Args[1]
	if left.IsConstant() {
		left, right = right, left
	}
	switch {
	case left.isVariable() && right.IsConstant():
		t := tests[s.symbol(left)]
		t.add(right)
		t.ordered = t.ordered || n.Rel > expr.NotEq
	case s.kind(left) == numberKind && right.Op != Null:
		s.noteArithmetic(s.term(left).Sub(s.term(right)), n, tests)
	}
}

// noteArithmetic notes a comparison of a difference with 0. Its constant counts for each of its variables.
func (s *Scope) noteArithmetic(difference expr.Term, n *Node, tests map[*Symbol]*tested) {
	equality, single := n.Rel <= expr.NotEq, len(difference.Parts) == 1
	bare := n.Args[0].isVariable() && n.Args[1].isVariable()
	constant := difference.Const.Neg()
	switch {
	case single && equality:
		constant = constant.Div(difference.Parts[0].Coef)
	case single && difference.Parts[0].Coef.Sign() < 0:
		constant = constant.Neg()
	case !single && !n.Args[0].IsConstant() && !n.Args[1].IsConstant():
		constant = constant.Abs()
	}
	for _, symbol := range s.Read(n) {
		t := tests[symbol]
		t.ordered = t.ordered || !equality || !single && !bare
		if constant.Sign() != 0 || n.Args[0].IsConstant() || n.Args[1].IsConstant() {
			t.constants = append(t.constants, expr.Value{Num: constant})
		}
	}
}

// usualValues leaves null aside.
func (s *Symbol) usualValues(t *tested) *expr.Formula {
	if s.Value == nil || s.Value.Type == expr.BoolType || len(t.constants) == 0 {
		return expr.True
	}
	var parts []*expr.Formula
	if !t.ordered {
		for _, constant := range t.constants {
			parts = append(parts, expr.Is(s.Value, constant))
		}
		return expr.Or(parts...)
	}
	if !slices.ContainsFunc(t.constants, func(x expr.Value) bool { return x.Num.Sign() < 0 }) {
		parts = append(parts, s.compare(expr.GreaterEq, expr.Num{}))
	}
	if !slices.ContainsFunc(t.constants, func(x expr.Value) bool { return !x.Num.IsInt() }) {
		parts = append(parts, s.wholeValues())
	}
	return expr.And(parts...)
}

func (s *Symbol) compare(rel expr.Rel, n expr.Num) *expr.Formula {
	return expr.Compare(expr.Variable(s.Value), rel, expr.Constant(n))
}

// wholeValues returns the whole numbers, and perhaps others that no guard can tell from one.
// That spares a variable which only meets constants the cost of floor.
func (s *Symbol) wholeValues() *expr.Formula {
	x := expr.Variable(s.Value)
	if s.whole {
		return expr.True
	}
	if s.related {
		return expr.Compare(x, expr.Eq, expr.Floor(x))
	}
	cuts := append(slices.Clone(s.cuts), expr.Num{})
	slices.SortFunc(cuts, expr.Num.Cmp)
	cuts = slices.CompactFunc(cuts, expr.Num.Equal)
	var parts []*expr.Formula
	for i, cut := range cuts {
		if !cut.IsInt() {
			parts = append(parts, s.compare(expr.NotEq, cut))
		}
		if i+1 < len(cuts) && cut.Floor().Add(expr.One).Cmp(cuts[i+1]) >= 0 {
			parts = append(parts, expr.Or(s.compare(expr.LessEq, cut), s.compare(expr.GreaterEq, cuts[i+1])))
		}
	}
	return expr.And(parts...)
}
