package syntax

import (
	"strings"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/source"
)

// Scope says what the names in a formula stand for.
type Scope struct {
	// Variable returns what a name means, or nil. A dialect may return a primed variable for a name with no prime.
	Variable func(name string) *expr.Var
	// Variables lists the declared names, for hints.
	Variables func() []string
	// IsPlace and IsAction report whether a model has a state or place, or a transition, of a name.
	// Places and Actions list them, for hints. All four are nil where there is no model.
	IsPlace, IsAction func(name string) bool
	Places, Actions   func() []string
	// Tokens returns the integer term that stands for tokens(place). It is nil where nothing counts tokens.
	Tokens func(place string) expr.Term
	// Tally returns the variable that stands for a call of count or sum. It is nil outside the rules of a stream.
	Tally func(call *Node) *expr.Var
	// Zone is that of a date with no offset. nil is UTC.
	Zone *time.Location
}

// ScopeOf returns the scope in which each of vars goes by its name.
func ScopeOf(vars []*expr.Var) Scope {
	byName := make(map[string]*expr.Var, len(vars))
	names := make([]string, len(vars))
	for i, v := range vars {
		byName[v.Name], names[i] = v, v.Name
	}
	return Scope{Variable: func(name string) *expr.Var { return byName[name] }, Variables: func() []string { return names }}
}

// ParseGuard reads a guard. It also returns the variables that the guard primes, even where they cancel out.
// Blank text is true.
func ParseGuard(text *source.Text, scope Scope) (guard *expr.Formula, writes []*expr.Var, err error) {
	defer source.Catch(&err)
	if strings.TrimSpace(text.Body) == "" {
		return expr.True, nil, nil
	}
	tree, err := Parse(text, Guards)
	if err != nil {
		return nil, nil, err
	}
	ty := &typer{text: text, scope: scope, primes: true}
	guard = ty.formula(tree)
	return guard, expr.SortVars(ty.writes), nil
}

// typer turns Nodes into typed formulas and terms.
type typer struct {
	text   *source.Text
	scope  Scope
	primes bool // are allowed
	writes []*expr.Var
}

func (ty *typer) fail(n *Node, format string, args ...any) {
	source.Refuse(ty.text.Errorf(n.Span, format, args...))
}

func (ty *typer) variable(n *Node) *expr.Var {
	v := ty.scope.Variable(n.Text)
	switch {
	case v == nil && n.Text == "null":
		ty.fail(n, "null is not supported: every variable always has a value")
	case v == nil:
		name := *n
		if n.Primed {
			name.Span.To--
		}
		ty.fail(&name, "unknown variable %q%s", n.Text, source.Hint(n.Text, ty.scope.Variables()))
	case n.Primed && !ty.primes:
		ty.fail(n, "%s is primed, and only a guard can speak of the next value; use X", n)
	case n.Primed:
		v = v.Next()
	}
	if v.Primed {
		ty.writes = append(ty.writes, v.Now())
	}
	return v
}

// typeOf gives RatType for every number.
func (ty *typer) typeOf(n *Node) expr.Type {
	switch n.Kind {
	case Logic, Comparison, Let:
		return expr.BoolType
	case Quoted:
		return expr.StringType
	case Name, Backquoted:
		return max(ty.variable(n).Type, expr.RatType)
	default:
		return expr.RatType
	}
}

func (ty *typer) need(n *Node, wanted expr.Type) {
	noun := [...]string{expr.RatType: "a number", expr.BoolType: "a Boolean", expr.StringType: "a string"}
	if got := ty.typeOf(n); got != wanted {
		hint := ""
		if n.Kind == Quoted && wanted == expr.RatType && len(n.Text) >= 8 && strings.ContainsAny(n.Text, "-/") {
			hint = "; a date is written without quotes, as in 2024-12-31, or as its number of milliseconds"
		}
		if n.Kind == Name && wanted == expr.BoolType && ty.scope.IsPlace != nil && ty.scope.IsPlace(n.Text) {
			hint = `; the state or place of that name is written "` + n.Text + `"`
		}
		ty.fail(n, "type mismatch: %.40s is %s, but %s is needed here%s", n, noun[got], noun[wanted], hint)
	}
}

func (ty *typer) formula(n *Node) *expr.Formula {
	ty.need(n, expr.BoolType)
	if n.Kind == Comparison {
		return ty.comparison(n)
	}
	if n.Kind == Let {
		ty.fail(n, "a let can't stand inside a comparison or a term; move it in front")
	}
	if n.Kind != Logic {
		return expr.Flag(ty.variable(n))
	}
	args := make([]*expr.Formula, len(n.Args))
	for i, arg := range n.Args {
		args[i] = ty.formula(arg)
	}
	f := Connect(n.Op, args)
	if f == nil {
		ty.fail(n, "a temporal formula can't be compared; use <->")
	}
	return f
}

// Connect applies a Boolean connective to conditions. It returns nil for any other operator.
func Connect(op ltl.Op, args []*expr.Formula) *expr.Formula {
	switch op {
	case ltl.True, ltl.False:
		return expr.Bool(op == ltl.True)
	case ltl.Not:
		return expr.Not(args[0])
	case ltl.And:
		return expr.And(args...)
	case ltl.Or:
		return expr.Or(args...)
	case ltl.Implies:
		return expr.Implies(args[0], args[1])
	case ltl.Iff:
		return expr.Iff(args[0], args[1])
	default:
		return nil
	}
}

func (ty *typer) comparison(n *Node) *expr.Formula {
	left, right := n.Args[0], n.Args[1]
	t := ty.typeOf(left)
	if left.Kind == Quoted {
		t = ty.typeOf(right)
	}
	ty.need(left, t)
	ty.need(right, t)
	if t == expr.RatType {
		return ty.compareNumbers(n)
	}
	if n.Rel != expr.Eq && n.Rel != expr.NotEq {
		ty.fail(n, "type mismatch: %s can't order a %s; only == and != compare one", n.Rel, t)
	}
	if t == expr.StringType {
		return expr.CompareStrings(ty.str(left), n.Rel, ty.str(right))
	}
	same := expr.Iff(ty.formula(left), ty.formula(right))
	if n.Rel == expr.NotEq {
		return expr.Not(same)
	}
	return same
}

func (ty *typer) str(n *Node) expr.Str {
	if n.Kind == Quoted {
		return expr.Str{Literal: n.Text}
	}
	return expr.Str{Var: ty.variable(n)}
}
