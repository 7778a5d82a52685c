package rules

import (
	"cmp"
	"slices"
	"time"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/ltl"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/read/rows"
	"github.com/ada/ada/internal/source"
)

// Program is the formulas of some rules, and the variables that they share. Set its first three fields, then call Add.
type Program struct {
	Activity string         // the column that a name in double quotes tests; empty for concept:name
	Zone     *time.Location // of dates with no offset
	// TypeOf, if set, gives the types of a model's variables. Other columns take theirs from their use.
	TypeOf func(column string) (expr.Type, bool)

	Formulas  []*Formula  // each after its operands
	Variables []*Variable // each at its Index, and after those that its value depends on
	Words     []Word
	Lets      int
	Clocks    [3]bool // by syntax.Clock: some operator is measured with it

	columns     map[columnUse]*Variable
	wordNumbers map[Word]int
}

// Timed reports whether a bound has a unit.
func (p *Program) Timed() bool { return p.Clocks[syntax.Milliseconds] || p.Clocks[syntax.Days] }

// Add compiles a rule. The uses of columns in the other rules count towards their types.
func (p *Program) Add(rule *Rule, others ...*Rule) (f *Formula, err error) {
	defer source.Catch(&err)
	trees := []*syntax.Node{rule.tree}
	for _, other := range others {
		trees = append(trees, other.tree)
	}
	c := &compiler{
		Program: p, rule: rule, uses: inferTypes(rule.declare, trees...),
		bound: map[*syntax.Node]*expr.Var{}, counts: map[string]*Variable{},
	}
	return c.formula(rule.tree), nil
}

// compiler adds one rule to a program.
type compiler struct {
	*Program
	*uses
	rule   *Rule
	bound  map[*syntax.Node]*expr.Var // by let
	counts map[string]*Variable       // by the text of what is counted
}

func (c *compiler) fail(n *syntax.Node, format string, args ...any) {
	source.Refuse(c.rule.Text.Errorf(n.Span, format, args...))
}

func (c *compiler) add(f *Formula) *Formula {
	f.Local, f.HasLet = f.Op < Let, f.Op == Let
	for _, v := range f.Reads {
		if IsBound(v) {
			f.Free = append(f.Free, v)
		} else if c.Variables[v.Index].Origin == Count {
			f.Local = f.Local && c.Variables[v.Index].Counted.Local
		}
	}
	for _, arg := range f.Args {
		f.Local = f.Local && arg.Local
		f.HasLet = f.HasLet || arg.HasLet
		f.Free = append(f.Free, arg.Free...)
	}
	f.Free = slices.DeleteFunc(expr.SortVars(f.Free), func(v *expr.Var) bool { return v == f.Var })
	f.Index, f.Word = len(c.Formulas), c.numberWord(f)
	c.Formulas = append(c.Formulas, f)
	return f
}

func (p *Program) numberWord(f *Formula) int {
	word, ok := f.asWord()
	if !ok {
		return -1
	}
	if p.wordNumbers == nil {
		p.wordNumbers = map[Word]int{}
	}
	if _, known := p.wordNumbers[word]; !known {
		p.wordNumbers[word] = len(p.Words)
		p.Words = append(p.Words, word)
	}
	return p.wordNumbers[word]
}

func (c *compiler) apply(op Op, args ...*Formula) *Formula {
	return c.add(&Formula{Op: op, Args: args})
}

func (c *compiler) not(f *Formula) *Formula {
	if f.Op == Not {
		return f.Args[0]
	}
	return c.apply(Not, f)
}

var sameOperators = map[ltl.Op]Op{ltl.True: True, ltl.And: And, ltl.Or: Or, ltl.Iff: Iff, ltl.Next: Next, ltl.Yesterday: Yesterday}

func (c *compiler) formula(n *syntax.Node) *Formula {
	switch {
	case n.Kind == syntax.Let:
		return c.let(n)
	case n.Kind == syntax.Quoted:
		return c.activity(n)
	case n.Kind != syntax.Logic, n.Op == ltl.Diamond, n.Op == ltl.Box:
		return c.atom(n)
	}
	args := make([]*Formula, len(n.Args))
	for i, arg := range n.Args {
		args[i] = c.formula(arg)
	}
	if op, ok := sameOperators[n.Op]; ok {
		return c.apply(op, args...)
	}
	switch n.Op {
	case ltl.False:
		return c.not(c.apply(True))
	case ltl.Not:
		return c.not(args[0])
	case ltl.Implies:
		return c.apply(Or, c.not(args[0]), args[1])
	case ltl.Eventually, ltl.Once:
		return c.reach(n, c.apply(True), args[0])
	case ltl.Always, ltl.Historically:
		return c.not(c.reach(n, c.apply(True), c.not(args[0])))
	case ltl.Release:
		return c.not(c.reach(n, c.not(args[0]), c.not(args[1])))
	case ltl.WeakUntil:
		return c.not(c.reach(n, c.not(args[1]), c.not(c.apply(Or, args...))))
	default:
		return c.reach(n, args[0], args[1])
	}
}

// reach is p U q or p S q, with the direction and the bound of n.
func (c *compiler) reach(n *syntax.Node, p, q *Formula) *Formula {
	f := &Formula{Op: Until, Args: []*Formula{p, q}, Window: n.Distances()}
	if n.Op.Past() {
		f.Op = Since
	}
	c.Clocks[f.Window.Clock] = true
	return c.add(f)
}

func (c *compiler) let(n *syntax.Node) *Formula {
	f := &Formula{Op: Let}
	var err error
	f.Value, err = syntax.ResolveValue(c.rule.Text, n.Args[0], c.scope(n.Args[0], &f.Reads))
	if err != nil {
		source.Refuse(err)
	}
	f.Var = expr.NewVar(n.Text, f.Value.Type, ^c.Lets)
	c.Lets++
	c.bound[n] = f.Var
	c.binders.within(n, func() { f.Args = []*Formula{c.formula(n.Args[1])} })
	return c.add(f)
}

func (c *compiler) activity(name *syntax.Node) *Formula {
	use := columnUse{column: cmp.Or(c.Activity, rows.Activity), kind: expr.StringType}
	if c.rule.declare {
		use.origin = Own
	}
	v := c.column(use, name)
	v.Optional = false
	v.Literals = append(v.Literals, name.Text)
	test := expr.CompareStrings(expr.Str{Var: v.Var}, expr.Eq, expr.Str{Literal: name.Text})
	return c.add(&Formula{Op: Atom, Test: test, Reads: []*expr.Var{v.Var}})
}

func (c *compiler) atom(n *syntax.Node) *Formula {
	f := &Formula{Op: Atom}
	scope := c.scope(n, &f.Reads)
	if c.rule.declare && n.Kind == syntax.Comparison && n.Args[1].Kind == syntax.Quoted {
		n = c.withTypedWords(n, scope.Variable(n.Args[0].Text))
	}
	resolved, err := syntax.Resolve(c.rule.Text, n, scope)
	if err != nil {
		source.Refuse(err)
	}
	f.Test = resolved.Atom.Data
	f.Test.EachAtom(c.noteLiteral)
	isDate := func(side *syntax.Node) bool { return side.Kind == syntax.Date }
	if len(f.Reads) == 1 && !IsBound(f.Reads[0]) && slices.ContainsFunc(n.Args, isDate) {
		c.Variables[f.Reads[0].Index].Dated = true
	}
	return c.add(f)
}

func (c *compiler) noteLiteral(test *expr.Formula) {
	a, b := test.Strings[0], test.Strings[1]
	if a.Var == nil {
		a, b = b, a
	}
	if test.Op == expr.OpStrings && b.Var == nil && !IsBound(a.Var) {
		v := c.Variables[a.Var.Index]
		v.Literals = append(v.Literals, b.Literal)
	}
}

// withTypedWords rewrites Declare's "x is WORDS" so that the words have the type of x.
func (c *compiler) withTypedWords(test *syntax.Node, x *expr.Var) *syntax.Node {
	words := *test.Args[1]
	canonical, _ := Canonical(words.Text, c.Zone)
	switch {
	case c.TypeOf == nil:
		words.Text = canonical
	case x.Type == expr.BoolType && canonical == "true":
		words = *logic(ltl.True)
	case x.Type == expr.BoolType && canonical == "false":
		words = *logic(ltl.False)
	case x.Type.Numeric():
		words = *numberOrWords(&words)
	}
	typed := *test
	typed.Args = []*syntax.Node{test.Args[0], &words}
	return &typed
}
