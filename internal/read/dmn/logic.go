package dmn

import (
	"fmt"
	"slices"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/read/feel"
)

// Logic is a table on its own, as formulas over a variable for each column.
type Logic struct {
	Vars    []*expr.Var
	Domain  *expr.Formula
	Usual   *expr.Formula   // the values for which a gap is a problem, and no mere warning
	Matches []*expr.Formula // by rule; nil for one that is left out
	Notes   []string
}

// translation is the work of Table.Logic.
type translation struct {
	*Table
	Logic
	scope feel.Scope
	tests [][]*feel.Node // by rule; nil for one that is left out
}

// Logic translates t.
func (t *Table) Logic() *Logic {
	x := &translation{Table: t}
	x.parseRules()
	x.typeColumns()
	allowed, allRead := x.typeAllowed()
	x.typeRules()
	x.scope.Declare(func(_ *feel.Symbol, name string, t expr.Type) *expr.Var {
		x.Vars = append(x.Vars, expr.NewVar(name, t, len(x.Vars)))
		return x.Vars[len(x.Vars)-1]
	})
	var domain []*expr.Formula
	for i, tests := range allowed {
		within := x.all(tests)
		if isNull := x.scope.Lookup(t.Inputs[i].Expression).IsNull; isNull != nil {
			within = expr.Or(expr.Flag(isNull), within)
		}
		domain = append(domain, within)
	}
	x.Domain, x.Matches = expr.And(domain...), make([]*expr.Formula, len(t.Rules))
	for i, tests := range x.tests {
		if tests != nil {
			x.Matches[i] = x.all(tests)
		}
	}
	x.Usual = expr.False
	if allRead && !slices.ContainsFunc(t.Inputs, Input.HasCall) {
		x.Usual = x.scope.Usual(slices.Concat(slices.Concat(allowed...), slices.Concat(x.tests...)))
	}
	return &x.Logic
}

func (x *translation) note(format string, args ...any) {
	x.Notes = append(x.Notes, fmt.Sprintf(format, args...))
}

func (x *translation) all(tests []*feel.Node) *expr.Formula {
	parts := make([]*expr.Formula, len(tests))
	for i, test := range tests {
		parts[i] = x.scope.Formula(test)
	}
	return expr.And(parts...)
}

func (x *translation) parseRules() {
	x.tests = make([][]*feel.Node, len(x.Rules))
	for i, rule := range x.Rules {
		x.tests[i] = make([]*feel.Node, len(x.Inputs))
		for column, entry := range rule.Inputs {
			x.tests[i][column] = entry.Test(feel.Variable(x.Inputs[column].Expression))
		}
	}
}

// typeColumns gives each column the type that the file names, unless its entries are all of another.
func (x *translation) typeColumns() {
	used := map[string][]expr.Type{}
	for _, tests := range x.tests {
		for column, test := range tests {
			name := x.Inputs[column].Expression
			if test != nil {
				test.Walk(func(n *feel.Node) { used[name] = append(used[name], comparedAs(n, name)...) })
			}
		}
	}
	for _, in := range x.Inputs {
		fits := func(t expr.Type) bool { return t == *in.Type || t.Numeric() && in.Type.Numeric() }
		switch types := used[in.Expression]; {
		case x.scope.Lookup(in.Expression) != nil:
		case in.Type != nil && (types == nil || slices.ContainsFunc(types, fits)):
			x.scope.Type(in.Expression, *in.Type)
		case types == nil:
			x.scope.Mention(in.Expression)
		default:
			x.scope.Type(in.Expression, types[0])
			x.noteType(in, types[0])
		}
	}
}

// comparedAs returns the type that n shows a variable to have, if it does.
func comparedAs(n *feel.Node, name string) []expr.Type {
	if n.Op != feel.Compare || n.Args[0].Name != name {
		return nil
	}
	switch other := n.Args[1].Op; {
	case other == feel.String:
		return []expr.Type{expr.StringType}
	case other == feel.Boolean:
		return []expr.Type{expr.BoolType}
	case other == feel.Null || other == feel.Name && n.Rel <= expr.NotEq:
		return nil
	}
	return []expr.Type{expr.RatType}
}

func (x *translation) noteType(in Input, t expr.Type) {
	given := "has no type"
	if in.TypeRef != "" {
		given = "has the type " + build.Quoted(in.TypeRef)
	}
	x.note("the column %s (line %d) %s, and its entries make it %s", build.Quoted(in.Expression), in.Line, given,
		map[expr.Type]string{expr.RatType: "a number", expr.StringType: "a string", expr.BoolType: "a Boolean"}[t])
}

// fits takes types from a test, and reports whether it is within the logic with them.
func (x *translation) fits(test *feel.Node) bool {
	if test == nil {
		return false
	}
	x.scope.Condition(test)
	return test.InLogic()
}

// typeAllowed returns the tests that each column's values pass, and whether it could read all.
func (x *translation) typeAllowed() (allowed [][]*feel.Node, allRead bool) {
	allowed, allRead = make([][]*feel.Node, len(x.Inputs)), true
	for i, in := range x.Inputs {
		for _, entry := range in.Allowed {
			if test := entry.Test(feel.Variable(in.Expression)); x.fits(test) {
				allowed[i] = append(allowed[i], test)
				continue
			}
			allRead = false
			x.note("the values %s of the column %s (line %d) are outside ada's logic, so a gap is only a warning",
				build.Quoted(feel.OneLine(entry.Text)), build.Quoted(in.Expression), in.Line)
		}
	}
	return allowed, allRead
}

func (x *translation) typeRules() {
	var leftOut build.Listing
	for i, rule := range x.Rules {
		if column := slices.IndexFunc(x.tests[i], func(test *feel.Node) bool { return !x.fits(test) }); column >= 0 {
			x.tests[i] = nil
			leftOut.Add(rule.ID, fmt.Sprintf("%s in rule %d (line %d)", build.Quoted(feel.OneLine(rule.Inputs[column].Text)), i+1, rule.Line))
		}
	}
	if leftOut.Len() > 0 {
		x.note("rules with an entry outside ada's logic are left out, and no gap is looked for: %s", &leftOut)
	}
}
