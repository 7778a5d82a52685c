package feel

import "github.com/ada/ada/internal/logic/expr"

// Formula returns the values for which a condition is true.
func (s *Scope) Formula(n *Node) *expr.Formula {
	switch n.Op {
	case Name, Outside:
		return expr.And(expr.Not(s.isNull(n)), expr.Flag(s.symbol(n).Value))
	case Not:
		return expr.Not(s.Formula(n.Args[0]))
	case And, Or:
		args := make([]*expr.Formula, len(n.Args))
		for i, arg := range n.Args {
			args[i] = s.Formula(arg)
		}
		if n.Op == And {
			return expr.And(args...)
		}
		return expr.Or(args...)
	case Compare:
		return s.compare(n.Args[0], n.Rel, n.Args[1])
	default:
		return expr.Bool(n.Value.Bool)
	}
}

// isNull says when n is null. Arithmetic on null gives null, and a condition is never null.
func (s *Scope) isNull(n *Node) *expr.Formula {
	switch {
	case n.isVariable() && s.symbol(n).IsNull != nil:
		return expr.Flag(s.symbol(n).IsNull)
	case n.Op == Sum || n.Op == Scale:
		operands := make([]*expr.Formula, len(n.Args))
		for i, arg := range n.Args {
			operands[i] = s.isNull(arg)
		}
		return expr.Or(operands...)
	}
	return expr.Bool(n.Op == Null)
}

func (s *Scope) compare(left *Node, rel expr.Rel, right *Node) *expr.Formula {
	leftNull, rightNull := s.isNull(left), s.isNull(right)
	neitherNull := expr.And(expr.Not(leftNull), expr.Not(rightNull))
	switch {
	case rel == expr.NotEq:
		return expr.Not(s.compare(left, expr.Eq, right))
	case rel != expr.Eq:
		return expr.And(neitherNull, expr.Compare(s.term(left), rel, s.term(right)))
	case neitherNull == expr.False:
		return expr.And(leftNull, rightNull)
	}
	var equal *expr.Formula
	switch s.kind(left) {
	case numberKind:
		equal = expr.Compare(s.term(left), expr.Eq, s.term(right))
	case booleanKind:
		equal = expr.Iff(s.truth(left), s.truth(right))
	default:
		equal = expr.CompareStrings(s.str(left), expr.Eq, s.str(right))
	}
	return expr.Or(expr.And(neitherNull, equal), expr.And(leftNull, rightNull))
}

// truth is Formula for a condition that is known not to be null.
func (s *Scope) truth(n *Node) *expr.Formula {
	if n.isVariable() {
		return expr.Flag(s.symbol(n).Value)
	}
	return s.Formula(n)
}

func (s *Scope) term(n *Node) expr.Term {
	switch n.Op {
	case Name, Outside:
		return expr.Variable(s.symbol(n).Value)
	case Scale:
		return s.term(n.Args[0]).Scale(n.Value.Num)
	case Sum:
		terms := make([]expr.Term, len(n.Args))
		for i, arg := range n.Args {
			terms[i] = s.term(arg)
		}
		return expr.Sum(terms...)
	default:
		return expr.Constant(n.Value.Num)
	}
}

func (s *Scope) str(n *Node) expr.Str {
	if n.isVariable() {
		return expr.Str{Var: s.symbol(n).Value}
	}
	return expr.Str{Literal: n.Value.Str}
}

// Assign returns the guard of a step that writes a value to a variable. Assignment must have accepted the two.
// If the value is null and the variable can't be, it gets any value.
func (s *Scope) Assign(target string, value *Node) *expr.Formula {
	symbol, isNull := s.byName[target], s.isNull(value)
	guard := expr.True
	if value.Op != Null {
		switch next := symbol.Value.Next(); next.Type {
		case expr.BoolType:
			guard = expr.Iff(expr.Flag(next), s.truth(value))
		case expr.StringType:
			guard = expr.CompareStrings(expr.Str{Var: next}, expr.Eq, s.str(value))
		default:
			guard = expr.Compare(expr.Variable(next), expr.Eq, s.term(value))
		}
	}
	guard = expr.Or(isNull, guard)
	if symbol.IsNull != nil {
		guard = expr.And(expr.Iff(expr.Flag(symbol.IsNull.Next()), isNull), guard)
	}
	return guard
}
