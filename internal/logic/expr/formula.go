package expr

import (
	"cmp"
	"slices"
)

// Op is the outermost operator of a Formula.
type Op uint8

// The operators, and the fields of Formula that each uses.
const (
	OpTrue    Op = iota
	OpFalse      //
	OpVar        // Var, a Boolean
	OpNot        // Args[0]
	OpAnd        // Args, two or more
	OpOr         // Args, two or more
	OpIff        // Args[0] and Args[1]
	OpCompare    // Left Rel Right
	OpStrings    // Strings[0] Rel Strings[1], where Rel is Eq or NotEq
)

// Rel is a comparison.
type Rel uint8

// The comparisons.
const (
	Eq Rel = iota
	NotEq
	Less
	GreaterEq
	Greater
	LessEq
)

func (r Rel) String() string { return [...]string{"==", "!=", "<", ">=", ">", "<="}[r] }

// Not returns the comparison that holds where r fails.
func (r Rel) Not() Rel { return r ^ 1 }

// Mirror returns the comparison with its sides swapped.
func (r Rel) Mirror() Rel { return [...]Rel{Eq, NotEq, Greater, LessEq, Less, GreaterEq}[r] }

// Holds reports whether a r b, given the sign of a-b.
func (r Rel) Holds(sign int) bool {
	return [...]bool{sign == 0, sign < 0, sign > 0}[r>>1] != (r&1 == 1)
}

// Str is a string variable or, if Var is nil, a literal.
type Str struct {
	Var     *Var
	Literal string
}

// Eval returns s's value.
func (s Str) Eval(env Env) string {
	if s.Var != nil {
		return env(s.Var).Str
	}
	return s.Literal
}

// Formula is a quantifier-free formula. It is immutable, and formulas may share subformulas:
// a walk over one that an engine made must remember the pointers that it has seen.
type Formula struct {
	Op          Op
	Rel         Rel
	Args        []*Formula
	Var         *Var
	Left, Right Term
	Strings     [2]Str
}

// The constant formulas. No other has their operators.
var (
	True  = &Formula{Op: OpTrue}
	False = &Formula{Op: OpFalse}
)

// Bool returns True or False.
func Bool(b bool) *Formula {
	if b {
		return True
	}
	return False
}

// Flag returns a Boolean variable as a formula.
func Flag(v *Var) *Formula { return &Formula{Op: OpVar, Var: v} }

// Compare returns left rel right.
func Compare(left Term, rel Rel, right Term) *Formula {
	if left.IsConstant() && right.IsConstant() {
		return Bool(rel.Holds(left.Const.Cmp(right.Const)))
	}
	return &Formula{Op: OpCompare, Rel: rel, Left: left, Right: right}
}

// CompareStrings returns a rel b, where rel is Eq or NotEq.
func CompareStrings(a Str, rel Rel, b Str) *Formula {
	if a.Var == nil && b.Var == nil {
		return Bool((a == b) == (rel == Eq))
	}
	return &Formula{Op: OpStrings, Rel: rel, Strings: [2]Str{a, b}}
}

// Is returns the formula which says that v has the value x.
func Is(v *Var, x Value) *Formula {
	switch v.Type {
	case BoolType:
		return Iff(Flag(v), Bool(x.Bool))
	case StringType:
		return CompareStrings(Str{Var: v}, Eq, Str{Literal: x.Str})
	default:
		return Compare(Variable(v), Eq, Constant(x.Num))
	}
}

// Same returns the formula which says that two variables of like type are equal.
func Same(v, w *Var) *Formula {
	switch v.Type {
	case BoolType:
		return Iff(Flag(v), Flag(w))
	case StringType:
		return CompareStrings(Str{Var: v}, Eq, Str{Var: w})
	default:
		return Compare(Variable(v), Eq, Variable(w))
	}
}

// Not returns the negation of f, which it moves into a comparison.
func Not(f *Formula) *Formula {
	switch f.Op {
	case OpTrue, OpFalse:
		return Bool(f == False)
	case OpNot:
		return f.Args[0]
	case OpCompare, OpStrings:
		g := *f
		g.Rel = f.Rel.Not()
		return &g
	default:
		return &Formula{Op: OpNot, Args: []*Formula{f}}
	}
}

// And returns the conjunction of args, without constants.
func And(args ...*Formula) *Formula { return join(OpAnd, True, False, args) }

// Or returns the disjunction of args, without constants.
func Or(args ...*Formula) *Formula { return join(OpOr, False, True, args) }

func join(op Op, neutral, absorbing *Formula, args []*Formula) *Formula {
	kept := make([]*Formula, 0, len(args))
	for _, f := range args {
		if f == absorbing {
			return f
		}
		if f != neutral {
			kept = append(kept, f)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return &Formula{Op: op, Args: kept}
}

// Implies returns f -> g.
func Implies(f, g *Formula) *Formula { return Or(Not(f), g) }

// Iff returns the formula which says that f and g are both true or both false.
func Iff(f, g *Formula) *Formula {
	if f == True || f == False {
		f, g = g, f
	}
	switch g {
	case True:
		return f
	case False:
		return Not(f)
	}
	return &Formula{Op: OpIff, Args: []*Formula{f, g}}
}

// Eval returns f's truth. It takes f as a tree.
func (f *Formula) Eval(env Env) bool {
	switch f.Op {
	case OpVar:
		return env(f.Var).Bool
	case OpNot:
		return !f.Args[0].Eval(env)
	case OpAnd, OpOr:
		for _, arg := range f.Args {
			if arg.Eval(env) == (f.Op == OpOr) {
				return f.Op == OpOr
			}
		}
		return f.Op == OpAnd
	case OpIff:
		return f.Args[0].Eval(env) == f.Args[1].Eval(env)
	case OpCompare:
		return f.Rel.Holds(f.Left.Eval(env).Cmp(f.Right.Eval(env)))
	case OpStrings:
		return (f.Strings[0].Eval(env) == f.Strings[1].Eval(env)) == (f.Rel == Eq)
	default:
		return f == True
	}
}

// EachAtom calls visit once on each Boolean variable and comparison in f.
func (f *Formula) EachAtom(visit func(atom *Formula)) {
	seen := map[*Formula]bool{True: true, False: true}
	var walk func(*Formula)
	walk = func(f *Formula) {
		if seen[f] {
			return
		}
		seen[f] = true
		if len(f.Args) == 0 {
			visit(f)
		}
		for _, arg := range f.Args {
			walk(arg)
		}
	}
	walk(f)
}

// Vars returns f's variables, in order.
func (f *Formula) Vars() []*Var {
	var vars []*Var
	add := func(v *Var) {
		if v != nil {
			vars = append(vars, v)
		}
	}
	f.EachAtom(func(atom *Formula) {
		add(atom.Var)
		add(atom.Strings[0].Var)
		add(atom.Strings[1].Var)
		atom.Left.EachVar(add)
		atom.Right.EachVar(add)
	})
	return SortVars(vars)
}

// SortVars sorts vars in place and drops repeats.
func SortVars(vars []*Var) []*Var {
	slices.SortFunc(vars, func(v, w *Var) int { return cmp.Compare(v.serial, w.serial) })
	return slices.Compact(vars)
}

// MapAtoms returns f with each Boolean variable and comparison replaced, and keeps what is shared.
func (f *Formula) MapAtoms(replace func(atom *Formula) *Formula) *Formula {
	done := map[*Formula]*Formula{True: True, False: False}
	var walk func(*Formula) *Formula
	walk = func(f *Formula) *Formula {
		if g, ok := done[f]; ok {
			return g
		}
		args := make([]*Formula, len(f.Args))
		for i, arg := range f.Args {
			args[i] = walk(arg)
		}
		var g *Formula
		switch f.Op {
		case OpNot:
			g = Not(args[0])
		case OpAnd:
			g = And(args...)
		case OpOr:
			g = Or(args...)
		case OpIff:
			g = Iff(args[0], args[1])
		default:
			g = replace(f)
		}
		done[f] = g
		return g
	}
	return walk(f)
}

// Rename replaces each variable with one of the same type.
func (f *Formula) Rename(to func(*Var) *Var) *Formula {
	by := func(v *Var) (Term, bool) { return Variable(to(v)), true }
	return f.MapAtoms(func(atom *Formula) *Formula {
		switch atom.Op {
		case OpVar:
			return Flag(to(atom.Var))
		case OpCompare:
			return Compare(atom.Left.Substitute(by), atom.Rel, atom.Right.Substitute(by))
		default:
			sides := atom.Strings
			for i, side := range sides {
				if side.Var != nil {
					sides[i].Var = to(side.Var)
				}
			}
			return CompareStrings(sides[0], atom.Rel, sides[1])
		}
	})
}

// Conjuncts returns the operands of f's outermost conjunctions.
func (f *Formula) Conjuncts() []*Formula { return f.operands(OpAnd, nil) }

// Operands returns those of f's outermost conjunctions or disjunctions, as op says, in a new slice.
func (f *Formula) Operands(op Op) []*Formula { return f.operands(op, nil) }

func (f *Formula) operands(op Op, list []*Formula) []*Formula {
	if f.Op != op {
		return append(list, f)
	}
	for _, arg := range f.Args {
		list = arg.operands(op, list)
	}
	return list
}
