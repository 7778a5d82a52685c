package rulecheck

import (
	"fmt"

	"github.com/ada/ada/internal/logic/expr"
	"github.com/ada/ada/internal/logic/syntax"
	"github.com/ada/ada/internal/logs/rules"
	"github.com/ada/ada/internal/model"
)

// maxVariables bounds what the testers add to a model.
const maxVariables = 400

// testers are the variables that follow a rule along a run, and what each visible step must do to them.
//
// Their formulas are about one step. A primed variable has its value after the step. A variable of the program
// stands for the step's activity or for one of the model's values, which product fills in for each transition.
type testers struct {
	model   *model.Model
	program *rules.Program

	variables []*expr.Var
	initial   expr.Values
	guessed   []*expr.Var // they start with any value
	stepped   []*expr.Var // each visible step writes them
	step      []*expr.Formula
	goal      []*expr.Formula // at the end of a run that violates the rule

	tallies map[*expr.Var]*expr.Var // the testers' variable for each count and sum of the program
	known   map[instance]*expr.Formula

	values      int  // of a let that is needed at many steps
	lenient     bool // a further value of such a let counts towards a violation
	approximate bool // there is such a let
}

// instance is a formula under some values of the lets around it.
type instance struct {
	formula  *rules.Formula
	bindings *binding
}

// need is how a violation of the rule depends on a formula.
type need struct {
	bindings *binding
	holds    bool          // the formula helps the violation by holding, and not by failing
	once     bool          // at one step at most
	matters  *expr.Formula // the formula makes no difference at a step where this fails
}

func (n need) negated() need {
	n.holds = !n.holds
	return n
}

func (n need) elsewhere(once bool) need {
	n.once, n.matters = n.once && once, expr.True
	return n
}

func newTesters(m *model.Model, program *rules.Program, rule *rules.Formula, values int, lenient bool) *testers {
	t := &testers{
		model: m, program: program, values: values, lenient: lenient,
		tallies: map[*expr.Var]*expr.Var{}, known: map[instance]*expr.Formula{},
	}
	for _, v := range program.Variables {
		if v.Origin == rules.Count || v.Origin == rules.Sum {
			t.addTally(v)
		}
	}
	started := t.ever(expr.True)
	holds := t.truth(rule, need{once: true, matters: expr.True})
	violated := t.addStepped(expr.BoolType)
	t.initial[len(t.initial)-1].Bool = !rule.HoldsWithoutSteps()
	t.step = append(t.step, expr.Iff(expr.Flag(violated.Next()), choose(expr.Flag(started), expr.Flag(violated), expr.Not(holds))))
	t.goal = append(t.goal, expr.Flag(violated))
	return t
}

// add makes a variable. Its number keeps its name apart from every other, and the space makes a property quote it.
func (t *testers) add(name string, kind expr.Type) *expr.Var {
	index := len(t.model.Vars) + len(t.variables)
	v := expr.NewVar(fmt.Sprintf("%s #%d", name, index), kind, index)
	t.variables, t.initial = append(t.variables, v), append(t.initial, expr.Value{})
	return v
}

func (t *testers) addStepped(kind expr.Type) *expr.Var {
	v := t.add("the rule's state", kind)
	t.stepped = append(t.stepped, v)
	return v
}

func (t *testers) addTally(of *rules.Variable) {
	if of.Origin == rules.Sum {
		t.tallies[of.Var] = t.add("sum("+of.Column+")", of.Type)
		return
	}
	counted := t.truth(of.Counted, need{matters: expr.True})
	count := t.add(of.Name, expr.IntType)
	count.Min = &expr.Num{}
	t.tallies[of.Var], t.stepped = count, append(t.stepped, count)
	before := expr.Variable(count)
	t.step = append(t.step, choose(counted, equals(count.Next(), before.Plus(expr.One)), equals(count.Next(), before)))
}

func equals(v *expr.Var, term expr.Term) *expr.Formula {
	return expr.Compare(expr.Variable(v), expr.Eq, term)
}

func choose(condition, then, otherwise *expr.Formula) *expr.Formula {
	return expr.Or(expr.And(condition, then), expr.And(expr.Not(condition), otherwise))
}

// ever returns a variable that says whether p has held at some step.
func (t *testers) ever(p *expr.Formula) *expr.Var {
	v := t.addStepped(expr.BoolType)
	t.step = append(t.step, expr.Iff(expr.Flag(v.Next()), expr.Or(expr.Flag(v), p)))
	return v
}

// neighbour returns a variable for a value at the step before or after: as this step reads it, and as this step
// gives it to the neighbour on its other side. Beyond either end of the run it is outside.
// A value at the next step is a guess, which that step or the end of the run confirms.
func (t *testers) neighbour(past bool, kind expr.Type, outside expr.Value) (read, given *expr.Var) {
	v := t.addStepped(kind)
	if past {
		t.initial[len(t.initial)-1] = outside
		return v, v.Next()
	}
	t.guessed, t.goal = append(t.guessed, v), append(t.goal, expr.Is(v, outside))
	return v.Next(), v
}

// shift returns Y p or X p.
func (t *testers) shift(past bool, p *expr.Formula) *expr.Formula {
	read, given := t.neighbour(past, expr.BoolType, expr.Value{})
	t.step = append(t.step, expr.Iff(expr.Flag(given), p))
	return expr.Flag(read)
}

// truth returns the formula for f at a step.
func (t *testers) truth(f *rules.Formula, n need) *expr.Formula {
	if len(t.variables) > maxVariables {
		return expr.True
	}
	if f.HasLet {
		return t.translate(f, n)
	}
	key := instance{formula: f}
	if len(f.Free) > 0 {
		key.bindings = n.bindings
	}
	if t.known[key] == nil {
		t.known[key] = t.translate(f, n)
	}
	return t.known[key]
}

func (t *testers) translate(f *rules.Formula, n need) *expr.Formula {
	switch f.Op {
	case rules.True:
		return expr.True
	case rules.Atom:
		return f.Test.Rename(t.renaming(n.bindings))
	case rules.Not:
		return expr.Not(t.truth(f.Args[0], n.negated()))
	case rules.And:
		return t.all(f.Args, n, false)
	case rules.Or:
		return expr.Not(t.all(f.Args, n, true))
	case rules.Iff:
		return t.iff(f, n)
	case rules.Let:
		return t.let(f, n)
	case rules.Next, rules.Yesterday:
		return t.shift(f.Op == rules.Yesterday, t.truth(f.Args[0], n.elsewhere(true)))
	default:
		p, q := t.truth(f.Args[0], n.elsewhere(false)), t.truth(f.Args[1], n.elsewhere(n.holds))
		return t.reach(f.Op == rules.Since, p, q, f.Window)
	}
}

// all is the conjunction of some formulas, or of their negations. Those with no let say where the others matter.
func (t *testers) all(formulas []*rules.Formula, n need, negated bool) *expr.Formula {
	var parts []*expr.Formula
	for _, withLets := range []bool{false, true} {
		if withLets {
			n.matters = expr.And(n.matters, expr.And(parts...))
		}
		for _, f := range formulas {
			if f.HasLet != withLets {
				continue
			}
			part := t.truth(f, n)
			if negated {
				part = expr.Not(part)
			}
			parts = append(parts, part)
		}
	}
	return expr.And(parts...)
}

func (t *testers) iff(f *rules.Formula, n need) *expr.Formula {
	p, q := t.truth(f.Args[0], n), t.truth(f.Args[1], n)
	if !f.HasLet {
		return expr.Iff(p, q)
	}
	notP, notQ := expr.Not(t.truth(f.Args[0], n.negated())), expr.Not(t.truth(f.Args[1], n.negated()))
	return expr.Or(expr.And(p, q), expr.And(notP, notQ))
}

// reach returns p U q or p S q, with a bound in steps.
func (t *testers) reach(past bool, p, q *expr.Formula, w syntax.Window) *expr.Formula {
	reached := q
	switch {
	case w.To == syntax.Endless:
		read, given := t.neighbour(past, expr.BoolType, expr.Value{})
		reached = expr.Or(q, expr.And(p, expr.Flag(read)))
		t.step = append(t.step, expr.Iff(expr.Flag(given), reached))
	case w.To > w.From:
		reached = t.reachWithin(past, p, q, expr.Int(w.To-w.From))
	}
	for range min(w.From, maxVariables+1) {
		reached = expr.And(p, t.shift(past, reached))
	}
	return reached
}

// reachWithin keeps the distance to the nearest q that p leads to, or the bound if that is no less.
func (t *testers) reachWithin(past bool, p, q *expr.Formula, bound expr.Num) *expr.Formula {
	read, given := t.neighbour(past, expr.IntType, expr.Value{Num: bound})
	read.Now().Min, read.Now().Max = &expr.Num{}, &bound
	near := expr.And(p, expr.Compare(expr.Variable(read), expr.Less, expr.Constant(bound)))
	further := choose(near, equals(given, expr.Variable(read).Plus(expr.One)), equals(given, expr.Constant(bound)))
	t.step = append(t.step, choose(q, equals(given, expr.Term{}), further))
	return expr.Or(q, near)
}
