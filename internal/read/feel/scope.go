package feel

import (
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/result"
)

// Scope is the variables of a process or of a table. Their types come from use, so a reader first shows it
// every expression, by Condition and Assignment, then calls Declare, and only then asks for formulas.
type Scope struct {
	Symbols []*Symbol // in the order of their first use
	// Misfits are the parts of conditions that use a variable as another type than before. They count as outside the logic.
	Misfits []*Node

	byName map[string]*Symbol
}

// Symbol is a variable of the diagram or table, or a form outside the logic.
type Symbol struct {
	Name    string
	Outside bool
	// Value is nil if it is only ever tested for null. IsNull is nil if it never is.
	Value, IsNull *expr.Var

	valued, nullable, whole bool
	same                    *Symbol // a symbol that must have the same type, and speaks for both
	kind                    kind
	written                 []*Node    // constants
	cuts                    []expr.Num // all numbers that it is compared with or given
	related                 bool       // it meets other variables, or arithmetic
}

// Vars returns the variables of the model that stand for s.
func (s *Symbol) Vars() []*expr.Var {
	return slices.DeleteFunc([]*expr.Var{s.Value, s.IsNull}, func(v *expr.Var) bool { return v == nil })
}

// kind is a type, as far as it is known.
type kind uint8

const (
	anyKind kind = iota
	numberKind
	stringKind
	booleanKind
)

var types = [...]expr.Type{anyKind: expr.StringType, numberKind: expr.RatType, stringKind: expr.StringType, booleanKind: expr.BoolType}

func kindOf(t expr.Type) kind {
	if t.Numeric() {
		return numberKind
	}
	return map[expr.Type]kind{expr.StringType: stringKind, expr.BoolType: booleanKind}[t]
}

func (s *Symbol) root() *Symbol {
	for s.same != nil {
		if s.same.same != nil {
			s.same = s.same.same
		}
		s = s.same
	}
	return s
}

// Lookup returns the symbol with a name, or nil.
func (s *Scope) Lookup(name string) *Symbol { return s.byName[name] }

func nameOf(n *Node) string {
	if n.Op == Outside {
		return n.Text()
	}
	return n.Name
}

func (s *Scope) symbol(n *Node) *Symbol {
	name := nameOf(n)
	if s.byName[name] == nil {
		if s.byName == nil {
			s.byName = map[string]*Symbol{}
		}
		s.byName[name] = &Symbol{Name: name, Outside: n.Op == Outside}
		s.Symbols = append(s.Symbols, s.byName[name])
	}
	return s.byName[name]
}

// Mention makes a variable known, and leaves its type to its uses.
func (s *Scope) Mention(name string) { s.symbol(Variable(name)) }

// Type gives a variable its type before any use.
func (s *Scope) Type(name string, t expr.Type) {
	symbol := s.symbol(Variable(name))
	symbol.valued, symbol.kind, symbol.whole = true, kindOf(t), t == expr.IntType
}

// kind returns the type of n, as far as it is known.
func (s *Scope) kind(n *Node) kind {
	switch n.Op {
	case Null:
		return anyKind
	case Number, Sum, Scale:
		return numberKind
	case String:
		return stringKind
	case Name, Outside:
		if symbol := s.byName[nameOf(n)]; symbol != nil {
			return symbol.root().kind
		}
		return anyKind
	default:
		return booleanKind
	}
}

// fits reports whether n can have a type. It leaves the parts of a condition to Condition.
func (s *Scope) fits(n *Node, k kind) bool {
	if n.Op == Sum || n.Op == Scale {
		return k == numberKind && !slices.ContainsFunc(n.Args, func(arg *Node) bool { return !s.fits(arg, k) })
	}
	has := s.kind(n)
	return n.Op != Null && (has == k || has == anyKind)
}

// use gives n a type that fits it.
func (s *Scope) use(n *Node, k kind) {
	switch n.Op {
	case Name, Outside:
		symbol := s.symbol(n)
		symbol.valued, symbol.root().kind = true, k
	case Sum, Scale:
		for _, arg := range n.Args {
			s.use(arg, k)
		}
	case Not, And, Or, Compare:
		s.Condition(n)
	default:
	}
}

// Condition takes types from a condition. It turns each part of n that they don't fit into a form outside the logic.
func (s *Scope) Condition(n *Node) {
	switch {
	case n.Op == Not || n.Op == And || n.Op == Or:
		for _, arg := range n.Args {
			s.Condition(arg)
		}
	case n.Op == Compare && s.comparison(n):
	case n.Op != Compare && s.fits(n, booleanKind):
		s.use(n, booleanKind)
	default:
		text := n.Text()
		for !s.fits(&Node{Op: Outside, text: text}, booleanKind) {
			text = "(" + text + ")"
		}
		*n = Node{Op: Outside, text: text}
		s.use(n, booleanKind)
		s.Misfits = append(s.Misfits, n)
	}
}

// comparison takes types from a comparison, and reports whether they fit.
func (s *Scope) comparison(n *Node) bool {
	left, right := n.Args[0], n.Args[1]
	if left.IsConstant() {
		left, right = right, left
	}
	if n.Rel > expr.NotEq {
		return s.unite(left, right, numberKind)
	}
	if right.Op != Null {
		return s.unite(left, right, max(s.kind(left), s.kind(right)))
	}
	if left.isVariable() {
		s.symbol(left).nullable = true
	}
	return left.isVariable() || left.IsConstant()
}

// unite gives two expressions the same type, and reports whether it fits them.
func (s *Scope) unite(left, right *Node, k kind) bool {
	if !s.fits(left, k) || !s.fits(right, k) {
		return false
	}
	s.use(left, k)
	s.use(right, k)
	switch {
	case left.isVariable() && right.Op == Number:
		s.symbol(left).cuts = append(s.symbol(left).cuts, right.Value.Num)
	case k == numberKind || k == anyKind:
		for _, symbol := range s.Read(left, right) {
			symbol.related = true
		}
	}
	if k == anyKind && s.symbol(left).root() != s.symbol(right).root() {
		s.symbol(left).root().same = s.symbol(right).root()
	}
	return true
}

// Assignment takes types from writing a value to a variable, and reports whether Assign can express that.
func (s *Scope) Assignment(target string, value *Node) bool {
	if !value.InLogic() {
		return false
	}
	variable := Variable(target)
	if value.Op != Null && !s.unite(variable, value, max(s.kind(variable), s.kind(value))) {
		return false
	}
	if value.IsConstant() {
		s.symbol(variable).written = append(s.symbol(variable).written, value)
	}
	return value.InLogic()
}

// Read returns the symbols that expressions name, each once.
func (s *Scope) Read(expressions ...*Node) (symbols []*Symbol) {
	seen := map[*Symbol]bool{nil: true}
	for _, expression := range expressions {
		expression.Walk(func(n *Node) {
			if n.isVariable() && !seen[s.byName[nameOf(n)]] {
				seen[s.symbol(n)] = true
				symbols = append(symbols, s.symbol(n))
			}
		})
	}
	return symbols
}

// Declare makes the variables of the model. One that is only compared for equality with others like it is a string.
func (s *Scope) Declare(declare func(of *Symbol, name string, t expr.Type) *expr.Var) {
	for _, symbol := range s.Symbols {
		switch {
		case symbol.whole:
			symbol.Value = declare(symbol, symbol.Name, expr.IntType)
		case symbol.valued:
			symbol.Value = declare(symbol, symbol.Name, types[symbol.root().kind])
		}
		if symbol.nullable {
			symbol.IsNull = declare(symbol, symbol.Name+result.NullSuffix, expr.BoolType)
		}
	}
}
