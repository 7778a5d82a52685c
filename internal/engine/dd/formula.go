package dd

import (
	"github.com/ada/ada/internal/logic/expr"
)

// From returns the set of values that satisfy f.
func (s *Store) From(f *expr.Formula) *Node {
	done := map[*expr.Formula]*Node{expr.True: True, expr.False: False}
	var from func(*expr.Formula) *Node
	from = func(f *expr.Formula) *Node {
		set, ok := done[f]
		if !ok {
			args := make([]*Node, len(f.Args))
			for i, arg := range f.Args {
				args[i] = from(arg)
			}
			set = s.operator(f, args)
			done[f] = set
		}
		return set
	}
	return from(f)
}

func (s *Store) operator(f *expr.Formula, args []*Node) *Node {
	switch f.Op {
	case expr.OpNot:
		return s.Not(args[0])
	case expr.OpAnd:
		return s.All(args...)
	case expr.OpOr:
		return s.Any(args...)
	case expr.OpIff:
		return s.Or(s.And(args[0], args[1]), s.Not(s.Or(args[0], args[1])))
	case expr.OpVar:
		return s.Compare(expr.Variable(f.Var), expr.Eq, expr.Constant(expr.One))
	case expr.OpStrings:
		return s.Compare(s.stringTerm(f.Strings[0]), f.Rel, s.stringTerm(f.Strings[1]))
	default:
		return s.Compare(f.Left, f.Rel, f.Right)
	}
}

func (s *Store) stringTerm(str expr.Str) expr.Term {
	if str.Var != nil {
		return expr.Variable(str.Var)
	}
	return expr.Constant(s.literal(str.Literal))
}

// Compare returns the set in which left rel right.
func (s *Store) Compare(left expr.Term, rel expr.Rel, right expr.Term) *Node {
	return s.split(left.Sub(right), []Cut{{}, {Above: true}}, []*Node{Bool(rel.Holds(-1)), Bool(rel.Holds(0)), Bool(rel.Holds(1))})
}

// Formula returns a formula with f's shape, which shares what f shares. It is for solvers, not for people.
func (s *Store) Formula(f *Node) *expr.Formula {
	if g, ok := s.formulas[f]; ok {
		return g
	}
	var cases []*expr.Formula
	for _, kid := range f.DistinctKids() {
		if kid != False {
			cases = append(cases, expr.And(s.Literal(s.Toward(f, kid)), s.Formula(kid)))
		}
	}
	g := expr.Or(cases...)
	s.formulas[f] = g
	return g
}
